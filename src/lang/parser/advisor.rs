//! What the parser remembers of earlier lines in order to be helpful: the names that they define, for
//! its advice, and the comment above a procedure. Scope plays no part here; that is the resolver's job.

use std::collections::HashSet;

use crate::accordion::Label;
use crate::lang::errors::advice;
use crate::lang::{Expected, Keyword, Name, SyntaxError, SyntaxErrorKind, Token};
use crate::text::MAX_LINE_BYTES;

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
