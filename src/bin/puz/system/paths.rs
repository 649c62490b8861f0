//! Works out which file a path means.

use std::path::{Path, PathBuf};

/// Returns whether a path is `-`, which stands for stdin.
pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Returns one absolute name for a file, whether or not it exists yet, so that paths can be compared.
#[deprecated(note = "RENAME canonical_path")]
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.canonicalize().ok().or_else(|| with_canonical_parent(&path)).unwrap_or(path)
}

/// Resolves the folder of a path whose last part cannot be resolved.
fn with_canonical_parent(path: &Path) -> Option<PathBuf> {
    Some(resolved(path.parent()?).join(path.file_name()?))
}

/// Adds `extension` to a path that has none, if that turns a missing file into one that exists.
///
/// Thus `monday` stands for the `monday.puz` that `save monday` wrote, unless it exists itself.
#[deprecated(note = "RENAME with_default_extension")]
pub(crate) fn as_saved(path: &Path, extension: &str) -> PathBuf {
    if path.extension().is_none() && !is_stdin(path) && !path.exists() {
        let extended = path.with_extension(extension);
        if extended.is_file() {
            return extended;
        }
    }
    path.to_owned()
}
