//! What the parser knows of procedures: their names, for advice, and the comments above them.

use std::collections::HashSet;

use crate::accordion::Label;
use crate::lang::errors::advice;
use crate::lang::{Expected, Name, SyntaxError, SyntaxErrorKind, Token};
use crate::text::MAX_LINE_BYTES;

#[derive(Clone, Debug, Default)]
pub(super) struct Procedures {
    names: HashSet<Name>,
    /// Whether there may be others, from a file that is not read until the script runs.
    pub(super) may_be_loaded: bool,
    /// The lines of comment that have just been read.
    comment: String,
}

impl Procedures {
    pub(super) fn declare(&mut self, name: &Name) {
        self.names.insert(name.clone());
    }

    /// Gives the comment above it.
    pub(super) fn define(&mut self, name: &Name) -> String {
        self.declare(name);
        std::mem::take(&mut self.comment)
    }

    pub(super) fn read_line(&mut self, line: &str) {
        match line.trim_start().strip_prefix('#').filter(|comment| !comment.starts_with('!')) {
            Some(_) if self.comment.len() > MAX_LINE_BYTES => {}
            Some(comment) => self.comment.extend([comment.trim_start_matches('#').trim(), "\n"]),
            None => self.comment.clear(),
        }
    }

    /// What to type instead of a faulty statement, which may only lack its `do`.
    pub(super) fn advice(&self, error: &SyntaxError, words: &[Token<'_>], text: &str) -> Option<String> {
        let (first, culprit) = (&words[0], error.span.of(text));
        let call = || format!("`do {}`", first.span.to(words[words.len() - 1].span).of(text));
        let wants_value = matches!(error.kind, SyntaxErrorKind::Not(Expected::Check | Expected::Operand, _));
        if self.names.contains(first.raw) && first.command().is_none() {
            return Some(format!("to run the procedure, type {}", call()));
        } else if wants_value && self.names.contains(culprit) {
            return Some(format!("did you mean `do {culprit}`?"));
        }
        let advice = advice(&words.iter().map(|word| word.raw).collect::<Vec<_>>())?;
        let is_in_doubt = self.may_be_loaded && first.raw.parse::<Label>().is_ok();
        Some(if is_in_doubt { format!("{advice}, or for a procedure {}", call()) } else { advice })
    }
}
