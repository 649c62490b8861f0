//! What queries give and checks expect.

use std::fmt::{self, Display};

use crate::accordion::{Card, Move, Solvable, Table};
use crate::dinosaurs::{Board, Connection, Placement, Solution, Terrain, Tile};

/// The value of a query. It is displayed as the query prints it.
#[derive(Clone, Debug, PartialEq)]
pub struct Value(pub(crate) Data);

impl Value {
    /// The items as text, if it is a list.
    pub fn items(&self) -> Option<Vec<String>> {
        Some(self.0.items()?.iter().map(Item::to_string).collect())
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<u64> {
        match self.0 {
            Data::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Data {
    Cards(Vec<Card>),
    Moves(Vec<Move>),
    /// Placements to choose from, printed apart.
    Placements(Vec<Placement>),
    /// Placements that lie together, printed joined.
    Tiles(Vec<Placement>),
    Connections(Vec<Connection>),
    Solutions(Vec<Solution>),
    Number(u64),
    Yes,
    No,
    Unknown,
    Status(Status),
    Island(Terrain),
    Hint(Option<Suggestion>),
}

impl Data {
    pub(crate) fn items(&self) -> Option<Vec<Item>> {
        fn each<T: Copy>(items: &[T], wrap: fn(T) -> Item) -> Option<Vec<Item>> {
            Some(items.iter().copied().map(wrap).collect())
        }
        match self {
            Data::Cards(cards) => each(cards, Item::Card),
            Data::Moves(moves) => each(moves, Item::Move),
            Data::Placements(tiles) | Data::Tiles(tiles) => each(tiles, Item::Placement),
            Data::Connections(connections) => each(connections, Item::Connection),
            Data::Solutions(solutions) => each(solutions, Item::Solution),
            _ => None,
        }
    }

    /// Whether the order of its items is part of its meaning.
    pub(crate) fn is_ordered(&self) -> bool {
        matches!(self, Data::Cards(_))
    }

    pub(crate) fn means_the_same_as(&self, other: &Data) -> bool {
        let sorted = |data: &Data| {
            let mut items = data.items().filter(|_| !data.is_ordered())?;
            items.sort_unstable();
            Some(items)
        };
        self == other || sorted(self).is_some_and(|items| Some(items) == sorted(other))
    }
}

impl From<Solvable> for Data {
    fn from(solvable: Solvable) -> Data {
        match solvable {
            Solvable::Yes => Data::Yes,
            Solvable::No => Data::No,
            Solvable::Unknown => Data::Unknown,
        }
    }
}

impl Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Data::Cards(cards) => spaced(cards).fmt(f),
            Data::Moves(moves) => spaced(moves).fmt(f),
            Data::Placements(placements) => spaced(placements).fmt(f),
            Data::Solutions(solutions) => spaced(solutions).fmt(f),
            Data::Tiles(tiles) => Listed(tiles, "").fmt(f),
            Data::Connections(connections) => Listed(connections, "").fmt(f),
            Data::Number(number) => number.fmt(f),
            Data::Yes => Solvable::Yes.fmt(f),
            Data::No => Solvable::No.fmt(f),
            Data::Unknown => Solvable::Unknown.fmt(f),
            Data::Status(status) => status.fmt(f),
            Data::Island(terrain) => terrain.fmt(f),
            Data::Hint(Some(suggestion)) => suggestion.fmt(f),
            Data::Hint(None) => f.write_str("none"),
        }
    }
}

struct Listed<'a, T>(&'a [T], &'static str);

impl<T: Display> Display for Listed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.0.split_first() else { return f.write_str("none") };
        first.fmt(f)?;
        rest.iter().try_for_each(|item| f.write_str(self.1).and_then(|()| item.fmt(f)))
    }
}

/// The items with a space between them, or `none`.
pub(crate) fn spaced<T: Display>(items: &[T]) -> impl Display {
    Listed(items, " ")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Item {
    Card(Card),
    Move(Move),
    Placement(Placement),
    Connection(Connection),
    Solution(Solution),
}

impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Item::Card(card) => card.fmt(f),
            Item::Move(mv) => mv.fmt(f),
            Item::Placement(placement) => placement.fmt(f),
            Item::Connection(connection) => connection.fmt(f),
            Item::Solution(solution) => solution.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Solved,
    Stuck,
    Playing,
}

impl Status {
    pub(crate) const ALL: [Status; 3] = [Status::Solved, Status::Stuck, Status::Playing];

    pub(crate) fn of_table(table: &Table) -> Status {
        Status::new(table.is_won(), table.moves().next().is_some())
    }

    pub(crate) fn of_board(board: &Board) -> Status {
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
        ["solved", "stuck", "playing"][self as usize]
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The statement that `hint` gives.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Suggestion {
    Move(Move),
    Place(Placement),
    /// In tile order.
    Remove(Box<[Tile]>),
}

impl Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Suggestion::Move(mv) => write!(f, "move {mv}"),
            Suggestion::Place(placement) => write!(f, "place {placement}"),
            Suggestion::Remove(tiles) => write!(f, "remove {}", spaced(tiles)),
        }
    }
}
