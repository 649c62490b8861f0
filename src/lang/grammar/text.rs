//! Text and file names, which take the rest of a statement with its gaps as they are.

use nom::Input;

use super::input::{Parsed, Tokens, failure};
use crate::lang::lexer::{is_ignored, without};
use crate::lang::tree::FileName;
use crate::lang::tree::phrase::{Part, Word, WordKind};
use crate::lang::{Arg, Expected, Phrase, Span, Spanned, SyntaxErrorKind, TextArg, Token};

/// The gaps and the words in turn, and the words without their quotes.
fn parts(input: Tokens<'_>) -> Vec<Part> {
    let (mut parts, mut text) = (Vec::new(), String::new());
    let mut end = input.span().range().start;
    for word in input.tokens() {
        text += &without(input.written(Span::new(end..word.span.range().start)), is_ignored);
        end = word.span.range().end;
        if word.is_deferred() {
            parts.extend((!text.is_empty()).then(|| Part::Text(std::mem::take(&mut text).into())));
            parts.extend(word.parts.iter().cloned());
        } else if word.is_quoted() {
            text += &word.text;
        } else {
            text += &without(word.raw, is_ignored);
        }
    }
    parts.extend((!text.is_empty()).then(|| Part::Text(text.into())));
    parts
}

fn plain(parts: &mut [Part]) -> Option<Box<str>> {
    match parts {
        [] => Some("".into()),
        [Part::Text(text)] => Some(std::mem::take(text)),
        _ => None,
    }
}

/// `WORD...`, in which a `$` that begins no variable is only text.
pub(super) fn any_text(input: Tokens<'_>) -> Parsed<'_, TextArg> {
    let (mut parts, span) = (parts(input), input.span());
    let text = match plain(&mut parts) {
        Some(text) => Arg::Written(span.holds(text)),
        None => Arg::Deferred(Box::new(
            span.holds(Phrase([Word { kind: WordKind::Template(parts.into()), span }].into())),
        )),
    };
    Ok((input.take_from(input.input_len()), text))
}

fn refuse_dollars(input: Tokens<'_>, is_refused: fn(&Token<'_>) -> bool) -> Parsed<'_, ()> {
    match input.tokens().iter().find(|word| word.has_dollar() && is_refused(word)) {
        Some(word) => Err(failure(SyntaxErrorKind::UnquotedDollar, word.span)),
        None => Ok((input, ())),
    }
}

pub(super) fn refuse_stray_dollars(input: Tokens<'_>) -> Parsed<'_, ()> {
    refuse_dollars(input, |word| !word.is_deferred())
}

/// `TEXT`
pub(super) fn text(input: Tokens<'_>) -> Parsed<'_, TextArg> {
    refuse_stray_dollars(input)?;
    any_text(input)
}

/// `NAME`, which is known before anything runs.
pub(super) fn test_name(input: Tokens<'_>) -> Parsed<'_, Spanned<Box<str>>> {
    if input.is_empty() {
        return Err(input.lacks(Expected::Name));
    }
    refuse_dollars(input, |_| true)?;
    Ok((input.take_from(input.input_len()), input.span().holds(plain(&mut parts(input)).unwrap_or_default())))
}

/// `FILE`
pub(super) fn file_name(input: Tokens<'_>) -> Parsed<'_, FileName> {
    let Some(first) = input.tokens().first() else { return Err(input.lacks(Expected::FileName)) };
    match text(input)? {
        (_, Arg::Written(name)) if name.value.is_empty() => {
            Err(input.are(SyntaxErrorKind::Missing(Expected::FileName)))
        }
        (rest, text) => Ok((rest, FileName { text, has_tilde: first.raw.starts_with('~') })),
    }
}
