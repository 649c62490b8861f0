//! The world outside the interpreter.

use std::io::{self, Read};
use std::path::Path;

use crate::lang::Existing;

/// Gives an interpreter its files, tells it when to stop, and hears how its searches go.
pub trait Host {
    /// Opens a script, a deck or a book.
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Writes a whole file, or leaves what was there.
    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()>;

    /// Fails as [`Host::write`] is expected to, but writes nothing. `check fails` calls this.
    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()>;

    /// Whether to stop. It is asked before each statement, and every few milliseconds of a search.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// A search has visited this many positions of its budget.
    fn search_progressed(&mut self, _positions: u64, _budget: u64) {}

    /// A search is over.
    fn search_ended(&mut self) {}
}
