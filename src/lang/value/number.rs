//! Whole numbers, exact up to 2⁶⁴ - 1 on either side of zero.

use std::fmt;

/// A whole number whose magnitude fits in a `u64`. Arithmetic is done in `i128`, and checked on the
/// way back by [`Number::new`].
// The sign comes first, so that `Value` can keep its tag in that byte and its other variants after it.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Number {
    /// Whether the number is below zero. Zero itself is never negative.
    is_negative: bool,
    magnitude: u64,
}

impl Number {
    /// Returns the number, or `None` if it is out of range.
    pub fn new(number: i128) -> Option<Number> {
        Some(Number { is_negative: number < 0, magnitude: number.unsigned_abs().try_into().ok()? })
    }

    /// Returns the number as a primitive.
    pub fn get(self) -> i128 {
        let magnitude = i128::from(self.magnitude);
        if self.is_negative { -magnitude } else { magnitude }
    }

    /// Returns the number as an `i64`, or `None` if its magnitude needs all 64 bits.
    pub(crate) fn as_i64(self) -> Option<i64> {
        let magnitude = i64::try_from(self.magnitude).ok()?;
        Some(if self.is_negative { -magnitude } else { magnitude })
    }

    /// Parses digits with an optional minus sign.
    pub(crate) fn parse(word: &str) -> Option<Number> {
        Number::new(word.parse().ok().filter(|_| !word.starts_with('+'))?)
    }

    /// Parses a number only if it prints just as it is spelled, which `007` and `-0` do not.
    pub(crate) fn parse_exact(word: &str) -> Option<Number> {
        Number::parse(word).filter(|_| word == "0" || !word.trim_start_matches('-').starts_with('0'))
    }
}

impl From<u64> for Number {
    fn from(magnitude: u64) -> Number {
        Number { is_negative: false, magnitude }
    }
}

impl From<i64> for Number {
    fn from(number: i64) -> Number {
        Number { is_negative: number < 0, magnitude: number.unsigned_abs() }
    }
}

impl std::ops::Neg for Number {
    type Output = Number;

    fn neg(self) -> Number {
        Number { is_negative: !self.is_negative && self.magnitude != 0, ..self }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
