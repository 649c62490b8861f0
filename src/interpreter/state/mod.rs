//! What lasts from one statement to the next.

mod case_record;
mod games;
mod identity;
mod journal;
mod procedure;
mod undo_history;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use case_record::{CaseRecord, Todo};
pub(crate) use games::Change;
pub use games::Games;
pub(crate) use identity::{BookFile, GameId, Identity, Mover, book_title};
pub(crate) use journal::{Journal, JournalEntry};
pub(crate) use procedure::Procedure;
pub(crate) use undo_history::Direction;

use super::Settings;
use crate::accordion::{self, Limits, Rules};
use crate::dinosaurs::Book;
use crate::lang::Value;
use crate::lang::{MemoryMeter, Name};

/// The values of some variables, by name.
pub(crate) type NamedValues = BTreeMap<Name, Value>;

/// Everything that a statement can change.
///
/// A clone is a snapshot, and assigning it back is a rollback. Both take constant time, because each
/// large part is shared until one of the two copies changes it.
#[derive(Clone)]
pub struct State {
    pub games: Games,
    /// The top level's variables, by name. Those that the running statements mention are moved into
    /// slots meanwhile; see `Context::at_top_level`.
    pub(crate) globals: Arc<NamedValues>,
    /// Variables that were set at the debugger's prompt inside a procedure that has no slot for them.
    pub(crate) debugger_variables: Arc<NamedValues>,
    pub(crate) procedures: Arc<BTreeMap<Name, Arc<Procedure>>>,
    /// Counts the memory of the lists and texts that the script has made.
    pub(crate) memory: MemoryMeter,
    /// On its way from a `return` to its `do`.
    pub(crate) returned: Option<Value>,
    /// The book, if it is not the built-in one.
    pub(crate) book: Option<Arc<Book>>,
    /// Where that is from, unless the settings gave it.
    pub(crate) book_file: Option<Arc<BookFile>>,
    /// Whether a `test` that was typed at a prompt has put the player's own games aside.
    pub(crate) is_test_at_prompt: bool,
    /// Those of the deals that follow.
    pub(crate) rules: Rules,
    pub limits: Limits,
    pub(crate) random: fastrand::Rng,
    /// Whether the last statement dealt cards that indented lines may add to.
    pub(crate) is_deal_open: bool,
    /// A game that a search has won, for when a later search along its line runs out of budget.
    pub(crate) known_win: Option<Arc<accordion::Game>>,
    /// What has run, for `record`.
    pub(crate) journal: Journal,
    pub case: CaseRecord,
}

impl State {
    pub(crate) fn new(settings: &Settings) -> State {
        State {
            games: Games::default(),
            globals: Arc::default(),
            debugger_variables: Arc::default(),
            procedures: Arc::default(),
            memory: MemoryMeter::default(),
            returned: None,
            book: settings.book.clone(),
            book_file: None,
            is_test_at_prompt: false,
            rules: Rules::CLASSIC,
            limits: settings.limits,
            random: fastrand::Rng::with_seed(settings.seed),
            is_deal_open: false,
            known_win: None,
            journal: Journal::new(),
            case: CaseRecord::default(),
        }
    }

    /// The table's rules, or with no table the next deal's.
    pub(crate) fn rules_in_force(&self) -> Rules {
        self.games.accordion().map_or(self.rules, accordion::Game::rules)
    }

    pub(crate) fn book(&self) -> &Book {
        self.book.as_deref().unwrap_or_else(|| Book::built_in())
    }
}
