//! Decisions that are settled by playing each option out on a copy of the game: choices inside a
//! procedure, and actions on friends.

use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;
use sandtable_resolver::{Event, Fault, Game, Observer, Prompt, Question, Setup, State, Stop};
use sandtable_rules::program::{Owner, Pc, Type};
use sandtable_table::PieceSet;

use super::ideas::{Thinker, Worth};
use super::situation::changed_units;
use super::{Desk, Tactician, explain};
use crate::lattice::Lattice;
use crate::lore::{TRIFLE, lead_in_points, share_of_win};
use crate::{Spectator, random};

/// Samples of each option. Targets differ plainly, so a few will do; a secret choice needs more, as the
/// enemy's answer varies too.
const TARGET_SAMPLES: u64 = 2;
const SAMPLES: u64 = 7;
const SECRET_SAMPLES: u64 = 13;
/// A longer list of options is thinned.
const MOST_OPTIONS: usize = 6;
/// What a point of score is taken to be worth.
const POINT: f32 = 0.1;
/// What a unit's being in play at all is worth, as a share of its full strength.
const PRESENCE: f32 = 0.15;
/// How far, as a share of the spread between options, chance may sway a secret choice.
const MIXING: f32 = 0.2;

/// The answer to give without thinking: yes, oneself, or the first on offer.
pub fn default_answer(game: &Game<'_>, question: Question) -> i64 {
    let favourite = match game.setup().program.choices[usize::from(question.site)].ty {
        Type::Flag => Some(1),
        Type::Thing(Owner::Side) => Some(question.side as i64),
        _ => None,
    };
    favourite.filter(|it| game.options().contains(it)).unwrap_or(game.options()[0])
}

/// The side's own menu, if an answer leads straight to one. The enemy's secrets, whether they come before the
/// answer or after it, are taken to be the first on offer.
fn menu_after(game: &mut Game<'_>, side: usize, answer: i64, dice: &mut Lattice) -> Option<Prompt> {
    game.state_mut().guess_secrets(side, |options| options[0]);
    game.answer(answer, &mut ()).ok()?;
    loop {
        match game.advance(dice, &mut ()).ok()? {
            Stop::Choice(it)
                if it.side != side && game.setup().program.choices[usize::from(it.site)].secret =>
            {
                game.answer(game.options()[0], &mut ()).ok()?
            }
            Stop::Menu(prompt) if prompt.side == side => return Some(prompt),
            _ => return None,
        }
    }
}

/// What came of an option, on average.
#[derive(Clone, Copy, Debug, Default)]
pub struct Upshot {
    pub answer: i64,
    pub gain: f32,
    /// What the side has left of its stocks.
    pub stocks: f32,
}

/// Notes the units that a rehearsal changes, and ends it where its effects are settled.
struct Prompter {
    changed: PieceSet,
    settled_at: Option<u16>,
}

impl Observer for Prompter {
    #[inline(always)]
    fn event(&mut self, event: Event<'_>, _: Pc, _: &Setup, _: &State) {
        changed_units(event, |unit| self.changed.insert(unit));
    }

    #[inline(always)]
    fn pauses_at(&self, mark: u16) -> bool {
        self.settled_at == Some(mark)
    }
}

/// A decision to rehearse.
struct Rehearsal<'a> {
    from: &'a State,
    side: usize,
    settled_at: Option<u16>,
    samples: u64,
    /// Seeds the guesses at the enemy's secrets. Every option meets the same guesses and the same dice.
    seed: u64,
    /// The side's lead in points before it.
    lead: f32,
}

impl<'s> Desk<'s> {
    fn begin_rehearsal<'a>(&mut self, from: &'a State, side: usize) -> Rehearsal<'a> {
        self.rehearsal.load(from);
        let lead = lead_in_points(&mut self.rehearsal, side);
        Rehearsal { from, side, settled_at: None, samples: SAMPLES, seed: 0, lead }
    }

    /// The mean result of starting the rehearsal last begun in some way. One that faults gains nothing.
    fn rehearse(
        &mut self,
        rehearsal: &Rehearsal<'_>,
        start: impl Fn(&mut Game<'s>) -> Result<(), Fault>,
    ) -> Upshot {
        let mut whim = Pcg64Mcg::new(u128::from(rehearsal.seed) << 1 | 1);
        let samples = rehearsal.samples;
        let (mut total, mut taken) = (Upshot::default(), 0.0);
        for sample in 0..samples {
            let mut dice = Lattice::new(samples, sample, rehearsal.seed);
            let mut prompter = Prompter { changed: PieceSet::EMPTY, settled_at: rehearsal.settled_at };
            self.rehearsal.reload(rehearsal.from);
            self.rehearsal
                .state_mut()
                .guess_secrets(rehearsal.side, |options| random::pick(options, &mut whim));
            let stop =
                start(&mut self.rehearsal).and_then(|()| self.play_out(&mut dice, &mut prompter, &mut whim));
            total.gain += stop.as_ref().map_or(0.0, |stop| self.appraise(rehearsal, prompter.changed, stop));
            total.stocks += self.stocks(rehearsal.side);
            taken += 1.0;
            if samples != SECRET_SAMPLES && !dice.was_used() {
                break;
            }
        }
        Upshot { gain: total.gain / taken, stocks: total.stocks / taken, ..total }
    }

    fn play_out(
        &mut self,
        dice: &mut Lattice,
        prompter: &mut Prompter,
        whim: &mut Pcg64Mcg,
    ) -> Result<Stop, Fault> {
        let game = &mut self.rehearsal;
        loop {
            match game.advance(dice, prompter)? {
                Stop::Choice(question) if game.setup().program.choices[usize::from(question.site)].secret => {
                    game.answer(random::pick(game.options(), whim), prompter)?;
                }
                Stop::Choice(question) => game.answer(default_answer(game, question), prompter)?,
                stop => return game.release_held(prompter).map(|()| stop),
            }
        }
    }

    /// How much better a side stands at the end of a rehearsal, up to a constant.
    fn appraise(&mut self, rehearsal: &Rehearsal<'_>, changed: PieceSet, stop: &Stop) -> f32 {
        let (game, primer, side) = (&mut self.rehearsal, self.memory.primer(), rehearsal.side);
        let is_same_score = changed.is_empty() && !primer.digest.score_reads_more_than_units;
        let mut gain = POINT * if is_same_score { rehearsal.lead } else { lead_in_points(game, side) };
        if let Stop::Over(outcome) = stop {
            gain += 2.0 * share_of_win(outcome.verdict, side) - 1.0;
        }
        for slot in changed.iter() {
            let kind = &primer.kinds[primer.kind_of[slot]];
            let presence = PRESENCE * primer.price(slot) * kind.figures as f32;
            let mut change = 0.0;
            if rehearsal.from.in_play().contains(slot) {
                let before = &self.situation.views[slot];
                change -= before.worth + before.traits.power + presence;
            }
            if game.state().in_play().contains(slot) {
                let strength = game.strength(slot).unwrap_or(0.0) as f32;
                change +=
                    strength * primer.price(slot) + self.memory.traits(game.state(), slot).power + presence;
            }
            gain += if kind.side == side { change } else { -change };
        }
        gain
    }

    fn stocks(&self, side: usize) -> f32 {
        let fields = self.rehearsal.state().fields(self.rehearsal.setup(), Owner::Side, side);
        self.memory.primer().digest.stocks.iter().map(|&field| fields[usize::from(field)] as f32).sum()
    }
}

impl Tactician {
    /// The best answer to a choice.
    pub fn answer<'s, S: Spectator>(
        &mut self,
        game: &mut Game<'s>,
        desk: &mut Desk<'s>,
        question: Question,
        spectator: &mut S,
    ) -> Result<i64, Fault> {
        let (choice, default) =
            (&game.setup().program.choices[usize::from(question.site)], default_answer(game, question));
        if !desk.memory.primer().digest.telling_choices[usize::from(question.site)] {
            return Ok(default);
        }
        let leads_to_orders = desk.memory.primer().digest.choices_before_orders[usize::from(question.site)];
        if leads_to_orders {
            self.take_stock(game, desk)?;
        }
        desk.situation.refresh(game, &mut desk.memory)?;
        let (settled_at, secret, seed) = (choice.settled_at, choice.secret, self.whim.next_u64());
        let samples = match choice.ty {
            _ if secret => SECRET_SAMPLES,
            Type::Thing(_) => TARGET_SAMPLES,
            _ => SAMPLES,
        };
        let rehearsal =
            Rehearsal { settled_at, samples, seed, ..desk.begin_rehearsal(game.state(), self.side) };
        let (options, mut upshots) = (game.options(), [Upshot::default(); MOST_OPTIONS]);
        let upshots = &mut upshots[..options.len().min(MOST_OPTIONS)];
        let last = upshots.len() - 1;
        for (index, upshot) in upshots.iter_mut().enumerate() {
            // Counts are tried most closely at the low end, where a point tells most.
            let answer = options[index + (options.len() - 1 - last) * index * index / (last * last)];
            *upshot = Upshot { answer, ..desk.rehearse(&rehearsal, |copy| copy.answer(answer, &mut ())) };
            if leads_to_orders {
                upshot.gain += self.orders_after(game, desk, answer)?;
            }
        }
        let is_last_turn = game.state().turn() >= game.setup().scene.turn_limit;
        let price = if is_last_turn { 0.0 } else { self.stock_price(upshots) };
        let (least, most) = upshots
            .iter()
            .fold((f32::MAX, f32::MIN), |(least, most), it| (least.min(it.gain), most.max(it.gain)));
        for upshot in upshots.iter_mut() {
            upshot.gain += upshot.stocks * price + if upshot.answer == default { TRIFLE * 0.1 } else { 0.0 };
            // A secret choice that never varies can be read and beaten.
            if secret && self.is_discerning() {
                upshot.gain += self.whim.random::<f32>() * ((most - least) * MIXING + TRIFLE);
            }
        }
        upshots.sort_unstable_by(|a, b| b.gain.total_cmp(&a.gain).then(a.answer.cmp(&b.answer)));
        if S::CURIOUS {
            spectator.weighed(self.side, &explain::answers(game.setup(), choice, upshots));
        }
        Ok(upshots[0].answer)
    }

    /// What the orders would gain that an answer opens the way to, as a command card does.
    fn orders_after<'s>(&mut self, game: &Game<'s>, desk: &mut Desk<'s>, answer: i64) -> Result<f32, Fault> {
        let mut preview = desk.preview.take().unwrap_or_else(|| Game::for_experiments(game.setup()));
        let (mut gain, mut taken) = (0.0, 0.0);
        // Two throws, so that a roll for who goes first favours neither side.
        for throw in 0..2 {
            let dice = &mut Lattice::new(2, throw, 0);
            preview.load(game.state());
            if let Some(prompt) = menu_after(&mut preview, self.side, answer, dice)
                && preview.state().in_play() == game.state().in_play()
            {
                gain += self.gain_at(&mut preview, desk, &prompt)?;
            }
            taken += 1.0;
            if !dice.was_used() {
                break;
            }
        }
        desk.preview = Some(preview);
        Ok(gain / taken)
    }

    /// What a point of stock is worth keeping: about what points have lately gained, and less in plenty.
    fn stock_price(&mut self, upshots: &[Upshot]) -> f32 {
        let thrifty = upshots
            .iter()
            .fold(&upshots[0], |best, next| if next.stocks > best.stocks { next } else { best });
        let dearer = upshots.iter().filter(|it| it.stocks < thrifty.stocks);
        let rates = dearer.map(|it| (it.gain - thrifty.gain) / (thrifty.stocks - it.stocks).max(0.5));
        let Some(rate) = rates.reduce(f32::max) else { return 0.0 };
        let usual = self.mood.stock_price.map_or(rate, |usual| 0.8 * usual + 0.2 * rate).max(0.0);
        self.mood.stock_price = Some(usual);
        TRIFLE + if self.is_discerning() { usual * 2.0 / (1.0 + thrifty.stocks.max(0.0) / 2.0) } else { 0.0 }
    }
}

impl Thinker<'_, '_> {
    /// Proposes the action for each friend that its conditions allow.
    pub fn aid(&mut self, action: u16) -> Result<(), Fault> {
        for friend in self.game.candidates(self.prompt, action, self.unit).iter() {
            let order = self.order(
                action,
                Some(friend),
                self.heading_to(action, self.game.state().board().spot(friend)),
            );
            let Some(legal) = self.game.check(self.prompt, order)? else { continue };
            let (prompt, rehearsal) =
                (self.prompt, self.desk.begin_rehearsal(self.game.state(), self.prompt.side));
            let aided = self.desk.rehearse(&rehearsal, |copy| copy.begin(prompt, order));
            // What would have happened anyway, such as changes held back, is no credit to the order.
            let idle = self.desk.rehearse(&rehearsal, |_| Ok(()));
            let gain = Worth { prospects: aided.gain - idle.gain, aims: TRIFLE, ..Worth::default() };
            self.propose(order, gain, legal.cost, None);
        }
        Ok(())
    }
}
