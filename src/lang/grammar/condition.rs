//! Conditions: what follows `check`, `if` and `while`.

use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{Input, Parser};

use super::combinators::{before, expect, keyword, named, spanned};
use super::expression::{one_word, sum};
use super::input::{Parsed, Tokens};
use super::statement::refusable;
use super::unspaced_operator::no_cramped_sum;
use crate::lang::grammar::combinators::repeated;
use crate::lang::grammar::literal::right_side;
use crate::lang::tree::{Comparison, Condition, Expression, Fails, Relation};
use crate::lang::{Code, Expected, Kind, Status, SyntaxErrorKind, Token, TokenKind};

/// A comparison is large, and is handed up through every rule here.
type Boxed = Box<Condition>;

/// `CONDITION`, `QUERY = ?`
pub(super) fn check(input: Tokens<'_>) -> Parsed<'_, Boxed> {
    match any(input)? {
        (rest, found) if found.is_blank() || !found.has_part(Condition::is_blank) => Ok((rest, found)),
        _ => Err(input.are(SyntaxErrorKind::BlankInCondition)),
    }
}

/// `CONDITION`
pub(crate) fn condition(input: Tokens<'_>) -> Parsed<'_, Condition> {
    match any(input)? {
        (_, found) if found.has_part(Condition::is_blank) => {
            Err(input.are(SyntaxErrorKind::BlankInCondition))
        }
        (rest, found) => Ok((rest, *found)),
    }
}

/// `A or B`
fn any(input: Tokens<'_>) -> Parsed<'_, Boxed> {
    joined(input, "or", all, Condition::Any)
}

/// `A and B`
fn all(input: Tokens<'_>) -> Parsed<'_, Boxed> {
    joined(input, "and", negated, Condition::All)
}
fn joined<'a>(
    input: Tokens<'a>,
    link: &'static str,
    part: impl Fn(Tokens<'a>) -> Parsed<'a, Boxed>,
    join: fn(Vec<Condition>) -> Condition,
) -> Parsed<'a, Boxed> {
    let (rest, first) = part(input)?;

    let (rest, others) = repeated(preceded(keyword(link), cut(part))).parse(rest)?;
    if others.is_empty() {
        return Ok((rest, first));
    }
    Ok((rest, Box::new(join([first].into_iter().chain(others).map(|part| *part).collect()))))
}

/// `not A`
fn negated(input: Tokens<'_>) -> Parsed<'_, Boxed> {
    match many0_count(keyword("not")).parse(input)? {
        (_, 0) => simple(input),
        (rest, times) => spanned(simple.map(|inner| *inner))
            .map(|inner| Box::new(Condition::Not { times, inner: Box::new(inner) }))
            .parse(rest),
    }
}

/// `solved`, `score = 3`, `do red HK`, `fails no-match move c1`
fn simple(input: Tokens<'_>) -> Parsed<'_, Boxed> {
    let form = alt((
        spanned(named(Expected::Status, &Status::ALL, Status::name)).map(Condition::Status).map(Box::new),
        preceded(keyword("fails"), cut(fails)).map(Condition::Fails).map(Box::new),
        comparison,
        spanned(one_word(alt((keyword("yes"), keyword("no"))))).map(Condition::Answer).map(Box::new),
    ));
    expect(Expected::Check, form).parse(input)
}

/// `VALUE`, `VALUE = VALUE`, `VALUE < VALUE`, `LIST has ITEM...`
fn comparison(input: Tokens<'_>) -> Parsed<'_, Boxed> {
    let is_relation = |token: &Token<'_>| token.kind == TokenKind::Sign && !token.is("(") && !token.is(")");
    no_cramped_sum(input.take(input.position(is_relation).unwrap_or(0)))?;
    let (input, left) = spanned(sum).parse(input)?;
    let is_link = |word: &Token<'_>| word.is("and") || word.is("or");
    let may_be_answer = !matches!(left.value, Expression::Number(_))
        && left.value.kind().is_none_or(|kind| kind == Kind::Answer);
    let (rest, relation) = match cut(named(Expected::Relation, &Relation::ALL, Relation::sign)).parse(input) {
        Err(_) if may_be_answer && input.tokens().first().is_none_or(is_link) => {
            return Ok((input, Box::new(Condition::Answer(left))));
        }
        found => found?,
    };
    if left.value.kind().is_some_and(|kind| !relation.suits(kind)) {
        return Err(input.take(1).are(SyntaxErrorKind::WrongRelation(relation)));
    }

    let (rest, right) =
        cut(spanned(before(is_link, |input| right_side(input, &left.value, relation)))).parse(rest)?;
    Ok((rest, Box::new(Condition::Compare(Comparison { left, relation, right }))))
}

/// `fails [CODE] STATEMENT`
fn fails(input: Tokens<'_>) -> Parsed<'_, Fails> {
    let (input, code) = opt(named(Expected::CodeOrCommand, Code::ALL, Code::name)).parse(input)?;
    let expected = if code.is_some() { Expected::Command } else { Expected::CodeOrCommand };
    let (rest, statement) = refusable(input, expected, code == Some(Code::Malformed))?;
    Ok((
        rest,
        Fails {
            code,
            statement,
            command: input.tokens().first().filter(|first| first.command().is_some()).map(|first| first.span),
            span: input.span(),
        },
    ))
}
