//! Works out which file a path means.

use std::path::{Path, PathBuf};

/// Returns whether a path is `-`, which stands for stdin.
pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Returns one absolute name for a file, whether or not it exists yet, so that paths can be compared.
pub(crate) fn canonical_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.canonicalize().ok().or_else(|| with_canonical_parent(&path)).unwrap_or(path)
}

/// Resolves the folder of a path whose last part cannot be resolved.
fn with_canonical_parent(path: &Path) -> Option<PathBuf> {
    Some(canonical_path(path.parent()?).join(path.file_name()?))
}

/// Adds `extension` to a path that has none, if that turns a missing file into one that exists.
///
/// Thus `monday` stands for the `monday.puz` that `save monday` wrote, unless it exists itself.
pub(crate) fn with_default_extension(path: &Path, extension: &str) -> PathBuf {
    if path.extension().is_none() && !is_stdin(path) && !path.exists() {
        let extended = path.with_extension(extension);
        if extended.is_file() {
            return extended;
        }
    }
    path.to_owned()
}
