//! The log of what has run, kept as the lines that `record` may write. `recording` makes and uses them.

use std::sync::Arc;

use crate::accordion::Rules;

/// The number of entries beyond which a journal closes.
const MAX_STATEMENTS: usize = 10_000;
/// The size beyond which a journal closes. This bounds an endless script's memory, however long its
/// lines.
const MAX_BYTES: usize = 8 << 20;

/// The text that stands for one statement in a recording.
#[derive(Clone)]
pub(crate) enum JournalEntry {
    /// A line that should succeed. It is recorded only if it does so when it is replayed.
    Passing(String),
    /// The ways to write a failed check, which is always recorded: as the first that fails again, or else
    /// as the last.
    Failing(Vec<String>),
    /// A `todo` statement. It is recorded only if a later check fails.
    Todo(String),
}

/// The entries for everything that has run. A journal that grows too large closes, and then keeps
/// nothing.
#[derive(Clone)]
pub(crate) struct Journal {
    /// The entries in order, or `None` once the journal has closed.
    entries: Option<Arc<Vec<JournalEntry>>>,
    /// The total length of the entries' texts.
    bytes: usize,
    /// The number of statements that have been seen, with an entry or without.
    steps: u64,
    /// The index of the last deal's entry, which indented cards add to.
    last_deal: usize,
    /// The rules that the entries so far leave in force.
    rules: Rules,
}

impl Journal {
    pub(crate) fn new() -> Journal {
        Journal { entries: Some(Arc::default()), ..Journal::closed() }
    }

    /// Returns the entries, or `None` once too much has run.
    pub(crate) fn entries(&self) -> Option<&Arc<Vec<JournalEntry>>> {
        self.entries.as_ref()
    }

    /// Returns how many statements have been seen, with an entry or without.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn count_step(&mut self) {
        self.steps += 1;
    }

    /// Adds an entry, or closes the journal if that would take it over a limit.
    pub(crate) fn push(&mut self, entry: JournalEntry) {
        self.bytes += match &entry {
            JournalEntry::Passing(text) | JournalEntry::Todo(text) => text.len(),
            JournalEntry::Failing(texts) => texts.iter().map(String::len).sum(),
        };
        match &mut self.entries {
            Some(entries) if entries.len() < MAX_STATEMENTS && self.bytes <= MAX_BYTES => {
                Arc::make_mut(entries).push(entry)
            }
            _ => *self = Journal::closed(),
        }
    }

    /// Returns a journal that keeps nothing.
    pub(crate) fn closed() -> Journal {
        Journal { entries: None, bytes: 0, steps: 0, last_deal: 0, rules: Rules::CLASSIC }
    }

    /// Adds a `rules` statement, unless the entries so far already leave `rules` in force.
    pub(crate) fn record_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.push(JournalEntry::Passing(format!("rules {}", rules.brief())));
        }
    }

    /// Adds a `deal` statement, which [`Journal::amend_deal`] may later replace.
    pub(crate) fn push_deal(&mut self, deal: String) {
        self.last_deal = self.entries().map_or(0, |entries| entries.len());
        self.push(JournalEntry::Passing(deal));
    }

    /// Replaces the last `deal` statement, after indented cards have been added to it.
    pub(crate) fn amend_deal(&mut self, deal: String) {
        if let Some(entries) = &mut self.entries
            && let Some(entry) = Arc::make_mut(entries).get_mut(self.last_deal)
        {
            *entry = JournalEntry::Passing(deal);
        }
    }
}
