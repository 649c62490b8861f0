//! Reads what is typed where there can be no line editing: on a dumb terminal, or when stdout goes
//! through a pipe, whose reader would write into the line being edited.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rustyline::error::ReadlineError;

use crate::system::Interrupt;
use crate::terminal::{Console, TerminalEngine, is_dumb_terminal};

/// How often Ctrl-C is looked for, and how long a `tee` gets to show an answer before the prompt.
const MOMENT: Duration = Duration::from_millis(25);

/// Lines from a thread of their own, so that waiting for one can be interrupted.
pub(super) struct PlainInput(Receiver<io::Result<String>>);

impl PlainInput {
    pub(super) fn if_needed() -> Option<PlainInput> {
        (is_dumb_terminal() || is_stdout_a_pipe()).then(|| {
            let (sender, receiver) = mpsc::sync_channel(0);
            std::thread::spawn(move || io::stdin().lock().lines().try_for_each(|line| sender.send(line)));
            PlainInput(receiver)
        })
    }

    /// One line, or all the lines of a block.
    pub(super) fn read(
        &self,
        prompt: &str,
        engine: &TerminalEngine,
        console: &mut Console,
        interrupt: &Interrupt,
    ) -> rustyline::Result<String> {
        if !console.is_terminal {
            std::thread::sleep(MOMENT);
        }
        interrupt.clear();
        console.write_err(prompt);
        let mut typed = String::new();
        loop {
            match self.0.recv_timeout(MOMENT) {
                Err(RecvTimeoutError::Timeout) if interrupt.is_requested() => {
                    console.write_err("\n");
                    return Err(ReadlineError::Interrupted);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(ReadlineError::Eof),
                Ok(line) => {
                    // Ctrl-C came before this line, and drops what was typed before it.
                    if interrupt.is_requested() {
                        interrupt.clear();
                        typed.clear();
                    }
                    typed += &line?;
                    if engine.depth_after(&typed) == 0 {
                        return Ok(typed);
                    }
                    typed.push('\n');
                }
            }
        }
    }
}

#[cfg(unix)]
fn is_stdout_a_pipe() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    let found =
        io::stdout().as_fd().try_clone_to_owned().and_then(|stdout| std::fs::File::from(stdout).metadata());
    found.is_ok_and(|found| found.file_type().is_fifo())
}

#[cfg(not(unix))]
fn is_stdout_a_pipe() -> bool {
    false
}
