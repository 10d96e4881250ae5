//! A few turns played on a copy of the game, by players who know nothing of the real dice.

use sandtable_resolver::{Fault, Game, Setup, Stop};
use sandtable_table::FeatureSet;

use super::luck::TalliedDice;
use super::ways::WAYS;
use crate::lore::share_of_win;
use crate::players::Players;
use crate::tactics::{Tactician, share_of_points};
use crate::{Level, Lore, random};

/// A playout stops after this many turns, unless the game is about to end anyway.
const HORIZON: u32 = 3;
/// What the result, a lead in points and the objectives held count for, beside the armies that are left.
const RESULT: f32 = 0.8;
const POINTS: f32 = 0.5;
const GROUND: f32 = 0.15;
/// What armies and ground still count for once the game is over.
const SURVIVORS: f32 = 0.2;

/// A game to play out, with its own dice and players.
pub struct Sandbox<'s> {
    game: Game<'s>,
    pub dice: TalliedDice,
    players: Players<'s>,
}

impl<'s> Sandbox<'s> {
    pub fn new(setup: &'s Setup, lore: &'s Lore) -> Self {
        let mut players = Players::new(setup, lore, [Level::Veteran.into(); 2]);
        players.sides.iter_mut().for_each(|player| player.is_hasty = true);
        Self { game: Game::new(setup), dice: TalliedDice::new(setup), players }
    }

    /// Plays the next few turns against a veteran, with a way for each slot, and says how well the side
    /// then stands.
    pub fn play_out(
        &mut self,
        from: &Game<'s>,
        player: &Tactician,
        ways: &[usize],
        seed: u64,
    ) -> Result<f32, Fault> {
        let (side, turn, limit) = (player.side, from.state().turn(), from.setup().scene.turn_limit);
        let last_turn = if limit.saturating_sub(turn) <= HORIZON { u32::MAX } else { turn + HORIZON - 1 };
        self.game.load(from.state());
        self.dice.begin_playout(seed);
        self.players.begin_game(seed, 1);
        self.players.sides[1 - side].oppose(player);
        let stand_in = &mut self.players.sides[side];
        stand_in.stand_in_for(player, &mut self.game, &mut self.players.desk)?;
        stand_in.brief(ways.iter().map(|&way| WAYS[way].brief));
        self.game.state_mut().guess_secrets(side, |options| random::pick(options, &mut stand_in.whim));
        let result = loop {
            match self.players.advance(&mut self.game, &mut self.dice, &mut ())? {
                Stop::Menu(prompt) => self.players.order(&mut self.game, &prompt, &mut ())?,
                Stop::Choice(question) => self.players.answer(&mut self.game, question, &mut ())?,
                Stop::Over(outcome) => break Some(share_of_win(outcome.verdict, side)),
                _ if self.game.state().turn() >= last_turn => break None,
                _ => {}
            }
        };
        let points = share_of_points(&mut self.game, side)?;
        let lead = self.lead_in_worth(side)?;
        Ok(POINTS * points + result.map_or(lead, |result| RESULT * (result - 0.5) + SURVIVORS * lead))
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
