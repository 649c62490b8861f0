//! Accordion solitaire: its cards, its rules and its solver.
//!
//! A pile may be put on the pile 1 or 3 places to its left if their top cards share a suit or a
//! rank. One pile is a win. What is public here is that classic game; scripts can play by other
//! rules too.

mod card;
mod deal;
mod game;
mod line;
mod moves;
mod plain;
mod position;
mod pysol;
mod rules;
mod shift;
mod solver;
mod table;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use deal::DealSize;
pub(crate) use game::{Deal, Game};
pub(crate) use line::{Line, Step};
pub use moves::{Distance, Label, Move, ParseLabelError, ParseMoveError};
pub use plain::{play_sequence, valid_moves};
pub(crate) use position::{IllegalShift, Position, ways};
pub(crate) use pysol::PysolNumber;
pub(crate) use rules::{Distances, Match, NamedRules, NoGame, Revenge, RuleWord, Rules};
pub(crate) use shift::{ParseShiftError, Shift};
pub(crate) use solver::Uncounted;
pub use solver::{Analysis, Interrupted, Limits, Solvable, Solver};
pub(crate) use solver::{Finding, Question};
pub use table::{DealError, IllegalMove, Table};
