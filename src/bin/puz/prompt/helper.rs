//! What rustyline asks about a line while it is being typed.

use std::borrow::Cow;

use puz::lang::Command;
use puz::picture::Ink;
use rustyline::Context;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};

use super::{highlight, indent};
use crate::terminal::{Style, TerminalEngine};

pub(super) struct Helper {
    pub(super) engine: TerminalEngine,
    /// The commands of the front end itself.
    pub(super) words: &'static [&'static str],
    pub(super) style: Style,
}

impl rustyline::Helper for Helper {}

impl Validator for Helper {
    /// A block may span lines. One with an error is entered at once, so that the error shows.
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let is_open = self.engine.depth_after(context.input()) > 0;
        Ok(if is_open { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let completions = self.engine.complete(&line[..cursor]);
        let pair = |word: &String| Pair {
            display: self.style.clean(word.trim_end()).into(),
            replacement: word.clone(),
        };
        let own: Vec<String> = self
            .words
            .iter()
            .filter(|word| completions.start() == 0 && word.starts_with(&line[..cursor]))
            .map(|word| format!("{word} "))
            .collect();
        Ok((completions.start(), own.iter().chain(completions.words()).map(pair).collect()))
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
            true => format!("  # {}", self.engine.preview(line)?.reason(&self.style.card())),
            false => format!("{}{}", if line.ends_with(' ') { "" } else { " " }, forms.join(" | ")),
        };
        Some(Advice(self.style.clean(&advice).into()))
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let culprit = self.engine.preview(line).map(|objection| objection.culprit());
        indent::outdented(line, &highlight::highlight(line, culprit, self.style)).into()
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
