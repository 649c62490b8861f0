//! Every row that legal moves lead to, by a plain search. It shares nothing with the solver, and so
//! can check it.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::{Card, InterruptedError, Limits, Table};

const ROWS_BETWEEN_REPORTS: u64 = 1 << 13;
/// A row's share of a set, with the set's spare room and the old one that is held while it grows.
const BYTES_PER_ROW: usize = 190;

/// The codes of the top cards, and then zeros.
type ReachedRow = [u8; 52];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reachable {
    /// The different rows of top cards, the first included.
    pub rows: u64,
    pub has_win: bool,
}

fn row_of(table: &Table) -> ReachedRow {
    let mut row = [0; 52];
    row.iter_mut().zip(table.tops()).for_each(|(code, card)| *code = card.code());
    row
}

impl Table {
    /// A stock is taken as laid out. `None` if there are more rows than the budget or the memory allows.
    pub fn reachable(
        &self,
        limits: Limits,
        watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Reachable>, InterruptedError> {
        let mut found = Reachable { rows: 0, has_win: false };
        // Each move shortens the row, so only rows of one length can be the same.
        let mut rows = vec![row_of(&self.laid_out())];
        while !rows.is_empty() {
            let mut shorter = FxHashSet::default();
            for row in &rows {
                found.rows += 1;
                let bytes = rows.len() * size_of::<ReachedRow>() + shorter.len() * BYTES_PER_ROW;
                if found.rows > limits.budget || bytes > limits.memory_bytes() {
                    return Ok(None);
                } else if found.rows.is_multiple_of(ROWS_BETWEEN_REPORTS) && watch(found.rows).is_break() {
                    return Err(InterruptedError);
                }
                let table = self.with_row(row.iter().map_while(|&code| Card::of_code(code)));
                found.has_win |= table.is_won();
                shorter
                    .extend(table.moves().filter_map(|mv| table.apply(mv).ok()).map(|after| row_of(&after)));
            }
            rows = shorter.into_iter().collect();
        }
        Ok(Some(found))
    }
}
