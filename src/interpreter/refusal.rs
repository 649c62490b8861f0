//! Every reason to refuse a statement: its code, its culprit and its likely fix.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::history::Direction;
use super::{Failure, Games};
use crate::accordion::{self, Card, IllegalMove, Label};
use crate::dinosaurs::{self, BadObjective, Hint, IllegalPlacement, IllegalRemoval, Level, Placement};
use crate::lang::{
    Code, Coordinates, Diagnostic, GameName, Span, SyntaxError, SyntaxErrors, Token, spaced, tokens,
};
use crate::picture::{Fault, Scene, plural};
use crate::text::ReadError;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("no {}game has begun", match .0 { Some(GameName::Accordion) => "Accordion ", Some(GameName::Dinosaurs) => "Dinosaurs ", None => "" })]
    NoGame(Option<GameName>),
    #[error("the deal that these cards continue was refused")]
    NoDealToContinue,
    #[error("{card} is dealt twice")]
    DuplicateCard { card: Card, words_after: usize },
    /// The game is as the moves before this one left it.
    #[error("{why}")]
    Move { why: IllegalMove, game: Box<accordion::Game>, words_after: usize },
    #[error("there is no pile {0}")]
    NoSuchPile(Label),
    #[error("{placement} does not fit: {why}")]
    Placement { placement: Placement, why: IllegalPlacement, game: Box<dinosaurs::Game> },
    #[error("{0}")]
    Removal(IllegalRemoval),
    #[error("the point ({},{}) is off the board, whose points run from (0,0) to (4,3)", .0.0, .0.1)]
    PointOffBoard(Coordinates),
    #[error("the cell ({},{}) is off the board, whose cells run from (0,0) to (3,2)", .0.0, .0.1)]
    CellOffBoard(Coordinates),
    /// The book's first and last numbers come with it.
    #[error("the book has no objective {0}")]
    NoSuchNumber(u32, Option<(u32, u32)>),
    #[error("the book has no {}objective", .0.map_or(String::new(), |level| format!("{level} ")))]
    NoneOfLevel(Option<Level>),
    #[error("{0}")]
    BadObjective(BadObjective),
    #[error("the board cannot be finished from here")]
    NoSolution,
    #[error("{} to {}", match .available { 0 => "there is nothing".to_owned(), 1 => "there is only 1 step".to_owned(), steps => format!("there are only {steps} steps") }, match .direction { Direction::Back => "undo", Direction::Forward => "redo" })]
    TooFewSteps { direction: Direction, available: usize },
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    /// A fault in a deck or a book, which has its own place.
    #[error("{}", .0.message)]
    InFile(Box<Diagnostic>),
    #[error("{} does not parse: it has {}", .0.display(), plural(.1.total(), "syntax error"))]
    Unparsable(PathBuf, SyntaxErrors),
    #[error("{} is already there", .0.display())]
    FileExists(PathBuf),
    #[error("cannot write {}: {}", .0.display(), if .1.kind() == ErrorKind::NotFound { "its folder does not exist".to_owned() } else { .1.to_string() })]
    Write(PathBuf, io::Error),
    #[error("this command writes only .{1} files, and {name} is not one", name = .0.display())]
    WrongExtension(PathBuf, &'static str),
    #[error("loads are nested deeper than the limit of 32")]
    TooDeep,
    #[error("too much has run to record: the limit is 10,000 statements, and 8 MiB of them")]
    TooLong,
    #[error("{}", .0.mistake)]
    Malformed(Box<SyntaxError>),
    /// The refusal of a statement inside a loaded file.
    #[error("{}", .0.diagnostic.message)]
    Relayed(Box<Failure>),
}

impl Refusal {
    pub(super) fn code(&self) -> Code {
        match self {
            Refusal::NoGame(_) | Refusal::NoDealToContinue => Code::NoGame,
            Refusal::DuplicateCard { .. } => Code::DuplicateCard,
            Refusal::NoSuchPile(_) | Refusal::Move { why: IllegalMove::NoSuchPile(_), .. } => {
                Code::NoSuchPile
            }
            Refusal::Move { why: IllegalMove::OffTable(_), .. } => Code::OffTable,
            Refusal::Move { why: IllegalMove::NoMatch { .. }, .. } => Code::NoMatch,
            Refusal::Placement { why, .. } => match why {
                IllegalPlacement::TileInUse(_) => Code::TileInUse,
                IllegalPlacement::OffBoard => Code::OffBoard,
                IllegalPlacement::Overlap(..) => Code::Overlap,
                IllegalPlacement::LandOnWater(_) => Code::LandOnWater,
                IllegalPlacement::Dangerous(_) => Code::Dangerous,
                IllegalPlacement::ExtraConnection(_) | IllegalPlacement::MissingConnection(_) => {
                    Code::AgainstObjective
                }
            },
            Refusal::Removal(IllegalRemoval::NotPlaced(_)) => Code::TileNotPlaced,
            Refusal::Removal(IllegalRemoval::Fixed(_)) => Code::TileFixed,
            Refusal::PointOffBoard(_) | Refusal::CellOffBoard(_) => Code::OffBoard,
            Refusal::NoSuchNumber(..) | Refusal::NoneOfLevel(_) => Code::NoSuchObjective,
            Refusal::BadObjective(_) => Code::BadObjective,
            Refusal::NoSolution => Code::NoSolution,
            Refusal::TooFewSteps { direction: Direction::Back, .. } => Code::NothingToUndo,
            Refusal::TooFewSteps { direction: Direction::Forward, .. } => Code::NothingToRedo,
            Refusal::Read(..) | Refusal::Write(..) | Refusal::WrongExtension(..) => Code::File,
            Refusal::FileExists(_) => Code::FileExists,
            Refusal::InFile(diagnostic) => diagnostic.code,
            Refusal::Unparsable(..) => Code::Syntax,
            Refusal::TooDeep => Code::TooDeep,
            Refusal::TooLong => Code::TooLong,
            Refusal::Malformed(_) => Code::Malformed,
            Refusal::Relayed(failure) => failure.diagnostic.code,
        }
    }

    /// The part at fault of the statement that is written `text` and lies at `span`.
    pub(super) fn culprit(&self, text: &str, span: Span) -> Span {
        let start = span.range().start;
        let word_from_end = |words_after: usize| match tokens(text, start)
            .collect::<Vec<_>>()
            .into_iter()
            .nth_back(words_after)
        {
            Some(Token::Word(word)) => Some(word.span),
            _ => None,
        };
        let find = |value: &dyn ToString| {
            let value = value.to_string().to_ascii_lowercase();
            let found = start + text.to_ascii_lowercase().rfind(&value)?;
            Some(Span::new(found..found + value.len()))
        };
        let culprit = match self {
            Refusal::DuplicateCard { words_after, .. } | Refusal::Move { words_after, .. } => {
                word_from_end(*words_after)
            }
            Refusal::Placement { placement, .. }
            | Refusal::BadObjective(BadObjective::Tile(placement, _)) => find(placement),
            Refusal::Removal(IllegalRemoval::NotPlaced(tile) | IllegalRemoval::Fixed(tile)) => find(tile),
            Refusal::BadObjective(BadObjective::Connection(digits, _)) if digits.len() == 4 => find(digits),
            Refusal::NoSuchNumber(..) => word_from_end(0),
            Refusal::Malformed(error) => Some(error.span),
            _ => None,
        };
        culprit.unwrap_or(span)
    }

    fn help(&self, games: &Games) -> Option<String> {
        let fix = match self {
            Refusal::NoGame(Some(GameName::Accordion)) => "begin one with `deal` or `deal example`",
            Refusal::NoGame(Some(GameName::Dinosaurs)) => "begin one with `objective 1`",
            Refusal::NoGame(None) => "begin one with `deal` or `objective 1`",
            Refusal::DuplicateCard { .. } => "each card may be dealt once; `A` and `1` are both the ace",
            Refusal::Move { game, .. } => return Some(legal_moves(game, games)),
            Refusal::NoSuchPile(_) => {
                return Some(format!("the last pile is {}", games.accordion()?.table.labels().last()?));
            }
            Refusal::Placement { why: IllegalPlacement::TileInUse(lying), game, .. } => {
                let tile = lying.tile();
                return (!game.board.is_fixed(tile))
                    .then(|| format!("take it off first with `remove {tile}`"));
            }
            Refusal::Placement { placement, game, .. } => return Some(legal_placements(*placement, game)),
            Refusal::NoSuchNumber(_, numbers) => {
                return numbers.map(|(first, last)| format!("its first is {first} and its last is {last}"));
            }
            Refusal::NoSolution => match games.dinosaurs()?.board.hint() {
                Some(Hint::Remove(tiles)) => {
                    return Some(format!("`remove {}` leads out of this dead end", spaced(&tiles)));
                }
                _ => "this objective has no solution at all",
            },
            Refusal::FileExists(_) => "put `!` after the command to replace it, as in `save!`",
            Refusal::Write(..) => "nothing was changed: any file of that name is as it was",
            Refusal::WrongExtension(..) => "a name with no extension gets the right one",
            Refusal::TooDeep => "does a file load itself?",
            Refusal::TooLong => "`save` still writes the games as they are now",
            Refusal::Malformed(error) => return error.help(),
            _ => return None,
        };
        Some(fix.to_owned())
    }

    /// All that can be shown of it. Its diagnostic has no place yet, unless that is in another file.
    pub(super) fn into_failure(self, games: &Games) -> Failure {
        let mut failure = Failure::new(Diagnostic::new(self.code(), &self).with_help(self.help(games)));
        failure.scene = games.scene(None);
        match self {
            Refusal::Move { game, .. } => failure.scene = Some(Scene::Accordion(*game)),
            Refusal::Placement { placement, why, game } => {
                failure.scene = Some(Scene::Dinosaurs(*game, Some(Fault::new(placement, why))));
            }
            Refusal::Read(_, error) => failure.is_bad_input = error.is_over_limit(),
            Refusal::InFile(diagnostic) => failure.diagnostic = *diagnostic,
            Refusal::Unparsable(_, errors) => {
                (failure.syntax_errors, failure.is_bad_input) = (Some(errors), true)
            }
            Refusal::Relayed(inner) => return Failure { is_relayed: true, ..*inner },
            _ => {}
        }
        failure
    }
}

fn legal_moves(game: &accordion::Game, games: &Games) -> String {
    let made = games.accordion().and_then(|before| game.moves_since(before)).unwrap_or_default();
    let when = if made.is_empty() { String::new() } else { format!("after {}, ", spaced(made)) };
    match game.table.moves().collect::<Vec<_>>().as_slice() {
        [] => format!("{when}no move is left"),
        [only] => format!("{when}the only legal move is {only}"),
        moves => format!("{when}the legal moves are {}", spaced(moves)),
    }
}

fn legal_placements(refused: Placement, game: &dinosaurs::Game) -> String {
    let tile = refused.tile();
    match game.board.moves().filter(|placement| placement.tile() == tile).collect::<Vec<_>>().as_slice() {
        [] => format!("tile {tile} fits nowhere now"),
        placements => format!("tile {tile} fits as {}", spaced(placements)),
    }
}
