//! Scans over columns that are stored four to a block, so that one test covers four items.

/// The indices of the items that pass. `test` gives one bit for each item of a block.
#[inline]
pub(crate) fn select<B>(blocks: &[B], test: impl Fn(&B) -> u32) -> impl Iterator<Item = usize> {
    let mut chunks = blocks.chunks(16).enumerate();
    let (mut passed, mut base) = (0_u64, 0);
    std::iter::from_fn(move || {
        while passed == 0 {
            let (index, chunk) = chunks.next()?;
            base = index * 64;
            passed = chunk.iter().rev().fold(0, |bits, block| bits << 4 | u64::from(test(block)));
        }
        let bit = passed.trailing_zeros() as usize;
        passed &= passed - 1;
        Some(base + bit)
    })
}

/// Up to four items as one column of a block. The spare lanes are NaN, which fails every comparison.
pub(crate) fn column<T>(items: &[T], value: impl Fn(&T) -> f32) -> glam::Vec4 {
    glam::Vec4::from_array(std::array::from_fn(|lane| items.get(lane).map_or(f32::NAN, &value)))
}
