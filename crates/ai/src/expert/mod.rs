//! Looking ahead: ways to play a turn are tried on copies of the game.
//!
//! A candidate gives each unit one of a few [ways](ways::WAYS). Every [playout](playout) varies them all at
//! once, so each tells the [beliefs] a little about every unit. Candidates are compared on the same dice, and
//! what [luck] is left is discounted. In a skirmish each order must also win a [race] against the next best,
//! and playouts are judged by a [yardstick].

mod beliefs;
mod budget;
mod luck;
mod playout;
mod practice;
mod race;
mod study;
mod ways;
mod yardstick;

use sandtable_resolver::{Fault, Game, LegalOrder, Prompt, Setup};

use self::beliefs::Beliefs;
use self::playout::Sandbox;
use self::study::Study;
use self::ways::WAYS;
pub(crate) use self::yardstick::Yardstick;
use crate::players::Players;
use crate::tactics::describe;
use crate::{Level, Lore, Profile, Spectator, Weighed};

/// How many standard errors a way or an order must be ahead by to displace the veteran's.
const EVIDENCE: f32 = 0.7;
/// How many orders run in a race, the veteran's among them.
const RUNNERS: usize = 5;

/// Advises the sides that are played by experts.
pub struct Expert<'s> {
    sandbox: Sandbox<'s>,
    /// By side, once it has searched in this game.
    studies: [Option<Study>; 2],
}

impl<'s> Expert<'s> {
    /// An expert, if either side wants one.
    pub fn new(setup: &'s Setup, lore: &'s Lore, profiles: [Profile; 2]) -> Option<Box<Self>> {
        (profiles.iter().any(|profile| profile.level == Level::Expert))
            .then(|| Box::new(Self { sandbox: Sandbox::new(setup, lore), studies: [None, None] }))
    }

    pub fn begin_game(&mut self) {
        self.studies = [None, None];
    }

    /// The order to give at a menu, if any. It is the usual player's own unless the side is an expert's.
    pub fn decide<S: Spectator>(
        &mut self,
        game: &mut Game<'s>,
        real: &mut Players<'s>,
        prompt: &Prompt,
        spectator: &mut S,
    ) -> Result<Option<LegalOrder>, Fault> {
        let (side, setup, profile) = (prompt.side, game.setup(), real.sides[prompt.side].profile);
        // A reaction comes in the middle of the enemy's orders, which are no time to make plans.
        if profile.level != Level::Expert || prompt.at.is_some() {
            return real.decide(game, prompt, spectator);
        }
        let study = self.studies[side].get_or_insert_with(|| Study::new(setup.slots()));
        let (playouts, is_skirmish) =
            (profile.playouts_with(setup.scene.units.len()), real.sides[side].instinct.is_some());
        let search = study.budget.search(game, prompt, playouts, is_skirmish);
        if search.playouts > 0 {
            study.search(&mut self.sandbox, game, real, side, search)?;
            real.sides[side].brief(study.ways.iter().map(|&way| WAYS[way].brief));
            if S::CURIOUS {
                spectator.weighed(side, &explain_ways(setup, &study.beliefs, &study.ways));
            }
        }
        let usual = real.decide(game, prompt, spectator)?;
        let (Some(first), Some(playouts)) = (usual, study.budget.for_a_race()) else { return Ok(usual) };
        let orders = real.sides[side].runners_up(game, &mut real.desk, prompt, first, RUNNERS)?;
        let race = study.race(&mut self.sandbox, game, real, side, &orders, playouts)?;
        let Some((winner, lead, error)) = race.winner() else { return Ok(usual) };
        if S::CURIOUS {
            let option = |order: Option<LegalOrder>| describe(setup, order);
            let departure =
                on_evidence(format!("on second thoughts, {}", option(orders[winner])), lead, error);
            spectator.weighed(side, &[departure, Weighed::usual(option(usual))]);
        }
        Ok(orders[winner])
    }
}

fn on_evidence(option: String, lead: f32, error: f32) -> Weighed {
    Weighed {
        option,
        worth: lead * 100.0,
        why: format!("give or take {:.2}, on paired playouts", error * 100.0),
    }
}

/// The units that depart from the veteran's way, and then that way.
fn explain_ways(setup: &Setup, beliefs: &Beliefs, ways: &[usize]) -> Vec<Weighed> {
    let departures = ways.iter().enumerate().filter(|&(_, &way)| way != 0).map(|(unit, &way)| {
        let (lead, error) = beliefs.lead(unit, way);
        on_evidence(format!("this turn, {} should {}", setup.unit(unit).name, WAYS[way].name), lead, error)
    });
    departures.chain([Weighed::usual(format!("this turn, {}", WAYS[0].name))]).collect()
}
