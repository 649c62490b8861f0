//! The log of what has run, kept as the lines that `record` may write. `recording` makes and uses them.

use std::sync::Arc;

use super::State;
use crate::accordion::Rules;
use crate::interpreter::recording::Recording;
use crate::lang::GameName;

/// The number of entries beyond which a journal closes.
const MAX_STATEMENTS: usize = 10_000;
/// The size beyond which a journal closes. This bounds an endless script's memory, however long its
/// lines.
const MAX_BYTES: usize = 8 << 20;

/// The text that stands for one statement in a recording.
#[derive(Clone)]
pub(crate) enum JournalEntry {
    /// A statement that begins a game of this kind, or with `None` those that restore a player's games.
    Start(Option<GameName>, String),
    /// Any other action, such as a move.
    Action(String),
    /// A `rules` statement or a `def`, which later games may need as well.
    Setting(String),
    /// A check that passed, or a query's answer as a check.
    Check(String),
    /// The `check fails` for a statement that was refused.
    Refusal(String),
    /// The ways to write a failed check, which is always recorded: as the first that fails again, or else
    /// as the last.
    Failing(Vec<String>),
    /// A `todo` statement. It is recorded only if a later check fails.
    Todo(String),
}

impl JournalEntry {
    /// Returns the entry's text, or its several alternatives.
    pub(crate) fn texts(&self) -> &[String] {
        match self {
            JournalEntry::Failing(texts) => texts,
            JournalEntry::Start(_, text)
            | JournalEntry::Action(text)
            | JournalEntry::Setting(text)
            | JournalEntry::Check(text)
            | JournalEntry::Refusal(text)
            | JournalEntry::Todo(text) => std::slice::from_ref(text),
        }
    }
}

/// The test case that a journal's entries belong to.
pub(crate) struct CaseStart {
    pub(crate) name: String,
    /// The state at the `test` statement, with the journal of all that had run before it.
    pub(crate) before: State,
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
    /// The case that is running, if a `test` has begun one. The entries are then only that case's.
    pub(crate) case: Option<Arc<CaseStart>>,
    /// A case that has just ended at a prompt. `record` writes it, until something else is played.
    pub(crate) ended_case: Option<Arc<Recording>>,
    /// Whether a person is typing the statements, so that not all of them are meant as a test.
    pub(crate) is_interactive: bool,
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
        self.bytes += entry.texts().iter().map(String::len).sum::<usize>();
        if matches!(entry, JournalEntry::Start(..) | JournalEntry::Action(_)) {
            self.ended_case = None;
        }
        match &mut self.entries {
            Some(entries) if entries.len() < MAX_STATEMENTS && self.bytes <= MAX_BYTES => {
                Arc::make_mut(entries).push(entry)
            }
            _ => *self = Journal::closed(),
        }
    }

    /// Returns a journal that keeps nothing.
    pub(crate) fn closed() -> Journal {
        Journal {
            entries: None,
            bytes: 0,
            steps: 0,
            last_deal: 0,
            rules: Rules::CLASSIC,
            case: None,
            ended_case: None,
            is_interactive: false,
        }
    }

    /// Starts afresh for a test case, and keeps what came before in case the test needs it.
    pub(crate) fn begin_case(&mut self, name: &str, state: &State) {
        let fresh = Journal { steps: self.steps, is_interactive: self.is_interactive, ..Journal::new() };
        let earlier = Journal { case: None, ended_case: None, ..std::mem::replace(self, fresh) };
        let before = State { journal: earlier, ..state.clone() };
        self.case = Some(Arc::new(CaseStart { name: name.to_owned(), before }));
    }

    /// Adds a `rules` statement, unless the entries so far already leave `rules` in force.
    pub(crate) fn record_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.push(JournalEntry::Setting(format!("rules {}", rules.brief())));
        }
    }

    /// Adds a `deal` statement, which [`Journal::amend_deal`] may later replace.
    pub(crate) fn push_deal(&mut self, deal: String) {
        self.last_deal = self.entries().map_or(0, |entries| entries.len());
        self.push(JournalEntry::Start(Some(GameName::Accordion), deal));
    }

    /// Replaces the last `deal` statement, after indented cards have been added to it.
    pub(crate) fn amend_deal(&mut self, deal: String) {
        if let Some(entries) = &mut self.entries
            && let Some(entry) = Arc::make_mut(entries).get_mut(self.last_deal)
        {
            *entry = JournalEntry::Start(Some(GameName::Accordion), deal);
        }
    }
}
