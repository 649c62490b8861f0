//! Splits one line into statements, and measures its indent.

use crate::lang::lexer::is_invisible;
use crate::lang::{Span, SyntaxError, SyntaxErrorKind, Token, TokenKind, tokens};
use crate::text::{MAX_LINE_BYTES, STRAY_BYTE, SourceLine};

const TAB_WIDTH: usize = 8;

/// Returns the indent of the whole line of `text` that `line` is the end of.
pub(super) fn indent_at(text: &str, line: SourceLine<'_>) -> Option<usize> {
    let line_start = text[..line.offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    indent_of(&text[line_start..])
}

/// Returns the column of a line's first visible character, or `None` if the line is blank.
pub(super) fn indent_of(line: &str) -> Option<usize> {
    let mut column = 0;
    for c in line.chars() {
        match c {
            '\t' => column += TAB_WIDTH - column % TAB_WIDTH,
            _ if c.is_whitespace() => column += 1,
            _ if is_invisible(c) => {}
            _ => return Some(column),
        }
    }
    None
}

/// Splits a line at its semicolons, and calls `each` with the tokens of every statement that is not empty.
/// Returns the span of the line's comment, if it has one.
///
/// An error, such as an unclosed quote, abandons the rest of the line.
pub(super) fn split_statements(
    line: SourceLine<'_>,
    mut each: impl FnMut(&[Token<'_>]),
) -> Result<Option<Span>, Box<SyntaxError>> {
    let error = |kind, span| Err(Box::new(SyntaxError::new(kind, span)));
    if line.text.len() > MAX_LINE_BYTES {
        return error(SyntaxErrorKind::LineTooLong, Span::new(line.offset..line.offset));
    }

    let mut words = Vec::with_capacity(8);
    let mut comment = None;
    for token in tokens(line.text, line.offset) {
        match token.kind {
            TokenKind::Comment => comment = Some(token.span),
            _ if !token.raw.is_ascii()
                && let Some(at) = token.raw.find(STRAY_BYTE) =>
            {
                let start = token.span.range().start + at;
                return error(SyntaxErrorKind::StrayBytes, Span::new(start..start + STRAY_BYTE.len_utf8()));
            }
            TokenKind::UnclosedQuote => return error(SyntaxErrorKind::UnclosedQuote, token.span),
            TokenKind::Semicolon if words.is_empty() => {}
            TokenKind::Semicolon => {
                each(&words);
                words.clear();
            }
            _ => words.push(token),
        }
    }
    if !words.is_empty() {
        each(&words);
    }
    Ok(comment)
}
