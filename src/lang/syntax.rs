//! The syntax tree.
//!
//! A script is a flat list: a loop is followed by the statements of its body. Lists of values keep
//! no spans, which keeps long scripts small; an error finds its culprit in the statement's text.

use std::ops::RangeInclusive;

use super::{Code, Command, Data, Span, Status, SyntaxError};
use crate::accordion::{Card, DealSize, Label, Move};
use crate::dinosaurs::{Level, Placement, Tile};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    pub(crate) line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Action(Action),
    Query(Query),
    Tell(Tell),
    Check(Box<Check>),
    Load(Box<str>),
    Quit,
    Test(Box<str>),
    Skip(Box<str>),
    Todo(Box<str>),
    For(Box<Loop>),
    End,
    /// It holds a loop's variable, so it is parsed again each time that it runs.
    Template,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameName {
    Accordion,
    Dinosaurs,
}

impl GameName {
    pub(crate) const ALL: [GameName; 2] = [GameName::Accordion, GameName::Dinosaurs];

    pub(crate) fn name(self) -> &'static str {
        ["accordion", "dinosaurs"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    DealRandom,
    DealNumbered(u32, DealSize),
    DealExample,
    DealCards(Box<[Card]>),
    /// An indented line that continues a deal of cards.
    DealMore(Box<[Card]>),
    DealFrom(Box<str>),
    Move(Box<[Move]>),
    Play(Box<str>),
    ObjectiveRandom(Option<Level>),
    ObjectiveNumbered(u32),
    ObjectiveOwn(Box<OwnObjective>),
    ObjectiveNone,
    Book(Box<str>),
    Place(Box<[Placement]>),
    Remove(Box<[Tile]>),
    Solve,
    Undo(u64),
    Redo(u64),
    Restart,
    Game(GameName),
    Budget(u64),
    Write(Document, Existing, Box<str>),
}

/// Whether the digits make connections is found out when it runs, as a `bad-objective`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnObjective {
    pub(crate) digits: String,
    pub(crate) tiles: Vec<Placement>,
}

/// What `save`, `record` and `draw` write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Document {
    SavedGame,
    Recording,
    Drawing,
}

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it, and fail with [`std::io::ErrorKind::AlreadyExists`].
    Refuse,
    /// Put the new file in its place.
    Replace,
}

/// A statement that only prints.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tell {
    Show,
    ShowPieces,
    Echo(Box<str>),
    Help(Topic),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Topic {
    Overview,
    Rules(GameName),
    Command(&'static Command),
    Code(Code),
}

/// An x and a y that may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coordinates(pub(crate) u32, pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    List(List),
    Count(List),
    Score,
    Best,
    Island(Coordinates),
    Status,
    Solvable,
    Hint,
}

/// A query whose value is a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    Table,
    Pile(Label),
    Tiles,
    Goal,
    Shape,
    Candidates(Coordinates),
    Solutions,
    Moves,
}

impl Query {
    pub(crate) fn is_number(self) -> bool {
        matches!(self, Query::Count(_) | Query::Score | Query::Best)
    }

    /// The game that it asks about; `None` for the current one.
    pub(crate) fn game(self) -> Option<GameName> {
        match self {
            Query::Score | Query::Best => Some(GameName::Accordion),
            Query::Island(_) => Some(GameName::Dinosaurs),
            Query::Status | Query::Solvable | Query::Hint => None,
            Query::List(list) | Query::Count(list) => match list {
                List::Table | List::Pile(_) => Some(GameName::Accordion),
                List::Moves => None,
                _ => Some(GameName::Dinosaurs),
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Check {
    Describe,
    Status(Status),
    Compare(Comparison),
    Fails(Box<Fails>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub(crate) query: Query,
    pub(crate) query_span: Span,
    pub(crate) relation: Relation,
    pub(crate) expected: Expected,
    pub(crate) expected_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Different,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Has,
}

impl Relation {
    pub(crate) const ALL: [Relation; 7] = [
        Relation::Equal,
        Relation::Different,
        Relation::Less,
        Relation::AtMost,
        Relation::Greater,
        Relation::AtLeast,
        Relation::Has,
    ];

    pub(crate) fn sign(self) -> &'static str {
        ["=", "!=", "<", "<=", ">", ">=", "has"][self as usize]
    }

    /// Whether it can be asked of this query.
    pub(crate) fn suits(self, query: Query) -> bool {
        match self {
            Relation::Equal | Relation::Different => true,
            Relation::Has => matches!(query, Query::List(_)),
            _ => query.is_number(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expected {
    Value(Data),
    /// Read only when the check runs.
    Quoted(Box<str>),
    /// The `?` that `puz test --update` fills in.
    Blank,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fails {
    pub(crate) code: Option<Code>,
    /// An error only after `check fails malformed`.
    pub(crate) statement: Result<Kind, SyntaxError>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loop {
    pub(crate) variable: Box<str>,
    pub(crate) range: RangeInclusive<Bound>,
    pub(crate) range_span: Span,
    /// How many of the statements that follow are its body.
    pub(crate) body_len: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Bound {
    Number(u64),
    Variable(Box<str>),
}
