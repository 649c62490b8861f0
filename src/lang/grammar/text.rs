//! The rules for text and file names, which take the rest of a statement and keep its spacing.

use nom::Input;

use super::input::{Parsed, Tokens, failure};
use crate::lang::lexer::{is_ignored, strip_chars};
use crate::lang::tree::FileName;
use crate::lang::tree::phrase::{Part, Word, WordKind};
use crate::lang::{Arg, Expected, Phrase, Span, Spanned, SyntaxErrorKind, TextArg, Token};

/// Returns the tokens as literal text and variables in turn. The text keeps the separators between the words,
/// and loses their quotes: `a,  "b" $c` gives the text `a,  b ` and the variable `c`.
fn text_parts(input: Tokens<'_>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut text = String::new();
    let mut previous_end = input.span().range().start;
    for word in input.tokens() {
        let gap = Span::new(previous_end..word.span.range().start);
        text += &strip_chars(input.source_text(gap), is_ignored);
        previous_end = word.span.range().end;

        if word.is_deferred() {
            if !text.is_empty() {
                parts.push(Part::Text(std::mem::take(&mut text).into()));
            }
            parts.extend(word.parts.iter().cloned());
        } else if word.is_quoted() {
            text += &word.text;
        } else {
            text += &strip_chars(word.raw, is_ignored);
        }
    }
    if !text.is_empty() {
        parts.push(Part::Text(text.into()));
    }
    parts
}

/// Takes the text out of `parts`, or returns `None` if they hold a variable.
fn take_plain_text(parts: &mut [Part]) -> Option<Box<str>> {
    match parts {
        [] => Some("".into()),
        [Part::Text(text)] => Some(std::mem::take(text)),
        _ => None,
    }
}

/// Parses the rest of the statement as text, in which a `$` that begins no variable is an ordinary character.
pub(super) fn any_text(input: Tokens<'_>) -> Parsed<'_, TextArg> {
    let mut parts = text_parts(input);
    let span = input.span();
    let text = match take_plain_text(&mut parts) {
        Some(text) => Arg::Written(span.wrap(text)),
        None => {
            let template = Word { kind: WordKind::Template(parts.into()), span };
            Arg::Deferred(Box::new(span.wrap(Phrase([template].into()))))
        }
    };
    Ok((input.take_from(input.input_len()), text))
}

/// Fails at the first word that has an unquoted `$` and that `is_refused` picks. Consumes nothing.
fn reject_dollars(input: Tokens<'_>, is_refused: fn(&Token<'_>) -> bool) -> Parsed<'_, ()> {
    match input.tokens().iter().find(|word| word.has_dollar() && is_refused(word)) {
        Some(word) => Err(failure(SyntaxErrorKind::UnquotedDollar, word.span)),
        None => Ok((input, ())),
    }
}

/// Fails if a word has an unquoted `$` that begins no variable. Consumes nothing.
pub(super) fn reject_stray_dollars(input: Tokens<'_>) -> Parsed<'_, ()> {
    reject_dollars(input, |word| !word.is_deferred())
}

/// Parses the rest of the statement as text, in which every unquoted `$` must begin a variable.
pub(super) fn text(input: Tokens<'_>) -> Parsed<'_, TextArg> {
    reject_stray_dollars(input)?;
    any_text(input)
}

/// Parses the name of a test case. The name is needed before anything runs, so it cannot hold a variable.
pub(super) fn test_name(input: Tokens<'_>) -> Parsed<'_, Spanned<Box<str>>> {
    if input.is_empty() {
        return Err(input.mismatch(Expected::Name));
    }
    reject_dollars(input, |_| true)?;
    Ok((
        input.take_from(input.input_len()),
        input.span().wrap(take_plain_text(&mut text_parts(input)).unwrap_or_default()),
    ))
}

/// Parses the rest of the statement as a file's name, which cannot be empty.
pub(super) fn file_name(input: Tokens<'_>) -> Parsed<'_, FileName> {
    let Some(first) = input.tokens().first() else { return Err(input.mismatch(Expected::FileName)) };
    match text(input)? {
        (_, Arg::Written(name)) if name.value.is_empty() => {
            Err(input.fail_with(SyntaxErrorKind::Missing(Expected::FileName)))
        }
        (rest, text) => Ok((rest, FileName { text, has_tilde: first.raw.starts_with('~') })),
    }
}
