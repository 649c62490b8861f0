//! Reads a file that the command line names, and rewrites one in place.

use crate::error::CommandError;
use std::io;
use std::path::{Path, PathBuf};

use puz::disk::Disk;
use puz::formats::explain_if_data_file;
use puz::interpreter::FileSystem;
use puz::lang::{Code, Diagnostic, Existing, Origin, Script};
use puz::text::{self, DecodedText, ReadError};

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn cannot_read(origin: &Origin, error: &ReadError) -> CommandError {
    Diagnostic::new(Code::File, format_args!("cannot read {}: {error}", origin.name)).into()
}

/// `-` is stdin.
pub(crate) fn read_text(path: &Path) -> Result<(Origin, DecodedText), CommandError> {
    let (origin, text) = match is_stdin(path) {
        true => (Origin::stdin(), text::read(io::stdin().lock())),
        false => (Origin::file(path), Disk.open(path).map_err(ReadError::from).and_then(text::read)),
    };
    text.map_err(|error| cannot_read(&origin, &error)).map(|text| (origin, text))
}

/// `monday` stands for the `monday.puz` that `save monday` wrote, unless it is a file itself.
pub(crate) fn as_saved(path: &Path, extension: &str) -> PathBuf {
    let is_short = path.extension().is_none() && !is_stdin(path) && !path.exists();
    is_short
        .then(|| path.with_extension(extension))
        .filter(|saved| saved.is_file())
        .unwrap_or_else(|| path.to_owned())
}

pub(crate) fn read_script(path: &Path) -> Result<Script, CommandError> {
    let (origin, text) = read_text(&as_saved(path, "puz"))?;
    Script::new(origin.clone(), text.content.clone())
        .map_err(|errors| explain_if_data_file(&origin, &text.content, errors).into())
}

/// Replaces a file's text, unless someone has changed it since `old` was read.
pub(crate) fn rewrite(path: &Path, old: &str, new: &str) -> Result<(), Box<Diagnostic>> {
    let write = || {
        let _lock = Disk.lock(path)?;
        let now = text::read(Disk.open(path)?).map_err(io::Error::other)?;
        if now.content != old && now.content != new {
            return Err(io::Error::other("it changed while puz worked on it, and is left alone"));
        }
        Disk.write(path, &now.rewritten(new)?, Existing::Replace)
    };
    write().map_err(|error| {
        let diagnostic =
            Diagnostic::new(Code::File, format_args!("cannot write {}: {error}", path.display()));
        Box::new(diagnostic.with_help(Some("nothing was changed: the file is as it was".to_owned())))
    })
}
