//! The advice that the `nudge` statement gives, and its wording. `commands::nudge` chooses it.

use crate::accordion::Rank;
use crate::dinosaurs::{Cell, Tile};
use crate::text::plural;

/// A piece of advice that points towards the hint without giving it away. `Display` gives its sentence.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Nudge {
    /// Only one placement can cover this cell.
    #[error("Think about cell {0}: only one tile fits there.")]
    OnlyOneFits(Cell),
    /// Only this many placements can cover this cell.
    #[error("Think about cell {0}: it can be covered in only {1} ways.")]
    FewFit(Cell, usize),
    /// This tile fits in only this many ways.
    #[error("Think about tile {0}: it fits in only {ways}.", ways = plural(*.1, "way"))]
    Tile(Tile, usize),
    /// This many tiles must be removed before the board can be finished.
    #[error("This is a dead end: {} must come off again.", plural(*.0, "tile"))]
    DeadEnd(usize),
    /// The Dinosaurs puzzle is solved already.
    #[error("It is solved already.")]
    Solved,
    /// The objective cannot be met at all.
    #[error("This objective has no solution.")]
    NoSolution,
    /// The Accordion game is won already.
    #[error("It is won already.")]
    Won,
    /// The Accordion game is proved to be lost.
    #[error("This game cannot be won from here; `review` says why.")]
    Lost,
    /// The search ran out of budget without finding a win.
    #[error("No win is known from here, so keep many moves open.")]
    NoKnownWin,
    /// The winning line ends with a card of this rank on top of the last pile.
    #[error("Look after the {}: one of them can sweep up the rest.", .0.plural_name())]
    Sweepers(Rank),
    /// The next winning move starts in one half of the row.
    #[error("Look at the {} half of the row.", if *.is_left { "left" } else { "right" })]
    Half {
        /// Whether that is the left half.
        is_left: bool,
    },
    /// The winning line begins with a flip, rather than a move.
    #[error("You need not move yet: flip another card first.")]
    NoHurry,
}
