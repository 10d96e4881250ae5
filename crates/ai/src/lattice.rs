//! Dice for thinking with.

use sandtable_dice::{PoolCache, mix};
use sandtable_resolver::{Dice, Roll};

/// Dice that spread a few samples evenly over every roll, which gives a far better mean than as many
/// random samples. They are the points of a rank-1 lattice, with one dimension for each roll in turn.
pub struct Lattice {
    /// How many samples there are. It must be prime.
    samples: u64,
    sample: u64,
    shift: u64,
    rolls: u64,
}

/// Strides that keep the first few dimensions well apart with 37 samples.
const STRIDES: [u64; 12] = [1, 23, 11, 31, 10, 8, 13, 17, 5, 15, 22, 28];

impl Lattice {
    /// One sample of so many. Each `shift` pairs up the rolls differently.
    pub fn new(samples: u64, sample: u64, shift: u64) -> Self {
        Self { samples, sample, shift: shift % samples, rolls: 0 }
    }

    /// Dice that give their median, at first.
    pub fn median() -> Self {
        Self::new(1, 0, 0)
    }

    /// Whether anything was rolled. If not, every sample is the same.
    pub fn was_used(&self) -> bool {
        self.rolls > 0
    }
}

impl Dice for Lattice {
    #[inline]
    fn roll(&mut self, roll: &Roll<'_>, pools: &mut PoolCache) -> Result<Option<i64>, String> {
        self.rolls += 1;
        let quantile = match STRIDES.get(self.rolls as usize - 1) {
            Some(stride) => {
                let stride = 1 + (stride - 1) % (self.samples - 1).max(1);
                let stratum = (self.sample * stride + (self.rolls - 1) * (7 + self.shift)) % self.samples;
                let width = u64::MAX / self.samples;
                stratum * width + width / 2
            }
            // A pattern could repeat for ever in a rule that rolls ties again.
            None => mix(&[self.sample, self.shift, self.rolls]),
        };
        roll.result_at(quantile, pools).map(Some)
    }
}
