//! Puts one task's questions to one program, starting it again whenever it must.
//!
//! Questions are sent ahead for as long as every line looks like an answer, which costs puz next to
//! nothing. After that they go one at a time, so that a stray line spoils only its own question.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use crate::mark::marker::{Built, Marker};
use crate::mark::process::{Program, Silence};
use crate::mark::questions::answer::{Item, Judgement};

/// What a program may take to start, beside the time for its first answer.
const START: Duration = Duration::from_secs(4);
/// How long a line that is no answer is given for the answer to follow it.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LATER_PAUSE: Duration = Duration::from_millis(2);
const MAX_STRAY_LINES: usize = 2000;

/// Why a question was failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(super) enum Mistake {
    #[error("wrong answer")]
    Wrong(String),
    #[error("exception")]
    Exception(String),
    #[error("printed an extra line")]
    Chatter(String),
    #[error("flooded its output")]
    Flood,
    #[error("timed out")]
    Timeout,
    #[error("crashed")]
    Crash(Option<ExitStatus>, String),
    #[error("could not be started")]
    NoStart(String),
    #[error("did not build")]
    NoBuild(String),
}

pub(super) struct Interrupted;

pub(super) struct Examiner<'a> {
    marker: &'a Marker<'a>,
    built: &'a Built,
    /// The program, and whether it has answered since it was started.
    running: Option<(Program, bool)>,
    is_in_step: bool,
    start_allowance: Duration,
    pause: Duration,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(marker: &'a Marker<'a>, built: &'a Built) -> Self {
        Examiner {
            marker,
            built,
            running: None,
            is_in_step: false,
            start_allowance: START,
            pause: FIRST_PAUSE,
        }
    }

    /// From now on, no question is sent ahead.
    pub(super) fn go_in_step(&mut self) {
        if !std::mem::replace(&mut self.is_in_step, true) {
            self.running = None;
        }
    }

    /// Judges the answer to `item`. Those of `next` must be the ones asked after it.
    pub(super) fn ask(&mut self, item: &Item, next: &[Item]) -> Result<Option<Mistake>, Interrupted> {
        let (began, interrupt) = (Instant::now(), self.marker.interrupt);
        let (mut program, has_answered) = match self.running.take().map_or_else(|| self.start(item, next), Ok)
        {
            Ok(running) => running,
            Err(error) => return Ok(Some(Mistake::NoStart(error.to_string()))),
        };
        if self.is_in_step {
            program.send(item.line.clone());
        }
        let patience = self.marker.timeout.saturating_add(if has_answered {
            Duration::ZERO
        } else {
            self.start_allowance
        });
        let given = match program.line(patience, interrupt) {
            Ok(line) => line,
            Err(Silence::Interrupted) => return Err(Interrupted),
            Err(Silence::Flood) => return Ok(Some(Mistake::Flood)),
            Err(Silence::TimedOut) => {
                self.start_allowance /= if self.start_allowance == START { 4 } else { 1 };
                return Ok(Some(Mistake::Timeout));
            }
            // It may have meant to stop after its last answer.
            Err(Silence::Ended) if has_answered => return self.ask(item, next),
            Err(Silence::Ended) => {
                let (status, stderr) = program.ending(FIRST_PAUSE, interrupt);
                return Ok(Some(Mistake::Crash(status, self.built.workspace.tidy(&stderr))));
            }
        };
        if !has_answered {
            self.start_allowance = START.min(FIRST_PAUSE + 4 * began.elapsed());
        }
        let mistake = match item.judge(&given) {
            Judgement::Right => None,
            Judgement::Wrong if given.starts_with('!') => {
                Some(Mistake::Exception(self.built.workspace.tidy(&given)))
            }
            Judgement::Wrong => Some(Mistake::Wrong(given)),
            Judgement::Shapeless if !self.is_in_step => {
                drop(program);
                self.go_in_step();
                return self.ask(item, next);
            }
            Judgement::Shapeless => match self.answer_follows(item, &mut program) {
                Some(true) => Some(Mistake::Chatter(given)),
                Some(false) => Some(Mistake::Wrong(given)),
                None => return Ok(Some(Mistake::Flood)),
            },
        };
        self.running = Some((program, true));
        Ok(mistake)
    }

    fn start(&self, item: &Item, next: &[Item]) -> std::io::Result<(Program, bool)> {
        let rest = if self.is_in_step { Duration::ZERO } else { 2 * LATER_PAUSE };
        let program = self.marker.start(&self.built.run, &self.built.workspace, rest)?;
        if !self.is_in_step {
            program.send(std::iter::once(item).chain(next).map(|item| &*item.line).collect());
        }
        Ok((program, false))
    }

    /// After a line that is no answer, reads on to one that is. `None` if the lines never stop.
    fn answer_follows(&mut self, item: &Item, program: &mut Program) -> Option<bool> {
        for strays in 0..MAX_STRAY_LINES {
            match program.line(self.pause, self.marker.interrupt) {
                Ok(line) if item.judge(&line) == Judgement::Shapeless => {}
                Ok(_) => {
                    self.pause = FIRST_PAUSE;
                    return Some(true);
                }
                Err(Silence::Flood) => break,
                Err(_) => {
                    self.pause = LATER_PAUSE;
                    return Some(strays > 0);
                }
            }
        }
        None
    }
}
