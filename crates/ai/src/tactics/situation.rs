//! Every unit in the lore's terms, kept up to date by watching the game.

use sandtable_resolver::{Event, Fault, Game, Observer, Setup, State};
use sandtable_rules::program::{Owner, Pc};
use sandtable_table::PieceSet;

use crate::lore::{Memory, Stance, Traits};

/// How much more a blow is worth on a unit that is nearly finished than on a fresh one.
const FINISHING_BONUS: f32 = 0.5;

/// One unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub traits: Traits,
    /// Its ground as the actor, and as the target.
    pub grounds: [u32; 2],
    pub strength: f32,
    /// What all its strength is worth.
    pub worth: f32,
    /// What harm to it counts for: more than 1 once it is worn down, as it is then near to leaving play.
    pub frailty: f32,
    /// Harm that is on its way to it, in a simultaneous phase.
    pub promised: f32,
    /// How many enemies it can choose among next turn.
    pub targets: f32,
    /// How far off it can hurt a typical enemy next turn.
    pub menace_range: f32,
}

impl View {
    #[inline]
    pub fn stance(&self) -> Stance {
        Stance { posture: self.traits.id, ground: self.grounds[0] }
    }

    #[inline]
    pub fn rested(&self) -> Stance {
        Stance { posture: self.traits.rested, ground: self.grounds[0] }
    }

    #[inline]
    pub fn as_target(&self) -> Stance {
        Stance { posture: self.traits.as_target, ground: self.grounds[1] }
    }
}

/// A view of each slot.
pub struct Situation {
    pub views: Vec<View>,
    /// The slots whose views are right.
    fresh: PieceSet,
    /// The strength of each slot's unit at the start.
    full_strength: Vec<f32>,
}

impl Situation {
    pub fn new(setup: &Setup) -> Self {
        let mut game = Game::new(setup);
        let strength = |slot| game.strength(setup.roster_index(slot)).map_or(1.0, |it| (it as f32).max(1.0));
        Self {
            views: vec![View::default(); setup.slots()],
            fresh: PieceSet::EMPTY,
            full_strength: (0..setup.slots()).map(strength).collect(),
        }
    }

    /// Leaves nothing of the last game.
    pub fn begin_game(&mut self) {
        self.forget();
        self.views.iter_mut().for_each(|view| (view.targets, view.menace_range) = (0.0, f32::INFINITY));
    }

    /// Takes no view for granted.
    #[inline]
    pub fn forget(&mut self) {
        self.fresh = PieceSet::EMPTY;
    }

    /// Looks again at the units that have changed.
    #[inline]
    pub fn refresh(&mut self, game: &mut Game<'_>, memory: &mut Memory<'_>) -> Result<(), Fault> {
        for slot in game.state().in_play().without(self.fresh).iter() {
            let strength = game.strength(slot)? as f32;
            self.views[slot] = View {
                traits: memory.traits(game.state(), slot),
                grounds: memory.grounds(slot, game.ground_of(slot)),
                strength,
                worth: strength * memory.primer().price(slot),
                frailty: 1.0 + FINISHING_BONUS * (1.0 - strength / self.full_strength[slot]).max(0.0),
                promised: 0.0,
                ..self.views[slot]
            };
        }
        self.fresh = game.state().in_play();
        Ok(())
    }
}

/// Passes events on, noting which units they change.
pub struct Watcher<'a, O>(pub &'a mut Situation, pub &'a mut O);

impl<O: Observer> Observer for Watcher<'_, O> {
    #[inline(always)]
    fn event(&mut self, event: Event<'_>, at: Pc, setup: &Setup, state: &State) {
        match event {
            Event::TurnBegan => self.0.forget(),
            _ => changed_units(event, |unit| self.0.fresh.remove(unit)),
        }
        self.1.event(event, at, setup, state);
    }
}

/// Calls back with each unit that an event changes.
#[inline(always)]
pub fn changed_units(event: Event<'_>, mut changed: impl FnMut(usize)) {
    match event {
        Event::Changed { owner: Owner::Unit, thing: unit, .. }
        | Event::Lost { unit, .. }
        | Event::Restored { unit, .. }
        | Event::Moved { unit, .. }
        | Event::Arrived { unit } => changed(unit),
        Event::Transferred { from, to, .. } => [from, to].into_iter().for_each(changed),
        _ => {}
    }
}
