//! Answers queries.

use super::{Context, designing, dinosaurs, searching};
use crate::dinosaurs::{Cell, Point};
use crate::interpreter::errors::{Refusal, Stop};
use crate::interpreter::{Games, values};
use crate::lang::tree::Coordinates;
use crate::lang::{GameName, Item, Query, Status, Value};
use crate::scene::Scene;

pub(crate) fn answer(query: &Query, context: &mut Context<'_>) -> Result<Value, Stop> {
    let games = &context.state.games;
    let table = || games.need_accordion().map(|game| &game.table);
    let board = || games.need_dinosaurs().map(|game| &game.board);
    let is_accordion = || games.need_current().map(|game| game == GameName::Accordion);
    Ok(match query {
        Query::Table => Value::Cards(table()?.tops().into()),
        Query::Pile(label) => match *context.value(label)? {
            pile if table()?.top(pile).is_some() => Value::Cards(table()?.pile(pile).collect()),
            pile => return Err(Refusal::NoSuchPile(pile).into()),
        },
        Query::Score => Value::count(table()?.score()),
        Query::Best => searching::best(context)?,
        Query::Winning => searching::winning(context)?,
        Query::Wins => searching::wins(context)?,
        Query::Reachable => searching::reachable(context)?,
        Query::Stock => Value::count(table()?.stock()),
        Query::Rules => Value::Rules(context.state.rules_in_force()),
        Query::Tiles => Value::Tiles(board()?.tiles().collect()),
        Query::Goal => Value::Connections(board()?.goal().unwrap_or_default().connections().collect()),
        Query::Shape => Value::Connections(board()?.shape().connections().collect()),
        Query::Island(point) => {
            let at = *context.value(point)?;
            Value::Island(board()?.island(on_board(at, Point::new).ok_or(Refusal::PointOffBoard(at))?))
        }
        Query::Candidates(anchor) => {
            let (at, board) = (*context.value(&anchor.cell)?, board()?);
            let cell = on_board(at, Cell::new).ok_or(Refusal::CellOffBoard(at))?;
            Value::Placements(if anchor.is_corner {
                board.candidates_at(cell).collect()
            } else {
                board.candidates(cell).collect()
            })
        }
        Query::Faults(placement) => {
            let placement = *context.value(placement)?;
            Value::Faults(board()?.objections(placement).map(Into::into).collect())
        }
        Query::Solutions => {
            let solutions = board()?.solutions().collect();
            context.help(GameName::Dinosaurs);
            Value::Solutions(solutions)
        }
        Query::Difficulty => Value::Number(designing::difficulty(games.need_dinosaurs()?)?.rounded().into()),
        Query::Clues => Value::Tiles(board()?.clues().ok_or(Refusal::BoardNotFull)?),
        Query::Moves if is_accordion()? => Value::Moves(table()?.moves().collect()),
        Query::Moves => Value::Placements(board()?.moves().collect()),
        Query::Played => Value::Played(match games.need_scene(None)? {
            Scene::Accordion(game) => {
                game.line.iter().filter_map(|step| step.as_move()).map(Item::Move).collect()
            }
            Scene::Dinosaurs(game) => game.played().into_iter().map(Item::Placement).collect(),
        }),
        Query::Suit(card) => Value::Suit(values::card(&card.0[0], context)?.suit()),
        Query::Rank(card) => Value::Number(values::card(&card.0[0], context)?.rank().number().into()),
        Query::Item(operands) => values::item(&operands.0[0], &operands.0[1], context)?,
        Query::Min(list) => {
            Value::Number(values::numbers(&list.0[0], context)?.into_iter().min().ok_or(Refusal::NoNumbers)?)
        }
        Query::Max(list) => {
            Value::Number(values::numbers(&list.0[0], context)?.into_iter().max().ok_or(Refusal::NoNumbers)?)
        }
        Query::Sum(list) => Value::Number(values::total(values::numbers(&list.0[0], context)?)?),
        Query::Status => Value::Status(status(games)?),
        Query::Solvable if is_accordion()? => searching::solvable(context)?,
        Query::Solvable => dinosaurs::solvable(context)?,
        Query::Hint if is_accordion()? => searching::hint(context)?,
        Query::Hint => dinosaurs::hint(context)?,
        Query::Count(list) => match values::evaluate(&list.0[0].value, context)? {
            Value::Unknown => Value::Unknown,
            list => Value::count(list.len()),
        },
        Query::First(list) => values::evaluate(&list.0[0].value, context)?.item(0),
        Query::Last(list) => {
            let list = values::evaluate(&list.0[0].value, context)?;
            list.item(list.len().saturating_sub(1))
        }
    })
}
pub(crate) fn status(games: &Games) -> Result<Status, Refusal> {
    Ok(match games.need_current()? {
        GameName::Accordion => Status::of_table(&games.need_accordion()?.table),
        GameName::Dinosaurs => Status::of_board(&games.need_dinosaurs()?.board),
    })
}

fn on_board<T>(Coordinates(x, y): Coordinates, new: fn(u8, u8) -> Option<T>) -> Option<T> {
    new(x.try_into().ok()?, y.try_into().ok()?)
}
