//! One thread's copy of what has been learnt, read without a lock.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};
use sandtable_resolver::{Setup, State};
use sandtable_table::FeatureSet;

use super::deeds::Deed;
use super::kinds::Posture;
use super::lab::{Aftermath, Lab};
use super::matchup::{Exchange, Matchup};
use super::scholar::{Pairing, PostureId, Scholar, Stance};
use super::steps::Steps;
use super::traits::Traits;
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
    traits: Notes<u64, Traits>,
    grounds: Notes<(usize, FeatureSet), [u32; 2]>,
    matchups: Notes<(Stance, Stance), Matchup>,
    strikes: Notes<(Pairing, u16), Steps>,
    charges: Notes<(Pairing, u16), Exchange>,
    drills: Notes<(PostureId, u16), Drill>,
    deeds: Notes<PostureId, Arc<[Deed]>>,
}

/// A map that is nearly always read, and mostly for the same few keys.
struct Notes<K, V> {
    /// By some bits of a key's hash, the entry last found for them.
    recent: Box<[u32; RECENT]>,
    indices: FxHashMap<K, u32>,
    entries: Vec<(K, V)>,
}

const RECENT: usize = 4096;

impl<K, V> Default for Notes<K, V> {
    fn default() -> Self {
        Self { recent: Box::new([0; RECENT]), indices: FxHashMap::default(), entries: Vec::new() }
    }
}

impl<K: Copy + Hash + Eq, V> Notes<K, V> {
    #[inline(always)]
    fn recall(&mut self, key: K, find: impl FnOnce() -> V) -> &V {
        let slot = FxBuildHasher.hash_one(key) as usize % RECENT;
        let mut index = self.recent[slot];
        if self.entries.get(index as usize).is_none_or(|entry| entry.0 != key) {
            index = self.index_of(key, find);
            self.recent[slot] = index;
        }
        &self.entries[index as usize].1
    }

    #[cold]
    #[inline(never)]
    fn index_of(&mut self, key: K, find: impl FnOnce() -> V) -> u32 {
        *self.indices.entry(key).or_insert_with(|| {
            self.entries.push((key, find()));
            self.entries.len() as u32 - 1
        })
    }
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
            traits: Notes::default(),
            grounds: Notes::default(),
            matchups: Notes::default(),
            strikes: Notes::default(),
            charges: Notes::default(),
            drills: Notes::default(),
            deeds: Notes::default(),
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
        *self.traits.recall(Posture::fingerprint(setup, state, tracked, kind, slot), || {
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
        *self.grounds.recall((kind, ground), || self.library.ask(|it| it.grounds(kind, ground)))
    }

    #[inline(always)]
    pub fn matchup(&mut self, actor: Stance, target: Stance) -> &Matchup {
        self.matchups.recall((actor, target), || self.library.ask(|it| it.matchup(actor, target)))
    }

    #[inline(always)]
    pub fn strike(&mut self, pairing: Pairing, action: u16) -> &Steps {
        self.strikes.recall((pairing, action), || self.library.ask(|it| it.strike(pairing, action)))
    }

    #[inline]
    pub fn charge(&mut self, pairing: Pairing, action: u16) -> Exchange {
        *self.charges.recall((pairing, action), || self.library.ask(|it| it.charge(pairing, action)))
    }

    pub fn deeds(&mut self, rested: PostureId) -> Arc<[Deed]> {
        Arc::clone(self.deeds.recall(rested, || self.library.ask(|it| it.deeds(rested).into())))
    }

    #[inline]
    pub fn drill(&mut self, posture: PostureId, action: u16) -> Drill {
        *self.drills.recall((posture, action), || {
            self.library.ask(|scholar| {
                let Aftermath { posture, chance, healed, worldly } = scholar.aftermath(posture, action);
                Drill { leads_to: scholar.traits(posture), chance, healed, worldly }
            })
        })
    }
}
