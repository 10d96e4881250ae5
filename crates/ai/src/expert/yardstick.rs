//! How likely a side is to win from the end of a turn, learnt from practice games.
//!
//! In one book a lead in points decides the game, and in another it is worth little beside a lead in troops.
//! So for each turn a logistic regression finds what each counts for.

use glam::{DMat4, DVec4};

/// How a position stands for the first side: 1, and then its leads in points, in troops, and in troops at hand
/// to objectives.
pub type Signs = DVec4;

/// The weights for a turn that no game has reached, and how firmly they are held against the evidence.
const USUAL: DVec4 = DVec4::new(0.0, 2.0, 4.0, 2.0);
const CONVICTION: f64 = 0.03;
/// Steps of Newton's method. They are kept short, since a full one overshoots if the games all went one way.
const STEPS: usize = 12;
const LONGEST_STEP: f64 = 4.0;

/// A practice game.
pub struct Record {
    /// At the end of each turn that it outlasted.
    pub signs: Vec<Signs>,
    /// The first side's share of the win.
    pub result: f64,
}

/// The weights of the signs, by turn.
pub struct Yardstick(Vec<DVec4>);

impl Yardstick {
    pub fn fit(games: &[Record]) -> Self {
        let turns = games.iter().map(|game| game.signs.len()).max().unwrap_or(0);
        Self(
            (0..turns)
                .map(|turn| (0..STEPS).fold(USUAL, |weights, _| improve(weights, games, turn)))
                .collect(),
        )
    }

    /// The logarithm of the first side's odds at the end of a turn. Unlike a chance, that rises evenly with
    /// luck, which can then be discounted.
    pub fn odds(&self, turn: u32, signs: Signs) -> f32 {
        let weights = turn.checked_sub(1).and_then(|index| self.0.get(index as usize));
        weights.unwrap_or(&USUAL).dot(signs) as f32
    }
}

fn improve(weights: DVec4, games: &[Record], turn: usize) -> DVec4 {
    let (mut slope, mut curve) = ((USUAL - weights) * CONVICTION, DMat4::IDENTITY * CONVICTION);
    for (signs, result) in games.iter().filter_map(|game| Some((*game.signs.get(turn)?, game.result))) {
        let chance = 1.0 / (1.0 + libm::exp(-weights.dot(signs)));
        let pull = signs * chance * (1.0 - chance);
        slope += signs * (result - chance);
        curve += DMat4::from_cols(pull * signs.x, pull * signs.y, pull * signs.z, pull * signs.w);
    }
    weights + (curve.inverse() * slope).clamp_length_max(LONGEST_STEP)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn games(result: impl Fn(Signs) -> f64) -> Vec<Record> {
        let mut chance = Pcg64Mcg::new(1);
        let mut lead = || chance.random_range(-0.5..0.5);
        let signs = std::iter::repeat_with(|| Signs::new(1.0, lead(), lead(), lead()));
        signs.take(500).map(|signs| Record { signs: vec![signs], result: result(signs) }).collect()
    }

    #[test]
    fn it_finds_that_only_troops_count() {
        let yardstick = Yardstick::fit(&games(|signs| 1.0 / (1.0 + (-10.0 * signs.z).exp())));
        assert!((yardstick.odds(1, Signs::Z) - 10.0).abs() < 0.2);
        assert!(yardstick.odds(1, Signs::Y).abs() < 0.1);
    }

    #[test]
    fn troops_are_still_worth_keeping_in_a_game_that_is_always_won() {
        let yardstick = Yardstick::fit(&games(|_| 1.0));
        assert!(yardstick.odds(1, Signs::X) > 4.0 && yardstick.odds(1, Signs::Z) > 0.0);
    }
}
