//! Every unit in the lore's terms, kept up to date by watching the game.

use sandtable_resolver::{Event, Fault, Game, Observer, Setup, State};
use sandtable_rules::program::{Owner, Pc};
use sandtable_table::PieceSet;

use crate::lore::{Memory, Stance, Traits};

/// A remnant counts as having lost no more than this many times what it has left.
const MOST_WEAR: f32 = 19.0;

/// One unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub traits: Traits,
    /// Its ground as the actor, and as the target.
    pub grounds: [u32; 2],
    pub strength: f32,
    /// What all its strength is worth.
    pub worth: f32,
    /// How many times its present strength it has lost.
    pub wear: f32,
    /// The share of all that ground can win which it stands on, and which it is on or near.
    pub prize: f32,
    pub prize_at_hand: f32,
    /// Harm that is on its way to it, in a simultaneous phase.
    pub promised: f32,
    /// How many enemies it can choose among next turn.
    pub targets: f32,
    /// How far off it can hurt a typical enemy next turn.
    pub menace_range: f32,
}

impl View {
    /// Whether it has done nothing yet this turn.
    #[inline]
    pub fn is_yet_to_act(&self) -> bool {
        self.traits.id == self.traits.rested
    }

    #[inline]
    pub fn stance(&self) -> Stance {
        Stance { posture: self.traits.as_actor, ground: self.grounds[0] }
    }

    #[inline]
    pub fn rested(&self) -> Stance {
        Stance { posture: self.traits.as_rested_actor, ground: self.grounds[0] }
    }

    #[inline]
    pub fn as_target(&self) -> Stance {
        Stance { posture: self.traits.as_target, ground: self.grounds[1] }
    }
}

/// A view of each slot.
pub struct Situation {
    pub views: Vec<View>,
    /// The slots that are not as they will be when rested.
    spent: PieceSet,
    /// The slots whose views are right.
    fresh: PieceSet,
    /// The strength of each slot's unit at the start.
    full_strength: Vec<f32>,
    /// By side: the mean of that over its roster.
    mean_strength: [f32; 2],
}

impl Situation {
    pub fn new(setup: &Setup) -> Self {
        let mut game = Game::new(setup);
        let strength = |slot| game.strength(setup.roster_index(slot)).map_or(1.0, |it| (it as f32).max(1.0));
        let full_strength: Vec<f32> = (0..setup.slots()).map(strength).collect();
        let mean_strength = [0, 1].map(|side| {
            let roster = setup.side_slots(side) & setup.roster_slots();
            (roster.iter().map(|unit| full_strength[unit]).sum::<f32>() / roster.len().max(1) as f32).max(1.0)
        });
        Self {
            views: vec![View::default(); setup.slots()],
            fresh: PieceSet::EMPTY,
            spent: PieceSet::EMPTY,

            full_strength,
            mean_strength,
        }
    }

    /// The strength of a slot's unit at the start.
    pub fn full_strength(&self, slot: usize) -> f32 {
        self.full_strength[slot]
    }

    /// Leaves nothing of the last game.
    pub fn begin_game(&mut self) {
        self.forget();

        self.views.fill(View { menace_range: f32::INFINITY, ..View::default() });
    }

    /// Takes no view for granted.
    #[inline]
    fn forget(&mut self) {
        self.fresh = PieceSet::EMPTY;
    }

    /// Doubts the units that have done something this turn, which a new phase may have wiped out.
    #[inline]
    pub fn begin_phase(&mut self) {
        self.fresh = self.fresh.without(self.spent);
    }

    /// Looks again at the units that have changed.
    #[inline]
    pub fn refresh(&mut self, game: &mut Game<'_>, memory: &mut Memory<'_>) -> Result<(), Fault> {
        for slot in game.state().in_play().without(self.fresh).iter() {
            let strength = game.strength(slot)? as f32;
            let traits = memory.traits(game.state(), slot);
            let prize = memory.primer().prize_under(slot, game.ground_of(slot));
            // Any unit can stand on an objective, but it takes a strong one to seize it.
            let heft = strength / self.mean_strength[game.setup().side(slot)];
            self.views[slot] = View {
                traits,
                grounds: memory.grounds(slot, game.ground_of(slot)),
                strength,
                worth: strength * memory.primer().price(slot),
                wear: (self.full_strength[slot] / strength - 1.0).clamp(0.0, MOST_WEAR),
                prize,
                prize_at_hand: prize.max(
                    memory.primer().prize_at_hand(slot, game.state().board().centre(slot), traits.pace)
                        * heft,
                ),
                promised: 0.0,
                ..self.views[slot]
            };
            if self.views[slot].is_yet_to_act() { self.spent.remove(slot) } else { self.spent.insert(slot) }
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
