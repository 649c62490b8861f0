//! Puts one task's questions to one program, and starts the program again whenever it must.
//!
//! At first the questions are pipelined: all are sent at once, which costs next to nothing. That works
//! only while each line is an answer, because one line of debugging would shift every later answer.
//! So at the first line that is not, the program is restarted and asked one question at a time. A stray
//! line then spoils only its own question.

use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::build::workspace::Workspace;
use super::error::CannotMarkError;
use super::process::{InterruptedError, Launcher, Process, ReadLineError};
use super::questions::answer::{Judgement, TestCase};

/// The most that a program may take to start, on top of the time for its first answer.
const MAX_STARTUP_TIME: Duration = Duration::from_secs(4);
/// How long to wait for an answer to follow a line that is not one.
const LONG_WAIT: Duration = Duration::from_millis(250);
/// The same wait, for a program whose last such line turned out to be its answer.
const SHORT_WAIT: Duration = Duration::from_millis(2);
/// How long pipelined answers may gather before they are read.
const PIPELINED_READ_DELAY: Duration = Duration::from_millis(4);
const MAX_STRAY_LINES: usize = 2000;

/// The way in which a program failed a question, or a whole task.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Mistake {
    /// It gave this line.
    #[error("wrong answer")]
    WrongAnswer(String),
    /// It reported an exception, in this line.
    #[error("exception")]
    Exception(String),
    /// It does not do what the assignment asks, as this sentence from a driver or a lab rule says.
    #[error("not as the assignment asks")]
    Fault(String),
    /// It printed this line before its answer.
    #[error("printed an extra line")]
    ExtraLine(String),
    #[error("flooded its output")]
    Flood,
    #[error("timed out")]
    Timeout,
    /// It ended with this status, or just closed its output, and this was the end of its stderr.
    #[error("crashed")]
    Crash(Option<ExitStatus>, String),
    /// It did not compile, and this is what the compiler printed.
    #[error("did not build")]
    BuildFailed(String),
    /// It may be right, but puz could not find out.
    #[error(transparent)]
    CannotMark(CannotMarkError),
}

impl Mistake {
    /// Returns the text that the program or its driver gave, if any.
    pub(super) fn detail(&self) -> &str {
        match self {
            Mistake::WrongAnswer(text)
            | Mistake::Exception(text)
            | Mistake::Fault(text)
            | Mistake::ExtraLine(text)
            | Mistake::Crash(_, text)
            | Mistake::BuildFailed(text) => text,
            Mistake::Flood | Mistake::Timeout | Mistake::CannotMark(_) => "",
        }
    }

    /// Interprets a line that begins with `!`.
    fn reported(line: String) -> Mistake {
        if let Some(sentence) = line.strip_prefix("!fault: ") {
            Mistake::Fault(sentence.to_owned())
        } else if let Some(reason) = line.strip_prefix("!cannot mark: ") {
            Mistake::CannotMark(CannotMarkError::Driver(reason.to_owned()))
        } else {
            Mistake::Exception(line)
        }
    }
}

/// A program that has been started.
struct Running<'a> {
    process: Process<'a>,
    has_answered: bool,
}

/// The asker of one program's questions.
pub(super) struct Examiner<'a> {
    launcher: &'a Launcher<'a>,
    command: &'a [OsString],
    workspace: &'a Workspace,
    /// The time for each answer.
    timeout: Duration,
    running: Option<Running<'a>>,
    is_pipelining: bool,
    /// The extra time for the first answer after a start. It shrinks to fit the program, so that one
    /// that hangs does not cost the whole allowance each time.
    startup_time: Duration,
    /// How long to wait for an answer after the next stray line.
    stray_line_wait: Duration,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(
        launcher: &'a Launcher<'a>,
        command: &'a [OsString],
        workspace: &'a Workspace,
        timeout: Duration,
    ) -> Examiner<'a> {
        Examiner {
            launcher,
            command,
            workspace,
            timeout,
            running: None,
            is_pipelining: true,
            startup_time: MAX_STARTUP_TIME,
            stray_line_wait: LONG_WAIT,
        }
    }

    /// Asks one question at a time from now on. A program that has been sent others is stopped.
    pub(super) fn stop_pipelining(&mut self) {
        if self.is_pipelining {
            self.is_pipelining = false;
            self.running = None;
        }
    }

    /// Asks a question, and returns the program's mistake if it makes one. `upcoming` must be the cases
    /// that will be asked next, in order.
    pub(super) fn ask(
        &mut self,
        case: &TestCase,
        upcoming: &[TestCase],
    ) -> Result<Option<Mistake>, InterruptedError> {
        let mistake = self.exchange(case, upcoming)?;
        let machine_error = mistake.as_ref().and_then(|mistake| CannotMarkError::shown_by(mistake.detail()));
        Ok(machine_error.map(Mistake::CannotMark).or(mistake))
    }

    fn exchange(
        &mut self,
        case: &TestCase,
        upcoming: &[TestCase],
    ) -> Result<Option<Mistake>, InterruptedError> {
        let start = Instant::now();
        let running = self.running.take().map_or_else(|| self.start(case, upcoming), Ok);
        let Running { mut process, has_answered } = match running {
            Ok(running) => running,
            Err(error) => return Ok(Some(Mistake::CannotMark(error.into()))),
        };
        if !self.is_pipelining {
            process.send(case.line.clone());
        }

        let timeout =
            if has_answered { self.timeout } else { self.timeout.saturating_add(self.startup_time) };
        let line = match process.read_line(timeout) {
            Ok(line) => line,
            // A program may mean to stop after each answer.
            Err(ReadLineError::Ended) if has_answered => return self.exchange(case, upcoming),
            Err(error) => return self.mistake_for(error, process).map(Some),
        };
        if !has_answered {
            self.startup_time = MAX_STARTUP_TIME.min(LONG_WAIT + 4 * start.elapsed());
        }

        let mistake = match case.judge(&line) {
            Judgement::Right => None,
            Judgement::Wrong if line.starts_with('!') => Some(Mistake::reported(self.workspace.tidy(&line))),
            Judgement::Wrong => Some(Mistake::WrongAnswer(line)),
            Judgement::Malformed if self.is_pipelining => {
                drop(process);
                self.stop_pipelining();
                return self.exchange(case, upcoming);
            }
            Judgement::Malformed => Some(self.read_past_stray_line(line, case, &mut process)),
        };
        if mistake != Some(Mistake::Flood) {
            self.running = Some(Running { process, has_answered: true });
        }
        Ok(mistake)
    }

    fn start(&self, case: &TestCase, upcoming: &[TestCase]) -> io::Result<Running<'a>> {
        let read_delay = if self.is_pipelining { PIPELINED_READ_DELAY } else { Duration::ZERO };
        let process = self.launcher.start(self.command, self.workspace, read_delay)?;
        if self.is_pipelining {
            process.send(std::iter::once(case).chain(upcoming).map(|case| &*case.line).collect());
        }
        Ok(Running { process, has_answered: false })
    }

    /// Stops a program that gave no line, and returns its mistake.
    fn mistake_for(
        &mut self,
        error: ReadLineError,
        process: Process<'_>,
    ) -> Result<Mistake, InterruptedError> {
        match error {
            ReadLineError::Interrupted => Err(InterruptedError),
            ReadLineError::TooLong => Ok(Mistake::Flood),
            ReadLineError::TimedOut => {
                self.startup_time = self.startup_time.min(MAX_STARTUP_TIME / 4);
                Ok(Mistake::Timeout)
            }
            ReadLineError::Ended => {
                let (status, stderr) = process.wait(LONG_WAIT);
                Ok(Mistake::Crash(status, self.workspace.tidy(&stderr)))
            }
        }
    }

    /// Reads on after a line that is no answer, to learn whether it was debugging output or all there is.
    fn read_past_stray_line(&mut self, stray: String, case: &TestCase, process: &mut Process<'_>) -> Mistake {
        for further_strays in 0..MAX_STRAY_LINES {
            match process.read_line(self.stray_line_wait) {
                Ok(line) if case.judge(&line) == Judgement::Malformed => {}
                Ok(_) => {
                    self.stray_line_wait = LONG_WAIT;
                    return Mistake::ExtraLine(stray);
                }
                Err(ReadLineError::TooLong) => break,
                Err(_) => {
                    self.stray_line_wait = SHORT_WAIT;
                    return if further_strays > 0 {
                        Mistake::ExtraLine(stray)
                    } else {
                        Mistake::WrongAnswer(stray)
                    };
                }
            }
        }
        Mistake::Flood
    }
}
