//! Byte ranges in a text, and values that remember where they were written.

use std::fmt;
use std::ops::Range;

/// A range of a text, in bytes from its start.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) const EMPTY: Span = Span { start: 0, end: 0 };

    /// Creates a span. Offsets are kept in 32 bits, as the limit on files keeps them far below 4 GiB.
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    /// Returns the span as a range of byte offsets.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Returns the span from the start of this one to the end of `last`.
    pub(crate) fn through(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Returns the empty span right after this one.
    pub(crate) fn shrink_to_end(self) -> Span {
        Span { start: self.end, end: self.end }
    }

    /// Wraps a value together with this span.
    pub(crate) fn wrap<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self }
    }

    /// Returns the part of `text` that this span covers, or an empty string if it is not a valid range of
    /// `text`.
    pub fn slice(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.range().fmt(f)
    }
}

impl<T: fmt::Debug> fmt::Debug for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} @ {:?}", self.value, self.span)
    }
}

/// A value, and where it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spanned<T> {
    /// The value that was read.
    pub value: T,
    /// The place in the text that the value was read from.
    pub span: Span,
}
