//! Keeps what has run in the form that `record` writes: explicit, and with every result a check.

use super::refusal::Refusal;
use super::run::{Trouble, Turn};
use super::{Interpreter, Output};
use crate::accordion::Limits;
use crate::lang::{Action, Check, Code, Fails, Kind, Origin, Script, spaced};

const MOST_STATEMENTS: usize = 10_000;
/// Keeps an endless script within its memory, however long its lines.
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone)]
pub(super) struct Journal {
    /// `None` once it has grown too long.
    lines: Option<Vec<String>>,
    bytes: usize,
    /// A budget from the command line, which the recording must set for itself.
    opening_budget: Option<u64>,
    /// The line of the last deal, which indented cards add to.
    last_deal: usize,
}

impl Journal {
    pub(super) fn new(limits: Limits) -> Journal {
        let opening_budget = Some(limits.budget).filter(|&budget| budget != Limits::default().budget);
        Journal { lines: Some(Vec::new()), bytes: 0, opening_budget, last_deal: 0 }
    }

    fn push(&mut self, line: String) {
        self.bytes += line.len();
        match &mut self.lines {
            Some(lines) if lines.len() < MOST_STATEMENTS && self.bytes <= MOST_BYTES => lines.push(line),
            _ => self.lines = None,
        }
    }

    /// A loop's value can make a line that would not parse by itself. Those are left out.
    pub(super) fn script(&self) -> Result<String, Refusal> {
        let lines = self.lines.as_ref().ok_or(Refusal::TooLong)?;
        let budget = self.opening_budget.map(|budget| format!("budget {budget}"));
        let parses = |line: &&String| Script::new(Origin::named(""), line.to_string()).is_ok();
        Ok(budget.iter().chain(lines).filter(parses).flat_map(|line| [line, "\n"]).collect())
    }
}

impl Interpreter<'_> {
    pub(super) fn record(&mut self, kind: &Kind, turn: &Turn<'_>, result: &Result<(), Trouble>) {
        if self.is_rehearsing || self.journal.lines.is_none() {
            return;
        }
        let line = match result {
            Ok(()) | Err(Trouble::CheckFailed(_)) => self.explicit(kind, turn, result.is_ok()),
            Err(Trouble::Refused(refusal)) => self.refused(kind, turn, refusal.code()),
            Err(Trouble::Halt(_)) => None,
        };
        let Some(line) = line else { return };
        let journal = &mut self.journal;
        match (kind, &mut journal.lines) {
            (Kind::Action(Action::DealMore(_)), Some(lines)) if result.is_ok() => {
                lines.get_mut(journal.last_deal).into_iter().for_each(|deal| deal.clone_from(&line));
                return;
            }
            (Kind::Action(Action::DealCards(_)), Some(lines)) => journal.last_deal = lines.len(),
            _ => {}
        }
        journal.push(line);
    }

    /// The line for a statement that was not refused.
    fn explicit(&self, kind: &Kind, turn: &Turn<'_>, has_passed: bool) -> Option<String> {
        let written = turn.scope.text_of(turn.statement, turn.statement.span);
        let games = &self.state.games;
        match (kind, &turn.report.output) {
            (Kind::Action(Action::DealRandom | Action::DealMore(_) | Action::DealFrom(_)), _) => {
                Some(games.accordion()?.deal_statement())
            }
            (Kind::Action(action), _) if self.depends_on_loaded_book(action) => {
                Some(games.dinosaurs()?.objective_statement())
            }
            (Kind::Action(Action::ObjectiveRandom(_) | Action::Solve), chosen) => {
                chosen.as_ref().map(Output::to_string)
            }
            (Kind::Query(_), Some(value)) => Some(format!("check {written} = {value}")),
            (Kind::Check(check), _) => match &**check {
                Check::Fails(fails) => self.explicit_fails(fails, &written, has_passed),
                _ => Some(written.into()),
            },
            _ if concerns_files(kind) || matches!(kind, Kind::Test(_)) => None,
            _ => Some(written.into()),
        }
    }

    fn explicit_fails(&self, fails: &Fails, written: &str, has_passed: bool) -> Option<String> {
        match &fails.statement {
            Ok(kind) if concerns_files(kind) => None,
            Ok(Kind::Action(action)) if self.depends_on_loaded_book(action) => {
                let entry = match action {
                    _ if has_passed => return None,
                    Action::ObjectiveNumbered(number) => self.book().get(*number),
                    _ => None,
                };
                let code = fails.code.map_or("", Code::name);
                Some(entry.map_or(written.into(), |entry| {
                    format!("check fails {code} objective {}", entry.objective)
                }))
            }
            _ => Some(written.into()),
        }
    }

    fn refused(&self, kind: &Kind, turn: &Turn<'_>, code: Code) -> Option<String> {
        let text_of = |span| turn.scope.text_of(turn.statement, span);
        let statement = match kind {
            _ if concerns_files(kind) => return None,
            Kind::Action(action) if self.depends_on_loaded_book(action) => return None,
            Kind::Action(Action::DealMore(_)) if code == Code::NoGame => return None,
            Kind::Action(Action::DealMore(cards)) => {
                format!("deal {} {}", self.state.games.accordion()?.start, spaced(cards)).into()
            }
            Kind::Check(check) => match &**check {
                Check::Compare(comparison) => text_of(comparison.query_span),
                _ => "status".into(),
            },
            _ => text_of(turn.statement.span),
        };
        Some(format!("check fails {code} {statement}"))
    }

    fn depends_on_loaded_book(&self, action: &Action) -> bool {
        self.state.book.is_some()
            && matches!(action, Action::ObjectiveRandom(_) | Action::ObjectiveNumbered(_))
    }
}

fn concerns_files(kind: &Kind) -> bool {
    matches!(kind, Kind::Load(_) | Kind::Action(Action::Book(_) | Action::DealFrom(_) | Action::Write(..)))
}
