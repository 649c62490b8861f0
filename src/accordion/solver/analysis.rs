//! The result of a search: the best line found, and what is proved about better ones.

use crate::accordion::{Line, Move, Step, Table};

/// The answer to whether a game can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Solvable {
    /// A winning line was found, and the rules have replayed it.
    Yes,
    /// The search proved that no line wins.
    No,
    /// The budget ran out first.
    Unknown,
}

/// The best line that a search found, and what it proved about better ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best line found. Its moves take any stock as laid out; [`Analysis::steps`] adds the flips.
    pub line: Line,
    /// Whether the game can be won.
    pub solvable: Solvable,
    /// A proved lower bound on the lowest score that can be reached.
    pub lower_bound: usize,
    /// An upper bound on the lowest score that can be reached: the score after `line`.
    pub upper_bound: usize,
    /// The number of positions that the search visited.
    pub positions: u64,
}

impl Analysis {
    /// Replays `found` on a real table, and then plays on until `is_over` holds or no move is left. Returns
    /// the moves made and the table after them.
    ///
    /// This way a reported line and its score depend only on [`Table`], and not on the search's own idea of
    /// the rules.
    pub(super) fn replay(mut table: Table, found: &[Move], is_over: fn(&Table) -> bool) -> (Line, Table) {
        table = table.with_stock_flipped();
        let mut found = found.iter().copied();
        let mut line = Line::new();
        while !is_over(&table)
            && let Some(mv) = found.next().or_else(|| table.moves().next())
            && let Ok(after) = table.apply(mv)
        {
            table = after;
            line.push(mv);
        }
        (line, table)
    }

    /// Returns the lowest score that can be reached, or `None` if the bounds have not met.
    pub fn best(&self) -> Option<usize> {
        (self.lower_bound == self.upper_bound).then_some(self.upper_bound)
    }

    /// Returns the line as steps from `table`, which must be the position that was searched.
    ///
    /// Each card of the stock is flipped when a move first needs it, and any others at the end.
    pub fn steps(&self, mut table: Table) -> Vec<Step> {
        let mut steps = Vec::new();
        for &mv in self.line.iter() {
            while table.apply(mv).is_err()
                && let Some(flipped) = table.after(Step::Flip)
            {
                table = flipped;
                steps.push(Step::Flip);
            }
            table = table.apply(mv).unwrap_or(table);
            steps.push(Step::Move(mv));
        }
        steps.extend(std::iter::repeat_n(Step::Flip, table.stock()));
        steps
    }
}
