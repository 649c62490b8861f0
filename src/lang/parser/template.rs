//! Statements that hold a loop's variable. They are parsed with its value in its place.

use super::lines::only_words;
use super::statement::statement;
use super::{Mark, Parse, Words};
use crate::lang::{Kind, Span, Token, Word, tokens};
use crate::text::Line;

/// The values of the variables that are in scope.
pub(crate) trait Variables {
    fn value_of(&self, name: &str) -> Option<u64>;
}

impl<F: Fn(&str) -> Option<u64>> Variables for F {
    fn value_of(&self, name: &str) -> Option<u64> {
        self(name)
    }
}

pub(super) fn parse_bound(
    mut words: Vec<Word<'_>>,
    line: Line<'_>,
    variables: &impl Variables,
    marks: Option<&mut Vec<Mark>>,
) -> Parse<Kind> {
    for word in &mut words {
        if let Some(value) = word.variable().and_then(|name| variables.value_of(name)) {
            word.text = value.to_string().into();
        }
    }
    statement(&mut Words::new(&words, line, marks))
}

/// The statement at `span` of `text`, as it reads this time round.
pub(crate) fn parse_template(text: &str, span: Span, variables: &impl Variables) -> Parse<Kind> {
    let line = Line { text: span.of(text), number: 0, offset: span.range().start };
    parse_bound(only_words(line)?, line, variables, None)
}

/// The text of a statement with each variable's value written out.
pub(crate) fn substitute(statement: &str, variables: &impl Variables) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for token in tokens(statement, 0) {
        if let Token::Word(word) = token
            && let Some(value) = word.variable().and_then(|name| variables.value_of(name))
        {
            text += &statement[copied..word.span.range().start];
            text += &value.to_string();
            copied = word.span.range().end;
        }
    }
    text + &statement[copied..]
}
