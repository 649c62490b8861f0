//! Plans the actions of Dinosaurs, and answers its `hint` and `solvable` queries.

use super::Context;
use crate::dinosaurs::{Board, Entry, Game, Hint, Level, Placement, Tile};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::note::Note;
use crate::interpreter::state::Change;
use crate::lang::tree::{Objective, ObjectiveChoice};
use crate::lang::{Existing, GameName, Span, Spanned, Suggestion, Term, Value, spaced};
use crate::random::PortableRng;

/// Plans any form of `objective`. One that has no solution is accepted, with a note.
pub(super) fn objective(objective: &Objective, context: &mut Context<'_>) -> Result<Change, StatementError> {
    let game = match objective {
        Objective::None => Game::new(None),
        Objective::Shape => {
            let board = &context.state.games.require_dinosaurs()?.board;
            Game::new(Some(board.shape_as_objective(&[]).ok_or(Refusal::BoardNotFull)?))
        }
        Objective::Random => random_objective(None, context)?,
        Objective::Chosen(choice) => match &*context.value(choice)? {
            ObjectiveChoice::Level(level) => random_objective(Some(*level), context)?,
            ObjectiveChoice::Number(number) => {
                numbered_objective(*number, context).map_err(|refusal| refusal.at(choice.span()))?
            }
            ObjectiveChoice::Own(own) => {
                let refused =
                    |(why, culprit)| StatementError::Refused(Box::new(Refusal::BadObjective(why)), culprit);
                Game::new(Some(own.to_objective().map_err(refused)?))
            }
        },
    };
    if game.board.solutions().next().is_none() {
        context.report.notes.push(Note::ObjectiveHasNoSolution);
    }

    let book_file = if game.in_book.is_some() { context.state.book_file.clone() } else { None };
    Ok(Change::Objective(game, book_file))
}

/// Chooses an objective from the book, of `level` if one is given, and prints the choice.
fn random_objective(level: Option<Level>, context: &mut Context<'_>) -> Result<Game, Refusal> {
    let drawn = context.state.random.u64(..);
    let is_wanted = |entry: &&Entry| level.is_none_or(|level| entry.level == level);
    let entries: Vec<&Entry> = context.state.book().entries().filter(is_wanted).collect();
    let index = drawn.checked_rem(entries.len() as u64).ok_or(Refusal::NoObjectiveOfLevel(level))?;
    let entry = *entries[index as usize];

    context.print_choice(format!("objective {}", entry.number));
    Ok(Game::from_book(&entry))
}

fn numbered_objective(number: u32, context: &Context<'_>) -> Result<Game, Refusal> {
    let book = context.state.book();
    let ends = || Some((book.entries().next()?.number, book.entries().next_back()?.number));
    book.get(number).map(Game::from_book).ok_or_else(|| Refusal::NoSuchObjective(number, ends()))
}

/// Plans a series of placements, on a free board if no game has begun. `existing` says what to do about a
/// tile that is already on the board: `place` refuses it, and `place!` moves it.
pub(super) fn place(
    placements: &[Spanned<Placement>],
    existing: Existing,
    context: &Context<'_>,
) -> Result<Change, StatementError> {
    let before = context.state.games.dinosaurs();
    let mut game = before.copied().unwrap_or_else(|| Game::new(None));
    for &Spanned { value: placement, span } in placements {
        if existing == Existing::Replace {
            game.lift_for(placement).map_err(|why| Refusal::Removal(why).at(span))?;
        }
        game.place(placement)
            .map_err(|why| Refusal::Placement { placement, why, game: Box::new(game) }.at(span))?;
    }
    Ok(before.map_or(Change::Dinosaurs(game), |before| Change::of_board(before, game)))
}

/// Plans taking tiles off the board. If any of them cannot be removed, none is.
pub(super) fn remove(tiles: &[Spanned<Tile>], context: &Context<'_>) -> Result<Change, StatementError> {
    let mut game = *context.state.games.require_dinosaurs()?;
    for tile in tiles {
        game.remove(tile.value).map_err(|why| Refusal::Removal(why).at(tile.span))?;
    }
    Ok(Change::Dinosaurs(game))
}

/// Plans a random legal placement, and prints it.
pub(super) fn place_at_random(context: &mut Context<'_>) -> Result<Change, StatementError> {
    let board = context.state.games.dinosaurs().map_or_else(Board::free, |game| game.board);
    let placement = context.state.random.choose(board.moves().collect::<Vec<_>>()).ok_or(Refusal::NoMove)?;
    context.print_choice(format!("place {placement}"));
    place(&[Span::default().wrap(placement)], Existing::Refuse, context)
}

/// Plans placing up to `max_steps` of the missing tiles of a solution, and prints them.
pub(super) fn solve(max_steps: usize, context: &mut Context<'_>) -> Result<Change, Refusal> {
    let game = *context.state.games.require_dinosaurs()?;
    context.mark_helped(GameName::Dinosaurs);
    let solution = game.board.solutions().next().ok_or(Refusal::NoSolution)?;
    let is_missing = |placement: &Placement| game.board.placement_of(placement.tile()).is_none();
    let missing: Vec<Placement> =
        solution.placements().into_iter().filter(is_missing).take(max_steps).collect();
    if !missing.is_empty() {
        context.print_choice(format!("place {}", spaced(&missing)));
    }
    Ok(Change::of_board(&game, game.after(&missing)))
}

/// Answers `hint` with a tile to place or the tiles to remove, and adds a note that gives the reason.
pub(super) fn hint(context: &mut Context<'_>) -> Result<Value, Refusal> {
    let game = *context.state.games.require_dinosaurs()?;
    let board = game.board;
    context.mark_helped(GameName::Dinosaurs);

    let (note, suggestion) = match board.hint() {
        Some(Hint::Place(placement, why)) => {
            (Note::Forced(placement, why), Some(Suggestion::Place(placement)))
        }
        Some(Hint::Remove(tiles)) => (Note::DeadEnd, Some(Suggestion::removing(&tiles))),
        None if board.is_solved() => return Ok(Term::Hint(None).into()),
        None => (Note::ObjectiveHasNoSolution, None),
    };
    context.report.notes.push(note);
    Ok(Term::Hint(suggestion).into())
}

/// Answers `solvable`. Once a tile has been placed, the answer judges the player's work, and so counts as
/// help.
pub(super) fn solvable(context: &mut Context<'_>) -> Result<Value, Refusal> {
    let game = *context.state.games.require_dinosaurs()?;
    if !game.played().is_empty() {
        context.mark_helped(GameName::Dinosaurs);
    }
    Ok(Term::Answer(game.board.solutions().next().is_some()).into())
}
