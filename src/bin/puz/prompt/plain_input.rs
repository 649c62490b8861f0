//! Reads what is typed where there can be no line editing: on a dumb terminal, or when stdout goes
//! through a pipe, whose reader would write into the line being edited.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rustyline::error::ReadlineError;

use crate::system::Interrupt;
use crate::terminal::{Console, TerminalEngine, is_dumb_terminal};

/// How often Ctrl-C is looked for while waiting for a line.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// How long the reader of stdout, such as `tee`, gets to show an answer before the next prompt is printed.
const PROMPT_DELAY: Duration = Duration::from_millis(25);

/// The lines of stdin, which a thread of their own reads, so that waiting for one can be interrupted.
pub(super) struct PlainInput(Receiver<io::Result<String>>);

impl PlainInput {
    /// Starts reading stdin, or returns `None` if line editing can work.
    pub(super) fn if_needed() -> Option<PlainInput> {
        (is_dumb_terminal() || is_stdout_a_pipe()).then(|| {
            let (sender, receiver) = mpsc::sync_channel(0);
            std::thread::spawn(move || io::stdin().lock().lines().try_for_each(|line| sender.send(line)));
            PlainInput(receiver)
        })
    }

    /// Prints the prompt on stderr, and reads one line or all the lines of a block. Ctrl-C and the end of the
    /// input give the same errors as rustyline does.
    pub(super) fn read(
        &self,
        prompt: &str,
        engine: &TerminalEngine,
        console: &mut Console,
        interrupt: &Interrupt,
    ) -> rustyline::Result<String> {
        if !console.is_terminal {
            std::thread::sleep(PROMPT_DELAY);
        }
        interrupt.clear();
        console.write_err(prompt);

        let mut typed = String::new();
        loop {
            match self.0.recv_timeout(POLL_INTERVAL) {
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
    let metadata =
        io::stdout().as_fd().try_clone_to_owned().and_then(|stdout| std::fs::File::from(stdout).metadata());
    metadata.is_ok_and(|metadata| metadata.file_type().is_fifo())
}

#[cfg(not(unix))]
fn is_stdout_a_pipe() -> bool {
    false
}
