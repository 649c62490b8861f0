//! Checks the files that a command will write, before it does any work.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use puz::{Code, Diagnostic, Disk, Existing, FileSystem};

/// What `--force` asks for.
pub(crate) fn existing(is_forced: bool) -> Existing {
    if is_forced { Existing::Replace } else { Existing::Refuse }
}

/// One name for a file, whether or not it is there yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_folder = || Some(resolved(path.parent()?).join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

/// Refuses an output that cannot be written, that is there unasked, or that is one of the `others`.
pub(crate) fn check_output(path: &Path, existing: Existing, others: &[&Path]) -> Result<(), Box<Diagnostic>> {
    let name = path.display();
    let error = match Disk.check_write(path, existing) {
        _ if others.iter().any(|other| resolved(other) == resolved(path)) => Diagnostic::new(
            Code::File,
            format_args!("{name} cannot be written, as this command also uses it for something else"),
        ),
        Ok(()) => return Ok(()),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Diagnostic::new(Code::FileExists, format_args!("{name} is already there"))
                .with_help(Some("--force replaces it".to_owned()))
        }
        Err(error) => Diagnostic::new(Code::File, format_args!("cannot write {name}: {error}")),
    };
    Err(Box::new(error))
}
