//! Units that the rules treat alike, and the states that they can be in.

use std::hash::{Hash, Hasher};

use sandtable_resolver::{Setup, State};
use sandtable_rules::Fraction;
use sandtable_rules::program::{Owner, Type};

use super::digest::Tracked;

/// Units of one side and troop type whose fixed fields agree. What is learnt of one holds for all.
#[derive(Clone, Debug)]
pub struct Kind {
    pub side: usize,
    /// The largest of them, which stands in for the rest in experiments.
    pub slot: usize,
    pub figures: u32,
    /// The figures of them all.
    pub total_figures: u32,
}

/// The kinds of a set-up, and the kind of each slot.
pub fn kinds(setup: &Setup) -> (Vec<Kind>, Vec<usize>) {
    let fields = setup.program.fields_of(Owner::Unit);
    let alike = |a: usize, b: usize| {
        let (a, b) = (setup.unit(a), setup.unit(b));
        let fixed = |index: usize| fields[index].constant && !matches!(fields[index].ty, Type::Thing(_));
        (a.side, a.troop) == (b.side, b.troop)
            && (0..fields.len()).all(|it| !fixed(it) || a.values[it] == b.values[it])
    };
    let mut kinds: Vec<Kind> = Vec::new();
    let mut kind_of = Vec::new();
    for (slot, unit) in setup.scene.units.iter().enumerate() {
        let index = kinds.iter().position(|kind| alike(kind.slot, slot)).unwrap_or(kinds.len());
        if index == kinds.len() {
            kinds.push(Kind { side: unit.side, slot, figures: 0, total_figures: 0 });
        }
        let kind = &mut kinds[index];
        if unit.figures > kind.figures {
            (kind.slot, kind.figures) = (slot, unit.figures);
        }
        kind.total_figures += unit.figures;
        kind_of.push(index);
    }
    (kinds, (0..setup.slots()).map(|slot| kind_of[setup.roster_index(slot)]).collect())
}

/// The state of a unit, roughly: counts are rounded so that there are few postures to learn about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Posture {
    pub kind: usize,
    pub figures: u32,
    /// The value of each tracked field.
    pub values: Vec<i64>,
}

impl Posture {
    /// The posture of a unit in a position.
    pub fn of(setup: &Setup, state: &State, tracked: &[Tracked], kind: usize, slot: usize) -> Self {
        let row = state.fields(setup, Owner::Unit, slot);
        let values = tracked.iter().map(|it| rough_value(it.ty, row[it.field])).collect();
        Self { kind, figures: rough_count(state.figures(slot).into(), FIGURE_BITS) as u32, values }
    }

    /// A number that tells apart what [`Posture::of`] tells apart, and costs no allocation.
    #[inline]
    pub fn fingerprint(setup: &Setup, state: &State, tracked: &[Tracked], kind: usize, slot: usize) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        (kind, rough_count(state.figures(slot).into(), FIGURE_BITS)).hash(&mut hasher);
        let row = state.fields(setup, Owner::Unit, slot);
        tracked.iter().for_each(|it| rough_value(it.ty, row[it.field]).hash(&mut hasher));
        hasher.finish()
    }

    /// Puts a sketched unit into this posture.
    pub fn impose(&self, setup: &Setup, state: &mut State, tracked: &[Tracked], slot: usize) {
        state.sketch_unit(setup, slot, self.figures.max(1));
        for (tracked, &value) in tracked.iter().zip(&self.values) {
            state.set_field(setup, Owner::Unit, slot, tracked.field as u16, value);
        }
    }

    /// The same, but with the fields that `forget` picks as they are in another posture.
    pub fn forgetting(&self, tracked: &[Tracked], plain: &Self, forget: impl Fn(&Tracked) -> bool) -> Self {
        let source = |index: usize| if forget(&tracked[index]) { plain } else { self };
        Self { values: (0..tracked.len()).map(|index| source(index).values[index]).collect(), ..*self }
    }
}

/// Counts keep this many leading bits: figures are exact up to 8, and other counters up to 4.
const FIGURE_BITS: u32 = 3;
const COUNTER_BITS: u32 = 2;

#[inline]
fn rough_count(count: i64, bits: u32) -> i64 {
    let size = count.unsigned_abs();
    let dropped = (u64::BITS - size.leading_zeros()).saturating_sub(bits);
    ((size >> dropped << dropped) as i64).wrapping_mul(count.signum())
}

#[inline]
fn rough_value(ty: Type, value: i64) -> i64 {
    match ty {
        Type::Whole => rough_count(value, COUNTER_BITS),
        Type::Number | Type::Distance => {
            let whole = rough_count(Fraction::from_bits(value).to_f32() as i64, FIGURE_BITS);
            Fraction::whole(whole).map_or(0, Fraction::to_bits)
        }
        _ => value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_counts_are_exact_and_large_ones_close() {
        assert!((0..=8).all(|count| rough_count(count, FIGURE_BITS) == count));
        assert_eq!([9, 13, 60, -13].map(|count| rough_count(count, FIGURE_BITS)), [8, 12, 56, -12]);
    }
}
