//! The `difficulty` query and the `keep` action, which grade an objective and add it to a book file.

use super::effect::{Effect, FileWrite};
use super::{Context, read_files};
use crate::dinosaurs::{Difficulty, Entry, Game};
use crate::formats::{parse_book, text_to_append};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::note::Note;
use crate::lang::tree::Keep;
use crate::lang::{Existing, Origin};
use crate::text::{self, DecodedText, ReadError};

/// Grades the game's objective from its starting position, whatever has been placed since.
pub(super) fn difficulty(game: &Game) -> Result<Difficulty, Refusal> {
    game.objective.ok_or(Refusal::NoObjective)?.board().difficulty().ok_or(Refusal::Ungradable)
}

/// Plans adding the current objective to the end of a book file, which is created if it is missing.
/// The file's existing bytes and its encoding are kept.
pub(super) fn keep(keep: &Keep, context: &mut Context<'_>) -> Result<Effect, StatementError> {
    let game = *context.state.games.require_dinosaurs()?;
    let objective = game.objective.ok_or(Refusal::NoObjective)?;

    // The last word is a level if it reads as one. If not, it is part of the name, and puz finds the level.
    let (name, level) = match &keep.with_level {
        Some((name, level)) if let Ok(level) = context.value(level) => (name, *level),
        _ => (&keep.name, difficulty(&game)?.level()),
    };
    let mut path = read_files::resolve_path(name, context)?;
    if path.extension().is_none() && matches!(read_files::read(&path, context), Err(ReadError::Missing)) {
        path.set_extension("book");
    }

    // The lock lasts until the write, so that two processes cannot lose each other's additions.
    let _lock = context.files.lock(&path).map_err(|error| Refusal::Write(path.clone(), error))?;
    let unreadable = |error| Refusal::Read(path.clone(), error);
    let (mut contents, existing) =
        match context.files.open(&path).map_err(ReadError::from).and_then(text::read_bytes) {
            Ok(bytes) => (bytes, Existing::Replace),
            Err(ReadError::Missing) => (Vec::new(), Existing::Refuse),
            Err(error) => return Err(unreadable(error).into()),
        };
    let text = DecodedText::decode(&contents).map_err(unreadable)?;
    let origin = Origin::file(&path);
    let book = parse_book(&origin, &text.content).map_err(Refusal::InFile)?;
    if let Some(&entry) = book.entries().find(|entry| entry.objective == objective) {
        context.report.notes.push(Note::Kept { entry, is_new: false });
        return Ok(Effect::Nothing);
    }

    let entry = Entry { number: book.next_number(), level, objective };
    let added = text_to_append(&entry, &text.content);
    // The book's numbers may have run out.
    parse_book(&origin, &format!("{}{added}", text.content)).map_err(Refusal::InFile)?;
    context.report.notes.push(Note::Kept { entry, is_new: true });
    contents.extend(text.encode(&added));
    Ok(Effect::Write(Box::new(FileWrite { path, contents, existing, _lock })))
}
