//! Remarks that go to stderr without being errors.

use std::fmt;

use super::LosingMove;
use crate::accordion::{Analysis, Card, CountError, Move, MoveError};
use crate::dinosaurs::{Constraint, Entry, Placement};
use crate::text::plural;

/// The end of the note on a Dinosaurs hint that had several placements to choose from.
const NARROWEST_CHOICE_SUFFIX: &str = ", which is the narrowest choice; this one leads to a solution";

/// A remark that accompanies a statement's outcome, and is not an error. `Display` gives its text.
#[derive(Clone, Debug)]
pub enum Note {
    /// `play` skipped this word, which is not a move.
    NotAMove(String),
    /// `play` skipped this move, which was illegal for this reason.
    SkippedMove(Move, MoveError),
    /// The hinted move puts the first card onto the second.
    Onto(Card, Card),
    /// The game has just been won.
    Won {
        /// Whether a plain `next` is sure to give a game that can be won.
        is_next_winnable: bool,
    },
    /// The player has solved every puzzle of the book, so `next winnable` has none to start.
    BookFinished,
    /// A board with no objective has just been filled, and could be made into a puzzle.
    FullBoard,
    /// `keep` has added an objective to a book, or found it there.
    Kept {
        /// The objective's entry in the book.
        entry: Entry,
        /// Whether the entry has just been added.
        is_new: bool,
    },
    /// A search ran out of budget, having proved only this much.
    OutOfBudget(Analysis),
    /// `winning` ran out of budget on the position after this move.
    UndecidedAfter(Move),
    /// `wins` could not count the wins, for this reason.
    Uncounted(CountError),
    /// `reachable` ran out of budget or memory.
    TooManyRows,
    /// `solve` found no winning line.
    NotWon {
        /// The score at the end of the best line that it found.
        score: usize,
        /// Whether it is proved that no line wins or scores lower.
        is_best: bool,
    },
    /// The deal could never have been won.
    LostFromTheStart,
    /// The game was lost by this move.
    LostBy(Box<LosingMove>),
    /// The hinted placement, and the cell or tile with the fewest choices, which led to it.
    Forced(Placement, Constraint),
    /// The board cannot be finished until the hinted tiles are removed.
    DeadEnd,
    /// The objective cannot be met at all.
    ObjectiveHasNoSolution,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &|card| card.to_string())
    }
}

impl Note {
    /// Returns the note's text, using `spell` to write each card.
    pub fn spelled(&self, spell: &dyn Fn(Card) -> String) -> String {
        fmt::from_fn(|f| self.write(f, spell)).to_string()
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, spell: &dyn Fn(Card) -> String) -> fmt::Result {
        match self {
            Note::NotAMove(word) => write!(f, "skipped `{word}`: it is not a move"),
            Note::SkippedMove(mv, why) => {
                write!(f, "skipped {mv}: {}", why.spelled(spell))
            }
            Note::Onto(card, onto) => write!(f, "{} onto {}", spell(*card), spell(*onto)),
            Note::Won { is_next_winnable: true } => {
                f.write_str("`next` starts the next one, and `stats` shows your record")
            }
            Note::Won { is_next_winnable: false } => {
                f.write_str("`next winnable` starts another, and `stats` shows your record")
            }
            Note::BookFinished => f.write_str("you have finished this book"),
            Note::FullBoard => f.write_str(
                "`clues` gives starting tiles for it, `objective shape` plays it, \
                 and then `keep FILE` adds it to a book",
            ),
            Note::Kept { entry, is_new } => {
                let kept = if *is_new { "kept" } else { "the book already has it," };
                write!(f, "{kept} as objective {} ({})", entry.number, entry.level)
            }
            Note::OutOfBudget(analysis) => write!(
                f,
                "the budget ran out after {}: the best score is at least {} and at most {}; \
                 `budget N` allows more",
                plural(analysis.positions, "position"),
                analysis.lower_bound,
                analysis.upper_bound,
            ),
            Note::UndecidedAfter(mv) => {
                write!(f, "the budget ran out on the game after {mv}; `budget N` allows more")
            }
            Note::Uncounted(CountError::OutOfBudget) => {
                f.write_str("the budget ran out before every win was counted; `budget N` allows more")
            }
            Note::Uncounted(CountError::TooMany) => write!(f, "there are more than {} wins", u64::MAX),
            Note::TooManyRows => f.write_str(
                "there are more rows than the budget or the memory allows; see `budget N` and --memory",
            ),
            Note::NotWon { score, is_best: true } => {
                write!(f, "this game cannot be won; {score} is its best score")
            }
            Note::NotWon { score, is_best: false } => {
                write!(f, "no win was found; the best line found scores {score}")
            }
            Note::LostFromTheStart => f.write_str("this deal could not be won from the start"),
            Note::LostBy(losing_move) => {
                let LosingMove { mv, number, undos, is_certain, .. } = **losing_move;
                let undos = undos.unwrap_or_default().0;
                let or_earlier = if is_certain { "" } else { ", or one before it" };
                write!(f, "the game can no longer be won: it was lost by {mv}, move {number}{or_earlier}; ")?;
                write!(f, "`undo {undos}` goes back to before it")
            }
            Note::Forced(placement, constraint) => match *constraint {
                Constraint::Cell(cell, 1) => {
                    write!(f, "only tile {} fits cell {cell}, and only as {placement}", placement.tile())
                }
                Constraint::Tile(tile, 1) => write!(f, "tile {tile} fits in only one place"),
                Constraint::Cell(cell, choices) => {
                    write!(f, "{choices} placements cover cell {cell}{NARROWEST_CHOICE_SUFFIX}")
                }
                Constraint::Tile(tile, choices) => {
                    write!(f, "tile {tile} fits in {choices} ways{NARROWEST_CHOICE_SUFFIX}")
                }
            },
            Note::DeadEnd => f.write_str("this is a dead end, and no fewer tiles than these lead out of it"),
            Note::ObjectiveHasNoSolution => f.write_str("this objective has no solution"),
        }
    }
}
