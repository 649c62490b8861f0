//! Catches a sum that is written with no spaces, which would otherwise be text.

use super::input::{Parsed, Tokens};
use crate::lang::lexer::OPERATORS;
use crate::lang::{Excerpt, Part, SyntaxErrorKind, Token, TokenKind};

/// Refuses tokens that would be a sum if their signs had spaces, as `$n+1` would.
pub(super) fn no_cramped_sum(input: Tokens<'_>) -> Parsed<'_, ()> {
    let is_number = |token: &Token<'_>| matches!(token.kind, TokenKind::Digits | TokenKind::Negative);
    let tokens = input.tokens();
    // The numbers of `max 1 -2` and `max (1 -2)` are a list.
    let is_in_list = |index: usize| {
        let before = tokens[..index].iter().rfind(|token| !is_number(token) && !token.is("("));
        before.is_some_and(|query| ["min", "max", "sum", "item"].iter().any(|name| query.is(name)))
    };
    let is_open = |token: &Token<'_>| token.text.ends_with(OPERATORS) || token.is("(");
    let has_infix = |(index, token): (usize, &Token<'_>)| {
        let follows_operand = index > 0 && !is_open(&tokens[index - 1]);
        match token.kind {
            TokenKind::CrampedSum => follows_operand || token.text[1..].contains(OPERATORS),
            TokenKind::Negative => follows_operand && !is_in_list(index),
            _ => false,
        }
    };
    let is_of_sum = |token: &Token<'_>| match token.kind {
        TokenKind::Word => matches!(*token.parts, [Part::Variable(_)]),
        TokenKind::Command(command) => command.is_query(),
        _ => !token.is_quoted(),
    };
    let are_joined = |[left, right]: &[Token<'_>; 2]| {
        is_open(left) || left.command().is_some() || right.text.starts_with(OPERATORS) || right.is(")")
    };
    let is_cramped = !tokens.iter().all(is_number)
        && tokens.iter().all(is_of_sum)
        && tokens.array_windows().all(are_joined)
        && !tokens.last().is_some_and(is_open)
        && tokens.iter().enumerate().any(has_infix);
    match is_cramped {
        true => Err(input.are(SyntaxErrorKind::CrampedSum(Excerpt::new(input.written(input.span()))))),
        false => Ok((input, ())),
    }
}
