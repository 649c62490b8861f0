//! Plans the files that `save`, `record` and `draw` write.

use std::io::ErrorKind;
use std::path::{Path, PathBuf, is_separator};

use super::effect::{Effect, FileWrite};
use super::{Context, read_files};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::recording::{Recording, final_checks};
use crate::interpreter::{Games, Lock};
use crate::lang::tree::{Document, FileName};
use crate::lang::{self, Existing, Origin, Script};
use crate::text::{self, DecodedText, ReadError};

/// Works out the path and the contents of a saved game, a recording or a drawing.
pub(super) fn write(
    document: Document,
    existing: Existing,
    name: &FileName,
    context: &mut Context<'_>,
) -> Result<Effect, StatementError> {
    let extension = if document == Document::Drawing { "svg" } else { "puz" };
    let path = with_extension(read_files::resolve_path(name, context)?, extension)?;
    let contents = match document {
        Document::Drawing => context.state.games.require_scene(None)?.svg(),
        Document::SavedGame => canonical(saved_games(&context.state.games)?),
        Document::Recording => {
            let recording = Recording::current(context)?;
            if existing == Existing::Refuse
                && let Some(append) = append_to_suite(&recording, &path, context)?
            {
                return Ok(Effect::Write(Box::new(append)));
            }
            canonical(recording.as_file(context)?)
        }
    };
    Ok(Effect::Write(Box::new(FileWrite {
        path,
        contents: contents.into(),
        existing,
        _lock: Lock::default(),
    })))
}

fn canonical(script: String) -> String {
    lang::format(&Origin::named(""), &script).unwrap_or(script)
}

/// Plans to add a recorded test case to the end of a suite, and to change no other byte of it. Returns
/// `None` if the recording is not a case, or if no file with test cases is at `path`.
fn append_to_suite(
    recording: &Recording,
    path: &Path,
    context: &mut Context<'_>,
) -> Result<Option<FileWrite>, StatementError> {
    let Some(name) = recording.name.as_ref().filter(|_| context.files.open(path).is_ok()) else {
        return Ok(None);
    };

    // The lock lasts until the write, so that two processes cannot lose each other's additions.
    let _lock = context.files.lock(path).map_err(|error| Refusal::Write(path.to_owned(), error))?;
    let unreadable = |error| Refusal::Read(path.to_owned(), error);
    let mut contents =
        context.files.open(path).map_err(ReadError::from).and_then(text::read_bytes).map_err(unreadable)?;
    let old = DecodedText::decode(&contents).map_err(unreadable)?;
    let suite = Script::parse(path, old.content.clone())
        .map_err(|errors| Refusal::Unparsable(path.to_owned(), errors))?;
    if !suite.has_cases() {
        return Ok(None);
    } else if suite.cases().iter().any(|case| case.name == *name) {
        return Err(Refusal::CaseExists(path.to_owned(), name.clone()).into());
    }

    let case = canonical(recording.as_case_of(&suite, path, context)?);
    let gap = if old.content.ends_with(['\n', '\r']) { "\n" } else { "\n\n" };
    contents.extend(old.encode(&format!("{gap}{case}").replace('\n', text::line_end_of(&old.content))));
    Ok(Some(FileWrite { path: path.to_owned(), contents, existing: Existing::Replace, _lock }))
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
    games.require_current()?;
    for (scene, _) in games.on_table() {
        lines.push(format!("\n# {}", scene.title()));
        lines.extend(scene.statements());
    }
    Ok(format!("{}\n\n{}\n", lines.join("\n"), final_checks(games).join("\n")))
}
