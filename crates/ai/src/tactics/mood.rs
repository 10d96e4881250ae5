//! How the game stands for a side as a whole: whether it can afford to wait.

use sandtable_resolver::{Game, Stop, Verdict};
use sandtable_table::FeatureSet;

use super::Desk;
use crate::lattice::Lattice;
use crate::lore::{TRIFLE, Traits, share_of_win};
use crate::temperament::Temperament;

/// A side that is losing throws caution to the winds over this many last turns.
const CLOSING_TURNS: f32 = 4.0;
/// The most by which the state of the game multiplies the urge to attack.
const MOST_EAGER: f32 = 4.0;
/// Troops are for close combat if they do this many times more in contact than at a distance.
const CLOSE_COMBAT: f32 = 1.5;
/// What is left of the urge to attack in a side that wins by waiting.
const DRIVE_WHEN_AHEAD: f32 = 0.8;

/// A side's reading of the game, taken once a turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mood {
    turn: Option<u32>,
    /// The turns still to play, this one included.
    pub turns_left: f32,
    /// Its share of the win if the game ended now.
    result: f32,
    /// Whether it was losing at the outset, and so has to force the issue.
    is_attacker: Option<bool>,
    /// How much better it does in contact than in an exchange of fire: 1 if no better.
    eagerness: f32,
    /// For how many turns nobody has been hurt and the armies have come no closer.
    stalled: f32,
    strength: f32,
    closest: Option<f32>,
    /// The shut portals at which some of the side wait, with no way to open them.
    pub awaited: FeatureSet,
    /// What a point of the side's stocks has lately been able to gain.
    pub stock_price: Option<f32>,
}

impl Mood {
    /// The same memories, but with stock still to be taken this turn.
    pub fn to_be_reviewed(self) -> Self {
        Self { turn: None, ..self }
    }

    /// Takes stock, if this is a new turn.
    #[inline]
    pub fn update(&mut self, game: &Game<'_>, desk: &mut Desk<'_>, side: usize) {
        let (setup, state) = (game.setup(), game.state());
        if self.turn.replace(state.turn()) == Some(state.turn()) {
            return;
        }
        self.turns_left = (setup.scene.turn_limit + 1).saturating_sub(state.turn()) as f32;
        if self.is_attacker.is_none() || desk.memory.primer().digest.limit_reads_the_game {
            self.result = result_now(game, desk, side);
        }
        self.is_attacker.get_or_insert(self.result == 0.0);

        let strength = state.in_play().iter().map(|slot| desk.situation.views[slot].strength).sum();
        self.eagerness = eagerness(game, desk, side);
        let closest = count_targets(game, desk, side);
        let quiet_since = self.closest.filter(|_| strength == self.strength);
        self.stalled =
            if quiet_since.is_some_and(|it| closest >= it * 0.95) { self.stalled + 1.0 } else { 0.0 };
        (self.closest, self.strength) = (Some(quiet_since.map_or(closest, |it| it.min(closest))), strength);
    }

    /// Whether the side wins by waiting.
    #[inline]
    pub fn is_ahead(&self) -> bool {
        self.result == 1.0
    }

    /// Whether a unit does most in contact and its side cannot wait. It must then cross the enemy's fire
    /// sooner or later, and gains nothing by fearing it.
    #[inline]
    pub fn must_close(&self, traits: &Traits) -> bool {
        traits.arms[1] > traits.arms[0] * CLOSE_COMBAT
            && !self.is_ahead()
            && (self.eagerness > 1.0 || self.is_attacker == Some(true))
    }

    /// A temperament, bent to the state of the game.
    #[inline]
    pub fn bend(&self, temperament: Temperament) -> Temperament {
        if !temperament.discerning {
            return temperament;
        }
        let Temperament { caution, thrift, drive, .. } = temperament;
        let eagerness = if self.is_ahead() { 1.0 } else { self.eagerness };
        let urge = if self.is_attacker == Some(true) && !self.is_ahead() { MOST_EAGER } else { eagerness };
        let (caution, drive) = (caution / eagerness, (drive * urge).min(self.turns_left - 0.5));
        if self.is_ahead() {
            return Temperament { drive: drive * DRIVE_WHEN_AHEAD, ..temperament };
        }
        let time_left = if self.result == 0.0 { (self.turns_left / CLOSING_TURNS).min(1.0) } else { 1.0 };
        let patience = time_left / (1.0 + self.stalled * self.stalled);
        Temperament { caution: caution * patience, thrift: thrift * patience, drive, ..temperament }
    }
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

/// Asks the book's `at limit` about the present position.
fn result_now(game: &Game<'_>, desk: &mut Desk<'_>, side: usize) -> f32 {
    let (setup, rehearsal) = (game.setup(), &mut desk.rehearsal);
    rehearsal.load(game.state());
    rehearsal.state_mut().set_turn(setup.scene.turn_limit);
    rehearsal.resume_at(setup.program.turn_entry);
    match rehearsal.advance(&mut Lattice::median(), &mut ()) {
        Ok(Stop::Over(outcome)) => share_of_win(outcome.verdict, side),
        _ => share_of_win(Verdict::Unfinished, side),
    }
}

/// Notes how many of the side each enemy will have to choose among, and gives the least distance between
/// the armies. An enemy can hurt only so many at once, so there is safety in going in together.
fn count_targets(game: &Game<'_>, desk: &mut Desk<'_>, side: usize) -> f32 {
    let (setup, state, views) = (game.setup(), game.state(), &mut desk.situation.views);
    let own = state.in_play() & setup.side_slots(side);
    let Some(typical) = own.next_after(None).map(|unit| views[unit].as_target()) else { return 0.0 };
    let mut closest = f32::INFINITY;
    for enemy in state.in_play().without(own).iter() {
        let range = desk.memory.matchup(views[enemy].rested(), typical).menace.range();
        let (centre, mut targets) = (state.board().centre(enemy), 0.0);
        for unit in own.iter() {
            let (squared, within) =
                (state.board().centre(unit).distance_squared(centre), range + views[unit].traits.pace);
            targets += f32::from(squared <= within * within);
            closest = closest.min(squared);
        }
        (views[enemy].targets, views[enemy].menace_range) = (targets, range);
    }
    closest.sqrt()
}
