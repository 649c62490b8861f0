//! What follows `check`.

use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;
use nom::{Input, Parser};

use super::expected::expected;
use super::input::{Parsed, Tokens};
use super::query::query;
use super::statement::refusable;
use super::words::{expect, keyword, named, spanned};
use crate::lang::tree::{Comparison, Condition, Expression, Fails, Relation};
use crate::lang::{Code, Status, SyntaxErrorKind, Wanted};

/// `solved`, `score = 3`, `fails no-match move c1`
pub(super) fn condition(input: Tokens<'_>) -> Parsed<'_, Condition> {
    let form = alt((
        comparison.map(Condition::Compare),
        named(Wanted::Status, &Status::ALL, Status::name).map(Condition::Status),
        preceded(keyword("fails"), cut(fails)).map(Condition::Fails),
    ));
    expect(Wanted::Check, form).parse(input)
}

/// `QUERY = VALUE`, `QUERY < N`, `QUERY has ITEM...`
fn comparison(input: Tokens<'_>) -> Parsed<'_, Comparison> {
    let (input, left) = spanned(query.map(Expression::Query)).parse(input)?;
    let (rest, relation) = cut(named(Wanted::Relation, &Relation::ALL, Relation::sign)).parse(input)?;
    if left.value.kind().is_some_and(|kind| !relation.suits(kind)) {
        return Err(input.take(1).are(SyntaxErrorKind::WrongRelation(relation)));
    }
    let (rest, right) = cut(spanned(|input| expected(input, &left.value, relation))).parse(rest)?;
    Ok((rest, Comparison { left, relation, right }))
}

/// `fails [CODE] STATEMENT`
fn fails(input: Tokens<'_>) -> Parsed<'_, Fails> {
    let (input, code) = opt(named(Wanted::CodeOrCommand, Code::ALL, Code::name)).parse(input)?;
    let wanted = if code.is_some() { Wanted::Command } else { Wanted::CodeOrCommand };
    let (rest, statement) = refusable(input, wanted, code == Some(Code::Malformed))?;
    Ok((rest, Fails { code, statement, span: input.span() }))
}
