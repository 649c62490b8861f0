//! Plans the files that `save`, `record` and `draw` write.

use std::io::ErrorKind;
use std::path::{PathBuf, is_separator};

use super::effect::{Effect, FileWrite};
use super::{Context, read_files};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::{Games, Lock, recording};
use crate::lang::tree::{Document, FileName};
use crate::lang::{self, Existing, Kind, List, ListStyle, Origin, Value, spaced};
use crate::scene::Scene;

/// Works out the path and the contents of a saved game, a recording or a drawing.
pub(super) fn write(
    document: Document,
    existing: Existing,
    name: &FileName,
    context: &mut Context<'_>,
) -> Result<Effect, StatementError> {
    let extension = if document == Document::Drawing { "svg" } else { "puz" };
    let path = with_extension(read_files::resolve_path(name, context)?, extension)?;
    let canonical = |script: String| lang::format(&Origin::named(""), &script).unwrap_or(script);
    let contents = match document {
        Document::Drawing => context.state.games.require_scene(None)?.svg(),
        Document::SavedGame => canonical(saved_games(&context.state.games)?),
        Document::Recording => canonical(recording::compose(context)?),
    };
    Ok(Effect::Write(Box::new(FileWrite {
        path,
        contents: contents.into(),
        existing,
        _lock: Lock::default(),
    })))
}

/// Adds `extension` to a path that has none. Refuses a path that has a different one, or names a folder.
fn with_extension(mut path: PathBuf, extension: &'static str) -> Result<PathBuf, Refusal> {
    if matches!(path.to_string_lossy().rsplit(is_separator).next(), Some("" | "." | "..")) {
        return Err(Refusal::Write(path, ErrorKind::IsADirectory.into()));
    }
    match path.extension() {
        Some(given) if given.eq_ignore_ascii_case(extension) => {}
        Some(_) => return Err(Refusal::WrongExtension(path, extension)),
        None => path.as_mut_os_string().push(format!(".{extension}")),
    }
    Ok(path)
}

/// Returns a script that lays out both games again, and then checks their positions. The current game
/// comes last, which makes it current again.
fn saved_games(games: &Games) -> Result<String, Refusal> {
    let mut lines = vec!["# Saved by puz. `load` carries on from here.".to_owned()];
    let mut checks = Vec::new();
    for (scene, _) in games.on_table() {
        lines.push(format!("\n# {}", scene.title()));
        lines.extend(scene.statements());
        checks.push(match scene {
            Scene::Accordion(game) => format!("check table = {}", spaced(game.table.tops())),
            Scene::Dinosaurs(game) => {
                let tiles = game.board.tiles().map(Value::Placement).collect();
                let tiles = Value::List(List::written(Some(Kind::Placement), ListStyle::Joined, tiles));
                format!("check tiles = {tiles}")
            }
        });
    }
    Ok(format!("{}\n\n{}\ncheck {}\n", lines.join("\n"), checks.join("\n"), super::status(games)?))
}
