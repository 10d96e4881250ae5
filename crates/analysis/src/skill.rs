//! The fuller check on the players: level against level, and plan against plan.

use itertools::{Itertools, iproduct};
use polars::prelude::{DataFrame, PolarsResult};
use sandtable_runner::Merge;
use serde::Serialize;

use crate::frame::column;
use crate::{Estimate, Outcomes};

/// Every option of the first side against every option of the second.
#[derive(Clone, Debug, Serialize)]
pub struct Grid {
    /// The options of each side.
    pub options: [Vec<String>; 2],
    /// Each pairing's games, with the second side's option changing fastest.
    pub outcomes: Vec<Outcomes>,
}

impl Grid {
    /// The games of a side's option against one of the other side's.
    fn cell(&self, side: usize, own: usize, other: usize) -> &Outcomes {
        let (row, column) = if side == 0 { (own, other) } else { (other, own) };
        &self.outcomes[row * self.options[1].len() + column]
    }

    /// A side's share of the results with one of its options against one of the other side's.
    pub fn score(&self, side: usize, own: usize, other: usize) -> Estimate {
        let balance = self.cell(side, own, other).balance();
        if side == 0 { balance } else { balance.complement() }
    }

    /// The option that clearly does better than each of a side's others, whatever the other side takes.
    pub fn dominant(&self, side: usize) -> Option<&str> {
        let (own, other) = (self.options[side].len(), self.options[1 - side].len());
        let beats = |best, rival, against| {
            let gain = self.score(side, best, against).minus(self.score(side, rival, against));
            // Any of the options might be the lucky one, so the bar rises with their number.
            gain.among(own).low > 0.0
        };
        let dominates = |&best: &usize| {
            iproduct!((0..own).filter(|&rival| rival != best), 0..other)
                .all(|(rival, against)| beats(best, rival, against))
        };
        (0..own).find(dominates).filter(|_| own > 1).map(|best| self.options[side][best].as_str())
    }

    /// Where both sides have the same options: how one scores against another, playing each side equally.
    pub fn head_to_head(&self, one: usize, another: usize) -> Estimate {
        let mut both = *self.cell(1, one, another);
        both.wins.reverse();
        both.merge(self.cell(0, one, another));
        both.balance()
    }

    /// Among the options from `first` on, the share of the variance of results that the choice of options
    /// explains. The rest is luck. `None` if results never vary.
    pub fn share_explained(&self, first: usize) -> Option<f64> {
        let cells = iproduct!(first..self.options[0].len(), first..self.options[1].len());
        let cells = cells.map(|(row, column)| self.cell(0, row, column)).collect_vec();
        let mut all = Outcomes::default();
        cells.iter().for_each(|cell| all.merge(cell));
        // Mean squares and not their sums, so that options which make no difference explain nothing.
        let within = cells.iter().map(|cell| squares(cell)).sum::<f64>()
            / (all.games() as f64 - cells.len() as f64).max(1.0);
        let total = squares(&all) / (all.games() as f64 - 1.0).max(1.0);
        (total > 0.0).then(|| (1.0 - within / total).max(0.0))
    }
}

/// The sum of the squared distances of the games' results from their mean.
fn squares(outcomes: &Outcomes) -> f64 {
    let mean = outcomes.balance().value;
    outcomes.games() as f64 * mean * (1.0 - mean) - (outcomes.draws + outcomes.unfinished) as f64 / 4.0
}

/// A row for each pairing of each named grid.
pub fn frame(sides: [&str; 2], grids: &[(&str, &Grid)]) -> PolarsResult<DataFrame> {
    let rows = grids.iter().flat_map(|&(name, grid)| {
        let pairings = iproduct!(&grid.options[0], &grid.options[1]).zip(&grid.outcomes);
        pairings.map(move |((first, second), outcomes)| (name, [first.as_str(), second.as_str()], outcomes))
    });
    let rows = rows.collect_vec();
    let mut columns = vec![column("grid", &rows, |row| row.0)];
    columns.extend((0..2).map(|side| column(&format!("{}_option", sides[side]), &rows, |row| row.1[side])));
    columns.push(column("games", &rows, |row| row.2.games()));
    columns
        .extend((0..2).map(|side| column(&format!("{}_wins", sides[side]), &rows, |row| row.2.wins[side])));
    columns.extend([
        column("balance", &rows, |row| row.2.balance().value),
        column("balance_low", &rows, |row| row.2.balance().low),
        column("balance_high", &rows, |row| row.2.balance().high),
    ]);
    DataFrame::new(rows.len(), columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(wins_in_1000: [u64; 4]) -> Grid {
        let outcomes = wins_in_1000.map(|wins| Outcomes { wins: [wins, 1000 - wins], ..Outcomes::default() });
        Grid { options: [0, 1].map(|_| vec!["a".into(), "b".into()]), outcomes: outcomes.into() }
    }

    #[test]
    fn a_dominant_option_is_clearly_best_against_everything() {
        let grid = grid([500, 300, 700, 690]);
        assert_eq!([grid.dominant(0), grid.dominant(1)], [Some("b"), None]);
    }

    #[test]
    fn skill_is_told_from_luck() {
        assert_eq!(grid([500, 200, 700, 500]).head_to_head(1, 0).value, 0.75);
        assert_eq!(grid([500; 4]).share_explained(0), Some(0.0));
        assert_eq!(grid([1000, 0, 1000, 1000]).share_explained(0), Some(1.0));
        assert_eq!(grid([1000; 4]).share_explained(0), None);
    }
}
