//! One statement, from its first word to its last.

use std::cell::RefCell;

use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::action::{bare_action, deal, keep, moves, objective};
use super::argument::argument;
use super::block::{assignment, def_head, else_head, for_head};
use super::combinators::{end, expect, keyword, token, unless_ended};
use super::condition::{check, condition};
use super::expression::{one_word, sum, value};
use super::input::{Parsed, Rule, TokenList, Tokens};
use super::rules::rules;
use super::text::{any_text, file_name, test_name, text};
use super::unspaced_operator::no_cramped_sum;
use crate::lang::commands::{Query, QueryName};
use crate::lang::grammar::combinators::end_of;
use crate::lang::tree::{Action, BlockHead, Condition, Document, Existing, Expression, Print, StatementKind};
use crate::lang::{Command, Expected, Keyword, SyntaxErrorKind, Token};
use crate::text::SourceLine;

/// What stands between two line ends or semicolons.
pub(crate) enum Clause {
    Statement(StatementKind),
    Open(Box<BlockHead>),
    Else(Option<Box<Condition>>),
    End,
}

/// `COMMAND ARGUMENT...`, `b1 d3`, `b00W e01S`, `$n + 1`
pub(crate) fn clause(input: Tokens<'_>) -> Parsed<'_, Clause> {
    expect(
        Expected::Command,
        alt((command.flat_map(|found| completed(found, input)), bare.map(Clause::Statement))),
    )
    .parse(input)
}

/// A statement that begins with no command.
fn bare(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let text = one_word(token(Expected::Value, |word| word.is_quoted().then_some(())));
    let text = terminated(text, end).map(|text| StatementKind::Value(Box::new(text)));
    alt((bare_action.map(StatementKind::Action), value_alone, text)).parse(input)
}

/// `score - 1`, `$x`, `do rate 100 18`
fn value_alone(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    preceded(no_cramped_sum, sum).map(Box::new).map(StatementKind::Value).parse(input)
}

/// `CARD...`, on an indented line under a deal.
pub(crate) fn more_cards(input: Tokens<'_>) -> Parsed<'_, Clause> {
    argument.map(|cards| Clause::Statement(StatementKind::Action(Action::DealMore(cards)))).parse(input)
}

/// The statement after `fails`. If it `may_be_junk`, one whose arguments do not parse is `None`.
pub(super) fn refusable(
    input: Tokens<'_>,
    expected: Expected,
    may_be_junk: bool,
) -> Parsed<'_, Option<StatementKind>> {
    let Ok((arguments, found)) = command(input) else {
        return expect(expected, bare).map(Some).parse(input);
    };
    match found.0.can_be_refused().then(|| completed(found, input).parse(arguments)) {
        Some(Ok((rest, Clause::Statement(kind)))) => Ok((rest, Some(kind))),
        Some(Err(_)) if may_be_junk => rest.map(|_| None).parse(input),
        Some(Err(error)) => Err(error),
        Some(Ok(_)) | None => Err(input.take(1).are(SyntaxErrorKind::CannotFail)),
    }
}

/// What the grammar would take after these words of a statement.
pub(crate) fn what_may_follow(words: &[Token<'_>], line: SourceLine<'_>) -> Vec<Expected> {
    let expectations = RefCell::default();
    let _ = TokenList::new(words, line).noting(&expectations).read(clause);
    expectations.into_inner()
}

/// `move`, `save!`
fn command(input: Tokens<'_>) -> Parsed<'_, (&'static Command, Existing)> {
    token(Expected::Command, |word| {
        let existing = if word.text.ends_with('!') { Existing::Replace } else { Existing::Refuse };
        Some((word.command()?, existing))
    })
    .parse(input)
}

/// All that follows a command. After its name, no other rule is tried.
fn completed<'a>(
    (command, existing): (&'static Command, Existing),
    whole: Tokens<'a>,
) -> impl Rule<'a, Clause> {
    move |input: Tokens<'a>| {
        let parsed =
            terminated(|input| arguments(command.keyword, existing, whole, input), end_of(Expected::End))
                .parse(input);
        parsed.map_err(|error| match error {
            nom::Err::Error(error) | nom::Err::Failure(error) => {
                nom::Err::Failure(input.blame(error, command))
            }
            incomplete @ nom::Err::Incomplete(_) => incomplete,
        })
    }
}

/// `whole` begins with the command, and `input` after it.
fn arguments<'w>(
    command: Keyword,
    existing: Existing,
    whole: Tokens<'w>,
    input: Tokens<'w>,
) -> Parsed<'w, Clause> {
    fn kind<'a>(input: Tokens<'a>, rule: impl Rule<'a, StatementKind>) -> Parsed<'a, Clause> {
        rule.map(Clause::Statement).parse(input)
    }
    fn action<'a>(input: Tokens<'a>, rule: impl Rule<'a, Action>) -> Parsed<'a, Clause> {
        kind(input, rule.map(StatementKind::Action))
    }
    fn open<'a>(input: Tokens<'a>, rule: impl Rule<'a, BlockHead>) -> Parsed<'a, Clause> {
        rule.map(Box::new).map(Clause::Open).parse(input)
    }
    let alone = |kind| Ok((input, Clause::Statement(kind)));
    let file = || file_name.map(Box::new);
    let write = |document| action(input, file().map(|name| Action::Write(document, existing, name)));
    match command {
        Keyword::Deal => action(input, deal.map(Box::new).map(Action::Deal)),
        Keyword::Move => action(input, moves),
        Keyword::Next => {
            action(input, opt(keyword("winnable")).map(|word| Action::Next { is_winnable: word.is_some() }))
        }
        Keyword::Resume => action(input, unless_ended(argument).map(Action::Resume)),
        Keyword::Keep => action(input, keep.map(Box::new).map(Action::Keep)),
        Keyword::Nudge => alone(StatementKind::Print(Print::Nudge)),
        Keyword::Review => alone(StatementKind::Print(Print::Review)),
        Keyword::Stats => alone(StatementKind::Print(Print::Stats)),
        Keyword::Flip => action(input, unless_ended(argument).map(Action::Flip)),
        Keyword::Play => action(input, any_text.map(Action::Play)),
        Keyword::Objective => action(input, objective.map(Box::new).map(Action::Objective)),
        Keyword::Place if existing == Existing::Replace => action(input, argument.map(Action::Replace)),
        Keyword::Place => {
            action(input, alt((keyword("random").map(|()| Action::PlaceRandom), argument.map(Action::Place))))
        }
        Keyword::Remove => action(input, argument.map(Action::Remove)),
        Keyword::Book => action(input, file().map(Action::Book)),
        Keyword::Solve => action(input, unless_ended(argument).map(Action::Solve)),
        Keyword::Undo => action(input, unless_ended(argument).map(Action::Undo)),
        Keyword::Redo => action(input, unless_ended(argument).map(Action::Redo)),
        Keyword::Restart => alone(StatementKind::Action(Action::Restart)),
        Keyword::Game => action(input, argument.map(Action::Game)),
        Keyword::Budget => action(input, argument.map(Action::Budget)),
        Keyword::Save => write(Document::SavedGame),
        Keyword::Record => write(Document::Recording),
        Keyword::Draw => write(Document::Drawing),
        Keyword::Show => kind(input, show.map(StatementKind::Print)),
        Keyword::Echo => kind(input, text.map(Print::Echo).map(StatementKind::Print)),
        Keyword::Help => {
            kind(input, unless_ended(argument.map(Box::new)).map(Print::Help).map(StatementKind::Print))
        }
        Keyword::Load => kind(input, file().map(StatementKind::Load)),
        Keyword::Quit | Keyword::Exit => alone(StatementKind::Quit(command)),
        Keyword::Check => kind(input, unless_ended(check).map(StatementKind::Check)),
        Keyword::Test => kind(input, test_name.map(StatementKind::Test)),
        Keyword::Skip => kind(input, text.map(StatementKind::Skip)),
        Keyword::Todo => kind(input, text.map(StatementKind::Todo)),
        Keyword::Let => kind(input, assignment.map(Box::new).map(StatementKind::Let)),

        Keyword::Break => alone(StatementKind::Break),
        Keyword::Continue => alone(StatementKind::Continue),
        Keyword::Return => kind(input, unless_ended(value.map(Box::new)).map(StatementKind::Return)),
        Keyword::Vars => alone(StatementKind::Print(Print::Vars)),
        Keyword::For => open(input, for_head),
        Keyword::While => open(input, condition.map(BlockHead::While)),
        Keyword::If => open(input, condition.map(BlockHead::If)),
        Keyword::Def => open(input, def_head),
        Keyword::Else => else_head.map(|condition| Clause::Else(condition.map(Box::new))).parse(input),
        Keyword::End => Ok((input, Clause::End)),
        Keyword::Query(QueryName::Rules) => kind(
            input,
            unless_ended(rules).map(|rules| {
                rules.map_or(StatementKind::Value(Box::new(Expression::Query(Query::Rules))), |rules| {
                    StatementKind::Action(Action::Rules(Box::new(rules)))
                })
            }),
        ),
        Keyword::Do | Keyword::Query(_) => kind(whole, value_alone),
    }
}

/// `show`, `show pieces`, `show a`
fn show(input: Tokens<'_>) -> Parsed<'_, Print> {
    let what = alt((keyword("pieces").map(|()| Print::ShowPieces), argument.map(Print::ShowTile)));
    unless_ended(what).map(|what| what.unwrap_or(Print::Show)).parse(input)
}
