//! Plays from one state to the next, and remembers steps that serve many states.
//!
//! While one side rolls, the other's hits wait in a register that makes no difference to the roll. Such
//! *carried* registers are blanked, the step is played once, and their values are put back in what it leads to.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use sandtable_dice::PoolCache;
use sandtable_resolver::scene::Arrival;
use sandtable_resolver::{Dice, Fault, Game, Observer, Roll, Setup, State, Stop};
use sandtable_rules::program::{Op, Query, Reg};

use crate::control;
use crate::limits::bytes_of;
use crate::liveness::Liveness;
use crate::pauses::Pauses;
use crate::positions::{Key, KeyBuf, Positions, finished, pc_of};

/// How many more steps may be joined to a remembered one.
const MOST_JOINED: u32 = 2;
/// Steps with more outcomes than this are not joined, since the work multiplies.
const MOST_OUTCOMES_JOINED: usize = 48;

/// Picks out the values that matter when play is over, given how it stopped.
pub(crate) type Summary = fn(&Setup, &State, Stop) -> Vec<i64>;

/// Why a game stopped, without the details. A game that is taken back to a decision stops there again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    Pause,
    Decision,
    TurnEnd,
    End,
}

/// One way on from a state.
pub(crate) struct Step {
    pub chance: f64,
    pub halt: Halt,
    pub to: KeyBuf,
}

pub(crate) struct Stepper<'s> {
    pub positions: Positions<'s>,
    /// Nothing reads the turn number, so states of different turns can be one.
    pub timeless: bool,
    setup: &'s Setup,
    summary: Summary,
    pauses: Pauses,
    /// By instruction.
    carried: Vec<Box<[Reg]>>,
    remembered: FxHashMap<KeyBuf, Rc<[Step]>>,
    remembered_bytes: usize,
    blanked: Vec<i64>,
}

impl<'s> Stepper<'s> {
    pub fn new(setup: &'s Setup, summary: Summary) -> Self {
        let program = &setup.program;
        let control = control::reachable(program);
        let (liveness, pauses) = (Liveness::of(program, &control), Pauses::of(program, &control));
        let reads_turn = program.code.iter().any(|op| matches!(op, Op::Ask { query: Query::Turn, .. }));
        let timetabled = setup.scene.units.iter().any(|unit| matches!(unit.arrival, Arrival::Turn(_)));
        Self {
            carried: pauses.carried(program, &control, &liveness),
            positions: Positions::new(setup, liveness),
            timeless: !reads_turn && !timetabled,
            setup,
            summary,
            pauses,
            remembered: FxHashMap::default(),
            remembered_bytes: 0,
            blanked: Vec::new(),
        }
    }

    /// Roughly how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.positions.bytes() + self.remembered_bytes
    }

    /// Does something in a state, and plays on.
    pub fn after_act(
        &mut self,
        from: &Key,
        chance: f64,
        act: impl FnOnce(&mut Game) -> Result<(), Fault>,
    ) -> Result<Step, Fault> {
        self.positions.restore(from);
        act(&mut self.positions.game)?;
        self.play(chance, None, true)
    }

    /// The decision at which a state has stopped.
    pub fn decision_at(&mut self, key: &Key) -> Result<Stop, Fault> {
        self.positions.restore(key);
        self.positions.game.advance(&mut OneResult(None), &mut ())
    }

    /// The ways on from a pause. Each needs [`Self::arrive`] to put back what was carried.
    pub fn after_pause(&mut self, from: &Key) -> Result<Rc<[Step]>, Fault> {
        if self.carried_from(from).is_empty() {
            return Ok(self.play_each_outcome(from)?.into());
        }
        self.recall(from, MOST_JOINED)
    }

    /// Writes the key to which a step leads, with the registers that it carried.
    #[inline]
    pub fn arrive(&self, from: &Key, step: &Step, key: &mut KeyBuf) {
        *key = KeyBuf::from_slice(&step.to);
        for &register in self.carried_from(from) {
            let place = |key| self.positions.place_of(register, key);
            if let Some(target) = place(&step.to)
                && let Some(source) = place(from)
            {
                key[target] = from[source];
            }
        }
    }

    /// Whether a pause has one way on, which is remembered: such a state is not worth keeping.
    pub fn is_passing(&self, pause: &Key) -> bool {
        !self.is_at_roll(pause) && !self.carried_from(pause).is_empty()
    }

    fn carried_from(&self, key: &Key) -> &[Reg] {
        &self.carried[pc_of(key) as usize]
    }

    fn is_at_roll(&self, key: &Key) -> bool {
        matches!(self.setup.program.code[pc_of(key) as usize], Op::Roll { .. })
    }

    fn recall(&mut self, from: &Key, may_join: u32) -> Result<Rc<[Step]>, Fault> {
        self.blanked.clear();
        self.blanked.extend_from_slice(from);
        for &register in &self.carried[pc_of(from) as usize] {
            if let Some(place) = self.positions.place_of(register, from) {
                self.blanked[place] = 0;
            }
        }
        if let Some(steps) = self.remembered.get(&self.blanked[..]) {
            return Ok(Rc::clone(steps));
        }
        let from: KeyBuf = KeyBuf::from_slice(&self.blanked);
        let mut steps = self.play_each_outcome(&from)?;
        if may_join > 0 && self.is_at_roll(&from) && steps.len() <= MOST_OUTCOMES_JOINED {
            steps = self.join(&from, steps, may_join - 1)?;
        }
        let steps: Rc<[Step]> = steps.into();
        self.remembered_bytes +=
            bytes_of(&from) + steps.iter().map(|step| size_of::<Step>() + bytes_of(&step.to)).sum::<usize>();
        self.remembered.insert(from, Rc::clone(&steps));
        Ok(steps)
    }

    /// Goes on through the rolls that follow, for as long as they carry the same registers.
    fn join(&mut self, from: &Key, steps: Vec<Step>, may_join: u32) -> Result<Vec<Step>, Fault> {
        let (mut joined, mut key) = (Vec::with_capacity(2 * steps.len()), KeyBuf::new());
        for step in steps {
            let carries_on = step.halt == Halt::Pause
                && self.is_at_roll(&step.to)
                && self
                    .carried_from(from)
                    .iter()
                    .all(|register| self.carried_from(&step.to).contains(register));
            let onward = carries_on.then(|| self.recall(&step.to, may_join)).transpose()?;
            let Some(onward) = onward.filter(|onward| onward.len() <= MOST_OUTCOMES_JOINED) else {
                joined.push(step);
                continue;
            };
            for next in onward.iter() {
                self.arrive(&step.to, next, &mut key);
                let chance = step.chance * next.chance;
                match joined.iter_mut().find(|known: &&mut Step| *known.to == *key) {
                    Some(known) => known.chance += chance,
                    None => joined.push(Step { chance, halt: next.halt, to: KeyBuf::from_slice(&key) }),
                }
            }
        }
        Ok(joined)
    }

    fn play_each_outcome(&mut self, from: &Key) -> Result<Vec<Step>, Fault> {
        let pc = pc_of(from);
        self.positions.restore(from);
        if !self.is_at_roll(from) {
            return Ok(vec![self.play(1.0, None, self.pauses.changes_ahead(pc))?]);
        }
        let mut outcomes = Outcomes(Vec::new());
        self.positions.game.advance(&mut outcomes, &mut ())?;
        let mut steps = Vec::with_capacity(outcomes.0.len());
        for (result, chance) in outcomes.0 {
            self.positions.restore(from);
            steps.push(self.play(chance, Some(result), self.pauses.changes_ahead(pc + 1))?);
        }
        Ok(steps)
    }

    /// Plays to the next stop, with this result for the first roll.
    fn play(&mut self, chance: f64, result: Option<i64>, changes_world: bool) -> Result<Step, Fault> {
        let positions = &mut self.positions;
        let stop = advance(
            &mut positions.game,
            &mut OneResult(result),
            &mut self.pauses,
            &mut positions.choices_used,
        )?;
        if changes_world {
            positions.disturb();
            if self.timeless && positions.game.state().turn() > 1 {
                positions.game.state_mut().set_turn(1);
            }
        }
        let halt = match stop {
            Stop::Paused => Halt::Pause,
            Stop::Menu(_) | Stop::Choice(_) => Halt::Decision,
            Stop::TurnEnded => Halt::TurnEnd,
            Stop::Over(_) | Stop::Yielded(_) => Halt::End,
        };
        let to = match halt {
            Halt::End => finished(&(self.summary)(self.setup, positions.game.state(), stop)),
            _ => positions.save(halt == Halt::Pause),
        };
        Ok(Step { chance, halt, to })
    }
}

/// Advances a game. In a question, menus pass and its `choices` are the answers for as long as they last.
#[inline]
pub(crate) fn advance(
    game: &mut Game,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
    choices_used: &mut usize,
) -> Result<Stop, Fault> {
    loop {
        match (game.advance(dice, observer)?, &game.setup().program.trial) {
            (Stop::Menu(_), Some(_)) => game.pass(),
            (Stop::Choice(_), Some(trial)) if *choices_used < trial.choices.len() => {
                game.answer(trial.choices[*choices_used], &mut ())?;
                *choices_used += 1;
            }
            (stop, _) => return Ok(stop),
        }
    }
}

/// Lists the outcomes of the next roll, and pauses before it.
struct Outcomes(Vec<(i64, f64)>);

impl Dice for Outcomes {
    fn roll(&mut self, roll: &Roll<'_>, pools: &mut PoolCache) -> Result<Option<i64>, String> {
        self.0 = roll.outcomes(pools)?;
        Ok(None)
    }
}

/// Gives one result, and pauses before the roll after that.
struct OneResult(Option<i64>);

impl Dice for OneResult {
    #[inline]
    fn roll(&mut self, _: &Roll<'_>, _: &mut PoolCache) -> Result<Option<i64>, String> {
        Ok(self.0.take())
    }
}
