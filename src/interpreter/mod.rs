//! Applies statements to the games. It hands each outcome to a sink as it happens, and never
//! prints, reads a clock or touches a file by itself.
//!
//! - `flow` decides which statement runs next: cases, blocks, loads and conditions.
//! - `commands` works out what one action or query does.
//! - `values` evaluates and compares.
//! - `state` is what lasts from one statement to the next.
//! - `errors` has the refusals and failed checks, and what is shown of them.

mod commands;
mod context;
mod debugger;
mod errors;
mod file_system;
mod flow;
mod monitor;
mod note;
mod outcome;
mod player_history;
mod preview;
mod rebuild_scene;
mod recording;
mod review;
mod settings;
mod state;
mod values;
mod verdict;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use commands::Stats;
pub(crate) use commands::{BUILT_IN_BOOK, expand_tilde};
pub(crate) use context::Context;
pub use debugger::{Debugger, PauseReason, Paused};
pub(crate) use errors::Cause;
pub use errors::{Difference, Failure, RepeatedFailures};
pub use file_system::{FileSystem, Lock, NoFiles};
pub(crate) use flow::InputMode;
pub use flow::StopReason;
pub use monitor::{Monitor, Unmonitored};
pub use note::Note;
pub(crate) use outcome::Sink;
pub use outcome::{Outcome, Output};
pub use player_history::{DealResults, PlayerRecord, SavedGame};
pub(crate) use player_history::{NoHistory, PlayerHistory};
pub(crate) use preview::Preview;
pub(crate) use review::in_words;
pub use review::{Finding, LosingMove, Nudge, Review};
pub use settings::Settings;
pub(crate) use state::{BookFile, Direction, GameId, Identity, book_title};
pub use state::{Games, State};
pub use verdict::Verdict;

use crate::accordion;
use crate::accordion::{Limits, Solver};
use crate::dinosaurs::Book;
use crate::interpreter::errors::StatementError;
use crate::interpreter::flow::{CaseRunner, Frame, Scope, Stack};
use crate::interpreter::outcome::StatementReport;
use crate::interpreter::state::{CaseRecord, Change, Journal};
use crate::lang::tree::StatementKind;
use crate::lang::{Case, Code, Measure, Script, Value};

/// Runs whole scripts. The games last from one call of [`Interpreter::run`] to the next. For text
/// that comes bit by bit, see [`Engine`](crate::Engine).
///
/// ```
/// use std::ops::ControlFlow;
/// use puz::{Disk, Interpreter, Script, Settings, Verdict};
///
/// let script = Script::parse("example.puz", "deal HK H7 SQ SK; moves; check score = 4")?;
/// let mut printed = Vec::new();
/// let verdict = Interpreter::new(Settings::default(), Disk).run(&script, |outcome| {
///     printed.extend(outcome.output().map(ToString::to_string));
///     ControlFlow::Continue(())
/// });
/// assert_eq!(printed, ["b1 d1 d3"]);
/// assert_eq!(verdict, Verdict::Passed);
/// # Ok::<(), puz::SyntaxErrors>(())
/// ```
pub struct Interpreter<F, M = Unmonitored> {
    pub(crate) settings: Settings,
    pub(crate) files: F,
    monitor: M,
    history: Arc<dyn PlayerHistory>,
    state: State,
    solver: Solver,
    cases: CaseRunner,
}

impl<F: FileSystem> Interpreter<F> {
    /// Creates an interpreter with no game begun, which nothing can interrupt.
    pub fn new(settings: Settings, files: F) -> Interpreter<F> {
        let state = State::new(&settings);
        Interpreter::from_state(state, settings, files)
    }

    /// Creates an interpreter that carries on from a snapshot of another's state.
    fn from_state(state: State, settings: Settings, files: F) -> Interpreter<F> {
        Interpreter {
            settings,
            files,
            monitor: Unmonitored,
            history: Arc::new(NoHistory),
            state,
            solver: Solver::new(),
            cases: CaseRunner::default(),
        }
    }
}

impl<F: FileSystem, M: Monitor> Interpreter<F, M> {
    /// Returns this interpreter with a monitor, which may interrupt it.
    pub fn with_monitor<Other>(self, monitor: Other) -> Interpreter<F, Other> {
        let Interpreter { settings, files, history, state, solver, cases, .. } = self;
        Interpreter { settings, files, monitor, history, state, solver, cases }
    }

    /// Returns this interpreter with another file system.
    pub(crate) fn with_files<Other>(self, files: Other) -> Interpreter<Other, M> {
        let Interpreter { settings, monitor, history, state, solver, cases, .. } = self;
        Interpreter { settings, files, monitor, history, state, solver, cases }
    }

    fn with_context<T>(
        &mut self,
        script: &Script,
        sink: &mut Sink<'_>,
        work: impl FnOnce(&mut Context<'_>, &mut CaseRunner) -> T,
    ) -> T {
        let Interpreter { settings, files, monitor, history, state, solver, cases } = self;
        let (scope, statement) = (Scope::top(script, Frame::default()), &context::NO_STATEMENT);
        let mut context = Context {
            settings,
            state,
            stack: &mut Stack::new(),
            solver,
            files,
            monitor,
            history: &**history,
            sink,
            debugger: None,
            is_dry_run: false,
            scope,
            statement,
            report: StatementReport::default(),
        };
        work(&mut context, cases)
    }

    fn reset(&mut self) {
        self.state = State::new(&self.settings);
        self.cases = CaseRunner::default();
    }

    /// Runs a script and hands each statement's outcome to `sink`, which breaks to stop it.
    ///
    /// A script of test cases runs each afresh, and its verdict is the worst of theirs.
    pub fn run(&mut self, script: &Script, mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>) -> Verdict {
        if script.has_cases() {
            self.reset();
        }
        let _ = self.run_piece(script, InputMode::File, &mut sink);
        self.finish(script, &mut sink)
    }

    /// Runs one case after its setup. The interpreter must be new.
    pub fn run_case(
        &mut self,
        script: &Script,
        case: &Case,
        sink: &mut Sink<'_>,
        debugger: Option<&mut dyn Debugger>,
    ) -> Verdict {
        self.with_context(script, sink, |context, cases| {
            let context = &mut Context {
                debugger: debugger.map(|debugger| debugger as _),
                ..context.at(context.statement)
            };
            let _ = [&case.setup, &case.body]
                .into_iter()
                .try_for_each(|part| cases.run(context, part.clone(), InputMode::File));
            cases.finish(context)
        })
    }

    /// Runs the next piece of a text, and says whether any other should follow.
    pub(crate) fn run_piece(
        &mut self,
        piece: &Script,
        mode: InputMode,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<StopReason> {
        self.with_context(piece, sink, |context, cases| cases.run(context, 0..piece.statements().len(), mode))
    }

    /// Ends the text whose pieces have run, and gives the worst verdict of its cases.
    pub(crate) fn finish(&mut self, last: &Script, sink: &mut Sink<'_>) -> Verdict {
        let verdict = self.with_context(last, sink, |context, cases| cases.finish(context));
        self.state.case = CaseRecord::default();
        verdict
    }

    /// Starts afresh with this game on the table, and records nothing from here on.
    pub fn begin_with(&mut self, game: accordion::Game, seed: u64) {
        self.settings.seed = seed;
        self.reset();
        self.state.journal = Journal::closed();
        self.state.rules = game.rules();
        self.state.games.apply(Change::Deal { game: game.into(), is_winnable: false }, state::Mover::Script);
    }

    /// `None` if it is stopped, or refused, which the sink hears of.
    pub fn measure(&mut self, Measure(script): &Measure, sink: &mut Sink<'_>) -> Option<Value> {
        let statement = script.statements().first()?;
        let StatementKind::Value(value) = &statement.kind else { return None };
        self.with_context(script, sink, |context, _| {
            context.at_top_level(script, 0, |context| {
                context.statement = statement;
                match values::evaluate(value, context) {
                    Ok(value) => Some(value),
                    Err(StatementError::Refused(refusal, _)) if refusal.code() == Code::Undecided => {
                        Some(Value::Unknown)
                    }
                    Err(error) => context.report_error(error).ok().and(None),
                }
            })
        })
    }

    /// Works with no statement, and reports nothing.
    fn with_silent_context<T>(&mut self, work: impl FnOnce(&mut Context<'_>) -> T) -> T {
        self.with_context(&Script::default(), &mut |_| ControlFlow::Continue(()), |context, _| work(context))
    }

    /// What there is to say to a player whose game has just ended.
    pub(crate) fn remark_on_ending(&mut self) -> Option<Note> {
        self.with_silent_context(commands::remark_on_ending)
    }

    /// Gives `next`, `resume` and `stats` a player's history to draw on.
    pub(crate) fn set_history(&mut self, history: Arc<dyn PlayerHistory>) {
        self.history = history;
    }

    /// Puts games that the player left back on the table.
    pub(crate) fn restore_games(&mut self, games: Vec<SavedGame>) {
        self.with_silent_context(|context| commands::restore_games(games, context));
    }

    /// Switches to a book that was used before, and returns whether it could still be read.
    pub(crate) fn reopen_book(&mut self, file: Option<Arc<BookFile>>) -> bool {
        self.with_silent_context(|context| commands::reopen_book(file, context))
    }

    /// Returns whether any statement has run.
    pub(crate) fn has_run(&self) -> bool {
        self.state.journal.steps() > 0
    }

    pub(crate) fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    pub(crate) fn can_record(&self) -> bool {
        self.state.journal.entries().is_some()
    }

    /// A piece did not parse. If it was a deal, the indented cards that follow must not be added to
    /// the one before it.
    pub(crate) fn close_open_deal(&mut self) {
        self.state.is_deal_open = false;
    }

    pub(crate) fn has_skipped_setup(&self) -> bool {
        self.cases.has_skipped_setup()
    }

    pub fn state(&self) -> &State {
        &self.state
    }
}
