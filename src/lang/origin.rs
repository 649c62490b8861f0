//! Where text comes from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file, or something else that text comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub name: Arc<str>,
    pub path: Option<Arc<Path>>,
}

impl Origin {
    pub fn file(path: &Path) -> Origin {
        Origin { name: path.to_string_lossy().into(), path: Some(path.into()) }
    }

    pub fn stdin() -> Origin {
        Origin::named("<stdin>")
    }

    pub fn named(name: &str) -> Origin {
        Origin { name: name.into(), path: None }
    }

    /// A file name that this text holds is relative to its folder, else to the working directory.
    pub fn resolve(&self, name: &str) -> PathBuf {
        match self.path.as_deref().and_then(Path::parent) {
            Some(folder) => folder.join(name),
            None => name.into(),
        }
    }
}
