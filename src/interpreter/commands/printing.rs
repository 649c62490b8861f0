//! The statements that only print.

use super::{Context, review, status};
use crate::accordion::Game;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::{Games, Output, values};
use crate::lang::spaced;
use crate::lang::tree::{HelpWord, Print};
use crate::scene::Scene;
use crate::text::plural;

pub(crate) fn print(print: &Print, context: &mut Context<'_>) -> Result<Output, StatementError> {
    let games = &context.state.games;
    Ok(match print {
        Print::Echo(text) => Output::Text(values::text(text, context.variables())?.into()),
        Print::Show => Output::Game(games.require_scene(None)?.into()),
        Print::ShowPieces => Output::Pieces(games.require_dinosaurs()?.board.into()),
        Print::ShowTile(tile) => {
            let tile = *context.value(tile)?;
            Output::Turns((*games.require_dinosaurs()?).into(), tile)
        }
        Print::Nudge => Output::Nudge(review::nudge(context)?),
        Print::Review => Output::Review(review::review(context)?.into()),
        Print::Stats => Output::Stats(super::Stats::of(context).into()),
        Print::Help(None) => Output::Help(None),
        Print::Help(Some(word)) => {
            let HelpWord { name, topic } = context.value(word)?.into_owned();
            match (context.state.procedures.get(&name), topic) {
                (Some(procedure), _) => Output::Lines(
                    [procedure.heading()]
                        .into_iter()
                        .chain(procedure.comment().lines().map(str::to_owned))
                        .collect(),
                ),
                (None, Some(topic)) => Output::Help(Some(topic)),
                (None, None) => {
                    return Err(Refusal::NoSuchTopic(
                        name,
                        context.state.procedures.keys().cloned().collect(),
                    )
                    .at(word.span()));
                }
            }
        }
        Print::Vars => Output::Lines(vars(context)),
    })
}

fn vars(context: &Context<'_>) -> Vec<String> {
    let state = &context.state;
    let variables = context.scope.visible_variables(context.stack, &state.globals);
    let assignments = variables.iter().map(|(name, value)| format!("{name} = {}", value.written()));
    let procedures = state.procedures.values().map(|procedure| procedure.heading());
    let lines: Vec<String> = assignments.chain(procedures).collect();
    if lines.is_empty() { vec!["none".to_owned()] } else { lines }
}

/// What a bare `check` prints.
pub(crate) fn describe_game(games: &Games) -> Result<String, Refusal> {
    let left = match games.require_scene(None)? {
        Scene::Accordion(Game { table, .. }) => {
            let stock = if table.stock() > 0 {
                format!(", {} in the stock", plural(table.stock(), "card"))
            } else {
                String::new()
            };
            format!(
                "{} and {} left{stock}",
                plural(table.tops().len(), "pile"),
                plural(table.moves().count(), "move")
            )
        }
        Scene::Dinosaurs(game) => match game.board.unplaced().collect::<Vec<_>>().as_slice() {
            [] => "all 6 tiles placed".to_owned(),
            tiles => format!("{} left: {}", plural(tiles.len(), "tile"), spaced(tiles)),
        },
    };
    Ok(format!("{}: {}, {left}", games.require_current()?.name(), status(games)?))
}
