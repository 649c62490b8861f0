//! Prints outcomes as they happen: for people, or as JSON.

use crate::error::CommandError;
use std::fmt::Write;
use std::ops::ControlFlow;

use puz::interpreter::{Note, Outcome, Output, RepeatedFailures};

use super::console::Console;
use super::diagnostics::{self, Board};
use super::json;

pub(crate) struct OutcomePrinter<'a> {
    pub(crate) console: &'a mut Console,
    pub(crate) is_json: bool,
    repeats: RepeatedFailures,
    /// Whether an error was the last thing shown, so that another needs a gap before it.
    pub(crate) is_after_error: bool,
    /// Whether what is running is one line that a person has just typed.
    pub(crate) is_terse: bool,
    /// Reused for each value.
    line: String,
}

impl<'a> OutcomePrinter<'a> {
    pub(crate) fn new(console: &'a mut Console, is_json: bool) -> OutcomePrinter<'a> {
        OutcomePrinter {
            console,
            is_json,
            repeats: RepeatedFailures::default(),
            is_after_error: false,
            is_terse: false,
            line: String::new(),
        }
    }

    pub(crate) fn print(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        self.print_output(outcome);
        self.print_remarks(outcome)
    }

    /// What goes to stdout.
    pub(crate) fn print_output(&mut self, outcome: &Outcome<'_>) {
        if !outcome.may_repeat() {
            self.sum_up_repeats();
        }
        if self.is_json {
            self.json(&json::Statement::ran(outcome, self.console.out_style));
        } else if let Some(output) = outcome.output() {
            self.is_after_error = false;
            self.output(output);
        }
    }

    /// What goes to stderr.
    pub(crate) fn print_remarks(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        outcome.notes().iter().for_each(|note| self.note(note));
        if let Some(failure) = outcome.own_failure().filter(|_| !self.is_json && self.repeats.admits(outcome))
        {
            let gap = if std::mem::replace(&mut self.is_after_error, true) { "\n" } else { "" };
            let is_plain = self.is_terse && !outcome.is_nested() && failure.diagnostic.callers.is_empty();
            let shown = diagnostics::failure(
                failure,
                if is_plain { Board::AboveOneLine } else { Board::AboveIfMarked },
                self.console.err_style,
            );
            self.console.write_err(&format!("{gap}{shown}"));
        }
        self.console.flow()
    }

    pub(crate) fn note(&mut self, note: &Note) {
        self.console.note(&note.spelled(&self.console.err_style.card()));
    }

    fn output(&mut self, output: &Output) {
        if let Some(picture) = output.draw(self.console.out_style.look()) {
            return self.console.picture(&picture);
        }
        self.line.clear();
        let _ = write!(self.line, "{output}");
        self.console.line(&self.line);
    }

    fn json(&mut self, statement: &json::Statement<'_>) {
        self.console.json(statement);
        self.console.flush();
    }

    pub(crate) fn command_error(&mut self, errors: &CommandError) {
        if self.is_json {
            errors
                .diagnostics()
                .iter()
                .filter_map(json::Statement::unparsable)
                .for_each(|line| self.json(&line));
        }
        match errors.diagnostics() {
            [only] if self.is_terse => {
                self.console.write_err(&diagnostics::in_one_line(only, self.console.err_style))
            }
            _ => self.console.command_error(errors),
        }
    }

    /// Says what was held back of the loops that have ended.
    pub(crate) fn sum_up_repeats(&mut self) {
        if !self.repeats.is_empty() {
            self.repeats.take_summaries().iter().for_each(|summary| self.console.note(summary));
        }
    }
}
