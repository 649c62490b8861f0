//! The player's record as the page shows it: results, solved puzzles, books and unfinished games.
//!
//! The page asks for the record only when it shows it, so it is not part of every reply.

use serde::Serialize;

use super::plain_english::rules_name;
use crate::dinosaurs::{Book, Entry, Level};
use crate::engine::Engine;
use crate::interpreter::{
    BUILT_IN_BOOK, DealResults, FileSystem, Monitor, PlayerHistory, SavedGame, book_title,
};
use crate::lang::quoted;
use crate::picture::islands;
use crate::progress::{AsText, Progress};
use crate::scene::Scene;
use crate::text::plural;

/// The most objectives that the grid shows. A larger book is cut short.
const MAX_OBJECTIVES_SHOWN: usize = 1000;
/// The number of cards that stand for an unfinished deal.
const PREVIEW_CARDS: usize = 3;

/// The response to a request for `record`.
#[derive(Serialize)]
pub(super) struct RecordView {
    /// The Accordion results, for each combination of rules and deal size.
    standings: Vec<DealResultsView>,
    /// The title of the book in use.
    book: String,
    /// The objectives of the book in use.
    #[serde(rename = "ticks")]
    objectives: Vec<ObjectiveView>,
    /// The number of the objective to play next.
    next: Option<u32>,
    /// The books to choose from, with the built-in one first.
    books: Vec<BookChoice>,
    /// The unfinished games that are not on the table.
    #[serde(rename = "left")]
    saved_games: Vec<SavedGameView>,
}

/// One row of Accordion results, with its rules in words.
#[derive(Serialize)]
struct DealResultsView {
    rules: String,
    #[serde(flatten)]
    results: DealResults,
}

/// One objective in the grid that shows how much of a book is solved.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ObjectiveView {
    number: u32,
    level: Level,
    is_solved: bool,
    /// Whether the objective has ever been solved without help.
    is_unaided: bool,
    /// Whether the objective is on the table, and is not solved there yet.
    is_current: bool,
}

/// A book that the player can switch to.
#[derive(Serialize)]
struct BookChoice {
    title: String,
    /// The statement that switches to the book.
    statement: String,
}

/// An unfinished game that the player can resume.
#[derive(Serialize)]
struct SavedGameView {
    /// The game's stored id. It is sent as text, as it is too large for a JavaScript number.
    id: AsText<u64>,
    title: String,
    /// A few words on how far the game has got, such as `2 tiles to go`.
    detail: String,
    /// The drawing of a Dinosaurs board.
    art: Option<String>,
    /// The first few cards of an Accordion table.
    cards: Vec<String>,
}

/// Returns the statements that switch to a book and start the puzzle that the player should try next.
pub(super) fn statements_to_play(name: &str, book: &Book, progress: &Progress) -> String {
    let first = progress.first_to_play(book).or(book.entries().next());
    format!("book {}; objective {}", quoted(name), first.map_or(1, |entry| entry.number))
}

impl RecordView {
    pub(super) fn new(engine: &Engine<impl FileSystem, impl Monitor>, progress: &Progress) -> RecordView {
        let record = progress.record();
        let unsolved_game = engine.games().dinosaurs().filter(|game| !game.board.is_solved());
        let current_objective = unsolved_game.and_then(|game| game.objective);
        let objective_view = |entry: &Entry| {
            let solved_unaided = record.solved.get(&entry.objective);
            ObjectiveView {
                number: entry.number,
                level: entry.level,
                is_solved: solved_unaided.is_some(),
                is_unaided: solved_unaided == Some(&true),
                is_current: current_objective == Some(entry.objective),
            }
        };

        RecordView {
            book: engine.book_title().unwrap_or(book_title(BUILT_IN_BOOK)).to_owned(),
            objectives: engine.book().entries().take(MAX_OBJECTIVES_SHOWN).map(objective_view).collect(),
            next: progress.first_to_play(engine.book()).map(|entry| entry.number),
            books: book_choices(progress),
            saved_games: engine.left_games().iter().map(|game| SavedGameView::new(game, progress)).collect(),
            standings: record.deal_results.into_iter().map(DealResultsView::new).collect(),
        }
    }
}

fn book_choices(progress: &Progress) -> Vec<BookChoice> {
    let names = [BUILT_IN_BOOK.to_owned()].into_iter().chain(progress.load_books().into_keys());
    let choice = |name: String| BookChoice {
        title: book_title(&name).to_owned(),
        statement: format!("book {}", quoted(&name)),
    };
    names.map(choice).collect()
}

impl DealResultsView {
    fn new(results: DealResults) -> DealResultsView {
        DealResultsView { rules: rules_name(results.rules), results }
    }
}

impl SavedGameView {
    fn new(game: &SavedGame, progress: &Progress) -> SavedGameView {
        let id = AsText(progress.stored_id(game.identity.id));
        let title = game.title();
        match &game.scene {
            Scene::Accordion(deal) => SavedGameView {
                id,
                title,
                detail: format!("{}, {}", rules_name(deal.rules()), plural(deal.table.score(), "pile")),
                art: None,
                cards: deal.table.tops().iter().take(PREVIEW_CARDS).map(ToString::to_string).collect(),
            },
            Scene::Dinosaurs(puzzle) => SavedGameView {
                id,
                title,
                detail: format!("{} to go", plural(puzzle.board.unplaced().count(), "tile")),
                art: Some(islands::objective_card(&puzzle.board)),
                cards: Vec::new(),
            },
        }
    }
}
