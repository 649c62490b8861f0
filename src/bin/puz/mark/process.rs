//! A student's program while it runs. Nothing that it prints or leaves undone can hold puz up, or make
//! puz grow.
//!
//! Each of its three streams has a thread of its own, so that no read or write blocks the marker. Only a
//! few pieces of its output are held at a time, and only the end of its stderr.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::build::BuildError;
use super::build::workspace::Workspace;
use super::error::CannotMarkError;
use super::sandbox::Sandbox;
use crate::system::locked;

const BUILD_TIMEOUT: Duration = Duration::from_secs(120);
/// The length of the longest line that is read. It is far longer than any answer.
const MAX_LINE_BYTES: usize = 1 << 16;
/// How much of the end of a program's messages is kept for its feedback.
const TAIL_BYTES: usize = 4000;
/// How often a wait checks for Ctrl-C, and for the program's end.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const THREAD_STACK_BYTES: usize = 1 << 17;

/// The error for work that Ctrl-C has cut short.
#[derive(Debug, thiserror::Error)]
#[error("marking was interrupted")]
pub(crate) struct InterruptedError;

/// Why no line could be read from a program.
pub(super) enum ReadLineError {
    TimedOut,
    Ended,
    TooLong,
    Interrupted,
}

/// A starter of programs in the sandbox.
pub(super) struct Launcher<'a> {
    pub(super) sandbox: Sandbox,
    /// The flag that Ctrl-C sets.
    pub(super) interrupt: &'a AtomicBool,
}

impl<'a> Launcher<'a> {
    /// Starts a program. After each read of its output, `read_delay` lets more lines gather, which
    /// costs far less than waking for each.
    pub(super) fn start(
        &self,
        words: &[OsString],
        workspace: &Workspace,
        read_delay: Duration,
    ) -> io::Result<Process<'a>> {
        let mut command = self.sandbox.command(words, workspace);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        Process::attach(child, self.interrupt, read_delay)
    }

    /// Runs a compiler or another step of a build. If it fails, the error has the end of what it printed.
    pub(super) fn build(&self, words: &[OsString], workspace: &Workspace) -> Result<(), BuildError> {
        let mut process = self.start(words, workspace, Duration::ZERO)?;
        process.stdin = None;

        let deadline = Instant::now() + BUILD_TIMEOUT;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        let mut stdout = Vec::new();
        let time_to_exit = loop {
            match process.read_line(time_left()) {
                Ok(line) if !time_left().is_zero() => keep_tail(&mut stdout, (line + "\n").as_bytes()),
                Err(ReadLineError::Ended) => break time_left(),
                _ => break Duration::ZERO,
            }
        };

        let output = match process.wait(time_to_exit) {
            (Some(status), _) if status.success() => return Ok(()),
            _ if self.is_interrupted() => return Err(InterruptedError.into()),
            (Some(status), stderr) => {
                format!("{}{stderr}\nthe build ended with {status}", String::from_utf8_lossy(&stdout))
            }
            (None, _) => "the build ran too long, or flooded its output, and was stopped".to_owned(),
        };
        Err(CannotMarkError::shown_by(&output)
            .map_or_else(|| BuildError::Failed(workspace.tidy(&output)), Into::into))
    }

    /// Runs a program until it prints a line, and returns that. Returns `None` if none comes in time.
    pub(super) fn first_line(
        &self,
        words: &[OsString],
        workspace: &Workspace,
        timeout: Duration,
    ) -> Result<Option<String>, BuildError> {
        match self.start(words, workspace, Duration::ZERO)?.read_line(timeout) {
            Err(ReadLineError::Interrupted) => Err(InterruptedError.into()),
            line => Ok(line.ok()),
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}

/// A running program, which is killed when this is dropped.
pub(super) struct Process<'a> {
    child: Child,
    interrupt: &'a AtomicBool,
    /// The queue of text for its stdin, which is closed once this is `None`.
    stdin: Option<Sender<String>>,
    stdout: Receiver<Vec<u8>>,
    /// Output that has been received. The lines before `consumed` have been returned.
    buffer: Vec<u8>,
    consumed: usize,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
}

impl<'a> Process<'a> {
    /// Takes over a child whose streams are pipes, and starts a thread for each.
    fn attach(mut child: Child, interrupt: &'a AtomicBool, read_delay: Duration) -> io::Result<Process<'a>> {
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (stdin, to_write) = mpsc::channel::<String>();
        let (on_read, stdout) = mpsc::sync_channel(2);
        let stderr_tail = Arc::new(Mutex::new(Vec::new()));
        let tail = Arc::clone(&stderr_tail);
        let process = Process {
            child,
            interrupt,
            stdin: Some(stdin),
            stdout,
            buffer: Vec::new(),
            consumed: 0,
            stderr_tail,
        };

        let (Some(mut stdin_pipe), Some(stdout_pipe), Some(stderr_pipe)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        spawn_thread(move || {
            let _ = to_write.iter().try_for_each(|text| stdin_pipe.write_all(text.as_bytes()));
        })?;
        spawn_thread(move || {
            read_pipe(stdout_pipe, read_delay, |bytes| on_read.send(bytes.to_vec()).is_ok())
        })?;
        spawn_thread(move || {
            read_pipe(stderr_pipe, Duration::ZERO, |bytes| {
                keep_tail(&mut locked(&tail), bytes);
                true
            });
        })?;
        Ok(process)
    }

    /// Queues text for the program's stdin. If the program has closed that, the next read times out.
    pub(super) fn send(&self, text: String) {
        if let Some(stdin) = &self.stdin {
            let _ = stdin.send(text);
        }
    }

    /// Returns the next line of output, without its end.
    pub(super) fn read_line(&mut self, timeout: Duration) -> Result<String, ReadLineError> {
        let start = Instant::now();
        let mut has_ended = false;
        loop {
            let unread = &self.buffer[self.consumed..];
            let unfinished_last_line = (has_ended && !unread.is_empty()).then_some(unread.len());
            if let Some(len) = memchr::memchr(b'\n', unread).or(unfinished_last_line) {
                let line = String::from_utf8_lossy(&unread[..len]);
                self.consumed = self.buffer.len().min(self.consumed + len + 1);
                return Ok(line.trim_start_matches('\u{FEFF}').trim_end_matches('\r').to_owned());
            } else if unread.len() > MAX_LINE_BYTES {
                return Err(ReadLineError::TooLong);
            } else if has_ended {
                return Err(ReadLineError::Ended);
            } else if self.interrupt.load(Ordering::Relaxed) {
                return Err(ReadLineError::Interrupted);
            }

            self.buffer.drain(..self.consumed);
            self.consumed = 0;
            match self.stdout.recv_timeout(timeout.saturating_sub(start.elapsed()).min(POLL_INTERVAL)) {
                Ok(bytes) => self.buffer.extend(bytes),
                Err(RecvTimeoutError::Disconnected) => has_ended = true,
                Err(RecvTimeoutError::Timeout) if start.elapsed() >= timeout => {
                    return Err(ReadLineError::TimedOut);
                }
                // A child that it left behind may be all that keeps the pipe open.
                Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(Some(_))) => self.kill(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Returns the program's exit status, if it ends within `timeout`, and the end of its stderr.
    pub(super) fn wait(mut self, timeout: Duration) -> (Option<ExitStatus>, String) {
        let interrupt = self.interrupt;
        let wait_until = |timeout, is_done: &mut dyn FnMut() -> bool| {
            let start = Instant::now();
            while !is_done() && start.elapsed() < timeout && !interrupt.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(1));
            }
        };
        wait_until(timeout, &mut || !matches!(self.child.try_wait(), Ok(None)));
        let status = self.child.try_wait().ok().flatten();
        self.kill();

        // The thread that reads stderr drops its reference once it has read everything.
        wait_until(5 * POLL_INTERVAL, &mut || Arc::strong_count(&self.stderr_tail) == 1);
        let stderr = String::from_utf8_lossy(&locked(&self.stderr_tail)).trim().to_owned();
        (status, stderr)
    }

    /// Kills the program and all that it has started. On Linux the child is a guard, which does so when
    /// it is asked to end.
    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process, kill_process_group};
            let id = Pid::from_child(&self.child);
            if !cfg!(target_os = "linux") {
                let _ = kill_process_group(id, Signal::KILL);
            } else if matches!(self.child.try_wait(), Ok(None)) {
                let _ = kill_process(id, Signal::TERM);
            }
        }
        #[cfg(not(unix))]
        let _ = self.child.kill();
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

fn spawn_thread(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(work)?;
    Ok(())
}

/// Passes each piece that comes from a pipe to `accept`, until the pipe ends or `accept` returns false.
/// It sleeps for `delay` whenever it has emptied the pipe.
fn read_pipe(mut pipe: impl Read, delay: Duration, mut accept: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 1 << 14];
    while let Ok(len @ 1..) = pipe.read(&mut buffer)
        && accept(&buffer[..len])
    {
        if len < buffer.len() {
            thread::sleep(delay);
        }
    }
}

/// Appends bytes, and keeps only the last [`TAIL_BYTES`].
fn keep_tail(tail: &mut Vec<u8>, bytes: &[u8]) {
    tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
    tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
}
