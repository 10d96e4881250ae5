//! Puts a player's reasons into words, for replays.

use sandtable_resolver::{LegalOrder, Order, Setup};
use sandtable_rules::program::{Choice, Owner, Target};
use sandtable_table::Vec2;

use super::choices::Upshot;
use super::ideas::{Idea, Worth};
use crate::Weighed;

/// The idea that was taken, and then its rivals from best to worst.
pub fn ideas(setup: &Setup, taken: &Idea, mut rivals: Vec<Idea>) -> Vec<Weighed> {
    rivals.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
    let weighed = |idea: &Idea| Weighed {
        option: name(setup, idea.order, idea.end),
        worth: idea.worth() * 100.0,
        why: reasons(idea),
    };
    std::iter::once(taken)
        .chain(&rivals)
        .map(weighed)
        .chain([Weighed::usual(describe(setup, None))])
        .collect()
}

/// An order that has been found legal, or the lack of one.
pub fn describe(setup: &Setup, order: Option<LegalOrder>) -> String {
    order.map_or("no order".into(), |LegalOrder { order, route, .. }| {
        format!("{}: {}", setup.unit(order.unit).name, name(setup, order, route.map(|it| it.end.centre)))
    })
}

fn name(setup: &Setup, order: Order, end: Option<Vec2>) -> String {
    let action = &setup.program.actions[usize::from(order.action)];
    let owner = if matches!(action.target, Some(Target::Terrain(_))) { Owner::Terrain } else { Owner::Unit };
    match (order.target, end) {
        (Some(target), _) => format!("{} {}", action.name, setup.name_of(owner, target)),
        (None, Some(end)) => format!("{} to ({:.1}, {:.1})", action.name, end.x, end.y),
        (None, None) => action.name.clone(),
    }
}

fn reasons(idea: &Idea) -> String {
    let Worth { harm, prospects, safety, aims } = idea.gain;
    let parts = [
        ("harm now", harm),
        ("harm later", prospects),
        ("safety", safety),
        ("objectives and plan", aims),
        ("instinct", idea.instinct),
    ];
    let telling = parts.into_iter().filter(|(_, worth)| worth.abs() >= 0.00005);
    let mut reasons: Vec<String> =
        telling.map(|(name, worth)| format!("{name} {:+.2}", worth * 100.0)).collect();
    if reasons.is_empty() {
        reasons.push("no measurable effect".into());
    }
    if idea.cost > 0.0 {
        reasons.push(format!("for {} from the budget", idea.cost));
    }
    reasons.join(", ")
}

/// The answers to a choice, best first, measured against the worst.
pub fn answers(setup: &Setup, choice: &Choice, ranked: &[Upshot]) -> Vec<Weighed> {
    let worst = ranked.last().map_or(0.0, |upshot| upshot.gain);
    let weighed = |upshot: &Upshot| Weighed {
        option: setup.show(choice.ty, upshot.answer),
        worth: (upshot.gain - worst) * 100.0,
        why: "played out on a copy of the game".into(),
    };
    ranked.iter().map(weighed).collect()
}
