//! The first lines of blocks, and the statements that go with them: `let`.

use std::collections::HashSet;
use std::sync::OnceLock;

use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{Input, Parser};

use super::argument::Argument;
use super::combinators::{end_of, keyword, spanned, token, unless_ended};
use super::condition::condition;
use super::expression::value;
use super::input::{Parsed, Tokens, failure};
use crate::lang::grammar::combinators::end;
use crate::lang::lexer::{is_name, is_variable};
use crate::lang::tree::{BlockHead, Bound, Condition, Definition, Let, Sequence};
use crate::lang::{Excerpt, Expected, Name, Number, Part, SyntaxErrorKind, Token, TokenKind, Variable};

/// The name of a variable that is being defined, which has no `$`.
fn new_variable(input: Tokens<'_>) -> Parsed<'_, Variable> {
    token(Expected::Name, |word| Some(Variable::new(word.bare().filter(|text| is_name(text))?, word.span)))
        .parse(input)
}

/// Unlike a variable's, it may hold `-`.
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

/// `let NAME = VALUE`
pub(super) fn assignment(input: Tokens<'_>) -> Parsed<'_, Let> {
    separated_pair(new_variable, keyword("="), spanned(value))
        .map(|(variable, value)| Let { variable, value })
        .parse(input)
}

/// `def NAME PARAMETER...`
pub(super) fn def_head(input: Tokens<'_>) -> Parsed<'_, BlockHead> {
    let (rest, (name, parameters)) =
        terminated((spanned(Name::rule), many0(new_variable)), end_of(Expected::Name)).parse(input)?;
    let mut seen = HashSet::new();
    if let Some(repeated) = parameters.iter().find(|parameter| !seen.insert(parameter.name())) {
        return Err(failure(SyntaxErrorKind::SameParameter(Excerpt::new(repeated.name())), repeated.span()));
    }
    Ok((
        rest,
        BlockHead::Def(Definition { name, parameters, comment: String::new(), layout: OnceLock::new() }),
    ))
}

/// `else`, `else if CONDITION`
pub(super) fn else_head(input: Tokens<'_>) -> Parsed<'_, Option<Condition>> {
    unless_ended(preceded(keyword("if"), cut(condition))).parse(input)
}

/// `for NAME in FROM..TO`, `for NAME in VALUE`
pub(super) fn for_head(input: Tokens<'_>) -> Parsed<'_, BlockHead> {
    separated_pair(new_variable, keyword("in"), spanned(alt((range, value.map(Sequence::Items)))))
        .map(|(variable, over)| BlockHead::For { variable, over })
        .parse(input)
}

/// `1..80`, `$first .. $last`. Any words with a `..` that is not in quotes are meant as one.
fn range(input: Tokens<'_>) -> Parsed<'_, Sequence> {
    if input.position(|token| token.kind == TokenKind::Range).is_none() {
        return Err(input.lacks(Expected::Range));
    }
    let dots = token(Expected::Range, bounds_around_dots);
    let ends = (opt(bound), dots, opt(bound), end)
        .parse(input)
        .ok()
        .and_then(|(rest, (before, [from, to], after, ()))| Some((rest, before.xor(from)?, to.xor(after)?)));
    match ends {
        Some((_, Bound::Number(from), Bound::Number(to))) if from > to => {
            Err(input.are(SyntaxErrorKind::BackwardRange(from, to)))
        }
        Some((rest, from, to)) => Ok((rest, Sequence::Range(from, to))),
        None => Err(input.are(SyntaxErrorKind::BadRange(Excerpt::new(input.written(input.span()))))),
    }
}

/// Returns the bounds in the word that holds a range's dots. One is `None` if it is a word of its own.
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

/// `80`, `$last`
fn bound(input: Tokens<'_>) -> Parsed<'_, Bound> {
    token(Expected::Number, |token| match &*token.parts {
        [Part::Variable(name)] => Some(Bound::Variable(name.clone())),
        _ => Number::parse(token.bare()?).map(|number| Bound::Number(number.get())),
    })
    .parse(input)
}
