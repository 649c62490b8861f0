//! All that an interpreter keeps between statements, without its host.

use std::ops::ControlFlow;

use super::flow::{Cases, Ending, Runner, Source};
use super::state::{CaseRecord, Change, Journal, State};
use super::{Games, Host, Settings, Sink, Verdict};
use crate::accordion::{Game, Limits, Solver};
use crate::dinosaurs::Book;
use crate::lang::{Case, Data, Measure, Name, Script};

pub(crate) struct Machine {
    pub(crate) settings: Settings,
    pub(super) state: State,
    journal: Journal,
    solver: Solver,
    cases: Cases,
}

impl Machine {
    pub(crate) fn new(settings: Settings) -> Machine {
        let (state, journal) = (State::new(&settings), Journal::default());
        Machine { settings, state, journal, solver: Solver::new(), cases: Cases::default() }
    }

    pub(super) fn runner<'a>(
        &'a mut self,
        host: &'a mut dyn Host,
        sink: &'a mut Sink<'a>,
    ) -> (Runner<'a>, &'a mut Cases) {
        let Machine { settings, state, journal, solver, cases } = self;
        (Runner { settings, state, journal, solver, host, sink, is_rehearsing: false }, cases)
    }

    pub(crate) fn run_script(
        &mut self,
        script: &Script,
        host: &mut dyn Host,
        sink: &mut Sink<'_>,
    ) -> Verdict {
        if script.has_cases() {
            (self.state, self.journal, self.cases) =
                (State::new(&self.settings), Journal::default(), Cases::default());
        }
        let _ = self.run_piece(script, Source::File, host, sink);
        self.finish(host, sink)
    }

    /// Starts afresh with this game on the table, and records nothing from here on.
    pub(crate) fn begin_with(&mut self, game: Game, seed: u64) {
        self.settings.seed = seed;
        (self.state, self.journal, self.cases) =
            (State::new(&self.settings), Journal::closed(), Cases::default());
        self.state.rules = game.rules();
        self.state.games.apply(Change::Accordion(game.into()));
    }

    /// `None` if it is stopped, or refused, which the sink hears of.
    pub(crate) fn measure(
        &mut self,
        measure: &Measure,
        host: &mut dyn Host,
        sink: &mut Sink<'_>,
    ) -> Option<Data> {
        let sink = &mut |outcome: &super::Outcome<'_>| sink(outcome);
        self.runner(host, sink).0.measure(measure)
    }

    pub(crate) fn limits(&self) -> Limits {
        self.state.limits
    }

    /// Runs one case after its setup. The machine must be new.
    pub(crate) fn run_case(
        &mut self,
        script: &Script,
        case: &Case,
        host: &mut dyn Host,
        sink: &mut Sink<'_>,
    ) -> Verdict {
        let sink = &mut |outcome: &super::Outcome<'_>| sink(outcome);
        let (mut runner, cases) = self.runner(host, sink);
        let mut parts = [&case.setup, &case.body].into_iter();
        let _ = parts.try_for_each(|part| cases.run(&mut runner, script, part.clone(), Source::File));
        cases.finish(&mut runner)
    }

    /// Runs the next piece of a text, and says whether any other should follow.
    pub(crate) fn run_piece(
        &mut self,
        piece: &Script,
        source: Source,
        host: &mut dyn Host,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<Ending> {
        let sink = &mut |outcome: &super::Outcome<'_>| sink(outcome);
        let (mut runner, cases) = self.runner(host, sink);
        cases.run(&mut runner, piece, 0..piece.statements().len(), source)
    }

    /// Ends the text whose pieces have run, and gives the worst verdict of its cases.
    pub(crate) fn finish(&mut self, host: &mut dyn Host, sink: &mut Sink<'_>) -> Verdict {
        let sink = &mut |outcome: &super::Outcome<'_>| sink(outcome);
        let (mut runner, cases) = self.runner(host, sink);
        let verdict = cases.finish(&mut runner);
        self.state.case = CaseRecord::default();
        verdict
    }

    /// A piece did not parse. If it was a deal, the indented cards that follow must not be added
    /// to the one before it.
    pub(crate) fn pass_over_unparsable(&mut self) {
        self.state.is_deal_open = false;
    }

    pub(crate) fn has_skipped_setup(&self) -> bool {
        self.cases.has_skipped_setup()
    }

    pub(crate) fn variables(&self) -> Vec<&Name> {
        self.state.variables.names()
    }

    pub(crate) fn procedures(&self) -> impl Iterator<Item = &Name> {
        self.state.procedures.keys()
    }

    pub(crate) fn book(&self) -> &Book {
        self.state.book()
    }

    pub(crate) fn games(&self) -> &Games {
        &self.state.games
    }

    /// How many checks the case has made that could have failed.
    pub(crate) fn assertions(&self) -> u64 {
        self.state.case.assertions
    }

    /// Why the case was skipped, or is expected to fail.
    pub(crate) fn reason(&self) -> Option<&str> {
        self.state.case.reason()
    }
}
