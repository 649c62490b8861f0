//! Makes the row of one deal: runs the script on it, and then takes the measures.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use puz::accordion::{DealSize, Game, Limits, Question, Solvable, Solver, Table};
use puz::lang::spaced;
use puz::lang::tree::Action;
use puz::text::MAX_FILE_BYTES;
use puz::{Disk, Existing, FileSystem, Interpreter, Outcome, Settings};

use super::cells::guarded;
use super::columns::{SurveyRow, UNKNOWN};
use super::error::SurveyError;
use super::plan::Plan;
use super::source::{FileDigests, digest_of};
use crate::system::locked;

/// Each file is read once, so that an edit during a survey changes none of its rows.
#[derive(Default)]
pub(super) struct FirstReads(Mutex<HashMap<PathBuf, Arc<FirstRead>>>);

struct FirstRead {
    bytes: Arc<[u8]>,
    digest: String,
}

impl FirstReads {
    fn get(&self, path: &Path) -> io::Result<Arc<FirstRead>> {
        let mut known = locked(&self.0);
        if let Some(file) = known.get(path) {
            return Ok(file.clone());
        }
        let mut bytes = Vec::new();
        Disk.open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let file = Arc::new(FirstRead { digest: digest_of(&bytes), bytes: bytes.into() });
        Ok(known.entry(path.to_owned()).or_insert(file).clone())
    }
}

/// Reads files and writes none, as every core runs the script at once.
#[derive(Clone, Copy)]
pub(super) struct ReadOnly<'a> {
    pub(super) plan: &'a Plan,
    pub(super) first_reads: &'a FirstReads,
    /// Those of the row that is being made.
    pub(super) files: &'a RefCell<FileDigests>,
    pub(super) must_stop: &'a dyn Fn() -> bool,
}

impl FileSystem for ReadOnly<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let file = self.first_reads.get(path)?;
        self.files.borrow_mut().note(path.strip_prefix(self.plan.folder()).unwrap_or(path), &file.digest);
        Ok(Box::new(Cursor::new(file.bytes.clone())))
    }

    fn write(&mut self, path: &Path, _: &[u8], existing: Existing) -> io::Result<()> {
        self.check_write(path, existing)
    }

    fn check_write(&mut self, _: &Path, _: Existing) -> io::Result<()> {
        Err(io::Error::other("a survey's script writes no files"))
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }
}

/// What one thread needs to make rows.
pub(super) struct Trial<'a> {
    host: ReadOnly<'a>,
    interpreter: Interpreter<ReadOnly<'a>, &'a dyn Fn() -> bool>,
    solver: Solver,
}

impl<'a> Trial<'a> {
    pub(super) fn new(host: ReadOnly<'a>) -> Trial<'a> {
        // A row that lists its files must open each.
        let loaded = (!host.plan.layout.has_files).then(Default::default);
        let settings = Settings { loaded, keep_going: false, ..host.plan.settings.clone() };
        Trial {
            host,
            interpreter: Interpreter::new(settings, host).with_monitor(host.must_stop),
            solver: Solver::new(),
        }
    }

    /// `None` only if it had to stop.
    pub(super) fn row(&mut self, index: u64) -> Result<Option<SurveyRow>, SurveyError> {
        let (plan, (rules, index)) = (self.host.plan, self.host.plan.locate(index));
        let ((size, deal), game) = (plan.deals.key(index), plan.deals.game(index, rules));
        let values = match plan.script.is_none() && plan.measures.is_empty() {
            true => self.search(&game.table, plan.settings.limits, deal, size),
            false => self.run(game, deal, size),
        };
        if (self.host.must_stop)() {
            return Ok(None);
        }
        Ok(Some(SurveyRow {
            deal,
            size,
            rules,
            values: values?,
            files: self.host.files.take().into_cell(),
            notes: Vec::new(),
        }))
    }

    fn run(&mut self, game: Game, deal: u32, size: DealSize) -> Result<Vec<String>, SurveyError> {
        let plan = self.host.plan;
        let (mut failure, mut ignored) = (None, None);
        let mut sink = |outcome: &Outcome<'_>| {
            match (outcome.action(), outcome.next_rules()) {
                (Some(Action::Rules(_)), rules) => {
                    let is_in_use = rules == game.rules()
                        || outcome.games().accordion().is_some_and(|now| now.rules() == rules);
                    ignored = (!is_in_use).then_some(rules);
                }
                (Some(Action::Deal(_)), _) => ignored = None,
                _ => {}
            }
            failure = failure.take().or_else(|| outcome.error().cloned());
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.interpreter.begin_with(game, seed_of(plan.settings.seed, deal, size));
        plan.script.iter().for_each(|script| _ = self.interpreter.run(script, &mut sink));
        let measured =
            |measure| self.interpreter.measure(measure, &mut sink).map(|value| guarded(&value.to_string()));
        let values: Vec<String> = plan.measures.iter().map_while(measured).collect();
        if let Some(diagnostic) = failure {
            return Err(SurveyError::Script { deal, size, diagnostic: Box::new(diagnostic) });
        } else if let Some(rules) = ignored {
            return Err(SurveyError::IgnoredRules(rules.brief()));
        } else if let Some(measure) = plan.measures.get(values.len()) {
            let diagnostic = Box::new(puz::Diagnostic::new(
                puz::Code::NoValue,
                format_args!("`{}` ended before it gave a value", measure.name()),
            ));
            return Err(SurveyError::Script { deal, size, diagnostic });
        } else if plan.measures.is_empty() {
            let state = self.interpreter.state();
            let (position, limits) = (state.games.accordion().unwrap_or(&game).table, state.limits);
            return self.search(&position, limits, deal, size);
        }
        Ok(values)
    }

    /// The verdict, the positions visited, the winning moves, and perhaps the rows of a loss.
    fn search(
        &mut self,
        position: &Table,
        limits: Limits,
        deal: u32,
        size: DealSize,
    ) -> Result<Vec<String>, SurveyError> {
        let must_stop = self.host.must_stop;
        let mut watch = |_| if must_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let Ok(analysis) = self.solver.search(position, Question::Solvable, limits, &mut watch) else {
            return Ok(Vec::new());
        };
        let has_line = analysis.solvable == Solvable::Yes && !analysis.line.is_empty();
        let moves = if has_line { spaced(&analysis.line).to_string() } else { String::new() };
        let mut values = vec![analysis.solvable.to_string(), analysis.positions.to_string(), moves];
        if self.host.plan.layout.is_verified {
            values.push(
                match (analysis.solvable == Solvable::No).then(|| position.reachable(limits, &mut watch)) {
                    None => String::new(),
                    Some(Ok(Some(reachable))) if reachable.has_win => {
                        return Err(SurveyError::Disagreement { deal, size });
                    }
                    Some(Ok(Some(reachable))) => reachable.rows.to_string(),
                    Some(_) => UNKNOWN.to_owned(),
                },
            );
        }
        Ok(values)
    }
}

/// A deal's own seed, so that its random choices do not depend on the deals before it.
fn seed_of(seed: u64, deal: u32, size: DealSize) -> u64 {
    let mixed = |number| fastrand::Rng::with_seed(number).u64(..);
    mixed(mixed(seed) ^ (u64::from(deal) << 8 | size.get() as u64))
}
