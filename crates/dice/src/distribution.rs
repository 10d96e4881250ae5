//! The chance of each result of a roll, ready to be sampled.

/// How many values a `u64` has.
const SPAN: u128 = 1 << 64;

/// The chance of each result of a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    outcomes: Box<[(i64, f64)]>,
    /// The highest uniform value that gives each result, and that result.
    thresholds: Box<[(u64, i64)]>,
    /// For each pattern of a uniform value's top bits, the first threshold that it can fall under.
    guide: Box<[u32]>,
    guide_shift: u32,
}

impl Distribution {
    /// Takes results in rising order, whose chances are positive and add up to 1 but for rounding.
    pub(crate) fn new(outcomes: Box<[(i64, f64)]>) -> Self {
        let mut widths: Vec<u128> =
            outcomes.iter().map(|(_, chance)| (chance * SPAN as f64) as u128).collect();
        // The rounding error goes to the likeliest result, where it matters least.
        let total: u128 = widths.iter().sum();
        if let Some(widest) = widths.iter_mut().max() {
            *widest = *widest + SPAN - total;
        }
        let mut reached = 0;
        let mut thresholds = Vec::with_capacity(outcomes.len());
        for (&(result, _), width) in outcomes.iter().zip(widths).filter(|&(_, width)| width > 0) {
            reached += width;
            thresholds.push(((reached - 1) as u64, result));
        }
        // Enough entries that the guide is nearly always right and the scan's branch is predictable.
        let guide_bits = (thresholds.len().ilog2() + 5).min(10);
        let guide_shift = u64::BITS - guide_bits;
        let guide = (0..1_u64 << guide_bits)
            .map(|top| thresholds.partition_point(|&(highest, _)| highest < top << guide_shift) as u32)
            .collect();
        Self { outcomes, thresholds: thresholds.into(), guide, guide_shift }
    }

    /// Each possible result and its chance, in rising order.
    #[inline]
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (i64, f64)> + Clone + '_ {
        self.outcomes.iter().copied()
    }

    /// The average result.
    pub fn mean(&self) -> f64 {
        self.outcomes().map(|(result, chance)| result as f64 * chance).sum()
    }

    /// The result for 64 random bits. A higher `uniform` never gives a lower result, so two variants
    /// of a rule that share their bits are lucky and unlucky together.
    #[inline]
    pub fn sample(&self, uniform: u64) -> i64 {
        let mut index = self.guide[(uniform >> self.guide_shift) as usize] as usize;
        while self.thresholds[index].0 < uniform {
            index += 1;
        }
        self.thresholds[index].1
    }

    /// Roughly how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.outcomes)
            + size_of_val(&*self.thresholds)
            + size_of_val(&*self.guide)
    }
}
