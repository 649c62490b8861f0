//! The two games side by side, and the changes that an action can make to them.

use super::history::{Direction, History};
use super::refusal::Refusal;
use crate::lang::GameName;
use crate::picture::Scene;
use crate::{accordion, dinosaurs};

#[derive(Clone, Debug, Default)]
pub(crate) struct Games {
    accordion: Option<History<accordion::Game>>,
    dinosaurs: Option<History<dinosaurs::Game>>,
    current: Option<GameName>,
}

/// An action works out its whole change first, so that a refused one changes nothing.
pub(super) enum Change {
    /// A step in Accordion's history.
    Accordion(Box<accordion::Game>),
    /// More cards, within the step of their deal.
    LongerDeal(Box<accordion::Game>),
    Dinosaurs(dinosaurs::Game),
    Travel(GameName, Direction, usize),
    /// Only makes the game current.
    Address(GameName),
}

impl Change {
    /// Only a statement that changes a game is a step in its history.
    pub(super) fn of_table(before: &accordion::Game, after: accordion::Game) -> Change {
        if after.line.len() == before.line.len() {
            Change::Address(GameName::Accordion)
        } else {
            Change::Accordion(after.into())
        }
    }

    pub(super) fn of_board(before: &dinosaurs::Game, after: dinosaurs::Game) -> Change {
        if after.board == before.board {
            Change::Address(GameName::Dinosaurs)
        } else {
            Change::Dinosaurs(after)
        }
    }
}

impl Games {
    pub(crate) fn accordion(&self) -> Option<&accordion::Game> {
        self.accordion.as_ref().map(History::now)
    }

    pub(crate) fn dinosaurs(&self) -> Option<&dinosaurs::Game> {
        self.dinosaurs.as_ref().map(History::now)
    }

    pub(crate) fn current(&self) -> Option<GameName> {
        self.current
    }

    /// That game, or else the current one, if it has begun.
    pub(crate) fn scene(&self, game: Option<GameName>) -> Option<Scene> {
        match game.or(self.current)? {
            GameName::Accordion => self.accordion().map(|game| Scene::Accordion(*game)),
            GameName::Dinosaurs => self.dinosaurs().map(|game| Scene::Dinosaurs(*game, None)),
        }
    }

    pub(super) fn need_accordion(&self) -> Result<&accordion::Game, Refusal> {
        self.accordion().ok_or(Refusal::NoGame(Some(GameName::Accordion)))
    }

    pub(super) fn need_dinosaurs(&self) -> Result<&dinosaurs::Game, Refusal> {
        self.dinosaurs().ok_or(Refusal::NoGame(Some(GameName::Dinosaurs)))
    }

    pub(super) fn need_current(&self) -> Result<GameName, Refusal> {
        self.current.ok_or(Refusal::NoGame(None))
    }

    pub(super) fn need_scene(&self, game: Option<GameName>) -> Result<Scene, Refusal> {
        self.scene(game).ok_or(Refusal::NoGame(game))
    }

    pub(super) fn steps(&self, game: GameName, direction: Direction) -> usize {
        match game {
            GameName::Accordion => self.accordion.as_ref().map_or(0, |history| history.steps(direction)),
            GameName::Dinosaurs => self.dinosaurs.as_ref().map_or(0, |history| history.steps(direction)),
        }
    }

    /// How many `undo`s lead back to when at most this many Accordion moves had been made.
    pub(super) fn undos_back_to(&self, moves: usize) -> Option<usize> {
        self.accordion.as_ref()?.backwards().position(|game| game.line.len() <= moves)
    }

    /// Says whether there is now something else to see.
    pub(super) fn apply(&mut self, change: Change) -> bool {
        let game = match change {
            Change::Accordion(game) => {
                step(&mut self.accordion, *game);
                GameName::Accordion
            }
            Change::LongerDeal(game) => {
                self.accordion.iter_mut().for_each(|history| history.amend(*game));
                GameName::Accordion
            }
            Change::Dinosaurs(game) => {
                step(&mut self.dinosaurs, game);
                GameName::Dinosaurs
            }
            Change::Travel(game, direction, steps) => {
                match game {
                    GameName::Accordion => {
                        self.accordion.iter_mut().for_each(|history| history.travel(direction, steps))
                    }
                    GameName::Dinosaurs => {
                        self.dinosaurs.iter_mut().for_each(|history| history.travel(direction, steps))
                    }
                }
                game
            }
            Change::Address(game) => return self.current.replace(game) != Some(game),
        };
        self.current = Some(game);
        true
    }

    /// What `place` does first when no Dinosaurs game has begun.
    pub(super) fn begin_free_board(&mut self) {
        self.dinosaurs.get_or_insert_with(|| History::new(dinosaurs::Game::new(None)));
    }
}

fn step<T>(history: &mut Option<History<T>>, state: T) {
    match history {
        Some(history) => history.push(state),
        None => *history = Some(History::new(state)),
    }
}
