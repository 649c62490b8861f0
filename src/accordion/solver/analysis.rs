//! What a search has learnt.

use std::fmt;

use crate::accordion::{Line, Move, Table};

/// Whether a game can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solvable {
    /// A winning line was found, and the rules have replayed it.
    Yes,
    /// It is proved that no line wins.
    No,
    /// The budget ran out first.
    Unknown,
}

impl fmt::Display for Solvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Solvable::Yes => "yes",
            Solvable::No => "no",
            Solvable::Unknown => "unknown",
        })
    }
}

/// The best line that a search found, and what it proved about better ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    line: Line,
    at_least: usize,
    at_most: usize,
    positions: u64,
}

impl Analysis {
    /// Has the rules replay `found` and play on until no move is left, so that the line and its
    /// score owe nothing to the search's own idea of the rules.
    pub(super) fn new(mut table: Table, found: &[Move], at_least: usize, positions: u64) -> Self {
        let mut found = found.iter().copied();
        let mut line = Line::EMPTY;
        while let Some(mv) = found.next().or_else(|| table.moves().next()) {
            let Ok(after) = table.apply(mv) else { break };
            line.push(mv);
            table = after;
        }
        Analysis { line, at_least, at_most: table.score(), positions }
    }

    /// Whether the game can be won.
    pub fn solvable(&self) -> Solvable {
        match (self.at_least, self.at_most) {
            (_, 1) => Solvable::Yes,
            (2.., _) => Solvable::No,
            _ => Solvable::Unknown,
        }
    }

    /// The lowest score that can be reached, if that is proved.
    pub fn best(&self) -> Option<usize> {
        (self.at_least == self.at_most).then_some(self.at_most)
    }

    /// No line ends with fewer piles than this.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// The score at the end of [`Analysis::line`].
    pub fn at_most(&self) -> usize {
        self.at_most
    }

    /// The best line found. No move is left at its end.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// How many positions the search visited.
    pub fn positions(&self) -> u64 {
        self.positions
    }
}
