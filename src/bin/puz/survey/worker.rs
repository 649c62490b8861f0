//! Makes the row of one deal: runs the script on the deal, and then takes the measures, or searches for a
//! win if there are none.

use std::cell::RefCell;
use std::ops::ControlFlow;

use puz::accordion::{Game, Limits, Question, Rules, Solvable, Solver, Table};
use puz::lang::spaced;
use puz::lang::tree::Action;
use puz::{Code, Diagnostic, Interpreter, Outcome, Settings};

use super::cells::escape_cell;
use super::columns::{SurveyRow, UNKNOWN};
use super::deals::DealId;
use super::error::SurveyError;
use super::plan::Plan;
use super::read_only_disk::ReadOnlyDisk;
use super::source::FileDigests;

/// The interpreter and the solver that one thread reuses for a batch of rows.
pub(super) struct Worker<'a> {
    plan: &'a Plan,
    /// The files that the interpreter has opened since the last row was finished.
    files_read: &'a RefCell<FileDigests>,
    /// The function that says whether the survey has been interrupted, or no longer wants this batch.
    must_stop: &'a dyn Fn() -> bool,
    interpreter: Interpreter<ReadOnlyDisk<'a>, &'a dyn Fn() -> bool>,
    solver: Solver,
}

impl<'a> Worker<'a> {
    pub(super) fn new(plan: &'a Plan, disk: ReadOnlyDisk<'a>, must_stop: &'a dyn Fn() -> bool) -> Worker<'a> {
        // Loaded scripts are parsed once and cached, unless each row must open its files in order to list
        // them.
        let script_cache = (!plan.columns.has_files).then(Default::default);
        let settings = Settings { script_cache, keep_going: false, ..plan.settings.clone() };
        Worker {
            plan,
            files_read: disk.files_read,
            must_stop,
            interpreter: Interpreter::new(settings, disk).with_monitor(must_stop),
            solver: Solver::new(),
        }
    }

    /// Makes the plan's row at `row_index`. Returns `None` only if the worker was told to stop.
    pub(super) fn measure_row(&mut self, row_index: u64) -> Result<Option<SurveyRow>, SurveyError> {
        let plan = self.plan;
        let (rules, deal_index) = plan.rules_and_deal_index(row_index);
        let deal = plan.deals.id(deal_index);
        let game = plan.deals.game(deal_index, rules);

        let values = if plan.script.is_none() && plan.measures.is_empty() {
            self.solve(&game.table, plan.settings.limits, deal)
        } else {
            self.interpret(game, deal)
        };
        // Being stopped may have spoiled the values or caused an error, so this is tested first.
        if (self.must_stop)() {
            return Ok(None);
        }

        Ok(Some(SurveyRow {
            deal: deal.number,
            size: deal.size,
            rules,
            values: values?,
            files: self.files_read.take().into_cell(),
            notes: Vec::new(),
        }))
    }

    /// Runs the script, if there is one, from a fresh state with `game` dealt, and returns the row's values.
    fn interpret(&mut self, game: Game, deal: DealId) -> Result<Vec<String>, SurveyError> {
        let plan = self.plan;
        let mut observer = ScriptObserver { dealt_rules: game.rules(), failure: None, ignored_rules: None };
        let mut sink = |outcome: &Outcome<'_>| observer.observe(outcome);

        self.interpreter.reset_with_game(game, deal_seed(plan.settings.seed, deal));
        if let Some(script) = &plan.script {
            // The observer sees any failure, so the verdict adds nothing.
            let _ = self.interpreter.run(script, &mut sink);
        }
        let mut values = Vec::new();
        for measure in &plan.measures {
            let Some(value) = measure.evaluate(&mut self.interpreter, &mut sink) else { break };
            values.push(escape_cell(&value.to_string()));
        }

        let script_error = |diagnostic| SurveyError::Script {
            deal: deal.number,
            size: deal.size,
            diagnostic: Box::new(diagnostic),
        };
        if let Some(diagnostic) = observer.failure {
            return Err(script_error(diagnostic));
        }
        if let Some(rules) = observer.ignored_rules {
            return Err(SurveyError::IgnoredRules(rules.brief()));
        }
        if let Some(unfinished) = plan.measures.get(values.len()) {
            let message = format!("`{}` ended before it gave a value", unfinished.name());
            return Err(script_error(Diagnostic::new(Code::NoValue, message)));
        }

        if plan.measures.is_empty() {
            // The search starts from where the script left the game, with any limits that the script set.
            let state = self.interpreter.state();
            let position = state.games.accordion().unwrap_or(&game).table;
            let limits = state.limits;
            return self.solve(&position, limits, deal);
        }
        Ok(values)
    }

    /// Searches `position` for a win, and returns the values of a plain survey: `solvable`, `positions`,
    /// `moves` and, with `--verify`, `reachable`. An interrupted search gives no values.
    fn solve(&mut self, position: &Table, limits: Limits, deal: DealId) -> Result<Vec<String>, SurveyError> {
        let must_stop = self.must_stop;
        let mut watch = |_| if must_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let Ok(analysis) = self.solver.search(position, Question::Solvable, limits, &mut watch) else {
            return Ok(Vec::new());
        };

        let has_moves = analysis.solvable == Solvable::Yes && !analysis.line.is_empty();
        let moves = if has_moves { spaced(&analysis.line).to_string() } else { String::new() };
        let mut values = vec![analysis.solvable.to_string(), analysis.positions.to_string(), moves];

        if self.plan.columns.is_verified {
            let is_lost = analysis.solvable == Solvable::No;
            values.push(if is_lost {
                verify_loss(position, limits, deal, &mut watch)?
            } else {
                String::new()
            });
        }
        Ok(values)
    }
}

/// Checks a loss with a plain search that shares nothing with the solver, and returns the `reachable` cell.
/// That is how many positions can be reached, or `unknown` if there are too many for `limits`.
fn verify_loss(
    position: &Table,
    limits: Limits,
    deal: DealId,
    watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Result<String, SurveyError> {
    match position.reachable(limits, watch) {
        Ok(Some(reachable)) if reachable.has_win => {
            Err(SurveyError::SolverDisproved { deal: deal.number, size: deal.size })
        }
        Ok(Some(reachable)) => Ok(reachable.rows.to_string()),
        Ok(None) | Err(_) => Ok(UNKNOWN.to_owned()),
    }
}

/// A watcher of the statements that run on one deal, which notes anything that must end the survey.
struct ScriptObserver {
    /// The rules that the survey dealt the game under.
    dealt_rules: Rules,
    /// The first refusal or failed check.
    failure: Option<Diagnostic>,
    /// The rules that the script last chose, if no game is being played by them. A `rules` statement affects
    /// only later deals, so without one the row would silently be measured under the old rules.
    ignored_rules: Option<Rules>,
}

impl ScriptObserver {
    /// Takes note of one statement's outcome, and breaks once anything has failed.
    fn observe(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        match outcome.action() {
            Some(Action::Rules(_)) => {
                let rules = outcome.next_rules();
                let is_in_use = rules == self.dealt_rules
                    || outcome.games().accordion().is_some_and(|game| game.rules() == rules);
                self.ignored_rules = (!is_in_use).then_some(rules);
            }
            Some(Action::Deal(_)) => self.ignored_rules = None,
            _ => {}
        }

        if self.failure.is_none() {
            // A loaded file's first syntax error says more than the refusal of its `load`.
            let syntax_errors = outcome.failure.and_then(|failure| failure.syntax_errors.as_ref());
            let first_syntax_error = syntax_errors.and_then(|errors| errors.diagnostics().first());
            self.failure = first_syntax_error.or(outcome.error()).cloned();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Derives a deal's own seed from the survey's, so that its random choices do not depend on the deals before
/// it, nor on how the work is split among threads and machines.
fn deal_seed(survey_seed: u64, deal: DealId) -> u64 {
    let scramble = |number| fastrand::Rng::with_seed(number).u64(..);
    let packed_deal = (u64::from(deal.number) << 8) | deal.size.get() as u64;
    scramble(scramble(survey_seed) ^ packed_deal)
}
