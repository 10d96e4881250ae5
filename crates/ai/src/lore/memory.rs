//! One thread's copy of what has been learnt, read without a lock.

use std::sync::PoisonError;

use rustc_hash::FxHashMap;
use sandtable_resolver::{Setup, State};
use sandtable_table::FeatureSet;

use super::kinds::Posture;
use super::lab::Lab;
use super::matchup::{Exchange, Matchup, Traits};
use super::scholar::{Pairing, PostureId, Scholar, Stance};
use super::steps::Steps;
use super::{Lore, Primer};

/// What a drill does to the unit that takes it.
#[derive(Clone, Copy, Debug)]
pub struct Drill {
    /// The posture that it leads to, and the chance of that.
    pub leads_to: Traits,
    pub chance: f32,
    /// The strength that it brings back.
    pub healed: f32,
    /// Whether it changes anything beyond the unit.
    pub worldly: bool,
}

/// Remembers every answer that it has had from the shared findings.
pub struct Memory<'s> {
    library: Library<'s>,
    traits: FxHashMap<u64, Traits>,
    grounds: FxHashMap<(usize, FeatureSet), [u32; 2]>,
    matchups: FxHashMap<(Stance, Stance), Matchup>,
    strikes: FxHashMap<(Pairing, u16), Steps>,
    charges: FxHashMap<(Pairing, u16), Exchange>,
    drills: FxHashMap<(PostureId, u16), Drill>,
}

/// The way to the shared findings.
struct Library<'s> {
    lore: &'s Lore,
    lab: Lab<'s>,
}

impl Library<'_> {
    #[cold]
    #[inline(never)]
    fn ask<T>(&mut self, question: impl FnOnce(&mut Scholar<'_, '_>) -> T) -> T {
        let mut findings = self.lore.findings.lock().unwrap_or_else(PoisonError::into_inner);
        question(&mut Scholar { primer: &self.lore.primer, findings: &mut findings, lab: &mut self.lab })
    }
}

impl<'s> Memory<'s> {
    pub fn new(setup: &'s Setup, lore: &'s Lore) -> Self {
        Self {
            library: Library { lore, lab: Lab::new(setup) },
            traits: FxHashMap::default(),
            grounds: FxHashMap::default(),
            matchups: FxHashMap::default(),
            strikes: FxHashMap::default(),
            charges: FxHashMap::default(),
            drills: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn primer(&self) -> &'s Primer {
        &self.library.lore.primer
    }

    /// The traits of a unit as it is in a position.
    #[inline]
    pub fn traits(&mut self, state: &State, slot: usize) -> Traits {
        let (setup, primer) = (self.library.lab.game.setup(), self.primer());
        let (tracked, kind) = (&primer.digest.tracked, primer.kind_of[slot]);
        *self.traits.entry(Posture::fingerprint(setup, state, tracked, kind, slot)).or_insert_with(|| {
            self.library.ask(|scholar| {
                let id = scholar.intern(Posture::of(setup, state, tracked, kind, slot));
                scholar.traits(id)
            })
        })
    }

    /// The number of the ground under a unit: as the actor, and as the target.
    #[inline]
    pub fn grounds(&mut self, slot: usize, ground: FeatureSet) -> [u32; 2] {
        if ground.is_empty() {
            return [0; 2];
        }
        let kind = self.primer().kind_of[slot];
        *self.grounds.entry((kind, ground)).or_insert_with(|| self.library.ask(|it| it.grounds(kind, ground)))
    }

    #[inline]
    pub fn matchup(&mut self, actor: Stance, target: Stance) -> &Matchup {
        self.matchups
            .entry((actor, target))
            .or_insert_with(|| self.library.ask(|it| it.matchup(actor, target)))
    }

    #[inline]
    pub fn strike(&mut self, pairing: Pairing, action: u16) -> &Steps {
        self.strikes
            .entry((pairing, action))
            .or_insert_with(|| self.library.ask(|it| it.strike(pairing, action)))
    }

    #[inline]
    pub fn charge(&mut self, pairing: Pairing, action: u16) -> Exchange {
        *self
            .charges
            .entry((pairing, action))
            .or_insert_with(|| self.library.ask(|it| it.charge(pairing, action)))
    }

    #[inline]
    pub fn drill(&mut self, posture: PostureId, action: u16) -> Drill {
        *self.drills.entry((posture, action)).or_insert_with(|| {
            self.library.ask(|scholar| {
                let (aftermath, after) = (scholar.aftermath(posture, action), scholar.after(posture, action));
                let (leads_to, chance) = (scholar.traits(after), aftermath.posture.1);
                Drill { leads_to, chance, healed: aftermath.healed, worldly: aftermath.worldly }
            })
        })
    }
}
