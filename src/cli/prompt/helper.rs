//! What rustyline asks about a line while it is being typed.

use std::borrow::Cow;

use rustyline::Context;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};

use super::super::style::Style;
use super::{completion, highlight};
use crate::interpreter::{Forecast, Preview};
use crate::lang::{Chunks, Command, Span, is_separator};
use crate::picture::Ink;
use crate::text::lines;

pub(super) struct Helper {
    preview: Preview,
    /// The parser as the lines before this one have left it.
    chunks: Chunks,
    style: Style,
}

impl Helper {
    pub(super) fn new(preview: Preview, chunks: Chunks, style: Style) -> Helper {
        Helper { preview, chunks, style }
    }

    /// What the text would do, if it parses.
    pub(super) fn forecast(&self, text: &str) -> Option<Forecast> {
        self.chunks.clone().push_block(text).ok().map(|script| self.preview.forecast(&script))
    }

    /// What would be refused, leaving out a last word that is not finished.
    fn refusal(&self, text: &str) -> Option<(Span, String)> {
        match self.forecast(text).or_else(|| self.forecast(text.trim_end_matches(|c| !is_separator(c))))? {
            Forecast::Refused(culprit, reason) => Some((culprit, reason)),
            Forecast::Games(_) | Forecast::Unknown => None,
        }
    }
}

impl rustyline::Helper for Helper {}

impl Validator for Helper {
    /// A loop may span lines. One with an error is entered at once, so that the error shows.
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let mut chunks = self.chunks.clone();
        let last = lines(context.input()).try_fold(None, |_, line| chunks.push(line.text).map(Some));
        Ok(if matches!(last, Ok(Some(None))) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, words) = completion::complete(&line[..cursor], self);
        let pair =
            |word: String| Pair { display: self.style.clean(word.trim_end()).into(), replacement: word };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

/// Shown after the cursor, and never inserted.
pub(super) struct Advice(String);

impl Hint for Advice {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Advice;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Advice> {
        if cursor < line.len() {
            return None;
        }
        let statement = line.rsplit([';', '\n']).next()?.trim_start();
        let forms = Command::named(statement.trim_end()).map_or(&[][..], |command| command.forms);
        let forms: Vec<&str> = forms.iter().copied().filter(|form| !form.is_empty()).collect();
        let advice = match forms.is_empty() {
            true => format!("  # {}", self.refusal(line)?.1),
            false => format!("{}{}", if line.ends_with(' ') { "" } else { " " }, forms.join(" | ")),
        };
        Some(Advice(self.style.clean(&advice).into()))
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        highlight::highlight(line, self.refusal(line).map(|(culprit, _)| culprit), self.style).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        self.style.tint(prompt, Ink::Strong).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.style.tint(hint, Ink::Faint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
