//! Accordion solitaire and its variants: the cards, the rules and the solver.
//!
//! In the classic game a pile may be put on the pile 1 or 3 places to its left if their top cards
//! share a suit or a rank. One pile is a win.

mod card;
mod deal;
mod game;
mod illegal_move;
mod line;
mod moves;
mod plain;
mod pysol;
mod reachable;
mod rules;
mod solver;
mod table;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use deal::DealSize;
pub use game::{Deal, Game, LastMove};
pub use illegal_move::MoveError;
pub use line::{Line, Step};
pub use moves::{Label, Move, ParseLabelError, ParseMoveError};
pub use plain::{play_sequence, valid_moves};
pub use pysol::PysolNumber;
pub use reachable::Reachable;
pub use rules::{Distances, Match, NamedRules, Revenge, RuleWord, Rules, RulesError};
pub use solver::{Analysis, CountError, InterruptedError, Limits, Obstacle, Question, Solvable, Solver};
pub use table::{DealError, Table};
