//! Labels of piles, and moves.

use std::fmt;
use std::str::FromStr;

/// A position in the row as it is now: `a` to `z`, then `A` to `Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub(super) u8);

impl Label {
    /// The label of the pile with this many piles to its left, if that is under 52.
    pub const fn new(index: usize) -> Option<Label> {
        if index < 52 { Some(Label(index as u8)) } else { None }
    }

    /// How many piles lie to the left of this one.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn from_byte(letter: u8) -> Option<Label> {
        match letter {
            b'a'..=b'z' => Some(Label(letter - b'a')),
            b'A'..=b'Z' => Some(Label(letter - b'A' + 26)),
            _ => None,
        }
    }
}

/// The text is not a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a label is one letter: a to z, then A to Z")]
#[non_exhaustive]
pub struct ParseLabelError;

impl FromStr for Label {
    type Err = ParseLabelError;

    fn from_str(text: &str) -> Result<Label, ParseLabelError> {
        match *text.as_bytes() {
            [letter] => Label::from_byte(letter).ok_or(ParseLabelError),
            _ => Err(ParseLabelError),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.0 < 26 { b'a' + self.0 } else { b'A' + self.0 - 26 };
        write!(f, "{}", char::from(letter))
    }
}

/// How far to the left a pile goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Distance {
    /// Onto its neighbour.
    One = 1,
    /// Over two piles, onto the third.
    Three = 3,
}

impl Distance {
    /// Both distances, the shorter first.
    pub const ALL: [Distance; 2] = [Distance::One, Distance::Three];

    /// 1 or 3.
    pub const fn places(self) -> usize {
        self as usize
    }
}

/// A pile and how far it goes, such as `b1`. Moves sort by position, `1` before `3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The pile that moves.
    pub from: Label,
    /// How far it moves.
    pub distance: Distance,
}

impl Move {
    /// The pile that is covered, unless that would lie left of the row.
    pub fn target(self) -> Option<Label> {
        self.from.0.checked_sub(self.distance as u8).map(Label)
    }
}

/// The text is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is a pile's label and then 1 or 3, such as b1 or d3")]
#[non_exhaustive]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        let (letter, distance) = match *text.as_bytes() {
            [letter, b'1'] => (letter, Distance::One),
            [letter, b'3'] => (letter, Distance::Three),
            _ => return Err(ParseMoveError),
        };
        let from = Label::from_byte(letter).ok_or(ParseMoveError)?;
        Ok(Move { from, distance })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.distance.places())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
