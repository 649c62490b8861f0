//! Splits text at LF, CRLF and CR.

use super::{ReadError, Span};

/// The greatest length of a line, not counting its end.
pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;

/// A line, without its end.
#[derive(Clone, Copy, Debug)]
pub struct SourceLine<'a> {
    /// The line's text.
    pub text: &'a str,
    /// The line's number, counted from 1.
    pub number: u32,
    /// The position of the line's start in the whole text, in bytes.
    pub offset: usize,
}

impl SourceLine<'_> {
    /// Returns the line's place in the whole text, without its end.
    pub fn span(self) -> Span {
        Span::new(self.offset..self.offset + self.text.len())
    }
}

/// Returns an error for the first line that is longer than the limit of 64 KiB.
pub fn check_line_lengths(text: &str) -> Result<(), ReadError> {
    let too_long = lines(text).find(|line| line.text.len() > MAX_LINE_BYTES);
    too_long.map_or(Ok(()), |line| Err(ReadError::LineTooLong(line.number)))
}

/// Returns the lines of a text, with their numbers and offsets. Unlike [`str::lines`], this also takes a lone
/// CR for a line end.
pub fn lines(text: &str) -> impl Iterator<Item = SourceLine<'_>> + Clone {
    let mut offset = 0;
    let mut number = 0;
    std::iter::from_fn(move || {
        let rest = text.get(offset..).filter(|rest| !rest.is_empty())?;
        let len = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        number += 1;
        let line = SourceLine { text: &rest[..len], number, offset };
        offset += len + if rest[len..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// Returns the line end of a text's first line, or LF if it has none.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|end| &text[end..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
