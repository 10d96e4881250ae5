//! Totals that add up exactly, in any grouping.

use std::collections::BTreeMap;

/// A total that can take in another. Merging is associative, and a default value changes nothing.
pub trait Merge {
    /// Adds the other's games to this one's.
    fn merge(&mut self, other: &Self);
}

/// Implements [`Merge`] for a struct, field by field. Leaving a field out does not compile.
#[macro_export]
macro_rules! merge_fields {
    ($name:ty: $($field:ident),+ $(,)?) => {
        impl $crate::Merge for $name {
            fn merge(&mut self, other: &Self) {
                let Self { $($field),+ } = self;
                $($crate::Merge::merge($field, &other.$field);)+
            }
        }
    };
}

macro_rules! merge_integers {
    ($($integer:ty),+) => {$(
        impl Merge for $integer {
            #[inline]
            fn merge(&mut self, other: &Self) {
                *self = self.saturating_add(*other);
            }
        }
    )+};
}
merge_integers!(u64, i128);

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

impl<T: Merge + Default> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

impl<T: Merge + Default> Merge for Option<T> {
    fn merge(&mut self, other: &Self) {
        if let Some(theirs) = other {
            self.get_or_insert_default().merge(theirs);
        }
    }
}

impl<K: Ord + Clone, T: Merge + Default> Merge for BTreeMap<K, T> {
    fn merge(&mut self, other: &Self) {
        for (key, theirs) in other {
            self.entry(key.clone()).or_default().merge(theirs);
        }
    }
}
