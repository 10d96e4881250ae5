//! What the arithmetic instructions mean. The compiler folds constants and the resolver plays games
//! with these same functions.

use std::cmp::Ordering;

use num_integer::Integer;

use crate::Fraction;

/// An operation on two values of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Exact on fractions; rounds down on whole numbers.
    Divide,
    /// Takes the sign of the divisor.
    Modulo,
    Min,
    Max,
}

impl Arithmetic {
    /// The result, or `None` on overflow or division by zero.
    #[inline]
    pub fn on_wholes(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|_| Integer::div_floor(&a, &b)),
            Self::Modulo => a.checked_rem(b).map(|_| a.mod_floor(&b)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// The result, or `None` on overflow or division by zero.
    #[inline]
    pub fn on_fractions(self, x: Fraction, y: Fraction) -> Option<Fraction> {
        let ((a, b), (c, d)) = (x.parts(), y.parts());
        match self {
            Self::Multiply => Fraction::new(a * c, b * d),
            Self::Divide => Fraction::new(a * d, b * c),
            _ => Fraction::new(self.on_wholes(a * d, c * b)?, b * d),
        }
    }
}

/// How a fraction becomes a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// Towards minus infinity.
    Down,
    /// Towards plus infinity.
    Up,
    /// Halves go up.
    Nearest,
}

impl Rounding {
    /// Rounds the value.
    #[inline]
    pub fn apply(self, value: Fraction) -> i64 {
        let (numerator, denominator) = value.parts();
        match self {
            Self::Down => numerator.div_euclid(denominator),
            Self::Up => (numerator + denominator - 1).div_euclid(denominator),
            Self::Nearest => (2 * numerator + denominator).div_euclid(2 * denominator),
        }
    }
}

/// A comparison. Its bits are the orderings that satisfy it, so that testing it needs no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Comparison {
    Less = 0b001,
    Equal = 0b010,
    AtMost = 0b011,
    Greater = 0b100,
    Unequal = 0b101,
    AtLeast = 0b110,
}

impl Comparison {
    /// Whether two values in this order satisfy the comparison.
    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        (self as u8 >> (ordering as i8 + 1)) & 1 == 1
    }

    /// The comparison that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::Equal => Self::Unequal,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
        }
    }
}
