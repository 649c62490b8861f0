//! Syntax errors, and the likely fix for each.

use std::fmt;

use super::Expected;
use crate::accordion::RulesError;
use crate::dinosaurs::ParseConnectionError;
use crate::lang::lexer::{OPERATORS, is_name};
use crate::lang::tree::Relation;
use crate::lang::{COMMANDS, Command, Name, Span, Value};

pub(crate) const FIX_FOR_STRAY_CARDS: &str =
    "put `deal` before them, or indent the line to continue a deal of cards right above";

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    pub(crate) span: Span,
    /// The command that was being read.
    pub(crate) command: Option<&'static Command>,
    /// What the statement as a whole was likely meant to be.
    pub(crate) advice: Option<String>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxErrorKind {
    #[error("`{1}` is not {0}")]
    Not(Expected, Excerpt),
    #[error("`{1}` is {2}, not {0}")]
    WrongKind(Expected, Excerpt, Expected),
    #[error("{0} is missing here")]
    Missing(Expected),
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
    #[error("this is not UTF-8 text")]
    StrayBytes,
    #[error("nothing here sets the variable `{0}`")]
    UnknownVariable(Excerpt, Option<Name>),
    #[error("a name or text that holds `$` must be in double quotes")]
    UnquotedDollar,
    #[error("these words make no game: {0}")]
    NoGame(RulesError),
    #[error("these cards belong to no deal")]
    StrayCards,
    #[error("`{0}` is not a card, and this indented line continues the deal above")]
    NotCardInDeal(Excerpt),
    #[error("`{}` does not apply to this query", .0.sign())]
    WrongRelation(Relation),
    #[error("`count`, `first` and `last` take a list, and this query gives none")]
    NoList,
    #[error("a sum needs spaces around its signs")]
    CrampedSum(Excerpt),
    #[error("`{0}` is not a range, whose ends are numbers or variables")]
    BadRange(Excerpt),
    #[error("brackets or queries are nested deeper than the limit of 32")]
    BracketsTooDeep,
    #[error("`= ?` must be a whole check by itself")]
    BlankInCondition,
    #[error("the parameter `{0}` is named twice")]
    SameParameter(Excerpt),
    #[error("this `else` follows no `if` that lacks one")]
    StrayElse,
    #[error("`break` must stand in a loop")]
    StrayBreak,
    #[error("`continue` must stand in a loop")]
    StrayContinue,
    #[error("`return` must stand in a procedure")]
    StrayReturn,
    #[error("`def` cannot stand in another block")]
    DefInBlock,
    #[error("`check fails` takes an action, a value or a `let`")]
    CannotFail,
    #[error("`= ?` cannot stand in a loop or a procedure, where the value may differ each time")]
    BlankInLoop,
    #[error("the range {0}..{1} runs backwards")]
    BackwardRange(i128, i128),
    #[error("this `end` closes no block")]
    StrayEnd,
    #[error("this block has no `end`")]
    UnclosedBlock,
    #[error("blocks are nested deeper than the limit of 16")]
    BlocksTooDeep,
    #[error("`test` cannot stand in a block")]
    TestInBlock,
    #[error("`test` cannot stand in a file that is being loaded")]
    TestInLoad,
    #[error("this line is longer than the limit of 64 KiB")]
    LineTooLong,
    #[error("this text is longer than the limit of 64 MiB")]
    TextTooLong,
}

/// A user's word, cut short if it would swamp a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(Box<str>);

impl Excerpt {
    pub fn new(word: &str) -> Excerpt {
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
pub enum Limit {
    #[error("deals are numbered from 0 to 4294967295")]
    DealNumber,
    #[error("a deal has 1 to 52 cards")]
    DealSize,
    #[error("a book's objectives are numbered from 1 to 999999999")]
    BookNumber,
    #[error("a pile goes 1 to 9 places")]
    Distance,
    #[error("a win is 0 to 52 piles")]
    Piles,
    #[error("it is too large")]
    Word,
}

impl SyntaxError {
    pub(crate) fn new(kind: SyntaxErrorKind, span: Span) -> SyntaxError {
        SyntaxError { kind, span, command: None, advice: None }
    }

    /// Returns the error for a value that is not of the kind that its place needs.
    pub(crate) fn unexpected(value: &Value, expected: Expected, span: Span) -> Box<SyntaxError> {
        let excerpt = Excerpt::new(&value.brief());
        let kind = match value {
            // A card and a move may be spelled alike, as `H1` is.
            Value::Card(_) => SyntaxErrorKind::WrongKind(expected, excerpt, Expected::Card),
            Value::Move(_) => SyntaxErrorKind::WrongKind(expected, excerpt, Expected::Move),
            _ => SyntaxErrorKind::Not(expected, excerpt),
        };
        Box::new(SyntaxError::new(kind, span))
    }

    /// What most likely belongs in the culprit's place.
    pub(crate) fn meant(&self) -> Option<String> {
        match &self.kind {
            _ if self.advice.is_some() => None,
            SyntaxErrorKind::Not(expected, word) => expected.likely_meant(&word.0),
            SyntaxErrorKind::BackwardRange(from, to) => Some(format!("{to}..{from}")),
            SyntaxErrorKind::UnknownVariable(_, Some(name)) => Some(format!("${name}")),
            _ => None,
        }
    }

    /// The likely fix.
    pub(crate) fn help(&self) -> Option<String> {
        match (&self.advice, &self.kind) {
            (Some(advice), SyntaxErrorKind::StrayCards) => {
                return Some(format!("for a move, {advice}; or else {FIX_FOR_STRAY_CARDS}"));
            }
            (Some(advice), _) => return Some(advice.clone()),
            (None, _) if let Some(meant) = self.meant() => return Some(format!("did you mean `{meant}`?")),
            (None, _) => {}
        }
        let usage = || {
            let usages: Vec<String> = self.command?.usages().map(|usage| format!("`{usage}`")).collect();
            Some(format!("write {}", usages.join(" or ")))
        };
        let fix = match &self.kind {
            SyntaxErrorKind::Not(expected, _) | SyntaxErrorKind::Missing(expected) => {
                return expected.rule().or_else(usage);
            }
            SyntaxErrorKind::Extra(word) if Command::named(&word.0).is_some_and(Command::is_query) => {
                "put `;` between two statements, or brackets around a query that is an argument"
            }
            SyntaxErrorKind::Extra(word) if Command::named(&word.0).is_some() => {
                "put `;` between two statements"
            }
            SyntaxErrorKind::Extra(_) => return usage(),

            SyntaxErrorKind::CrampedSum(sum) => {
                let spaced = with_spaces(&sum.0);
                return Some(format!(
                    "write `{spaced}`; for plain text, use quotes, or `${{name}}` for a variable"
                ));
            }
            SyntaxErrorKind::BadRange(range) => {
                let is_worked_out = |end: &&str| {
                    !end.strip_prefix('$').is_some_and(is_name)
                        && end.contains(|c: char| c.is_alphabetic() || c == ' ')
                };
                let end = range.0.split("..").map(str::trim).find(is_worked_out)?;
                return Some(format!("write `let n = {end}` first, and `$n` in its place"));
            }
            SyntaxErrorKind::UnclosedQuote => {
                "close it on the same line; inside quotes, write a quote as \"\""
            }
            SyntaxErrorKind::UnknownVariable(..) => {
                "`let` and `for` set variables, and a procedure sees only its own; in double quotes, `$` is \
                 only text"
            }
            SyntaxErrorKind::StrayCards => FIX_FOR_STRAY_CARDS,
            SyntaxErrorKind::NotCardInDeal(_) => {
                "to end the deal, take the indent away or leave a blank line"
            }
            SyntaxErrorKind::WrongRelation(Relation::Has) => "`has` is for lists; use `=`",
            SyntaxErrorKind::WrongRelation(_) => "only numbers have an order; `count` gives a list's length",
            SyntaxErrorKind::NoList => {
                let lists = COMMANDS.iter().filter(|command| command.is_list()).map(|list| list.name);
                return Some(format!("the lists are {}", lists.collect::<Vec<_>>().join(", ")));
            }
            SyntaxErrorKind::StrayContinue => "`resume` brings back a game that you left",
            SyntaxErrorKind::UnclosedBlock => "put `end` after its last statement",
            SyntaxErrorKind::TestInLoad => "move what the cases share into a file of its own, and load that",
            _ => return None,
        };
        Some(fix.to_owned())
    }
}

/// A `-` with no operand before it belongs to its number.
fn with_spaces(sum: &str) -> String {
    let mut spaced = String::new();
    for c in sum.chars() {
        let follows_operand =
            spaced.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ')' || c == '_');
        if OPERATORS.contains(&c) && follows_operand { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}
