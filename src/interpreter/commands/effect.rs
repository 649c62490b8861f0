//! What an action that is not refused does.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::{Context, resume};
use crate::accordion::Rules;
use crate::dinosaurs::Book;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::state::{BookFile, Change, Mover};
use crate::interpreter::{Lock, SavedGame};
use crate::lang::Existing;

pub(super) enum Effect {
    Games(Change),
    Resume(Vec<SavedGame>),
    Nothing,
    /// `None` is the built-in one.
    Book(Option<(Book, BookFile)>),
    Budget(u64),
    Rules(Rules),
    Write(Box<FileWrite>),
}

pub(super) struct FileWrite {
    pub(super) path: PathBuf,
    pub(super) contents: Vec<u8>,
    pub(super) existing: Existing,
    /// Held since the file was read, if its contents depend on that.
    pub(super) _lock: Lock,
}

impl Effect {
    /// Only a write can still fail, and then the file is as it was.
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
                (context.state.book, context.state.book_file) =
                    book.map(|(book, file)| (book.into(), file.into())).unzip()
            }
            Effect::Budget(positions) => context.state.limits.budget = positions,
            Effect::Rules(rules) => context.state.rules = rules,
            // What was to be said of the file is no longer true if it cannot be written.
            Effect::Write(file) => write(*file, context).inspect_err(|_| context.report.notes.clear())?,
        }
        Ok(())
    }
}

fn write(
    FileWrite { path, contents, existing, _lock }: FileWrite,
    context: &mut Context<'_>,
) -> Result<(), Refusal> {
    let written = match context.is_dry_run {
        true => context.files.check_write(&path, existing),
        false => context.files.write(&path, &contents, existing),
    };
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Refusal::FileExists(path),
        _ => Refusal::Write(path, error),
    })
}
