//! Loads and saves the prompt's history. Having nowhere to keep it is no error.

use std::borrow::Cow;
use std::path::PathBuf;

use puz::disk::Disk;
use puz::interpreter::FileSystem;
use puz::lang::Existing;
use rustyline::Editor;
use rustyline::history::DefaultHistory;

use super::helper::EditorHelper;
use crate::system::state_paths::{self, create_private_folder};

/// The path of the history file, if there is one.
pub(super) struct HistoryFile(Option<PathBuf>);

impl HistoryFile {
    pub(super) fn locate() -> HistoryFile {
        HistoryFile(state_paths::history_file())
    }

    /// Gives the editor the saved history, if it can be read.
    pub(super) fn load(&self, editor: &mut Editor<EditorHelper, DefaultHistory>) {
        let Some(path) = &self.0 else { return };

        // rustyline gives up on a whole file, for good, over one byte that is not UTF-8.
        if let Ok(bytes) = std::fs::read(path)
            && let Cow::Owned(repaired) = String::from_utf8_lossy(&bytes)
        {
            let _ = Disk.write(path, repaired.as_bytes(), Existing::Replace);
        }
        let _ = editor.load_history(path);
    }

    /// Adds an entry, unless it is blank or repeats the last. It is appended to the file at once, so that two
    /// prompts can share that.
    pub(super) fn add(&self, editor: &mut Editor<EditorHelper, DefaultHistory>, entry: &str) {
        let is_new = !entry.trim().is_empty() && editor.add_history_entry(entry).unwrap_or(false);
        if is_new && let Some(path) = &self.0 {
            if let Some(folder) = path.parent() {
                let _ = create_private_folder(folder);
            }
            let _ = editor.append_history(path);
        }
    }
}
