//! Examples and questions: a little scene of their own, and for examples, fixed dice.

mod stage;

use sandtable_dice::PoolCache;
use sandtable_rules::Fraction;
use sandtable_rules::program::{Chance, GivenEnding, GivenOrder, NONE, Op, Owner, Pc, Phrase, Type};

use crate::{Dice, Event, Fault, Game, Observer, Order, Outcome, Roll, Setup, State, Stop, Verdict};

/// Plays an example. It passes if every `expect` holds and it uses exactly the dice, choices and orders
/// given, and the game ends only as it says.
pub fn run_example(setup: &Setup) -> Result<(), Fault> {
    let mut game = Game::new(setup);
    let Some(trial) = &setup.program.trial else { return Err(game.fault("this is not an example")) };
    let mut dice = FixedDice(trial.dice.iter());
    let mut choices = trial.choices.iter();
    let mut orders = trial.orders.iter().peekable();
    let mut failure = FailedExpectation(None);
    let outcome = loop {
        match game.advance(&mut dice, &mut failure).map_err(|fault| failure.0.take().unwrap_or(fault))? {
            Stop::Menu(prompt) => {
                let next = orders.peek().map(|&given| game.check(&prompt, order(given)));
                match next.transpose()?.flatten() {
                    Some(legal) => {
                        orders.next();
                        game.give(&prompt, &legal, &mut ())?;
                    }
                    None => game.pass(),
                }
            }
            Stop::Choice(_) => match choices.next() {
                Some(&answer) => game.answer(answer, &mut ())?,
                None => return Err(game.fault("the example has run out of `choices`")),
            },
            Stop::Paused | Stop::TurnEnded => {}
            Stop::Over(outcome) => break Some(outcome),
            Stop::Yielded(_) => break None,
        }
    };
    if let Some(order) = orders.next() {
        return Err(game.fault(format!("no menu allowed the order `{}`", order.text)));
    }
    compare_endings(trial.ending, outcome).map_err(|why| game.fault(why))?;
    match (dice.0.len(), choices.len()) {
        (0, 0) => Ok(()),
        (0, unused) => Err(game.fault(format!("the example leaves {unused} of its `choices` unused"))),
        (unused, _) => Err(game.fault(format!("the example leaves {unused} of its `dice` unused"))),
    }
}

fn order(given: &GivenOrder) -> Order {
    Order {
        action: given.action,
        unit: given.unit.into(),
        target: given.target.map(usize::from),
        heading: None,
    }
}

fn compare_endings(expected: Option<GivenEnding>, outcome: Option<Outcome>) -> Result<(), &'static str> {
    match (expected, outcome.map(|outcome| outcome.verdict)) {
        (None, None) | (Some(GivenEnding::Drawn), Some(Verdict::Draw)) => Ok(()),
        (Some(GivenEnding::WonBy(side)), Some(Verdict::Win(winner))) if side == winner => Ok(()),
        (None, Some(_)) => Err("this ends the game, but the example has no `ends` line"),
        (Some(_), None) => Err("the example expects the game to end, but it goes on"),
        (Some(GivenEnding::Drawn), Some(_)) => Err("the example expects a draw, but a side wins"),
        (Some(_), Some(Verdict::Win(_))) => Err("the other side wins"),
        (Some(_), Some(_)) => Err("the example expects a win, but the game is drawn"),
    }
}

/// Hears the uncounted note with which a failed `expect` says what it found.
struct FailedExpectation(Option<Fault>);

impl Observer for FailedExpectation {
    fn event(&mut self, event: Event<'_>, at: Pc, setup: &Setup, state: &State) {
        let program = &setup.program;
        if let Event::Marked { mark } = event
            && let Some(&Op::Fail { failure }) = program.code.get(at as usize + 1)
            && let [Phrase::Text(subject), found] = &program.marks[usize::from(mark)].text[..]
            && program.locations[at as usize] == program.locations[at as usize + 1]
        {
            let found = match *found {
                Phrase::Text(ref text) => text.clone(),
                Phrase::Value(unit, Type::Thing(Owner::Unit)) if state.register(unit) != NONE => {
                    setup.unit(state.register(unit) as usize).name.clone()
                }
                Phrase::Value(register, ty) => program.show(ty, state.register(register)),
            };
            let expected = &program.failures[usize::from(failure)];
            self.0 = Some(Fault::new(program, at, format!("{expected}, but {subject}{found}")));
        }
    }
}

struct FixedDice<'a>(std::slice::Iter<'a, i64>);

impl FixedDice<'_> {
    fn next_up_to(&mut self, most: i64) -> Result<i64, String> {
        match self.0.next() {
            Some(&face) if (1..=most).contains(&face) => Ok(face),
            Some(face) => Err(format!("the example's die shows {face}, but this needs 1 to {most}")),
            None => Err("the example has run out of `dice`".into()),
        }
    }
}

impl Dice for FixedDice<'_> {
    fn roll(&mut self, roll: &Roll<'_>, _: &mut PoolCache) -> Result<Option<i64>, String> {
        Ok(Some(match roll.chance {
            Chance::Pool(pool) => {
                pool.read(roll.throw, || self.0.next().copied()).map_err(|it| it.to_string())?
            }
            Chance::Uniform => self.next_up_to(roll.throw.count.max(1))?,
            Chance::Flag => {
                let (favourable, total) = Fraction::from_bits(roll.throw.count).parts();
                (self.next_up_to(100)? * total <= favourable * 100).into()
            }
        }))
    }
}
