//! Watches games and keeps their [`Record`].

use sandtable_ai::Spectator;
use sandtable_resolver::{Event, Fault, Game, Observer, Order, Outcome, Setup, State};
use sandtable_rules::program::{Pc, Target};
use sandtable_table::{PieceSet, Vec2};

use crate::job::TurnCounter;
use crate::record::{
    Activity, HeatGrid, Record, STRENGTH_PARTS, TURNS_RECORDED, TallyRecord, UnitRecord, result_index,
};
use crate::{Forces, RunError};

/// A unit is stuck after this many turns running of orders to move that got it nowhere.
const STUCK_TURNS: u8 = 3;
/// A move shorter than this gets nowhere.
const NOWHERE: f32 = 0.05;

pub(crate) struct Watcher<'a> {
    pub counter: TurnCounter,
    setup: &'a Setup,
    start: Forces,
    unit_strengths: Vec<f64>,
    grid: Option<HeatGrid>,
    /// The roster units of each command.
    commands: Vec<PieceSet>,
    record: Record,

    // The game in hand.
    slots: Vec<Trace>,
    standings: Vec<Standing>,
    uses: Vec<u64>,
    first_order: Option<usize>,
    turn: Doings,
    fought: PieceSet,
    stuck: PieceSet,
}

/// Which units of the roster did what in this turn.
#[derive(Clone, Copy, Default)]
struct Doings {
    present: PieceSet,
    busy: PieceSet,
}

/// What is remembered of a slot from turn to turn.
#[derive(Clone, Copy, Default)]
struct Trace {
    /// Where it was last seen.
    centre: Vec2,
    strength: f64,
    told_to_move: bool,
    moved: bool,
    turns_held_up: u8,
    /// It gave figures to a friend this turn, so a drop in its strength need not be a loss.
    gave: bool,
}

/// How a game stood at the end of a turn.
#[derive(Clone, Copy)]
struct Standing {
    share_left: [f64; 2],
    score_lead: Option<f64>,
}

impl<'a> Watcher<'a> {
    pub fn new(setup: &'a Setup, start: Forces) -> Result<Self, RunError> {
        let mut commands = vec![PieceSet::default(); setup.scene.commands.len()];
        for (index, unit) in setup.scene.units.iter().enumerate() {
            commands[unit.command].insert(index);
        }
        let grid = HeatGrid::new(setup);
        Ok(Self {
            counter: TurnCounter::default(),
            setup,
            start,
            unit_strengths: Forces::of_units(setup)?,
            grid,
            commands,
            record: blank_record(setup, grid),
            slots: vec![Trace::default(); setup.slots()],
            standings: Vec::with_capacity(TURNS_RECORDED),
            uses: vec![0; setup.program.tallies.len()],
            first_order: None,
            turn: Doings::default(),
            fought: PieceSet::default(),
            stuck: PieceSet::default(),
        })
    }

    /// The record of the games since it was last taken.
    pub fn take_record(&mut self) -> Record {
        std::mem::replace(&mut self.record, blank_record(self.setup, self.grid))
    }

    /// Forgets the last game.
    pub fn begin(&mut self) {
        self.counter = TurnCounter::default();
        self.standings.clear();
        self.uses.fill(0);
        self.first_order = None;
        (self.turn, self.fought, self.stuck) = Default::default();
        for (slot, trace) in self.slots.iter_mut().enumerate() {
            *trace =
                Trace { strength: self.unit_strengths.get(slot).copied().unwrap_or(0.0), ..Trace::default() };
        }
    }

    /// Adds the game that has just ended to the record.
    pub fn end(&mut self, game: &Game, outcome: Outcome) {
        let result = result_index(outcome.verdict);
        self.record_fates(game.state());
        self.record_standings(game.state().turn() as usize, result);
        if let Some(side) = self.first_order {
            self.record.first_order[side][result] += 1;
        }
        for (tally, &uses) in self.record.tallies.iter_mut().zip(&self.uses) {
            tally.uses += uses;
            tally.games += u64::from(uses > 0);
        }
        for (command, &units) in self.record.commands.iter_mut().zip(&self.commands) {
            command.fought += u64::from(!(units & self.fought).is_empty());
        }
    }

    fn record_fates(&mut self, state: &State) {
        let mut survivors = PieceSet::default();
        for slot in (state.in_play() | state.waiting()).iter() {
            let index = self.setup.roster_index(slot);
            survivors.insert(index);
            self.record.units[index].figures_left += u64::from(state.figures(slot));
            self.record.units[index].strength_left +=
                (self.slots[slot].strength * STRENGTH_PARTS).round() as u64;
        }
        for (index, unit) in self.record.units.iter_mut().enumerate() {
            unit.survived += u64::from(survivors.contains(index));
            unit.stuck += u64::from(self.stuck.contains(index));
            unit.activity.fought += u64::from(self.fought.contains(index));
            for (kind, lost) in unit.lost.iter_mut().enumerate() {
                *lost += u64::from(state.lost(self.setup, index, kind));
            }
        }
    }

    fn record_standings(&mut self, turns: usize, result: usize) {
        for (index, standing) in self.standings.iter().enumerate() {
            let record = grown(&mut self.record.turns, index);
            let is_last = index + 1 >= turns;
            let shares = if is_last { &mut record.ended } else { &mut record.going_on };
            for (games, share) in shares.iter_mut().zip(standing.share_left) {
                *grown(games, (share * 100.0).round() as usize) += 1;
            }
            if !is_last {
                let lead = standing.share_left[0] - standing.share_left[1];
                grown(&mut record.by_strength, ((lead + 1.0) * 25.0).round() as usize)[result] += 1;
                if let Some(lead) = standing.score_lead {
                    grown(&mut record.by_score, score_band(lead))[result] += 1;
                }
            }
        }
    }

    fn fights(&mut self, slot: usize) {
        self.fought.insert(self.setup.roster_index(slot));
        self.acts(slot);
    }

    fn acts(&mut self, slot: usize) {
        self.turn.busy.insert(self.setup.roster_index(slot));
    }

    fn ordered(&mut self, order: &Order) {
        self.first_order.get_or_insert(self.setup.side(order.unit));
        self.acts(order.unit);
        let action = &self.setup.program.actions[usize::from(order.action)];
        self.slots[order.unit].told_to_move |= action.movement.is_some();
        if let (Some(Target::Enemy), Some(enemy)) = (action.target, order.target) {
            self.fights(order.unit);
            self.fights(enemy);
        }
    }

    fn lost(&mut self, slot: usize, figures: u32, by: Option<usize>) {
        self.fights(slot);
        if let Some(enemy) = by {
            self.fights(enemy);
            self.record.units[self.setup.roster_index(enemy)].inflicted += u64::from(figures);
        }
        if self.setup.program.strength.is_none() {
            self.falls(slot, f64::from(figures));
        }
    }

    fn falls(&mut self, slot: usize, strength: f64) {
        if let Some(grid) = &self.grid {
            let cell = grid.cell_of(self.slots[slot].centre);
            self.record.losses[self.setup.side(slot)][cell] += (strength * STRENGTH_PARTS).round() as u64;
        }
    }

    /// Notes where a unit now stands, so that its losses fall there even once it has left the table.
    fn locate(&mut self, slot: usize, state: &State) {
        if self.grid.is_some() && state.in_play().contains(slot) {
            self.turn.present.insert(self.setup.roster_index(slot));
            self.slots[slot].centre = state.board().centre(slot);
        }
    }

    /// Notes who stands where, who is in contact and who cannot get on.
    fn survey(&mut self, state: &State) {
        let Some(grid) = self.grid else { return };
        for slot in state.in_play().iter() {
            self.record.presence[self.setup.side(slot)][grid.cell_of(state.board().centre(slot))] += 1;
            let engaged = state.board().engaged(slot);
            if engaged {
                self.fights(slot);
            }
            let trace = &mut self.slots[slot];
            let held_up = trace.told_to_move && !trace.moved && !engaged;
            trace.turns_held_up = if held_up { trace.turns_held_up.saturating_add(1) } else { 0 };
            (trace.told_to_move, trace.moved) = (false, false);
            if trace.turns_held_up >= STUCK_TURNS {
                self.stuck.insert(self.setup.roster_index(slot));
            }
        }
    }

    /// Each side's strength. Where that is the book's own measure, no event tells of a loss, so it is found here.
    fn weigh(&mut self, game: &mut Game) -> Result<[f64; 2], Fault> {
        let mut sides = [0.0; 2];
        let alive = game.state().in_play() | game.state().waiting();
        for slot in 0..self.slots.len() {
            let strength = if alive.contains(slot) { game.strength(slot)? } else { 0.0 };
            sides[self.setup.side(slot)] += strength;
            let drop = std::mem::replace(&mut self.slots[slot].strength, strength) - strength;
            let gave = std::mem::take(&mut self.slots[slot].gave);
            if drop > 0.0 && !gave && self.setup.program.strength.is_some() {
                self.fights(slot);
                self.falls(slot, drop);
            }
        }
        Ok(sides)
    }

    fn record_activity(&mut self) {
        let Doings { present, busy } = std::mem::take(&mut self.turn);
        let count = |activity: &mut Activity, is_present: bool, is_busy: bool| {
            activity.turns += u64::from(is_present);
            activity.idle_turns += u64::from(is_present && !is_busy);
        };
        for index in present.iter() {
            count(&mut self.record.units[index].activity, true, busy.contains(index));
        }
        for (command, &units) in self.record.commands.iter_mut().zip(&self.commands) {
            count(command, !(units & present).is_empty(), !(units & busy).is_empty());
        }
    }
}

impl Observer for Watcher<'_> {
    #[inline(always)]
    fn event(&mut self, event: Event<'_>, at: Pc, setup: &Setup, state: &State) {
        self.counter.event(event, at, setup, state);
        match event {
            Event::TurnBegan => {
                for slot in state.in_play().iter() {
                    self.turn.present.insert(setup.roster_index(slot));
                    self.locate(slot, state);
                }
            }
            Event::Marked { mark } => {
                if let Some(tally) = setup.program.marks[usize::from(mark)].tally {
                    self.uses[usize::from(tally)] += 1;
                }
            }
            Event::Ordered { order, .. } => self.ordered(order),
            Event::Lost { unit, figures, by, .. } => self.lost(unit, figures, by),
            Event::Moved { unit, from } => {
                self.acts(unit);
                self.locate(unit, state);
                // In a place, a unit may be told to move only so as to face another way.
                let turned = self.setup.ground.place_of(state.board().spot(unit)).is_some()
                    && state.board().footprint(unit).facing != from.facing;
                self.slots[unit].moved |=
                    turned || self.slots[unit].centre.distance_squared(from.centre) > NOWHERE * NOWHERE;
            }
            Event::Arrived { unit } => self.locate(unit, state),
            Event::Transferred { from, to, .. } => {
                self.slots[from].gave = true;
                self.locate(to, state);
            }
            Event::Rolled { .. } | Event::Chose { .. } | Event::Changed { .. } | Event::Restored { .. } => {}
        }
    }
}

impl Spectator for Watcher<'_> {
    fn turn_ended(&mut self, game: &mut Game) -> Result<(), Fault> {
        self.survey(game.state());
        let strength = self.weigh(game)?;
        self.record_activity();
        if self.standings.len() < TURNS_RECORDED {
            let score_lead = game.score(0)?.zip(game.score(1)?).map(|(first, second)| first - second);
            self.standings.push(Standing { share_left: self.start.share_left(strength), score_lead });
        }
        Ok(())
    }
}

fn blank_record(setup: &Setup, grid: Option<HeatGrid>) -> Record {
    let unit = UnitRecord { lost: vec![0; setup.program.losses.len()], ..UnitRecord::default() };
    let map = || [0, 1].map(|_| vec![0; grid.map_or(0, |grid| grid.columns * grid.rows)]);
    Record {
        units: vec![unit; setup.scene.units.len()],
        commands: vec![Activity::default(); setup.scene.commands.len()],
        tallies: vec![TallyRecord::default(); setup.program.tallies.len()],
        presence: map(),
        losses: map(),
        ..Record::default()
    }
}

/// An item of a list, which is lengthened to hold it if need be.
fn grown<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}

/// Scores have no natural scale, so their bands widen: four for each doubling, either side of level.
fn score_band(lead: f64) -> usize {
    const LEVEL: usize = 64;
    // A float's exponent and first two bits count quarter-octaves, the same on every platform.
    let steps = (((1.0 + lead.abs()).to_bits() - 1_f64.to_bits()) >> 50).min(LEVEL as u64) as usize;
    if lead < 0.0 { LEVEL - steps } else { LEVEL + steps }
}
