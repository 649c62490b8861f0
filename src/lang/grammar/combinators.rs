//! The rules for single words, and the combinators that the other rules share.

use std::str::FromStr;

use nom::combinator::{eof, value};
use nom::multi::{fold_many0, fold_many1};
use nom::sequence::terminated;
use nom::{Input, Parser};

use super::input::{Parsed, Rule, Tokens};
use crate::lang::errors::Limit;
use crate::lang::tree::Items;
use crate::lang::{Excerpt, Expected, Spanned, SyntaxErrorKind, Token, TokenKind};

/// Parses one token, which `read` converts to a value or rejects with `None`.
pub(super) fn token<'a, T>(
    expected: Expected,
    read: impl Fn(&'a Token<'a>) -> Option<T>,
) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| match input.tokens().first().and_then(&read) {
        Some(found) => Ok((input.take_from(1), found)),
        None => Err(input.mismatch(expected)),
    }
}

/// Parses one fixed word or sign of the language, in any letter case.
pub(super) fn keyword<'a>(spelling: &'static str) -> impl Rule<'a, ()> {
    token(Expected::Keyword(spelling), move |word| word.is(spelling).then_some(()))
}

/// Parses the name of one of the `choices`, in any letter case, and returns that choice.
pub(super) fn named<'a, T: Copy + 'static>(
    expected: Expected,
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl Rule<'a, T> {
    token(expected, move |word| choices.iter().copied().find(|&choice| word.is(name(choice))))
}

/// Parses one unquoted word with `FromStr`, as for a card, a move or a placement.
pub(super) fn notation<'a, T: FromStr>(expected: Expected) -> impl Rule<'a, T> {
    token(expected, |word| word.bare()?.parse().ok())
}

/// Parses a token that consists only of digits.
pub(super) fn digits(input: Tokens<'_>) -> Parsed<'_, &Token<'_>> {
    token(Expected::Number, |word| (word.kind == TokenKind::Digits).then_some(word)).parse(input)
}

/// Parses a number, and converts it with `fit`. If `fit` rejects it, the error quotes `limit`.
pub(super) fn number<'a, T>(limit: Limit, fit: impl Fn(u64) -> Option<T>) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| {
        let (rest, word) = digits(input)?;
        let out_of_range =
            || input.take(1).fail_with(SyntaxErrorKind::OutOfRange(Excerpt::new(&word.text), limit));
        Ok((rest, word.text.parse().ok().and_then(&fit).ok_or_else(out_of_range)?))
    }
}

/// Matches only if no token is left.
pub(super) fn end(input: Tokens<'_>) -> Parsed<'_, ()> {
    value((), eof).parse(input)
}

/// Parses `rule`, or gives `None` if no token is left. Unlike `opt`, this keeps the rule's error when there
/// are tokens. The rule is tried even at the end, so that completion learns what it expects.
pub(super) fn unless_ended<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
    move |input: Tokens<'a>| match rule.parse(input) {
        Ok((rest, found)) => Ok((rest, Some(found))),
        Err(_) if input.is_empty() => Ok((input, None)),
        Err(error) => Err(error),
    }
}

/// Parses `rule`, and adds the span of the tokens that it consumed.
pub(super) fn spanned<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, Spanned<T>> {
    move |input: Tokens<'a>| {
        let (rest, found) = rule.parse(input)?;
        Ok((rest, input.up_to(rest).span().wrap(found)))
    }
}

/// Parses `rule`, and reports `expected` in place of its own mismatch if it fails at its first token.
pub(super) fn expect<'a, T>(expected: Expected, mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| {
        let mut parsed = rule.parse(input);
        if matches!(&parsed, Err(nom::Err::Error(error)) if error.is_at_start_of(input)) {
            parsed = Err(input.mismatch(expected));
        }
        parsed
    }
}

/// Matches only if no token is left. A leftover token is reported as not being `expected`, so that a bad item
/// in a list is "not a card" instead of one word too many.
pub(super) fn end_expecting<'a>(expected: Expected) -> impl Rule<'a, ()> {
    move |input: Tokens<'a>| if input.is_empty() { Ok((input, ())) } else { Err(input.mismatch(expected)) }
}

/// Parses every remaining token with `word`, and concatenates the values, of which a token may give several.
/// There must be at least one token.
pub(super) fn all_remaining<'a, T, Values: IntoIterator<Item = T>>(
    expected: Expected,
    word: impl Fn(Tokens<'a>) -> Parsed<'a, Values>,
) -> impl Rule<'a, Vec<T>> {
    move |input: Tokens<'a>| {
        let add = |mut values: Vec<T>, more| {
            values.extend(more);
            values
        };
        let values = fold_many1(&word, || Vec::with_capacity(input.input_len()), add);
        expect(expected, terminated(values, end_expecting(expected))).parse(input)
    }
}

/// Parses every remaining token as one value in its game's notation: `HK H7 SQ`.
pub(super) fn list<'a, T: FromStr>(expected: Expected) -> impl Rule<'a, Items<T>> {
    all_remaining(expected, move |input| spanned(notation(expected)).map(Some).parse(input))
        .map(Vec::into_boxed_slice)
}

/// Parses the tokens before the first that `is_end` accepts, or all of them if there is none. `rule` sees
/// only those tokens, and must consume them all.
pub(super) fn before<'a, T>(is_end: fn(&Token<'_>) -> bool, mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| {
        let (after, inside) = input.take_split(input.position(is_end).unwrap_or(input.input_len()));
        let (left_over, found) = rule.parse(inside)?;
        end(left_over).map(|_| (after, found))
    }
}

/// Fails unrecoverably, with the error that `kind` makes, if `rule` matches. Otherwise consumes nothing.
pub(super) fn forbid<'a, T>(
    mut rule: impl Rule<'a, T>,
    kind: impl Fn(T) -> SyntaxErrorKind,
) -> impl Rule<'a, ()> {
    move |input: Tokens<'a>| match rule.parse(input) {
        Ok((rest, found)) => Err(input.up_to(rest).fail_with(kind(found))),
        Err(_) => Ok((input, ())),
    }
}

/// Parses `rule` any number of times. Unlike `many0`, this allocates nothing if there is no match.
pub(super) fn repeated<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
    fold_many0(rule, Vec::new, |mut all, one| {
        all.push(one);
        all
    })
}
