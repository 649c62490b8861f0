//! Counts positions against the budget, and lets the caller look in now and then.

use std::ops::ControlFlow;

/// A few milliseconds of searching.
const POSITIONS_BETWEEN_REPORTS: u64 = 1 << 16;

/// Why a search ends without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cutoff {
    OutOfBudget,
    Interrupted,
}

pub(super) struct Meter<'a> {
    spent: u64,
    budget: u64,
    next_stop: u64,
    on_progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: u64, on_progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>) -> Self {
        Meter { spent: 0, budget, next_stop: budget.min(POSITIONS_BETWEEN_REPORTS), on_progress }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Pays for positions that are about to be visited.
    #[inline(always)]
    pub(super) fn spend(&mut self, positions: u32) -> Result<(), Cutoff> {
        self.spent += u64::from(positions);
        if self.spent > self.next_stop { self.stop() } else { Ok(()) }
    }

    #[cold]
    fn stop(&mut self) -> Result<(), Cutoff> {
        if self.spent > self.budget {
            self.spent = self.budget;
            return Err(Cutoff::OutOfBudget);
        }
        self.next_stop = self.budget.min(self.spent + POSITIONS_BETWEEN_REPORTS);
        match (self.on_progress)(self.spent) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Cutoff::Interrupted),
        }
    }
}
