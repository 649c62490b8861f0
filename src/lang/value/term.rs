//! The games' fixed answers, which scripts print and compare but cannot take apart.

use std::fmt::{self, Display};

use super::{Kind, spaced};
use crate::accordion::{Move, Rules, Suit, Table};
use crate::dinosaurs::{Board, Connection, Fault, Placement, Terrain, Tile};

/// A small answer of a query, from a fixed set. It is displayed as the query prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// `yes` or `no`.
    Answer(bool),
    /// How a game stands.
    Status(Status),
    /// A card's suit.
    Suit(Suit),
    /// What lies at a point of the board.
    Island(Terrain),
    /// A bridge between two islands.
    Connection(Connection),
    /// A rule that a placement breaks.
    Fault(Fault),
    /// The statement that `hint` suggests, if there is one.
    Hint(Option<Suggestion>),
    /// A set of Accordion's rules.
    Rules(Rules),
}

impl Term {
    pub(super) fn kind(self) -> Kind {
        match self {
            Term::Answer(_) => Kind::Answer,
            Term::Status(_) => Kind::Status,
            Term::Suit(_) => Kind::Suit,
            Term::Island(_) => Kind::Island,
            Term::Connection(_) => Kind::Connection,
            Term::Fault(_) => Kind::Fault,
            Term::Hint(_) => Kind::Hint,
            Term::Rules(_) => Kind::Rules,
        }
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Answer(true) => f.write_str("yes"),
            Term::Answer(false) => f.write_str("no"),
            Term::Status(status) => status.fmt(f),
            Term::Suit(suit) => suit.letter().fmt(f),
            Term::Island(terrain) => terrain.fmt(f),
            Term::Connection(connection) => connection.fmt(f),
            Term::Fault(fault) => fault.fmt(f),
            Term::Hint(Some(suggestion)) => suggestion.fmt(f),
            Term::Hint(None) => f.write_str("none"),
            Term::Rules(rules) => rules.fmt(f),
        }
    }
}

/// How a game stands: won, lost with no move left, or still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    /// The game is won.
    Solved,
    /// The game is not won, and no move is left.
    Stuck,
    /// The game is not won, and can go on.
    Playing,
}

impl Status {
    pub(crate) const ALL: [Status; 3] = [Status::Solved, Status::Stuck, Status::Playing];

    /// Returns how a game of Accordion stands.
    pub(crate) fn from_table(table: &Table) -> Status {
        Status::new(table.is_won(), table.has_legal_step())
    }

    /// Returns how a game of Dinosaurs stands.
    pub(crate) fn from_board(board: &Board) -> Status {
        Status::new(board.is_solved(), board.moves().next().is_some())
    }

    fn new(is_solved: bool, has_move: bool) -> Status {
        match (is_solved, has_move) {
            (true, _) => Status::Solved,
            (false, false) => Status::Stuck,
            (false, true) => Status::Playing,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// The statement that `hint` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suggestion {
    /// Make this move.
    Move(Move),
    /// Lay out the next card of the stock.
    Flip,
    /// Put this tile down.
    Place(Placement),
    /// Take tiles off the board. There is a flag for each of [`Tile::ALL`].
    Remove([bool; 6]),
}

impl Suggestion {
    /// Returns the suggestion to take these tiles off the board.
    pub(crate) fn removing(tiles: &[Tile]) -> Suggestion {
        Suggestion::Remove(Tile::ALL.map(|tile| tiles.contains(&tile)))
    }

    /// Returns the tiles that this suggests taking off, in their own order.
    pub(crate) fn tiles_to_remove(self) -> Vec<Tile> {
        let Suggestion::Remove(flags) = self else { return Vec::new() };
        Tile::ALL.into_iter().zip(flags).filter_map(|(tile, is_removed)| is_removed.then_some(tile)).collect()
    }
}

impl Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Suggestion::Move(mv) => write!(f, "move {mv}"),
            Suggestion::Flip => f.write_str("flip"),
            Suggestion::Place(placement) => write!(f, "place {placement}"),
            Suggestion::Remove(_) => write!(f, "remove {}", spaced(&self.tiles_to_remove())),
        }
    }
}
