//! Answers what rustyline asks about a line while it is being typed: whether it is complete, how it may go
//! on, what to hint after it, and how to colour it.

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

/// rustyline's helper, which answers from the engine's current state.
pub(super) struct EditorHelper {
    pub(super) engine: TerminalEngine,
    /// The front end's own commands, such as the debugger's `step`, which are completed too.
    pub(super) extra_commands: &'static [&'static str],
    pub(super) style: Style,
}

impl rustyline::Helper for EditorHelper {}

impl Validator for EditorHelper {
    /// Keeps the input open while a block lacks its `end`. One with an error is entered at once, so that the
    /// error shows.
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let is_open = self.engine.depth_after(context.input()) > 0;
        Ok(if is_open { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for EditorHelper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let completions = self.engine.complete(&line[..cursor]);
        let pair = |word: &String| Pair {
            display: self.style.escape(word.trim_end()).into(),
            replacement: word.clone(),
        };
        let extra: Vec<String> = self
            .extra_commands
            .iter()
            .filter(|word| completions.start() == 0 && word.starts_with(&line[..cursor]))
            .map(|word| format!("{word} "))
            .collect();
        Ok((completions.start(), extra.iter().chain(completions.words()).map(pair).collect()))
    }
}

/// Text that is shown after the cursor, and is never inserted.
pub(super) struct InlineHint(String);

impl Hint for InlineHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for EditorHelper {
    type Hint = InlineHint;

    /// Returns the forms of a command whose name has just been typed, or else the reason why the line would
    /// fail. There is a hint only when the cursor is at the end.
    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<InlineHint> {
        if cursor < line.len() {
            return None;
        }

        let statement = line.rsplit([';', '\n']).next()?.trim_start();
        let forms = Command::named(statement.trim_end()).map_or(&[][..], |command| command.forms);
        let forms: Vec<&str> = forms.iter().copied().filter(|form| !form.is_empty()).collect();

        let hint = if forms.is_empty() {
            format!("  # {}", self.engine.preview(line)?.reason(&self.style.card_formatter()))
        } else {
            let gap = if line.ends_with(' ') { "" } else { " " };
            format!("{gap}{}", forms.join(" | "))
        };
        Some(InlineHint(self.style.escape(&hint).into()))
    }
}

impl Highlighter for EditorHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let culprit = self.engine.preview(line).map(|error| error.culprit());
        let coloured = highlight::highlight(line, culprit, self.style);
        indent::outdent_closers(line, &coloured).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        self.style.paint_escaped(prompt, Ink::Strong).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.style.paint_escaped(hint, Ink::Faint).into()
    }

    /// Asks for the line to be coloured again after every edit, but not when the cursor only moves.
    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
