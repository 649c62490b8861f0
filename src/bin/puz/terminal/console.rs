//! Writes to stdout and stderr. Nothing here panics when they are closed.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;

use clap::ColorChoice;
use puz::Scene;
use puz::interpreter::Verdict;
use puz::lang::{Code, Diagnostic};
use puz::picture::{Ink, Picture};
use terminal_size::terminal_size_of;

use super::style::{Charset, Style};
use super::{diagnostics, json};
use crate::error::CommandError;

/// The two output streams, each with its style.
///
/// Stdout is buffered unless it is a terminal. A failure to write to it is remembered, and is reported by
/// [`Console::finish`].
pub(crate) struct Console {
    pub(crate) out_style: Style,
    pub(crate) err_style: Style,
    /// Whether stdout is a terminal.
    pub(crate) is_terminal: bool,
    out: BufWriter<Stdout>,
    /// The first failure to write to stdout, after which nothing more is written to it.
    out_error: Option<io::Error>,
}

fn columns_of_stdout() -> Option<u16> {
    terminal_size_of(io::stdout()).map(|(width, _)| width.0)
}

impl Console {
    pub(crate) fn new(colour: ColorChoice, charset: Charset) -> Console {
        // `colored` would look only at stdout, so each stream's style decides instead.
        colored::control::set_override(true);
        #[cfg(windows)]
        let _ = colored::control::set_virtual_terminal(true);

        let is_terminal = io::stdout().is_terminal();
        let columns_of_stderr = terminal_size_of(io::stderr()).map(|(width, _)| width.0);
        Console {
            out_style: Style::detect(colour, charset, is_terminal, columns_of_stdout()),
            err_style: Style::detect(colour, charset, io::stderr().is_terminal(), columns_of_stderr),
            is_terminal,
            out: BufWriter::new(io::stdout()),
            out_error: None,
        }
    }

    /// Measures the terminal again, in case its window has been resized.
    pub(crate) fn update_width(&mut self) {
        if let Some(columns) = columns_of_stdout().map(usize::from) {
            (self.out_style.width, self.err_style.width) = (columns, columns);
        }
    }

    /// Writes text that has already been escaped to stdout.
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        if self.out_error.is_none() {
            self.out_error = self.out.write_all(bytes).err();
        }
        if self.is_terminal {
            self.flush();
        }
    }

    /// Writes one line of untrusted text to stdout, escaped and wrapped.
    pub(crate) fn line(&mut self, text: &str) {
        self.write(self.out_style.wrap(&self.out_style.escape(text), 0).as_bytes());
        self.write(b"\n");
    }

    /// Writes a value to stdout as one line of JSON.
    pub(crate) fn json(&mut self, value: &impl serde::Serialize) {
        self.write(json::line(value, self.out_style).as_bytes());
    }

    /// Writes a picture to stdout.
    pub(crate) fn picture(&mut self, picture: &Picture) {
        self.write(self.out_style.render_picture(picture).as_bytes());
    }

    /// Draws a game on stdout.
    pub(crate) fn board(&mut self, scene: &Scene) {
        self.picture(&scene.draw(self.out_style.draw_options()));
    }

    pub(crate) fn flush(&mut self) {
        if self.out_error.is_none() {
            self.out_error = self.out.flush().err();
        }
    }

    /// Returns `Break` once stdout takes no more, so that the work that feeds it can stop.
    pub(crate) fn break_if_closed(&self) -> ControlFlow<()> {
        if self.out_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Writes text that has already been escaped to stderr. Stdout is flushed first, to keep the order.
    pub(crate) fn write_err(&mut self, text: &str) {
        self.flush();
        let _ = io::stderr().write_all(text.as_bytes());
    }

    /// Writes one line of untrusted text to stderr, with no label.
    pub(crate) fn remark(&mut self, text: &str) {
        self.write_err(&format!("{}\n", self.err_style.wrap(&self.err_style.escape(text), 0)));
    }

    /// Writes `note: ` and a line of untrusted text to stderr.
    pub(crate) fn note(&mut self, text: &str) {
        self.write_labelled("note", Ink::Accent, text);
    }

    /// Writes `warning: ` and a line of untrusted text to stderr.
    pub(crate) fn warning(&mut self, text: &str) {
        self.write_labelled("warning", Ink::Warning, text);
    }

    /// Writes `error: ` and a message to stderr, for an error that is about no file and no statement.
    pub(crate) fn error(&mut self, error: impl Display) {
        self.write_labelled("error", Ink::Bad, &error.to_string());
    }

    fn write_labelled(&mut self, label: &str, ink: Ink, text: &str) {
        let line = format!("{}: {}", self.err_style.paint(label, ink), self.err_style.escape(text));
        self.write_err(&format!("{}\n", self.err_style.wrap(&line, 2)));
    }

    /// Writes an error to stderr, with its code and the line of source that it marks.
    pub(crate) fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.write_err(&diagnostics::render(diagnostic, self.err_style));
    }

    /// Writes each diagnostic of `error` to stderr.
    pub(crate) fn command_error(&mut self, error: &CommandError) {
        self.write_err(&diagnostics::render_command_error(error, self.err_style));
    }

    /// Flushes stdout, and returns the final verdict, which is a failure if output was lost. A reader that
    /// has gone away, as `head` does, is no failure.
    pub(crate) fn finish(mut self, verdict: Verdict) -> Verdict {
        self.flush();
        if verdict == Verdict::Interrupted {
            self.remark("interrupted");
        }

        let lost = match &self.out_error {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                format!("cannot write to stdout: {error}")
            }
            _ => return verdict,
        };
        self.diagnostic(&Diagnostic::new(Code::File, lost));
        verdict.or_worse(Verdict::Failed)
    }
}

/// Writes text that has already been escaped to stdout. A failure is reported by [`Console::finish`].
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
