//! How a turn's playouts are shared out.

use sandtable_resolver::{Game, Prompt};
use sandtable_rules::program::Owner;

/// How much of what was learnt still holds a turn later, and after an exchange of orders within a turn.
const RECALL_A_TURN: f32 = 0.5;
const RECALL_AN_ORDER: f32 = 0.85;
/// Where units act one at a time, the share of the playouts for ways that are spent before the first. The rest
/// are kept to think again as the turn unfolds.
const OPENING_SHARE: f32 = 0.25;
/// Fewer playouts than this cannot tell single orders apart.
const FEWEST_FOR_A_RACE: u32 = 40;

/// How much to search for ways.
pub struct Search {
    pub playouts: u32,
    /// How much of what was learnt before still holds.
    pub recall: f32,
}

/// One side's playouts for one turn.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    turn: Option<u32>,
    /// What the first search left for thinking again, and what is still left of that.
    kept_for_ways: u32,
    left_for_ways: u32,
    most_for_a_race: u32,
    left_for_races: u32,
}

impl Budget {
    /// How much to search at a menu. At a turn's first, it sets half of the turn's playouts aside for races,
    /// if the game is a skirmish and that would be enough for each unit's.
    pub fn search(&mut self, game: &Game<'_>, prompt: &Prompt, playouts: u32, is_skirmish: bool) -> Search {
        let (setup, turn) = (game.setup(), Some(game.state().turn()));
        let menu = &setup.program.menus[usize::from(prompt.menu)];
        let takes_turns = menu.once && menu.who != Owner::Unit && prompt.units.len() > 1;
        if self.turn != turn {
            let units = (game.state().in_play() & setup.side_slots(prompt.side)).len().max(1) as u32;
            let races =
                if is_skirmish && playouts / 2 / units >= FEWEST_FOR_A_RACE { playouts / 2 } else { 0 };
            let ways = playouts - races;
            let opening = if takes_turns { (ways as f32 * OPENING_SHARE).ceil() as u32 } else { ways };
            *self = Self {
                turn,
                kept_for_ways: ways - opening,
                left_for_ways: ways - opening,
                most_for_a_race: races / units,
                left_for_races: races,
            };
            return Search { playouts: opening, recall: RECALL_A_TURN };
        }
        let share = if takes_turns { self.kept_for_ways.div_ceil(prompt.units.len() as u32 - 1) } else { 0 };
        let share = share.min(self.left_for_ways);
        self.left_for_ways -= share;
        Search { playouts: share, recall: RECALL_AN_ORDER }
    }

    /// The playouts that the next race may have, if there are enough for one.
    pub fn for_a_race(&self) -> Option<u32> {
        Some(self.most_for_a_race.min(self.left_for_races)).filter(|&playouts| playouts >= FEWEST_FOR_A_RACE)
    }

    pub fn spend_on_a_race(&mut self, playouts: u32) {
        self.left_for_races -= playouts;
    }
}
