//! A few turns played on a copy of the game, by players who know nothing of the real dice.

use sandtable_resolver::{Fault, Game, LegalOrder, Setup, Stop};
use sandtable_table::FeatureSet;

use super::luck::TalliedDice;
use super::ways::WAYS;
use crate::lore::share_of_win;
use crate::players::Players;
use crate::tactics::{Tactician, share_of_points};
use crate::{Level, Lore, random};

/// What the result, a lead in points and the objectives held count for, beside the armies that are left.
const RESULT: f32 = 0.8;
const POINTS: f32 = 0.5;
const GROUND: f32 = 0.15;
/// What armies and ground still count for once the game is over.
const SURVIVORS: f32 = 0.2;

/// What a step in the logarithm of a yardstick's odds counts for, beside those.
const ODDS: f32 = 0.1;

/// What a playout is to try.
pub struct Trial<'a> {
    /// By slot.
    pub ways: &'a [usize],
    /// What is done at the present menu, unless that is left to the player.
    pub first: Option<&'a Option<LegalOrder>>,
    /// It stops after this many turns, unless the game is about to end anyway.
    pub turns: u32,
    pub seed: u64,
}

/// A game to play out, with its own dice and players.
pub struct Sandbox<'s> {
    pub game: Game<'s>,
    pub dice: TalliedDice,
    pub players: Players<'s>,
    lore: &'s Lore,
}

impl<'s> Sandbox<'s> {
    pub fn new(setup: &'s Setup, lore: &'s Lore) -> Self {
        let mut players = Players::new(setup, lore, [Level::Veteran.into(); 2]);
        players.sides.iter_mut().for_each(|player| player.is_hasty = true);
        Self { game: Game::new(setup), dice: TalliedDice::new(setup), players, lore }
    }

    /// Plays the next few turns against a veteran, and says how well the side then stands.
    pub fn play_out(
        &mut self,
        from: &Game<'s>,
        player: &Tactician,
        Trial { ways, first, turns, seed }: Trial<'_>,
    ) -> Result<f32, Fault> {
        let (side, turn, limit) = (player.side, from.state().turn(), from.setup().scene.turn_limit);
        let last_turn = if limit.saturating_sub(turn) <= turns { u32::MAX } else { turn + turns - 1 };
        self.game.load(from.state());
        self.dice.begin_playout(seed);
        self.players.begin_game(seed, 1);
        self.players.sides[1 - side].oppose(player);
        let stand_in = &mut self.players.sides[side];
        stand_in.stand_in_for(player, &mut self.game, &mut self.players.desk)?;
        stand_in.brief(ways.iter().map(|&way| WAYS[way].brief));
        self.game.state_mut().guess_secrets(side, |options| random::pick(options, &mut stand_in.whim));
        if let Some(&order) = first
            && let Stop::Menu(prompt) = self.players.advance(&mut self.game, &mut self.dice, &mut ())?
        {
            self.players.give(&mut self.game, &prompt, order, &mut ())?;
        }
        let mut result = self.finish_turn(side)?;
        while result.is_none() && self.game.state().turn() < last_turn {
            result = self.finish_turn(side)?;
        }
        // Larger games take too long to practise.
        if result.is_none() && player.instinct.is_some() {
            let lore = self.lore;
            let yardstick = lore.yardstick.get_or_init(|| Self::new(from.setup(), lore).practise());
            return Ok([ODDS, -ODDS][side] * yardstick.odds(self.game.state().turn(), self.signs()?));
        }
        let points = share_of_points(&mut self.game, side)?;
        let lead = self.lead_in_worth(side)?;
        Ok(POINTS * points + result.map_or(lead, |result| RESULT * (result - 0.5) + SURVIVORS * lead))
    }

    /// Plays to the end of a turn. If the game is over, gives a side's share of the win.
    pub fn finish_turn(&mut self, side: usize) -> Result<Option<f32>, Fault> {
        let Self { game, dice, players, .. } = self;
        loop {
            match players.advance(game, dice, &mut ())? {
                Stop::Menu(prompt) => {
                    let order = players.decide(game, &prompt, &mut ())?;
                    players.give(game, &prompt, order, &mut ())?
                }
                Stop::Choice(question) => players.answer(game, question, &mut ())?,
                Stop::Over(outcome) => return Ok(Some(share_of_win(outcome.verdict, side))),
                _ => return Ok(None),
            }
        }
    }

    /// What the side's army and the ground under it are worth, less the enemy's.
    fn lead_in_worth(&mut self, side: usize) -> Result<f32, Fault> {
        let (setup, state) = (self.game.setup(), self.game.state());
        let (primer, mut lead) = (self.players.desk.memory.primer(), 0.0);
        let mut taken = [FeatureSet::EMPTY; 2];
        for slot in (state.in_play() | state.waiting()).iter() {
            let (owner, ground) = (setup.side(slot), self.game.ground_of(slot));
            let prize = primer.prize_under(slot, ground.without(taken[owner]));
            taken[owner] |= ground;
            let worth = self.game.strength(slot)? as f32 * primer.price(slot) + GROUND * prize;
            lead += if owner == side { worth } else { -worth };
        }
        Ok(lead)
    }
}
