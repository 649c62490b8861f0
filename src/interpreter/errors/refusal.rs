//! Every reason to refuse a statement, with its message and its code.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::Failure;
use crate::accordion::{self, Card, Label, Move, MoveError, Rules};
use crate::dinosaurs::{self, Level, ObjectiveError, Placement, PlacementError, RemovalError};
use crate::interpreter::state::Direction;
use crate::lang::tree::Coordinates;
use crate::lang::{Code, Diagnostic, GameName, Name, SizeError, SyntaxError, SyntaxErrors, quoted};
use crate::text::{ReadError, plural};

/// The reason why a statement that parses cannot be carried out. `Display` gives its message.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("no {}game has begun", game_prefix(*.0))]
    NoGame(Option<GameName>),
    #[error("the deal that these cards continue was refused")]
    NoDealToContinue,
    #[error("{0} is dealt twice")]
    DuplicateCard(Card),
    /// An illegal move. `game` is as the statement's earlier moves left it.
    #[error("{why}")]
    Move { why: MoveError, game: Box<accordion::Game> },
    /// A move over a distance that the rules do not allow. The user may have meant cards, as `h7` could
    /// be either, so `cards` holds the words read as cards, if they all can be. `is_bare` says that no
    /// command came before them.
    #[error("{why}")]
    Distance { why: MoveError, cards: Vec<Card>, is_bare: bool },
    #[error("these piles are {}, and a pile goes {}", describe_distance(*.0, *.1), .2.describe_distances())]
    NoMoveBetween(Label, Label, Rules),
    #[error("{0} is not showing")]
    NotShowing(Card),
    #[error("{0}")]
    NoWinnableDeal(WinnableDealError),
    #[error("there is no next deal, because this one has no number or is the last")]
    NoNextDeal,
    #[error("no objective of the book comes next")]
    NoNextObjective,
    #[error("there is no game to resume")]
    NothingToResume,
    #[error("there is no game {0} among those that you left; `stats` lists them")]
    NoSuchLeftGame(u64),
    #[error("that needs all six tiles on the board")]
    BoardNotFull,
    #[error("a free board has no objective")]
    NoObjective,
    #[error("this objective has no solution, so it cannot be graded")]
    Ungradable,
    #[error("the stock is empty")]
    NoStock,
    #[error("there is no pile {0}")]
    NoSuchPile(Label),
    /// The move that `target` asks about leads off the table.
    #[error("{}", MoveError::OffTable(*.0))]
    NoTarget(Move),
    #[error("this value is an empty list, and the command needs at least one item")]
    EmptyArgument,
    #[error("{placement} does not fit: {why}")]
    Placement { placement: Placement, why: PlacementError, game: Box<dinosaurs::Game> },
    #[error("{0}")]
    Removal(RemovalError),
    #[error("the point ({},{}) is off the board, whose points run from (0,0) to (4,3)", .0.0, .0.1)]
    PointOffBoard(Coordinates),
    #[error("the cell ({},{}) is off the board, whose cells run from (0,0) to (3,2)", .0.0, .0.1)]
    CellOffBoard(Coordinates),
    /// A number that is not in the book, with the book's first and last numbers.
    #[error("the book has no objective {0}")]
    NoSuchObjective(u32, Option<(u32, u32)>),
    #[error("the book has no {}objective", .0.map_or(String::new(), |level| format!("{level} ")))]
    NoObjectiveOfLevel(Option<Level>),
    #[error("{0}")]
    BadObjective(ObjectiveError),
    #[error("the board cannot be finished from here")]
    NoSolution,
    #[error("{}", too_few_steps(*.direction, *.available))]
    TooFewSteps { direction: Direction, available: usize },
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    /// An error in a deck or a book, whose diagnostic has a location in that file.
    #[error("{}", .0.message)]
    InFile(Box<Diagnostic>),
    #[error("{} does not parse: it has {}", .0.display(), plural(.1.total(), "syntax error"))]
    Unparsable(PathBuf, SyntaxErrors),
    #[error("{} is already there", .0.display())]
    FileExists(PathBuf),
    #[error("{} already has a test called {}", .0.display(), quoted(.1))]
    CaseExists(PathBuf, String),
    /// The path is a suite's, and the text is the line that would not run there.
    #[error("the test cannot be added to {}, as `{}` would not run there", .0.display(), .1)]
    CaseDoesNotFit(PathBuf, String),
    #[error("cannot write {}: {}", .0.display(), why_unwritable(.1))]
    Write(PathBuf, io::Error),
    #[error("this command writes only .{1} files, and {name} is not one", name = .0.display())]
    WrongExtension(PathBuf, &'static str),
    #[error("loads are nested deeper than the limit of 32")]
    TooManyLoads,
    #[error("too much has run to record: the limit is 10,000 statements, and 8 MiB of them")]
    RecordingTooLong,
    #[error("procedures are nested deeper than the limit of 1,000")]
    TooManyCalls,
    #[error("more than the limit of 10,000 lines, or 1 MiB, has come before the first `test`")]
    SetupTooLong,
    #[error("{0}")]
    ValueTooLarge(SizeError),
    /// An undefined procedure, with the names of those that are defined.
    #[error("no procedure is called `{0}`")]
    NoSuchProcedure(Name, Vec<Name>),
    #[error("`{name}` takes {}, not {given}", plural(parameters.len(), "argument"))]
    WrongArgumentCount { name: Name, parameters: Vec<Name>, given: usize },
    /// A bare word that means nothing. The defined procedures are kept for suggesting what was meant.
    #[error("`{name}` is not a value")]
    UnknownName { name: Name, procedures: Vec<Name> },
    #[error("`{0}` is the name of a variable, and has no `$`")]
    MissingDollar(Name),
    #[error("`{0}` is the name of a procedure, and not the value that it returns")]
    MissingDo(Name),
    /// An unknown word after `help`, with the names of the defined procedures.
    #[error("`{0}` is not a command, a game, an error code or a procedure")]
    NoSuchTopic(Name, Vec<Name>),
    #[error("`{0}` has returned no value")]
    NoValue(Name),
    #[error("`{0}` is not `yes` or `no`, so it cannot be used as a condition")]
    NotACondition(String),
    /// A position outside a list, with the list's length.
    #[error("there is no item {0} in a list of {1}")]
    NoSuchItem(i128, usize),
    #[error("an empty list has no least or greatest number")]
    NoMinOrMax,
    #[error("`{0}` is not a number")]
    NotANumber(String),
    #[error("this number is too large; the limit is 18446744073709551615, positive or negative")]
    Overflow,
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("this is unknown, as a search ran out of budget")]
    Undecided,
    #[error("no move is legal now")]
    NoMove,
    #[error("`${0}` has not been set yet")]
    UnsetVariable(Name),
    #[error("`${0}` is empty, and a value is needed here")]
    EmptyVariable(Name),
    #[error("`{0}` is not a number, and only numbers can be compared with < or >")]
    Unordered(String),
    /// A value, usually a variable's, that is not of the kind that is needed.
    #[error("{}", .0.kind)]
    Malformed(Box<SyntaxError>),
    /// The failure of a statement inside a procedure or a loaded file, passed on by the `do` or the
    /// `load`.
    #[error("{}", .0.diagnostic.message)]
    Propagated(Box<Failure>),
}

/// The reason why no winnable deal was found.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WinnableDealError {
    #[error("cards leave in pairs under these rules, so {0} of them can never all go; take an even number")]
    OddCards(usize),
    #[error("of {deals} deals of {}, none can be won under these rules", plural(*.cards, "card"))]
    AllLost { deals: usize, cards: usize },
    #[error("no winnable deal was found within the budget")]
    OutOfBudget,
}

/// Says how two piles lie, in words that follow "these piles are".
fn describe_distance(from: Label, onto: Label) -> String {
    let offset = onto.index() as isize - from.index() as isize;
    match offset {
        0 => "one and the same".to_owned(),
        _ => {
            let side = if offset < 0 { "left" } else { "right" };
            format!("{} apart, with the second to the {side}", offset.abs())
        }
    }
}

/// Returns a game's name with a space after it, or nothing if no game is named.
fn game_prefix(game: Option<GameName>) -> &'static str {
    match game {
        Some(GameName::Accordion) => "Accordion ",
        Some(GameName::Dinosaurs) => "Dinosaurs ",
        None => "",
    }
}

fn too_few_steps(direction: Direction, available: usize) -> String {
    let verb = if direction == Direction::Back { "undo" } else { "redo" };
    match available {
        0 => format!("there is nothing to {verb}"),
        steps => format!("the game can {verb} only {}", plural(steps, "step")),
    }
}

fn why_unwritable(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    }
}

impl Refusal {
    /// Returns the error code, which is what `check fails CODE` tests for.
    pub(crate) fn code(&self) -> Code {
        match self {
            Refusal::NoGame(_) | Refusal::NoDealToContinue => Code::NoGame,
            Refusal::DuplicateCard(_) => Code::DuplicateCard,
            Refusal::NoSuchPile(_) | Refusal::Move { why: MoveError::NoSuchPile(_), .. } => Code::NoSuchPile,
            Refusal::Move { why: MoveError::OffTable(_), .. } => Code::OffTable,
            Refusal::Move { why: MoveError::NoMatch { .. }, .. } => Code::NoMatch,
            Refusal::Placement { why, .. } => match why {
                PlacementError::TileInUse(_) => Code::TileInUse,
                PlacementError::OffBoard => Code::OffBoard,
                PlacementError::Overlap(..) => Code::Overlap,
                PlacementError::LandOnWater(_) => Code::LandOnWater,
                PlacementError::Dangerous(_) => Code::Dangerous,
                PlacementError::ExtraConnection(_) | PlacementError::MissingConnection(_) => {
                    Code::AgainstObjective
                }
            },
            Refusal::Removal(RemovalError::NotPlaced(_)) => Code::TileNotPlaced,
            Refusal::Removal(RemovalError::Fixed(_)) => Code::TileFixed,
            Refusal::PointOffBoard(_) | Refusal::CellOffBoard(_) => Code::OffBoard,
            Refusal::NoSuchObjective(..) | Refusal::NoObjectiveOfLevel(_) => Code::NoSuchObjective,
            Refusal::BadObjective(_) => Code::BadObjective,
            Refusal::NoSolution => Code::NoSolution,
            Refusal::TooFewSteps { direction: Direction::Back, .. } => Code::NothingToUndo,
            Refusal::TooFewSteps { direction: Direction::Forward, .. } => Code::NothingToRedo,
            Refusal::Read(..) | Refusal::Write(..) | Refusal::WrongExtension(..) => Code::File,
            Refusal::NoTarget(_) => Code::OffTable,
            Refusal::EmptyArgument => Code::Malformed,
            Refusal::FileExists(_) | Refusal::CaseExists(..) => Code::FileExists,
            Refusal::CaseDoesNotFit(..) => Code::File,
            Refusal::InFile(diagnostic) => diagnostic.code,
            Refusal::Unparsable(..) => Code::Syntax,
            Refusal::TooManyLoads | Refusal::TooManyCalls => Code::TooDeep,
            Refusal::RecordingTooLong | Refusal::SetupTooLong | Refusal::ValueTooLarge(_) => Code::TooLong,
            Refusal::UnsetVariable(_) | Refusal::NoSuchProcedure(..) | Refusal::WrongArgumentCount { .. } => {
                Code::UnknownName
            }
            Refusal::UnknownName { .. } | Refusal::NoSuchTopic(..) => Code::UnknownName,
            Refusal::MissingDollar(_) | Refusal::MissingDo(_) => Code::UnknownName,
            Refusal::NoValue(_) => Code::NoValue,
            Refusal::NotACondition(_) | Refusal::NoSuchItem(..) => Code::Malformed,
            Refusal::NotANumber(_) | Refusal::NoMinOrMax | Refusal::Overflow | Refusal::DivisionByZero => {
                Code::Arithmetic
            }
            Refusal::Undecided => Code::Undecided,
            Refusal::Distance { .. } | Refusal::Move { why: MoveError::Distance(..), .. } => Code::Malformed,
            Refusal::NoMoveBetween(..) => Code::Malformed,
            Refusal::NotShowing(_) => Code::NoSuchPile,
            Refusal::NoWinnableDeal(_) => Code::NoSolution,
            Refusal::NoNextDeal | Refusal::NothingToResume | Refusal::NoSuchLeftGame(_) => Code::NoGame,
            Refusal::NoNextObjective => Code::NoSuchObjective,
            Refusal::BoardNotFull | Refusal::NoObjective | Refusal::Ungradable => Code::BadObjective,
            Refusal::NoMove | Refusal::NoStock => Code::NoMove,
            Refusal::Malformed(_) | Refusal::EmptyVariable(_) | Refusal::Unordered(_) => Code::Malformed,
            Refusal::Propagated(failure) => failure.diagnostic.code,
        }
    }
}
