//! Counts the positions that a search visits against its budget, and reports progress to the caller.

use std::ops::ControlFlow;

/// The number of positions between calls of the progress callback. They take a few milliseconds.
const PROGRESS_INTERVAL: u64 = 1 << 16;

/// The reason why a search ends without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cutoff {
    OutOfBudget,
    /// The progress callback asked to stop.
    Interrupted,
}

/// A running count of the positions visited, which cuts the search off at its budget.
pub(super) struct BudgetMeter<'a> {
    spent: u64,
    budget: u64,
    /// The count beyond which the budget is next checked and progress reported. Having one threshold for both
    /// keeps [`BudgetMeter::spend`] to a single comparison.
    next_checkpoint: u64,
    on_progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl<'a> BudgetMeter<'a> {
    pub(super) fn new(budget: u64, on_progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>) -> Self {
        BudgetMeter { spent: 0, budget, next_checkpoint: budget.min(PROGRESS_INTERVAL), on_progress }
    }

    /// Returns how many positions have been visited.
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts positions that are about to be visited. Fails if the search must stop.
    #[inline(always)]
    pub(super) fn spend(&mut self, positions: u32) -> Result<(), Cutoff> {
        self.spent += u64::from(positions);
        if self.spent > self.next_checkpoint { self.checkpoint() } else { Ok(()) }
    }

    /// Checks the budget, reports progress, and sets the next checkpoint.
    #[cold]
    fn checkpoint(&mut self) -> Result<(), Cutoff> {
        if self.spent > self.budget {
            self.spent = self.budget;
            return Err(Cutoff::OutOfBudget);
        }
        self.next_checkpoint = self.budget.min(self.spent + PROGRESS_INTERVAL);
        match (self.on_progress)(self.spent) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Cutoff::Interrupted),
        }
    }
}
