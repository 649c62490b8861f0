//! What has run, as the lines that `record` may write.

use std::sync::Arc;

use crate::accordion::Rules;

const MAX_STATEMENTS: usize = 10_000;
/// Keeps an endless script within its memory, however long its lines.
const MAX_BYTES: usize = 8 << 20;

#[derive(Clone)]
pub(crate) enum JournalEntry {
    /// It is written if it passes when the recording is tried.
    Passing(String),
    /// A failed check, which is always written: as the first text that fails, or else the last.
    Failing(Vec<String>),
    /// It is written if a failed check follows it.
    Todo(String),
}

#[derive(Clone)]
pub(crate) struct Journal {
    /// `None` once too much has run to be recorded.
    entries: Option<Arc<Vec<JournalEntry>>>,
    bytes: usize,
    /// How many statements have been noted, with an entry or without.
    steps: u64,
    /// The entry of the last deal, which indented cards add to.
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

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn count_step(&mut self) {
        self.steps += 1;
    }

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

    /// A journal that keeps nothing.
    pub(crate) fn closed() -> Journal {
        Journal { entries: None, bytes: 0, steps: 0, last_deal: 0, rules: Rules::CLASSIC }
    }

    /// Says what the rules are, unless the entries already have.
    pub(crate) fn record_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.push(JournalEntry::Passing(format!("rules {}", rules.brief())));
        }
    }

    pub(crate) fn push_deal(&mut self, deal: String) {
        self.last_deal = self.entries().map_or(0, |entries| entries.len());
        self.push(JournalEntry::Passing(deal));
    }

    pub(crate) fn amend_deal(&mut self, deal: String) {
        if let Some(entries) = &mut self.entries
            && let Some(entry) = Arc::make_mut(entries).get_mut(self.last_deal)
        {
            *entry = JournalEntry::Passing(deal);
        }
    }
}
