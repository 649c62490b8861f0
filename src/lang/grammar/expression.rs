//! The rules for expressions: arithmetic, queries, calls, variables and plain words.

use nom::branch::alt;
use nom::combinator::{cut, verify};
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::argument::{argument, deferred_word};
use super::combinators::{end, expect, keyword, repeated, spanned, token};
use super::input::{Parsed, Rule, Tokens};
use super::query::query;
use super::text::reject_stray_dollars;
use super::unspaced_operator::reject_unspaced_operator;
use crate::lang::tree::{Call, Expression, Operator};
use crate::lang::{Command, Expected, List, Number, Part, Phrase, SyntaxErrorKind, Token, TokenKind};

/// The limit on nested brackets and queries, which keeps the recursive rules from overflowing the stack.
const MAX_NESTING_DEPTH: u8 = 32;

/// Parses all the remaining tokens as one value.
///
/// The value is computed (`score`, `2 * ($n + 1)`, `do rate 18`), a list with brackets in it (`$all (best)`),
/// or plain words (`b1 d3`, `"Ada L"`).
pub(crate) fn value(input: Tokens<'_>) -> Parsed<'_, Expression> {
    reject_unspaced_operator(input)?;
    if is_computed(input) {
        cut(terminated(sum, end)).parse(input)
    } else if contains_bracket(input) {
        terminated(|input| one_or_list(input, item, item), end).parse(input)
    } else {
        // An operand never matches no tokens, but trying one tells completion what may begin a value.
        operand(input.take(0)).or_else(|_| plain_words(input))
    }
}

pub(super) fn contains_bracket(input: Tokens<'_>) -> bool {
    input.position(|token| token.is("(")).is_some()
}

/// Returns whether the tokens are meant as arithmetic, a query or a call, whether or not they are valid.
pub(super) fn is_computed(input: Tokens<'_>) -> bool {
    let is_operator = |token: &Token<'_>| matches!(token.kind, TokenKind::Operator(_));
    let begins_one = |first: &Token<'_>| first.is("do") || first.command().is_some_and(Command::is_query);
    input.input_len() > 1 && position_outside_brackets(input, is_operator).is_some()
        || input.tokens().first().is_some_and(begins_one)
}

/// Returns the index of the first token that `is_wanted` accepts, ignoring those inside brackets.
fn position_outside_brackets(input: Tokens<'_>, is_wanted: fn(&Token<'_>) -> bool) -> Option<usize> {
    let mut depth = 0;
    input.tokens().iter().position(|token| {
        let is_found = depth == 0 && is_wanted(token);
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        is_found
    })
}

/// Parses all the remaining tokens as words and variables, with nothing to compute: `b1 d3`, `none`,
/// `deal-$n.svg`.
pub(super) fn plain_words(input: Tokens<'_>) -> Parsed<'_, Expression> {
    reject_stray_dollars(input)?;
    let expression = match input.tokens() {
        [] => return Err(input.mismatch(Expected::Value)),
        [only] if only.is("none") => Expression::Literal(only.span.wrap(List::none().into())),
        [only] if let [Part::Variable(name)] = &*only.parts => Expression::Variable(name.clone()),
        [only] if let Some(number) = only.bare().and_then(Number::parse_exact) => Expression::Number(number),
        tokens => Expression::Words(Phrase::with_bare_words(tokens)),
    };
    Ok((input.take_from(input.input_len()), expression))
}

/// Parses one or more products joined by `+` or `-`.
pub(super) fn sum(input: Tokens<'_>) -> Parsed<'_, Expression> {
    operator_chain(input, &[Operator::Add, Operator::Subtract], product)
}

/// Parses one or more operands joined by `*`, `/` or `%`.
fn product(input: Tokens<'_>) -> Parsed<'_, Expression> {
    operator_chain(input, &[Operator::Multiply, Operator::Divide, Operator::Remainder], operand)
}

/// Parses one or more `part`s with any of the `operators` between them. A single part is returned as it is.
fn operator_chain<'a>(
    input: Tokens<'a>,
    operators: &[Operator],
    part: fn(Tokens<'a>) -> Parsed<'a, Expression>,
) -> Parsed<'a, Expression> {
    let operator = token(Expected::Operator, |token| match token.kind {
        TokenKind::Operator(operator) if operators.contains(&operator) => Some(operator),
        _ => None,
    });
    let (rest, first) = spanned(part).parse(input)?;
    let (rest, others) = repeated((operator, cut(spanned(part)))).parse(rest)?;
    Ok((
        rest,
        if others.is_empty() { first.value } else { Expression::Arithmetic(Box::new(first), others.into()) },
    ))
}

/// Parses one operand of arithmetic: `score`, `do rate 18`, `$n`, `12` or `(VALUE)`.
fn operand(input: Tokens<'_>) -> Parsed<'_, Expression> {
    // A number that is too large is refused when it runs, like any other overflow.
    let number = token(Expected::Operand, |token| {
        matches!(token.kind, TokenKind::Digits | TokenKind::Negative).then_some(())
    });
    let forms = (query.map(Expression::Query), call, one_word(alt((deferred_word, number))), bracketed);
    expect(Expected::Operand, alt(forms)).parse(input)
}

/// Parses a call of a procedure: `do NAME ARGUMENT...`.
pub(super) fn call(input: Tokens<'_>) -> Parsed<'_, Expression> {
    preceded(keyword("do"), cut((argument, repeated(spanned(item)))))
        .map(|(procedure, arguments)| Expression::Call(Box::new(Call { procedure, arguments })))
        .parse(input)
}

/// Parses one argument of a call, or one part of a list: `HK`, `$n`, `"Ada L"` or `(VALUE)`.
pub(super) fn item(input: Tokens<'_>) -> Parsed<'_, Expression> {
    let is_word = |word: &&Token<'_>| {
        !matches!(word.kind, TokenKind::Sign | TokenKind::Operator(_))
            && !["and", "or", "has"].iter().any(|end| word.is(end))
    };
    reject_unspaced_operator(input.take(1))?;
    alt((bracketed, one_word(verify(token(Expected::Value, Some), is_word).map(drop)))).parse(input)
}

/// Parses `first` and then any number of `other`s. Returns a single expression as it is, and several as a
/// list.
pub(super) fn one_or_list<'a>(
    input: Tokens<'a>,
    first: impl Rule<'a, Expression>,
    other: impl Rule<'a, Expression>,
) -> Parsed<'a, Expression> {
    let (rest, (first, others)) = (spanned(first), repeated(spanned(other))).parse(input)?;
    if others.is_empty() {
        return Ok((rest, first.value));
    }
    Ok((rest, Expression::List([first].into_iter().chain(others).collect())))
}

/// Parses the single word that `kind` accepts as a plain value.
pub(super) fn one_word<'a>(mut kind: impl Rule<'a, ()>) -> impl Rule<'a, Expression> {
    move |input: Tokens<'a>| {
        let (rest, ()) = kind.parse(input)?;
        plain_words(input.up_to(rest)).map(|(_, word)| (rest, word))
    }
}

/// Consumes a bracket and all up to its match, or to the end if it has none. Nothing inside is parsed, so
/// that looking ahead does not double the work at each level of nesting.
pub(super) fn skip_brackets(input: Tokens<'_>) -> Parsed<'_, ()> {
    let (after_open, ()) = token(Expected::Operand, |token| token.is("(").then_some(())).parse(input)?;
    let closing = position_outside_brackets(after_open, |token| token.is(")"));
    Ok((after_open.take_from(closing.map_or(after_open.input_len(), |index| index + 1)), ()))
}

/// Parses a value in brackets. A value takes all the tokens that it is given, so the matching `)` is found
/// first.
pub(super) fn bracketed(input: Tokens<'_>) -> Parsed<'_, Expression> {
    let (after_open, ()) = token(Expected::Operand, |token| token.is("(").then_some(())).parse(input)?;
    let closing = position_outside_brackets(after_open, |token| token.is(")"));
    let (rest, inside) = after_open.take_split(closing.unwrap_or(after_open.input_len()));

    let (_, inner) = cut(nested(spanned(value))).parse(inside)?;
    let (rest, ()) = cut(expect(Expected::ClosingBracket, keyword(")"))).parse(rest)?;
    Ok((rest, Expression::Bracketed(Box::new(inner))))
}

/// Parses a recursive `rule` one level deeper, and fails beyond [`MAX_NESTING_DEPTH`].
pub(super) fn nested<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |mut input: Tokens<'a>| {
        if input.depth == MAX_NESTING_DEPTH {
            return Err(input.take(1).fail_with(SyntaxErrorKind::BracketsTooDeep));
        }
        input.depth += 1;
        let (mut rest, found) = rule.parse(input)?;
        rest.depth -= 1;
        Ok((rest, found))
    }
}
