//! Accordion solitaire and its variants: the cards, the rules and the solver.
//!
//! In the classic game a pile may be put on the pile 1 or 3 places to its left if their top cards share a
//! suit or a rank. The row then closes up. The *score* is the number of piles left, and one pile is a win.
//!
//! - A [`Table`] is one position: a row of piles of [`Card`]s, and the [`Rules`] that it is played under. It
//!   lists and applies [`Move`]s.
//! - A [`Game`] adds the history: which [`Deal`] it is, and the [`Step`]s taken since.
//! - A [`Solver`] searches a table, and reports what it found as an [`Analysis`].
//! - [`valid_moves`] and [`play_sequence`] play the classic game on plain strings.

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
pub use moves::{Label, Line, Move, ParseLabelError, ParseMoveError};
pub use pysol::PysolNumber;
pub use reachable::Reachable;
pub use rules::{Distances, Match, NamedRules, Revenge, RuleWord, Rules, RulesError};
pub use solver::{Analysis, CountError, InterruptedError, Limits, Obstacle, Question, Solvable, Solver};
pub use step::Step;
pub use table::{DealError, Table};
pub use text_api::{play_sequence, valid_moves};
