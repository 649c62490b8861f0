//! Queries, and the rules that the table of commands names for their arguments.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not, opt, peek, verify};
use nom::sequence::preceded;

pub(crate) use super::argument::argument;
use super::combinators::{expect, forbid, keyword, spanned, token};
use super::expression::{call, item, nested, run_of};
use super::input::{Parsed, Rule, Tokens};
use crate::lang::commands::QueryName;
use crate::lang::tree::{Anchor, Coordinates, Expression, Operands};
use crate::lang::{Arg, Expected, Keyword, Query, SyntaxErrorKind, Token};

fn query_name(input: Tokens<'_>) -> Parsed<'_, QueryName> {
    token(Expected::Query, |word| match word.command()?.keyword {
        Keyword::Query(name) => Some(name),
        _ => None,
    })
    .parse(input)
}

/// `score`, `pile a`, `count moves`
pub(super) fn query(input: Tokens<'_>) -> Parsed<'_, Query> {
    query_name.flat_map(|name| cut(move |input| name.parse_argument(input))).parse(input)
}

/// `2 0`
pub(crate) fn point(input: Tokens<'_>) -> Parsed<'_, Box<Arg<Coordinates>>> {
    argument.map(Box::new).parse(input)
}

/// `2 0`, `at 2 0`
pub(crate) fn anchor(input: Tokens<'_>) -> Parsed<'_, Box<Anchor>> {
    (opt(keyword("at")), argument)
        .map(|(at, cell)| Box::new(Anchor { is_corner: at.is_some(), cell }))
        .parse(input)
}

/// `HK`, `first table`
pub(crate) fn card(input: Tokens<'_>) -> Parsed<'_, Operands> {
    operand(expect(Expected::Card, part)).parse(input)
}

/// `4 9 2`, `$most score`
pub(crate) fn numbers(input: Tokens<'_>) -> Parsed<'_, Operands> {
    operand(parts).parse(input)
}

/// `2 table`
pub(crate) fn index_and_list(input: Tokens<'_>) -> Parsed<'_, Operands> {
    (spanned(expect(Expected::Number, part)), spanned(parts))
        .map(|(index, list)| Operands([index, list].into()))
        .parse(input)
}

fn operand<'a>(rule: impl Rule<'a, Expression>) -> impl Rule<'a, Operands> {
    spanned(rule).map(|only| Operands([only].into()))
}

/// `table`, `do scores`, `$line`, `HK`, `(VALUE)`
fn part(input: Tokens<'_>) -> Parsed<'_, Expression> {
    alt((nested(query).map(Expression::Query), call, item)).parse(input)
}

/// `4 9 2`, `$most score`. A later part that takes values of its own needs brackets.
fn parts(input: Tokens<'_>) -> Parsed<'_, Expression> {
    let is_simple = |name: &QueryName| name.command().forms == [""];
    let simple_query = preceded(peek(verify(query_name, is_simple)), query).map(Expression::Query);
    run_of(input, expect(Expected::List, part), alt((simple_query, preceded(not(query_name), item))))
}

/// `moves`, `$line`, `b1 d3`
pub(crate) fn list(input: Tokens<'_>) -> Parsed<'_, Operands> {
    let is_no_list = |name: &QueryName| name.kind().is_some_and(|kind| !kind.is_listed());
    forbid(verify(query_name, is_no_list), |_| SyntaxErrorKind::NoList).parse(input)?;
    let is_written = |word: &Token<'_>| word.command().is_none() && !word.has_dollar() && !word.is("(");
    if input.tokens().first().is_some_and(is_written) {
        operand(parts).parse(input)
    } else {
        operand(expect(Expected::List, part)).parse(input)
    }
}
