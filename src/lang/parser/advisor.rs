//! What the parser remembers of earlier lines in order to be helpful: the names that they define, for
//! its advice, and the comment above a procedure. Scope plays no part here; that is the resolver's job.

use std::collections::HashSet;

use crate::accordion::Label;
use crate::lang::errors::advice;
use crate::lang::grammar::{TokenList, clause};
use crate::lang::{Expected, Keyword, Name, SyntaxError, SyntaxErrorKind, Token, TokenKind, tokens};
use crate::text::{MAX_LINE_BYTES, SourceLine};

/// The names and the comment that the parser has seen so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Advisor {
    pub(super) procedures: HashSet<Name>,
    pub(super) variables: HashSet<Name>,
    /// Whether there may be other procedures, from a file that is not read until the script runs.
    has_load: bool,
    /// The run of comment lines that has just been read, which documents a `def` on the next line.
    pub(super) comment: String,
}

impl Advisor {
    /// Notes the names that a statement defines, judging by its words alone.
    pub(super) fn read_statement(&mut self, words: &[Token<'_>]) {
        self.variables.extend(variables_defined_by(words));
        match words[0].command().map(|command| command.keyword) {
            Some(Keyword::Def) => self.procedures.extend(words.get(1).map(name_of)),
            Some(Keyword::Load) => self.has_load = true,
            _ => {}
        }
    }

    /// Adds a comment line to the current comment, or clears that on any other line, including a `#!` line. A
    /// comment stops growing once it is longer than the limit on a line.
    pub(super) fn read_line(&mut self, line: &str) {
        match line.trim_start().strip_prefix('#').filter(|comment| !comment.starts_with('!')) {
            Some(_) if self.comment.len() > MAX_LINE_BYTES => {}
            Some(comment) => self.comment.extend([comment.trim_start_matches('#').trim(), "\n"]),
            None => self.comment.clear(),
        }
    }

    /// Returns what to type instead of a statement that did not parse, which may only lack a `do` or a `$`.
    pub(super) fn advice(&self, error: &SyntaxError, words: &[Token<'_>], text: &str) -> Option<String> {
        let first = &words[0];
        let as_call = || format!("`do {}`", first.span.through(words[words.len() - 1].span).slice(text));
        if self.procedures.contains(first.raw) && first.command().is_none() {
            return Some(format!("to run the procedure, type {}", as_call()));
        }

        let culprit = error.span.slice(text);
        let wants_value = matches!(
            error.kind,
            SyntaxErrorKind::Unexpected(
                Expected::Condition | Expected::Operand | Expected::Number | Expected::YesOrNo,
                _
            )
        );
        if wants_value && self.procedures.contains(culprit) {
            return Some(format!("did you mean `do {culprit}`?"));
        }

        if let Some(statement) = with_brackets(error, words, text) {
            return Some(format!("a value needs brackets to be an argument: `{statement}`"));
        }

        let written: Vec<&str> = words.iter().map(|word| word.raw).collect();
        if let Some(advice) = advice(&written) {
            // The `f` of `f 1` may be a pile's label, or a procedure that a loaded file defines.
            let may_be_call = self.has_load && first.raw.parse::<Label>().is_ok();
            return Some(if may_be_call {
                format!("{advice}, or for a procedure {}", as_call())
            } else {
                advice
            });
        }

        let lacks_dollar =
            matches!(error.kind, SyntaxErrorKind::Unexpected(..)) && self.variables.contains(culprit);
        lacks_dollar.then(|| format!("a variable is written with `$`; did you mean `${culprit}`?"))
    }
}

/// Returns a statement with brackets round the query, call or arithmetic at which it stopped parsing, if it
/// then parses: `move (first moves)`, `deal ($n + 1) cards 18`.
fn with_brackets(error: &SyntaxError, words: &[Token<'_>], text: &str) -> Option<String> {
    const MAX_WORDS: usize = 24;
    if !matches!(error.kind, SyntaxErrorKind::Unexpected(..) | SyntaxErrorKind::ExtraWord(_)) {
        return None;
    }
    let culprit = words.iter().take(MAX_WORDS).position(|word| word.span == error.span)?;
    let start = match words[culprit].kind {
        TokenKind::Operator(_) => culprit.checked_sub(1)?,
        TokenKind::Command(command) if command.is_query() || command.keyword == Keyword::Do => culprit,
        _ => return None,
    };
    let joined = |words: &[Token<'_>]| match words {
        [first, .., last] => first.span.through(last.span).slice(text),
        _ => words.first().map_or("", |only| only.span.slice(text)),
    };

    let bracketed_up_to = |end: usize| {
        let statement =
            format!("{} ({}) {}", joined(&words[..start]), joined(&words[start..end]), joined(&words[end..]));
        statement.trim_end().to_owned()
    };
    let parses = |statement: &String| {
        let words: Vec<Token<'_>> = tokens(statement, 0).collect();
        TokenList::new(&words, SourceLine { text: statement, number: 1, offset: 0 }).parse_all(clause).is_ok()
    };
    // A word of the command itself ends the value, although a procedure could take it as an argument.
    let next_part = (culprit..words.len()).find(|&index| words[index].is("cards") || words[index].is("on"));
    let last_end = next_part.unwrap_or(words.len()).min(MAX_WORDS);
    (culprit + 1..=last_end).rev().map(bracketed_up_to).find(parses).filter(|_| start > 0)
}

fn name_of(word: &Token<'_>) -> Name {
    Name::from(&*word.text)
}

/// Returns the variables that a `let`, a `for` or a `def` sets out to define, even if it does not parse.
pub(super) fn variables_defined_by(words: &[Token<'_>]) -> impl Iterator<Item = Name> {
    let names = match words[0].command().map(|command| command.keyword) {
        Some(Keyword::Let | Keyword::For) => words.get(1..2),
        Some(Keyword::Def) => words.get(2..),
        _ => None,
    };
    names.into_iter().flatten().map(name_of)
}
