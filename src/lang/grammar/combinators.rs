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

/// One word that `read` makes something of.
pub(super) fn token<'a, T>(
    expected: Expected,
    read: impl Fn(&'a Token<'a>) -> Option<T>,
) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| match input.tokens().first().and_then(&read) {
        Some(found) => Ok((input.take_from(1), found)),
        None => Err(input.lacks(expected)),
    }
}

/// This word of the language, in any letter case.
pub(super) fn keyword<'a>(spelling: &'static str) -> impl Rule<'a, ()> {
    token(Expected::Word(spelling), move |word| word.is(spelling).then_some(()))
}

/// The name of one of the choices.
pub(super) fn named<'a, T: Copy + 'static>(
    expected: Expected,
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl Rule<'a, T> {
    token(expected, move |word| choices.iter().copied().find(|&choice| word.is(name(choice))))
}

/// A value in its game's notation.
pub(super) fn notation<'a, T: FromStr>(expected: Expected) -> impl Rule<'a, T> {
    token(expected, |word| word.bare()?.parse().ok())
}

pub(super) fn digits(input: Tokens<'_>) -> Parsed<'_, &Token<'_>> {
    token(Expected::Number, |word| (word.kind == TokenKind::Digits).then_some(word)).parse(input)
}

/// Digits whose number `fit` accepts. Any other number is out of range.
pub(super) fn number<'a, T>(limit: Limit, fit: impl Fn(u64) -> Option<T>) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| {
        let (rest, word) = digits(input)?;
        let out_of_range = || input.take(1).are(SyntaxErrorKind::OutOfRange(Excerpt::new(&word.text), limit));
        Ok((rest, word.text.parse().ok().and_then(&fit).ok_or_else(out_of_range)?))
    }
}
pub(super) fn end(input: Tokens<'_>) -> Parsed<'_, ()> {
    value((), eof).parse(input)
}

/// The rule, or nothing if no word is left. Unlike `opt`, it keeps the rule's error.
pub(super) fn unless_ended<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
    move |input: Tokens<'a>| match rule.parse(input) {
        Ok((rest, found)) => Ok((rest, Some(found))),
        Err(_) if input.is_empty() => Ok((input, None)),
        Err(error) => Err(error),
    }
}
pub(super) fn spanned<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, Spanned<T>> {
    move |input: Tokens<'a>| {
        let (rest, found) = rule.parse(input)?;
        Ok((rest, input.up_to(rest).span().holds(found)))
    }
}

/// Names what is expected, where the rule does not get past its first word.
pub(super) fn expect<'a, T>(expected: Expected, mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| {
        let mut parsed = rule.parse(input);
        if matches!(&parsed, Err(nom::Err::Error(error)) if input.is_where(error)) {
            parsed = Err(input.lacks(expected));
        }
        parsed
    }
}

/// Nothing may be left, and what is left is not the thing expected.
pub(super) fn end_of<'a>(expected: Expected) -> impl Rule<'a, ()> {
    move |input: Tokens<'a>| if input.is_empty() { Ok((input, ())) } else { Err(input.lacks(expected)) }
}

/// The rest of the words, each of which is one value or several. There must be one.
pub(super) fn all<'a, T, Values: IntoIterator<Item = T>>(
    expected: Expected,
    word: impl Fn(Tokens<'a>) -> Parsed<'a, Values>,
) -> impl Rule<'a, Vec<T>> {
    move |input: Tokens<'a>| {
        let add = |mut values: Vec<T>, more| {
            values.extend(more);
            values
        };
        let values = fold_many1(&word, || Vec::with_capacity(input.input_len()), add);
        expect(expected, terminated(values, end_of(expected))).parse(input)
    }
}

/// `VALUE...`, to the end.
pub(super) fn list<'a, T: FromStr>(expected: Expected) -> impl Rule<'a, Items<T>> {
    all(expected, move |input| spanned(notation(expected)).map(Some).parse(input)).map(Vec::into_boxed_slice)
}

/// The words up to the first that `is_end` picks, or all of them, read by a rule that sees no others.
pub(super) fn before<'a, T>(is_end: fn(&Token<'_>) -> bool, mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Tokens<'a>| {
        let (after, inside) = input.take_split(input.position(is_end).unwrap_or(input.input_len()));
        let (left_over, found) = rule.parse(inside)?;
        end(left_over).map(|_| (after, found))
    }
}

/// Fails for good with this error where the rule matches.
pub(super) fn forbid<'a, T>(
    mut rule: impl Rule<'a, T>,
    kind: impl Fn(T) -> SyntaxErrorKind,
) -> impl Rule<'a, ()> {
    move |input: Tokens<'a>| match rule.parse(input) {
        Ok((rest, found)) => Err(input.up_to(rest).are(kind(found))),
        Err(_) => Ok((input, ())),
    }
}

/// `many0`, which takes no memory for none.
pub(super) fn repeated<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
    fold_many0(rule, Vec::new, |mut all, one| {
        all.push(one);
        all
    })
}
