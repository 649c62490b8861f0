//! The origin of a script's text, which names it in errors and anchors its relative file names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The file, or other source such as standard input, that a text comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The name that errors show, such as `game.puz` or `<stdin>`.
    pub name: Arc<str>,
    /// The file's path, if the text comes from a file.
    pub path: Option<Arc<Path>>,
}

impl Origin {
    /// Returns the origin of the file at `path`, which is not opened.
    pub fn file(path: &Path) -> Origin {
        Origin { name: path.to_string_lossy().into(), path: Some(path.into()) }
    }

    /// Returns the origin of standard input.
    pub fn stdin() -> Origin {
        Origin::named("<stdin>")
    }

    /// Returns an origin that is not a file, such as `<prompt>`.
    pub fn named(name: &str) -> Origin {
        Origin { name: name.into(), path: None }
    }

    /// Returns the path that a file name in this text refers to. The name is relative to the folder of the
    /// text's own file, or to the working directory if the text has no file.
    pub fn resolve(&self, name: &str) -> PathBuf {
        match self.path.as_deref().and_then(Path::parent) {
            Some(folder) => folder.join(name),
            None => name.into(),
        }
    }
}
