//! The `resume` action, which puts games from the player's history back on the table.

use std::path::Path;
use std::sync::Arc;

use super::read_files;
use crate::dinosaurs::Book;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::state::{BookFile, Change, JournalEntry, Mover};
use crate::interpreter::{Context, SavedGame};
use crate::lang::Arg;
use crate::scene::Scene;

/// Returns the games that `resume` brings back. `which` is a number in the list that `stats` shows.
pub(super) fn resume(
    which: Option<&Arg<u64>>,
    context: &mut Context<'_>,
) -> Result<Vec<SavedGame>, StatementError> {
    let games = match which {
        None => context.history().games_to_resume(&context.state.games),
        Some(which) => {
            let number = *context.value(which)?;
            let mut numbered = (1..).zip(context.history().left_games(&context.state.games));
            let (_, game) = numbered.find(|&(at, _)| at == number).ok_or(Refusal::NoSuchLeftGame(number))?;
            vec![game]
        }
    };
    if games.is_empty() { Err(Refusal::NothingToResume.into()) } else { Ok(games) }
}

/// Puts games back on the table, and reopens the book that an objective is from. A recording gets the
/// statements that rebuild the games, as it will have no history to resume them from.
pub(super) fn put_on_table(games: Vec<SavedGame>, context: &mut Context<'_>) {
    let mut statements = Vec::new();
    for SavedGame { scene, identity, .. } in games {
        statements.extend(scene.step_statements());
        let is_in_book = matches!(scene, Scene::Dinosaurs(game) if game.in_book.is_some());
        if is_in_book && identity.book != context.state.book_file {
            reopen_book(identity.book.clone(), context);
        }
        context.state.games.apply(Change::Resume(scene.into(), identity), Mover::Script);
    }
    context.report.recorded_as = Some(statements.join("\n"));
}

/// Switches to a book that was used before, or with `None` to the one that the settings give. Returns
/// `false`, and changes nothing, if the book can no longer be read.
pub(crate) fn reopen_book(file: Option<Arc<BookFile>>, context: &mut Context<'_>) -> bool {
    context.state.book = match file.as_deref().map(|file| read_again(file, context)) {
        Some(Some(book)) => Some(book.into()),
        Some(None) => return false,
        None => context.settings.book.clone(),
    };
    context.state.book_file = file;
    true
}

/// Reads a book from its path, or from the player's history if it has none.
fn read_again(file: &BookFile, context: &mut Context<'_>) -> Option<Book> {
    let text = match &file.path {
        Some(path) => read_files::read(Path::new(path), context).ok()?.content,
        None => context.history().book_text(&file.name)?,
    };
    text.parse().ok()
}

/// Puts games on the table as `resume` would, but keeps the book that is in use, which may have been
/// chosen since the objective was.
pub(crate) fn restore_games(games: Vec<SavedGame>, context: &mut Context<'_>) {
    let book = context.state.book.clone();
    let book_file = context.state.book_file.clone();
    put_on_table(games, context);
    context.state.book = book;
    context.state.book_file = book_file;

    // No statement is running, so nothing else will add these games to the journal.
    if let Some(statements) = context.report.recorded_as.take().filter(|statements| !statements.is_empty()) {
        context.state.journal.record_rules(context.state.rules_in_force());
        context.state.journal.push(JournalEntry::Start(None, statements));
    }
}
