//! Grades an objective, and keeps it in a book.

use super::effect::{Effect, FileWrite};
use super::{Context, read_files};
use crate::dinosaurs::{Difficulty, Entry, Game};
use crate::formats::{addition, parse_book};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::note::Note;
use crate::lang::tree::Keep;
use crate::lang::{Existing, Origin};
use crate::text;
use crate::text::{DecodedText, ReadError};

pub(super) fn difficulty(game: &Game) -> Result<Difficulty, Refusal> {
    game.objective.ok_or(Refusal::NoObjective)?.board().difficulty().ok_or(Refusal::Ungradable)
}

pub(super) fn keep(keep: &Keep, context: &mut Context<'_>) -> Result<Effect, StatementError> {
    let game = *context.state.games.require_dinosaurs()?;
    let objective = game.objective.ok_or(Refusal::NoObjective)?;
    let apart = keep.with_level.as_ref().and_then(|(name, level)| Some((name, *context.value(level).ok()?)));
    let (name, level) = match apart {
        Some(given) => given,
        None => (&keep.name, difficulty(&game)?.level()),
    };
    let mut path = read_files::resolve_path(name, context)?;
    if path.extension().is_none() && matches!(read_files::read(&path, context), Err(ReadError::Missing)) {
        path.set_extension("book");
    }

    let _lock = context.files.lock(&path).map_err(|error| Refusal::Write(path.clone(), error))?;
    let unreadable = |error| Refusal::Read(path.clone(), error);
    let (mut contents, existing) =
        match context.files.open(&path).map_err(ReadError::from).and_then(text::read_bytes) {
            Ok(bytes) => (bytes, Existing::Replace),
            Err(ReadError::Missing) => (Vec::new(), Existing::Refuse),
            Err(error) => return Err(unreadable(error).into()),
        };
    let (text, origin) = (DecodedText::decode(&contents).map_err(unreadable)?, Origin::file(&path));
    let book = parse_book(&origin, &text.content).map_err(Refusal::InFile)?;
    if let Some(&entry) = book.entries().find(|entry| entry.objective == objective) {
        context.report.notes.push(Note::Kept { entry, is_new: false });
        return Ok(Effect::Nothing);
    }
    let entry = Entry { number: book.next_number(), level, objective };
    let added = addition(&entry, &text.content);
    // The book's numbers may have run out.
    parse_book(&origin, &format!("{}{added}", text.content)).map_err(Refusal::InFile)?;
    context.report.notes.push(Note::Kept { entry, is_new: true });
    contents.extend(text.encode(&added));
    Ok(Effect::Write(Box::new(FileWrite { path, contents, existing, _lock })))
}
