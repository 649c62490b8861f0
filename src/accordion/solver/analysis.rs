//! What a search has learnt.

use crate::accordion::{Line, Move, Step, Table};

/// Whether a game can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Solvable {
    /// A winning line was found, and the rules have replayed it.
    Yes,
    /// It is proved that no line wins.
    No,
    /// The budget ran out first.
    Unknown,
}

/// The best line that a search found, and what it proved about better ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Its moves take the stock as laid out.
    pub line: Line,
    pub solvable: Solvable,
    /// The bounds of the lowest score.
    pub at_least: usize,
    pub at_most: usize,
    pub positions: u64,
}

impl Analysis {
    /// Has the rules replay `found`, and then play on until `is_over` or no move is left, so that the
    /// line and its score owe nothing to the search's own idea of the rules. Gives where they end.
    pub(super) fn replay(mut table: Table, found: &[Move], is_over: fn(&Table) -> bool) -> (Line, Table) {
        table = table.with_stock_flipped();
        let (mut found, mut line) = (found.iter().copied(), Line::new());
        while !is_over(&table)
            && let Some(mv) = found.next().or_else(|| table.moves().next())
            && let Ok(after) = table.apply(mv)
        {
            table = after;
            line.push(mv);
        }
        (line, table)
    }

    /// The lowest score that can be reached, if that is proved.
    pub fn best(&self) -> Option<usize> {
        (self.at_least == self.at_most).then_some(self.at_most)
    }

    /// The line from the position that was searched, with each card flipped when it is first needed.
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
