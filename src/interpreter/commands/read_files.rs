//! Finds and reads the files that statements name.

use std::path::{Path, PathBuf, is_separator};

use super::Context;
use crate::accordion::Table;
use crate::dinosaurs::Book;
use crate::formats::{explain_if_data_file, parse_book, parse_deck};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::state::BookFile;
use crate::interpreter::{FileSystem, values};
use crate::lang::tree::{FileName, InputFile};
use crate::lang::{Arg, Origin, Script};
use crate::text::{self, DecodedText, ReadError};

/// The file name that stands for the built-in book.
pub(crate) const BUILT_IN_BOOK: &str = "built-in.book";

/// The procedures that `load built-in` defines, unless a real file has that name.
pub const STRATEGIES: &str = include_str!("../../../scripts/_strategies.puz");

/// Returns the path that a file name means. A relative name is taken from the running script's folder.
pub(super) fn resolve_path(name: &FileName, context: &Context<'_>) -> Result<PathBuf, StatementError> {
    if let Arg::Deferred(deferred) = &name.text {
        deferred.value.require_values(context.variables())?;
    }
    let text = values::text(&name.text, context.variables())?;
    if name.has_tilde
        && let Some(path) = expand_tilde(&text, context.files)
    {
        return Ok(path);
    }
    Ok(context.scope.script.origin().resolve(&text))
}

/// Returns the path that `~` or `~/name` stands for. Returns `None` for any other name, or if there is no
/// home folder.
pub(crate) fn expand_tilde(name: &str, files: &dyn FileSystem) -> Option<PathBuf> {
    let rest = name.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator))?;
    Some(files.home()?.join(rest.trim_start_matches(is_separator)))
}

/// Reads a file as it is named, or else with the extension that writing it would have added.
fn read_named(
    name: &FileName,
    kind: InputFile,
    context: &mut Context<'_>,
) -> Result<(PathBuf, DecodedText), StatementError> {
    let path = resolve_path(name, context)?;
    let error = match read(&path, context) {
        Ok(text) => return Ok((path, text)),
        Err(error @ (ReadError::Missing | ReadError::Folder)) if path.extension().is_none() => error,
        Err(error) => return Err(Refusal::Read(path, error).into()),
    };
    let extended = path.with_extension(kind.extension());
    match read(&extended, context) {
        Ok(text) => Ok((extended, text)),
        Err(ReadError::Missing) => Err(Refusal::Read(path, error).into()),
        Err(error) => Err(Refusal::Read(extended, error).into()),
    }
}

/// Reads and decodes the text file at exactly this path.
pub(crate) fn read(path: &Path, context: &mut Context<'_>) -> Result<DecodedText, ReadError> {
    context.files.open(path).map_err(ReadError::from).and_then(text::read)
}

/// Reads a deck or a book, and checks the limit on lines, which their parsers do not.
fn read_data(
    name: &FileName,
    kind: InputFile,
    context: &mut Context<'_>,
) -> Result<(Origin, DecodedText), StatementError> {
    let (path, text) = read_named(name, kind, context)?;
    text::check_line_lengths(&text.content).map_err(|error| Refusal::Read(path.clone(), error))?;
    Ok((Origin::file(&path), text))
}

/// Reads and parses a deck, for `deal from`.
pub(super) fn read_deck(name: &FileName, context: &mut Context<'_>) -> Result<Table, StatementError> {
    let (origin, text) = read_data(name, InputFile::Deck, context)?;
    Ok(parse_deck(&origin, &text.content).map_err(Refusal::InFile)?)
}

/// Reads and parses a book. Returns `None` for [`BUILT_IN_BOOK`], unless a real file has that name.
pub(super) fn read_book(
    name: &FileName,
    context: &mut Context<'_>,
) -> Result<Option<(Book, BookFile)>, StatementError> {
    let means_built_in = |refusal: &Refusal| match refusal {
        Refusal::Read(path, ReadError::Missing) => path.with_extension("book").ends_with(BUILT_IN_BOOK),
        _ => false,
    };
    let (origin, text) = match read_data(name, InputFile::Book, context) {
        Err(StatementError::Refused(refusal, _)) if means_built_in(&refusal) => return Ok(None),
        read => read?,
    };
    let book = parse_book(&origin, &text.content).map_err(Refusal::InFile)?;

    let named = origin.path.as_deref().unwrap_or(Path::new(""));
    let path = context.files.locate(named);
    let name =
        path.as_deref().and_then(Path::file_name).unwrap_or(named.as_os_str()).to_string_lossy().into();
    Ok(Some((book, BookFile { name, path: path.map(|path| path.to_string_lossy().into()) })))
}

/// Reads and parses a script for `load`, or takes it from the settings' cache if there is one.
pub(crate) fn read_script(name: &FileName, context: &mut Context<'_>) -> Result<Script, StatementError> {
    let named = resolve_path(name, context)?;
    let settings = context.settings;
    let mut cache = settings.script_cache.as_ref().and_then(|cache| cache.lock().ok());
    if let Some(script) = cache.as_ref().and_then(|cache| cache.get(&named)) {
        return Ok(script.clone());
    }

    let (path, origin, text) = match read_named(name, InputFile::Script, context) {
        Ok((path, text)) => (path.clone(), Origin::file(&path), text.content),
        Err(StatementError::Refused(refusal, _))
            if matches!(*refusal, Refusal::Read(_, ReadError::Missing)) && name.is_built_in() =>
        {
            (named.clone(), Origin::named("<built-in>"), STRATEGIES.to_owned())
        }
        Err(error) => return Err(error),
    };
    let script = Script::parse_loaded(origin.clone(), text.clone())
        .map_err(|errors| Refusal::Unparsable(path, explain_if_data_file(&origin, &text, errors)))?;
    if let Some(cache) = &mut cache {
        cache.insert(named, script.clone());
    }
    Ok(script)
}
