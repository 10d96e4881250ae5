//! Figures coming and going: losses, parties and reserves.

use sandtable_rules::program::{Command, NONE, Owner, Pc};

use crate::fields::Effect;
use crate::scene::Arrival;
use crate::{Event, Fault, Game, Observer};

/// The kind of loss that can be undone.
const KILLED: usize = 0;

impl Game<'_> {
    /// Carries out a built-in procedure and gives its result.
    pub(crate) fn command(
        &mut self,
        command: Command,
        [a, b, c]: [i64; 3],
        observer: &mut impl Observer,
    ) -> Result<i64, Fault> {
        // Some of these search the table, so a runaway loop of them must not get a jump's allowance each.
        const FUEL_A_COMMAND: u32 = 200;
        self.burn(FUEL_A_COMMAND)?;
        self.route_in_hand = None;
        let or_none = |slot: Option<usize>| slot.map_or(NONE, |slot| slot as i64);
        if command == Command::CallUp {
            return self.call_up(self.thing(Owner::Side, a)?, observer).map(or_none);
        }
        let unit = self.thing(Owner::Unit, a)?;
        match command {
            Command::Detach => return self.detach(unit, as_figures(b), observer).map(or_none),
            Command::Rejoin => self.transfer(unit, self.setup.roster_index(unit), u32::MAX, true, observer),
            Command::Transfer => {
                self.transfer(unit, self.thing(Owner::Unit, b)?, as_figures(c), false, observer)
            }
            Command::Restore => self.change(Effect::Restore { unit, figures: as_figures(b) }, observer)?,
            _ => return self.manoeuvre(command, unit, [b, c], observer).map(i64::from),
        }
        Ok(0)
    }

    #[inline]
    pub(crate) fn remove(
        &mut self,
        unit: usize,
        figures: i64,
        by: Option<usize>,
        loss: u16,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        if figures <= 0 {
            return Ok(());
        }
        let by = by.filter(|&by| by < self.setup.slots() && self.setup.side(by) != self.setup.side(unit));
        self.change(Effect::Loss { unit, figures: as_figures(figures), by, loss }, observer)
    }

    #[inline]
    pub(crate) fn lose(
        &mut self,
        unit: usize,
        figures: u32,
        by: Option<usize>,
        loss: u16,
        at: Pc,
        observer: &mut impl Observer,
    ) {
        let figures = figures.min(self.state.figures[unit]);
        if figures > 0 {
            *self.losses_of(unit, loss.into()) += figures;
            self.state.core.side_figures[self.setup.side(unit)] -= figures;
            self.set_figures(unit, self.state.figures[unit] - figures);
            self.tell_of(observer, Event::Lost { unit, figures, loss, by }, at);
        }
    }

    pub(crate) fn restore(&mut self, unit: usize, figures: u32, at: Pc, observer: &mut impl Observer) {
        let figures = figures.min(*self.losses_of(unit, KILLED)).min(self.room_beside(unit));
        if figures > 0 && self.state.core.in_play.contains(unit) {
            *self.losses_of(unit, KILLED) -= figures;
            self.state.core.side_figures[self.setup.side(unit)] += figures;
            self.set_figures(unit, self.state.figures[unit] + figures);
            self.tell_of(observer, Event::Restored { unit, figures }, at);
        }
    }

    #[inline]
    fn losses_of(&mut self, slot: usize, loss: usize) -> &mut u32 {
        &mut self.state.losses[self.setup.roster_index(slot) * self.setup.program.losses.len() + loss]
    }

    /// A unit with no figures leaves play.
    #[inline]
    fn set_figures(&mut self, slot: usize, figures: u32) {
        let state = &mut self.state;
        state.figures[slot] = figures;
        let on_board = state.sketch.is_none() && state.core.in_play.contains(slot);
        if figures == 0 {
            state.core.in_play.remove(slot);
            state.core.waiting.remove(slot);
            self.route_in_hand = None;
        }
        if on_board {
            state.board.set_figures(slot, figures);
            if figures == 0 {
                state.board.lift(slot);
            }
        }
    }

    /// How many more figures a unit can take in, where it stands.
    fn room_beside(&self, unit: usize) -> u32 {
        match self.place_of(unit) {
            Some(place) if self.state.sketch.is_none() => {
                self.state.board.room_for(&self.setup.ground, place, self.setup.side(unit) as u8)
            }
            _ => u32::MAX,
        }
    }

    /// Moves as many figures as fit between friends in play; with `all_or_none`, only if they all do.
    fn transfer(
        &mut self,
        from: usize,
        to: usize,
        most: u32,
        all_or_none: bool,
        observer: &mut impl Observer,
    ) {
        let in_play = self.state.core.in_play;
        if from == to
            || self.setup.side(from) != self.setup.side(to)
            || !in_play.contains(from)
            || !in_play.contains(to)
        {
            return;
        }
        let room = if self.place_of(from) == self.place_of(to) { u32::MAX } else { self.room_beside(to) };
        let available = most.min(self.state.figures[from]);
        let figures = available.min(room);
        if figures > 0 && (figures == available || !all_or_none) {
            self.set_figures(from, self.state.figures[from] - figures);
            self.set_figures(to, self.state.figures[to] + figures);
            self.tell(observer, Event::Transferred { from, to, figures });
        }
    }

    /// A party of all a unit's figures is the unit itself.
    fn detach(
        &mut self,
        unit: usize,
        figures: u32,
        observer: &mut impl Observer,
    ) -> Result<Option<usize>, Fault> {
        let (setup, had) = (self.setup, self.state.figures[unit]);
        if figures == 0 || !self.state.core.in_play.contains(unit) {
            return Ok(None);
        }
        if figures >= had {
            return Ok(Some(unit));
        }
        let free = setup.party_slots[setup.roster_index(unit)].without(self.state.core.in_play);
        let Some(party) = free.next_after(None) else { return Ok(None) };
        self.state.cells.copy_within(setup.row(Owner::Unit, unit), setup.row(Owner::Unit, party).start);
        self.set_figures(unit, had - figures);
        if !self.set_down_party(party, unit, figures)? {
            self.set_figures(unit, had);
            return Ok(None);
        }
        self.state.figures[party] = figures;
        self.state.core.in_play.insert(party);
        self.tell(observer, Event::Transferred { from: unit, to: party, figures });
        Ok(Some(party))
    }

    #[inline]
    pub(crate) fn bring_on_reserves(&mut self, observer: &mut impl Observer) -> Result<(), Fault> {
        if self.state.core.waiting.is_empty() {
            return Ok(());
        }
        for unit in self.state.core.waiting.iter() {
            if matches!(self.setup.unit(unit).arrival, Arrival::Turn(due) if due <= self.state.core.turn) {
                self.bring_on(unit, observer)?;
            }
        }
        Ok(())
    }

    fn call_up(&mut self, side: usize, observer: &mut impl Observer) -> Result<Option<usize>, Fault> {
        match (self.state.core.waiting & self.setup.side_slots[side]).next_after(None) {
            Some(unit) if self.bring_on(unit, observer)? => Ok(Some(unit)),
            _ => Ok(None),
        }
    }

    fn bring_on(&mut self, slot: usize, observer: &mut impl Observer) -> Result<bool, Fault> {
        self.survey(slot)?;
        let (ground, unit, state) = (&self.setup.ground, self.setup.unit(slot), &mut self.state);
        let placed =
            state.board.place_near(ground, slot, unit.spot, unit.facing, state.figures[slot], &self.going);
        if placed {
            state.core.waiting.remove(slot);
            state.core.in_play.insert(slot);
            self.tell(observer, Event::Arrived { unit: slot });
        }
        Ok(placed)
    }
}

fn as_figures(value: i64) -> u32 {
    value.clamp(0, u32::MAX.into()) as u32
}
