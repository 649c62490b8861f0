//! The rules for conditions, which follow `check`, `if` and `while`. `not` binds tightest, and `or` loosest.

use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{Input, Parser};

use super::combinators::{before, expect, keyword, named, repeated, spanned};
use super::expression::{one_word, sum};
use super::input::{Parsed, Tokens};
use super::literal::right_side;
use super::statement::statement_after_fails;
use super::unspaced_operator::reject_unspaced_operator;
use crate::lang::tree::{Comparison, Condition, Expression, Fails, Relation};
use crate::lang::{Code, Expected, Kind, Status, SyntaxErrorKind, Token, TokenKind};

/// A condition on the heap. A comparison is large, and would otherwise be copied up through every rule here.
type BoxedCondition = Box<Condition>;

/// Parses the condition of a `check`, which may also be `VALUE = ?` if that is the whole of it.
pub(super) fn check(input: Tokens<'_>) -> Parsed<'_, BoxedCondition> {
    match disjunction(input)? {
        (rest, found) if found.is_blank() || !found.any_leaf(Condition::is_blank) => Ok((rest, found)),
        _ => Err(input.fail_with(SyntaxErrorKind::BlankInCondition)),
    }
}

/// Parses a condition in which `= ?` is not allowed, such as that of an `if` or a `while`.
pub(crate) fn condition(input: Tokens<'_>) -> Parsed<'_, Condition> {
    match disjunction(input)? {
        (_, found) if found.any_leaf(Condition::is_blank) => {
            Err(input.fail_with(SyntaxErrorKind::BlankInCondition))
        }
        (rest, found) => Ok((rest, *found)),
    }
}

/// Parses one or more conditions joined by `or`.
fn disjunction(input: Tokens<'_>) -> Parsed<'_, BoxedCondition> {
    joined_by(input, "or", conjunction, Condition::Any)
}

/// Parses one or more conditions joined by `and`.
fn conjunction(input: Tokens<'_>) -> Parsed<'_, BoxedCondition> {
    joined_by(input, "and", negation, Condition::All)
}

/// Parses one or more `part`s with `connective` between them. Two or more are combined by `join`.
fn joined_by<'a>(
    input: Tokens<'a>,
    connective: &'static str,
    part: impl Fn(Tokens<'a>) -> Parsed<'a, BoxedCondition>,
    join: fn(Vec<Condition>) -> Condition,
) -> Parsed<'a, BoxedCondition> {
    let (rest, first) = part(input)?;
    let (rest, others) = repeated(preceded(keyword(connective), cut(part))).parse(rest)?;
    if others.is_empty() {
        return Ok((rest, first));
    }
    Ok((rest, Box::new(join([first].into_iter().chain(others).map(|part| *part).collect()))))
}

/// Parses a simple condition with any number of `not`s before it.
fn negation(input: Tokens<'_>) -> Parsed<'_, BoxedCondition> {
    match many0_count(keyword("not")).parse(input)? {
        (_, 0) => simple_condition(input),
        (rest, times) => spanned(simple_condition.map(|inner| *inner))
            .map(|inner| Box::new(Condition::Not { times, inner: Box::new(inner) }))
            .parse(rest),
    }
}

/// Parses a condition with no `not`, `and` or `or`: `solved`, `score = 3`, `do red HK`,
/// `fails no-match move c1`.
fn simple_condition(input: Tokens<'_>) -> Parsed<'_, BoxedCondition> {
    let form = alt((
        spanned(named(Expected::Status, &Status::ALL, Status::name)).map(Condition::Status).map(Box::new),
        preceded(keyword("fails"), cut(fails)).map(Condition::Fails).map(Box::new),
        comparison,
        spanned(one_word(alt((keyword("yes"), keyword("no"))))).map(Condition::Answer).map(Box::new),
    ));
    expect(Expected::Condition, form).parse(input)
}

/// Parses a comparison, such as `score < 5` or `moves has b1`, or an expression that may be `yes` or `no`.
fn comparison(input: Tokens<'_>) -> Parsed<'_, BoxedCondition> {
    let is_relation = |token: &Token<'_>| token.kind == TokenKind::Sign && !token.is("(") && !token.is(")");
    let before_relation = input.take(input.position(is_relation).unwrap_or(0));
    reject_unspaced_operator(before_relation)?;
    let (input, left) = spanned(sum).parse(input)?;

    let may_be_answer = !matches!(left.value, Expression::Number(_))
        && left.value.kind().is_none_or(|kind| kind == Kind::Answer);
    let (rest, relation) = match cut(named(Expected::Relation, &Relation::ALL, Relation::sign)).parse(input) {
        Err(_) if may_be_answer && input.tokens().first().is_none_or(is_connective) => {
            return Ok((input, Box::new(Condition::Answer(left))));
        }
        found => found?,
    };
    if left.value.kind().is_some_and(|kind| !relation.applies_to(kind)) {
        return Err(input.take(1).fail_with(SyntaxErrorKind::WrongRelation(relation)));
    }

    let (rest, right) =
        cut(spanned(before(is_connective, |input| right_side(input, &left.value, relation)))).parse(rest)?;
    Ok((rest, Box::new(Condition::Compare(Comparison { left, relation, right }))))
}

fn is_connective(word: &Token<'_>) -> bool {
    word.is("and") || word.is("or")
}

/// Parses what follows `fails`: `[CODE] STATEMENT`.
fn fails(input: Tokens<'_>) -> Parsed<'_, Fails> {
    let (input, code) = opt(named(Expected::CodeOrCommand, Code::ALL, Code::name)).parse(input)?;
    let (rest, statement) = statement_after_fails(input, code)?;

    let command = input.tokens().first().filter(|first| first.command().is_some()).map(|first| first.span);
    Ok((rest, Fails { code, statement, command, span: input.span() }))
}
