//! Choosing orders by what the [lore](crate::lore) says they are worth.
//!
//! For each unit a [`Thinker`](ideas::Thinker) lists [ideas], using the unit's [outlook] to value the spots
//! that it could [march](marches) to. In a skirmish it then gets a [feel] for each. The [agenda] shares out the
//! budget and puts the units in order, and a [sitting] gives the orders.

mod agenda;
mod choices;
mod deeds;
mod destinations;
mod drills;
mod explain;
mod feel;
mod file;
mod foes;
mod guidance;
mod ideas;
mod jobs;
mod lures;
mod marches;
mod mood;
mod outlook;
mod sitting;
mod situation;
mod spots;
mod strikes;

use std::sync::Arc;

pub(crate) use choices::default_answer;
pub(crate) use explain::describe;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use sandtable_resolver::{Fault, Game, Setup};
pub(crate) use situation::{Situation, Watcher};

use self::agenda::Agenda;
use self::guidance::PlanProgress;
pub(crate) use self::guidance::{Brief, Errand};
use self::ideas::Scratch;
use self::mood::Mood;
pub(crate) use self::mood::share_of_points;
use crate::instinct::{Lesson, Network};
use crate::lore::Memory;
use crate::temperament::{Leaning, Temperament};
use crate::{Level, Lore, Profile, Weights};

/// What both players of a match can use, since none of it is secret.
pub struct Desk<'s> {
    pub memory: Memory<'s>,
    pub situation: Situation,
    /// A game to try things out on.
    pub rehearsal: Game<'s>,
    /// Another, for thinking about orders in a position that a rehearsal has reached.
    preview: Option<Game<'s>>,
    scratch: Scratch,
}

impl<'s> Desk<'s> {
    pub fn new(setup: &'s Setup, lore: &'s Lore) -> Self {
        Self {
            memory: Memory::new(setup, lore),
            situation: Situation::new(setup),
            rehearsal: Game::for_experiments(setup),
            preview: None,
            scratch: Scratch::default(),
        }
    }
}

/// No two club players are alike: in each game, each weight of a veteran's temperament is off by up to this
/// share. A verdict then rests on a spread of players, and not on the quirks of one.
const HABITS: f32 = 0.2;

/// One side's player, and what it remembers of the game so far.
pub struct Tactician {
    pub side: usize,
    pub profile: Profile,
    pub weights: Weights,
    /// A veteran has it in a skirmish.
    pub instinct: Option<Arc<Network>>,
    /// Its notes, if it is practising.
    pub lesson: Option<Lesson>,
    /// Its own stream, which has nothing to do with the game's dice.
    pub whim: Pcg64Mcg,
    /// Where units act one at a time, it settles their sequence only once a turn, unless instinct makes that quick.
    pub is_hasty: bool,
    habits: Leaning,
    /// By slot. Only an expert gives any.
    briefs: Vec<Brief>,
    /// For this turn.
    temperament: Temperament,
    mood: Mood,
    progress: PlanProgress,
    agenda: Agenda,
}

impl Tactician {
    pub fn new(setup: &Setup, side: usize, profile: Profile, lore: &Lore) -> Self {
        Self {
            side,
            profile,
            weights: Weights::FITTED,
            instinct: (profile.level >= Level::Veteran && lore.is_skirmish()).then(Network::trained),
            lesson: None,
            whim: Pcg64Mcg::new(0),
            is_hasty: false,
            habits: Leaning::UPRIGHT,
            briefs: Vec::new(),
            temperament: Temperament::ARTLESS.in_style(profile.style),
            mood: Mood::default(),
            progress: PlanProgress::new(setup, side),
            agenda: Agenda::default(),
        }
    }

    /// Whether it picks targets and ground by their worth and shares out its budget, or takes the nearest.
    #[inline]
    fn is_discerning(&self) -> bool {
        self.profile.level >= Level::Veteran
    }

    /// Forgets the last game.
    #[inline]
    pub fn begin_game(&mut self, seed: u64) {
        self.whim = Pcg64Mcg::new(u128::from(seed) << 1 | 1);
        self.mood = Mood::default();
        self.mood.is_right_handed = seed.is_multiple_of(2);
        self.briefs.clear();
        self.progress.clear();
        self.agenda.clear();
    }

    /// Brings its view of the units up to date, and once a turn its mood.
    #[inline]
    pub fn take_stock(&mut self, game: &mut Game<'_>, desk: &mut Desk<'_>) -> Result<(), Fault> {
        desk.situation.refresh(game, &mut desk.memory)?;
        if self.mood.is_fresh(game) {
            return Ok(());
        }
        if !self.is_discerning() {
            self.mood.glance(game);
            return Ok(());
        }
        if self.mood.is_first() {
            self.habits = Leaning::UPRIGHT
                .zip(Leaning::UPRIGHT, |one, _| one + self.whim.random_range(-HABITS..HABITS));
        }
        self.mood.review(game, desk, self.side);
        if self.instinct.is_some() {
            self.mood.share_of_points = share_of_points(game, self.side)?;
        }
        self.temperament = self
            .mood
            .temperament(&self.weights, desk.memory.primer())
            .leaning(self.habits)
            .in_style(self.profile.style);
        Ok(())
    }

    /// Sets how each slot departs from the usual play.
    pub fn brief(&mut self, briefs: impl Iterator<Item = Brief>) {
        self.briefs.clear();
        self.briefs.extend(briefs);
        self.agenda.clear();
    }

    /// Takes over another's game where it stands, in a turn of which the other has taken stock.
    pub fn stand_in_for(
        &mut self,
        other: &Self,
        game: &mut Game<'_>,
        desk: &mut Desk<'_>,
    ) -> Result<(), Fault> {
        (self.profile, self.habits) = (other.profile, other.habits);
        (self.mood, self.temperament) = (other.mood, other.temperament);
        self.progress.copy_from(&other.progress);
        desk.situation.refresh(game, &mut desk.memory)?;
        mood::count_targets(game, desk, self.side);
        Ok(())
    }

    /// Becomes the veteran that another expects to face.
    pub fn oppose(&mut self, other: &Self) {
        (self.profile, self.habits, self.mood) =
            (Level::Veteran.into(), Leaning::UPRIGHT, other.mood.opposite());
    }
}
