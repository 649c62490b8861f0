//! Syntax errors, and the likely fix for each.

use std::fmt;

use super::suggest::closest;
use super::{COMMANDS, Code, Command, GameName, Relation, Span, Status};
use crate::accordion::{Move, ParseCardError, ParseLabelError, ParseMoveError};
use crate::dinosaurs::{Level, ParseConnectionError, ParsePlacementError, ParseTileError};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SyntaxError {
    pub(crate) mistake: Mistake,
    pub(crate) span: Span,
    /// The command that was being read.
    pub(crate) command: Option<&'static Command>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Mistake {
    #[error("`{1}` is not {0}")]
    Not(Wanted, Excerpt),
    #[error("{0} is missing here")]
    Missing(Wanted),
    #[error("`{0}` is more than this statement takes")]
    Extra(Excerpt),
    #[error("{0} is out of range: {1}")]
    OutOfRange(Excerpt, Limit),
    #[error("`{0}` is not a connection: {1}")]
    Connection(Excerpt, ParseConnectionError),
    #[error("a solution is six placements, and {0} are left over")]
    PartSolution(usize),
    #[error("this quote is never closed")]
    UnclosedQuote,
    #[error("no loop here has the variable `{0}`")]
    UnknownVariable(Excerpt),
    #[error("a name or text that holds `$` must be in double quotes")]
    UnquotedDollar,
    #[error("these cards belong to no deal")]
    StrayCards,
    #[error("`{0}` is not a card, and this indented line continues the deal above")]
    NotCardInDeal(Excerpt),
    #[error("`{}` does not apply to this query", .0.sign())]
    WrongRelation(Relation),
    #[error("`count` takes a query whose value is a list")]
    CountOfNoList,
    #[error("`check fails` takes an action or a query")]
    CannotFail,
    #[error("`= ?` cannot stand in a loop, where the value may differ each time round")]
    BlankInLoop,
    #[error("the range {0}..{1} runs backwards")]
    BackwardRange(u64, u64),
    #[error("this `end` closes no loop")]
    StrayEnd,
    #[error("this loop has no `end`")]
    UnclosedLoop,
    #[error("loops are nested deeper than the limit of 16")]
    LoopsTooDeep,
    #[error("`test` cannot stand in a loop")]
    TestInLoop,
    #[error("`test` cannot stand in a file that is being loaded")]
    TestInLoad,
    #[error("this line is longer than the limit of 64 KiB")]
    LineTooLong,
    #[error("this text is longer than the limit of 64 MiB")]
    TextTooLong,
}

/// A user's word, cut short if it would swamp a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt(Box<str>);

impl Excerpt {
    pub(crate) fn new(word: &str) -> Excerpt {
        match word.char_indices().nth(40) {
            Some((cut, _)) => Excerpt(format!("{}...", &word[..cut]).into()),
            None => Excerpt(word.into()),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The range of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("deals are numbered from 0 to 4294967295")]
    DealNumber,
    #[error("a deal has 1 to 52 cards")]
    DealSize,
    #[error("a book's objectives are numbered from 1 to 999999999")]
    BookNumber,
    #[error("it is too large")]
    Word,
}

/// What the grammar asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Wanted {
    #[error("a command")]
    Command,
    #[error("a query")]
    Query,
    #[error("something to check")]
    Check,
    #[error("an error code or a command")]
    CodeOrCommand,
    #[error("a command, a game or an error code")]
    Topic,
    #[error("a comparison")]
    Relation,
    #[error("a value")]
    Value,
    #[error("a number")]
    Number,
    #[error("a card")]
    Card,
    #[error("a card or a deal's number")]
    Deal,
    #[error("a move")]
    Move,
    #[error("a pile's label")]
    Label,
    #[error("a placement")]
    Placement,
    #[error("a tile")]
    Tile,
    #[error("an x and a y")]
    Point,
    #[error("a closing `)`")]
    ClosingBracket,
    #[error("an objective")]
    Objective,
    #[error("a level")]
    Level,
    #[error("a game")]
    Game,
    #[error("a status")]
    Status,
    #[error("yes, no or unknown")]
    Verdict,
    #[error("red, green, empty or water")]
    Island,
    #[error("a hint, such as `move b1` or `none`")]
    Hint,
    #[error("a file's name")]
    FileName,
    #[error("a name")]
    Name,
    #[error("the word `in`")]
    In,
    #[error("a range, such as 1..80")]
    Range,
}

impl Wanted {
    /// The words that would have been right, where there are few enough to list.
    fn vocabulary(self) -> Vec<&'static str> {
        let commands = COMMANDS.iter().map(|command| command.name);
        let queries = COMMANDS.iter().filter(|command| command.is_query()).map(|query| query.name);
        let codes = Code::ALL.iter().map(|code| code.name());
        let (games, statuses) = (GameName::ALL.map(GameName::name), Status::ALL.map(Status::name));
        let levels = Level::ALL.map(Level::name);
        match self {
            Wanted::Command => commands.collect(),
            Wanted::Query => queries.collect(),
            Wanted::Check => statuses.into_iter().chain(queries).chain(["fails"]).collect(),
            Wanted::CodeOrCommand => codes.chain(commands).collect(),
            Wanted::Topic => commands.chain(games).chain(codes).collect(),
            Wanted::Deal => vec!["example", "from"],
            Wanted::Objective => levels.into_iter().chain(["none"]).collect(),
            Wanted::Level => levels.into(),
            Wanted::Game => games.into(),
            Wanted::Status => statuses.into(),
            _ => Vec::new(),
        }
    }

    fn rule(self) -> Option<String> {
        let rule: &dyn fmt::Display = match self {
            Wanted::Command | Wanted::Query | Wanted::Topic => &"`help` lists the commands and queries",
            Wanted::Card | Wanted::Deal => &ParseCardError,
            Wanted::Move => &ParseMoveError,
            Wanted::Label => &ParseLabelError,
            Wanted::Placement => &ParsePlacementError,
            Wanted::Tile => &ParseTileError,
            Wanted::Point => &"write a point or a cell as 2 0, 2,0, (2,0) or 20",
            Wanted::Level => &"the levels are starter, junior, expert and master",
            Wanted::Status => &"a status is solved, stuck or playing",
            Wanted::Relation => &"the comparisons are =, !=, <, <=, >, >= and has",
            Wanted::Value => &"an empty list is `none`, and `puz test --update` fills in a `?`",
            _ => return None,
        };
        Some(rule.to_string())
    }

    fn likely_meant(self, word: &str) -> Option<String> {
        let backwards: String = word.chars().rev().collect();
        match self {
            Wanted::Move | Wanted::Command if backwards.parse::<Move>().is_ok() => Some(backwards),
            _ => closest(word, self.vocabulary()).map(str::to_owned),
        }
    }
}

impl SyntaxError {
    pub(crate) fn new(mistake: Mistake, span: Span) -> SyntaxError {
        SyntaxError { mistake, span, command: None }
    }

    /// The likely fix.
    pub(crate) fn help(&self) -> Option<String> {
        let usage = || {
            let usages: Vec<String> = self.command?.usages().map(|usage| format!("`{usage}`")).collect();
            Some(format!("write {}", usages.join(" or ")))
        };
        let fix = match &self.mistake {
            Mistake::Not(wanted, word) => {
                let meant = wanted.likely_meant(&word.0).map(|meant| format!("did you mean `{meant}`?"));
                return meant.or_else(|| wanted.rule()).or_else(usage);
            }
            Mistake::Missing(wanted) => return wanted.rule().or_else(usage),
            Mistake::Extra(word) if Command::named(&word.0).is_some() => "put `;` between two statements",
            Mistake::Extra(_) => return usage(),
            Mistake::BackwardRange(from, to) => return Some(format!("did you mean `{to}..{from}`?")),
            Mistake::UnclosedQuote => "close it on the same line; inside quotes, write a quote as \"\"",
            Mistake::UnknownVariable(_) => {
                "`for n in 1..80` makes the word `$n`; in double quotes, `$` is only text"
            }
            Mistake::StrayCards => {
                "put `deal` before them, or indent the line to continue a deal of cards right above"
            }
            Mistake::NotCardInDeal(_) => "to end the deal, take the indent away or leave a blank line",
            Mistake::WrongRelation(Relation::Has) => "`has` is for lists; use `=`",
            Mistake::WrongRelation(_) => "only numbers have an order; `count` gives a list's length",
            Mistake::CountOfNoList => {
                "the lists are table, pile, moves, tiles, goal, shape, candidates and solutions"
            }
            Mistake::UnclosedLoop => "put `end` after its last statement",
            Mistake::TestInLoad => "move what the cases share into a file of its own, and load that",
            _ => return None,
        };
        Some(fix.to_owned())
    }
}
