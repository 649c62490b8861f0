//! A move under any rules.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use super::{Distance, Label, Move};

/// Set in [`Shift::way`] for a move to the right, which so sorts after those to the left.
const RIGHT: u8 = 16;

/// A pile, a direction and a distance of 1 to 9: `b1` goes left, and `b+1` right.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shift {
    pub(crate) from: Label,
    way: NonZeroU8,
}

impl Shift {
    pub(super) const fn left(from: Label, distance: u8) -> Shift {
        Shift { from, way: NonZeroU8::MIN.saturating_add(distance.wrapping_sub(1)) }
    }

    pub(super) const fn right(from: Label, distance: u8) -> Shift {
        Shift::left(from, distance | RIGHT)
    }

    /// The move from one pile to another, if they are 1 to 9 apart.
    pub(crate) fn between(from: Label, onto: Label) -> Option<Shift> {
        let new = if onto < from { Shift::left } else { Shift::right };
        Some(from.0.abs_diff(onto.0))
            .filter(|distance| (1..=9).contains(distance))
            .map(|distance| new(from, distance))
    }

    pub(crate) const fn distance(self) -> u8 {
        self.way.get() % RIGHT
    }

    pub(crate) const fn goes_right(self) -> bool {
        self.way.get() > RIGHT
    }

    /// The pile that is covered, unless no row has one there.
    #[inline]
    pub(crate) fn target(self) -> Option<Label> {
        let (from, distance) = (self.from.index(), usize::from(self.distance()));
        Label::new(if self.goes_right() { from + distance } else { from.checked_sub(distance)? })
    }

    /// The same move in a row of `len` piles that is seen from the other side.
    pub(super) fn mirrored(self, len: usize) -> Shift {
        Shift::left(Label((len - 1 - self.from.index()) as u8), self.way.get() ^ RIGHT)
    }

    pub(super) fn classic(self) -> Option<Move> {
        let distance =
            Distance::ALL.into_iter().find(|distance| distance.places() == usize::from(self.way.get()))?;
        Some(Move { from: self.from, distance })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is a pile's label and then how far left it goes, such as b1 or d3; b+1 goes right")]
pub(crate) struct ParseShiftError;

impl FromStr for Shift {
    type Err = ParseShiftError;

    #[inline]
    fn from_str(text: &str) -> Result<Shift, ParseShiftError> {
        let label = |letter| Label::from_byte(letter).ok_or(ParseShiftError);
        match *text.as_bytes() {
            [letter, digit @ b'1'..=b'9'] => Ok(Shift::left(label(letter)?, digit - b'0')),
            [letter, b'+', digit @ b'1'..=b'9'] => Ok(Shift::right(label(letter)?, digit - b'0')),
            _ => Err(ParseShiftError),
        }
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from, if self.goes_right() { "+" } else { "" }, self.distance())
    }
}

impl fmt::Debug for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
