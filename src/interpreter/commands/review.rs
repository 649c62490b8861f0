//! `nudge` and `review`, and what a player is told when a game ends.

use super::accordion_search::{best_line, count_rows, search_within};
use super::next_game;
use crate::accordion;
use crate::accordion::{InterruptedError, Question, Solvable, Step, Table};
use crate::dinosaurs::{self, Constraint, Hint};
use crate::interpreter::errors::StatementError;
use crate::interpreter::{Context, Finding, LosingMove, Note, Nudge, Review};
use crate::lang::Status;
use crate::scene::Scene;

/// What a search may spend that nobody has asked for: a moment.
const QUICK_SEARCH_BUDGET: u64 = 2_000_000;

/// The move that lost a lost game, unless the deal did. What is lost stays lost, so halving finds it.
fn find_losing_move(
    game: &accordion::Game,
    max_positions: u64,
    context: &mut Context<'_>,
) -> Result<Option<Box<LosingMove>>, InterruptedError> {
    // A flip loses nothing, so only the moves count.
    let moves: Vec<_> =
        game.line.iter().enumerate().filter_map(|(index, step)| Some((index, step.as_move()?))).collect();
    // The game is lost after `lost` moves, and not known to be after fewer than `open`.
    let (mut open, mut lost, mut losing_move) = (0, moves.len(), None);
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
        losing_move = Some(Box::new(LosingMove { before, mv, number: open, is_certain, saving, undos }));
    }
    Ok(losing_move)
}

pub(super) fn loss_note(
    game: &accordion::Game,
    max_positions: u64,
    context: &mut Context<'_>,
) -> Result<Note, InterruptedError> {
    Ok(find_losing_move(game, max_positions, context)?.map_or(Note::LostFromTheStart, Note::LostBy))
}

pub(crate) fn remark_on_ending(context: &mut Context<'_>) -> Option<Note> {
    let scene = context.state.games.scene(None)?;
    match (scene, scene.status()) {
        (Scene::Dinosaurs(game), Status::Solved) if game.objective.is_none() => Some(Note::FullBoard),
        (_, Status::Solved) => {
            Some(Note::Won { is_next_winnable: next_game::is_next_winnable(context.state) })
        }
        (Scene::Accordion(game), Status::Stuck) => loss_note(&game, QUICK_SEARCH_BUDGET, context).ok(),
        _ => None,
    }
}

pub(super) fn nudge(context: &mut Context<'_>) -> Result<Nudge, StatementError> {
    let scene = context.state.games.require_scene(None)?;
    context.mark_helped(scene.game());
    let Scene::Dinosaurs(game) = scene else {
        return accordion_nudge(context);
    };
    Ok(match game.board.hint() {
        Some(Hint::Place(_, Constraint::Cell(cell, 1))) => Nudge::OnlyOneFits(cell),
        Some(Hint::Place(_, Constraint::Cell(cell, ways))) => Nudge::FewFit(cell, ways),
        Some(Hint::Place(_, Constraint::Tile(tile, ways))) => Nudge::Tile(tile, ways),
        Some(Hint::Remove(tiles)) => Nudge::DeadEnd(tiles.len()),
        None if game.board.is_solved() => Nudge::Solved,
        None => Nudge::NoSolution,
    })
}

fn accordion_nudge(context: &mut Context<'_>) -> Result<Nudge, StatementError> {
    let (game, analysis, line) = best_line(context)?;
    let (now, end) = (game.table, game.after(&line).table);
    let sweeper = end.tops().last().filter(|&&card| !now.is_in_stock(card) && !now.rules().discards);
    Ok(match (line.first(), sweeper) {
        _ if now.is_won() => Nudge::Won,
        _ if analysis.solvable == Solvable::No => Nudge::Lost,
        _ if !end.is_won() => Nudge::NoKnownWin,
        (_, Some(card)) => Nudge::Sweepers(card.rank()),
        (Some(Step::Move(mv)), None) => Nudge::Half { is_left: 2 * mv.from.index() < now.tops().len() },
        _ => Nudge::NoHurry,
    })
}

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
            Some(losing_move) => Finding::Slip(losing_move),
            None => explain_unwinnable_deal(&game.rewound(0).table, context)?,
        },
    };
    Ok(Review { scene, best: Some(best), finding })
}

fn explain_unwinnable_deal(deal: &Table, context: &mut Context<'_>) -> Result<Finding, InterruptedError> {
    match deal.obstacle() {
        Some(obstacle) => Ok(Finding::Blocked(obstacle)),
        None => Ok(Finding::Exhausted(count_rows(deal, QUICK_SEARCH_BUDGET, context)?)),
    }
}

fn review_dinosaurs(game: &dinosaurs::Game) -> Finding {
    let played = game.played();
    let after = |tiles: usize| game.restarted().after(&played[..tiles]).board;
    match (0..=played.len()).find(|&tiles| after(tiles).solutions().next().is_none()) {
        None if game.board.is_solved() => Finding::Won,
        None => Finding::Winnable,
        Some(0) => Finding::NoSolution,
        Some(number) => {
            let (before, since) = (after(number - 1), played[number - 1..].to_vec());
            let mut placements = before.solutions().flat_map(|solution| solution.placements());
            Finding::Misplaced {
                number,
                right: placements.find(|right| right.tile() == since[0].tile()),
                since,
            }
        }
    }
}
