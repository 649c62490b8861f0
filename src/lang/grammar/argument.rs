//! Parses arguments, in which any word may hold a variable, be in quotes, or be a value in brackets.
//!
//! `move b1 d3` is parsed at once, by [`Argument::rule`]. In `move b1 $m`, [`Argument::skip_deferred`] only
//! finds where the argument ends, and its words are kept as a [`Phrase`]. When the statement runs, [`bind`]
//! expands the phrase into items, and [`Argument::from_items`] makes the moves from those.
//! `move "b1 d3"` and `move (first moves)` go the same way.

use std::borrow::Cow;

use nom::branch::alt;
use nom::combinator::value;
use nom::{Input, Parser};

use super::combinators::{all_remaining, spanned, token};
use super::expression::{bracketed, contains_bracket, skip_brackets};
use super::input::{ParseError, Parsed, Rule, TokenList, Tokens};
use crate::lang::tree::Items;
use crate::lang::{
    Arg, BindError, Computed, Expected, MemoryMeter, Phrase, Spanned, SyntaxError, Term, Token, Value,
    Variables, Word, WordKind, is_separator,
};

/// A type of value that a statement takes as an argument.
pub(crate) trait Argument: Clone {
    /// Parses the argument, whether it is written out or spelled by the values of variables.
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self>;

    /// Consumes the tokens of an argument that is read at run time. By default that is one item.
    fn skip_deferred(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_item(input)
    }

    /// Makes the argument from the items that variables supply. By default each item is spelled as a word for
    /// [`Argument::rule`], which suits text. An argument that cards, moves or placements can fill takes those
    /// as they are.
    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        parse_as_words(items)
    }
}

/// Parses an argument that is written out, or keeps the words of one that is read at run time.
pub(crate) fn argument<T: Argument>(input: Tokens<'_>) -> Parsed<'_, Arg<T>> {
    let written = || spanned(T::rule).map(Arg::Written).parse(input);
    if !is_deferred(input) {
        return written();
    }
    // A point may have brackets of its own: `(2,0)`.
    if contains_bracket(input)
        && let point @ Ok(_) = written()
    {
        return point;
    }
    match T::skip_deferred(input) {
        Ok((rest, ())) if is_deferred(input.up_to(rest)) => Ok((rest, deferred(input.up_to(rest))?)),
        Err(nom::Err::Error(error)) if !error.is_at_start_of(input) => Err(nom::Err::Error(error)),
        _ => written(),
    }
}

/// Returns whether any of the tokens has a variable, is in quotes, or opens a bracket.
fn is_deferred(input: Tokens<'_>) -> bool {
    input.tokens().iter().any(|token| token.has_dollar() || token.is_quoted() || token.is("("))
}

/// Keeps all of `words` as an argument. One that only has quotes is checked now, as it cannot change.
fn deferred<T: Argument>(words: Tokens<'_>) -> Result<Arg<T>, nom::Err<ParseError>> {
    let (_, phrase) = phrase(words)?;
    if !words.has_dollar()
        && !contains_bracket(words)
        && let Err(BindError::Malformed(error)) =
            bind::<T>(&phrase, Variables(&[]), &[], &MemoryMeter::default())
    {
        return Err(nom::Err::Failure(ParseError::Syntax(error)));
    }
    Ok(Arg::Deferred(Box::new(words.span().wrap(phrase))))
}

/// Parses all the remaining tokens as the words of an argument, and each value in brackets as one word.
pub(super) fn phrase(mut input: Tokens<'_>) -> Parsed<'_, Phrase> {
    let mut words = Vec::with_capacity(input.input_len());
    while let Some(first) = input.tokens().first() {
        if first.is("(") {
            let (rest, Spanned { value, span }) = spanned(bracketed).parse(input)?;
            words.push(Word { kind: WordKind::Computed(Box::new(value)), span });
            input = rest;
        } else {
            words.push(Word::from_token(first));
            input = input.take_from(1);
        }
    }
    Ok((input, Phrase(words.into())))
}

/// Consumes one item that is read at run time: `$m`, `"b1 d3"` or `(first moves)`.
pub(super) fn deferred_item(input: Tokens<'_>) -> Parsed<'_, ()> {
    match input.tokens().first() {
        Some(first) if first.is("(") => skip_brackets(input),
        Some(first) if first.is_quoted() => Ok((input.take_from(1), ())),
        _ => deferred_word(input),
    }
}

/// Consumes one word that holds a variable: `$m`, `a${x}0W`.
pub(super) fn deferred_word(input: Tokens<'_>) -> Parsed<'_, ()> {
    token(Expected::Value, |word| word.is_deferred().then_some(())).parse(input)
}

/// Consumes the rest of the statement as a list in which each word is an `item` or a [`deferred_item`].
pub(super) fn deferred_list<'a, T>(
    expected: Expected,
    item: fn(Tokens<'a>) -> Parsed<'a, T>,
) -> impl Rule<'a, ()> {
    // Each word gives `None`, as there are no values to collect yet.
    let skip_word =
        move |input: Tokens<'a>| value(None::<()>, alt((deferred_item, item.map(drop)))).parse(input);
    value((), all_remaining(expected, skip_word))
}

/// Parses words that are already split, such as those that variables supply. An error points at the span that
/// its word carries, which is then the variable's.
pub(crate) fn parse_words<T>(
    values: &[Spanned<String>],
    rule: impl for<'a> Fn(Tokens<'a>) -> Parsed<'a, T>,
) -> Result<T, Box<SyntaxError>> {
    let words: Vec<Token<'_>> = values.iter().map(|word| Token::from_value(&word.value, word.span)).collect();
    TokenList::from_values(&words).parse_all(rule)
}

/// Spells the items as words, of which a text may have any number, and parses the words by the argument's rule.
pub(super) fn parse_as_words<T: Argument>(items: &[Spanned<Value>]) -> Result<T, Box<SyntaxError>> {
    let mut words = Vec::with_capacity(items.len());
    for item in items {
        let spelling = item.value.to_string();
        match item.value {
            Value::Term(Term::Rules(_)) | Value::Text(_) => {
                let pieces = spelling.split(is_separator).filter(|word| !word.is_empty());
                words.extend(pieces.map(|word| item.span.wrap(word.to_owned())));
            }
            _ => words.push(item.span.wrap(spelling)),
        }
    }
    // If there are only empty texts, the error should still point at one.
    if words.is_empty() {
        words.extend(items.first().map(|item| item.span.wrap(String::new())));
    }
    parse_words(&words, T::rule)
}

/// Makes a list argument, item by item. `take` returns what a typed item stands for, if it is of a kind
/// that fits. Text is read as if it were written there, and any other item is not what was `expected`.
pub(super) fn list_from_items<T, Taken: IntoIterator<Item = T>>(
    items: &[Spanned<Value>],
    expected: Expected,
    take: impl Fn(&Value) -> Option<Taken>,
) -> Result<Items<T>, Box<SyntaxError>>
where
    Items<T>: Argument,
{
    let mut list = Vec::with_capacity(items.len());
    for item in items {
        match (take(&item.value), &item.value) {
            (Some(taken), _) => list.extend(taken.into_iter().map(|one| item.span.wrap(one))),
            (None, Value::Text(_)) => list.extend(parse_as_words::<Items<T>>(std::slice::from_ref(item))?),
            (None, other) => return Err(SyntaxError::unexpected(other, expected, item.span)),
        }
    }
    Ok(list.into())
}

impl<T> Arg<T> {
    /// Returns the argument's value, given the present values of the variables.
    pub(crate) fn value(
        &self,
        variables: Variables<'_>,
        computed: &Computed,
        meter: &MemoryMeter,
    ) -> Result<Cow<'_, T>, BindError>
    where
        T: Argument,
    {
        match self {
            Arg::Written(written) => Ok(Cow::Borrowed(&written.value)),
            Arg::Deferred(deferred) => bind(&deferred.value, variables, computed, meter).map(Cow::Owned),
        }
    }
}

/// Makes an argument from a phrase, given the present values of its variables.
pub(crate) fn bind<T: Argument>(
    phrase: &Phrase,
    variables: Variables<'_>,
    computed: &Computed,
    meter: &MemoryMeter,
) -> Result<T, BindError> {
    // A fast path for the common case of one variable with one item, which needs no list of items.
    if let [Word { kind: WordKind::Variable(variable), span }] = &*phrase.0
        && let Some(only @ (Value::Number(_) | Value::Move(_) | Value::Placement(_))) =
            variables.get(variable)
    {
        return Ok(T::from_items(&[span.wrap(only.clone())])?);
    }
    phrase.require_values(variables)?;
    Ok(T::from_items(&phrase.items(variables, computed, meter)?)?)
}
