use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;
use puz::dinosaurs::{Board, Book, Cell, Connection, Hint, Objective, Placement, PlacementError, Tile};

use crate::generated::{board, seeded_config};
use crate::sandbox::eval;

fn refusal_on_an_empty_board(placement: Placement) -> Option<PlacementError> {
    Board::free().place(placement).err()
}

fn tilings(fitting: &[(Placement, Vec<Cell>)], tiles: &[Tile], covered: &[Cell]) -> u32 {
    let Some((&tile, rest)) = tiles.split_first() else { return 1 };
    let free = fitting.iter().filter(|(placement, cells)| {
        placement.tile() == tile && !cells.iter().any(|cell| covered.contains(cell))
    });
    free.map(|(_, cells)| tilings(fitting, rest, &[covered, cells].concat())).sum()
}

#[test]
fn placements_and_tilings_have_the_reference_counts() {
    assert_eq!(Placement::all().count(), 288);
    let on_board = Placement::all()
        .filter(|&placement| refusal_on_an_empty_board(placement) != Some(PlacementError::OffBoard));
    assert_eq!(on_board.count(), 204);
    let fitting: Vec<_> =
        Board::free().moves().map(|placement| (placement, placement.cells().collect())).collect();
    assert_eq!(fitting.len(), 102);
    assert_eq!(tilings(&fitting, &Tile::ALL, &[]), 7920);

    let mut shapes = BTreeMap::new();
    for solution in Board::free().solutions() {
        let solved = solution.placements().into_iter().try_fold(Board::free(), Board::place).unwrap();
        *shapes.entry(solved.shape()).or_insert(0) += 1;
    }
    assert_eq!((shapes.values().sum::<usize>(), shapes.len()), (304, 216));
    assert_eq!(
        [1, 2, 3, 4, 5].map(|ways| shapes.values().filter(|&&count| count == ways).count()),
        [148, 54, 10, 2, 2]
    );
}

fn backtrack(board: Board, every: &[Placement], found: &mut BTreeSet<String>) {
    let Some(tile) = board.unplaced().next() else {
        found.insert(board.tiles().map(|placement| placement.to_string()).collect());
        return;
    };
    let next = every
        .iter()
        .filter(|placement| placement.tile() == tile)
        .filter_map(|&placement| board.place(placement).ok());
    next.for_each(|board| backtrack(board, every, found));
}

#[test]
fn the_solver_agrees_with_backtracking_on_every_choice_of_six_connections() {
    let every: Vec<Placement> = Placement::all().collect();
    let choices: Vec<u16> = (0..1 << 12).filter(|cells: &u16| cells.count_ones() == 6).collect();
    assert_eq!(choices.len(), 924);
    for cells in choices {
        let chosen = Cell::all().enumerate().filter(|(index, _)| cells >> index & 1 == 1);
        let connections: Vec<Connection> = chosen.map(|(_, cell)| cell.connection()).collect();
        let board = Objective::new(&connections, &[]).unwrap().board();
        let mut found = BTreeSet::new();
        backtrack(board, &every, &mut found);
        assert_eq!(
            board.solutions().map(|solution| solution.to_string()).collect::<Vec<_>>(),
            Vec::from_iter(found)
        );
    }
}

fn follow_hints(mut board: Board) -> Board {
    // One removal and six placements are the most that can be needed.
    for _ in 0..7 {
        board = match board.hint() {
            Some(Hint::Place(placement, _)) => board.place(placement).unwrap(),
            Some(Hint::Remove(tiles)) => tiles.into_iter().try_fold(board, Board::remove).unwrap(),
            _ => board,
        };
    }
    board
}

#[test]
fn hints_solve_every_reachable_position_of_every_built_in_objective() {
    let mut pending: Vec<Board> = Book::built_in().entries().map(|entry| entry.objective.board()).collect();
    let mut seen = HashSet::new();
    while let Some(board) = pending.pop() {
        assert!(follow_hints(board).is_solved(), "{board:?}");
        pending.extend(
            board.moves().map(|placement| board.place(placement).unwrap()).filter(|&next| seen.insert(next)),
        );
    }
    assert!(seen.len() > 10_000);
}

#[test]
fn a_hint_says_what_forces_it() {
    eval("objective 1; hint").prints("place c22E\n").says("only tile c fits cell (2,2)").exits(0);
    eval("objective 001120112031403111021122").exits(0).says("no solution");
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn a_placement_is_legal_exactly_when_it_is_listed(board in board()) {
        let legal = Placement::all().filter(|&placement| board.place(placement).is_ok_and(|after| after != board));
        let listed: Vec<String> = board.moves().map(|placement| placement.to_string()).collect();
        prop_assert!(listed.is_sorted());
        prop_assert_eq!(legal.map(|placement| placement.to_string()).collect::<Vec<_>>(), listed);
    }

    #[test]
    fn no_fewer_tiles_lead_out_of_a_dead_end(board in board()) {
        let is_way_out = |subset: &u8| {
            let mut chosen = Tile::ALL.into_iter().filter(|&tile| subset >> tile as u8 & 1 == 1);
            chosen.try_fold(board, Board::remove).is_ok_and(|board| board.solutions().next().is_some())
        };
        let fewest = (0..64).filter(is_way_out).map(u8::count_ones).min().unwrap();
        let hinted = if let Some(Hint::Remove(tiles)) = board.hint() { tiles.len() } else { 0 };
        prop_assert_eq!(hinted, fewest as usize);
    }
}
