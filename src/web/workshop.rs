//! What the page shows of the designer's draft and book.

use serde::Serialize;

use super::designer::Designer;
use super::record::to_play;
use super::view::{GameView, PlacementView};
use super::words;
use crate::dinosaurs::{Board, Book, Entry, Level, Objective, Placement, Solution};
use crate::interpreter::book_title;
use crate::picture::{PageOptions, book_page, islands};
use crate::progress::Design;
use crate::scene::Scene;
use crate::text::plural;

const BRIDGES: usize = 6;
const ENTRIES_PER_PAGE: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DesignerView {
    board: GameView,
    /// The bridges, while they are being drawn.
    sketch: Option<Vec<String>>,
    /// How the draft stands, or what to do next.
    verdict: String,
    /// The solutions of the shape alone, from which starting tiles are chosen.
    tilings: Vec<Tiling>,
    starting: Vec<PlacementView>,
    /// The draft as its card in a book, if it is a puzzle.
    art: Option<String>,
    corrects: Option<u32>,
    can_undo: bool,
    can_redo: bool,
    book: BookView,
    books: Vec<String>,
}

#[derive(Serialize)]
struct Tiling {
    placements: Vec<PlacementView>,
    /// The fewest that leave it as the only solution.
    clues: Vec<PlacementView>,
    art: String,
}

#[derive(Serialize)]
struct BookView {
    /// As it was typed, and as a file's name.
    title: String,
    name: String,
    count: usize,
    page: usize,
    pages: usize,
    entries: Vec<Thumbnail>,
    /// The statements that play it.
    play: String,
}

#[derive(Serialize)]
struct Thumbnail {
    number: u32,
    level: Level,
    art: String,
}

fn laid(placements: impl IntoIterator<Item = Placement>) -> Vec<PlacementView> {
    placements.into_iter().map(PlacementView::from).collect()
}

impl DesignerView {
    pub(super) fn of(designer: &Designer) -> DesignerView {
        let (draft, objective) = (&designer.draft, designer.draft.objective());
        let board = if draft.is_drawn { Scene::free_board() } else { Scene::Dinosaurs(draft.game()) };
        DesignerView {
            board: GameView::from(&board).titled("design a puzzle".to_owned()),
            sketch: draft.is_drawn.then(|| draft.bridges.iter().map(|bridge| bridge.0.to_string()).collect()),
            verdict: objective.map_or_else(|| unfinished(draft), verdict),
            tilings: tilings(draft),
            starting: objective.map(|objective| laid(objective.board().tiles())).unwrap_or_default(),
            art: designer.entry(1).map(|entry| islands::card(&entry.objective.board())),
            corrects: draft.corrects,
            can_undo: designer.can_undo(),
            can_redo: designer.can_redo(),
            book: book_view(designer),
            books: designer.progress.books().keys().map(|name| book_title(name).to_owned()).collect(),
        }
    }
}

fn unfinished(draft: &Design) -> String {
    match draft.bridges.len() {
        _ if !draft.is_drawn => words::task(&Scene::Dinosaurs(draft.game())),
        drawn if drawn > BRIDGES => {
            format!("That is {} too many. Tap one to take it away.", plural(drawn - BRIDGES, "bridge"))
        }
        drawn => format!("Tap the squares that have a bridge. It takes six, and you have {drawn}."),
    }
}

fn verdict(objective: Objective) -> String {
    let board = objective.board();
    match board.difficulty() {
        _ if board.is_solved() => "With every tile down from the start, it is no puzzle.".to_owned(),
        Some(difficulty) => format!(
            "It has {}, and difficulty {} ({}).",
            plural(board.solutions().count(), "solution"),
            difficulty.rounded(),
            difficulty.level()
        ),
        None => "The tiles cannot make this shape. Move a bridge.".to_owned(),
    }
}

/// The one that is laid comes first.
fn tilings(draft: &Design) -> Vec<Tiling> {
    let Some(bare) = draft.bare_objective().map(|objective| objective.board()) else { return Vec::new() };
    let mut solutions: Vec<Solution> = bare.solutions().collect();
    let own = draft.game().board;
    solutions.sort_by_key(|solution| !solution.placements().into_iter().eq(own.tiles()));
    let tiling = |solution: Solution| {
        let full = solution.placements().into_iter().try_fold(bare, Board::place).ok()?;
        Some(Tiling {
            placements: laid(solution.placements()),
            clues: laid(full.clues()?),
            art: islands::card(&full),
        })
    };
    solutions.into_iter().filter_map(tiling).collect()
}

fn book_view(designer: &Designer) -> BookView {
    let (book, name) = (designer.book(), designer.book_name());
    let pages = book.entries().len().div_ceil(ENTRIES_PER_PAGE).max(1);
    let page = designer.page.min(pages - 1);
    let thumbnail = |entry: &Entry| Thumbnail {
        number: entry.number,
        level: entry.level,
        art: islands::card(&entry.objective.board()),
    };
    BookView {
        title: designer.draft.book.clone(),
        count: book.entries().len(),
        page,
        pages,
        entries: book.entries().skip(page * ENTRIES_PER_PAGE).take(ENTRIES_PER_PAGE).map(thumbnail).collect(),
        play: to_play(&name, &book, &designer.progress),
        name,
    }
}

/// The book as a page to print. A draft that it does not have yet comes last, or in the place that it corrects.
pub(super) fn printed(designer: &Designer) -> String {
    let book = designer.book();
    let draft = designer.entry(designer.draft.corrects.unwrap_or(book.next_number()));
    let draft = draft.filter(|draft| book.entries().all(|entry| entry.objective != draft.objective));
    let title = format!("Dinosaurs: {}", book_title(&designer.book_name()));
    book_page(
        &Book::of(book.entries().copied().chain(draft)),
        PageOptions { title: &title, is_large: false, has_solutions: true },
    )
}
