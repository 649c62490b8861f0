//! Tells what kind of token a bare word is, and finds the variables in it.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while};
use nom::character::complete::{char, satisfy};
use nom::combinator::{all_consuming, consumed, iterator, recognize};
use nom::sequence::{delimited, preceded};
use nom::{Offset, Parser};

use super::Lexed;
use crate::lang::{Command, Part, Token, TokenKind, Variable};

/// The characters of the arithmetic operators.
pub(crate) const OPERATORS: [char; 5] = ['+', '-', '*', '/', '%'];

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Parses a variable's name: letters, digits and `_`, not starting with a digit.
fn name(input: &str) -> Lexed<'_, &str> {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    recognize((satisfy(move |c| is_part(c) && !c.is_numeric()), take_while(is_part))).parse(input)
}

/// Returns whether a word is a valid name for a variable.
pub(crate) fn is_name(word: &str) -> bool {
    all_consuming(name).parse(word).is_ok()
}

/// Parses `$name` or `${name}`, and returns the name.
fn variable(input: &str) -> Lexed<'_, &str> {
    preceded(char('$'), alt((name, delimited(char('{'), name, char('}'))))).parse(input)
}

/// Returns whether a word is one variable and nothing else.
pub(crate) fn is_variable(word: &str) -> bool {
    all_consuming(variable).parse(word).is_ok()
}

/// Returns the kind of token that an unquoted word is.
pub(super) fn classify(word: &str) -> TokenKind {
    if is_digits(word) {
        TokenKind::Digits
    } else if let Some(command) = Command::named(word) {
        TokenKind::Command(command)
    } else if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        TokenKind::Word
    } else if word.strip_prefix('-').is_some_and(is_digits) {
        TokenKind::Negative
    } else if let Ok(operator) = word.parse() {
        TokenKind::Operator(operator)
    } else if word.contains("..") {
        TokenKind::Range
    } else if word.contains(OPERATORS)
        && word.split(OPERATORS).all(|part| part.is_empty() || is_operand(part))
    {
        TokenKind::UnspacedArithmetic
    } else {
        TokenKind::Word
    }
}

/// Returns whether a word could be an operand of arithmetic: digits, a `$name` or a query.
fn is_operand(word: &str) -> bool {
    is_digits(word)
        || word.strip_prefix('$').is_some_and(is_name)
        || Command::named(word).is_some_and(Command::is_query)
}

/// Splits a token into literal text and variables: `a${x}0W` gives `a`, the variable `x`, and `0W`. A `$`
/// that begins no variable is a part by itself.
pub(super) fn split_at_variables(token: &Token<'_>) -> Box<[Part]> {
    let word = &*token.text;
    let text = alt((take_till1(|c| c == '$'), tag("$")));
    let part = |(written, name): (&str, Option<&str>)| {
        let start = word.offset(written);
        match name {
            Some(name) => Part::Variable(Variable::new(name, token.span_of(start..start + written.len()))),
            None => Part::Text(written.into()),
        }
    };
    iterator(word, consumed(alt((variable.map(Some), text.map(|_| None))))).map(part).collect()
}
