//! Exact fractions that fit one register.

use std::cmp::Ordering;
use std::fmt;

use num_integer::Integer;

/// An exact fraction. Arithmetic gives lowest terms, or `None` if the result does not fit.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    numerator: i32,
    denominator: i32,
}

impl Fraction {
    /// Nothing.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// One whole.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// `numerator / denominator` in lowest terms.
    #[inline]
    pub fn new(numerator: i64, denominator: i64) -> Option<Self> {
        if denominator == 1 {
            return Self::whole(numerator);
        }
        if denominator == 0 || numerator == i64::MIN || denominator == i64::MIN {
            return None;
        }
        let common = numerator.gcd(&denominator) * denominator.signum();
        Some(Self {
            numerator: (numerator / common).try_into().ok()?,
            denominator: (denominator / common).try_into().ok()?,
        })
    }

    /// A whole number.
    #[inline]
    pub fn whole(value: i64) -> Option<Self> {
        Some(Self { numerator: value.try_into().ok()?, denominator: 1 })
    }

    /// A measurement, to the nearest thousandth, so that a unit set down at 9 inches is within 9 inches.
    /// Measurements are nearly always compared and dropped, so they are not reduced.
    #[inline]
    pub fn measured(value: f32) -> Self {
        Self { numerator: (value * 1000.0 + 0.5_f32.copysign(value)) as i32, denominator: 1000 }
    }

    /// Reads a register. Zero bits are the fraction zero.
    #[inline]
    pub fn from_bits(bits: i64) -> Self {
        Self { numerator: bits as i32, denominator: ((bits >> 32) as i32).wrapping_add(1) }
    }

    /// Packs the fraction into a register.
    #[inline]
    pub fn to_bits(self) -> i64 {
        (i64::from(self.denominator - 1) << 32) | i64::from(self.numerator as u32)
    }

    /// The numerator and the denominator, which is positive.
    #[inline]
    pub fn parts(self) -> (i64, i64) {
        (self.numerator.into(), self.denominator.into())
    }

    /// The nearest floating-point value.
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    /// The value as a length on the table.
    #[inline]
    pub fn to_f32(self) -> f32 {
        self.numerator as f32 / self.denominator as f32
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

/// A decimal where three places are exact, and otherwise `1/3`.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if 1000 % self.denominator == 0 {
            write!(f, "{}", self.to_f64())
        } else {
            write!(f, "{}/{}", self.numerator, self.denominator)
        }
    }
}
