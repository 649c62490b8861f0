//! The [`State`], which is everything that lasts from one statement to the next.
//!
//! - `games` holds both games. Each has an `undo_history`, whose entries carry the game's `identity`.
//! - `journal` keeps what has run, for `record`.
//! - `case_record` keeps the failures, the `skip` and the `todo` of the running test case.
//! - `procedure` is a `def` that has run.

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
pub(crate) use journal::{CaseStart, Journal, JournalEntry};
pub(crate) use procedure::Procedure;
pub(crate) use undo_history::Direction;

use super::Settings;
use crate::accordion::{self, Limits, Rules};
use crate::dinosaurs::Book;
use crate::lang::{MemoryMeter, Name, Value};

/// The values of some variables, by name.
pub(crate) type NamedValues = BTreeMap<Name, Value>;

/// Everything that a statement can change.
///
/// A clone is a snapshot, and assigning it back is a rollback. Both take constant time, because each
/// large part is shared until one of the two copies changes it.
#[derive(Clone)]
pub struct State {
    /// Both games, with their undo histories.
    pub games: Games,
    /// The top level's variables, by name. Those that the running statements mention are moved into
    /// slots meanwhile; see `Context::at_top_level`.
    pub(crate) globals: Arc<NamedValues>,
    /// Variables that were set at the debugger's prompt inside a procedure that has no slot for them.
    pub(crate) debugger_variables: Arc<NamedValues>,
    pub(crate) procedures: Arc<BTreeMap<Name, Arc<Procedure>>>,
    /// The meter that counts the memory of the lists and texts that the script has made.
    pub(crate) memory: MemoryMeter,
    /// The value of the last `return`, until the `do` that called the procedure takes it.
    pub(crate) returned: Option<Value>,
    /// The book, if it is not the built-in one.
    pub(crate) book: Option<Arc<Book>>,
    /// The file that `book` was read from, unless the settings gave it.
    pub(crate) book_file: Option<Arc<BookFile>>,
    /// Whether a `test` that was typed at a prompt has put the player's own games aside.
    pub(crate) is_test_at_prompt: bool,
    /// Whether the running statements come from a gesture in the page, where `undo` and `redo` stay
    /// within the game on show.
    pub(crate) is_gesture: bool,
    /// The rules for the next deal. A game in progress keeps the rules that it was dealt with.
    pub(crate) rules: Rules,
    /// The limits on each search, which start as those of the settings and are changed by `budget`.
    pub limits: Limits,
    pub(crate) random: fastrand::Rng,
    /// Whether the last statement dealt cards that indented lines may add to.
    pub(crate) is_deal_open: bool,
    /// A game that a search has won, for when a later search along its line runs out of budget.
    pub(crate) known_win: Option<Arc<accordion::Game>>,
    /// The statements that have run, for `record`.
    pub(crate) journal: Journal,
    /// The results so far of the running test case.
    pub case: CaseRecord,
}

impl State {
    /// Creates the state that a script or a test case starts in.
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
            is_gesture: false,
            rules: Rules::CLASSIC,
            limits: settings.limits,
            random: fastrand::Rng::with_seed(settings.seed),
            is_deal_open: false,
            known_win: None,
            journal: Journal::new(),
            case: CaseRecord::default(),
        }
    }

    /// Returns the rules of the Accordion game on the table, or if there is none those of the next deal.
    pub(crate) fn rules_in_force(&self) -> Rules {
        self.games.accordion().map_or(self.rules, accordion::Game::rules)
    }

    /// Returns the book that objectives come from.
    pub(crate) fn book(&self) -> &Book {
        self.book.as_deref().unwrap_or_else(|| Book::built_in())
    }
}
