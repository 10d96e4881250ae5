//! The odds of a whole small scenario.

use std::fmt;

use sandtable_resolver::{Outcome, Setup, State, Stop, Verdict};
use serde::Serialize;

use crate::enumerate::enumerate;
use crate::report::percent;
use crate::{Excess, OddsError};

/// How a summary writes a game that no side won.
const DRAW: i64 = 2;
const UNFINISHED: i64 = 3;

/// The exact odds of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Solution {
    /// The two sides, in the scenario's order.
    pub sides: [SideOdds; 2],
    /// The chance of a draw.
    pub draw: f64,
    /// The chance that the turns run out with no result.
    pub unfinished: f64,
    /// The average length of a game.
    pub mean_turns: f64,
    /// How the players choose, if they have anything to choose.
    pub policy: Option<&'static str>,
    /// The chance of the games that were too unlikely to follow.
    pub residual: f64,
    /// How many different states were met.
    pub states: usize,
}

/// How one side fares.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SideOdds {
    /// Its name in reports.
    pub name: String,
    /// The chance that it wins.
    pub win: f64,
    /// The figures that it starts with.
    pub figures: u32,
    /// The figures that it ends with, on average.
    pub mean_survivors: f64,
}

/// Solves a scenario, loops and turn limit included. Where the players have choices, both play their best.
///
/// One that is too large gives [`OddsError::TooLarge`] within a second or two, and can be sampled instead.
pub fn solve(setup: &Setup) -> Result<Solution, OddsError> {
    let program = &setup.program;
    let mut offered = program.menus.iter().flat_map(|menu| &menu.actions);
    if offered.any(|&action| program.actions[usize::from(action)].movement.is_some()) {
        return Err(OddsError::TooLarge(Excess::Movement));
    }
    let found = enumerate(setup, summary, |end| f64::from(end[0] == 0) - f64::from(end[0] == 1))?;
    let mean = |value: &dyn Fn(&[i64]) -> i64| {
        found.ends.iter().fold(0.0, |sum, (end, chance)| sum + value(end) as f64 * chance)
    };
    let chance = |verdict| mean(&|end| (end[0] == verdict).into());
    Ok(Solution {
        sides: [0, 1].map(|side| SideOdds {
            name: setup.scene.sides[side].name.clone(),
            win: chance(side as i64),
            figures: setup.opening().side_figures(side),
            mean_survivors: mean(&|end| end[1 + side]),
        }),
        draw: chance(DRAW),
        unfinished: chance(UNFINISHED),
        mean_turns: found.mean_turns - mean(&|end| end[3]),
        policy: match (found.chose_best, found.chose_at_random) {
            (false, false) => None,
            (true, false) => Some("each side plays its best, for the most wins less losses"),
            (false, true) => Some("secret choices are made at random"),
            (true, true) => Some("secret choices are made at random, and otherwise each side plays its best"),
        },
        residual: found.residual,
        states: found.states,
    })
}

/// The verdict, each side's figures, and whether the game ended before its first turn.
fn summary(_: &Setup, state: &State, stop: Stop) -> Vec<i64> {
    let verdict = match stop {
        Stop::Over(Outcome { verdict: Verdict::Win(side), .. }) => side as i64,
        Stop::Over(Outcome { verdict: Verdict::Draw, .. }) => DRAW,
        _ => UNFINISHED,
    };
    vec![verdict, state.side_figures(0).into(), state.side_figures(1).into(), (state.turn() == 0).into()]
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            self.sides.iter().map(|side| side.name.chars().count()).fold("Unfinished".len(), usize::max);
        writeln!(f, "{:width$}  {:>9}  survivors on average", "", "wins")?;
        for SideOdds { name, win, figures, mean_survivors } in &self.sides {
            writeln!(f, "{name:width$}  {:>9}  {mean_survivors:.2} of {figures}", percent(*win))?;
        }
        for (name, chance) in [("Draw", self.draw), ("Unfinished", self.unfinished)] {
            if chance > 0.0 {
                writeln!(f, "{name:width$}  {:>9}", percent(chance))?;
            }
        }
        write!(f, "\nThese odds are exact. A game lasts {:.2} turns on average.", self.mean_turns)?;
        self.policy.map_or(Ok(()), |policy| write!(f, "\nChoices: {policy}."))
    }
}
