//! The findings in plain words.

use itertools::Itertools;

use crate::summary::{BALANCED, Finding, History, Play, Share, SideSummary, Verdict};
use crate::wording::{counted, number, percent, rate};
use crate::{Estimate, Summary};

/// Warnings are for what happens in at least this share of games.
const WORTH_A_WARNING: f64 = 0.05;
/// The most points in a hundred that a side may take in a game that is close to even.
const CLOSE_TO_EVEN: f64 = 60.0;

pub(super) fn write(summary: &Summary) -> Verdict {
    let mut lines = vec![results(summary)];
    lines.extend(summary.sides.iter().map(|side| losses(summary, side)));
    lines.extend([casualty_ratio(summary), length(summary)]);
    lines.extend(summary.ai_check.iter().map(|check| check.sentence.clone()));
    lines.extend(summary.record.iter().map(|record| record.sentence.clone()));
    Verdict { headline: headline(summary), lines, warnings: warnings(summary), next: next(summary) }
}

fn is_unbalanced(summary: &Summary) -> bool {
    summary.favoured.is_some() && !(BALANCED[0]..=BALANCED[1]).contains(&summary.balance.value)
}

fn has_equal_players(summary: &Summary) -> bool {
    summary.sides[0].player == summary.sides[1].player
}

fn headline(summary: &Summary) -> String {
    let undecided = summary.draws.games + summary.unfinished.games;
    match summary.favoured.map(|side| &summary.sides[side]) {
        _ if undecided == summary.games => "Neither side ever wins".into(),
        Some(side) if is_unbalanced(summary) => {
            let degree = match (summary.balance.value - 0.5).abs() {
                0.4.. => "Overwhelmingly favours",
                0.2.. => "Strongly favours",
                0.1.. => "Favours",
                _ => "Slightly favours",
            };
            format!("{degree} {}, with {} of games won", side.label, percent(side.wins.rate.value))
        }
        _ if 2 * undecided > summary.games => "Neither side usually wins".into(),
        Some(side) => format!("Balanced, with a slight edge to {}", side.label),
        None if summary.balance.is_within(BALANCED) => "Evenly balanced".into(),
        None => unsure(summary.balance),
    }
}

/// Neither side is clearly ahead, so say how far ahead one could be.
fn unsure(balance: Estimate) -> String {
    let most = (100.0 * balance.high.max(1.0 - balance.low)).round();
    let split = format!("{most} to {}", 100.0 - most);
    if most <= CLOSE_TO_EVEN {
        format!("Close to even, with any edge no more than {split}")
    } else {
        format!("Too few games to tell: it could be even, or as uneven as {split}")
    }
}

fn results(summary: &Summary) -> String {
    let wins = summary.sides.iter().map(|side| format!("{} {}", side.label, rate(side.wins.rate)));
    let other = |(name, share): (&str, Share)| {
        (share.games > 0).then(|| format!("{name} {}", percent(share.rate.value)))
    };
    let others = [("drawn", summary.draws), ("unfinished", summary.unfinished)].into_iter().filter_map(other);
    format!(
        "Wins in {}, with 95% intervals: {}.",
        counted(summary.games as usize, "game"),
        wins.chain(others).join(", ")
    )
}

fn losses(summary: &Summary, side: &SideSummary) -> String {
    let (lost, start) = (number(side.strength.lost.mean.value), number(side.strength.start));
    let mut line = format!("Mean losses for {}: {lost} of {start} {}", side.label, summary.losses_in);
    if summary.scaled && side.men.lost.max > 0.0 {
        line += &format!(", or {} men", number(side.men.lost.mean.value.round()));
    }
    if let Some(history) = side.men.history {
        line += &format!("; history's {} is {}", number(history.value), standing(history));
    }
    line + "."
}

fn standing(history: History) -> String {
    match history.percentile {
        0.0 => "fewer than in any game".into(),
        100.0 => "more than in any game".into(),
        low @ ..50.0 => format!("fewer than in {} of games", percent(1.0 - low / 100.0)),
        high => format!("more than in {} of games", percent(high / 100.0)),
    }
}

fn casualty_ratio(summary: &Summary) -> String {
    let [first, second] = summary.sides.each_ref().map(|side| &side.label);
    let ratios = &summary.casualty_ratio;
    let (ratio, unit) = match ratios.men.filter(|_| summary.scaled) {
        Some(men) => (Some(men), "men"),
        None => (ratios.strength, summary.losses_in.as_str()),
    };
    let terms = match ratio.map(|ratio| ratio.value) {
        None => format!("undefined, with no losses for {second}"),
        Some(ratio) if 0.0 < ratio && ratio < 1.0 => format!("1 to {}", number(1.0 / ratio)),
        Some(ratio) => format!("{} to 1", number(ratio)),
    };
    format!("Casualty ratio in {unit}, {first} to {second}: {terms}.")
}

fn length(summary: &Summary) -> String {
    let turns = &summary.length.turns;
    let mut line = format!("A typical game lasts {}", counted(turns.median as usize, "turn"));
    if turns.p5 < turns.p95 {
        line += &format!(" ({} to {} in nine games of ten)", number(turns.p5), number(turns.p95));
    }
    match summary.play.as_ref().and_then(|play| play.suspense.usually_decided) {
        Some(0) => line + " and its result is hardly in doubt from the start.",
        Some(turn) => line + &format!(" and is decided by turn {turn}."),
        None => line + ".",
    }
}

fn warnings(summary: &Summary) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(whole) = summary.partial_of {
        warnings.push(format!(
            "This is a partial result: {} of {}.",
            number(summary.games as f64),
            counted(whole as usize, "game")
        ));
    }
    if let [first, second] = &summary.sides
        && !has_equal_players(summary)
    {
        warnings.push(format!(
            "The players differ ({} for {}, {} for {}), so this is no test of fairness.",
            first.player, first.label, second.player, second.label
        ));
    }
    if summary.unfinished.games > 0 {
        warnings.push(format!(
            "{} of games reached the limit of {} with no result.",
            percent(summary.unfinished.rate.value),
            counted(summary.length.turn_limit as usize, "turn")
        ));
    }
    warnings.extend(summary.play.iter().flat_map(idleness));
    warnings
}

fn idleness(play: &Play) -> impl Iterator<Item = String> {
    let stuck =
        play.units.iter().filter(|unit| unit.stuck >= WORTH_A_WARNING).map(|unit| (&unit.name, unit.stuck));
    let unused =
        play.commands.iter().filter(|it| it.never_fought > 0.5).map(|it| (&it.name, it.never_fought));
    let stuck = worst("Units told to move that get nowhere for three turns", stuck);
    stuck.into_iter().chain(worst("Commands that never fight", unused))
}

/// A sentence that names the few things with the greatest shares of games.
fn worst<'a>(heading: &str, things: impl Iterator<Item = (&'a String, f64)>) -> Option<String> {
    let mut things = things.sorted_by(|a, b| b.1.total_cmp(&a.1));
    let named = things
        .by_ref()
        .take(3)
        .map(|(name, share)| format!("{name} in {} of games", percent(share)))
        .join(", ");
    match things.len() {
        _ if named.is_empty() => None,
        0 => Some(format!("{heading}: {named}.")),
        more => Some(format!("{heading}: {named}, and {more} more.")),
    }
}

fn next(summary: &Summary) -> Vec<String> {
    let is_unsure = summary.favoured.is_none() && !summary.balance.is_within(BALANCED);
    let depends_on_skill = summary.ai_check.as_ref().is_some_and(|check| check.finding != Finding::Holds);
    let advice = [
        (is_unsure, "Play more games: `--precision 1` goes on until the win rates are known to a point."),
        (summary.unfinished.rate.value >= WORTH_A_WARNING, "Raise `turn_limit`, or say who wins `at limit`."),
        (
            is_unbalanced(summary) && has_equal_players(summary),
            "`sandtable tune` looks for the smallest change that makes it fair.",
        ),
        (depends_on_skill, "`sandtable skill` plays level against level and plan against plan."),
        (
            !summary.assumptions.is_empty(),
            "`sandtable sensitivity` shows which assumptions the result rests on.",
        ),
    ];
    advice.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Outcomes;

    #[test]
    fn with_no_favourite_the_headline_bounds_the_edge() {
        let headline = |wins| unsure(Outcomes { wins, draws: 0, unfinished: 0 }.balance());
        assert_eq!(headline([520, 480]), "Close to even, with any edge no more than 55 to 45");
        assert_eq!(headline([8, 12]), "Too few games to tell: it could be even, or as uneven as 78 to 22");
    }
}
