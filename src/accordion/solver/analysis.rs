//! What a search has learnt.

use std::fmt;

use crate::accordion::{Line, Move, Position, Shift, Step};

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

/// What a search of any position has found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    /// Its moves take the stock as laid out.
    pub(crate) line: Line<Shift>,
    pub(crate) solvable: Solvable,
    /// The bounds of the lowest score.
    pub(crate) at_least: usize,
    pub(crate) at_most: usize,
    pub(crate) positions: u64,
}

impl Finding {
    /// Has the rules replay `found`, and then play on until `is_over` or no move is left, so that the
    /// line and its score owe nothing to the search's own idea of the rules. Gives where they end.
    pub(super) fn replay(
        mut position: Position,
        found: &[Shift],
        is_over: fn(&Position) -> bool,
    ) -> (Line<Shift>, Position) {
        while position.take(Step::Flip) {}
        let (mut found, mut line) = (found.iter().copied(), Line::EMPTY);
        while !is_over(&position)
            && let Some(shift) = found.next().or_else(|| position.moves().next())
            && position.make(shift).is_ok()
        {
            line.push(shift);
        }
        (line, position)
    }

    /// The lowest score that can be reached, if that is proved.
    pub(crate) fn best(&self) -> Option<usize> {
        (self.at_least == self.at_most).then_some(self.at_most)
    }

    /// The line from the position that was searched, with each card flipped when it is first needed.
    pub(crate) fn steps(&self, mut position: Position) -> Vec<Step> {
        let mut steps = Vec::new();
        for &shift in self.line.iter() {
            while position.make(shift).is_err() && position.take(Step::Flip) {
                steps.push(Step::Flip);
            }
            steps.push(Step::Move(shift));
        }
        steps.extend(std::iter::repeat_n(Step::Flip, position.stock()));
        steps
    }
}

/// The best line that a search found, and what it proved about better ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    line: Line<Move>,
    at_least: usize,
    at_most: usize,
    positions: u64,
}

impl Analysis {
    pub(super) fn of_classic(Finding { line, at_least, at_most, positions, .. }: Finding) -> Analysis {
        Analysis {
            line: line.iter().filter_map(|shift| shift.classic()).collect(),
            at_least,
            at_most,
            positions,
        }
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
