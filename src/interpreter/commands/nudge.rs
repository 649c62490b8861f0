//! The `nudge` statement, which turns a hint into advice that does not give it away.

use super::accordion_search::{BestLine, best_line};
use crate::accordion::{Solvable, Step};
use crate::dinosaurs::{Constraint, Hint};
use crate::interpreter::errors::StatementError;
use crate::interpreter::{Context, Nudge};
use crate::scene::Scene;

/// Returns advice for the current game, which counts as help.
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

/// Returns advice drawn from the best known line. It names the rank of the *sweeper*, the card that ends on
/// top, unless that card is still in the stock or the rules discard cards.
fn accordion_nudge(context: &mut Context<'_>) -> Result<Nudge, StatementError> {
    let BestLine { game, analysis, line } = best_line(context)?;
    let now = game.table;
    let end = game.after(&line).table;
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
