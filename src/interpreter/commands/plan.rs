//! The first half of running an action: working out its [`Effect`], or its refusal.

use super::accordion::MoveSyntax;
use super::effect::Effect;
use super::{
    Context, accordion, accordion_search, dinosaurs, keep_objective, next_game, read_files, resume,
    write_files,
};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::state::{Change, Direction};
use crate::interpreter::values;
use crate::lang::grammar::bind;
use crate::lang::tree::Action;
use crate::lang::{Arg, Existing, GameName};
use crate::scene::Scene;

/// Returns what `action` would do, without moving in either game or writing any file. Only a
/// procedure that is called in a bracketed argument may do either.
pub(super) fn plan(action: &Action, context: &mut Context<'_>) -> Result<Effect, StatementError> {
    values::compute_arguments(action.phrases(), context)?;
    Ok(Effect::Games(match action {
        Action::Deal(deal) => accordion::deal(deal, context)?,
        Action::DealContinuation(cards) => accordion::deal_more(&context.value(cards)?, context)?,
        Action::Move(moves) => accordion::make_moves(&context.value(moves)?, MoveSyntax::Command, context)?,
        Action::BareMove(moves) => accordion::make_moves(&context.value(moves)?, MoveSyntax::Bare, context)?,
        Action::Flip(cards) => accordion::flip(context.value_or(cards.as_ref(), 1)?, context)?,
        Action::Rules(rules) => {
            return Ok(Effect::Rules(bind(
                &rules.value,
                context.variables(),
                &context.report.computed,
                &context.state.memory,
            )?));
        }
        Action::Play(words) => accordion::play(words, context)?,
        Action::Objective(objective) => dinosaurs::objective(objective, context)?,
        Action::Place(placements) | Action::BarePlace(placements) => {
            dinosaurs::place(&context.value(placements)?, Existing::Refuse, context)?
        }
        Action::ForcePlace(placements) => {
            dinosaurs::place(&context.value(placements)?, Existing::Replace, context)?
        }
        Action::Remove(tiles) => dinosaurs::remove(&context.value(tiles)?, context)?,
        Action::MoveOnto { piles, .. } => accordion::move_onto(piles, context)?,
        Action::Next { is_winnable } => next_game::next(*is_winnable, context)?,
        Action::Resume(which) => return resume::resume(which.as_ref(), context).map(Effect::Resume),
        Action::Keep(keep) => return keep_objective::keep(keep, context),
        Action::MoveRandom => accordion::move_at_random(context)?,
        Action::PlaceRandom => dinosaurs::place_at_random(context)?,
        Action::Solve(max_steps) => {
            let max_steps = context.value_or(max_steps.as_ref(), u64::MAX)?.try_into().unwrap_or(usize::MAX);
            match context.state.games.require_current()? {
                GameName::Accordion => accordion_search::solve(max_steps, context)?,
                GameName::Dinosaurs => dinosaurs::solve(max_steps, context)?,
            }
        }
        Action::Undo(steps) => undo_or_redo(Direction::Back, steps.as_ref(), context)?,
        Action::Redo(steps) => undo_or_redo(Direction::Forward, steps.as_ref(), context)?,
        Action::Restart => match context.state.games.require_scene(None)? {
            Scene::Accordion(game) => Change::of_table(&game, game.rewound(0)),
            Scene::Dinosaurs(game) => Change::of_board(&game, game.restarted()),
        },
        Action::Game(game) => {
            let game = *context.value(game)?;
            context.state.games.require_scene(Some(game))?;
            Change::MakeCurrent(game)
        }
        Action::Budget(positions) => return Ok(Effect::Budget(*context.value(positions)?)),
        Action::Book(name) => return Ok(Effect::Book(read_files::read_book(name, context)?)),
        Action::Write(document, existing, name) => {
            return write_files::write(*document, *existing, name, context);
        }
    }))
}

/// Plans an `undo` or a `redo` in the current game. It is refused unless all its steps can be taken.
fn undo_or_redo(
    direction: Direction,
    steps: Option<&Arg<u64>>,
    context: &Context<'_>,
) -> Result<Change, StatementError> {
    let steps = context.value_or(steps, 1)?;
    let game = context.state.games.require_current()?;
    let available = if context.state.is_gesture {
        context.state.games.steps_within_game(game, direction)
    } else {
        context.state.games.steps(game, direction)
    };
    match usize::try_from(steps) {
        Ok(steps) if steps <= available => Ok(Change::UndoOrRedo(game, direction, steps)),
        _ => Err(Refusal::TooFewSteps { direction, available }.into()),
    }
}
