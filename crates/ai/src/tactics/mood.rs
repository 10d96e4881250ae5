//! How the game stands for a side as a whole: whether it can afford to wait.

use sandtable_resolver::{Fault, Game, Stop};
use sandtable_table::{FeatureSet, Vec2};

use super::Desk;
use crate::Weights;
use crate::lattice::Lattice;
use crate::lore::{Primer, TRIFLE, Traits, share_of_win};
use crate::temperament::{Leaning, Temperament};

/// A side is never taken to be more than this many times better in contact than at a distance.
const MOST_EAGER: f32 = 4.0;
/// Troops are for close combat if they do this many times more in contact than at a distance.
const CLOSE_COMBAT: f32 = 1.4;
/// A side that is this many times better in contact cannot afford to stand off.
const OUTSHOT: f32 = 1.5;
/// The armies are closing if the gap between them has shrunk to less than this share.
const CLOSING: f32 = 0.95;

/// The share of a win that a draw is worth.
const LEVEL: f32 = 0.5;

/// A side's reading of the game, taken once a turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mood {
    turn: Option<u32>,
    /// It settles ties to its right, and not to its left. Half of all players do, so that no table leans.
    pub is_right_handed: bool,
    /// The turns still to play, this one included.
    pub turns_left: f32,
    /// Its share of the win if the game ended now.
    pub result: f32,
    /// The same at the outset.
    pub first_result: Option<f32>,
    /// Its lead in points, as a share of all that have been scored.
    pub share_of_points: f32,
    /// How much better it does in contact than in an exchange of fire: 1 if no better.
    eagerness: f32,
    /// How much more the enemy has yet to bring on than the side has, in shares of an army.
    outwaited: f32,
    /// For how many turns nobody has been hurt and the armies have come no closer.
    stalled: f32,
    /// Whether there has been such a turn since anybody was hurt.
    has_stood_off: bool,
    strength: f32,
    closest: Option<f32>,
    /// The middle of the side, and the direction from there to the middle of the enemy.
    pub middle: Vec2,
    pub front: Vec2,
    /// The shut portals at which some of the side wait, with no way to open them.
    pub awaited: FeatureSet,
    /// What a point of the side's stocks has lately been able to gain.
    pub stock_price: Option<f32>,
}

impl Mood {
    /// What the other side would remember of the game's outset.
    pub fn opposite(&self) -> Self {
        Self { first_result: self.first_result.map(|result| 1.0 - result), ..Self::default() }
    }

    /// Whether stock has been taken this turn.
    #[inline]
    pub fn is_fresh(&self, game: &Game<'_>) -> bool {
        self.turn == Some(game.state().turn())
    }

    /// Whether stock has never been taken in this game.
    pub fn is_first(&self) -> bool {
        self.first_result.is_none()
    }

    /// Reads the clock, which is as much as a novice does.
    pub fn glance(&mut self, game: &Game<'_>) {
        let turn = game.state().turn();
        self.turns_left = (game.setup().scene.turn_limit + 1).saturating_sub(turn) as f32;
        self.turn = Some(turn);
    }

    /// Takes stock.
    pub fn review(&mut self, game: &Game<'_>, desk: &mut Desk<'_>, side: usize) {
        self.glance(game);
        if self.first_result.is_none() || desk.memory.primer().digest.limit_reads_the_game {
            self.result = result_now(game, desk, side);
        }
        // Where points are yet to be scored, a tie-break gives nobody a part to play.
        let has_parts = !desk.memory.primer().scores_by_the_turn;
        self.first_result.get_or_insert(if has_parts { self.result } else { LEVEL });
        self.eagerness = eagerness(game, desk, side);
        self.outwaited = (reserves(game, desk, 1 - side) - reserves(game, desk, side)).max(0.0);
        self.middle = middle(game, side);
        self.front = (middle(game, 1 - side) - self.middle).normalize_or_zero();

        let strength = game.state().in_play().iter().map(|slot| desk.situation.views[slot].strength).sum();
        let closest = count_targets(game, desk, side);
        let quiet_since = self.closest.filter(|_| strength == self.strength);
        self.stalled =
            if quiet_since.is_some_and(|it| closest >= it * CLOSING) { self.stalled + 1.0 } else { 0.0 };
        self.has_stood_off = quiet_since.is_some() && (self.has_stood_off || self.stalled > 0.0);
        (self.closest, self.strength) = (Some(quiet_since.map_or(closest, |it| it.min(closest))), strength);
    }

    /// Whether the side wins by waiting.
    #[inline]
    fn is_ahead(&self) -> bool {
        self.result == 1.0
    }

    /// Whether the armies have stood off, and the side does not win by waiting.
    #[inline]
    pub fn is_out_of_patience(&self) -> bool {
        self.has_stood_off && !self.is_ahead()
    }

    /// A temperament as it suits some troops. Those who do most in contact, on a side that cannot wait, must
    /// cross the enemy's fire sooner or later and gain nothing by fearing it.
    #[inline]
    pub fn for_troops(&self, traits: &Traits, temperament: Temperament, weights: &Weights) -> Temperament {
        if self.is_storming(traits) {
            Temperament { caution: 0.0, thrift: temperament.thrift * weights.storming, ..temperament }
        } else if self.must_close(traits) && self.eagerness > OUTSHOT {
            Temperament { caution: 0.0, ..temperament }
        } else {
            temperament
        }
    }

    #[inline]
    fn must_close(&self, traits: &Traits) -> bool {
        traits.arms[1] > traits.arms[0] * CLOSE_COMBAT && !self.is_ahead()
    }

    /// Whether these are close-combat troops on a side that has had to attack from the outset.
    #[inline]
    pub fn is_storming(&self, traits: &Traits) -> bool {
        self.first_result == Some(0.0) && self.must_close(traits)
    }

    /// Whether the side began ahead, and defends ground that would lose it the game at once.
    #[inline]
    pub fn is_garrison(&self, primer: &Primer) -> bool {
        self.first_result == Some(1.0) && primer.ends_at_once
    }

    /// A veteran's temperament in this state of the game.
    pub fn temperament(&self, weights: &Weights, primer: &Primer) -> Temperament {
        let temperament = match self.is_ahead() {
            _ if primer.scores_by_the_turn => weights.contesting,
            true if self.is_garrison(primer) => {
                weights.defending.leaning(Leaning { thrift: weights.garrison, ..Leaning::UPRIGHT })
            }
            true if self.first_result == Some(1.0) => weights.defending,
            true => weights.ahead,
            false => self.under_pressure(weights),
        };
        // No fight lasts beyond the end of the game.
        let turns_after = self.turns_left - 0.5;
        Temperament {
            drive: temperament.drive.min(turns_after),
            shelter: temperament.shelter.min(turns_after),
            ..temperament
        }
    }

    fn under_pressure(&self, weights: &Weights) -> Temperament {
        let is_behind = self.result == 0.0;
        let urge = weights.eagerness * (self.eagerness - 1.0) + weights.restlessness * self.stalled;
        let pressure = if is_behind && self.first_result == Some(0.0) { 1.0 } else { urge.min(1.0) };
        let usual = if is_behind { weights.behind } else { weights.level };
        let usual = usual.zip(weights.offensive, |usual, offensive| usual + (offensive - usual) * pressure);
        let time_left = if is_behind { (self.turns_left / weights.closing_turns).min(1.0) } else { 1.0 };
        let haste = 1.0 + weights.haste * self.outwaited;
        let patience = time_left / (1.0 + self.stalled * self.stalled) / haste;
        usual.fearing(patience).leaning(Leaning { drive: haste, ambition: haste, ..Leaning::UPRIGHT })
    }
}

/// A side's lead in points, as a share of all that have been scored and a few more.
pub fn share_of_points(game: &mut Game<'_>, side: usize) -> Result<f32, Fault> {
    let [own, theirs] = [game.score(side)?, game.score(1 - side)?].map(|it| it.unwrap_or(0.0) as f32);
    Ok((own - theirs) / (own.abs() + theirs.abs() + 2.0))
}

fn middle(game: &Game<'_>, side: usize) -> Vec2 {
    let units = game.state().in_play() & game.setup().side_slots(side);
    units.iter().map(|unit| game.state().board().centre(unit)).sum::<Vec2>() / units.len().max(1) as f32
}

/// What a side has yet to bring on, in shares of its army.
fn reserves(game: &Game<'_>, desk: &Desk<'_>, side: usize) -> f32 {
    let waiting = game.state().waiting() & game.setup().side_slots(side);
    waiting.iter().map(|slot| desk.situation.full_strength(slot) * desk.memory.primer().price(slot)).sum()
}

fn eagerness(game: &Game<'_>, desk: &Desk<'_>, side: usize) -> f32 {
    let [own, enemy] = [side, 1 - side].map(|side| {
        let units = game.state().in_play() & game.setup().side_slots(side);
        let arms = units.iter().map(|unit| desk.situation.views[unit].traits.arms);
        arms.fold([TRIFLE; 2], |sum, arms| [sum[0] + arms[0], sum[1] + arms[1]])
    });
    // Superiority in contact is a reason to close, and so is being outshot.
    (own[1] / enemy[1]).max(own[1] / enemy[1] * enemy[0] / own[0]).clamp(1.0, MOST_EAGER)
}

/// Asks the book's `at limit` about the present position. If dice would settle it, nobody is ahead.
fn result_now(game: &Game<'_>, desk: &mut Desk<'_>, side: usize) -> f32 {
    const THROWS: u64 = 7;
    let (setup, rehearsal) = (game.setup(), &mut desk.rehearsal);
    let mut agreed = None;
    for throw in 0..THROWS {
        let mut dice = Lattice::new(THROWS, throw, 0);
        rehearsal.load(game.state());
        rehearsal.state_mut().set_turn(setup.scene.turn_limit);
        rehearsal.resume_at(setup.program.turn_entry);
        let result = match rehearsal.advance(&mut dice, &mut ()) {
            Ok(Stop::Over(outcome)) => share_of_win(outcome.verdict, side),
            _ => LEVEL,
        };
        if *agreed.get_or_insert(result) != result {
            return LEVEL;
        }
        if !dice.was_used() {
            break;
        }
    }
    agreed.unwrap_or(LEVEL)
}

/// Notes how many of the side each enemy will have to choose among, and gives the least distance between
/// the armies. An enemy can hurt only so many at once, so there is safety in going in together.
pub fn count_targets(game: &Game<'_>, desk: &mut Desk<'_>, side: usize) -> f32 {
    let (setup, state, views) = (game.setup(), game.state(), &mut desk.situation.views);
    let own = state.in_play() & setup.side_slots(side);
    let Some(typical) = own.next_after(None).map(|unit| views[unit].as_target()) else { return 0.0 };
    let file = &mut desk.scratch.file;
    file.refill(own.iter().map(|unit| (state.board().centre(unit), views[unit].traits.pace)));
    let mut closest = f32::INFINITY;
    for enemy in state.in_play().without(own).iter() {
        let range = desk.memory.matchup(views[enemy].rested(), typical).menace.range();
        let (targets, nearest) = file.within(state.board().centre(enemy), range);
        (views[enemy].targets, views[enemy].menace_range) = (targets, range);
        closest = closest.min(nearest);
    }
    closest
}
