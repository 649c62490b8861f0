//! The first lines of blocks, and the statements that go with them: `let`.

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
use crate::lang::lexer::is_name;
use crate::lang::tree::{Bound, Condition, Head, Let, Sequence};
use crate::lang::{Excerpt, Expected, Name, Number, Part, SyntaxErrorKind, TokenKind};

fn name(input: Tokens<'_>) -> Parsed<'_, Name> {
    token(Expected::Name, |word| word.bare().filter(|text| is_name(text)).map(Name::from)).parse(input)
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
    separated_pair(name, keyword("="), spanned(value)).map(|(name, value)| Let { name, value }).parse(input)
}

/// `def NAME PARAMETER...`
pub(super) fn def_head(input: Tokens<'_>) -> Parsed<'_, Head> {
    let (rest, (procedure, given)) =
        terminated((Name::rule, many0(spanned(name))), end_of(Expected::Name)).parse(input)?;
    let mut parameters = Vec::new();
    for parameter in given {
        if parameters.contains(&parameter.value) {
            return Err(failure(
                SyntaxErrorKind::SameParameter(Excerpt::new(&parameter.value)),
                parameter.span,
            ));
        }
        parameters.push(parameter.value);
    }
    Ok((rest, Head::Def { name: procedure, parameters, comment: String::new() }))
}

/// `else`, `else if CONDITION`
pub(super) fn else_head(input: Tokens<'_>) -> Parsed<'_, Option<Condition>> {
    unless_ended(preceded(keyword("if"), cut(condition))).parse(input)
}

/// `for NAME in FROM..TO`, `for NAME in VALUE`
pub(super) fn for_head(input: Tokens<'_>) -> Parsed<'_, Head> {
    separated_pair(name, keyword("in"), spanned(alt((range, value.map(Sequence::Items)))))
        .map(|(variable, over)| Head::For { variable, over })
        .parse(input)
}

/// `1..80`, `$first .. $last`. Any words with a `..` that is not in quotes are meant as one.
fn range(input: Tokens<'_>) -> Parsed<'_, Sequence> {
    if input.position(|token| matches!(token.kind, TokenKind::Range(_))).is_none() {
        return Err(input.lacks(Expected::Range));
    }
    let dots = token(Expected::Range, |token| match &token.kind {
        TokenKind::Range(ends) => ends.as_deref().cloned(),
        _ => None,
    });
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

/// `80`, `$last`
fn bound(input: Tokens<'_>) -> Parsed<'_, Bound> {
    token(Expected::Number, |token| match &*token.parts {
        [Part::Variable(name)] => Some(Bound::Variable(name.value.clone())),
        _ => Number::parse(token.bare()?).map(|number| Bound::Number(number.get())),
    })
    .parse(input)
}
