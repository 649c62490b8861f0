//! The tokens of the language.

use std::borrow::Cow;
use std::ops::Range;

use crate::lang::tree::Operator;
use crate::lang::{Command, Part, Span, Variable};

/// One word, sign, quoted text or comment of a line.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// The token's category.
    pub kind: TokenKind,
    /// The token's text, without its quotes and invisible characters.
    pub(crate) text: Cow<'a, str>,
    /// The token exactly as it is written.
    pub(crate) raw: &'a str,
    /// The position of the token in the whole text.
    pub span: Span,
    /// The token split into literal text and variables. This is empty unless it has a `$` outside quotes.
    pub(crate) parts: Box<[Part]>,
}

/// The category of a [`Token`].
#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// The name of a statement or a query: `move`, `save!`.
    Command(&'static Command),
    /// A word of digits only: `12`, `0011`.
    Digits,
    /// A minus sign and digits: `-3`.
    Negative,
    /// Any other unquoted word: `HK`, `cards`, `a${x}0W`.
    Word,
    /// A text in double quotes: `"Ada L"`.
    Quoted,
    /// A comparison sign, a bracket or an arrow: `=`, `<=`, `(`, `->`.
    Sign,
    /// A `+`, `-`, `*`, `/` or `%` that stands alone.
    Operator(Operator),
    /// Operands and operators with no space between them, as in `$n+1`.
    UnspacedArithmetic,
    /// A word that contains `..`: the whole of `1..80`, or the dots of `1 .. 80`.
    Range,
    /// A `;`, which separates two statements on one line.
    Semicolon,
    /// A `#` and the rest of its line.
    Comment,
    /// A quote that nothing closes, up to the end of the line.
    UnclosedQuote,
}

impl<'a> Token<'a> {
    /// Returns the token for a word that a variable has supplied, in which `$` is an ordinary character.
    pub(crate) fn from_value(text: &'a str, span: Span) -> Token<'a> {
        Token {
            kind: super::words::classify(text),
            text: text.into(),
            raw: text,
            span,
            parts: Box::default(),
        }
    }

    /// Returns whether the token is `keyword`, in any letter case and not in quotes.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword) && !self.is_quoted()
    }

    /// Returns whether the token is a text in quotes.
    pub fn is_quoted(&self) -> bool {
        matches!(self.kind, TokenKind::Quoted)
    }

    /// Returns the token's text, unless it is in quotes.
    pub(crate) fn bare(&self) -> Option<&str> {
        (!self.is_quoted()).then_some(&self.text)
    }

    /// Returns the command that the token names, if any.
    pub fn command(&self) -> Option<&'static Command> {
        if let TokenKind::Command(command) = self.kind { Some(command) } else { None }
    }

    /// Returns whether the token has a `$` outside quotes, whether or not a variable's name follows.
    pub fn has_dollar(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Returns whether the token holds a variable, and has no stray `$` that begins none.
    pub(crate) fn is_deferred(&self) -> bool {
        self.has_dollar() && !self.parts.iter().any(|part| matches!(part, Part::Text(text) if &**text == "$"))
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.parts.iter().filter_map(Part::as_variable)
    }

    /// Returns the span of a byte range of the token's text. That is the whole token's span if the text
    /// differs from the source, as it does with quotes, invisible characters or a variable's value.
    pub(crate) fn span_of(&self, part: Range<usize>) -> Span {
        let start = self.span.range().start;
        let is_as_written = self.raw.len() == self.text.len() && self.raw.len() == self.span.range().len();
        if is_as_written { Span::new(start + part.start..start + part.end) } else { self.span }
    }
}
