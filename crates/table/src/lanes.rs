//! Scans over columns that are stored four to a block, so that one test covers four items.

/// The indices of the items that pass. `test` gives one bit for each item of a block.
#[inline(always)]
pub(crate) fn select<B>(blocks: &[B], test: impl Fn(&B) -> u32) -> impl Iterator<Item = usize> {
    Selection { blocks, test, tested: 0, passed: 0 }
}

struct Selection<'a, B, T> {
    blocks: &'a [B],
    test: T,
    /// How many blocks have been tested, and the items of the last that are still to be given.
    tested: usize,
    passed: u32,
}

impl<B, T: Fn(&B) -> u32> Iterator for Selection<'_, B, T> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.passed == 0 {
            self.passed = (self.test)(self.blocks.get(self.tested)?);
            self.tested += 1;
        }
        let lane = self.passed.trailing_zeros() as usize;
        self.passed &= self.passed - 1;
        Some(4 * (self.tested - 1) + lane)
    }
}

/// Up to four items as one column of a block. The spare lanes are NaN, which fails every comparison.
pub(crate) fn column<T>(items: &[T], value: impl Fn(&T) -> f32) -> glam::Vec4 {
    glam::Vec4::from_array(std::array::from_fn(|lane| items.get(lane).map_or(f32::NAN, &value)))
}
