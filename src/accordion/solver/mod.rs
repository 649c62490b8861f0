//! Decides Accordion positions: a beam search finds wins, and an exhaustive search proves losses.

mod analysis;
mod beam;
mod cpu;
mod dead_ends;
mod groups;
mod meter;
mod promise;
mod proof;
mod row;
mod search;

use std::fmt;
use std::num::NonZeroU32;
use std::ops::ControlFlow;

pub use analysis::{Analysis, Solvable};
use cpu::Instructions;
use dead_ends::DeadEnds;
use groups::Showing;
use meter::{Cutoff, Meter};
use search::Search;

use super::{Line, Table};

/// How much one search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The positions that it may visit. The default takes about ten seconds.
    pub budget: u64,
    /// The memory that it may hold, in MiB.
    pub memory_mib: NonZeroU32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { budget: 100_000_000, memory_mib: NonZeroU32::MIN.saturating_add(255) }
    }
}

/// The caller stopped the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was interrupted")]
#[non_exhaustive]
pub struct Interrupted;

/// Searches positions. The same position and limits give the same [`Analysis`] on every machine,
/// whatever the solver was asked before.
///
/// Each search calls `watch` every few milliseconds with the positions visited so far, and stops
/// if that breaks.
///
/// ```
/// use std::ops::ControlFlow;
/// use puz::accordion::{Limits, Solvable, Solver};
///
/// let table = "HK H7 SQ SK".parse()?;
/// let analysis = Solver::new().best(&table, Limits::default(), |_| ControlFlow::Continue(()))?;
/// assert_eq!((analysis.solvable(), analysis.best()), (Solvable::No, Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    dead_ends: DeadEnds,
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

    /// Searches until it knows whether the game can be won.
    pub fn solvable(
        &mut self,
        table: &Table,
        limits: Limits,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Analysis, Interrupted> {
        self.analyse(table, limits, 1, &mut watch)
    }

    /// Searches until it knows the lowest score that can be reached.
    pub fn best(
        &mut self,
        table: &Table,
        limits: Limits,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Analysis, Interrupted> {
        self.analyse(table, limits, table.score(), &mut watch)
    }

    /// Tries for one score after another, from the lowest conceivable up to `last_goal`.
    fn analyse(
        &mut self,
        table: &Table,
        limits: Limits,
        last_goal: usize,
        watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Analysis, Interrupted> {
        let cards = table.tops();
        let memory_bytes = u64::from(limits.memory_mib.get()) << 20;
        let mut search = Search {
            cards,
            meter: Meter::new(limits.budget, watch),
            dead_ends: &mut self.dead_ends,
            memory_bytes: usize::try_from(memory_bytes).unwrap_or(usize::MAX),
            line: Line::EMPTY,
        };
        let mut at_least = match table.moves().next() {
            Some(_) => Showing::new(cards).fewest_piles(cards[0].code()) as usize,
            None => cards.len(),
        };
        let mut outcome = Ok(false);
        while outcome == Ok(false) && at_least <= last_goal && at_least < cards.len() - search.line.len() {
            outcome = self.instructions.reaches(&mut search, at_least as u32);
            at_least += usize::from(outcome == Ok(false));
        }
        search.dead_ends.release();
        match outcome {
            Err(Cutoff::Interrupted) => Err(Interrupted),
            _ => Ok(Analysis::new(*table, &search.line, at_least, search.meter.spent())),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("instructions", &self.instructions).finish_non_exhaustive()
    }
}
