//! Runs test cases, whether their text is a file, a pipe or the prompt.
//!
//! A *case* runs from one `test` statement to the next. The statements above the first `test` are the
//! *setup*, and every case starts from the state that the setup leaves:
//!
//! ```text
//! deal HK H7 SQ SK     # The setup runs as it arrives, and is kept.
//! test "first"         # The first case carries straight on from it.
//! move b1
//! test "second"        # The first case ends, the state is reset, and the setup runs again.
//! check score = 4      # So this case does not see the move.
//! ```
//!
//! A pipe cannot be read ahead, so [`CaseRunner`] never needs the whole text. [`CaseRunner::run`] takes
//! statements as they come, and [`CaseRunner::finish`] ends the last case. After a refusal, a `skip` or a
//! `quit`, the statements up to the next `test` are passed over. A text with no `test` is one case.
//!
//! At a prompt, the statements before a `test` are the player's own play, which must not happen twice. So
//! each case there begins from a snapshot instead, which `finish` restores.

use std::ops::{ControlFlow, Range};

use super::{Frame, Halt, Scope};
use crate::interpreter::errors::Refusal;
use crate::interpreter::outcome::StatementReport;
use crate::interpreter::state::{CaseRecord, State};
use crate::interpreter::{Context, Failure, Verdict, recording};
use crate::lang::Script;
use crate::lang::tree::{BlockHead, Statement, StatementKind};

/// The number of setup pieces that are kept. An endless pipe may never come to a `test`.
const MAX_SETUP_LINES: usize = 10_000;
/// The amount of piped setup text that is kept.
const MAX_SETUP_BYTES: usize = 1 << 20;

/// The source of the statements, which decides how much a refusal or another halt ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputMode {
    /// A script file. A halt ends only the current test case.
    File,
    /// A pipe. A halt ends the current test case, or above the first `test` the whole input.
    Pipe,
    /// An interactive prompt. A halt ends only what was entered with the statement.
    Prompt,
}

/// The reason why submitted text did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// The session is over, after a `quit`, a refusal on a pipe, or a `Break` from the sink. Nothing more
    /// should be submitted.
    Finished,
    /// The monitor asked for a stop. A prompt may go on afterwards.
    Interrupted,
}

/// The statements above the first `test`.
#[derive(Default)]
struct Setup {
    /// The scripts that the statements arrived in, each with the range of its statements that is setup.
    pieces: Vec<(Script, Range<usize>)>,
    /// The length of the pieces that came through a pipe. A file is in memory anyway, and is not counted.
    bytes: usize,
    /// Whether anything else has run since the setup, so that the next case must reset and run it again.
    needs_rerun: bool,
}

impl Setup {
    fn is_too_long(&self) -> bool {
        self.pieces.len() > MAX_SETUP_LINES || self.bytes > MAX_SETUP_BYTES
    }

    /// Keeps some statements for later cases, unless the setup is already over its limit.
    fn push(&mut self, script: &Script, range: Range<usize>, mode: InputMode) {
        if !self.is_too_long() {
            self.bytes += if mode == InputMode::File { 0 } else { script.text().len() };
            self.pieces.push((script.clone(), range));
        }
    }

    /// Runs the kept statements again, as far as the first halt.
    fn rerun(&self, context: &mut Context<'_>) -> Result<(), Halt> {
        for (script, range) in &self.pieces {
            let statements = &script.statements()[range.clone()];
            context.at_top_level(script, range.start, |context| context.run_all(statements))?;
        }
        Ok(())
    }
}

/// The progress through one input's test cases, which lasts from one piece of the input to the next.
pub(crate) struct CaseRunner {
    setup: Setup,
    /// The player's own state, while cases run at a prompt.
    player_snapshot: Option<State>,
    has_seen_test: bool,
    /// The halt that has ended the current case. Statements are passed over until the next `test`.
    halt: Option<Halt>,
    /// The worst verdict of the cases that have ended.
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
    /// Runs a range of the statements of the context's script, and breaks if no more should be run.
    pub(crate) fn run(
        &mut self,
        context: &mut Context<'_>,
        range: Range<usize>,
        mode: InputMode,
    ) -> ControlFlow<StopReason> {
        let is_test = |statement: &Statement| matches!(statement.kind, StatementKind::Test(_));
        let script = context.scope.script;
        let mut start = range.start;
        context.state.journal.is_interactive = mode == InputMode::Prompt;

        // Each part runs up to the next `test`, so only its first statement can be one.
        for part in script.statements()[range].chunk_by(|_, next| !is_test(next)) {
            if is_test(&part[0]) {
                self.begin_case(&part[0], context, mode);
            }
            context.at_top_level(script, start, |context| self.run_part(context, part, mode));
            if !self.has_seen_test && mode != InputMode::Prompt {
                self.setup.push(script, start..start + part.len(), mode);
            }
            start += part.len();

            if mode == InputMode::Prompt && self.halt.is_some() {
                return self.end_prompt_entry();
            }
            self.check_halt(mode)?;
        }
        ControlFlow::Continue(())
    }

    /// Ends what was entered at the prompt, after a halt. Unless the session is over, the halt is
    /// cleared, so that the next entry runs.
    fn end_prompt_entry(&mut self) -> ControlFlow<StopReason> {
        if matches!(self.halt, Some(Halt::SinkClosed | Halt::Quit)) {
            return ControlFlow::Break(StopReason::Finished);
        }
        match self.halt.take() {
            Some(Halt::Interrupted) => ControlFlow::Break(StopReason::Interrupted),
            _ => ControlFlow::Continue(()),
        }
    }

    /// Breaks if a halt in a file or on a pipe ends the whole input, rather than one case.
    fn check_halt(&self, mode: InputMode) -> ControlFlow<StopReason> {
        match self.halt {
            None | Some(Halt::Skipped) => ControlFlow::Continue(()),
            Some(Halt::SinkClosed) => ControlFlow::Break(StopReason::Finished),
            Some(Halt::Interrupted) => ControlFlow::Break(StopReason::Interrupted),
            Some(_) if mode == InputMode::Pipe && !self.has_seen_test => {
                ControlFlow::Break(StopReason::Finished)
            }
            Some(_) => ControlFlow::Continue(()),
        }
    }

    /// Returns whether a `skip` has run above the first `test`, and so has skipped every case.
    pub(crate) fn has_skipped_setup(&self) -> bool {
        !self.has_seen_test && matches!(self.halt, Some(Halt::Skipped))
    }

    /// Runs statements that all belong to one case, unless that case has already halted.
    fn run_part<'a>(&mut self, context: &mut Context<'a>, part: &'a [Statement], mode: InputMode) {
        if mode != InputMode::Pipe {
            if self.halt.is_none() {
                self.halt = context.run_all(part).err();
            }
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

    /// Ends the previous case, if there is one, and prepares the state for the case that `test` begins.
    fn begin_case(&mut self, test: &Statement, context: &mut Context<'_>, mode: InputMode) {
        if self.has_seen_test {
            self.end_case(context);
        }
        self.has_seen_test = true;

        if mode == InputMode::Prompt {
            let snapshot = self.player_snapshot.get_or_insert_with(|| context.state.clone()).clone();
            *context.state = State { is_test_at_prompt: true, case: CaseRecord::default(), ..snapshot };
        } else if self.setup.is_too_long() {
            let _ = context.at(test).report_error(Refusal::SetupTooLong.into());
            self.halt = Some(Halt::Skipped);
        } else if self.setup.needs_rerun {
            *context.state = State::new(context.settings);
            self.halt = self.setup.rerun(context).err();
        } else {
            // The setup has only just run, so this case carries on from it.
            self.setup.needs_rerun = true;
        }

        if matches!(self.halt, Some(Halt::Quit)) {
            context.state.case.skip = Some("the file quits above its first `test`".to_owned());
        }
    }

    /// Adds the current case's verdict to `worst`, and clears its halt.
    fn end_case(&mut self, context: &mut Context<'_>) {
        self.worst = self.worst.or_worse(case_verdict(context, self.halt.take()));
    }

    /// Ends the last case, and returns the worst verdict of the input's cases. Another input may follow,
    /// from the state that is left.
    pub(crate) fn finish(&mut self, context: &mut Context<'_>) -> Verdict {
        // An input that halted before any `test` cannot serve as the setup of a later one.
        let had_cases = std::mem::take(&mut self.has_seen_test);
        if !had_cases && self.halt.is_some() {
            self.setup = Setup { needs_rerun: true, ..Setup::default() };
        }
        self.end_case(context);
        if let Some(snapshot) = self.player_snapshot.take() {
            let ended = std::mem::replace(context.state, snapshot);
            context.state.journal.ended_case = recording::end_case(&ended);
        }
        std::mem::replace(&mut self.worst, Verdict::Skipped)
    }
}

/// Sends an outcome that says that `statement` did not run. A block gets one for each statement of its
/// body.
fn report_skipped(context: &mut Context<'_>, statement: &Statement) -> Result<(), Halt> {
    match &statement.kind {
        StatementKind::Comment { .. } => Ok(()),
        // Which of a block's statements would have run is not known, but a `def` runs none.
        StatementKind::Block(block) if matches!(block.head, BlockHead::Def(_)) => Ok(()),
        StatementKind::Block(block) => block.body.iter().try_for_each(|inner| report_skipped(context, inner)),
        _ => {
            let report = StatementReport { is_skipped: true, ..StatementReport::default() };
            Context { report, ..context.at(statement) }.send_outcome(None)
        }
    }
}

/// Returns the verdict of a case that has ended. A `todo` case that passed is reported here, as a
/// failure.
fn case_verdict(context: &mut Context<'_>, halt: Option<Halt>) -> Verdict {
    let case = &context.state.case;
    match (case.failed, &case.todo) {
        _ if matches!(halt, Some(Halt::Interrupted)) => Verdict::Interrupted,
        (Some(failed), _) => failed,
        _ if case.skip.is_some() || matches!(halt, Some(Halt::SinkClosed)) => Verdict::Skipped,
        (None, None) => Verdict::Passed,
        (None, Some(todo)) if todo.has_failed => Verdict::Todo,
        (None, Some(todo)) => {
            let todo = todo.clone();
            let failure = Failure::new(todo.unexpected_pass.clone());
            let scope = Scope::top(&todo.script, Frame::default());
            let _ = Context { scope, ..context.at(&todo.statement) }.send_outcome(Some(&failure));
            Verdict::Failed
        }
    }
}
