//! Applies statements to the games. It hands each outcome to a sink as it happens, and never
//! prints, reads a clock or touches a file by itself.

mod accordion;
mod actions;
mod checks;
mod dinosaurs;
mod documents;
mod explanation;
mod failure;
mod files;
mod games;
mod help;
mod history;
mod host;
mod journal;
mod note;
mod outcome;
mod preview;
mod queries;
mod refusal;
mod repeats;
mod run;
mod scope;
mod searching;
mod stream;
mod verdict;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use failure::{Failure, Mismatch};
pub(crate) use games::Games;
pub use host::Host;
pub use outcome::{Outcome, Output};
pub(crate) use preview::{Forecast, Preview};
pub(crate) use repeats::Repeats;
pub(crate) use stream::{Ending, Stream};
pub use verdict::Verdict;

use crate::accordion::{Limits, Solver};
use crate::dinosaurs::Book;
use crate::lang::{Case, Script};
use crate::picture::Look;
use journal::Journal;
use scope::Scope;
use verdict::Tally;

/// Takes each outcome, and breaks to stop the script.
pub(crate) type Sink<'a> = dyn FnMut(&Outcome<'_>) -> ControlFlow<()> + 'a;

/// What every script and every test case starts with.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Fixes the random choices.
    pub seed: u64,
    /// The book that objectives come from, if not the built-in one.
    pub book: Option<Arc<Book>>,
    /// What each search may spend.
    pub limits: Limits,
    /// Whether the script goes on after a refusal.
    pub keep_going: bool,
    pub(crate) look: Look,
}

/// Everything that a statement can change.
#[derive(Clone)]
struct State {
    games: Games,
    book: Option<Arc<Book>>,
    limits: Limits,
    random: fastrand::Rng,
    /// Whether the last statement dealt cards that indented lines may add to.
    is_deal_open: bool,
    /// A game that a search has won, for when a later search along its line runs out of budget.
    known_win: Option<crate::accordion::Game>,
    tally: Tally,
}

impl State {
    fn new(settings: &Settings) -> State {
        State {
            games: Games::default(),
            book: settings.book.clone(),
            limits: settings.limits,
            random: fastrand::Rng::with_seed(settings.seed),
            is_deal_open: false,
            known_win: None,
            tally: Tally::default(),
        }
    }
}

/// Runs scripts. The games last from one call of [`Interpreter::run`] to the next.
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
pub struct Interpreter<'h> {
    settings: Settings,
    host: Box<dyn Host + 'h>,
    solver: Solver,
    state: State,
    journal: Journal,
    /// Inside `check fails`, where no file is written and nothing is recorded.
    is_rehearsing: bool,
}

impl<'h> Interpreter<'h> {
    /// An interpreter with no game begun.
    pub fn new(settings: Settings, host: impl Host + 'h) -> Interpreter<'h> {
        Interpreter {
            state: State::new(&settings),
            journal: Journal::new(settings.limits),
            settings,
            host: Box::new(host),
            solver: Solver::new(),
            is_rehearsing: false,
        }
    }

    /// Runs a script and hands each statement's outcome to `sink`, which breaks to stop it.
    ///
    /// A script of test cases runs each afresh, and its verdict is the worst of theirs.
    pub fn run(&mut self, script: &Script, mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>) -> Verdict {
        let mut worst = Verdict::Skipped;
        for case in script.cases() {
            let (verdict, flow) = self.run_case(script, &case, &mut sink);
            worst = worst.or_worse(verdict);
            if flow.is_break() {
                break;
            }
        }
        worst
    }

    /// Runs one case after its setup, and says whether any other should follow.
    pub(crate) fn run_case(
        &mut self,
        script: &Script,
        case: &Case,
        sink: &mut Sink<'_>,
    ) -> (Verdict, ControlFlow<()>) {
        if case.is_declared {
            self.state = State::new(&self.settings);
            self.journal = Journal::new(self.settings.limits);
        }
        self.state.tally = Tally::default();
        let scope = Scope::top(script);
        let parts = [&case.setup, &case.body].map(|range| &script.statements[range.clone()]);
        let halt = parts.into_iter().try_for_each(|part| self.run_block(&scope, part, sink)).err();
        let verdict = self.conclude(halt, sink);
        (
            verdict,
            if halt.is_some_and(run::Halt::ends_every_case) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            },
        )
    }

    pub(crate) fn games(&self) -> &Games {
        &self.state.games
    }

    /// How many checks the last case made that could have failed.
    pub(crate) fn assertions(&self) -> u64 {
        self.state.tally.assertions
    }

    /// Why the last case was skipped, or is expected to fail.
    pub(crate) fn reason(&self) -> Option<&str> {
        self.state.tally.reason()
    }

    pub(crate) fn set_look(&mut self, look: Look) {
        self.settings.look = look;
    }
}

impl fmt::Debug for Interpreter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interpreter").field("settings", &self.settings).finish_non_exhaustive()
    }
}
