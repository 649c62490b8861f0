//! Works out what an action would do, and then does it.

use std::sync::Arc;

use super::Interpreter;
use super::games::Change;
use super::history::Direction;
use super::refusal::Refusal;
use super::run::{Trouble, Turn};
use crate::accordion::{self, Deal, Table};
use crate::dinosaurs::{self, Book};
use crate::lang::{Action, GameName, parse_book, parse_deck};
use crate::picture::Scene;

/// What an action that is not refused does to the state.
pub(super) enum Effect {
    Games(Change),
    /// Tiles on a free board that begins with them.
    FirstPlacement(Change),
    Book(Arc<Book>),
    Budget(u64),
    Nothing,
}

impl Interpreter<'_> {
    pub(super) fn plan(&mut self, action: &Action, turn: &mut Turn<'_>) -> Result<Effect, Trouble> {
        let report = &mut turn.report;
        Ok(Effect::Games(match action {
            Action::DealRandom => self.deal_at_random(report),
            Action::DealNumbered(number, size) => {
                Change::Accordion(accordion::Game::numbered(*number, *size).into())
            }
            Action::DealExample => {
                Change::Accordion(accordion::Game::new(Deal::Example, Table::example()).into())
            }
            Action::DealCards(cards) => Change::Accordion(super::accordion::deal(None, cards)?.into()),
            Action::DealMore(cards) => self.deal_more(cards)?,
            Action::DealFrom(name) => {
                let (origin, text) = self.read_data(name, turn.scope)?;
                let table = parse_deck(&origin, &text).map_err(Refusal::InFile)?;
                Change::Accordion(accordion::Game::new(Deal::Cards, table).into())
            }
            Action::Move(moves) => self.make_moves(moves)?,
            Action::Play(words) => self.play(words, report)?,
            Action::ObjectiveRandom(level) => self.objective_at_random(*level, report)?,
            Action::ObjectiveNumbered(number) => self.objective_numbered(*number, report)?,
            Action::ObjectiveOwn(own) => super::dinosaurs::own_objective(own, report)?,
            Action::ObjectiveNone => Change::Dinosaurs(dinosaurs::Game::new(None)),
            Action::Place(placements) if self.state.games.dinosaurs().is_none() => {
                return Ok(Effect::FirstPlacement(self.place(placements)?));
            }
            Action::Place(placements) => self.place(placements)?,
            Action::Remove(tiles) => self.remove(tiles)?,
            Action::Solve => match self.state.games.need_current()? {
                GameName::Accordion => self.solve_table(report)?,
                GameName::Dinosaurs => self.solve_board(report)?,
            },
            Action::Undo(steps) => self.travel(Direction::Back, *steps)?,
            Action::Redo(steps) => self.travel(Direction::Forward, *steps)?,
            Action::Restart => self.restart()?,
            Action::Game(game) => self.state.games.need_scene(Some(*game)).map(|_| Change::Address(*game))?,
            Action::Budget(positions) => return Ok(Effect::Budget(*positions)),
            Action::Book(name) => {
                let (origin, text) = self.read_data(name, turn.scope)?;
                return Ok(Effect::Book(Arc::new(parse_book(&origin, &text).map_err(Refusal::InFile)?)));
            }
            Action::Write(document, existing, name) => {
                self.write(*document, *existing, name, turn.scope)?;
                return Ok(Effect::Nothing);
            }
        }))
    }

    /// Says whether there is now something else to see.
    pub(super) fn apply(&mut self, effect: Effect) -> bool {
        match effect {
            Effect::Games(change) => return self.state.games.apply(change),
            Effect::FirstPlacement(change) => {
                self.state.games.begin_free_board();
                return self.state.games.apply(change);
            }
            Effect::Book(book) => self.state.book = Some(book),
            Effect::Budget(positions) => self.state.limits.budget = positions,
            Effect::Nothing => {}
        }
        false
    }

    fn travel(&self, direction: Direction, steps: u64) -> Result<Change, Refusal> {
        let game = self.state.games.need_current()?;
        let available = self.state.games.steps(game, direction);
        match usize::try_from(steps) {
            Ok(steps) if steps <= available => Ok(Change::Travel(game, direction, steps)),
            _ => Err(Refusal::TooFewSteps { direction, available }),
        }
    }

    fn restart(&self) -> Result<Change, Refusal> {
        Ok(match self.state.games.need_scene(None)? {
            Scene::Accordion(game) => Change::of_table(&game, game.rewound(0)),
            Scene::Dinosaurs(game, _) => Change::of_board(&game, game.restarted()),
        })
    }
}
