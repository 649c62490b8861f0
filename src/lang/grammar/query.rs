//! Queries, and the rules that the table of commands names for their arguments.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not, opt, peek, verify};
use nom::sequence::preceded;

pub(crate) use super::argument::argument;
use super::combinators::{expect, forbid, keyword, spanned, token};
use super::expression::{call, item, nested, one_or_list};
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

/// Parses a query with its argument: `score`, `pile a`, `count moves`.
pub(super) fn query(input: Tokens<'_>) -> Parsed<'_, Query> {
    query_name.flat_map(|name| cut(move |input| name.parse_argument(input))).parse(input)
}

/// Parses the point that `island` takes: `2 0`.
pub(crate) fn point(input: Tokens<'_>) -> Parsed<'_, Box<Arg<Coordinates>>> {
    argument.map(Box::new).parse(input)
}

/// Parses the cell that `candidates` takes: `2 0` or `at 2 0`.
pub(crate) fn anchor(input: Tokens<'_>) -> Parsed<'_, Box<Anchor>> {
    (opt(keyword("at")), argument)
        .map(|(at, cell)| Box::new(Anchor { is_corner: at.is_some(), cell }))
        .parse(input)
}

/// Parses the card that `suit` and `rank` take: `HK`, `first table`.
pub(crate) fn card(input: Tokens<'_>) -> Parsed<'_, Operands> {
    single_operand(expect(Expected::Card, part)).parse(input)
}

/// Parses the move that `distance`, `source` and `target` take: `d3`, `$m`, `first moves`.
pub(crate) fn a_move(input: Tokens<'_>) -> Parsed<'_, Operands> {
    single_operand(expect(Expected::Move, part)).parse(input)
}

/// Parses the numbers that `min`, `max` and `sum` take: `4 9 2`, `$most score`.
pub(crate) fn numbers(input: Tokens<'_>) -> Parsed<'_, Operands> {
    single_operand(parts).parse(input)
}

/// Parses the index and the list that `item` takes: `2 table`.
pub(crate) fn index_and_list(input: Tokens<'_>) -> Parsed<'_, Operands> {
    (spanned(expect(Expected::Number, part)), spanned(parts))
        .map(|(index, list)| Operands([index, list].into()))
        .parse(input)
}

/// Parses `rule` as a query's only operand.
fn single_operand<'a>(rule: impl Rule<'a, Expression>) -> impl Rule<'a, Operands> {
    spanned(rule).map(|only| Operands([only].into()))
}

/// Parses one expression in a query's argument: `table`, `do scores`, `$line`, `HK` or `(VALUE)`.
fn part(input: Tokens<'_>) -> Parsed<'_, Expression> {
    alt((nested(query).map(Expression::Query), call, item)).parse(input)
}

/// Parses one or more expressions as a list: `4 9 2`, `$most score`. After the first, a query that takes
/// arguments of its own needs brackets.
fn parts(input: Tokens<'_>) -> Parsed<'_, Expression> {
    let is_simple = |name: &QueryName| name.command().forms == [""];
    let simple_query = preceded(peek(verify(query_name, is_simple)), query).map(Expression::Query);
    one_or_list(input, expect(Expected::List, part), alt((simple_query, preceded(not(query_name), item))))
}

/// Parses the list that `count`, `first` and `last` take: `moves`, `$line`, `b1 d3`. A query that never gives
/// a list, such as `score`, is an error.
pub(crate) fn list(input: Tokens<'_>) -> Parsed<'_, Operands> {
    let is_no_list = |name: &QueryName| name.kind().is_some_and(|kind| !kind.is_listed());
    forbid(verify(query_name, is_no_list), |_| SyntaxErrorKind::NotAList).parse(input)?;
    let is_written = |word: &Token<'_>| word.command().is_none() && !word.has_dollar() && !word.is("(");
    if input.tokens().first().is_some_and(is_written) {
        single_operand(parts).parse(input)
    } else {
        single_operand(expect(Expected::List, part)).parse(input)
    }
}
