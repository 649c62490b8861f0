//! The two games side by side, and the changes that an action can make to them.

use std::sync::Arc;

use super::identity::{BookFile, GameId, Identity, Mover};
use super::undo_history::{Direction, UndoHistory};
use crate::interpreter::errors::Refusal;
use crate::lang::GameName;
use crate::scene::Scene;
use crate::{accordion, dinosaurs};

#[derive(Clone, Debug, Default)]
pub struct Games {
    /// Shared, so that a copy of a long history is cheap.
    accordion: Option<UndoHistory<Arc<accordion::Game>>>,
    dinosaurs: Option<UndoHistory<dinosaurs::Game>>,
    current: Option<GameName>,
    games_begun: u64,
}

/// An action works out its whole change first, so that a refused one changes nothing.
pub(crate) enum Change {
    Deal {
        game: Arc<accordion::Game>,
        is_winnable: bool,
    },
    Objective(dinosaurs::Game, Option<Arc<BookFile>>),
    /// A game that was left. Its start and each of its moves is a step, so that they can be undone.
    Resume(Box<Scene>, Identity),
    /// A move in the deal that is on the table.
    Accordion(Arc<accordion::Game>),
    /// A step that takes this many statements to write out.
    AccordionSteps(Arc<accordion::Game>, usize),
    /// More cards, within the step of their deal.
    ExtendDeal(Arc<accordion::Game>),
    /// A change to the board, or to a free one if none has begun.
    Dinosaurs(dinosaurs::Game),
    UndoOrRedo(GameName, Direction, usize),
    /// Only makes the game current.
    MakeCurrent(GameName),
}

impl Change {
    /// Only a statement that changes a game is a step in its history.
    pub(crate) fn of_table(before: &accordion::Game, after: accordion::Game) -> Change {
        if after.line.len() == before.line.len() {
            Change::MakeCurrent(GameName::Accordion)
        } else {
            Change::Accordion(after.into())
        }
    }

    pub(crate) fn of_board(before: &dinosaurs::Game, after: dinosaurs::Game) -> Change {
        if after.board == before.board {
            Change::MakeCurrent(GameName::Dinosaurs)
        } else {
            Change::Dinosaurs(after)
        }
    }
}

impl Games {
    pub fn accordion(&self) -> Option<&accordion::Game> {
        self.accordion.as_ref().map(|history| &**history.current())
    }

    pub(crate) fn dinosaurs(&self) -> Option<&dinosaurs::Game> {
        self.dinosaurs.as_ref().map(UndoHistory::current)
    }

    pub(crate) fn current(&self) -> Option<GameName> {
        self.current
    }

    /// That game, or else the current one, if it has begun.
    pub fn scene(&self, game: Option<GameName>) -> Option<Scene> {
        match game.or(self.current)? {
            GameName::Accordion => self.accordion().map(|game| Scene::Accordion(*game)),
            GameName::Dinosaurs => self.dinosaurs().map(|game| Scene::Dinosaurs(*game)),
        }
    }

    pub(crate) fn require_accordion(&self) -> Result<&accordion::Game, Refusal> {
        self.accordion().ok_or(Refusal::NoGame(Some(GameName::Accordion)))
    }

    pub(crate) fn require_dinosaurs(&self) -> Result<&dinosaurs::Game, Refusal> {
        self.dinosaurs().ok_or(Refusal::NoGame(Some(GameName::Dinosaurs)))
    }

    pub(crate) fn require_current(&self) -> Result<GameName, Refusal> {
        self.current.ok_or(Refusal::NoGame(None))
    }

    pub(crate) fn require_scene(&self, game: Option<GameName>) -> Result<Scene, Refusal> {
        self.scene(game).ok_or(Refusal::NoGame(game))
    }

    pub(crate) fn steps(&self, game: GameName, direction: Direction) -> usize {
        match game {
            GameName::Accordion => self.accordion.as_ref().map_or(0, |history| history.steps(direction)),
            GameName::Dinosaurs => self.dinosaurs.as_ref().map_or(0, |history| history.steps(direction)),
        }
    }

    /// The count with which a recording goes as far as these steps of the current game just have.
    pub(crate) fn statements_travelled(&self, direction: Direction, steps: usize) -> usize {
        let history = self.accordion.as_ref().filter(|_| self.current == Some(GameName::Accordion));
        history.map_or(steps, |history| history.statements_travelled(direction, steps))
    }

    /// How many `undo`s lead back to when Accordion's line had at most this many steps, and how many it then had.
    pub(crate) fn undos_back_to(&self, steps: usize) -> Option<(usize, usize)> {
        self.accordion
            .as_ref()?
            .backwards()
            .map(|game| game.line.len())
            .enumerate()
            .find(|&(_, had)| had <= steps)
    }

    pub(crate) fn identity(&self, game: GameName) -> Option<&Identity> {
        match game {
            GameName::Accordion => self.accordion.as_ref().map(UndoHistory::identity),
            GameName::Dinosaurs => self.dinosaurs.as_ref().map(UndoHistory::identity),
        }
    }

    /// The games that have begun, with the current one last.
    pub(crate) fn on_table(&self) -> Vec<(Scene, &Identity)> {
        let mut order = GameName::ALL;
        order.sort_by_key(|&game| Some(game) == self.current);
        order.into_iter().filter_map(|game| self.scene(Some(game)).zip(self.identity(game))).collect()
    }

    /// The player has been told something of this game's solution, which no `undo` takes back.
    pub(crate) fn mark_helped(&mut self, game: GameName) {
        match game {
            GameName::Accordion => self.accordion.iter_mut().for_each(UndoHistory::mark_helped),
            GameName::Dinosaurs => self.dinosaurs.iter_mut().for_each(UndoHistory::mark_helped),
        }
    }

    /// Makes the games that a script has left into ones that were only replayed.
    pub(crate) fn mark_as_scripted(&mut self) {
        self.accordion.iter_mut().for_each(|history| history.mark_as_scripted(|game| !game.line.is_empty()));
        self.dinosaurs
            .iter_mut()
            .for_each(|history| history.mark_as_scripted(|game| !game.played().is_empty()));
    }

    fn new_identity(&mut self, mover: Mover) -> Identity {
        self.games_begun += 1;
        let id = GameId::Begun(self.games_begun);
        Identity { id, is_helped: false, is_players: mover == Mover::Player, is_winnable: false, book: None }
    }

    /// Says whether there is now something else to see.
    pub(crate) fn apply(&mut self, change: Change, mover: Mover) -> bool {
        let game = match change {
            Change::Deal { game, is_winnable } => {
                let identity = Identity { is_winnable, ..self.new_identity(mover) };
                UndoHistory::begin(&mut self.accordion, game, identity);
                GameName::Accordion
            }
            Change::Objective(game, book) => {
                let identity = Identity { book, ..self.new_identity(mover) };
                UndoHistory::begin(&mut self.dinosaurs, game, identity);
                GameName::Dinosaurs
            }
            Change::Resume(scene, identity) => {
                let start = scene.restarted();
                for step in
                    [start].into_iter().chain(scene.steps_since(&start).into_iter().map(|(_, step)| step))
                {
                    match step {
                        Scene::Accordion(game) => {
                            UndoHistory::begin(&mut self.accordion, game.into(), identity.clone())
                        }
                        Scene::Dinosaurs(game) => {
                            UndoHistory::begin(&mut self.dinosaurs, game, identity.clone())
                        }
                    }
                }
                scene.game()
            }
            Change::Accordion(game) => return self.apply(Change::AccordionSteps(game, 1), mover),
            Change::AccordionSteps(game, statements) => {
                if let Some(history) = &mut self.accordion {
                    history.step(game, statements, mover);
                }
                GameName::Accordion
            }
            Change::ExtendDeal(game) => {
                if let Some(history) = &mut self.accordion {
                    history.amend(game);
                }
                GameName::Accordion
            }
            Change::Dinosaurs(game) => {
                if self.dinosaurs.is_none() {
                    self.apply(Change::Objective(dinosaurs::Game::new(None), None), mover);
                }
                if let Some(history) = &mut self.dinosaurs {
                    history.step(game, 1, mover);
                }
                GameName::Dinosaurs
            }
            Change::UndoOrRedo(game, direction, steps) => {
                match (game, &mut self.accordion, &mut self.dinosaurs) {
                    (GameName::Accordion, Some(history), _) => history.travel(direction, steps),
                    (GameName::Dinosaurs, _, Some(history)) => history.travel(direction, steps),
                    _ => {}
                }
                game
            }
            Change::MakeCurrent(game) => return self.current.replace(game) != Some(game),
        };
        self.current = Some(game);
        true
    }
}
