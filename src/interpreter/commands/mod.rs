//! What each action and query does. An action is first planned, as an effect, and then applied.

mod accordion;
mod actions;
mod designing;
mod dinosaurs;
mod documents;
mod effect;
mod files;
mod following;

mod player;
mod printing;
mod queries;
mod searching;
mod teaching;

pub(crate) use files::{BUILT_IN_BOOK, in_home, read_script};
pub use player::Stats;
pub(crate) use player::{reopen_book, restore_games};
pub(crate) use printing::{describe, print};
pub(crate) use queries::{answer, status};
pub(crate) use teaching::remark_on_ending;

use super::Context;
use super::errors::StatementError;
use crate::lang::tree::Action;

pub(crate) fn act(action: &Action, context: &mut Context<'_>) -> Result<(), StatementError> {
    actions::plan(action, context)?.apply(context)
}

/// Is refused as [`act`] would be, and changes nothing.
pub(crate) fn try_out(action: &Action, context: &mut Context<'_>) -> Result<(), StatementError> {
    match actions::plan(action, context)? {
        write @ effect::Effect::Write(_) => write.apply(context),
        _ => Ok(()),
    }
}
