//! The Accordion solver: a beam search finds wins, and an exhaustive search proves losses.
//!
//! Every [`Question`] comes down to one or more [`Goal`]s, of the form "can the row be reduced to this many
//! piles?". [`search`] answers one by taking turns between two algorithms:
//!
//! - The *beam* keeps only the most promising positions of each length. It is quick and finds nearly every
//!   win, but proves nothing when it fails.
//! - The *proof* tries every move that a bound does not rule out. It can pause, to give a wider beam a turn.
//!
//! Each algorithm has a tuned form for the classic moves, in [`classic`], and a general one, in [`family`].
//! The other modules serve both:
//!
//! | module | what it holds |
//! |---|---|
//! | [`row`] | a row of cards as bit-planes |
//! | [`groups`] | a lower bound on the score, from which cards could ever meet |
//! | [`transposition`] | the positions that a proof has already searched |
//! | [`budget`] | the count of positions visited, and the progress callback |
//! | [`cpu`] | the choice of instruction set |
//! | [`analysis`], [`obstacle`] | the result of a search, and short reasons for a loss |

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
use budget::{BudgetMeter, Cutoff};
use cpu::Instructions;
pub use obstacle::Obstacle;
use search::{Goal, Search, SearchMemory};

use super::Table;

/// The most positions that a search can visit and still count as quick. They take about a millisecond.
const QUICK_SEARCH_POSITIONS: u64 = 50_000;

/// The question that a search is to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whether the game can be won.
    Solvable,
    /// The lowest score, whatever a win needs.
    Best,
    /// A line that wins and stops there, or else one to the lowest score.
    Finish,
}

/// The reason why the wins of a position could not be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountError {
    /// The budget ran out first.
    OutOfBudget,
    /// The count does not fit in a `u64`.
    TooMany,
}

/// The limits on the work and memory of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most positions that the search may visit. The default takes some seconds.
    pub budget: u64,
    /// The most memory that the search may hold, in MiB. The default is 256.
    pub memory_mib: NonZeroU32,
}

impl Limits {
    /// Returns the memory limit in bytes, or `usize::MAX` if it does not fit.
    pub(super) fn memory_bytes(self) -> usize {
        usize::try_from(u64::from(self.memory_mib.get()) << 20).unwrap_or(usize::MAX)
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { budget: 100_000_000, memory_mib: NonZeroU32::MIN.saturating_add(255) }
    }
}

/// The error for a search that its progress callback stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was interrupted")]
pub struct InterruptedError;

/// A solver for Accordion positions, under any rules.
///
/// The same position and limits give the same [`Analysis`] on every machine, whatever the solver was asked
/// before. Reusing a solver only saves allocating its memory again.
///
/// Each search calls `on_progress` every few milliseconds with the number of positions visited so far, and
/// stops if that breaks.
///
/// ```
/// use std::ops::ControlFlow;
/// use puz::accordion::{Limits, Question, Solvable, Solver, Table};
///
/// let mut solver = Solver::new();
/// let mut keep_going = |_positions: u64| ControlFlow::Continue(());
///
/// // This row can be won, and the analysis has a line that does it.
/// let table: Table = "HK H7 S7 S2".parse()?;
/// let analysis = solver.search(&table, Question::Solvable, Limits::default(), &mut keep_going)?;
/// assert_eq!(analysis.solvable, Solvable::Yes);
/// let end = analysis.line.iter().try_fold(table, |table, &mv| table.apply(mv))?;
/// assert!(end.is_won());
///
/// // This one cannot: two piles are the best that is possible.
/// let table: Table = "HK H7 SQ SK".parse()?;
/// let analysis = solver.search(&table, Question::Best, Limits::default(), &mut keep_going)?;
/// assert_eq!((analysis.solvable, analysis.best()), (Solvable::No, Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    memory: SearchMemory,
    instructions: Instructions,
}

impl Solver {
    /// Returns a solver that uses the fastest instructions that this CPU has.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Returns a solver that uses no optional CPU feature. It gives the same answers.
    pub fn portable() -> Solver {
        Solver { instructions: Instructions::Portable, ..Solver::default() }
    }

    /// Counts the different sequences of moves that win.
    ///
    /// An ordinary search comes first, because it is far quicker at showing that there are none. The two
    /// share the budget. The outer error is an interruption, and the inner one says why there is no count.
    pub(crate) fn count_wins(
        &mut self,
        table: &Table,
        limits: Limits,
        on_progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Result<u64, CountError>, InterruptedError> {
        let analysis = self.search(table, Question::Solvable, limits, on_progress)?;
        if analysis.solvable == Solvable::No {
            return Ok(Ok(0));
        }

        let goal = Goal::win(table);
        let family = family::FamilyRules::new(table.rules());
        let mut meter = BudgetMeter::new(limits.budget - analysis.positions, on_progress);
        match family::count_wins(table.tops_with_stock(), &family, goal, &mut meter, limits.memory_bytes()) {
            Ok(wins) => Ok(wins.ok_or(CountError::TooMany)),
            Err(Cutoff::OutOfBudget) => Ok(Err(CountError::OutOfBudget)),
            Err(Cutoff::Interrupted) => Err(InterruptedError),
        }
    }

    /// Searches `table` until `question` is answered or the budget runs out.
    ///
    /// Running out of budget is not an error: the analysis then holds the best line and bounds so far. Any
    /// stock is taken as laid out.
    pub fn search(
        &mut self,
        table: &Table,
        question: Question,
        limits: Limits,
        on_progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Analysis, InterruptedError> {
        let meter = BudgetMeter::new(limits.budget, on_progress);
        let mut search = Search::new(table, meter, &mut self.memory, limits.memory_bytes());
        let mut proved =
            ProvedFacts { min_score: search.min_piles(), is_lost: table.has_lost_revenge_card() };
        let win = Goal::win(table);

        let result = answer(question, win, self.instructions, &mut search, &mut proved);
        search.memory.release();
        if result == Err(Cutoff::Interrupted) {
            return Err(InterruptedError);
        }

        // The lowest score may lie beyond a win, so that line plays on.
        let is_over = if question == Question::Best { |_: &Table| false } else { Table::is_won };
        let (line, end) = Analysis::replay(*table, &search.line(), is_over);
        let solvable = if end.is_won() {
            Solvable::Yes
        } else if proved.is_lost || proved.min_score > win.max_piles {
            Solvable::No
        } else {
            Solvable::Unknown
        };
        Ok(Analysis {
            line,
            solvable,
            lower_bound: proved.min_score as usize,
            upper_bound: end.score(),
            positions: search.meter.spent(),
        })
    }
}

/// The facts that a search has proved so far. They still hold if it is cut off.
struct ProvedFacts {
    /// A lower bound on the score of every line.
    min_score: u32,
    /// Whether no line wins.
    is_lost: bool,
}

/// Sets `search` one goal after another until `question` is answered.
///
/// The best line is left in `search`, and what is proved about better ones in `proved`.
fn answer(
    question: Question,
    win: Goal,
    instructions: Instructions,
    search: &mut Search<'_>,
    proved: &mut ProvedFacts,
) -> Result<(), Cutoff> {
    if question != Question::Best && !proved.is_lost {
        if win.max_piles >= proved.min_score && instructions.reaches(search, win)? {
            return Ok(());
        }
        proved.is_lost = true;

        // A game that is lost only for its revenge card may still come down to as few piles.
        if win.revenge_card.is_none() {
            proved.min_score = proved.min_score.max(search.next_score(win.max_piles));
        }
    }

    // Close the gap between the lower bound and the best line. While that is quick, try each score from the
    // bound up. After that, work from the best line down, where only one search has to fail.
    while question != Question::Solvable && proved.min_score < search.score() {
        let is_slow = search.meter.spent() > QUICK_SEARCH_POSITIONS;
        let max_piles = if is_slow { search.score() - 1 } else { proved.min_score };
        if !instructions.reaches(search, Goal { max_piles, revenge_card: None })? {
            proved.min_score = search.next_score(max_piles);
        }
    }
    Ok(())
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("instructions", &self.instructions).finish_non_exhaustive()
    }
}
