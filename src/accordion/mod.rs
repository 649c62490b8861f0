//! Accordion solitaire: its cards, its rules and its solver.
//!
//! A pile may be put on the pile 1 or 3 places to its left if their top cards share a suit or a
//! rank. One pile is a win.

mod card;
mod deal;
mod game;
mod moves;
mod plain;
mod solver;
mod table;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use deal::DealSize;
pub(crate) use game::{Deal, Game};
pub(crate) use moves::Line;
pub use moves::{Distance, Label, Move, ParseLabelError, ParseMoveError};
pub use plain::{play_sequence, valid_moves};
pub use solver::{Analysis, Interrupted, Limits, Solvable, Solver};
pub use table::{DealError, IllegalMove, Table};
