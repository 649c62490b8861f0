//! Arguments, in which any word may hold a variable.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use super::combinators::{all, spanned, token};
use super::input::{Parsed, Rule, TokenList, Tokens};
use crate::lang::tree::phrase::look_up;
use crate::lang::{Arg, BindError, Expected, Phrase, Span, Spanned, SyntaxError, Token, Value, Variables};

/// A value that a statement takes.
pub(crate) trait Argument: Clone {
    /// Reads it where it is written out, and from the words that variables supply.
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self>;

    /// Passes over it where it holds a variable.
    fn outline(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_word(input)
    }

    /// A variable's value, if it already is one of these.
    fn from_value(_: &Value, _: Span) -> Option<Self> {
        None
    }
}

/// Reads an argument that is written out, or takes the words of one that holds a variable.
pub(crate) fn argument<T: Argument>(input: Tokens<'_>) -> Parsed<'_, Arg<T>> {
    if input.has_dollar() {
        match T::outline(input) {
            Ok((rest, ())) if input.up_to(rest).has_dollar() => {
                let words = input.up_to(rest);
                return Ok((rest, Arg::Deferred(Box::new(words.span().holds(Phrase::of(words.tokens()))))));
            }
            Err(nom::Err::Error(error)) if !input.is_where(&error) => return Err(nom::Err::Error(error)),
            _ => {}
        }
    }
    spanned(T::rule).map(Arg::Written).parse(input)
}

/// `$m`, `a${x}0W`
pub(super) fn deferred_word(input: Tokens<'_>) -> Parsed<'_, ()> {
    token(Expected::Value, |word| word.is_deferred().then_some(())).parse(input)
}

/// The outline of a list: variables and items, to the end.
pub(super) fn deferred_list<'a, T>(
    expected: Expected,
    item: fn(Tokens<'a>) -> Parsed<'a, T>,
) -> impl Rule<'a, ()> {
    value(
        (),
        all(expected, move |input| alt((deferred_word, item.map(drop))).map(|()| None::<()>).parse(input)),
    )
}

/// Reads words that variables have supplied. An error points at the variable.
pub(crate) fn read_values<T>(
    values: &[Spanned<String>],
    rule: impl for<'a> Fn(Tokens<'a>) -> Parsed<'a, T>,
) -> Result<T, Box<SyntaxError>> {
    let words: Vec<Token<'_>> = values.iter().map(|word| Token::of_value(&word.value, word.span)).collect();
    TokenList::of_values(&words).read(rule)
}

impl<T> Arg<T> {
    /// Its value, this time round.
    pub(crate) fn value(&self, variables: &dyn Variables) -> Result<Cow<'_, T>, BindError>
    where
        T: Argument,
    {
        match self {
            Arg::Written(written) => Ok(Cow::Borrowed(&written.value)),
            Arg::Deferred(deferred) => bind(&deferred.value, variables).map(Cow::Owned),
        }
    }
}

pub(crate) fn bind<T: Argument>(phrase: &Phrase, variables: &dyn Variables) -> Result<T, BindError> {
    if let Some(name) = phrase.as_variable()
        && let Some(value) = T::from_value(look_up(name, variables)?, name.span)
    {
        return Ok(value);
    }
    phrase.need_values(variables)?;
    read_values(&phrase.expanded(variables)?, T::rule).map_err(BindError::Malformed)
}
