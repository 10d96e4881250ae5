//! What the players know of a game, all of it learnt from the rule book.
//!
//! The [`digest`] reads the code. The [`lab`] runs the book's own procedures between two units, and the
//! [`scholar`] turns those experiments into [`matchup`]s. Worth is counted in shares of an army: each side's
//! whole force is worth 1.

mod blank;
mod character;
mod deeds;
mod digest;
mod footing;
mod kinds;
mod lab;
mod landmarks;
mod matchup;
mod memory;
mod portals;
mod prices;
mod primer;
mod prizes;
mod reaches;
mod scholar;
mod steps;
mod traits;

use std::sync::{Mutex, OnceLock};

pub(crate) use deeds::Deed;
pub(crate) use digest::{ActionFacts, Purpose};
pub(crate) use landmarks::Landmark;
pub(crate) use matchup::{Exchange, StrikeTerms, TRIFLE};
pub(crate) use memory::{Drill, Memory};
pub(crate) use portals::Passage;
pub(crate) use primer::Primer;
pub(crate) use prizes::{Payment, Prize, lead_in_points, share_of_win};
pub(crate) use reaches::Presents;
use sandtable_resolver::Setup;
pub(crate) use scholar::{Pairing, Stance};
pub(crate) use steps::{Steps, nearness};
pub(crate) use traits::Traits;

use self::lab::Lab;
use self::scholar::{Findings, Scholar};
use crate::expert::Yardstick;

/// What the players have learnt of one set-up. Threads share it and add to it as they meet new situations;
/// since every finding is a pure function of its question, no game depends on who learnt what first.
pub struct Lore {
    primer: Primer,
    findings: Mutex<Findings>,
    /// Once an expert has needed it.
    pub(crate) yardstick: OnceLock<Yardstick>,
}

impl Lore {
    /// Studies a set-up.
    pub fn new(setup: &Setup) -> Self {
        let mut findings = Findings::default();
        Self {
            primer: Primer::new(setup, &mut findings),
            findings: Mutex::new(findings),
            yardstick: OnceLock::new(),
        }
    }

    /// Whether the game is small and open enough for a veteran to play it with [instinct](crate::instinct).
    pub fn is_skirmish(&self) -> bool {
        self.primer.is_skirmish()
    }

    /// The terrain feature that does most for a side's victory, if any does.
    pub fn best_prize(&self, side: usize) -> Option<usize> {
        let prizes = self.primer.prizes.get(self.primer.typical[side])?.iter();
        prizes
            .reduce(|best, next| if next.worth > best.worth { next } else { best })
            .map(|prize| prize.feature)
    }

    /// How far a fresh unit goes in a turn on bare ground, and the edges of the range bands in which it
    /// can harm a typical enemy, longest first.
    pub fn ranges(&self, setup: &Setup, slot: usize) -> (f32, Vec<f32>) {
        let (primer, lab) = (&self.primer, &mut Lab::new(setup));
        let findings = &mut self.findings.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let mut scholar = Scholar { primer, findings, lab };
        let kinds = [primer.kind_of[slot], primer.typical[1 - setup.side(slot)]];
        let [own, enemy] = kinds.map(|kind| Stance::bare(scholar.plain(kind)));
        let bands = scholar.matchup(own, enemy).prospects.bands();
        (scholar.traits(own.posture).pace, bands.map(|(range, _)| range).collect())
    }
}
