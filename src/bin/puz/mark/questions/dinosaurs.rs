//! The Dinosaurs questions.

use std::sync::LazyLock;

use fastrand::Rng;
use puz::dinosaurs::{Board, COLUMNS, Cell, Fault, Orientation, Placement, Point, ROWS, Terrain, Tile};
use puz::random::PortableRng;

use crate::mark::questions::question::{About, Question, Rule, Task};

/// A wish that this many boards cannot meet is taken to be impossible.
const TRIES: usize = 60;

/// Every safe way to fill the board.
static FULL_BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let fill = |tiles: [Placement; 6]| tiles.into_iter().try_fold(Board::free(), Board::place).ok();
    Board::free().solutions().filter_map(|solution| fill(solution.placements())).collect()
});

/// A legal board of up to this many tiles: a part of a solution, or else one that may lead nowhere.
fn board(tiles: usize, is_solvable: bool, random: &mut Rng) -> Board {
    let full = FULL_BOARDS[random.index(..FULL_BOARDS.len())];
    (0..tiles).fold(Board::with_goal(full.shape()), |board, _| {
        let moves: Vec<Placement> = board
            .moves()
            .filter(|&placement| !is_solvable || full.tiles().any(|tile| tile == placement))
            .collect();
        random.choose(moves).and_then(|placement| board.place(placement).ok()).unwrap_or(board)
    })
}

/// The first of some boards that is wanted, or else any.
fn board_with(
    tiles: usize,
    is_solvable: bool,
    random: &mut Rng,
    is_wanted: impl Fn(&Board) -> bool,
) -> Board {
    (0..TRIES)
        .map(|_| board(tiles, is_solvable, random))
        .find(is_wanted)
        .unwrap_or_else(|| board(tiles, is_solvable, random))
}

pub(super) fn question(task: Task, index: usize, random: &mut Rng) -> Question {
    let (board, about) = match (Rule::of(task), task) {
        (Some(rule), _) => placement(rule, index, random),
        (None, Task::Island) => {
            let points = (0..=ROWS).flat_map(|y| (0..=COLUMNS).filter_map(move |x| Point::new(x, y)));
            // Water is half of the points, and is asked about a quarter of the time.
            let points: Vec<Point> = points.filter(|point| point.is_centre() == (index % 4 != 3)).collect();
            let point = points[index / 4 % points.len()];
            let is_wanted =
                |board: &Board| (board.terrain_at(point) == Terrain::Empty) == index.is_multiple_of(4);
            (board_with(random.index(1..=6), random.bool(), random, is_wanted), About::Island(point))
        }
        (None, Task::Candidates) => {
            let cells: Vec<Cell> = Cell::all().collect();
            let cell = cells[index % cells.len()];
            let is_wanted =
                |board: &Board| index.is_multiple_of(5) || board.candidates_at(cell).next().is_some();
            (board_with(random.index(..=4), random.bool(), random, is_wanted), About::Candidates(cell))
        }
        (None, _) => {
            let is_wanted = |board: &Board| index % 3 == 2 || board.solutions().count() > 1;
            (board_with([0, 1, 0, 2, 3, 1, 4][index % 7], true, random, is_wanted), About::Solutions)
        }
    };
    Question::Dinosaurs(board, about)
}

/// Each tile comes in each turn, once breaking the rule and once keeping it, where that can be.
fn placement(rule: Rule, index: usize, random: &mut Rng) -> (Board, About) {
    let (is_broken, tile, turn) =
        (index.is_multiple_of(2), Tile::ALL[index / 2 % 6], Orientation::ALL[index / 12 % 4]);
    let mut tries = 0;
    loop {
        let board = board(random.index(..=5), random.bool(), random);
        let is_wanted = |&placement: &Placement| {
            let faults: Vec<Fault> = board.placement_errors(placement).map(Fault::from).collect();
            faults.contains(&rule.fault) == is_broken
                && !faults.iter().any(|fault| rule.assumes_no.contains(fault))
        };
        let is_its_turn = |placement: &Placement| {
            tries > TRIES || (placement.tile(), placement.orientation()) == (tile, turn)
        };
        let free = Placement::all()
            .filter(is_its_turn)
            .filter(|placement| board.placement_of(placement.tile()).is_none());
        if let Some(placement) = random.choose(free.filter(is_wanted).collect::<Vec<_>>()) {
            return (board, About::Placement(rule, placement));
        }
        tries += 1;
    }
}
