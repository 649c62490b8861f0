//! What the grammar asks for: in errors, and for completion.

use std::fmt;

use super::Code;
use super::suggest::closest;
use crate::accordion::{Match, NamedRules, ParseCardError, ParseLabelError, ParseMoveError, Rules};
use crate::dinosaurs::{Level, ParseConnectionError, ParsePlacementError, ParseTileError};
use crate::lang::tree::{Guide, Relation};
use crate::lang::{COMMANDS, GameName, Status};

/// Something that the grammar expects at a position. It is displayed as a noun phrase, for error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Expected {
    /// The name of a statement or a query.
    #[error("a command")]
    Command,
    /// The name of a query.
    #[error("a query")]
    Query,
    /// A condition, as after `check` or `if`.
    #[error("a condition")]
    Condition,
    /// The word after `fails`.
    #[error("an error code or a command")]
    CodeOrCommand,
    /// The word after `help`.
    #[error("a command, a game or an error code")]
    Topic,
    /// A comparison operator, such as `=` or `has`.
    #[error("a comparison")]
    Relation,
    /// Any value.
    #[error("a value")]
    Value,
    /// The list that a query such as `count` takes.
    #[error("a list")]
    List,
    /// A suit's letter.
    #[error("a suit: C, D, H or S")]
    Suit,
    /// A whole number.
    #[error("a number")]
    Number,
    /// A playing card.
    #[error("a card")]
    Card,
    /// The first word after `deal`.
    #[error("a card or a deal's number")]
    Deal,
    /// A move of Accordion, such as `b1`.
    #[error("a move")]
    Move,
    /// A pile's label.
    #[error("a pile's label")]
    Label,
    /// A placement of a tile, such as `a20W`.
    #[error("a placement")]
    Placement,
    /// A tile's letter.
    #[error("a tile")]
    Tile,
    /// The word after `show`.
    #[error("a tile, or the word `pieces`")]
    TileOrPieces,
    /// The coordinates of a point or a cell.
    #[error("an x and a y")]
    Point,
    /// The `)` that matches an earlier `(`.
    #[error("a closing `)`")]
    ClosingBracket,
    /// The first word after `objective`.
    #[error("an objective")]
    Objective,
    /// An objective's level, such as `expert`.
    #[error("a level")]
    Level,
    /// `accordion` or `dinosaurs`.
    #[error("a game")]
    Game,
    /// `solved`, `stuck` or `playing`.
    #[error("a status")]
    Status,
    /// An answer of a query such as `solvable`.
    #[error("yes, no or unknown")]
    YesOrNo,
    /// An answer of `island`.
    #[error("red, green, empty or water")]
    Island,
    /// The name of a rule that a placement can break.
    #[error("a rule of placement, such as `overlap`")]
    Fault,
    /// An answer of `hint`.
    #[error("a hint, such as `move b1` or `none`")]
    Hint,
    /// A file's name.
    #[error("a file's name")]
    FileName,
    /// The name of a new variable or of a test case.
    #[error("a name")]
    Name,
    /// Exactly this word or sign.
    #[error("the word `{0}`")]
    Keyword(&'static str),
    /// An operand of arithmetic.
    #[error("a number, a variable, a query or a `do`")]
    Operand,
    /// A word of `rules`, such as `left` or `discard`.
    #[error("a word of the rules")]
    RuleWord,
    /// A named variant of Accordion, such as `relaxed`.
    #[error("a named game")]
    NamedRules,
    /// A way for two cards to match, after `match` in `rules`.
    #[error("suit, rank, red-black or any")]
    Match,
    /// A pile, named by its top card or by its label.
    #[error("a card or a pile's label")]
    CardOrLabel,
    /// The number after `deal pysol`.
    #[error("the number of a game of PySolFC")]
    PysolNumber,
    /// An arithmetic operator.
    #[error("an operator")]
    Operator,
    /// A procedure's name.
    #[error("a procedure's name")]
    Procedure,
    /// The four digits of a connection.
    #[error("a connection")]
    Connection,
    /// The end of the statement.
    #[error("the statement's end")]
    End,
    /// The range of a `for`.
    #[error("a range, such as 1..80")]
    Range,
}

impl Expected {
    /// Returns the words that would have been right, or nothing if there are too many to list.
    pub(crate) fn vocabulary(self) -> Vec<&'static str> {
        let commands = COMMANDS.iter().map(|command| command.name);
        let queries = COMMANDS.iter().filter(|command| command.is_query()).map(|query| query.name);
        let codes = Code::ALL.iter().map(|code| code.name());
        let games = GameName::ALL.map(GameName::name);
        let statuses = Status::ALL.map(Status::name);
        let levels = Level::ALL.map(Level::name);

        match self {
            Expected::Command => commands.collect(),
            Expected::Query | Expected::Operand => queries.chain(["do"]).collect(),
            Expected::List => COMMANDS.iter().filter(|query| query.is_list()).map(|list| list.name).collect(),
            Expected::Condition => {
                statuses.into_iter().chain(queries).chain(["fails", "not", "do"]).collect()
            }
            Expected::CodeOrCommand => codes.chain(commands).collect(),
            Expected::Topic => commands
                .chain(games)
                .chain(Guide::ALL.iter().map(|guide| guide.name()))
                .chain(codes)
                .collect(),
            Expected::Deal => vec!["winnable", "cards", "example", "from", "pysol"],
            Expected::TileOrPieces => vec!["pieces", "a", "b", "c", "d", "e", "f"],
            Expected::RuleWord => vec!["left", "right", "match", "piles", "revenge", "discard", "dealt"],
            Expected::NamedRules => NamedRules::ALL.map(NamedRules::name).into(),
            Expected::Match => Match::ALL.map(Match::name).into(),
            Expected::Objective => levels.into_iter().chain(["none", "shape"]).collect(),
            Expected::Level => levels.into(),
            Expected::Game => games.into(),
            Expected::Status => statuses.into(),
            Expected::Relation => Relation::ALL.map(Relation::sign).into(),
            Expected::Keyword(word) => vec![word],
            _ => Vec::new(),
        }
    }

    /// Returns a sentence that explains how to write what was expected, if there is one.
    pub(crate) fn help(self) -> Option<String> {
        let help: &dyn fmt::Display = match self {
            Expected::Command | Expected::Query | Expected::Topic => &"`help` lists the commands and queries",
            Expected::Card | Expected::Deal => &ParseCardError,
            Expected::Move => &ParseMoveError,
            Expected::Label => &ParseLabelError,
            Expected::Placement => &ParsePlacementError,
            Expected::Connection => &ParseConnectionError::NotFourDigits,
            Expected::Tile => &ParseTileError,
            Expected::Operand => {
                &"a variable is written with `$`, and text with a sign in it stands in quotes"
            }
            Expected::Condition => {
                &"a condition is a status, a comparison such as `score < 5`, or `fails` and a statement"
            }
            Expected::RuleWord => {
                &"a named game comes first; then left, right, match, piles, revenge, discard or dealt"
            }
            Expected::PysolNumber => {
                &"they run from 1 to 10^20, and from ms1 to ms8589934591; leave out the `#`"
            }
            Expected::Point => &"write a point or a cell as 2 0, 2,0, (2,0) or 20",
            Expected::Level => &"the levels are starter, junior, expert and master",
            Expected::Status => &"a status is solved, stuck or playing",
            Expected::Relation => &"the comparisons are =, !=, <, <=, >, >= and has",
            Expected::Value => &"an empty list is `none`, and `puz test --update` fills in a `?`",
            _ => return None,
        };
        Some(help.to_string())
    }

    /// Returns what the user most likely meant by `word`: a move that was written backwards, or the nearest
    /// word of the vocabulary.
    pub(crate) fn suggest_replacement(self, word: &str) -> Option<String> {
        let backwards: String = word.chars().rev().collect();
        match self {
            Expected::Move | Expected::Command
                if backwards.parse().is_ok_and(|mv| Rules::CLASSIC.allows(mv)) =>
            {
                Some(backwards)
            }
            Expected::Relation | Expected::Keyword(_) => None,
            Expected::RuleWord => {
                closest(word, [self.vocabulary(), Expected::NamedRules.vocabulary()].concat())
                    .filter(|meant| !meant.eq_ignore_ascii_case(word))
                    .map(str::to_owned)
            }
            _ => closest(word, self.vocabulary()).map(str::to_owned),
        }
    }
}
