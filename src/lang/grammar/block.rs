//! The rules for `let`, and for the first lines of blocks: `def`, `for` and `else`.
//!
//! Each rule starts after the command's name.

use std::collections::HashSet;
use std::sync::OnceLock;

use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{Input, Parser};

use super::argument::Argument;
use super::combinators::{end, end_expecting, keyword, spanned, token, unless_ended};
use super::condition::condition;
use super::expression::{bracketed, value};
use super::input::{Parsed, Tokens, failure};
use crate::lang::lexer::{is_name, is_variable};
use crate::lang::tree::{BlockHead, Bound, Condition, Definition, Let, Sequence};
use crate::lang::{Excerpt, Expected, Name, Number, Part, SyntaxErrorKind, Token, TokenKind, Variable};

/// Parses the name of a variable that is being defined, which has no `$`.
fn new_variable(input: Tokens<'_>) -> Parsed<'_, Variable> {
    token(Expected::Name, |word| Some(Variable::new(word.bare().filter(|text| is_name(text))?, word.span)))
        .parse(input)
}

/// Returns whether `text` is a valid name for a procedure. Unlike a variable's name, it may contain `-`.
pub(crate) fn is_procedure_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
}

impl Argument for Name {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Name> {
        token(Expected::Procedure, |word| word.bare().filter(|text| is_procedure_name(text)).map(Name::from))
            .parse(input)
    }
}

/// Parses what follows `let`: `NAME = VALUE`.
pub(super) fn assignment(input: Tokens<'_>) -> Parsed<'_, Let> {
    separated_pair(new_variable, keyword("="), spanned(value))
        .map(|(variable, value)| Let { variable, value })
        .parse(input)
}

/// Parses what follows `def`: `NAME PARAMETER...`. No two parameters may have the same name.
pub(super) fn def_head(input: Tokens<'_>) -> Parsed<'_, BlockHead> {
    let (rest, (name, parameters)) =
        terminated((spanned(Name::rule), many0(new_variable)), end_expecting(Expected::Name)).parse(input)?;

    let mut seen = HashSet::new();
    if let Some(repeated) = parameters.iter().find(|parameter| !seen.insert(parameter.name())) {
        let kind = SyntaxErrorKind::DuplicateParameter(Excerpt::new(repeated.name()));
        return Err(failure(kind, repeated.span()));
    }

    let definition = Definition { name, parameters, comment: String::new(), layout: OnceLock::new() };
    Ok((rest, BlockHead::Def(definition)))
}

/// Parses what follows `else`: nothing, or `if CONDITION`.
pub(super) fn else_head(input: Tokens<'_>) -> Parsed<'_, Option<Condition>> {
    unless_ended(preceded(keyword("if"), cut(condition))).parse(input)
}

/// Parses what follows `for`: `NAME in FROM..TO` or `NAME in VALUE`.
pub(super) fn for_head(input: Tokens<'_>) -> Parsed<'_, BlockHead> {
    separated_pair(new_variable, keyword("in"), spanned(alt((range, value.map(Sequence::Items)))))
        .map(|(variable, over)| BlockHead::For { variable, over })
        .parse(input)
}

/// Parses a range: `1..80`, `$first .. $last`. Any words with an unquoted `..` are taken to mean a range, so
/// it is an error if they do not make one.
fn range(input: Tokens<'_>) -> Parsed<'_, Sequence> {
    if input.position(|token| token.kind == TokenKind::Range).is_none() {
        return Err(input.mismatch(Expected::Range));
    }
    match range_bounds(input) {
        Some((_, [Bound::Number(from), Bound::Number(to)])) if from > to => {
            Err(input.fail_with(SyntaxErrorKind::BackwardRange(from, to)))
        }
        Some((rest, [from, to])) => Ok((rest, Sequence::Range(from, to))),
        None => {
            let written = Excerpt::new(input.source_text(input.span()));
            Err(input.fail_with(SyntaxErrorKind::BadRange(written)))
        }
    }
}

/// Returns the remaining input and the two bounds of a range. Each bound must be given exactly once: joined
/// to the dots, or as a word of its own. `1.. 80` has one of each.
fn range_bounds(input: Tokens<'_>) -> Option<(Tokens<'_>, [Bound; 2])> {
    let dots = token(Expected::Range, bounds_around_dots);
    let (rest, (word_before, [joined_before, joined_after], word_after, ())) =
        (opt(bound), dots, opt(bound), end).parse(input).ok()?;
    Some((rest, [word_before.xor(joined_before)?, joined_after.xor(word_after)?]))
}

/// Returns the bounds on each side of the `..` in a word. A side with nothing on it gives an inner `None`,
/// and a side that is not a bound gives `None` for the whole.
fn bounds_around_dots(word: &Token<'_>) -> Option<[Option<Bound>; 2]> {
    let (from, to) = word.bare()?.split_once("..")?;
    let mut variables = word.variables();
    let mut bound = |text: &str| match text {
        "" => Some(None),
        _ if is_variable(text) => Some(Some(Bound::Variable(variables.next()?.clone()))),
        _ => Some(Some(Bound::Number(Number::parse(text.strip_prefix('+').unwrap_or(text))?.get()))),
    };
    Some([bound(from)?, bound(to)?])
}

/// Parses a bound that is not joined to the dots: `80`, `$last`, `(count moves)`.
fn bound(input: Tokens<'_>) -> Parsed<'_, Bound> {
    let word = token(Expected::Number, |token| match &*token.parts {
        [Part::Variable(name)] => Some(Bound::Variable(name.clone())),
        _ => Number::parse(token.bare()?).map(|number| Bound::Number(number.get())),
    });
    alt((bracketed.map(|value| Bound::Computed(Box::new(value))), word)).parse(input)
}
