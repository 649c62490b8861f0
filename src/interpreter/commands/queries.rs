//! Answers queries, which are the words such as `moves` and `score` that give a value.

use super::{Context, accordion_search, dinosaurs, keep_objective};
use crate::accordion::{Label, Move};
use crate::dinosaurs::{Cell, Point, Shape};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::{Games, values};
use crate::lang::ListStyle::{Joined, Sequence, Spaced};
use crate::lang::tree::{Anchor, Coordinates, Expression};
use crate::lang::{GameName, Kind, Query, Status, Term, Value};
use crate::scene::Scene;

/// Returns a query's value. The kinds here are those of the table in `lang::commands`.
pub(crate) fn answer(query: &Query, context: &mut Context<'_>) -> Result<Value, StatementError> {
    if let Some(phrase) = query.phrase() {
        values::compute_arguments([Some(phrase)], context)?;
    }
    let games = &context.state.games;
    let table = || games.require_accordion().map(|game| &game.table);
    let board = || games.require_dinosaurs().map(|game| &game.board);
    let is_accordion = || games.require_current().map(|game| game == GameName::Accordion);
    match query {
        Query::Table => context.list(Kind::Card, Spaced, table()?.tops().iter().copied()),
        Query::Pile(label) => match *context.value(label)? {
            pile if table()?.top(pile).is_some() => context.list(Kind::Card, Spaced, table()?.pile(pile)),
            pile => Err(Refusal::NoSuchPile(pile).into()),
        },
        Query::Score => Ok(table()?.score().into()),
        Query::Stock => Ok(table()?.stock().into()),
        Query::Rules => Ok(Term::Rules(context.state.rules_in_force()).into()),
        Query::Best => accordion_search::best(context),
        Query::Winning => accordion_search::winning(context),
        Query::Wins => accordion_search::wins(context),
        Query::Reachable => accordion_search::reachable(context),

        Query::Tiles => context.list(Kind::Placement, Joined, board()?.tiles()),
        Query::Goal => connections(board()?.goal().unwrap_or_default(), context),
        Query::Shape => connections(board()?.shape(), context),
        Query::Island(point) => {
            let at = *context.value(point)?;
            let board = board()?;
            let point = on_board(at, Point::new).ok_or(Refusal::PointOffBoard(at))?;
            Ok(Term::Island(board.terrain_at(point)).into())
        }
        Query::Candidates(anchor) => candidates(anchor, context),
        Query::Faults(placement) => {
            let placement = *context.value(placement)?;
            context.list(
                Kind::Fault,
                Spaced,
                board()?.placement_errors(placement).map(|why| Term::Fault(why.into())),
            )
        }
        Query::Solutions => {
            let solutions = context.list(Kind::Solution, Spaced, board()?.solutions());
            context.mark_helped(GameName::Dinosaurs);
            solutions
        }
        Query::Difficulty => {
            Ok(u64::from(keep_objective::difficulty(games.require_dinosaurs()?)?.rounded()).into())
        }
        Query::Clues => context.list(Kind::Placement, Joined, board()?.clues().ok_or(Refusal::BoardNotFull)?),

        Query::Moves if is_accordion()? => context.list(Kind::Move, Spaced, table()?.moves()),
        Query::Moves => context.list(Kind::Placement, Spaced, board()?.moves()),
        Query::Played => match games.require_scene(None)? {
            Scene::Accordion(game) => {
                context.list(Kind::Move, Sequence, game.line.iter().filter_map(|step| step.as_move()))
            }
            Scene::Dinosaurs(game) => context.list(Kind::Placement, Sequence, game.played()),
        },
        Query::Status => Ok(Term::Status(status(games)?).into()),
        Query::Solvable if is_accordion()? => accordion_search::solvable(context),
        Query::Solvable => Ok(dinosaurs::solvable(context)?),
        Query::Hint if is_accordion()? => accordion_search::hint(context),
        Query::Hint => Ok(dinosaurs::hint(context)?),

        Query::Suit(card) => Ok(Term::Suit(values::card(&card.0[0], context)?.suit()).into()),
        Query::Rank(card) => Ok(u64::from(values::card(&card.0[0], context)?.rank().number()).into()),
        Query::Distance(mv) => Ok(u64::from(values::a_move(&mv.0[0], context)?.distance()).into()),
        Query::Source(mv) => top_card(values::a_move(&mv.0[0], context)?.from, context),
        Query::Target(mv) => target(values::a_move(&mv.0[0], context)?, context),
        // Strategies ask this after each move that they try, so the list is not made.
        Query::Count(list)
            if matches!(list.0[0].value, Expression::Query(Query::Moves)) && is_accordion()? =>
        {
            Ok(table()?.move_count().into())
        }
        Query::Count(list) => values::count(&list.0[0], context),
        Query::First(list) => values::end_item(&list.0[0], <[Value]>::first, context),
        Query::Last(list) => values::end_item(&list.0[0], <[Value]>::last, context),
        Query::Item(operands) => values::item(&operands.0[0], &operands.0[1], context),
        Query::Min(list) => values::extreme(&list.0[0], i128::min, context),
        Query::Max(list) => values::extreme(&list.0[0], i128::max, context),
        Query::Sum(list) => values::total(&list.0[0], context),
    }
}

fn top_card(pile: Label, context: &Context<'_>) -> Result<Value, StatementError> {
    let table = &context.state.games.require_accordion()?.table;
    Ok(Value::Card(table.top(pile).ok_or(Refusal::NoSuchPile(pile))?))
}

/// Answers `target`. The move need not be legal, but both of its piles must be on the table.
fn target(mv: Move, context: &Context<'_>) -> Result<Value, StatementError> {
    top_card(mv.from, context)?;
    Ok(mv.target().and_then(|pile| top_card(pile, context).ok()).ok_or(Refusal::NoTarget(mv))?)
}

/// Returns the connections of a shape, as a list.
fn connections(shape: Shape, context: &Context<'_>) -> Result<Value, StatementError> {
    context.list(Kind::Connection, Joined, shape.connections().map(Term::Connection))
}

/// Answers `candidates`, with the placements that cover a cell or that have their corner at it.
fn candidates(anchor: &Anchor, context: &Context<'_>) -> Result<Value, StatementError> {
    let at = *context.value(&anchor.cell)?;
    let board = &context.state.games.require_dinosaurs()?.board;
    let cell = on_board(at, Cell::new).ok_or(Refusal::CellOffBoard(at))?;
    if anchor.is_corner {
        context.list(Kind::Placement, Spaced, board.candidates_at(cell))
    } else {
        context.list(Kind::Placement, Spaced, board.candidates(cell))
    }
}

/// Returns the status of the current game, or a refusal if none has begun.
pub(crate) fn status(games: &Games) -> Result<Status, Refusal> {
    Ok(match games.require_current()? {
        GameName::Accordion => Status::from_table(&games.require_accordion()?.table),
        GameName::Dinosaurs => Status::from_board(&games.require_dinosaurs()?.board),
    })
}

/// Converts coordinates to a cell or a point with `new`. Returns `None` if they are off the board.
fn on_board<T>(Coordinates(x, y): Coordinates, new: fn(u8, u8) -> Option<T>) -> Option<T> {
    new(x.try_into().ok()?, y.try_into().ok()?)
}
