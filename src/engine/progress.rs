//! Connects an engine to a player's [`Progress`], which it updates after each statement.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Engine;
use crate::dinosaurs::{self, Objective};
use crate::interpreter::{FileSystem, GameId, Games, Monitor, PlayerHistory, SavedGame};
use crate::lang::GameName;
use crate::progress::{HelpOnly, Progress, ProgressError};
use crate::scene::Scene;

impl<F: FileSystem, M: Monitor> Engine<F, M> {
    /// Saves the games in `progress` from now on. The player's last rules and book are taken up again,
    /// unless a script has already run.
    pub fn attach_progress(&mut self, progress: Arc<Progress>) {
        self.interpreter.set_history(progress.clone());
        self.interpreter.state_mut().games.mark_as_scripted();
        if !self.interpreter.has_run() {
            let player = progress.load_player();
            self.interpreter.state_mut().rules = player.rules.0;
            if let Some(book) = player.book.filter(|_| self.state().book.is_none())
                && !self.interpreter.reopen_book(Some(Arc::new(book.clone())))
            {
                progress.report_error(ProgressError::BookGone(book.name));
            }
        }
        progress.set_baseline(self.state());
        self.progress = Some(progress);
    }

    /// Counts what this engine's solver shows as help for the player of `progress`, and saves nothing else.
    pub(crate) fn report_help_to(&mut self, progress: Arc<Progress>) {
        self.interpreter.set_history(Arc::new(HelpOnly(progress)));
    }

    /// Brings the player's progress, if there is any, up to date with the present state.
    pub(crate) fn save_progress(&self) {
        if let Some(progress) = &self.progress {
            progress.save_changes(self.state());
        }
    }

    /// Lays out the games that the player last had on the table.
    pub(crate) fn restore_table(&mut self) {
        if let Some(progress) = &self.progress {
            self.interpreter.restore_games(progress.games_last_on_table());
            progress.mark_saved(self.state());
        }
    }

    /// Reads the book in use again if it is one of the page's, as the designer may have changed or
    /// discarded it.
    pub(crate) fn reload_book(&mut self) {
        if let Some(file) = self.state().book_file.clone().filter(|file| file.path.is_none())
            && !self.interpreter.reopen_book(Some(file))
        {
            self.interpreter.reopen_book(None);
        }
        self.save_progress();
    }

    /// Lays out again each game on the table whose stored position is another, as after an import.
    pub(crate) fn reload_table(&mut self) {
        let Some(progress) = self.progress_outside_test() else { return };
        let on_table = self.games().on_table();
        let moved: Vec<SavedGame> = on_table
            .iter()
            .filter_map(|(scene, identity)| progress.other_position(scene, identity))
            .collect();

        let current = self.games().current();
        self.interpreter.restore_games(moved);
        if let Some(game) = current.filter(|&game| self.games().current() != Some(game)) {
            let _ = self.submit(&format!("game {}", game.name()), |_| ControlFlow::Continue(()));
        }
        self.save_progress();
    }

    /// Replaces a game that has been begun since `before`, and has no moves, with the player's unfinished
    /// game of the same puzzle or deal, if there is one.
    pub(super) fn continue_chosen_game(&mut self, before: &Games) {
        let Some((scene, identity)) = self.games().on_table().pop() else { return };
        let is_new = matches!(identity.id, GameId::Begun(_))
            && before.identity(scene.game()).is_none_or(|earlier| earlier.id != identity.id);
        if !is_new || scene.has_played_moves() {
            return;
        }
        let Some(mut saved) = self.game_in_progress(&scene) else { return };

        // The game takes its title from the way in which it was chosen this time.
        saved.identity.is_winnable |= identity.is_winnable;
        if let (Scene::Dinosaurs(chosen), Scene::Dinosaurs(game)) = (scene, &mut saved.scene)
            && chosen.in_book.is_some()
        {
            game.in_book = chosen.in_book;
            saved.identity.book = identity.book.clone();
        }
        self.interpreter.restore_games(vec![saved]);
    }

    /// Returns the latest unfinished game that has passed through the position of `scene`, or stands at it.
    pub(crate) fn game_in_progress(&self, scene: &Scene) -> Option<SavedGame> {
        let steps = scene.step_statements();
        let games = self.progress_outside_test()?.games_in_progress(scene);
        games.into_iter().find(|game| game.scene.step_statements()[1..].starts_with(&steps[1..]))
    }

    /// Returns which of the games on the table has this stored id, if either has.
    pub(crate) fn game_on_table(&self, id: u64) -> Option<GameName> {
        let progress = self.progress_outside_test()?;
        let on_table = self.games().on_table();
        on_table
            .iter()
            .find(|(_, identity)| progress.stored_id(identity.id) == id)
            .map(|(scene, _)| scene.game())
    }

    /// Returns the statement that shows the game with this stored id, unless it is finished or gone.
    pub(crate) fn statement_to_resume(&self, id: u64) -> Option<String> {
        if let Some(game) = self.game_on_table(id) {
            return Some(format!("game {}", game.name()));
        }
        let index = self.left_games().iter().position(|game| game.identity.id == GameId::Resumed(id))?;
        Some(format!("resume {}", index + 1))
    }

    /// Notes that the player has been shown how to make the shape of `bare`, an objective with no starting
    /// tiles. That is help with every puzzle of the shape.
    pub(crate) fn mark_solution_shown(&mut self, bare: Objective) {
        if let Some(progress) = &self.progress {
            progress.note_help(&Scene::Dinosaurs(dinosaurs::Game::new(Some(bare))));
        }
        self.save_progress();
    }

    /// Returns the unfinished games that are not on the table, with the one played last first.
    pub(crate) fn left_games(&self) -> Vec<SavedGame> {
        self.progress_outside_test().map(|progress| progress.left_games(self.games())).unwrap_or_default()
    }

    /// Returns the titles of the games that `resume` would bring back.
    pub fn games_to_resume(&self) -> Vec<String> {
        let games = self.progress_outside_test().map(|progress| progress.games_to_resume(self.games()));
        games.iter().flatten().map(SavedGame::title).collect()
    }

    /// Returns the progress, unless a test has put the player's games aside.
    pub(super) fn progress_outside_test(&self) -> Option<&Progress> {
        self.progress.as_deref().filter(|_| !self.is_in_test())
    }
}
