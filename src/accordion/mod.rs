//! Accordion solitaire and its variants: the cards, the rules and the solver.
//!
//! In the classic game a pile may be put on the pile 1 or 3 places to its left if their top cards
//! share a suit or a rank. One pile is a win.

mod card;
mod deal;
mod game;
mod move_error;
mod moves;
mod pysol;
mod reachable;
mod rules;
mod solver;
mod step;
mod table;
mod text_api;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use deal::DealSize;
pub use game::{Deal, Game, LastMove};
pub use move_error::MoveError;
pub use moves::{Label, Move, ParseLabelError, ParseMoveError};
pub use pysol::PysolNumber;
pub use reachable::Reachable;
pub use rules::{Distances, Match, NamedRules, Revenge, RuleWord, Rules, RulesError};
pub use solver::{Analysis, CountError, InterruptedError, Limits, Obstacle, Question, Solvable, Solver};
pub use step::{Line, Step};
pub use table::{DealError, Table};
pub use text_api::{play_sequence, valid_moves};
