//! The `next` action, which begins the game that follows the one on the table.

use std::iter::successors;

use super::accordion::find_winnable_deal;
use crate::accordion::{self, Deal};
use crate::dinosaurs::{self, Entry};
use crate::interpreter::errors::{Refusal, StatementError};
use crate::interpreter::state::Change;
use crate::interpreter::{Context, Note, State};
use crate::lang::GameName;
use crate::scene::Scene;

/// Plans the next deal or the book's next objective, according to the current game. With no game, the
/// player's history chooses an objective. `is_winnable` is set for `next winnable`, which passes over
/// the puzzles that the player has solved.
pub(super) fn next(is_winnable: bool, context: &mut Context<'_>) -> Result<Change, StatementError> {
    let state = &*context.state;
    let to_play = || context.history().first_to_play(state.book());
    let entry = match state.games.scene(None) {
        Some(Scene::Accordion(game)) => {
            return next_deal(&game, is_winnable || is_next_winnable(state), context);
        }
        Some(Scene::Dinosaurs(_)) if is_winnable => {
            let solved = context.history().record().solved;
            let is_to_do =
                |entry: &&Entry| entry.objective.is_playable() && !solved.contains_key(&entry.objective);
            let is_in_book =
                state.games.identity(GameName::Dinosaurs).is_some_and(|game| game.book == state.book_file);
            let later = later_entries(state).find(|entry| is_in_book && is_to_do(entry));
            match later.or_else(to_play) {
                Some(entry) if !is_to_do(&entry) => return Ok(finish_book(context)),
                entry => entry,
            }
        }
        Some(Scene::Dinosaurs(_)) => later_entries(state).next(),
        None => to_play(),
    };

    let entry = *entry.ok_or(Refusal::NoNextObjective)?;
    let game = dinosaurs::Game::from_book(&entry);
    context.print_choice(format!("objective {}", entry.number));
    context.report.recorded_as = context.state.book.is_some().then(|| game.objective_statement());
    Ok(Change::Objective(game, context.state.book_file.clone()))
}

/// Says that the player has solved every puzzle of the book, and leaves the last one on the table.
fn finish_book(context: &mut Context<'_>) -> Change {
    context.report.notes.push(Note::BookFinished);
    context.report.recorded_as = Some("game dinosaurs".to_owned());
    Change::MakeCurrent(GameName::Dinosaurs)
}

/// Returns whether a plain `next` is sure to give a game that can be won.
pub(super) fn is_next_winnable(state: &State) -> bool {
    match state.games.current() {
        Some(game @ GameName::Accordion) => state.games.identity(game).is_some_and(|game| game.is_winnable),
        _ => later_entries(state).next().is_some_and(|entry| entry.objective.is_playable()),
    }
}

/// Returns the book's entries after the objective on the table, or none if that is not from a book.
fn later_entries(state: &State) -> impl Iterator<Item = &Entry> {
    let place = state.games.dinosaurs().and_then(|game| game.in_book);
    state.book().entries().filter(move |entry| place.is_some_and(|(number, _)| entry.number > number))
}

/// Plans the deal after `game`, or the first winnable one after it, and prints the choice.
fn next_deal(
    game: &accordion::Game,
    is_winnable: bool,
    context: &mut Context<'_>,
) -> Result<Change, StatementError> {
    let mut later = successors(following_deal(game), following_deal);
    let game = if is_winnable {
        find_winnable_deal(game.size(), game.rules(), later, context)?
    } else {
        later.next().ok_or(Refusal::NoNextDeal)?
    };
    context.print_choice(game.deal_statement());
    Ok(Change::Deal { game: game.into(), is_winnable })
}

/// Returns the deal with the next number, of the same size and rules, if there is one.
fn following_deal(game: &accordion::Game) -> Option<accordion::Game> {
    match game.deal {
        Deal::Numbered(number) => {
            Some(accordion::Game::numbered(number.checked_add(1)?, game.size(), game.rules()))
        }
        Deal::Pysol(number) => number
            .next()
            .map(|next| accordion::Game::new(Deal::Pysol(next), next.table(game.size()), game.rules())),
        Deal::Example | Deal::Cards => None,
    }
}
