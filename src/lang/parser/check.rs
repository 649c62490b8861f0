//! What follows `check`.

use super::expected::expected;
use super::query::query;
use super::statement::{bare_action, statement};
use super::{Parse, Words};
use crate::lang::mistake::{Mistake, Wanted};
use crate::lang::{Check, Code, Command, Comparison, Fails, Group, Keyword, Relation, Status, SyntaxError};

pub(super) fn check(words: &mut Words<'_>) -> Parse<Check> {
    if words.is_done() {
        return Ok(Check::Describe);
    }
    if let Some(status) = words.one_of(Status::ALL, Status::name) {
        return Ok(Check::Status(status));
    }
    if words.keyword("fails") {
        return Ok(Check::Fails(Box::new(fails(words)?)));
    }
    let start = words.next_span();
    let query = query(words, Wanted::Check)?;
    let (query_span, relation_span) = (words.span_since(start), words.next_span());
    let relation =
        words.one_of(Relation::ALL, Relation::sign).ok_or_else(|| words.wanted(Wanted::Relation))?;
    if !relation.suits(query) {
        return Err(SyntaxError::new(Mistake::WrongRelation(relation), relation_span));
    }
    let expected_span = words.rest_span();
    let expected = expected(words, query, relation)?;
    Ok(Check::Compare(Comparison { query, query_span, relation, expected, expected_span }))
}

fn fails(words: &mut Words<'_>) -> Parse<Fails> {
    let code = words.one_of(Code::ALL.iter().copied(), Code::name);
    let span = words.rest_span();
    let Some(command) = words.peek().and_then(Command::named) else {
        let wanted = if code.is_some() { Wanted::Command } else { Wanted::CodeOrCommand };
        return Ok(Fails { code, statement: Ok(bare_action(words, wanted)?), span });
    };
    if command.group == Group::Tests || matches!(command.keyword, Keyword::Quit | Keyword::Exit) {
        return Err(words.error(Mistake::CannotFail));
    }
    let statement = statement(words);
    match statement {
        Err(error) if code != Some(Code::Malformed) => return Err(error),
        Err(_) => words.take_verbatim_from(span),
        Ok(_) => {}
    }
    Ok(Fails { code, statement, span })
}
