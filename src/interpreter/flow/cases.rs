//! The one way of running test cases, whether their text is a file, a pipe or the prompt.
//!
//! Statements run as they come. Those above the first `test` are kept, and each later `test` ends
//! the case before it, starts afresh and runs them again. At a prompt they are the player's own
//! play, which must not happen twice, so each case begins from a snapshot instead.

use std::ops::{ControlFlow, Range};

use super::{Frame, Halt, Scope};
use crate::interpreter::errors::Refusal;
use crate::interpreter::outcome::StatementReport;
use crate::interpreter::state::{CaseRecord, State};
use crate::interpreter::{Context, Failure, Verdict};
use crate::lang::Script;
use crate::lang::tree::{BlockHead, Statement, StatementKind};

/// An endless pipe may never come to a `test`, so only this much of it is kept.
const MAX_SETUP_LINES: usize = 10_000;
const MAX_SETUP_BYTES: usize = 1 << 20;

/// Where statements come from, which decides what a halt ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputMode {
    /// The case.
    File,
    /// The case, or above the first `test` the whole text.
    Pipe,
    /// Only what was entered with it.
    Prompt,
}

/// Why text did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// A `quit`, a refusal on a pipe, or a sink that broke. Nothing more should be submitted.
    Over,
    /// The monitor asked for it to stop. A prompt may go on afterwards.
    Interrupted,
}

/// The statements above the first `test`.
#[derive(Default)]
struct Setup {
    pieces: Vec<(Script, Range<usize>)>,
    /// Of those that came line by line.
    bytes: usize,
    /// Whether anything else has run since they did.
    needs_rerun: bool,
}

impl Setup {
    fn is_too_long(&self) -> bool {
        self.pieces.len() > MAX_SETUP_LINES || self.bytes > MAX_SETUP_BYTES
    }

    fn push(&mut self, script: &Script, range: Range<usize>, mode: InputMode) {
        if !self.is_too_long() {
            self.bytes += if mode == InputMode::File { 0 } else { script.text().len() };
            self.pieces.push((script.clone(), range));
        }
    }
}

pub(crate) struct CaseRunner {
    setup: Setup,
    /// The player's games, while cases run at a prompt.
    player_snapshot: Option<State>,
    has_seen_test: bool,
    /// Why the statements up to the next `test` are passed over.
    halt: Option<Halt>,
    worst: Verdict,
}

impl Default for CaseRunner {
    fn default() -> CaseRunner {
        CaseRunner {
            setup: Setup::default(),
            player_snapshot: None,
            has_seen_test: false,
            halt: None,
            worst: Verdict::Skipped,
        }
    }
}

impl CaseRunner {
    /// Runs some of a script's statements, and says whether any others should follow.
    pub(crate) fn run(
        &mut self,
        context: &mut Context<'_>,
        range: Range<usize>,
        mode: InputMode,
    ) -> ControlFlow<StopReason> {
        let is_test = |statement: &Statement| matches!(statement.kind, StatementKind::Test(_));
        let (script, mut start) = (context.scope.script, range.start);
        for part in script.statements()[range].chunk_by(|_, next| !is_test(next)) {
            if is_test(&part[0]) {
                self.begin_case(&part[0], context, mode);
            }
            context.at_top_level(script, start, |context| self.run_part(context, part, mode));
            if !self.has_seen_test && mode != InputMode::Prompt {
                self.setup.push(script, start..start + part.len(), mode);
            }
            start += part.len();
            match (&self.halt, mode) {
                (None, _) => {}
                (Some(Halt::SinkClosed), _) | (Some(Halt::Quit), InputMode::Prompt) => {
                    return ControlFlow::Break(StopReason::Over);
                }
                (Some(_), InputMode::Prompt) => {
                    let was_interrupted = matches!(self.halt.take(), Some(Halt::Interrupted));
                    return if was_interrupted {
                        ControlFlow::Break(StopReason::Interrupted)
                    } else {
                        ControlFlow::Continue(())
                    };
                }
                (Some(Halt::Interrupted), _) => return ControlFlow::Break(StopReason::Interrupted),
                (Some(Halt::Skipped), _) => {}
                (Some(_), InputMode::Pipe) if !self.has_seen_test => {
                    return ControlFlow::Break(StopReason::Over);
                }
                (Some(_), _) => {}
            }
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn has_skipped_setup(&self) -> bool {
        !self.has_seen_test && matches!(self.halt, Some(Halt::Skipped))
    }

    fn run_part<'a>(&mut self, context: &mut Context<'a>, part: &'a [Statement], mode: InputMode) {
        if mode != InputMode::Pipe {
            self.halt = self.halt.take().or_else(|| context.run_all(part).err());
            return;
        }
        // A program at the other end waits for an answer to each statement.
        for statement in part {
            self.halt = match self.halt.take() {
                None => context.run_all(std::slice::from_ref(statement)).err(),
                Some(halt) if halt.ends_every_case() => Some(halt),
                Some(halt) => Some(report_skipped(context, statement).err().unwrap_or(halt)),
            };
        }
    }

    fn begin_case(&mut self, test: &Statement, context: &mut Context<'_>, mode: InputMode) {
        if std::mem::replace(&mut self.has_seen_test, true) {
            self.end_case(context);
        }
        if mode == InputMode::Prompt {
            let snapshot = self.player_snapshot.get_or_insert_with(|| context.state.clone()).clone();
            *context.state = State { is_test_at_prompt: true, case: CaseRecord::default(), ..snapshot };
        } else if self.setup.is_too_long() {
            let _ = context.at(test).report_error(Refusal::SetupTooLong.into());
            self.halt = Some(Halt::Skipped);
        } else if std::mem::replace(&mut self.setup.needs_rerun, true) {
            *context.state = State::new(context.settings);
            let run = |(script, range): &(Script, Range<usize>)| {
                context.at_top_level(script, range.start, |context| {
                    context.run_all(&script.statements()[range.clone()])
                })
            };
            self.halt = self.setup.pieces.iter().try_for_each(run).err();
        }
        if matches!(self.halt, Some(Halt::Quit)) {
            context.state.case.skip = Some("the file quits above its first `test`".to_owned());
        }
    }

    fn end_case(&mut self, context: &mut Context<'_>) {
        self.worst = self.worst.or_worse(case_verdict(context, self.halt.take()));
    }

    /// The worst verdict of the text's cases. Another text may follow, from the state that is left.
    pub(crate) fn finish(&mut self, context: &mut Context<'_>) -> Verdict {
        if !std::mem::take(&mut self.has_seen_test) && self.halt.is_some() {
            self.setup = Setup { needs_rerun: true, ..Setup::default() };
        }
        self.end_case(context);
        if let Some(snapshot) = self.player_snapshot.take() {
            *context.state = snapshot;
        }
        std::mem::replace(&mut self.worst, Verdict::Skipped)
    }
}

fn report_skipped(context: &mut Context<'_>, statement: &Statement) -> Result<(), Halt> {
    match &statement.kind {
        StatementKind::Comment { .. } => Ok(()),
        // Which of a block's statements would have run is not known, but a `def` runs none.
        StatementKind::Block(block) if matches!(block.head, BlockHead::Def(_)) => Ok(()),
        StatementKind::Block(block) => block.body.iter().try_for_each(|inner| report_skipped(context, inner)),
        _ => Context {
            report: StatementReport { is_skipped: true, ..StatementReport::default() },
            ..context.at(statement)
        }
        .send_outcome(None),
    }
}

/// The verdict of a case that has ended. A `todo` that passed is reported here.
fn case_verdict(context: &mut Context<'_>, halt: Option<Halt>) -> Verdict {
    let case = &context.state.case;
    match (case.failed, &case.todo) {
        _ if matches!(halt, Some(Halt::Interrupted)) => Verdict::Interrupted,
        (Some(failed), _) => failed,
        _ if case.skip.is_some() || matches!(halt, Some(Halt::SinkClosed)) => Verdict::Skipped,
        (None, None) => Verdict::Passed,
        (None, Some(todo)) if todo.has_failed => Verdict::Todo,
        (None, Some(todo)) => {
            let (todo, failure) = (todo.clone(), Failure::new(todo.unexpected_pass.clone()));
            let _ =
                Context { scope: Scope::top(&todo.script, Frame::default()), ..context.at(&todo.statement) }
                    .send_outcome(Some(&failure));
            Verdict::Failed
        }
    }
}
