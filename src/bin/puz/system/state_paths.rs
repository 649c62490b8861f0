//! Where the prompt's history and a player's progress are kept.

use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::BaseStrategy;

fn usual_history() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("puz").join("history"))
}

pub(crate) fn history() -> Option<PathBuf> {
    let path = env::var_os("PUZ_HISTORY").map(PathBuf::from).or_else(usual_history);
    // rustyline would change the permissions of a device such as /dev/null.
    path.filter(|path| path.is_file() || (!path.exists() && path.file_name().is_some()))
}

pub(crate) fn progress() -> Option<PathBuf> {
    match env::var_os("PUZ_PROGRESS") {
        Some(folder) => (!folder.is_empty()).then(|| folder.into()),
        None => history().or_else(usual_history).map(|history| history.with_file_name("progress")),
    }
}

/// Makes a folder, and those above it, that only its owner may look into.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
