//! The input and the errors of the grammar's rules, and how completion is derived from them.
//!
//! A [`TokenList`] borrows the tokens of one statement. [`Tokens`] is the part of it that remains to be
//! parsed, and is the input type of every rule.
//!
//! # Two ways to fail
//!
//! - [`Tokens::mismatch`] says that the next token is not what this rule expected. Another rule may then try.
//! - [`Tokens::fail_with`] says that the tokens are wrong whichever rule tries them, as a number that is out
//!   of range is. Parsing stops there.
//!
//! # Completion
//!
//! Completion has no grammar of its own. [`what_may_follow`](super::what_may_follow) parses the words before
//! the cursor, and records every mismatch that happens after the last of them. Each is something that a rule
//! would have accepted next. For `deal 7`:
//!
//! ```text
//! rule tried           at         result
//! command              "deal"     matches
//! keyword("example")   "7"        mismatch, not recorded: there is a token here
//! the deal's number    "7"        matches
//! keyword("cards")     the end    mismatch, recorded as Expected::Keyword("cards")
//! ```
//!
//! The size is optional, so the statement parses, but `cards` is offered all the same. A rule therefore takes
//! part in completion only if it is really tried at the end of the input. That is why some rules try a parser
//! and ignore its result.

use std::cell::RefCell;
use std::iter::Enumerate;
use std::slice;

use nom::error::ErrorKind;
use nom::{Finish, IResult, Input, Needed, Parser};

use crate::lang::{Command, Excerpt, Expected, Span, SyntaxError, SyntaxErrorKind, Token};
use crate::text::SourceLine;

/// The result of a rule: the remaining tokens and the parsed value, or an error.
pub(crate) type Parsed<'a, T> = IResult<Tokens<'a>, T, ParseError>;

/// A nom parser from [`Tokens`] to a `T`. This is shorthand for the bound, and every such parser has it.
pub(crate) trait Rule<'a, T>: Parser<Tokens<'a>, Output = T, Error = ParseError> {}

impl<'a, T, P: Parser<Tokens<'a>, Output = T, Error = ParseError>> Rule<'a, T> for P {}

/// The tokens of one statement, and the line that they come from.
pub(crate) struct TokenList<'a> {
    tokens: &'a [Token<'a>],
    line: SourceLine<'a>,
    /// The place to record what the rules looked for after the last token. Only completion sets this.
    expectations: Option<&'a RefCell<Vec<Expected>>>,
}

impl<'a> TokenList<'a> {
    pub(crate) fn new(tokens: &'a [Token<'a>], line: SourceLine<'a>) -> TokenList<'a> {
        TokenList { tokens, line, expectations: None }
    }

    /// Returns a list of tokens that have no source line, such as those that variables supply.
    pub(super) fn from_values(tokens: &'a [Token<'a>]) -> TokenList<'a> {
        TokenList { tokens, line: SourceLine { text: "", number: 0, offset: 0 }, expectations: None }
    }

    /// Makes the list record, in `expectations`, what the rules look for after its last token.
    pub(super) fn recording_into(self, expectations: &'a RefCell<Vec<Expected>>) -> TokenList<'a> {
        TokenList { expectations: Some(expectations), ..self }
    }

    /// Parses the whole list with `rule`. A token that is left over is an error.
    pub(crate) fn parse_all<T>(&'a self, mut rule: impl Rule<'a, T>) -> Result<T, Box<SyntaxError>> {
        let all = Tokens { token_list: self, start: 0, end: self.tokens.len() as u32, depth: 0 };
        match rule.parse(all).finish() {
            Ok((rest, value)) if rest.is_empty() => Ok(value),
            Ok((rest, _)) => Err(rest.to_syntax_error(ParseError::Expected(Expected::End, rest.start))),
            Err(error) => Err(all.to_syntax_error(error)),
        }
    }
}

/// A range of a [`TokenList`], usually the tokens that remain to be parsed.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    token_list: &'a TokenList<'a>,
    start: u32,
    end: u32,
    /// The number of brackets and queries that enclose this position.
    pub(super) depth: u8,
}

impl<'a> Tokens<'a> {
    pub(super) fn tokens(self) -> &'a [Token<'a>] {
        &self.token_list.tokens[self.start as usize..self.end as usize]
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Returns whether any of the tokens has a `$` outside quotes.
    pub(super) fn has_dollar(self) -> bool {
        self.tokens().iter().any(Token::has_dollar)
    }

    /// Returns the span from the first token to the last. An empty range gives the empty span just after the
    /// token before it, which is where something is missing.
    pub(super) fn span(self) -> Span {
        match self.tokens() {
            [] => {
                let previous = self.token_list.tokens[..self.start as usize].last();
                previous.map_or(Span::default(), |word| word.span.shrink_to_end())
            }
            words => words[0].span.through(words[words.len() - 1].span),
        }
    }

    /// Returns the tokens that a rule consumed, given the `rest` that it left.
    pub(super) fn up_to(self, rest: Tokens<'a>) -> Tokens<'a> {
        Tokens { end: rest.start, ..self }
    }

    /// Returns the text at a span of the statement, exactly as it is written.
    pub(super) fn source_text(self, span: Span) -> &'a str {
        let line = self.token_list.line;
        let range = span.range();
        line.text.get(range.start - line.offset..range.end - line.offset).unwrap_or_default()
    }

    /// Returns a recoverable error, which says that the next token is not what was `expected`. At the end of
    /// the statement, this also records the expectation for completion.
    pub(super) fn mismatch(self, expected: Expected) -> nom::Err<ParseError> {
        if let Some(expectations) = self.token_list.expectations
            && self.start as usize == self.token_list.tokens.len()
        {
            expectations.borrow_mut().push(expected);
        }
        nom::Err::Error(ParseError::Expected(expected, self.start))
    }

    /// Returns an unrecoverable error that covers these tokens. No other rule will be tried.
    pub(super) fn fail_with(self, kind: SyntaxErrorKind) -> nom::Err<ParseError> {
        failure(kind, self.span())
    }

    /// Marks an error as being in `command`, so that its help can show the usage. An inner command, such as
    /// the one after `fails`, keeps its mark.
    pub(super) fn attribute_to(self, error: ParseError, command: &'static Command) -> ParseError {
        let mut error = self.to_syntax_error(error);
        error.command.get_or_insert(command);
        ParseError::Syntax(error)
    }

    /// Turns a rule's error into one for the user, by looking up the token that it points at.
    fn to_syntax_error(self, error: ParseError) -> Box<SyntaxError> {
        let (expected, index) = match error {
            ParseError::Syntax(error) => return error,
            ParseError::Expected(expected, index) => (expected, index),
        };
        let Some(word) = self.token_list.tokens.get(index as usize) else {
            let span = Tokens { start: index, end: index, ..self }.span();
            return Box::new(SyntaxError::new(SyntaxErrorKind::Missing(expected), span));
        };

        let excerpt = Excerpt::new(word.raw);
        let kind = match expected {
            Expected::End => SyntaxErrorKind::ExtraWord(excerpt),
            _ => SyntaxErrorKind::Unexpected(expected, excerpt),
        };
        Box::new(SyntaxError::new(kind, word.span))
    }
}

/// Returns an unrecoverable error at `span`.
pub(super) fn failure(kind: SyntaxErrorKind, span: Span) -> nom::Err<ParseError> {
    nom::Err::Failure(ParseError::Syntax(Box::new(SyntaxError::new(kind, span))))
}

/// The reason that a rule did not match.
#[derive(Debug)]
pub(crate) enum ParseError {
    /// A mismatch: what the rule expected, and the index of the token where it did. Most mismatches are
    /// discarded when another rule matches, so this allocates nothing.
    Expected(Expected, u32),
    /// A complete error, ready to be shown.
    Syntax(Box<SyntaxError>),
}

impl ParseError {
    /// Returns whether the rule that was given `input` failed before it had consumed any token.
    pub(super) fn is_at_start_of(&self, input: Tokens<'_>) -> bool {
        matches!(self, ParseError::Expected(_, index) if *index == input.start)
    }
}

impl<'a> nom::error::ParseError<Tokens<'a>> for ParseError {
    /// Returns the error for one of nom's own parsers. Of those in use, only `eof` and `not` fail by
    /// themselves.
    fn from_error_kind(input: Tokens<'a>, _: ErrorKind) -> ParseError {
        ParseError::Expected(Expected::End, input.start)
    }

    fn append(_: Tokens<'a>, _: ErrorKind, error: ParseError) -> ParseError {
        error
    }

    /// Chooses between the errors of two alternatives: the one that got further, or else the later one.
    fn or(self, other: ParseError) -> ParseError {
        match (&self, &other) {
            (ParseError::Expected(_, mine), ParseError::Expected(_, theirs)) if mine > theirs => self,
            _ => other,
        }
    }
}

impl<'a> Input for Tokens<'a> {
    type Item = &'a Token<'a>;
    type Iter = slice::Iter<'a, Token<'a>>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        (self.end - self.start) as usize
    }

    fn take(&self, count: usize) -> Self {
        Tokens { end: self.end.min(self.start + count as u32), ..*self }
    }

    fn take_from(&self, count: usize) -> Self {
        Tokens { start: self.end.min(self.start + count as u32), ..*self }
    }

    fn take_split(&self, count: usize) -> (Self, Self) {
        (self.take_from(count), self.take(count))
    }

    fn position<P: Fn(Self::Item) -> bool>(&self, is_wanted: P) -> Option<usize> {
        self.tokens().iter().position(is_wanted)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.tokens().iter()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.tokens().iter().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count <= self.input_len() { Ok(count) } else { Err(Needed::Unknown) }
    }
}
