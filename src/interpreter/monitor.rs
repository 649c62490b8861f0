//! Lets a front end stop a running script, and follow a long search.

/// A front end's hooks into a running script. Any `Fn() -> bool` is a monitor that only interrupts.
pub trait Monitor {
    /// Returns whether to stop. It is called before each statement, and every few milliseconds of a
    /// search.
    fn is_interrupted(&self) -> bool;

    /// Reports that a search has visited this many positions of its budget.
    fn search_progressed(&mut self, _positions: u64, _budget: u64) {}

    /// Reports that a search is over.
    fn search_ended(&mut self) {}
}

impl<F: Fn() -> bool> Monitor for F {
    fn is_interrupted(&self) -> bool {
        self()
    }
}

/// The default monitor, which never interrupts.
pub struct Unmonitored;

impl Monitor for Unmonitored {
    fn is_interrupted(&self) -> bool {
        false
    }
}
