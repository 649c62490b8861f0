//! What each action and query does. An action is first planned, as an effect, and then applied.

mod accordion;
mod dinosaurs;
mod effect;
mod keep_objective;
mod next_game;
mod plan;
mod read_files;
mod write_files;

mod accordion_search;
mod printing;
mod queries;
mod resume;
mod review;

pub(crate) use printing::{describe_game, print};
pub(crate) use queries::{answer, status};
pub(crate) use read_files::{BUILT_IN_BOOK, expand_tilde, read_script};
pub use resume::Stats;
pub(crate) use resume::{reopen_book, restore_games};
pub(crate) use review::remark_on_ending;

use super::Context;
use super::errors::StatementError;
use crate::lang::tree::Action;

pub(crate) fn run_action(action: &Action, context: &mut Context<'_>) -> Result<(), StatementError> {
    plan::plan(action, context)?.apply(context)
}

/// Is refused as [`run_action`] would be, and changes nothing.
pub(crate) fn check_action(action: &Action, context: &mut Context<'_>) -> Result<(), StatementError> {
    match plan::plan(action, context)? {
        write @ effect::Effect::Write(_) => write.apply(context),
        _ => Ok(()),
    }
}
