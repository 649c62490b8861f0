//! Runs scripts against the two games.
//!
//! An [`Interpreter`] passes the [`Outcome`] of each statement to a *sink*, which is a closure that the
//! caller supplies. It never prints, reads a clock or touches a file by itself: files come through a
//! [`FileSystem`], and interruptions through a [`Monitor`] or a [`Debugger`].
//!
//! A statement that parses can go wrong in two ways, and either is described by a [`Failure`]. A
//! *refusal* means that it could not be carried out, as with an illegal move, and ends the test case. A
//! *failed check* fails the case too, but the case goes on.
//!
//! The private modules divide the work. They reach the interpreter's parts through a `Context`.
//!
//! - `flow` decides which statement runs next: cases, blocks, calls, loads and conditions.
//! - `commands` works out what one action or query does.
//! - `values` evaluates and compares expressions.
//! - `state` is what lasts from one statement to the next.
//! - `errors` has the refusals and failed checks, and what is shown of them.
//! - `recording` turns what has run into a test.

mod commands;
mod context;
mod debugger;
mod errors;
mod file_system;
mod flow;
mod monitor;
mod note;
mod nudge;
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

pub(crate) use commands::{BUILT_IN_BOOK, expand_tilde};
pub use commands::{STRATEGIES, Stats};
pub(crate) use context::Context;
pub use debugger::{Debugger, PauseReason, Paused};
pub(crate) use errors::Cause;
pub use errors::{Difference, Failure, RepeatedFailures};
pub use file_system::{FileSystem, Lock, NoFiles};
pub(crate) use flow::InputMode;
pub use flow::StopReason;
pub use monitor::{Monitor, Unmonitored};
pub use note::Note;
pub use nudge::Nudge;
pub(crate) use outcome::Sink;
pub use outcome::{Outcome, Output};
pub use player_history::{DealResults, PlayerRecord, SavedGame};
pub(crate) use player_history::{NoHistory, PlayerHistory};
pub(crate) use preview::Preview;
pub(crate) use review::describe_obstacle;
pub use review::{Finding, LosingMove, Review};
pub use settings::Settings;
pub(crate) use state::{BookFile, Direction, GameId, Identity, book_title};
pub use state::{Games, State};
pub use verdict::Verdict;

use self::errors::StatementError;
use self::flow::{CaseRunner, Frame, Scope, Stack};
use self::outcome::StatementReport;
use self::state::{CaseRecord, Change, Journal};
use crate::accordion::{self, Solver};
use crate::lang::tree::StatementKind;
use crate::lang::{Case, Code, Measure, Script, Term, Value};

/// A runner of whole scripts. The games last from one call of [`Interpreter::run`] to the next. For text
/// that arrives a few lines at a time, see [`Engine`](crate::Engine).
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
    /// The player's earlier games, for `next`, `resume` and `stats`.
    history: Arc<dyn PlayerHistory>,
    state: State,
    /// The Accordion solver, which every search shares.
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

    /// Calls `work` with a context that lends out this interpreter's parts, and with the case runner.
    fn with_context<T>(
        &mut self,
        script: &Script,
        sink: &mut Sink<'_>,
        work: impl FnOnce(&mut Context<'_>, &mut CaseRunner) -> T,
    ) -> T {
        let Interpreter { settings, files, monitor, history, state, solver, cases } = self;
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
            scope: Scope::top(script, Frame::default()),
            statement: &context::NO_STATEMENT,
            report: StatementReport::default(),
        };
        work(&mut context, cases)
    }

    /// Forgets the games, the variables and everything else that earlier statements have left.
    fn reset(&mut self) {
        self.state = State::new(&self.settings);
        self.cases = CaseRunner::default();
    }

    /// Runs a script, and passes each statement's outcome to `sink`, which can return
    /// [`ControlFlow::Break`] to stop it.
    ///
    /// A script with test cases runs each from a fresh state, and its verdict is the worst of theirs.
    pub fn run(&mut self, script: &Script, mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>) -> Verdict {
        if script.has_cases() {
            self.reset();
        }
        let _ = self.run_piece(script, InputMode::File, &mut sink);
        self.finish(script, &mut sink)
    }

    /// Runs one test case of `script`, after the statements above the first `test`, and returns its
    /// verdict. The interpreter must be new. A `debugger` is given control before each statement.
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

    /// Runs the next piece of an input, and breaks if no more should be run. A piece is a script of the
    /// complete statements that arrived together.
    pub(crate) fn run_piece(
        &mut self,
        piece: &Script,
        mode: InputMode,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<StopReason> {
        self.with_context(piece, sink, |context, cases| cases.run(context, 0..piece.statements().len(), mode))
    }

    /// Ends the input whose pieces have run, and returns the worst verdict of its cases.
    pub(crate) fn finish(&mut self, last: &Script, sink: &mut Sink<'_>) -> Verdict {
        let verdict = self.with_context(last, sink, |context, cases| cases.finish(context));
        self.state.case = CaseRecord::default();
        verdict
    }

    /// Resets the interpreter, with `game` on the table and `seed` for its random choices. Nothing is
    /// kept for `record` from here on.
    pub fn reset_with_game(&mut self, game: accordion::Game, seed: u64) {
        self.settings.seed = seed;
        self.reset();
        self.state.journal = Journal::closed();
        self.state.rules = game.rules();
        self.state.games.apply(Change::Deal { game: game.into(), is_winnable: false }, state::Mover::Script);
    }

    /// Evaluates a [`Measure`] in the present state. One that cannot be decided within the search budget
    /// gives [`Value::Unknown`].
    ///
    /// Returns `None` if it is interrupted or refused. A refusal is reported to `sink`.
    pub fn measure(&mut self, Measure(script): &Measure, sink: &mut Sink<'_>) -> Option<Value> {
        let StatementKind::Value(value) = &script.statements().first()?.kind else { return None };
        self.evaluate_alone(script, sink, |context| values::evaluate(value, context))
    }

    /// Evaluates a [`Script::parse_condition`] as `yes` or `no`, in the way that [`Interpreter::measure`]
    /// evaluates a value.
    pub fn decide(&mut self, script: &Script, sink: &mut Sink<'_>) -> Option<Value> {
        let StatementKind::Check(Some(condition)) = &script.statements().first()?.kind else { return None };
        self.evaluate_alone(script, sink, |context| Ok(Term::Answer(flow::holds(condition, context)?).into()))
    }

    /// Calls `evaluate` as the only statement of `script`.
    fn evaluate_alone(
        &mut self,
        script: &Script,
        sink: &mut Sink<'_>,
        evaluate: impl FnOnce(&mut Context<'_>) -> Result<Value, StatementError>,
    ) -> Option<Value> {
        let statement = script.statements().first()?;
        self.with_context(script, sink, |context, _| {
            context.at_top_level(script, 0, |context| {
                context.statement = statement;
                match evaluate(context) {
                    Ok(value) => Some(value),
                    Err(StatementError::Refused(refusal, _)) if refusal.code() == Code::Undecided => {
                        Some(Value::Unknown)
                    }
                    Err(error) => {
                        // No statement follows, so it does not matter whether the error would halt one.
                        let _ = context.report_error(error);
                        None
                    }
                }
            })
        })
    }

    /// Calls `work` with a context that has no script, and whose outcomes are discarded.
    fn with_silent_context<T>(&mut self, work: impl FnOnce(&mut Context<'_>) -> T) -> T {
        self.with_context(&Script::default(), &mut |_| ControlFlow::Continue(()), |context, _| work(context))
    }

    /// Returns a note for a player whose game has just ended.
    pub(crate) fn game_over_note(&mut self) -> Option<Note> {
        self.with_silent_context(commands::game_over_note)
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

    /// Returns whether the journal still holds everything that has run.
    pub(crate) fn can_record(&self) -> bool {
        self.state.journal.entries().is_some()
    }

    /// Stops indented cards from being added to the last deal. This is called when a piece does not
    /// parse: if that piece was a deal, the cards that follow it must not join the deal before it.
    pub(crate) fn close_open_deal(&mut self) {
        self.state.is_deal_open = false;
    }

    /// Returns whether a `skip` has run above the first `test`, and so has skipped every case.
    pub(crate) fn has_skipped_setup(&self) -> bool {
        self.cases.has_skipped_setup()
    }

    /// Returns the state that the statements so far have left.
    pub fn state(&self) -> &State {
        &self.state
    }
}
