//! The grammar's entry points, which parse a whole statement by choosing a rule from its first word.

use std::cell::RefCell;

use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::action::{bare_action, deal, keep, moves, objective};
use super::argument::argument;
use super::block::{assignment, def_head, else_head, for_head};
use super::combinators::{end, end_expecting, expect, keyword, token, unless_ended};
use super::condition::{check, condition};
use super::expression::{one_word, sum, value};
use super::input::{Parsed, Rule, TokenList, Tokens};
use super::rules::rules;
use super::text::{any_text, file_name, test_name, text};
use super::unspaced_operator::reject_unspaced_operator;
use crate::lang::commands::{Query, QueryName};
use crate::lang::tree::{Action, BlockHead, Condition, Document, Existing, Expression, Print, StatementKind};
use crate::lang::{Code, Command, Expected, Keyword, SyntaxErrorKind, Token};
use crate::text::SourceLine;

/// The parsed text between two line ends or semicolons. The `parser` nests these into blocks.
pub(crate) enum Clause {
    /// A complete statement.
    Statement(StatementKind),
    /// The first line of an `if`, a loop or a procedure.
    BlockHead(Box<BlockHead>),
    /// `else`, with the condition of an `else if`.
    Else(Option<Box<Condition>>),
    End,
}

/// A command's name as it is written: `move`, `save!`.
#[derive(Clone, Copy)]
struct CommandWord {
    command: &'static Command,
    /// [`Existing::Replace`] if the name ends in `!`.
    existing: Existing,
}

/// Parses one clause: a command with its arguments, or a statement with no command, such as `b1 d3`.
pub(crate) fn clause(input: Tokens<'_>) -> Parsed<'_, Clause> {
    let with_command = command.flat_map(|word| rest_of_command(word, input));
    expect(Expected::Command, alt((with_command, bare_statement.map(Clause::Statement)))).parse(input)
}

/// Parses a statement that begins with no command: `b1 d3`, `b00W e01S`, `$n + 1`, `"some text"`.
fn bare_statement(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let text = one_word(token(Expected::Value, |word| word.is_quoted().then_some(())));
    let text = terminated(text, end).map(|text| StatementKind::Value(Box::new(text)));
    alt((bare_action.map(StatementKind::Action), value_alone, text)).parse(input)
}

/// Parses an expression that is a whole statement: `score - 1`, `$x`, `do rate 100 18`.
fn value_alone(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    preceded(reject_unspaced_operator, sum).map(Box::new).map(StatementKind::Value).parse(input)
}

/// Parses the cards on an indented line under a deal.
pub(crate) fn deal_continuation(input: Tokens<'_>) -> Parsed<'_, Clause> {
    argument
        .map(|cards| Clause::Statement(StatementKind::Action(Action::DealContinuation(cards))))
        .parse(input)
}

/// Parses the statement after `fails` and its error `code`, if it has one. After `fails malformed`, a command
/// whose arguments do not parse is no error, and gives `None`.
pub(super) fn statement_after_fails(
    input: Tokens<'_>,
    code: Option<Code>,
) -> Parsed<'_, Option<StatementKind>> {
    let Ok((arguments, word)) = command(input) else {
        let expected = if code.is_some() { Expected::Command } else { Expected::CodeOrCommand };
        return expect(expected, bare_statement).map(Some).parse(input);
    };

    let cannot_fail = || input.take(1).fail_with(SyntaxErrorKind::CannotFail);
    if !word.command.may_follow_fails() {
        return Err(cannot_fail());
    }
    match rest_of_command(word, input).parse(arguments) {
        Ok((rest, Clause::Statement(kind))) => Ok((rest, Some(kind))),
        Ok(_) => Err(cannot_fail()),
        Err(_) if code == Some(Code::Malformed) => rest.map(|_| None).parse(input),
        Err(error) => Err(error),
    }
}

/// Returns what the grammar would accept after the first `words` of a statement, for completion.
///
/// This parses the words, discards the result, and keeps what the rules looked for after the last word.
/// `deal 7` gives the keyword `cards`, and `deal 7 cards` gives a number. The list may have duplicates. The
/// [`input`](super::input) module explains how it is recorded.
pub(crate) fn what_may_follow(words: &[Token<'_>], line: SourceLine<'_>) -> Vec<Expected> {
    let expectations = RefCell::default();
    let _ = TokenList::new(words, line).recording_into(&expectations).parse_all(clause);
    expectations.into_inner()
}

/// Parses a command's name: `move`, `save!`.
fn command(input: Tokens<'_>) -> Parsed<'_, CommandWord> {
    token(Expected::Command, |word| {
        let existing = if word.text.ends_with('!') { Existing::Replace } else { Existing::Refuse };
        Some(CommandWord { command: word.command()?, existing })
    })
    .parse(input)
}

/// Parses everything after a command's name. Any error is final, and is attributed to the command. `whole` is
/// the statement with that name still in front.
fn rest_of_command<'a>(word: CommandWord, whole: Tokens<'a>) -> impl Rule<'a, Clause> {
    move |input: Tokens<'a>| {
        let parsed =
            terminated(|input| arguments(word, whole, input), end_expecting(Expected::End)).parse(input);
        parsed.map_err(|error| match error {
            nom::Err::Error(error) | nom::Err::Failure(error) => {
                nom::Err::Failure(input.attribute_to(error, word.command))
            }
            incomplete @ nom::Err::Incomplete(_) => incomplete,
        })
    }
}

/// Parses `input` with `rule`, and wraps the statement as a clause.
fn statement<'a>(input: Tokens<'a>, rule: impl Rule<'a, StatementKind>) -> Parsed<'a, Clause> {
    rule.map(Clause::Statement).parse(input)
}

/// Parses `input` with `rule`, and wraps the action as a clause.
fn action<'a>(input: Tokens<'a>, rule: impl Rule<'a, Action>) -> Parsed<'a, Clause> {
    statement(input, rule.map(StatementKind::Action))
}

/// Parses `input` with `rule`, and wraps the block's first line as a clause.
fn block_head<'a>(input: Tokens<'a>, rule: impl Rule<'a, BlockHead>) -> Parsed<'a, Clause> {
    rule.map(Box::new).map(Clause::BlockHead).parse(input)
}

/// Parses a command's arguments with the rule for that command.
///
/// `input` begins after the command's name, and `whole` begins with it. A query or a `do` is parsed again
/// from `whole`, because it may be only the start of an expression, as in `score - 1`.
fn arguments<'a>(word: CommandWord, whole: Tokens<'a>, input: Tokens<'a>) -> Parsed<'a, Clause> {
    let CommandWord { command, existing } = word;
    let without_arguments = |kind| Ok((input, Clause::Statement(kind)));
    let file = || file_name.map(Box::new);
    let write = |document| action(input, file().map(|name| Action::Write(document, existing, name)));

    match command.keyword {
        Keyword::Deal => action(input, deal.map(Box::new).map(Action::Deal)),
        Keyword::Move => action(input, moves),
        Keyword::Next => {
            action(input, opt(keyword("winnable")).map(|word| Action::Next { is_winnable: word.is_some() }))
        }
        Keyword::Resume => action(input, unless_ended(argument).map(Action::Resume)),
        Keyword::Keep => action(input, keep.map(Box::new).map(Action::Keep)),
        Keyword::Nudge => without_arguments(StatementKind::Print(Print::Nudge)),
        Keyword::Review => without_arguments(StatementKind::Print(Print::Review)),
        Keyword::Stats => without_arguments(StatementKind::Print(Print::Stats)),
        Keyword::Flip => action(input, unless_ended(argument).map(Action::Flip)),
        Keyword::Play => action(input, any_text.map(Action::Play)),
        Keyword::Objective => action(input, objective.map(Box::new).map(Action::Objective)),
        Keyword::Place if existing == Existing::Replace => action(input, argument.map(Action::ForcePlace)),
        Keyword::Place => {
            action(input, alt((keyword("random").map(|()| Action::PlaceRandom), argument.map(Action::Place))))
        }
        Keyword::Remove => action(input, argument.map(Action::Remove)),
        Keyword::Book => action(input, file().map(Action::Book)),
        Keyword::Solve => action(input, unless_ended(argument).map(Action::Solve)),
        Keyword::Undo => action(input, unless_ended(argument).map(Action::Undo)),
        Keyword::Redo => action(input, unless_ended(argument).map(Action::Redo)),
        Keyword::Restart => without_arguments(StatementKind::Action(Action::Restart)),
        Keyword::Game => action(input, argument.map(Action::Game)),
        Keyword::Budget => action(input, argument.map(Action::Budget)),
        Keyword::Save => write(Document::SavedGame),
        Keyword::Record => write(Document::Recording),
        Keyword::Draw => write(Document::Drawing),
        Keyword::Show => statement(input, show.map(StatementKind::Print)),
        Keyword::Echo => statement(input, text.map(Print::Echo).map(StatementKind::Print)),
        Keyword::Help => {
            statement(input, unless_ended(argument.map(Box::new)).map(Print::Help).map(StatementKind::Print))
        }
        Keyword::Load => statement(input, file().map(StatementKind::Load)),
        Keyword::Quit | Keyword::Exit => without_arguments(StatementKind::Quit(command.keyword)),
        Keyword::Check => statement(input, unless_ended(check).map(StatementKind::Check)),
        Keyword::Test => statement(input, test_name.map(StatementKind::Test)),
        Keyword::Skip => statement(input, text.map(StatementKind::Skip)),
        Keyword::Todo => statement(input, text.map(StatementKind::Todo)),
        Keyword::Let => statement(input, assignment.map(Box::new).map(StatementKind::Let)),
        Keyword::Break => without_arguments(StatementKind::Break),
        Keyword::Continue => without_arguments(StatementKind::Continue),
        Keyword::Return => statement(input, unless_ended(value.map(Box::new)).map(StatementKind::Return)),
        Keyword::Vars => without_arguments(StatementKind::Print(Print::Vars)),
        Keyword::For => block_head(input, for_head),
        Keyword::While => block_head(input, condition.map(BlockHead::While)),
        Keyword::If => block_head(input, condition.map(BlockHead::If)),
        Keyword::Def => block_head(input, def_head),
        Keyword::Else => else_head.map(|condition| Clause::Else(condition.map(Box::new))).parse(input),
        Keyword::End => Ok((input, Clause::End)),
        Keyword::Query(QueryName::Rules) => statement(input, rules_query_or_action),
        Keyword::Do | Keyword::Query(_) => statement(whole, value_alone),
    }
}

/// Parses what follows `rules`, which is a query by itself and an action with any words after it.
fn rules_query_or_action(input: Tokens<'_>) -> Parsed<'_, StatementKind> {
    let (rest, words) = unless_ended(rules).parse(input)?;
    let kind = match words {
        Some(words) => StatementKind::Action(Action::Rules(Box::new(words))),
        None => StatementKind::Value(Box::new(Expression::Query(Query::Rules))),
    };
    Ok((rest, kind))
}

/// Parses what follows `show`: nothing, `pieces` or a tile.
fn show(input: Tokens<'_>) -> Parsed<'_, Print> {
    let what = alt((keyword("pieces").map(|()| Print::ShowPieces), argument.map(Print::ShowTile)));
    unless_ended(what).map(|what| what.unwrap_or(Print::Show)).parse(input)
}
