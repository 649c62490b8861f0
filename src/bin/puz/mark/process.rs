//! A student's program while it runs. Nothing that it prints or leaves undone can hold puz up, or
//! make it grow.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// Far longer than any answer.
const MAX_LINE_BYTES: usize = 1 << 16;
const KEPT_OF_STDERR: usize = 4000;
/// How often a wait looks for Ctrl-C, and for the program's end.
const GLANCE: Duration = Duration::from_millis(20);
/// Why no line came.
pub(super) enum Silence {
    TimedOut,
    Ended,
    Flood,
    Interrupted,
}

pub(super) struct Program {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    /// What has come and is not yet handed over, from `taken` on.
    pending: Vec<u8>,
    taken: usize,
    stderr: Arc<Mutex<Vec<u8>>>,
}

fn in_background(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(1 << 17).spawn(work).map(drop)
}

/// Hands over what comes from a pipe, until it ends or `take` has had enough. A short rest after
/// each piece lets many lines be taken at once.
fn drain(mut pipe: impl Read, rest: Duration, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 1 << 14];
    while let Ok(len @ 1..) = pipe.read(&mut buffer) {
        if !take(&buffer[..len]) {
            break;
        }
        thread::sleep(if len < buffer.len() { rest } else { Duration::ZERO });
    }
}

impl Program {
    /// `rest` is how long its answers may gather before they are read.
    pub(super) fn start(mut command: Command, rest: Duration) -> io::Result<Program> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let ((input, questions), (answers, output)) = (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(2));
        let program = Program {
            child,
            input: Some(input),
            output,
            pending: Vec::new(),
            taken: 0,
            stderr: Arc::default(),
        };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let tail = Arc::clone(&program.stderr);
        in_background(move || drop(questions.iter().try_for_each(|bytes| stdin.write_all(&bytes))))?;
        in_background(move || drain(stdout, rest, |bytes| answers.send(bytes.to_vec()).is_ok()))?;
        in_background(move || {
            drain(stderr, Duration::ZERO, |bytes| {
                tail.lock().map(|mut tail| keep_end(&mut tail, bytes)).is_ok()
            })
        })?;
        Ok(program)
    }

    /// Queues the text. If the program has closed its input, the next read times out.
    pub(super) fn send(&self, text: String) {
        let _ = self.input.as_ref().map(|input| input.send(text.into_bytes()));
    }

    /// Lets it run with no input. Fails with the end of what it printed.
    pub(super) fn finish(mut self, time: Duration, interrupt: &AtomicBool) -> Result<(), String> {
        self.input = None;
        let (began, mut printed) = (Instant::now(), Vec::new());
        let left = || time.saturating_sub(began.elapsed());
        let patience = loop {
            match self.line(left(), interrupt) {
                Ok(line) if !left().is_zero() => keep_end(&mut printed, (line + "\n").as_bytes()),
                Err(Silence::Ended) => break left(),
                _ => break Duration::ZERO,
            }
        };
        match self.ending(patience, interrupt) {
            (Some(status), _) if status.success() => Ok(()),
            (Some(status), stderr) => {
                Err(format!("{}{stderr}\nthe build ended with {status}", String::from_utf8_lossy(&printed)))
            }
            (None, _) => Err("the build ran too long, or flooded its output, and was stopped".to_owned()),
        }
    }

    pub(super) fn line(&mut self, patience: Duration, interrupt: &AtomicBool) -> Result<String, Silence> {
        let (began, mut has_ended) = (Instant::now(), false);
        loop {
            let rest = &self.pending[self.taken..];
            if let Some(len) =
                memchr::memchr(b'\n', rest).or((has_ended && !rest.is_empty()).then_some(rest.len()))
            {
                self.taken = self.pending.len().min(self.taken + len + 1);
                return Ok(String::from_utf8_lossy(&rest[..len])
                    .trim_start_matches('\u{FEFF}')
                    .trim_end_matches('\r')
                    .to_owned());
            } else if rest.len() > MAX_LINE_BYTES {
                return Err(Silence::Flood);
            } else if has_ended {
                return Err(Silence::Ended);
            } else if interrupt.load(Ordering::Relaxed) {
                return Err(Silence::Interrupted);
            }
            self.pending.drain(..std::mem::take(&mut self.taken));
            match self.output.recv_timeout(patience.saturating_sub(began.elapsed()).min(GLANCE)) {
                Ok(bytes) => self.pending.extend(bytes),
                Err(RecvTimeoutError::Disconnected) => has_ended = true,
                Err(RecvTimeoutError::Timeout) if began.elapsed() >= patience => {
                    return Err(Silence::TimedOut);
                }
                // A child that it left behind may be all that keeps the pipe open.
                Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(Some(_))) => self.kill(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// How it ended, if it does within `patience`, and the end of its stderr.
    pub(super) fn ending(
        mut self,
        patience: Duration,
        interrupt: &AtomicBool,
    ) -> (Option<ExitStatus>, String) {
        let wait_for = |patience, is_over: &mut dyn FnMut() -> bool| {
            let began = Instant::now();
            while !is_over() && began.elapsed() < patience && !interrupt.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(1));
            }
        };
        wait_for(patience, &mut || !matches!(self.child.try_wait(), Ok(None)));
        let status = self.child.try_wait().ok().flatten();
        self.kill();
        wait_for(5 * GLANCE, &mut || Arc::strong_count(&self.stderr) == 1);
        (
            status,
            self.stderr
                .lock()
                .map(|tail| String::from_utf8_lossy(&tail).trim().to_owned())
                .unwrap_or_default(),
        )
    }

    /// On Linux the child is a guard, which stops the program and all that it has started.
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

impl Drop for Program {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

fn keep_end(tail: &mut Vec<u8>, bytes: &[u8]) {
    tail.extend(&bytes[bytes.len().saturating_sub(KEPT_OF_STDERR)..]);
    tail.drain(..tail.len().saturating_sub(KEPT_OF_STDERR));
}
