//! The player's record, which the page asks for only when it shows it.

use serde::Serialize;

use super::words;
use crate::dinosaurs::{Book, Entry, Level};
use crate::engine::Engine;
use crate::interpreter::{
    BUILT_IN_BOOK, DealResults, FileSystem, Monitor, PlayerHistory, SavedGame, book_title,
};
use crate::lang::quoted;
use crate::picture::islands;
use crate::progress::Progress;
use crate::scene::Scene;
use crate::text::plural;

/// Of a larger book, the grid shows only the start.
const MAX_TICKS: usize = 1000;

#[derive(Serialize)]
pub(super) struct RecordView {
    standings: Vec<NamedStanding>,
    /// The title of the book in use, and its objectives.
    book: String,
    ticks: Vec<Tick>,
    /// The number of the one to play next.
    next: Option<u32>,
    books: Vec<Choice>,
    left: Vec<SavedGameView>,
}

#[derive(Serialize)]
struct NamedStanding {
    rules: String,
    #[serde(flatten)]
    standing: DealResults,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tick {
    number: u32,
    level: Level,
    is_solved: bool,
    is_unaided: bool,
    is_current: bool,
}

#[derive(Serialize)]
struct Choice {
    title: String,
    statement: String,
}

#[derive(Serialize)]
struct SavedGameView {
    title: String,
    detail: String,
    /// A board's drawing, or a deal's first few cards.
    art: Option<String>,
    cards: Vec<String>,
}

/// The statements that take up a book at its first puzzle that is not solved.
pub(super) fn to_play(name: &str, book: &Book, progress: &Progress) -> String {
    let first = progress.first_to_play(book).or(book.entries().next());
    format!("book {}; objective {}", quoted(name), first.map_or(1, |entry| entry.number))
}

fn left(game: &SavedGame) -> SavedGameView {
    let (detail, art, cards) = match &game.scene {
        Scene::Accordion(deal) => (
            format!("{}, {}", words::rules(deal.rules()), plural(deal.table.score(), "pile")),
            None,
            deal.table.tops().iter().take(3).map(ToString::to_string).collect(),
        ),
        Scene::Dinosaurs(puzzle) => (
            format!("{} to go", plural(puzzle.board.unplaced().count(), "tile")),
            Some(islands::card(&puzzle.board)),
            Vec::new(),
        ),
    };
    SavedGameView { title: game.title(), detail, art, cards }
}

pub(super) fn record(engine: &Engine<impl FileSystem, impl Monitor>, progress: &Progress) -> RecordView {
    let record = progress.record();
    let current =
        engine.games().dinosaurs().filter(|game| !game.board.is_solved()).and_then(|game| game.objective);
    let tick = |entry: &Entry| {
        let solved = record.solved.get(&entry.objective);
        Tick {
            number: entry.number,
            level: entry.level,
            is_solved: solved.is_some(),
            is_unaided: solved == Some(&true),
            is_current: current == Some(entry.objective),
        }
    };
    let choice = |name: String| Choice {
        title: book_title(&name).to_owned(),
        statement: format!("book {}", quoted(&name)),
    };
    RecordView {
        book: engine.book_title().unwrap_or(book_title(BUILT_IN_BOOK)).to_owned(),
        ticks: engine.book().entries().take(MAX_TICKS).map(tick).collect(),
        next: progress.first_to_play(engine.book()).map(|entry| entry.number),
        books: [BUILT_IN_BOOK.to_owned()]
            .into_iter()
            .chain(progress.books().into_keys())
            .map(choice)
            .collect(),
        left: engine.left_games().iter().map(left).collect(),
        standings: record
            .standings
            .into_iter()
            .map(|standing| NamedStanding { rules: words::rules(standing.rules), standing })
            .collect(),
    }
}
