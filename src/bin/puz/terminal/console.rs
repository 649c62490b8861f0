//! Stdout and stderr. Nothing here panics when they are closed.

use crate::error::CommandError;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;

use clap::ColorChoice;
use puz::interpreter::Verdict;
use puz::lang::{Code, Diagnostic};
use puz::picture::{Ink, Picture};
use terminal_size::terminal_size_of;

use super::diagnostics;
use super::style::Style;
use crate::terminal::json;

pub(crate) struct Console {
    pub(crate) out_style: Style,
    pub(crate) err_style: Style,
    pub(crate) is_terminal: bool,
    out: BufWriter<Stdout>,
    /// After this, nothing more is written to stdout.
    out_error: Option<io::Error>,
}

fn columns_of_stdout() -> Option<u16> {
    terminal_size_of(io::stdout()).map(|(width, _)| width.0)
}

impl Console {
    pub(crate) fn new(colour: ColorChoice, ascii: bool) -> Console {
        // `colored` would look only at stdout, so each stream's style decides instead.
        colored::control::set_override(true);
        #[cfg(windows)]
        let _ = colored::control::set_virtual_terminal(true);
        let is_terminal = io::stdout().is_terminal();
        let columns_of_stderr = terminal_size_of(io::stderr()).map(|(width, _)| width.0);
        Console {
            out_style: Style::detect(colour, ascii, is_terminal, columns_of_stdout()),
            err_style: Style::detect(colour, ascii, io::stderr().is_terminal(), columns_of_stderr),
            is_terminal,
            out: BufWriter::new(io::stdout()),
            out_error: None,
        }
    }

    /// Follows a window that has been resized.
    pub(crate) fn measure(&mut self) {
        if let Some(columns) = columns_of_stdout().map(usize::from) {
            (self.out_style.width, self.err_style.width) = (columns, columns);
        }
    }

    /// Writes to stdout what is already safe to show.
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        if self.out_error.is_none() {
            self.out_error = self.out.write_all(bytes).err();
        }
        if self.is_terminal {
            self.flush();
        }
    }

    /// Writes one line of anybody's text to stdout.
    pub(crate) fn line(&mut self, text: &str) {
        self.write(self.out_style.wrap(&self.out_style.clean(text), 0).as_bytes());
        self.write(b"\n");
    }

    pub(crate) fn json(&mut self, value: &impl serde::Serialize) {
        self.write(json::line(value, self.out_style).as_bytes());
    }

    pub(crate) fn picture(&mut self, picture: &Picture) {
        self.write(self.out_style.picture(picture).as_bytes());
    }

    pub(crate) fn flush(&mut self) {
        if self.out_error.is_none() {
            self.out_error = self.out.flush().err();
        }
    }

    /// Breaks once stdout takes no more.
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        if self.out_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes to stderr what is already safe to show, after all that stdout has been given.
    pub(crate) fn write_err(&mut self, text: &str) {
        self.flush();
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub(crate) fn remark(&mut self, text: &str) {
        self.write_err(&format!("{}\n", self.err_style.wrap(&self.err_style.clean(text), 0)));
    }

    pub(crate) fn note(&mut self, text: &str) {
        self.labelled("note", Ink::Accent, text);
    }

    pub(crate) fn warning(&mut self, text: &str) {
        self.labelled("warning", Ink::Warning, text);
    }

    /// An error that is about no file and no statement.
    pub(crate) fn error(&mut self, error: impl Display) {
        self.labelled("error", Ink::Bad, &error.to_string());
    }

    fn labelled(&mut self, label: &str, ink: Ink, text: &str) {
        let line = format!("{}: {}", self.err_style.paint(label, ink), self.err_style.clean(text));
        self.write_err(&format!("{}\n", self.err_style.wrap(&line, 2)));
    }

    pub(crate) fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.write_err(&diagnostics::diagnostic(diagnostic, self.err_style));
    }

    pub(crate) fn command_error(&mut self, errors: &CommandError) {
        self.write_err(&diagnostics::command_error(errors, self.err_style));
    }

    /// A reader that has gone away is no error; output that was lost in any other way is.
    pub(crate) fn finish(mut self, verdict: Verdict) -> Verdict {
        self.flush();
        if verdict == Verdict::Interrupted {
            self.remark("interrupted");
        }
        let lost = self.out_error.as_ref().filter(|error| error.kind() != ErrorKind::BrokenPipe);
        let Some(lost) = lost.map(|error| format!("cannot write to stdout: {error}")) else { return verdict };
        self.diagnostic(&Diagnostic::new(Code::File, lost));
        verdict.or_worse(Verdict::Failed)
    }
}

/// For what is already safe to show. A failure is reported by [`Console::finish`].
impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Console::write(self, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Console::flush(self);
        Ok(())
    }
}
