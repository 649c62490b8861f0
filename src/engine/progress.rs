//! Connects an engine to a player's [`Progress`], which it updates after each statement.

use std::sync::Arc;

use super::Engine;
use crate::dinosaurs::Shape;
use crate::interpreter::{FileSystem, Monitor, PlayerHistory, SavedGame};
use crate::lang::GameName;
use crate::progress::{Progress, ProgressError};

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

    /// Brings the player's progress, if there is any, up to date with the present state.
    pub(super) fn save_progress(&self) {
        if let Some(progress) = &self.progress {
            progress.save_changes(self.state());
        }
    }

    /// Lays out the games that the player last had on the table.
    pub(crate) fn restore_table(&mut self) {
        if let Some(progress) = &self.progress {
            self.interpreter.restore_games(progress.games_last_on_table());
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

    /// Notes that the player has been shown how to make `shape`, which counts as help if that is the
    /// puzzle on the table.
    pub(crate) fn mark_solution_shown(&mut self, shape: Shape) {
        if self.games().dinosaurs().is_some_and(|game| game.board.goal() == Some(shape)) {
            self.interpreter.state_mut().games.mark_helped(GameName::Dinosaurs);
            self.save_progress();
        }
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
    fn progress_outside_test(&self) -> Option<&Progress> {
        self.progress.as_deref().filter(|_| !self.is_in_test())
    }
}
