//! Values: sums, queries, calls, variables and plain words.

use nom::branch::alt;
use nom::combinator::{cut, verify};
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::argument::{argument, deferred_word};
use super::combinators::{end, expect, keyword, repeated, spanned, token};
use super::input::{Parsed, Rule, Tokens};
use super::query::query;
use super::text::refuse_stray_dollars;
use super::unspaced_operator::no_cramped_sum;
use crate::lang::tree::{Call, Expression, Operator};
use crate::lang::{
    Command, Expected, List, Number, Part, Phrase, Spanned, SyntaxErrorKind, Token, TokenKind,
};

/// Of brackets, and of queries that take queries.
const MAX_NESTED: u8 = 32;

/// `VALUE`, to the end: `score`, `2 * ($n + 1)`, `do rate 18`, `b1 d3`, `"Ada L"`, `$all (best)`
pub(crate) fn value(input: Tokens<'_>) -> Parsed<'_, Expression> {
    no_cramped_sum(input)?;
    if is_worked_out(input) {
        cut(terminated(sum, end)).parse(input)
    } else if has_bracket(input) {
        terminated(|input| run_of(input, item, item), end).parse(input)
    } else {
        // Trying it tells completion what may begin a value.
        operand(input.take(0)).or_else(|_| plain_words(input))
    }
}

pub(super) fn has_bracket(input: Tokens<'_>) -> bool {
    input.position(|token| token.is("(")).is_some()
}

/// Whether the tokens set out to be a sum, a query or a call.
pub(super) fn is_worked_out(input: Tokens<'_>) -> bool {
    let is_operator = |token: &Token<'_>| matches!(token.kind, TokenKind::Operator(_));
    let begins_one = |first: &Token<'_>| first.is("do") || first.command().is_some_and(Command::is_query);
    input.input_len() > 1 && outside_brackets(input, is_operator).is_some()
        || input.tokens().first().is_some_and(begins_one)
}

/// The place of the first wanted token that is in no brackets of its own.
fn outside_brackets(input: Tokens<'_>, is_wanted: fn(&Token<'_>) -> bool) -> Option<usize> {
    let mut depth = 0;
    input.tokens().iter().position(|token| {
        let is_found = depth == 0 && is_wanted(token);
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        is_found
    })
}

/// `b1 d3`, `none`, `deal-$n.svg`
pub(super) fn plain_words(input: Tokens<'_>) -> Parsed<'_, Expression> {
    refuse_stray_dollars(input)?;
    let expression = match input.tokens() {
        [] => return Err(input.lacks(Expected::Value)),
        [only] if only.is("none") => Expression::Literal(only.span.holds(List::none().into())),
        [only] if let [Part::Variable(name)] = &*only.parts => Expression::Variable(name.clone()),
        [only] if let Some(number) = only.bare().and_then(Number::parse_exact) => Expression::Number(number),
        tokens => Expression::Words(Phrase::of_any_values(tokens)),
    };
    Ok((input.take_from(input.input_len()), expression))
}

/// `A + B`, `A - B`
pub(super) fn sum(input: Tokens<'_>) -> Parsed<'_, Expression> {
    chain(input, &[Operator::Add, Operator::Subtract], product)
}

/// `A * B`, `A / B`, `A % B`
fn product(input: Tokens<'_>) -> Parsed<'_, Expression> {
    chain(input, &[Operator::Multiply, Operator::Divide, Operator::Remainder], operand)
}

fn chain<'a>(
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
    Ok((rest, if others.is_empty() { first.value } else { Expression::Sum(Box::new(first), others.into()) }))
}

/// `score`, `do rate 18`, `$n`, `12`, `(VALUE)`
fn operand(input: Tokens<'_>) -> Parsed<'_, Expression> {
    // A number that is too large is refused when it runs, like any other overflow.
    let number = token(Expected::Operand, |token| {
        matches!(token.kind, TokenKind::Digits | TokenKind::Negative).then_some(())
    });
    let forms = (query.map(Expression::Query), call, one_word(alt((deferred_word, number))), bracketed);
    expect(Expected::Operand, alt(forms)).parse(input)
}

/// `do NAME ARGUMENT...`
pub(super) fn call(input: Tokens<'_>) -> Parsed<'_, Expression> {
    preceded(keyword("do"), cut((argument, repeated(spanned(item)))))
        .map(|(procedure, arguments)| Expression::Call(Box::new(Call { procedure, arguments })))
        .parse(input)
}

/// `HK`, `$n`, `"Ada L"`, `(VALUE)`: one argument, or one part of a list.
pub(super) fn item(input: Tokens<'_>) -> Parsed<'_, Expression> {
    let is_word = |word: &&Token<'_>| {
        !matches!(word.kind, TokenKind::Sign | TokenKind::Operator(_))
            && !["and", "or", "has"].iter().any(|end| word.is(end))
    };
    no_cramped_sum(input.take(1))?;
    alt((bracketed, one_word(verify(token(Expected::Value, Some), is_word).map(drop)))).parse(input)
}

/// One value, or the list that several make.
pub(super) fn run_of<'a>(
    input: Tokens<'a>,
    first: impl Rule<'a, Expression>,
    other: impl Rule<'a, Expression>,
) -> Parsed<'a, Expression> {
    let (rest, (first, others)) = (spanned(first), repeated(spanned(other))).parse(input)?;
    let list = |first: Spanned<Expression>, others: Vec<_>| {
        Expression::List([first].into_iter().chain(others).collect())
    };
    Ok((rest, if others.is_empty() { first.value } else { list(first, others) }))
}

/// A single word that `kind` accepts, as a value.
pub(super) fn one_word<'a>(mut kind: impl Rule<'a, ()>) -> impl Rule<'a, Expression> {
    move |input: Tokens<'a>| {
        let (rest, ()) = kind.parse(input)?;
        plain_words(input.up_to(rest)).map(|(_, word)| (rest, word))
    }
}

/// `(VALUE)`
fn bracketed(input: Tokens<'_>) -> Parsed<'_, Expression> {
    let (open, ()) = token(Expected::Operand, |token| token.is("(").then_some(())).parse(input)?;
    let (rest, inside) =
        open.take_split(outside_brackets(open, |token| token.is(")")).unwrap_or(open.input_len()));
    let (_, inner) = cut(nested(spanned(value))).parse(inside)?;
    let (rest, ()) = cut(expect(Expected::ClosingBracket, keyword(")"))).parse(rest)?;
    Ok((rest, Expression::Bracketed(Box::new(inner))))
}

/// A rule that may come round to itself, as far as the limit.
pub(super) fn nested<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |mut input: Tokens<'a>| {
        if input.depth == MAX_NESTED {
            return Err(input.take(1).are(SyntaxErrorKind::BracketsTooDeep));
        }
        input.depth += 1;
        let (mut rest, found) = rule.parse(input)?;
        rest.depth -= 1;
        Ok((rest, found))
    }
}
