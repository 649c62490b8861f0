//! The settings that every script and every test case starts with.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::accordion::Limits;
use crate::dinosaurs::Book;
use crate::lang::Script;

/// The options that an interpreter is created with. Each test case starts from them again.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The seed for every random choice.
    pub seed: u64,
    /// The book that objectives come from, if not the built-in one.
    pub book: Option<Arc<Book>>,
    /// The positions and the memory that each search may use.
    pub limits: Limits,
    /// Whether the script goes on after a refusal. One inside a procedure or a loaded file still ends
    /// that procedure or file.
    pub keep_going: bool,
    /// A cache of the scripts that `load` has parsed, by path. Set it only if the files will not change.
    pub script_cache: Option<Arc<Mutex<HashMap<PathBuf, Script>>>>,
}
