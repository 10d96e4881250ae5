//! Choosing orders by what the [lore](crate::lore) says they are worth.
//!
//! For each unit a [`Thinker`](ideas::Thinker) lists [ideas], using the unit's [outlook] to value the spots
//! that it could [march](marches) to. The [agenda] shares out the budget and puts the units in order.

mod agenda;
mod choices;
mod explain;
mod guidance;
mod ideas;
mod jobs;
mod marches;
mod mood;
mod outlook;
mod situation;
mod spots;
mod strikes;

pub(crate) use choices::default_answer;
use rand_pcg::Pcg64Mcg;
use sandtable_resolver::{Game, Setup};
pub(crate) use situation::{Situation, Watcher};

use self::agenda::Agenda;
use self::guidance::PlanProgress;
use self::ideas::Scratch;
use self::mood::Mood;
use crate::Lore;
use crate::lore::Memory;
use crate::temperament::Temperament;

/// What both players of a match can use, since none of it is secret.
pub struct Desk<'s> {
    pub memory: Memory<'s>,
    pub situation: Situation,
    /// A game to try things out on.
    pub rehearsal: Game<'s>,
    scratch: Scratch,
}

impl<'s> Desk<'s> {
    pub fn new(setup: &'s Setup, lore: &'s Lore) -> Self {
        Self {
            memory: Memory::new(setup, lore),
            situation: Situation::new(setup),
            rehearsal: Game::for_experiments(setup),
            scratch: Scratch::default(),
        }
    }
}

/// One side's player, and what it remembers of the game so far.
pub struct Tactician {
    pub side: usize,
    pub temperament: Temperament,
    /// Its own stream, which has nothing to do with the game's dice.
    pub whim: Pcg64Mcg,
    mood: Mood,
    progress: PlanProgress,
    agenda: Agenda,
}

impl Tactician {
    pub fn new(setup: &Setup, side: usize, temperament: Temperament) -> Self {
        Self {
            side,
            temperament,
            whim: Pcg64Mcg::new(0),
            mood: Mood::default(),
            progress: PlanProgress::new(&setup.scene.sides[side].plan),
            agenda: Agenda::default(),
        }
    }

    /// Forgets the last game.
    pub fn begin_game(&mut self, seed: u64) {
        self.whim = Pcg64Mcg::new(u128::from(seed) << 1 | 1);
        self.mood = Mood::default();
        self.progress.clear();
        self.agenda.clear();
    }

    /// Takes over another's game where it stands.
    pub fn stand_in_for(&mut self, other: &Self, seed: u64) {
        self.begin_game(seed);
        self.mood = other.mood.to_be_reviewed();
        self.progress.copy_from(&other.progress);
    }
}
