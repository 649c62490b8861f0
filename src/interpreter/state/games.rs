//! The two games side by side, and the changes that an action can make to them.

use std::sync::Arc;

use super::identity::{BookFile, GameId, Identity, Mover};
use super::undo_history::{Direction, UndoHistory};
use crate::interpreter::errors::Refusal;
use crate::lang::GameName;
use crate::scene::Scene;
use crate::{accordion, dinosaurs};

/// The Accordion game and the Dinosaurs game, either of which may not have begun, with their undo
/// histories.
#[derive(Clone, Debug, Default)]
pub struct Games {
    /// The Accordion history. Each game is in an `Arc`, so that a copy of a long history is cheap.
    accordion: Option<UndoHistory<Arc<accordion::Game>>>,
    dinosaurs: Option<UndoHistory<dinosaurs::Game>>,
    /// The game that statements such as `undo` and `moves` apply to.
    current: Option<GameName>,
    /// The number of games begun so far, from which each new one gets its [`GameId`].
    games_begun: u64,
}

/// A planned change to the games, which cannot fail. An action works out its whole change first, so that
/// a refused one changes nothing.
pub(crate) enum Change {
    /// A new Accordion game.
    Deal {
        game: Arc<accordion::Game>,
        /// Whether the deal was chosen as one that can be won.
        is_winnable: bool,
    },
    /// A new Dinosaurs game, and the loaded book that its objective is from.
    Objective(dinosaurs::Game, Option<Arc<BookFile>>),
    /// A game that was left. Its start and each of its moves is a step, so that they can be undone.
    Resume(Box<Scene>, Identity),
    /// One undo step in the deal that is on the table, which leaves this game.
    Accordion(Arc<accordion::Game>),
    /// One undo step that a recording needs this many statements to write out.
    AccordionSteps(Arc<accordion::Game>, usize),
    /// The last deal with more cards added, which is not an undo step of its own.
    ExtendDeal(Arc<accordion::Game>),
    /// A change to the board, or to a free one if none has begun.
    Dinosaurs(dinosaurs::Game),
    /// A move through a game's undo history, by this many steps.
    UndoOrRedo(GameName, Direction, usize),
    /// A switch to this game, which is itself unchanged.
    MakeCurrent(GameName),
}

impl Change {
    /// Returns the change from one Accordion position to another. If nothing has moved, it only makes the
    /// game current, so that no undo step is added.
    pub(crate) fn of_table(before: &accordion::Game, after: accordion::Game) -> Change {
        if after.line.len() == before.line.len() {
            Change::MakeCurrent(GameName::Accordion)
        } else {
            Change::Accordion(after.into())
        }
    }

    /// Returns the change from one Dinosaurs position to another. If the board is the same, it only makes
    /// the game current, so that no undo step is added.
    pub(crate) fn of_board(before: &dinosaurs::Game, after: dinosaurs::Game) -> Change {
        if after.board == before.board {
            Change::MakeCurrent(GameName::Dinosaurs)
        } else {
            Change::Dinosaurs(after)
        }
    }
}

impl Games {
    /// Returns the Accordion game, or `None` if nothing has been dealt.
    pub fn accordion(&self) -> Option<&accordion::Game> {
        self.accordion.as_ref().map(|history| &**history.current())
    }

    pub(crate) fn dinosaurs(&self) -> Option<&dinosaurs::Game> {
        self.dinosaurs.as_ref().map(UndoHistory::current)
    }

    /// Returns the game that statements such as `undo` and `moves` apply to.
    pub(crate) fn current(&self) -> Option<GameName> {
        self.current
    }

    /// Returns the scene of `game`, or of the current game if none is named. Returns `None` if it has not
    /// begun.
    pub fn scene(&self, game: Option<GameName>) -> Option<Scene> {
        match game.or(self.current)? {
            GameName::Accordion => self.accordion().map(|game| Scene::Accordion(*game)),
            GameName::Dinosaurs => self.dinosaurs().map(|game| Scene::Dinosaurs(*game)),
        }
    }

    /// Returns the Accordion game, or a refusal if it has not begun. The other `require_` methods do
    /// likewise.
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

    /// Returns how many steps of `game` can be undone, or redone.
    pub(crate) fn steps(&self, game: GameName, direction: Direction) -> usize {
        match game {
            GameName::Accordion => self.accordion.as_ref().map_or(0, |history| history.steps(direction)),
            GameName::Dinosaurs => self.dinosaurs.as_ref().map_or(0, |history| history.steps(direction)),
        }
    }

    /// Returns how many steps of `game` can be undone, or redone, without reaching another deal or puzzle.
    pub(crate) fn steps_within_game(&self, game: GameName, direction: Direction) -> usize {
        let steps = match game {
            GameName::Accordion => {
                self.accordion.as_ref().map(|history| history.steps_within_game(direction))
            }
            GameName::Dinosaurs => {
                self.dinosaurs.as_ref().map(|history| history.steps_within_game(direction))
            }
        };
        steps.unwrap_or(0)
    }

    /// Returns how many recorded statements stand for the `steps` that the current game has just undone
    /// or redone.
    pub(crate) fn statements_travelled(&self, direction: Direction, steps: usize) -> usize {
        let history = self.accordion.as_ref().filter(|_| self.current == Some(GameName::Accordion));
        history.map_or(steps, |history| history.statements_travelled(direction, steps))
    }

    /// Returns how many `undo`s lead back to when Accordion's line had at most `steps` steps, and how
    /// many it then had.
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

    /// Returns the games that have begun, with the current one last.
    pub(crate) fn on_table(&self) -> Vec<(Scene, &Identity)> {
        let mut order = GameName::ALL;
        order.sort_by_key(|&game| Some(game) == self.current);
        order.into_iter().filter_map(|game| self.scene(Some(game)).zip(self.identity(game))).collect()
    }

    /// Notes that the player has been told something about the solution of `game`. No `undo` takes that back.
    pub(crate) fn mark_helped(&mut self, game: GameName) {
        match (game, &mut self.accordion, &mut self.dinosaurs) {
            (GameName::Accordion, Some(history), _) => history.mark_helped(),
            (GameName::Dinosaurs, _, Some(history)) => history.mark_helped(),
            _ => {}
        }
    }

    /// Marks every game so far as a script's, so that none is recorded as the player's own.
    pub(crate) fn mark_as_scripted(&mut self) {
        if let Some(history) = &mut self.accordion {
            history.mark_as_scripted(|game| !game.line.is_empty());
        }
        if let Some(history) = &mut self.dinosaurs {
            history.mark_as_scripted(|game| !game.played().is_empty());
        }
    }

    /// Returns the identity for a game that `mover` is beginning.
    fn new_identity(&mut self, mover: Mover) -> Identity {
        self.games_begun += 1;
        let id = GameId::Begun(self.games_begun);
        Identity { id, is_helped: false, is_players: mover == Mover::Player, is_winnable: false, book: None }
    }

    /// Makes a change, and makes its game current. Returns whether there is now something different to
    /// show.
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
                self.replay(&scene, &identity);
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

    /// Adds the start of `scene` and each of its moves to the history, so that they can be undone singly.
    fn replay(&mut self, scene: &Scene, identity: &Identity) {
        match scene {
            Scene::Accordion(game) => {
                let states = (0..=game.line.len()).map(|steps| game.rewound(steps).into()).collect();
                UndoHistory::resume(&mut self.accordion, states, identity);
            }
            Scene::Dinosaurs(game) => {
                let played = game.played();
                let states =
                    (0..=played.len()).map(|tiles| game.restarted().after(&played[..tiles])).collect();
                UndoHistory::resume(&mut self.dinosaurs, states, identity);
            }
        }
    }
}
