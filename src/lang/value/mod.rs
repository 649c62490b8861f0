//! The values that queries give, variables hold and checks compare.
//!
//! A [`Value`] is a scalar or a flat [`List`] of scalars, and keeps its kind wherever it goes: a card
//! that a script puts in a list is still a card when it comes out. Every scalar also counts as a list of
//! one item, which [`Value::items`] gives. Only [`Text`] has no kind of its own. It is read as whatever
//! it is compared with, or as whatever a command wants.
//!
//! A value is two words long and cheap to clone, because lists and texts are shared. The `memory`
//! module counts the bytes that those take.

mod list;
mod memory;
mod number;
mod printing;
mod term;
mod text;

use std::slice;
use std::sync::Arc;

pub use list::List;
pub(crate) use list::ListStyle;
pub(crate) use memory::{MemoryMeter, SizeError};
pub use number::Number;
pub use printing::spaced;
pub use term::{Status, Suggestion, Term};
pub use text::Text;

use crate::accordion::{Card, Move, Solvable};
use crate::dinosaurs::{Placement, Solution};

/// A value of the language. It is displayed as a script prints it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::From)]
pub enum Value {
    /// A whole number.
    Number(Number),
    /// A plain word, or text in quotes.
    Text(Text),
    /// A playing card.
    Card(Card),
    /// A move of Accordion.
    Move(Move),
    /// A placement of one Dinosaurs tile.
    Placement(Placement),
    /// Six placements that finish a Dinosaurs board.
    Solution(Arc<Solution>),
    /// One of the games' fixed answers, such as `yes`, `stuck` or a suit.
    Term(Term),
    /// The answer of a search that ran out of budget.
    Unknown,
    /// Any number of scalars.
    List(List),
}

/// What text must be read as, in order to be compared with a value or with a query's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Number,
    Card,
    /// A move of either game, as `moves` gives.
    Move,
    Placement,
    Connection,
    Solution,
    Fault,
    Suit,
    Answer,
    Status,
    Island,
    Hint,
    Rules,
}

impl Kind {
    /// Returns whether queries give values of this kind in lists.
    pub(crate) fn is_listed(self) -> bool {
        self == Kind::Card || self.is_unordered()
    }

    /// Returns whether a list of this kind means the same in any order.
    pub(crate) fn is_unordered(self) -> bool {
        matches!(self, Kind::Move | Kind::Placement | Kind::Connection | Kind::Solution | Kind::Fault)
    }
}

impl Value {
    /// Returns the value of a word or a quoted text: a number if it is spelled just as one prints, so
    /// that `007` keeps its zeros, and otherwise the text.
    pub(crate) fn from_text(text: Text) -> Value {
        Number::parse_exact(&text).map_or(Value::Text(text), Value::Number)
    }

    /// Returns the items of a list, or a scalar as the only item. `""` and the hint `none` have no items.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(list) => list.items(),
            Value::Text(text) if text.is_empty() => &[],
            Value::Term(Term::Hint(None)) => &[],
            scalar => slice::from_ref(scalar),
        }
    }

    /// Returns whether the value has no items.
    pub fn is_empty(&self) -> bool {
        self.items().is_empty()
    }

    /// Returns whether the value is a list, or an item that queries give only in lists, such as a card.
    pub fn is_list(&self) -> bool {
        matches!(self, Value::List(_)) || self.kind().is_some_and(Kind::is_listed)
    }

    /// Returns the kind of a scalar, or the kind that all of a list's items share. Text has none.
    pub(crate) fn kind(&self) -> Option<Kind> {
        match self {
            Value::Number(_) => Some(Kind::Number),
            Value::Card(_) => Some(Kind::Card),
            Value::Move(_) => Some(Kind::Move),
            Value::Placement(_) => Some(Kind::Placement),
            Value::Solution(_) => Some(Kind::Solution),
            Value::Term(term) => Some(term.kind()),
            Value::List(list) => list.kind(),
            Value::Text(_) | Value::Unknown => None,
        }
    }

    /// Returns whether the order of the items is part of the value's meaning.
    pub(crate) fn is_ordered(&self) -> bool {
        let is_sequence = matches!(self, Value::List(list) if list.style() == ListStyle::Sequence);
        is_sequence || !self.kind().is_some_and(Kind::is_unordered)
    }

    /// Returns whether the value is this one word as text, in any letter case.
    pub(crate) fn is_word(&self, word: &str) -> bool {
        matches!(self.items(), [Value::Text(text)] if text.eq_ignore_ascii_case(word))
    }

    /// Returns whether the value is `unknown`, from a search or as a word that a script wrote.
    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Value::Unknown) || self.is_word("unknown")
    }

    /// Returns the number that the only item is, or that it spells, as `007` does.
    pub(crate) fn as_number(&self) -> Option<Number> {
        match self.items() {
            [Value::Number(number)] => Some(*number),
            [Value::Text(text)] => Number::parse(text),
            _ => None,
        }
    }

    /// Returns the card that the only item is, or that it spells.
    pub(crate) fn as_card(&self) -> Option<Card> {
        match self.items() {
            [Value::Card(card)] => Some(*card),
            [Value::Text(text)] => text.parse().ok(),
            _ => None,
        }
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        Value::from(count as u64)
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Value {
        Value::Number(number.into())
    }
}

impl From<Solution> for Value {
    fn from(solution: Solution) -> Value {
        Value::Solution(Arc::new(solution))
    }
}

impl From<Solvable> for Value {
    fn from(solvable: Solvable) -> Value {
        match solvable {
            Solvable::Yes => Term::Answer(true).into(),
            Solvable::No => Term::Answer(false).into(),
            Solvable::Unknown => Value::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    /// The limit on memory is meant to allow four lists of a million items.
    #[test]
    fn a_value_takes_sixteen_bytes() {
        assert_eq!(size_of::<Option<super::Value>>(), 16);
    }
}
