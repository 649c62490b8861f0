//! Where the prompt's history is kept. Having nowhere to keep it is no error.

use std::borrow::Cow;
use std::path::PathBuf;

use puz::disk::Disk;
use puz::interpreter::FileSystem;
use puz::lang::Existing;
use rustyline::Editor;
use rustyline::history::DefaultHistory;

use super::Helper;
use crate::system::state_paths;
use crate::system::state_paths::create_private_folder;

pub(super) struct HistoryFile(Option<PathBuf>);

impl HistoryFile {
    pub(super) fn find() -> HistoryFile {
        HistoryFile(state_paths::history())
    }

    pub(super) fn load(&self, editor: &mut Editor<Helper, DefaultHistory>) {
        if let Some(path) = &self.0 {
            // rustyline gives up on a whole file, for good, over one byte that is not UTF-8.
            if let Ok(bytes) = std::fs::read(path)
                && let Cow::Owned(mended) = String::from_utf8_lossy(&bytes)
            {
                let _ = Disk.write(path, mended.as_bytes(), Existing::Replace);
            }
            let _ = editor.load_history(path);
        }
    }

    /// Each entry is appended at once, so that two prompts can share the file.
    pub(super) fn add(&self, editor: &mut Editor<Helper, DefaultHistory>, entry: &str) {
        let is_new = !entry.trim().is_empty() && editor.add_history_entry(entry).unwrap_or(false);
        if let Some(path) = self.0.as_ref().filter(|_| is_new) {
            let _ = path.parent().map(create_private_folder);
            let _ = editor.append_history(path);
        }
    }
}
