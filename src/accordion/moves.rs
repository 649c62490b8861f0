//! The notation of play: the label of a pile (`d`), a move (`d3`), and a line of moves.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

/// The name of a pile, by where it lies in the row now: `a` to `z`, then `A` to `Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub(super) u8);

impl Label {
    /// Returns the label of the pile that has `index` piles to its left, or `None` from 52 up.
    pub const fn new(index: usize) -> Option<Label> {
        if index < 52 { Some(Label(index as u8)) } else { None }
    }

    /// Returns how many piles lie to the left of this one.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Parses a label from its ASCII letter.
    pub(super) const fn from_byte(letter: u8) -> Option<Label> {
        match letter {
            b'a'..=b'z' => Some(Label(letter - b'a')),
            b'A'..=b'Z' => Some(Label(letter - b'A' + 26)),
            _ => None,
        }
    }
}

/// The error for text that is not a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a label is one letter: a to z, then A to Z")]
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

/// The bit of [`Move::displacement`] that marks a move to the right. It makes such a move sort after the same
/// pile's moves to the left.
const RIGHT_FLAG: u8 = 16;

/// A move, given as a pile, a direction and a distance of 1 to 9: `b1` goes left, and `b+1` right.
///
/// A move need not be legal. [`Table::apply`](super::Table::apply) checks that.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The pile that moves.
    pub from: Label,
    /// The distance, plus [`RIGHT_FLAG`] for a move to the right.
    displacement: NonZeroU8,
}

impl Move {
    /// Returns the move of pile `from` to the left. `distance` must be from 1 to 9.
    pub(super) const fn left(from: Label, distance: u8) -> Move {
        Move { from, displacement: NonZeroU8::MIN.saturating_add(distance.wrapping_sub(1)) }
    }

    /// Returns the move of pile `from` to the right. `distance` must be from 1 to 9.
    pub(super) const fn right(from: Label, distance: u8) -> Move {
        Move::left(from, distance | RIGHT_FLAG)
    }

    /// Returns the move from one pile to another, or `None` unless they are 1 to 9 apart.
    pub fn between(from: Label, onto: Label) -> Option<Move> {
        match from.0.abs_diff(onto.0) {
            distance @ 1..=9 if onto < from => Some(Move::left(from, distance)),
            distance @ 1..=9 => Some(Move::right(from, distance)),
            _ => None,
        }
    }

    /// Returns how many places the pile goes, from 1 to 9.
    pub const fn distance(self) -> u8 {
        self.displacement.get() % RIGHT_FLAG
    }

    /// Returns whether the pile goes right, rather than left.
    pub(crate) const fn goes_right(self) -> bool {
        self.displacement.get() > RIGHT_FLAG
    }

    /// Returns the pile that the move covers, or `None` if not even a row of 52 has a pile there.
    pub fn target(self) -> Option<Label> {
        let from = self.from.index();
        let distance = usize::from(self.distance());
        Label::new(if self.goes_right() { from + distance } else { from.checked_sub(distance)? })
    }

    /// Returns the same move in a row of `len` piles that has been reversed.
    pub(super) fn mirrored(self, len: usize) -> Move {
        Move::left(Label((len - 1 - self.from.index()) as u8), self.displacement.get() ^ RIGHT_FLAG)
    }
}

/// The error for text that is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is a pile's label and then how far left it goes, such as b1 or d3; b+1 goes right")]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        let label = |letter| Label::from_byte(letter).ok_or(ParseMoveError);
        match *text.as_bytes() {
            [letter, digit @ b'1'..=b'9'] => Ok(Move::left(label(letter)?, digit - b'0')),
            [letter, b'+', digit @ b'1'..=b'9'] => Ok(Move::right(label(letter)?, digit - b'0')),
            _ => Err(ParseMoveError),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from, if self.goes_right() { "+" } else { "" }, self.distance())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The default move is arbitrary. It only fills the unused elements of a [`Line`].
impl Default for Move {
    fn default() -> Move {
        Move::left(Label(0), 1)
    }
}

/// A sequence of moves, in the order of play. No game has more than 51.
pub type Line = tinyvec::ArrayVec<[Move; 51]>;

/// Builds a line from its moves, given from the last to the first.
pub(super) fn line_from_reversed(moves: impl IntoIterator<Item = Move>) -> Line {
    let mut line: Line = moves.into_iter().collect();
    line.reverse();
    line
}
