//! What the playouts suggest about each way for each unit.
//!
//! A playout's result is taken to be the sum of the luck of its dice, an effect of each unit's way, and
//! noise. A way's effect has a part that the whole army shares, so that a large army needs no more
//! playouts than a small one to find that it should attack. Each term is tracked by a Kalman filter that
//! ignores their correlations. Variances are multiples of the noise's, whose size is learnt on the way.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use sandtable_table::PieceSet;

use super::EVIDENCE;
use super::ways::WAYS;

/// Before any playout, the variance of a way's effect on a whole army, and the sum of the variances of its
/// effects on each unit.
const ARMY_DOUBT: f32 = 0.3;
const UNITS_DOUBT: f32 = 0.3;
/// How many standard errors either side of its mean a way's worth may be drawn.
const CURIOSITY: f32 = 2.5;
/// How much of what was learnt of the noise is kept when it is to be learnt again.
const NOISE_RECALL: f32 = 0.1;

/// One term of the sum.
#[derive(Clone, Copy, Debug, Default)]
struct Estimate {
    mean: f32,
    variance: f32,
}

impl Estimate {
    fn unknown(variance: f32) -> Self {
        Self { mean: 0.0, variance }
    }

    /// What is left of it a turn later.
    fn faded(self, prior: f32, recall: f32) -> Self {
        Self { mean: self.mean * recall, variance: prior + (self.variance - prior) * recall * recall }
    }

    /// Takes in a surprise with this variance, of which the term made up `share` times itself.
    fn update(&mut self, share: f32, surprise: f32, variance: f32) {
        let gain = self.variance * share / variance;
        self.mean += gain * surprise;
        self.variance *= 1.0 - gain * share;
    }
}

type ByWay<T> = [T; WAYS.len()];

/// One side's beliefs.
pub struct Beliefs {
    units: PieceSet,
    army: ByWay<Estimate>,
    /// By slot.
    own: Vec<ByWay<Estimate>>,
    /// The luck of the present dice, once they have been played.
    luck: Option<Estimate>,
    /// The sum of the squared surprises, each as if it were all noise, and their number.
    squares: (f32, f32),
}

impl Beliefs {
    pub fn new(slots: usize) -> Self {
        let own = vec![ByWay::default(); slots];
        let army = [Estimate::unknown(ARMY_DOUBT); WAYS.len()];
        Self { units: PieceSet::EMPTY, army, own, luck: None, squares: (0.0, 0.0) }
    }

    /// Lets old evidence fade, now that the position has moved on and these units are in play.
    pub fn move_on(&mut self, units: PieceSet, recall: f32) {
        self.army = self.army.map(|it| it.faded(ARMY_DOUBT, recall));
        for unit in units.iter() {
            let recall = if self.units.contains(unit) { recall } else { 0.0 };
            self.own[unit] = self.own[unit].map(|it| it.faded(UNITS_DOUBT / units.len() as f32, recall));
        }
        (self.units, self.squares) = (units, (self.squares.0 * NOISE_RECALL, self.squares.1 * NOISE_RECALL));
    }

    /// The next playouts have new dice.
    pub fn change_dice(&mut self) {
        self.luck = None;
    }

    /// Takes in the result of a playout in which each slot had a way.
    pub fn learn(&mut self, ways: &[usize], result: f32) {
        let mut shares = ByWay::<f32>::default();
        let (mut expected, mut variance) = (0.0, 1.0);
        for unit in self.units.iter() {
            shares[ways[unit]] += 1.0 / self.units.len() as f32;
            expected += self.own[unit][ways[unit]].mean;
            variance += self.own[unit][ways[unit]].variance;
        }
        for (estimate, share) in self.army.iter().zip(shares) {
            expected += estimate.mean * share;
            variance += estimate.variance * share * share;
        }
        let Some(luck) = &mut self.luck else {
            self.luck = Some(Estimate { mean: result - expected, variance });
            return;
        };
        let (surprise, variance) = (result - expected - luck.mean, variance + luck.variance);
        luck.update(1.0, surprise, variance);
        self.army.iter_mut().zip(shares).for_each(|(it, share)| it.update(share, surprise, variance));
        self.units.iter().for_each(|unit| self.own[unit][ways[unit]].update(1.0, surprise, variance));
        self.squares = (self.squares.0 + surprise * surprise / variance, self.squares.1 + 1.0);
    }

    fn noise(&self) -> f32 {
        (self.squares.0 / self.squares.1.max(1.0)).sqrt().max(1e-4)
    }

    /// How much better a way is for a unit than the veteran's, and the standard error of that.
    pub fn lead(&self, unit: usize, way: usize) -> (f32, f32) {
        let (own, army, share) = (&self.own[unit], &self.army, 1.0 / self.units.len() as f32);
        let variance =
            own[way].variance + own[0].variance + (army[way].variance + army[0].variance) * share * share;
        (
            own[way].mean - own[0].mean + (army[way].mean - army[0].mean) * share,
            variance.sqrt() * self.noise(),
        )
    }

    /// Gives each unit the way that is clearly best, or else the veteran's.
    pub fn best(&self, ways: &mut [usize]) {
        for unit in self.units.iter() {
            ways[unit] = highest(|way| match self.lead(unit, way) {
                (lead, error) if way > 0 => lead - EVIDENCE * error,
                _ => 0.0,
            });
        }
    }

    /// Gives each unit a way that may yet prove best, by drawing its worth from what is believed of it.
    pub fn promising(&self, ways: &mut [usize], whim: &mut Pcg64Mcg) {
        let spread = self.noise() * CURIOSITY;
        let mut draw = |it: Estimate| it.mean + it.variance.sqrt() * spread * whim.random_range(-1.0..1.0);
        let army = self.army.map(|it| draw(it) / self.units.len() as f32);
        for unit in self.units.iter() {
            let own = self.own[unit].map(&mut draw);
            ways[unit] = highest(|way| own[way] + army[way]);
        }
    }
}

/// The way with the highest worth; of equals, the first.
fn highest(worth: impl Fn(usize) -> f32) -> usize {
    (1..WAYS.len()).fold(0, |best, way| if worth(way) > worth(best) { way } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ways chosen for five units after playouts with so much signal in the noise and the luck of the dice.
    fn ways_learnt(effect: impl Fn(usize, usize) -> f32) -> Vec<usize> {
        let (mut beliefs, mut ways, mut whim) = (Beliefs::new(5), vec![0; 5], Pcg64Mcg::new(1));
        beliefs.move_on(PieceSet::below(5), 1.0);
        for _ in 0..60 {
            let luck = whim.random_range(-5.0..5.0);
            beliefs.change_dice();
            for _ in 0..6 {
                beliefs.promising(&mut ways, &mut whim);
                let signal: f32 = ways.iter().enumerate().map(|(unit, &way)| effect(unit, way)).sum();
                beliefs.learn(&ways, luck + signal + whim.random_range(-0.2..0.2));
            }
        }
        beliefs.best(&mut ways);
        ways
    }

    #[test]
    fn one_unit_departs_from_the_veteran_and_the_rest_do_not() {
        let effect = |unit, way| match (unit, way) {
            (_, 0) => 0.0,
            (3, 2) => 0.2,
            _ => -0.1,
        };
        assert_eq!(ways_learnt(effect), [0, 0, 0, 2, 0]);
    }

    #[test]
    fn a_small_gain_for_every_unit_is_found() {
        assert_eq!(ways_learnt(|_, way| if way == 1 { 0.08 } else { 0.0 }), [1; 5]);
    }
}
