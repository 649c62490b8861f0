//! Reads a file that the command line names, and rewrites one in place.

use std::io;
use std::path::Path;

use puz::disk::Disk;
use puz::formats::explain_if_data_file;
use puz::interpreter::FileSystem;
use puz::lang::{Code, Diagnostic, Existing, Origin, Script};
use puz::text::{self, DecodedText, ReadError};

use super::{is_stdin, with_default_extension};
use crate::error::CommandError;

/// Returns the error for a file, or stdin, that could not be read.
pub(crate) fn cannot_read(origin: &Origin, error: &ReadError) -> CommandError {
    Diagnostic::new(Code::File, format_args!("cannot read {}: {error}", origin.name)).into()
}

/// Reads and decodes a whole file, or stdin if the path is `-`.
pub(crate) fn read_text(path: &Path) -> Result<(Origin, DecodedText), CommandError> {
    let (origin, result) = if is_stdin(path) {
        (Origin::stdin(), text::read(io::stdin().lock()))
    } else {
        (Origin::file(path), Disk.open(path).map_err(ReadError::from).and_then(text::read))
    };
    let text = result.map_err(|error| cannot_read(&origin, &error))?;
    Ok((origin, text))
}

/// Reads and parses a script, whose `.puz` may be left out of `path`. If the file turns out to be a deck
/// or a book, the error says so.
pub(crate) fn read_script(path: &Path) -> Result<Script, CommandError> {
    let (origin, text) = read_text(&with_default_extension(path, "puz"))?;
    Script::new(origin.clone(), text.content.clone())
        .map_err(|errors| explain_if_data_file(&origin, &text.content, errors).into())
}

/// Replaces a file's text in its own encoding, unless someone has changed it since `old` was read.
pub(crate) fn rewrite(path: &Path, old: &str, new: &str) -> Result<(), Box<Diagnostic>> {
    let write = || {
        let _lock = Disk.lock(path)?;
        let current = text::read(Disk.open(path)?).map_err(io::Error::other)?;
        if current.content != old && current.content != new {
            return Err(io::Error::other("it changed while puz worked on it, and is left alone"));
        }
        Disk.write(path, &current.encode_replacement(new)?, Existing::Replace)
    };
    write().map_err(|error| {
        let diagnostic =
            Diagnostic::new(Code::File, format_args!("cannot write {}: {error}", path.display()));
        Box::new(diagnostic.with_help(Some("nothing was changed: the file is as it was".to_owned())))
    })
}
