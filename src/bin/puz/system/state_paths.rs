//! Where the prompt's history and a player's progress are kept.

use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::BaseStrategy;

/// Returns `puz/history` in the user's folder for state, or for data on a system that has none.
fn default_history_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("puz").join("history"))
}

/// Returns the file for the prompt's history: `PUZ_HISTORY`, or else the default. Returns `None` if that is
/// empty, or names something other than an ordinary file.
pub(crate) fn history_file() -> Option<PathBuf> {
    let path = env::var_os("PUZ_HISTORY").map(PathBuf::from).or_else(default_history_file);
    // rustyline would change the permissions of a device such as /dev/null.
    path.filter(|path| path.is_file() || (!path.exists() && path.file_name().is_some()))
}

/// Returns the folder for a player's progress: `PUZ_PROGRESS`, or else `progress` beside the history. An
/// empty `PUZ_PROGRESS` gives `None`, so that nothing is kept.
pub(crate) fn progress_folder() -> Option<PathBuf> {
    match env::var_os("PUZ_PROGRESS") {
        Some(folder) => (!folder.is_empty()).then(|| folder.into()),
        None => {
            history_file().or_else(default_history_file).map(|history| history.with_file_name("progress"))
        }
    }
}

/// Makes a folder, and those above it, that only its owner may look into.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
