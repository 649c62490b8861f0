//! Counts every row that legal moves lead to, by a plain breadth-first search.
//!
//! The search shares no code with the solver, and so can check the solver's answers.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::{Card, InterruptedError, Limits, Table};

/// The number of rows visited between calls of the progress callback.
const PROGRESS_INTERVAL: u64 = 1 << 13;
/// The memory charged for each row in a hash set. It allows for the set's spare capacity, and for the old
/// allocation that is held while the set grows.
const BYTES_PER_ROW: usize = 190;

/// The codes of a row's top cards, padded with zeros.
type ReachedRow = [u8; 52];

/// A summary of every position that can be reached from a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reachable {
    /// The number of different rows of top cards, including the starting one.
    pub rows: u64,
    /// Whether any of those rows is a win.
    pub has_win: bool,
}

fn row_of(table: &Table) -> ReachedRow {
    let mut row = [0; 52];
    for (code, card) in row.iter_mut().zip(table.tops()) {
        *code = card.code();
    }
    row
}

impl Table {
    /// Visits every row that legal moves lead to, as if the whole stock had been dealt first.
    ///
    /// Returns `None` if there are more rows than the budget or the memory allows. `on_progress` is called
    /// now and then with the number of rows so far, and interrupts the search if it breaks.
    pub fn reachable(
        &self,
        limits: Limits,
        on_progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Reachable>, InterruptedError> {
        let mut found = Reachable { rows: 0, has_win: false };
        // Each move shortens the row, so only rows of one length can be the same.
        let mut rows = vec![row_of(&self.with_stock_flipped())];
        while !rows.is_empty() {
            let mut shorter = FxHashSet::default();
            for row in &rows {
                found.rows += 1;
                let bytes = rows.len() * size_of::<ReachedRow>() + shorter.len() * BYTES_PER_ROW;
                if found.rows > limits.budget || bytes > limits.memory_bytes() {
                    return Ok(None);
                }
                if found.rows.is_multiple_of(PROGRESS_INTERVAL) && on_progress(found.rows).is_break() {
                    return Err(InterruptedError);
                }

                let table = self.with_row(row.iter().map_while(|&code| Card::from_code(code)));
                found.has_win |= table.is_won();
                let children = table.moves().filter_map(|mv| table.apply(mv).ok());
                shorter.extend(children.map(|child| row_of(&child)));
            }
            rows = shorter.into_iter().collect();
        }
        Ok(Some(found))
    }
}
