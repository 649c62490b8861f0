//! The statements that only print, such as `echo`, `show`, `help` and `vars`.

use super::{Context, nudge, review, status};
use crate::accordion::Game;
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::{Games, Output, values};
use crate::lang::tree::{HelpWord, Print};
use crate::lang::{Arg, spaced};
use crate::scene::Scene;
use crate::text::plural;

/// Returns the output of a printing statement.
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
        Print::Nudge => Output::Nudge(nudge::nudge(context)?),
        Print::Review => Output::Review(review::review(context)?.into()),
        Print::Stats => Output::Stats(super::Stats::gather(context).into()),
        Print::Help(None) => Output::Help(None),
        Print::Help(Some(word)) => help(word, context)?,
        Print::Vars => Output::Lines(vars(context)),
    })
}

/// Returns the help for a word. A procedure of that name comes before a built-in topic.
fn help(word: &Arg<HelpWord>, context: &Context<'_>) -> Result<Output, StatementError> {
    let HelpWord { name, topic } = context.value(word)?.into_owned();
    let procedures = &context.state.procedures;
    match (procedures.get(&name), topic) {
        (Some(procedure), _) => {
            let mut lines = vec![procedure.heading()];
            lines.extend(procedure.comment().lines().map(str::to_owned));
            Ok(Output::Lines(lines))
        }
        (None, Some(topic)) => Ok(Output::Help(Some(topic))),
        (None, None) => Err(Refusal::NoSuchTopic(name, procedures.keys().cloned().collect()).at(word.span())),
    }
}

/// Returns the lines of `vars`: each visible variable with its value, and then each procedure.
fn vars(context: &Context<'_>) -> Vec<String> {
    let state = &context.state;
    let variables = context.scope.visible_variables(context.stack, &state.globals);
    let assignments = variables.iter().map(|(name, value)| format!("{name} = {}", value.written()));
    let procedures = state.procedures.values().map(|procedure| procedure.heading());
    let lines: Vec<String> = assignments.chain(procedures).collect();
    if lines.is_empty() { vec!["none".to_owned()] } else { lines }
}

/// Returns a line that sums up the current game, which is what a bare `check` prints.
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
