//! How games ended, and which of them are worth a look.

use std::cmp::Reverse;

use super::Games;
use crate::summary::{Ending, Notable, NotableKind, Share};
use crate::totals::Group;
use crate::wording::sentence_case;
use crate::{Histogram, Summary};

impl Games<'_> {
    /// Every group of games, with its outcome and margin.
    fn groups(&self) -> impl Iterator<Item = (&str, f64, Group)> {
        self.totals.endings.iter().flat_map(|(outcome, reasons)| {
            reasons.values().flatten().map(|(&margin, &group)| (outcome.as_str(), margin.into(), group))
        })
    }

    pub(super) fn endings(&self) -> Vec<Ending> {
        let mut endings = Vec::new();
        for (outcome, reasons) in &self.totals.endings {
            endings.extend(reasons.iter().map(|(reason, margins)| Ending {
                outcome: outcome.clone(),
                winner: self.scenario.sides.iter().position(|side| side.key == *outcome),
                reason: reason.clone(),
                share: self.share(margins.values().map(|group| group.games).sum()),
            }));
        }
        endings.sort_by_key(|ending| Reverse(ending.share.games));
        endings
    }

    pub(super) fn close(&self) -> Share {
        let close = self
            .groups()
            .filter(|&(outcome, margin, _)| outcome == "draw" || margin.abs() <= Summary::CLOSE_MARGIN);
        self.share(close.map(|(.., group)| group.games).sum())
    }

    pub(super) fn notable(&self) -> Vec<Notable> {
        let by_margin = |sign: i64| {
            self.groups()
                .map(|(_, margin, group)| (sign * margin.abs() as i64, group.first))
                .min()
                .map(|(_, game)| game)
        };
        let typical = self.scenario.sides.iter().enumerate().map(|(side, info)| {
            let title = format!("A typical win for {}", sentence_case(&info.name));
            (NotableKind::TypicalWin(side), title, self.typical_win(&info.key))
        });
        let picks = typical.chain([
            (NotableKind::Closest, "The closest game".into(), by_margin(1)),
            (NotableKind::MostExtreme, "The most one-sided game".into(), by_margin(-1)),
        ]);
        picks.filter_map(|(kind, title, game)| Some(Notable { kind, title, game: game? })).collect()
    }

    fn typical_win(&self, side: &str) -> Option<u64> {
        let wins = || self.groups().filter(|&(outcome, ..)| outcome == side);
        let mut margins = Histogram::default();
        wins().for_each(|(_, margin, group)| margins.add(margin, group.games));
        let median = margins.quantile(0.5);
        let commonest =
            wins().filter(|&(_, margin, _)| margin == median).max_by_key(|(.., group)| group.games);
        commonest.map(|(.., group)| group.first)
    }
}
