//! Prints outcomes as they happen: for people, or as JSON.

use std::fmt::Write;
use std::ops::ControlFlow;

use puz::interpreter::{Note, Outcome, Output, RepeatedFailures};

use super::console::Console;
use super::diagnostics::{self, FailureLayout};
use super::json;
use crate::CommonOptions;
use crate::error::CommandError;

/// A printer of what each statement did: its output on stdout, and its notes and errors on stderr.
pub(crate) struct OutcomePrinter<'a> {
    pub(crate) console: &'a mut Console,
    pub(crate) is_json: bool,
    /// The failures of loops and procedures, whose repeats are held back for a summary.
    repeats: RepeatedFailures,
    /// Whether an error was the last thing shown, so that another needs a gap before it.
    pub(crate) is_after_error: bool,
    /// Whether what is running is one line that a person has just typed, which an error need not quote.
    pub(crate) is_typed_line: bool,
    /// A buffer that is reused to format each value.
    buffer: String,
}

impl<'a> OutcomePrinter<'a> {
    /// Creates a printer that prints JSON if `--json` was given.
    pub(crate) fn new(console: &'a mut Console, options: &CommonOptions) -> OutcomePrinter<'a> {
        OutcomePrinter { is_json: options.json, ..OutcomePrinter::for_people(console) }
    }

    /// Creates a printer that never prints JSON.
    pub(crate) fn for_people(console: &'a mut Console) -> OutcomePrinter<'a> {
        OutcomePrinter {
            console,
            is_json: false,
            repeats: RepeatedFailures::default(),
            is_after_error: false,
            is_typed_line: false,
            buffer: String::new(),
        }
    }

    /// Prints all of an outcome. Returns `Break` once stdout takes no more.
    pub(crate) fn print(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        self.print_output(outcome);
        self.print_remarks(outcome)
    }

    /// Prints the part of an outcome that goes to stdout: its value, its picture or its JSON.
    pub(crate) fn print_output(&mut self, outcome: &Outcome<'_>) {
        if !outcome.may_repeat() {
            self.summarise_repeats();
        }
        if self.is_json {
            self.write_json(&json::StatementObject::from_outcome(outcome, self.console.out_style));
        } else if let Some(output) = outcome.output() {
            self.is_after_error = false;
            self.write_output(output);
        }
    }

    /// Prints the part of an outcome that goes to stderr: its notes and its failure. Returns `Break` once
    /// stdout takes no more.
    pub(crate) fn print_remarks(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        for note in outcome.notes() {
            self.note(note);
        }

        if let Some(failure) = outcome.own_failure()
            && !self.is_json
            && self.repeats.should_show(outcome)
        {
            let is_brief =
                self.is_typed_line && !outcome.is_nested() && failure.diagnostic.callers.is_empty();
            let layout = if is_brief { FailureLayout::AboveOneLine } else { FailureLayout::AboveIfMarked };
            let rendered = diagnostics::render_failure(failure, layout, self.console.err_style);

            let gap = if self.is_after_error { "\n" } else { "" };
            self.console.write_err(&format!("{gap}{rendered}"));
            self.is_after_error = true;
        }
        self.console.break_if_closed()
    }

    /// Prints a note on stderr, with its cards spelled in that stream's style.
    pub(crate) fn note(&mut self, note: &Note) {
        self.console.note(&note.spelled(&self.console.err_style.card_formatter()));
    }

    fn write_output(&mut self, output: &Output) {
        if let Some(picture) = output.draw(self.console.out_style.draw_options()) {
            return self.console.picture(&picture);
        }
        self.buffer.clear();
        let _ = write!(self.buffer, "{output}");
        self.console.line(&self.buffer);
    }

    /// Writes an object and flushes it, since another program may be waiting for it.
    fn write_json(&mut self, statement: &json::StatementObject<'_>) {
        self.console.json(statement);
        self.console.flush();
    }

    /// Prints an error on stderr. With `--json`, each diagnostic that has a location also gets an object.
    pub(crate) fn command_error(&mut self, error: &CommandError) {
        if self.is_json {
            for object in error.diagnostics().iter().filter_map(json::StatementObject::from_syntax_error) {
                self.write_json(&object);
            }
        }

        match error.diagnostics() {
            [only] if self.is_typed_line => {
                self.console.write_err(&diagnostics::render_one_line(only, self.console.err_style))
            }
            _ => self.console.command_error(error),
        }
    }

    /// Prints a summary of the repeated failures that were held back, once their loops have ended.
    pub(crate) fn summarise_repeats(&mut self) {
        if !self.repeats.is_empty() {
            self.repeats.take_summaries().iter().for_each(|summary| self.console.note(summary));
        }
    }
}
