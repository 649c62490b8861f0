//! A cursor over the words of one statement.

use std::fmt::Display;
use std::str::FromStr;

use super::Parse;
use crate::lang::lexer::{is_ignored, without};
use crate::lang::mistake::{Excerpt, Limit, Mistake, Wanted};
use crate::lang::{Span, SyntaxError, Word};
use crate::text::Line;

/// A stretch of a statement, and how the formatter spells it.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) span: Span,
    pub(crate) canonical: String,
}

/// What an unquoted `$` means in text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dollars {
    Refused,
    Variables,
    Anything,
}

pub(in crate::lang) struct Words<'a> {
    words: &'a [Word<'a>],
    taken: usize,
    line: Line<'a>,
    marks: Option<&'a mut Vec<Mark>>,
}

impl<'a> Words<'a> {
    pub(in crate::lang) fn new(
        words: &'a [Word<'a>],
        line: Line<'a>,
        marks: Option<&'a mut Vec<Mark>>,
    ) -> Self {
        Words { words, taken: 0, line, marks }
    }

    pub(super) fn rest(&self) -> &'a [Word<'a>] {
        &self.words[self.taken..]
    }

    /// The next word, unless it is in quotes.
    pub(super) fn peek(&self) -> Option<&'a str> {
        self.rest().first().filter(|word| !word.is_quoted).map(|word| &*word.text)
    }

    pub(in crate::lang) fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// The span of the next word, or the empty one at the statement's end.
    pub(super) fn next_span(&self) -> Span {
        self.rest().first().map_or(self.last_span().end(), |word| word.span)
    }

    pub(in crate::lang) fn rest_span(&self) -> Span {
        self.next_span().to(self.last_span())
    }

    /// From `start` to the last word that has been taken.
    pub(super) fn span_since(&self, start: Span) -> Span {
        start.to(self.words[..self.taken].last().map_or(start, |word| word.span))
    }

    fn last_span(&self) -> Span {
        self.words.last().map_or(Span::default(), |word| word.span)
    }

    fn raw(&self, span: Span) -> &'a str {
        let range = span.range();
        &self.line.text[range.start - self.line.offset..range.end - self.line.offset]
    }

    /// Takes `count` words. A variable among them is spelled as it was written.
    #[inline]
    pub(super) fn take(&mut self, count: usize, canonical: impl Display) {
        if self.marks.is_some() {
            self.mark(count, &canonical);
        }
        self.taken += count;
    }

    #[cold]
    fn mark(&mut self, count: usize, canonical: &dyn Display) {
        let span = self.next_span().to(self.rest()[count - 1].span);
        let raw = self.raw(span);
        let canonical = if raw.contains('$') { raw.to_owned() } else { canonical.to_string() };
        self.marks.iter_mut().for_each(|marks| marks.push(Mark { span, canonical: canonical.clone() }));
    }

    /// Takes all that is left as it is written.
    pub(super) fn take_verbatim(&mut self) {
        if !self.is_done() {
            self.take(self.rest().len(), self.raw(self.rest_span()));
        }
    }

    /// Takes all that is left as it is written, forgetting what was read after the word at `first`.
    pub(super) fn take_verbatim_from(&mut self, first: Span) {
        let is_up_to_first = |span: Span| span.range().start <= first.range().start;
        self.taken = self.words.partition_point(|word| is_up_to_first(word.span));
        if let Some(marks) = &mut self.marks {
            marks.retain(|mark| is_up_to_first(mark.span));
        }
        self.take_verbatim();
    }

    #[inline]
    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        let is_next = self.rest().first().is_some_and(|word| word.is(keyword));
        if is_next {
            self.take(1, keyword);
        }
        is_next
    }

    pub(in crate::lang) fn one_of<T: Copy>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        name: impl Fn(T) -> &'static str,
    ) -> Option<T> {
        choices.into_iter().find(|&choice| self.keyword(name(choice)))
    }

    pub(super) fn value<T: FromStr + Display>(&mut self, wanted: Wanted) -> Parse<T> {
        let value: T = self.peek().and_then(|word| word.parse().ok()).ok_or_else(|| self.wanted(wanted))?;
        self.take(1, &value);
        Ok(value)
    }

    /// One value or more, up to the statement's end.
    pub(super) fn values<T: FromStr + Display>(&mut self, wanted: Wanted) -> Parse<Vec<T>> {
        let mut values = Vec::with_capacity(self.rest().len());
        while values.is_empty() || !self.is_done() {
            values.push(self.value(wanted)?);
        }
        Ok(values)
    }

    pub(super) fn peek_digits(&self) -> Option<&'a str> {
        self.peek().filter(|word| is_digits(word))
    }

    pub(super) fn number(&mut self) -> Parse<u64> {
        self.number_within(Limit::Word, Some)
    }

    pub(in crate::lang) fn number_within<T>(
        &mut self,
        limit: Limit,
        fit: impl FnOnce(u64) -> Option<T>,
    ) -> Parse<T> {
        let digits = self.peek_digits().ok_or_else(|| self.wanted(Wanted::Number))?;
        let out_of_range = || self.error(Mistake::OutOfRange(Excerpt::new(digits), limit));
        let number = digits.parse().ok().and_then(fit).ok_or_else(out_of_range)?;
        self.take(1, digits);
        Ok(number)
    }

    /// All that is left as one text: the words without their quotes, and the gaps as they are.
    pub(super) fn text(&mut self, dollars: Dollars) -> Parse<Box<str>> {
        let mut text = String::new();
        let mut end = self.next_span().range().start;
        for word in self.rest() {
            text += &without(self.raw(Span::new(end..word.span.range().start)), is_ignored);
            end = word.span.range().end;
            let is_bound = word.raw.starts_with('$') && is_digits(&word.text);
            match dollars {
                _ if word.is_quoted => text += &word.text,
                Dollars::Variables if is_bound => text += &word.text,
                Dollars::Variables if word.variable().is_some() => {
                    return Err(SyntaxError::new(
                        Mistake::UnknownVariable(Excerpt::new(word.raw)),
                        word.span,
                    ));
                }
                Dollars::Variables | Dollars::Refused if word.raw.contains('$') => {
                    return Err(SyntaxError::new(Mistake::UnquotedDollar, word.span));
                }
                _ => text += &without(word.raw, is_ignored),
            }
        }
        self.take_verbatim();
        Ok(text.into())
    }

    /// Nothing may be left.
    pub(super) fn finish(&self) -> Parse<()> {
        match self.rest().first() {
            Some(word) => Err(self.error(Mistake::Extra(Excerpt::new(word.raw)))),
            None => Ok(()),
        }
    }

    /// The error that the next word is not what is wanted, or is missing.
    pub(in crate::lang) fn wanted(&self, wanted: Wanted) -> SyntaxError {
        self.error(match self.rest().first() {
            Some(word) if word.variable().is_some() => Mistake::UnknownVariable(Excerpt::new(word.raw)),
            Some(word) => Mistake::Not(wanted, Excerpt::new(word.raw)),
            None => Mistake::Missing(wanted),
        })
    }

    /// Like [`Words::wanted`], of all the words that are left.
    pub(super) fn wanted_in_all(&self, wanted: Wanted) -> SyntaxError {
        match self.rest_span() {
            _ if self.is_done() => self.wanted(wanted),
            span => SyntaxError::new(Mistake::Not(wanted, Excerpt::new(self.raw(span))), span),
        }
    }

    pub(super) fn error(&self, mistake: Mistake) -> SyntaxError {
        SyntaxError::new(mistake, self.next_span())
    }
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
