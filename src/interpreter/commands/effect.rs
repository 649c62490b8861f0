//! The second half of running an action: applying what [`plan`](super::plan::plan) has worked out.
//!
//! An [`Effect`] holds the finished result rather than instructions. For `move d1` it is the game after
//! the move, and for `save game` it is the path `game.puz` with the bytes to put there. So applying one
//! needs no rules, and only the file system can still refuse it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Context, resume};
use crate::accordion::Rules;
use crate::dinosaurs::Book;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::state::{BookFile, Change, Mover};
use crate::interpreter::{Lock, SavedGame};
use crate::lang::Existing;

/// The change that an action will make, now that it has passed every check.
pub(super) enum Effect {
    /// A change to one of the games.
    Games(Change),
    /// Games to put back on the table, with the one to make current last.
    Resume(Vec<SavedGame>),
    /// No change, as when `keep` finds that the book already has the objective.
    Nothing,
    /// A switch to another book, or with `None` to the built-in one.
    Book(Option<(Book, BookFile)>),
    /// A new limit on the positions that each search may visit.
    Budget(u64),
    /// New rules for the deals that follow.
    Rules(Rules),
    /// A file to write.
    Write(Box<FileWrite>),
}

/// A file that is ready to be written.
pub(super) struct FileWrite {
    pub(super) path: PathBuf,
    pub(super) contents: Vec<u8>,
    /// The choice of whether a file that is already there may be replaced.
    pub(super) existing: Existing,
    /// A lock that has been held since the file was read, if the new contents depend on the old.
    pub(super) _lock: Lock,
}

impl Effect {
    /// Makes the change. Only a write can still fail, and then the file is as it was.
    pub(super) fn apply(self, context: &mut Context<'_>) -> Result<(), StatementError> {
        let mover = if context.scope.is_top() { Mover::Player } else { Mover::Script };
        match self {
            Effect::Games(change) => {
                context.report.has_changed_scene = context.state.games.apply(change, mover)
            }
            Effect::Resume(games) => {
                resume::put_on_table(games, context);
                context.report.has_changed_scene = true;
            }
            Effect::Nothing => {}
            Effect::Book(book) => {
                let (book, file) = book.unzip();
                context.state.book = book.map(Arc::new);
                context.state.book_file = file.map(Arc::new);
            }
            Effect::Budget(positions) => context.state.limits.budget = positions,
            Effect::Rules(rules) => context.state.rules = rules,
            Effect::Write(file) => {
                if let Err(refusal) = write(*file, context) {
                    // A note such as "kept as objective 3" is no longer true.
                    context.report.notes.clear();
                    return Err(refusal.into());
                }
            }
        }
        Ok(())
    }
}

/// Writes a file, or in a dry run only checks that it could be written. The lock is released afterwards.
fn write(file: FileWrite, context: &mut Context<'_>) -> Result<(), Refusal> {
    let FileWrite { path, contents, existing, _lock } = file;
    let written = if context.is_dry_run {
        context.files.check_write(&path, existing)
    } else {
        context.files.write(&path, &contents, existing)
    };
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Refusal::FileExists(path),
        _ => Refusal::Write(path, error),
    })
}
