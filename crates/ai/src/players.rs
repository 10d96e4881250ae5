//! The two players of a game, answering whatever it asks.

use sandtable_dice::mix;
use sandtable_resolver::{Dice, Fault, Game, LegalOrder, Prompt, Question, Setup, Stop};

use crate::tactics::{Desk, Tactician, Watcher};

use crate::{Level, Lore, Profile, Spectator, random};

/// Both sides' players, and the desk that they share.
pub struct Players<'s> {
    pub desk: Desk<'s>,
    pub sides: [Tactician; 2],
    is_random: [bool; 2],
}

impl<'s> Players<'s> {
    pub fn new(setup: &'s Setup, lore: &'s Lore, profiles: [Profile; 2]) -> Self {
        Self {
            desk: Desk::new(setup, lore),
            sides: [0, 1].map(|side| Tactician::new(setup, side, profiles[side], lore)),
            is_random: profiles.map(|profile| profile.level == Level::Random),
        }
    }

    #[inline]
    pub fn begin_game(&mut self, seed: u64, number: u64) {
        self.desk.situation.begin_game();
        for tactician in &mut self.sides {
            tactician.begin_game(mix(&[seed, number, tactician.side as u64]));
        }
    }

    /// Runs the game to its next stop.
    #[inline]
    pub fn advance(
        &mut self,
        game: &mut Game<'s>,
        dice: &mut impl Dice,
        spectator: &mut impl Spectator,
    ) -> Result<Stop, Fault> {
        game.advance(dice, &mut Watcher(&mut self.desk.situation, spectator))
    }

    /// The order to give at a menu, if any.
    pub fn decide(
        &mut self,
        game: &mut Game<'s>,
        prompt: &Prompt,
        spectator: &mut impl Spectator,
    ) -> Result<Option<LegalOrder>, Fault> {
        let (tactician, is_random) = (&mut self.sides[prompt.side], self.is_random[prompt.side]);
        let mut order =
            if is_random { None } else { tactician.order(game, &mut self.desk, prompt, spectator)? };
        if order.is_none() && (is_random || game.setup().program.menus[usize::from(prompt.menu)].compulsory) {
            order = random::order(game, prompt, &mut tactician.whim)?;
        }
        Ok(order)
    }

    /// Gives an order at a menu, or passes.
    #[inline]
    pub fn give(
        &mut self,
        game: &mut Game<'s>,
        prompt: &Prompt,
        order: Option<LegalOrder>,
        spectator: &mut impl Spectator,
    ) -> Result<(), Fault> {
        match order {
            Some(legal) => game.give(prompt, &legal, &mut Watcher(&mut self.desk.situation, spectator))?,
            None => game.pass(),
        }
        Ok(())
    }

    /// Answers a choice.
    pub fn answer(
        &mut self,
        game: &mut Game<'s>,
        question: Question,
        spectator: &mut impl Spectator,
    ) -> Result<(), Fault> {
        let tactician = &mut self.sides[question.side];
        let answer = if self.is_random[question.side] {
            random::pick(game.options(), &mut tactician.whim)
        } else {
            tactician.answer(game, &mut self.desk, question, spectator)?
        };
        game.answer(answer, spectator)
    }
}
