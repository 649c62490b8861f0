//! Syntax errors, and the likely fix for each.

use std::fmt;

use super::Expected;
use crate::accordion::RulesError;
use crate::dinosaurs::ParseConnectionError;
use crate::lang::lexer::{OPERATORS, is_name};
use crate::lang::tree::Relation;
use crate::lang::{COMMANDS, Command, Name, Span, Value};

/// The help for a line of cards that belongs to no deal.
pub(crate) const STRAY_CARDS_HELP: &str =
    "put `deal` before them, or indent the line to continue a deal of cards right above";

/// One error in a statement's text, with its span but not yet its file or line.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// The problem, which is displayed as the error's message.
    pub kind: SyntaxErrorKind,
    pub(crate) span: Span,
    /// The command that was being parsed, whose usage may serve as the help.
    pub(crate) command: Option<&'static Command>,
    /// Advice on what the statement as a whole was likely meant to be. This takes the place of any other
    /// help.
    pub(crate) advice: Option<String>,
}

/// The ways in which a text can fail to parse. Each is displayed as its message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxErrorKind {
    /// A word is not what was expected.
    #[error("`{1}` is not {0}")]
    Unexpected(Expected, Excerpt),
    /// A value is of the wrong kind. The fields are the expected kind, the value, and its actual kind.
    #[error("`{1}` is {2}, not {0}")]
    WrongKind(Expected, Excerpt, Expected),
    /// The statement ends where something more was expected.
    #[error("{0} is missing here")]
    Missing(Expected),
    /// A word follows a statement that is already complete.
    #[error("unexpected `{0}` after the end of the statement")]
    ExtraWord(Excerpt),
    /// A number is beyond the limit for its place.
    #[error("{0} is out of range: {1}")]
    OutOfRange(Excerpt, Limit),
    /// A group of digits is not a connection.
    #[error("`{0}` is not a connection: {1}")]
    BadConnection(Excerpt, ParseConnectionError),
    /// This many placements are left over after grouping them in sixes.
    #[error("a solution is six placements, and {0} are left over")]
    IncompleteSolution(usize),
    /// A quote is not closed on its line.
    #[error("this quote is never closed")]
    UnclosedQuote,
    /// A word holds bytes that could not be decoded.
    #[error("this is not UTF-8 text")]
    StrayBytes,
    /// A variable is used, but nothing sets it. The second field is a similar name that is set.
    #[error("nothing here sets the variable `{0}`")]
    UnknownVariable(Excerpt, Option<Name>),
    /// A `$` outside quotes begins no variable, or stands in a test's name.
    #[error("a name or text that holds `$` must be in double quotes")]
    UnquotedDollar,
    /// The words of `rules` parse, but do not make a game.
    #[error("these rules are not valid: {0}")]
    InvalidRules(RulesError),
    /// A line of cards has no `deal` before it, and continues none.
    #[error("these cards are not part of a `deal`")]
    StrayCards,
    /// An indented line under a deal holds something other than a card.
    #[error("`{0}` is not a card, and this indented line continues the deal above")]
    NotCardInDeal(Excerpt),
    /// A relation does not apply to the kind of value on its left, as in `table < 3`.
    #[error("`{}` does not apply to this query", .0.sign())]
    WrongRelation(Relation),
    /// A query that never gives a list stands where one is needed, as in `count score`.
    #[error("`count`, `first` and `last` take a list, and this query gives none")]
    NotAList,
    /// An operator lacks the spaces around it, as in `$n+1`.
    #[error("an operator such as + needs a space on each side")]
    UnspacedArithmetic(Excerpt),
    /// Words with a `..` do not have a number or a variable at each end.
    #[error("`{0}` is not a range; each end must be a number, a variable or a value in brackets")]
    BadRange(Excerpt),
    /// Brackets or queries are nested beyond the limit.
    #[error("brackets or queries are nested deeper than the limit of 32")]
    BracketsTooDeep,
    /// `= ?` is part of a larger condition, or stands outside a `check`.
    #[error("`= ?` must be a whole check by itself")]
    BlankInCondition,
    /// A `def` has two parameters of this name.
    #[error("the parameter `{0}` is named twice")]
    DuplicateParameter(Excerpt),
    /// An `else` is outside an `if`, or follows a plain `else`.
    #[error("this `else` has no `if`, or its `if` already has an `else`")]
    StrayElse,
    /// A `break` is outside any loop.
    #[error("`break` must stand in a loop")]
    StrayBreak,
    /// A `continue` is outside any loop.
    #[error("`continue` must stand in a loop")]
    StrayContinue,
    /// A `return` is outside any procedure.
    #[error("`return` must stand in a procedure")]
    StrayReturn,
    /// A `def` is not at the top level.
    #[error("`def` cannot stand in another block")]
    DefInBlock,
    /// `fails` is followed by a command that it cannot try, such as `if` or `quit`.
    #[error("`check fails` takes an action, a value or a `let`")]
    CannotFail,
    /// `= ?` stands in a loop or a procedure.
    #[error("`= ?` cannot stand in a loop or a procedure, where the value may differ each time")]
    BlankInLoop,
    /// A range is written with its first number above its second.
    #[error("the range {0}..{1} runs backwards")]
    BackwardRange(i128, i128),
    /// An `end` has no open block to close.
    #[error("this `end` has no `if`, loop or `def` to close")]
    StrayEnd,
    /// The text ends inside a block.
    #[error("this block has no `end`")]
    UnclosedBlock,
    /// Blocks are nested beyond the limit.
    #[error("blocks are nested deeper than the limit of 16")]
    BlocksTooDeep,
    /// A `test` is not at the top level.
    #[error("`test` cannot stand in a block")]
    TestInBlock,
    /// A `test` stands in a file that `load` reads.
    #[error("`test` cannot stand in a file that is being loaded")]
    TestInLoad,
    /// A line is longer than the limit.
    #[error("this line is longer than the limit of 64 KiB")]
    LineTooLong,
    /// The whole text is longer than the limit.
    #[error("this text is longer than the limit of 64 MiB")]
    TextTooLong,
}

/// A user's word, cut short if it would swamp a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(Box<str>);

impl Excerpt {
    /// Returns `word`, or its first 40 characters and `...` if it is longer.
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

/// The range that a number must lie in. It is displayed as the reason that the number is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The range of a deal's number.
    #[error("deals are numbered from 0 to 4294967295")]
    DealNumber,
    /// The range of the number of cards in a deal.
    #[error("a deal has 1 to 52 cards")]
    DealSize,
    /// The range of an objective's number in a book.
    #[error("a book's objectives are numbered from 1 to 999999999")]
    BookNumber,
    /// The range of the distances after `left` and `right` in `rules`.
    #[error("a pile goes 1 to 9 places")]
    Distance,
    /// The range of the number after `piles` in `rules`.
    #[error("a win is 0 to 52 piles")]
    Piles,
    /// The range of the integer type that holds the number.
    #[error("it is too large")]
    Integer,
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
            _ => SyntaxErrorKind::Unexpected(expected, excerpt),
        };
        Box::new(SyntaxError::new(kind, span))
    }

    /// Returns the text that most likely belongs in place of the error's span.
    pub(crate) fn replacement(&self) -> Option<String> {
        match &self.kind {
            _ if self.advice.is_some() => None,
            SyntaxErrorKind::Unexpected(expected, word) => expected.suggest_replacement(&word.0),
            SyntaxErrorKind::BackwardRange(from, to) => Some(format!("{to}..{from}")),
            SyntaxErrorKind::UnknownVariable(_, Some(name)) => Some(format!("${name}")),
            _ => None,
        }
    }

    /// Returns the likely fix: the advice if there is any, or else a replacement, or else help for the kind
    /// of error.
    pub(crate) fn help(&self) -> Option<String> {
        if let Some(advice) = &self.advice {
            return Some(match self.kind {
                SyntaxErrorKind::StrayCards => format!("for a move, {advice}; or else {STRAY_CARDS_HELP}"),
                _ => advice.clone(),
            });
        }
        match self.replacement() {
            Some(replacement) => Some(format!("did you mean `{replacement}`?")),
            None => self.help_for_kind(),
        }
    }

    /// Returns the forms of the command that was being parsed, if there was one.
    fn usage(&self) -> Option<String> {
        let usages: Vec<String> = self.command?.usages().map(|usage| format!("`{usage}`")).collect();
        Some(format!("write {}", usages.join(" or ")))
    }

    fn help_for_kind(&self) -> Option<String> {
        let fix = match &self.kind {
            SyntaxErrorKind::Unexpected(expected, _) | SyntaxErrorKind::Missing(expected) => {
                return expected.help().or_else(|| self.usage());
            }
            SyntaxErrorKind::ExtraWord(word) if Command::named(&word.0).is_some_and(Command::is_query) => {
                "put `;` between two statements, or brackets around a query that is an argument"
            }
            SyntaxErrorKind::ExtraWord(word) if Command::named(&word.0).is_some() => {
                "put `;` between two statements"
            }
            SyntaxErrorKind::ExtraWord(_) => return self.usage(),
            SyntaxErrorKind::UnspacedArithmetic(written) => {
                let spaced = space_out_operators(&written.0);
                return Some(format!(
                    "write `{spaced}`; for plain text, use quotes, or `${{name}}` for a variable"
                ));
            }
            SyntaxErrorKind::BadRange(range) => {
                let end = range.0.split("..").map(str::trim).find(|end| is_computed_bound(end))?;
                return Some(format!("write `let n = {end}` first, and `$n` in its place"));
            }
            SyntaxErrorKind::UnclosedQuote => {
                "close it on the same line; inside quotes, write a quote as \"\""
            }
            SyntaxErrorKind::UnknownVariable(..) => {
                "`let` and `for` set variables, and a procedure sees only its own; in double quotes, `$` is \
                 only text"
            }
            SyntaxErrorKind::StrayCards => STRAY_CARDS_HELP,
            SyntaxErrorKind::NotCardInDeal(_) => {
                "to end the deal, take the indent away or leave a blank line"
            }
            SyntaxErrorKind::WrongRelation(Relation::Has) => "`has` is for lists; use `=`",
            SyntaxErrorKind::WrongRelation(_) => "only numbers have an order; `count` gives a list's length",
            SyntaxErrorKind::NotAList => {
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

/// Returns whether one end of a range looks like an expression, such as `score` or `$n - 1`.
fn is_computed_bound(end: &str) -> bool {
    !end.strip_prefix('$').is_some_and(is_name) && end.contains(|c: char| c.is_alphabetic() || c == ' ')
}

/// Returns arithmetic with one space on each side of every operator: `$n*-1` gives `$n * -1`. A `-` with no
/// operand before it belongs to its number.
fn space_out_operators(arithmetic: &str) -> String {
    let mut spaced = String::new();
    for c in arithmetic.chars() {
        let follows_operand =
            spaced.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ')' || c == '_');
        if OPERATORS.contains(&c) && follows_operand { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}
