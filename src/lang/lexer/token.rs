//! The tokens of the language.

use std::borrow::Cow;
use std::ops::Range;

use crate::lang::tree::Operator;
use crate::lang::{Command, Part, Span, Variable};

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// What it says, without its quotes and invisible characters.
    pub(crate) text: Cow<'a, str>,
    /// As it is written.
    pub(crate) raw: &'a str,
    pub span: Span,
    /// Its text and its variables in turn, if it has a `$` that is not in quotes.
    pub(crate) parts: Box<[Part]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// `move`, `save!`
    Command(&'static Command),
    /// `12`, `0011`
    Digits,
    /// `-3`
    Negative,
    /// `HK`, `cards`, `a${x}0W`
    Word,
    /// `"Ada L"`
    Quoted,
    /// `=`, `<=`, `(`
    Sign,
    /// A `+`, `-`, `*`, `/` or `%` that stands alone.
    Operator(Operator),
    /// Operands and operators with no space between them, as in `$n+1`.
    CrampedSum,
    /// `1..80`, or the part of one that holds its dots.
    Range,
    Semicolon,
    Comment,
    /// A quote that nothing closes, up to the end of the line.
    UnclosedQuote,
}

impl<'a> Token<'a> {
    /// A word that a variable has supplied, in which `$` is only text.
    pub(crate) fn of_value(text: &'a str, span: Span) -> Token<'a> {
        Token { kind: super::words::kind_of(text), text: text.into(), raw: text, span, parts: Box::default() }
    }

    /// Whether it is this word of the language, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword) && !self.is_quoted()
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.kind, TokenKind::Quoted)
    }

    /// Its text, unless it is in quotes.
    pub(crate) fn bare(&self) -> Option<&str> {
        (!self.is_quoted()).then_some(&self.text)
    }

    pub fn command(&self) -> Option<&'static Command> {
        if let TokenKind::Command(command) = self.kind { Some(command) } else { None }
    }

    pub fn has_dollar(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Whether it holds a variable, and no `$` that begins none.
    pub(crate) fn is_deferred(&self) -> bool {
        self.has_dollar() && !self.parts.iter().any(|part| matches!(part, Part::Text(text) if &**text == "$"))
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.parts.iter().filter_map(Part::as_variable)
    }

    /// The span of some of its text, or its whole span if it is not written just as it reads.
    pub(crate) fn span_of(&self, part: Range<usize>) -> Span {
        let start = self.span.range().start;
        match self.raw.len() == self.text.len() && self.raw.len() == self.span.range().len() {
            true => Span::new(start + part.start..start + part.end),
            false => self.span,
        }
    }
}
