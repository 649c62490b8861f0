//! Splits text at LF, CRLF and CR.

use super::{ReadError, Span};

pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;

/// A line, without its end.
#[derive(Clone, Copy, Debug)]
pub struct SourceLine<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: u32,
    /// Where it starts in the whole text, in bytes.
    pub offset: usize,
}

impl SourceLine<'_> {
    pub fn span(self) -> Span {
        Span::new(self.offset..self.offset + self.text.len())
    }
}

/// Refuses a text with a line over the limit.
pub fn check_lines(text: &str) -> Result<(), ReadError> {
    let too_long = lines(text).find(|line| line.text.len() > MAX_LINE_BYTES);
    too_long.map_or(Ok(()), |line| Err(ReadError::LineTooLong(line.number)))
}

pub fn lines(text: &str) -> impl Iterator<Item = SourceLine<'_>> + Clone {
    let (mut offset, mut number) = (0, 0);
    std::iter::from_fn(move || {
        let rest = text.get(offset..).filter(|rest| !rest.is_empty())?;
        let len = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        number += 1;
        let line = SourceLine { text: &rest[..len], number, offset };
        offset += len + if rest[len..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The kind of line end that a text's first line has.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|end| &text[end..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
