//! Decides Accordion positions: a beam search finds wins, and an exhaustive search proves losses.

mod analysis;
mod budget;
mod classic;
mod cpu;
mod family;
mod groups;
mod obstacle;
mod row;
mod search;
mod transposition;

use std::fmt;
use std::num::NonZeroU32;
use std::ops::ControlFlow;

pub use analysis::{Analysis, Solvable};
use budget::{Cutoff, Meter};
use cpu::Instructions;
pub use obstacle::Obstacle;
use search::{Goal, Search, Tables};

use super::Table;

/// Positions: about a millisecond.
const QUICK_SEARCH: u64 = 50_000;

/// What a search is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whether the game can be won.
    Solvable,
    /// The lowest score, whatever a win needs.
    Best,
    /// A line that wins and stops there, or else one to the lowest score.
    Finish,
}

/// Why the wins of a position have no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountError {
    OutOfBudget,
    TooMany,
}

/// How much one search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The positions that it may visit. The default takes some seconds.
    pub budget: u64,
    /// The memory that it may hold, in MiB.
    pub memory_mib: NonZeroU32,
}

impl Limits {
    pub(super) fn memory_bytes(self) -> usize {
        usize::try_from(u64::from(self.memory_mib.get()) << 20).unwrap_or(usize::MAX)
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { budget: 100_000_000, memory_mib: NonZeroU32::MIN.saturating_add(255) }
    }
}

/// The caller stopped the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was interrupted")]
pub struct InterruptedError;

/// Searches positions. The same position and limits give the same [`Analysis`] on every machine,
/// whatever the solver was asked before.
///
/// Each search calls `watch` every few milliseconds with the positions visited so far, and stops
/// if that breaks.
///
/// ```
/// use std::ops::ControlFlow;
/// use puz::accordion::{Limits, Question, Solvable, Solver};
///
/// let table = "HK H7 SQ SK".parse()?;
/// let analysis = Solver::new().search(&table, Question::Best, Limits::default(), &mut |_| ControlFlow::Continue(()))?;
/// assert_eq!((analysis.solvable, analysis.best()), (Solvable::No, Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    tables: Tables,
    instructions: Instructions,
}

impl Solver {
    /// A solver that uses the fastest instructions that this CPU has.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A solver that uses no optional CPU feature. It gives the same answers.
    pub fn portable() -> Solver {
        Solver { instructions: Instructions::Portable, ..Solver::default() }
    }

    /// How many sequences of moves win. The search comes first, as it is far quicker to find none.
    pub fn count_wins(
        &mut self,
        table: &Table,
        limits: Limits,
        on_progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Result<u64, CountError>, InterruptedError> {
        let analysis = self.search(table, Question::Solvable, limits, on_progress)?;
        if analysis.solvable == Solvable::No {
            return Ok(Ok(0));
        }
        let goal = Goal { piles: table.rules().piles.into(), keeps: table.needed() };
        let (family, mut meter) =
            (family::Family::new(table.rules()), Meter::new(limits.budget - analysis.positions, on_progress));
        match family::count_wins(table.tops_with_stock(), &family, goal, &mut meter, limits.memory_bytes()) {
            Ok(wins) => Ok(wins.ok_or(CountError::TooMany)),
            Err(Cutoff::OutOfBudget) => Ok(Err(CountError::OutOfBudget)),
            Err(Cutoff::Interrupted) => Err(InterruptedError),
        }
    }

    pub fn search(
        &mut self,
        table: &Table,
        question: Question,
        limits: Limits,
        on_progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Analysis, InterruptedError> {
        let mut search = Search::new(
            table,
            Meter::new(limits.budget, on_progress),
            &mut self.tables,
            limits.memory_bytes(),
        );
        let (mut at_least, mut is_lost) = (search.fewest_piles(), table.has_lost_its_card());
        let mut ask = || {
            let (win, instructions) =
                (Goal { piles: table.rules().piles.into(), keeps: table.needed() }, self.instructions);
            if question != Question::Best && !is_lost {
                is_lost = win.piles < at_least || !instructions.reaches(&mut search, win)?;
                if !is_lost {
                    return Ok(());
                } else if win.keeps.is_none() {
                    at_least = at_least.max(search.next_score(win.piles));
                }
            }
            // One score after another from the lowest that is conceivable, while that is quick. From the best
            // line down, only one search has to fail.
            while question != Question::Solvable && at_least < search.score() {
                let piles = if search.meter.spent() > QUICK_SEARCH { search.score() - 1 } else { at_least };
                if !instructions.reaches(&mut search, Goal { piles, keeps: None })? {
                    at_least = search.next_score(piles);
                }
            }
            Ok(())
        };
        let cutoff = ask().err();
        search.tables.release();
        if cutoff == Some(Cutoff::Interrupted) {
            return Err(InterruptedError);
        }
        let is_over = if question == Question::Best { |_: &Table| false } else { Table::is_won };
        let (line, end) = Analysis::replay(*table, &search.line(), is_over);
        let solvable = match is_lost || at_least > table.rules().piles.into() {
            _ if end.is_won() => Solvable::Yes,
            true => Solvable::No,
            false => Solvable::Unknown,
        };
        Ok(Analysis {
            line,
            solvable,
            at_least: at_least as usize,
            at_most: end.score(),
            positions: search.meter.spent(),
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("instructions", &self.instructions).finish_non_exhaustive()
    }
}
