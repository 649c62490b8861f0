//! Finds the scripts that the files and folders on a command line stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Whether a search takes in helpers: files and folders whose names begin with `_`, which are meant to be
/// loaded by other scripts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Helpers {
    Included,
    Excluded,
}

/// Returns each path that is not a folder, and the `*.puz` files under each that is, in order of name. No
/// file is listed twice.
///
/// Whatever cannot be searched is listed too, so that reading it reports why.
pub(crate) fn find_scripts(paths: &[impl AsRef<Path>], helpers: Helpers) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if path.is_dir() {
            found.extend(scripts_under(path, helpers));
        } else {
            found.push(super::with_default_extension(path, "puz"));
        }
    }

    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    found
}

/// Returns the scripts at any depth under a folder. Symbolic links are followed, unless they form a loop.
fn scripts_under(folder: &Path, helpers: Helpers) -> impl Iterator<Item = PathBuf> {
    let is_wanted = move |path: &Path, depth: usize| depth == 0 || !is_passed_over(path, helpers);
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |entry| is_wanted(entry.path(), entry.depth()));

    entries.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_file() && is_script(entry.path()) => Some(entry.into_path()),
        // A link that leads nowhere comes as an error, which `filter_entry` has not seen.
        Err(error) if error.loop_ancestor().is_none() => {
            let path = error.path().filter(|path| is_wanted(path, error.depth()))?;
            (path.is_dir() || is_script(path)).then(|| path.to_owned())
        }
        _ => None,
    })
}

/// Returns whether a search leaves out a file or a folder because of its name.
fn is_passed_over(path: &Path, helpers: Helpers) -> bool {
    match path.file_name().unwrap_or_default().as_encoded_bytes() {
        [b'_', ..] => helpers == Helpers::Excluded,
        // Editors' lock files, the `._` files of macOS, and version control.
        [b'.', ..] => true,
        _ => false,
    }
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("puz"))
}
