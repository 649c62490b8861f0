//! Describes the designer's draft and its book for the page to draw or print. Every drawing is SVG.

use serde::Serialize;

use super::designer::Designer;
use super::game_view::{GameView, PlacementView};
use super::link;
use super::plain_english::describe_task;
use super::record_view::statements_to_play;
use crate::dinosaurs::{Board, Book, Entry, Game, Level, Objective, Placement, Shape, Solution};
use crate::interpreter::book_title;
use crate::lang::quoted;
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
    /// The board with the laid tiles.
    board: GameView,
    /// The drawing of the draft's shape, which goes under the laid tiles.
    floor_art: String,
    /// The bridges of the draft's shape, or `None` while tiles are being laid.
    sketch: Option<Vec<String>>,
    /// A sentence that says how the draft stands, or what to do next.
    verdict: String,
    /// The solutions of the draft's shape alone, from which starting tiles are chosen. There are none
    /// until the player has laid one or asked for one.
    tilings: Vec<Tiling>,
    /// The starting tiles that have been chosen.
    starting: Vec<PlacementView>,
    /// The drawing of the draft as a book would show it, if it is a puzzle.
    art: Option<String>,
    /// The part after `#` of a link to the draft, if it is a puzzle.
    link: Option<String>,
    /// The statements that play the draft as one of the book's puzzles, if the book has it.
    play: Option<String>,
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
#[serde(rename_all = "camelCase")]
struct Tiling {
    /// Whether this is the tiling that lies on the board.
    is_laid: bool,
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
        let puzzle = designer.draft_as_entry(1).map(|entry| entry.objective);
        let bridges = || draft.shape().connections().map(|bridge| bridge.to_string()).collect();
        DesignerView {
            board: GameView::from(&Scene::Dinosaurs(draft.game())).with_title("design a puzzle".to_owned()),
            floor_art: islands::floor(draft.shape()),
            sketch: draft.is_drawn.then(bridges),
            verdict: describe_draft(draft),
            tilings: designer.shown_solution_shape().map(|shape| tilings(shape, draft)).unwrap_or_default(),
            starting: placement_views(draft.starting_tiles()),
            art: puzzle.map(|puzzle| islands::objective_card(&puzzle.board())),
            link: puzzle.map(|puzzle| link::encode(&Scene::Dinosaurs(Game::new(Some(puzzle))))),
            play: puzzle.and_then(|puzzle| statements_to_play_entry(designer, puzzle)),
            corrects: draft.corrects,
            can_undo: designer.can_undo(),
            can_redo: designer.can_redo(),
            book: book_view(designer),
            books: designer.progress.load_books().keys().map(|name| book_title(name).to_owned()).collect(),
        }
    }
}

/// Returns the statements that start `puzzle` by its number in the designer's book, if it is there.
fn statements_to_play_entry(designer: &Designer, puzzle: Objective) -> Option<String> {
    let number = designer.book().entries().find(|entry| entry.objective == puzzle)?.number;
    Some(format!("book {}; objective {number}", quoted(&designer.book_name())))
}

/// Says how the draft stands, or what to do next.
fn describe_draft(draft: &Design) -> String {
    // Five tiles may make six bridges, but whoever is laying tiles on a bare board means to lay the last.
    let is_still_laying = !draft.is_drawn && !draft.has_drawing() && !draft.is_full();
    match draft.objective() {
        Some(objective) if !is_still_laying => describe_objective(objective),
        _ if draft.is_drawn => describe_bridge_count(draft.shape().connections().count()),
        _ => describe_task(&Scene::Dinosaurs(draft.game())),
    }
}

/// Says what to do next to a drawing that has too few bridges, or too many.
fn describe_bridge_count(drawn: usize) -> String {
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
        None if Board::with_goal(objective.goal()).solutions().next().is_some() => {
            "No solution starts with these tiles. Move one, or take it back.".to_owned()
        }
        None => "The tiles cannot make this shape. Move a bridge.".to_owned(),
    }
}

/// Returns every tiling of `shape`, in the order by which `Edit::Solution` counts them.
fn tilings(shape: Shape, draft: &Design) -> Vec<Tiling> {
    let bare = Board::with_goal(shape);
    let laid = draft.game().board;

    let tiling = |solution: Solution| {
        let full = solution.placements().into_iter().try_fold(bare, Board::place).ok()?;
        Some(Tiling {
            is_laid: full.tiles().eq(laid.tiles()),
            placements: placement_views(solution.placements()),
            clues: placement_views(full.clues()?),
            art: islands::objective_card(&full),
        })
    };
    bare.solutions().filter_map(tiling).collect()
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
/// in the place of the entry that it corrects, or else last. A draft that is printed alone has its solution
/// only if that is on show.
pub(super) fn printable_book(designer: &Designer) -> String {
    let book = designer.book();
    let number = designer.draft.corrects.unwrap_or(book.next_number());
    let is_new = |draft: &Entry| book.entries().all(|entry| entry.objective != draft.objective);
    let draft = designer.draft_as_entry(number).filter(is_new);

    let has_solutions = book.entries().len() > 0 || designer.shown_solution_shape().is_some();

    let title = format!("Dinosaurs: {}", book_title(&designer.book_name()));
    book_page(
        &Book::from_entries(book.entries().copied().chain(draft)),
        PageOptions { title: &title, is_large: false, has_solutions },
    )
}
