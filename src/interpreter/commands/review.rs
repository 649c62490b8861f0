//! Works out how a game was lost, for the `review` statement and for the note at the end of a game.

use super::accordion_search::{count_rows, search_within};
use super::next_game;
use crate::accordion::{self, InterruptedError, Question, Solvable, Table};
use crate::dinosaurs;
use crate::interpreter::errors::StatementError;
use crate::interpreter::{Context, Finding, LosingMove, Note, Review};
use crate::lang::Status;
use crate::scene::Scene;

/// The budget of a search that the user has not asked for, which must take only a moment.
const QUICK_SEARCH_BUDGET: u64 = 2_000_000;

/// Returns the move that lost `game`, which must be lost, or `None` if it was lost from the deal.
///
/// A lost game stays lost, so a binary search finds the move. With 8 moves made, it searches the position
/// after 4. If that is winnable it tries 6, and if that is lost it tries 5. If that is winnable, move 6
/// lost the game. A position that cannot be decided within `max_positions` is treated as winnable, and
/// the result may then be marked as uncertain.
fn find_losing_move(
    game: &accordion::Game,
    max_positions: u64,
    context: &mut Context<'_>,
) -> Result<Option<Box<LosingMove>>, InterruptedError> {
    // A flip loses nothing, so only the moves count.
    let moves: Vec<_> =
        game.line.iter().enumerate().filter_map(|(index, step)| Some((index, step.as_move()?))).collect();

    // The game is lost after `lost` moves, and not known to be after fewer than `open`.
    let mut open = 0;
    let mut lost = moves.len();
    let mut losing_move = None;
    while open < lost {
        let middle = open + (lost - open) / 2;
        let (steps_before, mv) = moves[middle];
        let before = game.rewound(steps_before);
        let analysis = search_within(&before.table, Question::Solvable, max_positions, context)?;
        if analysis.solvable == Solvable::No {
            lost = middle;
            continue;
        }

        open = middle + 1;
        let is_certain = analysis.solvable == Solvable::Yes;
        let saving = analysis.steps(before.table).first().copied().filter(|_| is_certain);
        let undos = context.state.games.undos_back_to(steps_before);
        losing_move =
            Some(Box::new(LosingMove { before, mv, number: open, is_certain, saving_step: saving, undos }));
    }
    Ok(losing_move)
}

/// Returns a note that says which move lost `game`, or that it was lost from the deal.
pub(super) fn loss_note(
    game: &accordion::Game,
    max_positions: u64,
    context: &mut Context<'_>,
) -> Result<Note, InterruptedError> {
    Ok(find_losing_move(game, max_positions, context)?.map_or(Note::LostFromTheStart, Note::LostBy))
}

/// Returns a note for a game that is solved, or for an Accordion game that has no moves left. Naming the
/// move that lost the game counts as help.
pub(crate) fn game_over_note(context: &mut Context<'_>) -> Option<Note> {
    let scene = context.state.games.scene(None)?;
    match (scene, scene.status()) {
        (Scene::Dinosaurs(game), Status::Solved) if game.objective.is_none() => Some(Note::FullBoard),
        (_, Status::Solved) => {
            Some(Note::Won { is_next_winnable: next_game::is_next_winnable(context.state) })
        }
        (Scene::Accordion(game), Status::Stuck) => {
            let note = loss_note(&game, QUICK_SEARCH_BUDGET, context).ok()?;
            if matches!(note, Note::LostBy(_)) {
                context.mark_helped(scene.game());
            }
            Some(note)
        }
        _ => None,
    }
}

/// Reviews the current game, which counts as help.
pub(super) fn review(context: &mut Context<'_>) -> Result<Review, StatementError> {
    let scene = context.state.games.require_scene(None)?;
    context.mark_helped(scene.game());
    let game = match scene {
        Scene::Accordion(game) => game,
        Scene::Dinosaurs(game) => return Ok(Review { scene, best: None, finding: review_dinosaurs(&game) }),
    };
    let best = search_within(&game.rewound(0).table, Question::Best, u64::MAX, context)?;
    let finding = match search_within(&game.table, Question::Solvable, u64::MAX, context)?.solvable {
        _ if game.table.is_won() => Finding::Won,
        Solvable::Yes => Finding::Winnable,
        Solvable::Unknown => Finding::Undecided,
        Solvable::No => match find_losing_move(&game, u64::MAX, context)? {
            Some(losing_move) => Finding::LostBy(losing_move),
            None => explain_unwinnable_deal(&game.rewound(0).table, context)?,
        },
    };
    Ok(Review { scene, best: Some(best), finding })
}

/// Returns a short reason why a deal cannot be won, or if there is none the number of its positions.
fn explain_unwinnable_deal(deal: &Table, context: &mut Context<'_>) -> Result<Finding, InterruptedError> {
    match deal.obstacle() {
        Some(obstacle) => Ok(Finding::Blocked(obstacle)),
        None => Ok(Finding::Exhausted(count_rows(deal, QUICK_SEARCH_BUDGET, context)?)),
    }
}

/// Finds the first placement, if any, after which the board had no solution.
fn review_dinosaurs(game: &dinosaurs::Game) -> Finding {
    let played = game.played();
    let after = |tiles: usize| game.restarted().after(&played[..tiles]).board;
    match (0..=played.len()).find(|&tiles| after(tiles).solutions().next().is_none()) {
        None if game.board.is_solved() => Finding::Won,
        None => Finding::Winnable,
        Some(0) => Finding::NoSolution,
        Some(number) => {
            let before = after(number - 1);
            let since = played[number - 1..].to_vec();
            let mut placements = before.solutions().flat_map(|solution| solution.placements());
            let right = placements.find(|right| right.tile() == since[0].tile());
            Finding::Misplaced { number, since, right }
        }
    }
}
