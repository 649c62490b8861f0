//! Rejects arithmetic that lacks spaces around its operators.
//!
//! An operator is a token only if it stands alone, because words such as `b+1` and `deal-$n.svg` contain the
//! same characters. Without this check, `let m = $n+1` would silently set `m` to a text such as `3+1`.

use super::input::{Parsed, Tokens};
use crate::lang::lexer::OPERATORS;
use crate::lang::{Excerpt, Part, SyntaxErrorKind, Token, TokenKind};

/// Fails if the tokens would be arithmetic with spaces around their operators. Consumes nothing.
///
/// ```text
/// $n+1   score -1   2*$n + 1     rejected
/// -$n    1 -2       max 1 -2     accepted: a negation, and lists of numbers
/// b+1    deal-$n.svg             accepted: these are not operands
/// ```
pub(super) fn reject_unspaced_operator(input: Tokens<'_>) -> Parsed<'_, ()> {
    let tokens = input.tokens();
    let is_unspaced = !tokens.iter().all(is_number)
        && tokens.iter().all(may_be_in_arithmetic)
        && tokens.array_windows().all(continues_expression)
        && !tokens.last().is_some_and(awaits_operand)
        && (0..tokens.len()).any(|index| has_infix_operator(tokens, index));

    if is_unspaced {
        let written = Excerpt::new(input.source_text(input.span()));
        return Err(input.fail_with(SyntaxErrorKind::UnspacedArithmetic(written)));
    }
    Ok((input, ()))
}

fn is_number(token: &Token<'_>) -> bool {
    matches!(token.kind, TokenKind::Digits | TokenKind::Negative)
}

/// Returns whether a token could be part of arithmetic, which a plain word or a quoted text cannot.
fn may_be_in_arithmetic(token: &Token<'_>) -> bool {
    match token.kind {
        TokenKind::Word => matches!(*token.parts, [Part::Variable(_)]),
        TokenKind::Command(command) => command.is_query(),
        _ => !token.is_quoted(),
    }
}

/// Returns whether a token ends in an operator or opens a bracket, so that an operand must follow.
fn awaits_operand(token: &Token<'_>) -> bool {
    token.text.ends_with(OPERATORS) || token.is("(")
}

/// Returns whether two adjacent tokens belong to one expression, and are not two items of a list.
fn continues_expression([left, right]: &[Token<'_>; 2]) -> bool {
    awaits_operand(left) || left.command().is_some() || right.text.starts_with(OPERATORS) || right.is(")")
}

/// Returns whether the token at `index` contains an operator that has an operand on its left.
fn has_infix_operator(tokens: &[Token<'_>], index: usize) -> bool {
    let token = &tokens[index];
    let follows_operand = index > 0 && !awaits_operand(&tokens[index - 1]);
    match token.kind {
        TokenKind::UnspacedArithmetic => follows_operand || token.text[1..].contains(OPERATORS),
        TokenKind::Negative => follows_operand && !ends_in_number_list(&tokens[..index]),
        _ => false,
    }
}

/// Returns whether the tokens end among the numbers that a query takes, as `max 1` and `max (1` do. A `-2`
/// that follows is then another item, and not a subtraction.
fn ends_in_number_list(tokens: &[Token<'_>]) -> bool {
    let Some(query) = tokens.iter().rfind(|token| !is_number(token) && !token.is("(")) else { return false };
    ["min", "max", "sum", "item"].iter().any(|name| query.is(name))
}
