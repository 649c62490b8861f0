//! Checks the files that a command will write, before it does any work.

use std::io::ErrorKind;
use std::path::Path;

use puz::{Code, Diagnostic, Disk, Existing, FileSystem};

use super::canonical_path;

/// Returns what to do about an output file that already exists, given the `--force` flag.
pub(crate) fn overwrite_policy(is_forced: bool) -> Existing {
    if is_forced { Existing::Replace } else { Existing::Refuse }
}

/// Rejects an output file that cannot be written, that exists and may not be replaced, or that is one of the
/// `others` that the command reads or writes.
pub(crate) fn check_output(path: &Path, existing: Existing, others: &[&Path]) -> Result<(), Box<Diagnostic>> {
    let name = path.display();
    let error = match Disk.check_write(path, existing) {
        _ if others.iter().any(|other| canonical_path(other) == canonical_path(path)) => Diagnostic::new(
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
