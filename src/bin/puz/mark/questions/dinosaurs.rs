//! Generates the Dinosaurs questions.
//!
//! A question's `index` steps through the tiles, orientations, points or cells, so that a set covers
//! them evenly. The board around the question is drawn at random.

use std::sync::LazyLock;

use fastrand::Rng;
use puz::dinosaurs::{Board, COLUMNS, Cell, Fault, Orientation, Placement, Point, ROWS, Terrain, Tile};
use puz::random::PortableRng;

use super::question::{BoardQuery, PlacementRule, Question};
use crate::mark::task::Task;

/// How many boards are drawn before a wanted property is taken to be impossible.
const MAX_ATTEMPTS: usize = 60;

/// Every legal way to fill the board.
static FULL_BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let fill = |tiles: [Placement; 6]| tiles.into_iter().try_fold(Board::free(), Board::place).ok();
    Board::free().solutions().filter_map(|solution| fill(solution.placements())).collect()
});

/// Where the tiles of a random board come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tiles {
    /// They are a part of one solution, so the board can be finished.
    FromSolution,
    /// Each is legal, but the board may be a dead end.
    AnyLegal,
}

impl Tiles {
    fn either(random: &mut Rng) -> Tiles {
        if random.bool() { Tiles::FromSolution } else { Tiles::AnyLegal }
    }
}

/// Generates one question of a Dinosaurs task.
pub(super) fn question(task: Task, index: usize, random: &mut Rng) -> Question {
    if let Some(rule) = PlacementRule::of(task) {
        return placement_question(rule, index, random);
    }
    match task {
        Task::ToOrientation => Question::ToOrientation(placement_on_board(index, random)),
        Task::ToLocation => Question::ToLocation(placement_on_board(index, random)),
        Task::Island => island_question(index, random),
        Task::Candidates => candidates_question(index, random),
        _ => solutions_question(index, random),
    }
}

/// Draws a placement that lies on the board. The first faces east and is not at (0,0), so that the
/// skeleton's stubs fail even a set of one question.
fn placement_on_board(index: usize, random: &mut Rng) -> Placement {
    let orientation = Orientation::ALL[(index + 1) % 4];
    let is_wanted = |placement: &Placement| {
        placement.orientation() == orientation
            && placement.cells().count() == 2
            && (index > 0 || placement.position() != (0, 0))
    };
    let placements: Vec<Placement> = Placement::all().filter(is_wanted).collect();
    placements[random.index(..placements.len())]
}

/// Asks in turn about an empty island, two with a dinosaur, and water.
fn island_question(index: usize, random: &mut Rng) -> Question {
    let is_land = index % 4 != 3;
    let all_points = (0..=ROWS).flat_map(|y| (0..=COLUMNS).filter_map(move |x| Point::new(x, y)));
    let points: Vec<Point> = all_points.filter(|point| point.is_centre() == is_land).collect();
    let point = points[index / 4 % points.len()];

    let is_wanted = |board: &Board| (board.terrain_at(point) == Terrain::Empty) == index.is_multiple_of(4);
    let board = board_where(random.index(1..=6), Tiles::either(random), random, is_wanted);
    Question::Board(board, BoardQuery::Island(point))
}

/// Asks about each cell in turn, and four times in five on a board where the cell has a candidate.
fn candidates_question(index: usize, random: &mut Rng) -> Question {
    let cells: Vec<Cell> = Cell::all().collect();
    let cell = cells[index % cells.len()];
    let is_wanted = |board: &Board| index.is_multiple_of(5) || board.candidates_at(cell).next().is_some();
    let board = board_where(random.index(..=4), Tiles::either(random), random, is_wanted);
    Question::Board(board, BoardQuery::Candidates(cell))
}

/// Asks two times in three about a board that has several solutions, if one is soon found.
fn solutions_question(index: usize, random: &mut Rng) -> Question {
    let tile_count = [0, 1, 0, 2, 3, 1, 4][index % 7];
    let is_wanted = |board: &Board| index % 3 == 2 || board.solutions().count() > 1;
    Question::Board(board_where(tile_count, Tiles::FromSolution, random, is_wanted), BoardQuery::Solutions)
}

/// Asks about each tile in each orientation, once breaking the rule and once keeping it. Where that
/// cannot be done, any other tile or orientation takes its place.
fn placement_question(rule: PlacementRule, index: usize, random: &mut Rng) -> Question {
    let must_break_rule = index.is_multiple_of(2);
    let tile = Tile::ALL[index / 2 % 6];
    let orientation = Orientation::ALL[index / 12 % 4];

    let mut attempts = 0;
    loop {
        let board = random_board(random.index(..=5), Tiles::either(random), random);
        let is_due = |placement: &Placement| {
            attempts > MAX_ATTEMPTS || (placement.tile() == tile && placement.orientation() == orientation)
        };
        let has_wanted_faults = |&placement: &Placement| {
            let faults: Vec<Fault> = board.placement_errors(placement).map(Fault::from).collect();
            faults.contains(&rule.fault) == must_break_rule
                && !faults.iter().any(|fault| rule.excluded.contains(fault))
        };
        let choices: Vec<Placement> = Placement::all()
            .filter(is_due)
            .filter(|placement| board.placement_of(placement.tile()).is_none())
            .filter(has_wanted_faults)
            .collect();
        if let Some(placement) = random.choose(choices) {
            return Question::Board(board, BoardQuery::Placement(rule, placement));
        }
        attempts += 1;
    }
}

/// Draws an objective, and a legal board for it with up to `tile_count` tiles.
fn random_board(tile_count: usize, tiles: Tiles, random: &mut Rng) -> Board {
    let solution = FULL_BOARDS[random.index(..FULL_BOARDS.len())];
    let is_allowed =
        |&placement: &Placement| tiles == Tiles::AnyLegal || solution.tiles().any(|tile| tile == placement);

    let mut board = Board::with_goal(solution.shape());
    for _ in 0..tile_count {
        let moves: Vec<Placement> = board.moves().filter(is_allowed).collect();
        board = random.choose(moves).and_then(|placement| board.place(placement).ok()).unwrap_or(board);
    }
    board
}

/// Draws boards until one is wanted, or returns any if none soon is.
fn board_where(
    tile_count: usize,
    tiles: Tiles,
    random: &mut Rng,
    is_wanted: impl Fn(&Board) -> bool,
) -> Board {
    let mut draw = || random_board(tile_count, tiles, random);
    (0..MAX_ATTEMPTS).map(|_| draw()).find(is_wanted).unwrap_or_else(draw)
}
