//! Describes the designer's draft and its book for the page to draw or print. Every drawing is SVG.

use serde::Serialize;

use super::designer::Designer;
use super::game_view::{GameView, PlacementView};
use super::plain_english::describe_task;
use super::record_view::statements_to_play;
use crate::dinosaurs::{Board, Book, Entry, Level, Objective, Placement, Solution};
use crate::interpreter::book_title;
use crate::picture::{PageOptions, book_page, islands};
use crate::progress::Design;
use crate::scene::Scene;
use crate::text::plural;

const BRIDGES_PER_OBJECTIVE: usize = 6;
const ENTRIES_PER_PAGE: usize = 12;

/// Everything that the page shows in the designer.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DesignerView {
    /// The board with the laid tiles, or an empty board while bridges are being drawn.
    board: GameView,
    /// The drawn bridges, or `None` while tiles are being laid.
    sketch: Option<Vec<String>>,
    /// A sentence that says how the draft stands, or what to do next.
    verdict: String,
    /// The solutions of the draft's shape alone, from which starting tiles are chosen.
    tilings: Vec<Tiling>,
    /// The starting tiles that have been chosen.
    starting: Vec<PlacementView>,
    /// The drawing of the draft as a book would show it, if it is a puzzle.
    art: Option<String>,
    /// The number of the entry that the draft may replace.
    corrects: Option<u32>,
    can_undo: bool,
    can_redo: bool,
    book: BookView,
    /// The titles of all the stored books.
    books: Vec<String>,
}

/// One way to make the draft's shape with all six tiles.
#[derive(Serialize)]
struct Tiling {
    placements: Vec<PlacementView>,
    /// The fewest starting tiles that leave this tiling as the only solution.
    clues: Vec<PlacementView>,
    art: String,
}

/// One page of the book that the designer has open.
#[derive(Serialize)]
struct BookView {
    /// The book's name as it was typed.
    title: String,
    /// The book's file name, which ends in `.book`.
    name: String,
    /// The number of entries in the whole book.
    count: usize,
    /// The index of the page that is shown.
    page: usize,
    /// The number of pages, which is at least 1.
    pages: usize,
    /// The entries on this page.
    entries: Vec<Thumbnail>,
    /// The statements that start playing the book.
    play: String,
}

/// One entry of a book, with its drawing.
#[derive(Serialize)]
struct Thumbnail {
    number: u32,
    level: Level,
    art: String,
}

fn placement_views(placements: impl IntoIterator<Item = Placement>) -> Vec<PlacementView> {
    placements.into_iter().map(PlacementView::from).collect()
}

impl DesignerView {
    pub(super) fn new(designer: &Designer) -> DesignerView {
        let draft = &designer.draft;
        let objective = draft.objective();
        let board = if draft.is_drawn { Scene::free_board() } else { Scene::Dinosaurs(draft.game()) };
        DesignerView {
            board: GameView::from(&board).with_title("design a puzzle".to_owned()),
            sketch: draft.is_drawn.then(|| draft.bridges.iter().map(|bridge| bridge.0.to_string()).collect()),
            verdict: objective.map_or_else(|| describe_unfinished(draft), describe_objective),
            tilings: tilings(draft),
            starting: objective
                .map(|objective| placement_views(objective.board().tiles()))
                .unwrap_or_default(),
            art: designer.draft_as_entry(1).map(|entry| islands::objective_card(&entry.objective.board())),
            corrects: draft.corrects,
            can_undo: designer.can_undo(),
            can_redo: designer.can_redo(),
            book: book_view(designer),
            books: designer.progress.load_books().keys().map(|name| book_title(name).to_owned()).collect(),
        }
    }
}

/// Says what to do next to a draft whose shape is not complete.
fn describe_unfinished(draft: &Design) -> String {
    if !draft.is_drawn {
        return describe_task(&Scene::Dinosaurs(draft.game()));
    }

    let drawn = draft.bridges.len();
    if drawn > BRIDGES_PER_OBJECTIVE {
        let excess = plural(drawn - BRIDGES_PER_OBJECTIVE, "bridge");
        format!("That is {excess} too many. Tap one to take it away.")
    } else {
        format!("Tap the squares that have a bridge. It takes six, and you have {drawn}.")
    }
}

/// Says how many solutions an objective has and how hard it is, or why it is no puzzle.
fn describe_objective(objective: Objective) -> String {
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

/// Returns every tiling of the draft's shape. The one that the player has laid comes first.
fn tilings(draft: &Design) -> Vec<Tiling> {
    let Some(bare) = draft.bare_objective().map(|objective| objective.board()) else { return Vec::new() };
    let mut solutions: Vec<Solution> = bare.solutions().collect();
    let laid = draft.game().board;
    solutions.sort_by_key(|solution| !solution.placements().into_iter().eq(laid.tiles()));

    let tiling = |solution: Solution| {
        let full = solution.placements().into_iter().try_fold(bare, Board::place).ok()?;
        Some(Tiling {
            placements: placement_views(solution.placements()),
            clues: placement_views(full.clues()?),
            art: islands::objective_card(&full),
        })
    };
    solutions.into_iter().filter_map(tiling).collect()
}

fn book_view(designer: &Designer) -> BookView {
    let book = designer.book();
    let name = designer.book_name();
    let pages = book.entries().len().div_ceil(ENTRIES_PER_PAGE).max(1);
    let page = designer.page.min(pages - 1);

    let thumbnail = |entry: &Entry| Thumbnail {
        number: entry.number,
        level: entry.level,
        art: islands::objective_card(&entry.objective.board()),
    };
    BookView {
        title: designer.draft.book.clone(),
        count: book.entries().len(),
        page,
        pages,
        entries: book.entries().skip(page * ENTRIES_PER_PAGE).take(ENTRIES_PER_PAGE).map(thumbnail).collect(),
        play: statements_to_play(&name, &book, &designer.progress),
        name,
    }
}

/// Returns the designer's book as an HTML page to print. A draft that is not in the book yet is included:
/// in the place of the entry that it corrects, or else last.
pub(super) fn printable_book(designer: &Designer) -> String {
    let book = designer.book();
    let number = designer.draft.corrects.unwrap_or(book.next_number());
    let is_new = |draft: &Entry| book.entries().all(|entry| entry.objective != draft.objective);
    let draft = designer.draft_as_entry(number).filter(is_new);

    let title = format!("Dinosaurs: {}", book_title(&designer.book_name()));
    book_page(
        &Book::from_entries(book.entries().copied().chain(draft)),
        PageOptions { title: &title, is_large: false, has_solutions: true },
    )
}
