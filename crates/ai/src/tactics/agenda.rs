//! Which unit acts next at a menu, and how a shared budget is spent.

use std::cmp::Ordering;
use std::ops::Range;

use sandtable_rules::program::{Menu, Pc};

use super::guidance::Brief;
use super::ideas::Idea;

/// The units still to act at a menu, last first.
#[derive(Default)]
pub struct Agenda {
    /// The menu and turn that it was drawn up for.
    pub occasion: Option<(Pc, u32)>,
    pub items: Vec<Item>,
    /// The items' ideas, end to end.
    pub ideas: Vec<Idea>,
    /// What a point of the budget can gain elsewhere.
    pub price: f32,
    /// The unit that is acting, and how many orders it has had.
    pub acting: Option<(usize, u32)>,
    /// Each way to spend more: its gain a point, and its cost.
    increments: Vec<(f32, f32)>,
    /// The unit whose last order at this menu was a strike.
    pub striker: Option<usize>,
    /// Orders given at a menu for a single unit, which can come in the middle of another menu.
    pub streak: (Pc, usize, u32),
}

/// A unit with something worth doing.
#[derive(Clone)]
pub struct Item {
    pub unit: usize,
    pub ideas: Range<usize>,
    /// How far it is from the nearest enemy, if it has thought of moving.
    pub distance: f32,
    /// Whether the budget stretches to it, and then how soon it should act.
    pub rank: (bool, bool, f32),
}

impl Agenda {
    pub fn clear(&mut self) {
        self.items.clear();
        self.ideas.clear();
        self.striker = None;
        (self.occasion, self.acting, self.price, self.streak) = (None, None, 0.0, (0, 0, 0));
    }

    /// The price at which the units' best ideas just use up the funds.
    pub fn market_price(&mut self, funds: f32) -> f32 {
        self.increments.clear();
        for item in &self.items {
            // The choice that matters is between the best way to stay and the best way to move.
            let [a, b] = [false, true].map(|moves| {
                let ideas = self.ideas[item.ideas.clone()].iter().filter(|idea| idea.end.is_some() == moves);
                most_profitable(ideas, 0.0).map_or((0.0, 0.0), |idea| (idea.cost, idea.worth()))
            });
            let (cheap, dear) = if a.0 <= b.0 { (a, b) } else { (b, a) };
            // If the dear idea gains more a point, the cheap one is never a step on the way to it.
            let skip_cheap = cheap.1 * dear.0 < dear.1 * cheap.0;
            let steps =
                if skip_cheap { [dear, (0.0, 0.0)] } else { [cheap, (dear.0 - cheap.0, dear.1 - cheap.1)] };
            let worthwhile = steps.into_iter().filter(|&(cost, gain)| cost > 0.0 && gain > 0.0);
            self.increments.extend(worthwhile.map(|(cost, gain)| (gain / cost, cost)));
        }
        self.increments.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.total_cmp(&b.1)));
        let mut left = funds;
        let unaffordable = self.increments.iter().find(|&&(_, cost)| {
            left -= cost;
            left < 0.0
        });
        unaffordable.map_or(0.0, |&(gain, _)| gain)
    }

    /// Puts the items in the order in which they should act.
    pub fn rank(&mut self, menu: &Menu, briefs: &[Brief]) {
        for item in &mut self.items {
            if let Some(idea) = most_profitable(&self.ideas[item.ideas.clone()], self.price) {
                // Those who stand and strike go first, and then the foremost, so that nobody is in the way.
                let (is_paid_for, stands) = (idea.profit(self.price) > 0.0, idea.end.is_none() && !menu.once);
                let waits = menu.once && briefs.get(item.unit).is_some_and(|brief| brief.waits);
                let by_worth = stands || menu.once || !is_paid_for;
                item.rank = (
                    is_paid_for,
                    if menu.once { !waits } else { stands },
                    if by_worth { idea.worth() / idea.cost.max(1.0) } else { -item.distance },
                );
            }
        }
        self.items.sort_unstable_by(|a, b| {
            a.rank.partial_cmp(&b.rank).unwrap_or(Ordering::Equal).then(b.unit.cmp(&a.unit))
        });
    }
}

pub fn most_profitable<'i>(ideas: impl IntoIterator<Item = &'i Idea>, price: f32) -> Option<&'i Idea> {
    ideas.into_iter().reduce(|best, next| if next.profit(price) > best.profit(price) { next } else { best })
}
