//! The work of each action, query and printing statement.
//!
//! # Plan, then apply
//!
//! An *action* is a statement that changes something: a game, the rules, the book or a file. It runs in
//! two steps. [`plan::plan`] works on copies, makes every check, and returns either a refusal or an
//! [`Effect`]. [`Effect::apply`] then makes the change. For example:
//!
//! ```text
//! deal HK H7 SQ SK
//! move d1 b3
//! ```
//!
//! Planning the `move` copies the game and plays `d1` on the copy, which is legal. Then `b3` would go off
//! the table, so the statement is refused and the copy is dropped. The real game still has four piles,
//! and nothing has to be undone. Had both moves been legal, the plan would have been
//! `Effect::Games(Change::Accordion(copy))`, and applying it would have added the copy to the undo
//! history as one step.
//!
//! So a refused action never leaves a change half made, and `check fails` need only plan. Planning may
//! still draw random numbers, search, mark a game as helped, and fill in the statement's output and
//! notes.
//!
//! # Files
//!
//! - `plan` passes each action to its planner, and `effect` applies the result.
//! - `accordion` and `dinosaurs` plan each game's moves. `accordion_search` has the statements that need
//!   the Accordion solver.
//! - `next_game`, `resume`, `keep_objective`, `nudge`, `review` and `stats` are named for their
//!   statements.
//! - `read_files` reads scripts, decks and books, and `write_files` plans `save`, `record` and `draw`.
//! - `queries` answers queries, and `printing` runs statements such as `show` and `help`. Neither has an
//!   effect to apply.

mod accordion;
mod accordion_search;
mod dinosaurs;
mod effect;
mod keep_objective;
mod next_game;
mod nudge;
mod plan;
mod printing;
mod queries;
mod read_files;
mod resume;
mod review;
mod stats;
mod write_files;

pub(crate) use printing::{describe_game, print};
pub(crate) use queries::{answer, status};
pub use read_files::STRATEGIES;
pub(crate) use read_files::{BUILT_IN_BOOK, expand_tilde, read_script};
pub(crate) use resume::{reopen_book, restore_games};
pub(crate) use review::game_over_note;
pub use stats::Stats;

use self::effect::Effect;
use super::Context;
use super::errors::StatementError;
use crate::lang::tree::Action;

/// Plans an action, and applies it unless it is refused.
pub(crate) fn run_action(action: &Action, context: &mut Context<'_>) -> Result<(), StatementError> {
    plan::plan(action, context)?.apply(context)
}

/// Returns the refusal that [`run_action`] would give, without applying the action. This must be called
/// in a dry run, where applying a write only asks whether the file could be written.
pub(crate) fn check_action(action: &Action, context: &mut Context<'_>) -> Result<(), StatementError> {
    match plan::plan(action, context)? {
        write @ Effect::Write(_) => write.apply(context),
        _ => Ok(()),
    }
}
