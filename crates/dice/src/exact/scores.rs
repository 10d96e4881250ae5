//! Chances over a run of whole numbers, and the limit on the work spent on them.

use crate::DiceError;

/// The widest gap between the lowest and highest results.
const MAX_SPREAD: i64 = 200_000;
/// About a fifth of a second, in multiplications.
const MAX_WORK: usize = 200_000_000;
/// What one call costs beyond its multiplications.
const OVERHEAD: usize = 40;

/// The work done so far on one roll.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, work: usize) -> Result<(), DiceError> {
        self.0 += work + OVERHEAD;
        if self.0 > MAX_WORK { Err(DiceError::TooComplex) } else { Ok(()) }
    }
}

/// The chance of each score from `lowest` up.
#[derive(Clone, Default)]
pub(super) struct Scores {
    lowest: i64,
    chances: Vec<f64>,
}

impl Scores {
    pub fn only(score: i64, chance: f64) -> Self {
        Self { lowest: score, chances: vec![chance] }
    }

    pub fn chance(&self, score: i64) -> f64 {
        let index = score.checked_sub(self.lowest).and_then(|index| usize::try_from(index).ok());
        index.and_then(|index| self.chances.get(index)).copied().unwrap_or(0.0)
    }

    /// The possible scores in rising order, with their chances.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> + '_ {
        (self.lowest..).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// Adds the chances of `other`, with its scores raised by `gain` and its chances scaled by `weight`.
    pub fn add(
        &mut self,
        other: &Self,
        gain: i64,
        weight: f64,
        budget: &mut Budget,
    ) -> Result<(), DiceError> {
        if other.chances.is_empty() {
            return Ok(());
        }
        let start = other.lowest + gain;
        if self.chances.is_empty() {
            self.lowest = start;
        }
        let lowest = self.lowest.min(start);
        let end = (self.lowest + self.chances.len() as i64).max(start + other.chances.len() as i64);
        if end - lowest > MAX_SPREAD {
            return Err(DiceError::TooComplex);
        }
        let (spread, below) = ((end - lowest) as usize, (self.lowest - lowest) as usize);
        // Growth is charged by the byte, so that the budget bounds memory too.
        budget.spend(other.chances.len() + (spread - self.chances.len()) * size_of::<f64>())?;
        self.chances.resize(spread, 0.0);
        self.chances.rotate_right(below);
        self.lowest = lowest;
        for (sum, chance) in self.chances[(start - lowest) as usize..].iter_mut().zip(&other.chances) {
            *sum += chance * weight;
        }
        Ok(())
    }

    /// The chances of the total of two independent scores. It is quickest if `other` has fewer.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, DiceError> {
        let mut total = Self::default();
        for (score, chance) in other.iter() {
            total.add(self, score, chance, budget)?;
        }
        Ok(total)
    }

    /// Drops scores from both ends, as long as those at one end add up to no more than `chance`.
    pub fn trim(&mut self, chance: f64) {
        fn negligible<'a>(end: impl Iterator<Item = &'a f64>, mut allowed: f64) -> usize {
            end.take_while(|&chance| {
                allowed -= chance;
                allowed >= 0.0
            })
            .count()
        }
        self.chances.truncate(self.chances.len() - negligible(self.chances.iter().rev(), chance));
        let low = negligible(self.chances.iter(), chance);
        self.chances.drain(..low);
        self.lowest += low as i64;
    }
}
