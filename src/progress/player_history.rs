//! Answers the interpreter's questions about the player from the stored progress.

use std::sync::Arc;

use super::saved_games::{self, GamesFile};
use super::stored_game::{GameStage, PuzzleKey, StoredGame};
use super::{Progress, finished_games, lock_ignoring_poison};
use crate::dinosaurs::{Book, Entry};
use crate::interpreter::{Games, Identity, PlayerHistory, PlayerRecord, SavedGame};
use crate::lang::GameName;
use crate::scene::Scene;

/// The history for a script that the player watches. The script learns nothing of the player, but what its
/// solver shows is help all the same.
pub(crate) struct HelpOnly(pub(crate) Arc<Progress>);

impl PlayerHistory for HelpOnly {
    fn note_help(&self, scene: &Scene) {
        self.0.note_help(scene);
    }
}

impl Progress {
    /// Returns the games that were on the table when the player stopped, with the current one last.
    pub(crate) fn games_last_on_table(&self) -> Vec<SavedGame> {
        let games = self.load_player().games_on_table(&mut self.files());
        games.iter().filter_map(StoredGame::to_saved_game).collect()
    }

    /// Returns the unfinished games of the same puzzle or deal as `scene`, with the one played last first.
    pub(crate) fn games_in_progress(&self, scene: &Scene) -> Vec<SavedGame> {
        let key = PuzzleKey::of(scene);
        let mut games = GamesFile::load_for(key, &mut self.files()).games;
        games.retain(|game| game.key == key && game.stage == GameStage::InProgress);
        games.sort_by_key(|game| game.time);
        games.iter().rev().filter_map(StoredGame::to_saved_game).collect()
    }

    /// Returns the stored copy of a game that is on the table, if it is at another position than `scene`.
    pub(crate) fn other_position(&self, scene: &Scene, identity: &Identity) -> Option<SavedGame> {
        let mut file = GamesFile::load_for(PuzzleKey::of(scene), &mut self.files());
        let stored = file.take_game(self.stored_id(identity.id))?;
        stored.to_saved_game().filter(|_| stored.statements != scene.statements())
    }

    /// Reads all the games that have moves, with the one played last first.
    fn stored_games(&self) -> Vec<StoredGame> {
        saved_games::load_all(&mut self.files()).0
    }

    /// Returns whether `stored` is the very game of this kind that is on the table now.
    fn is_on_table(&self, stored: &StoredGame, on_table: &Games, kind: GameName) -> bool {
        on_table.identity(kind).is_some_and(|identity| self.stored_id(identity.id) == stored.id)
    }

    /// Returns whether `stored` is unfinished and is not on the table already.
    fn is_resumable(&self, stored: &StoredGame, on_table: &Games) -> bool {
        stored.stage == GameStage::InProgress && !self.is_on_table(stored, on_table, stored.game())
    }

    /// Returns a game of each kind, with the later of the two last: the one that was on the table unless it
    /// was won, and otherwise the latest unfinished one.
    fn latest_of_each_kind(&self) -> Vec<SavedGame> {
        let on_table = self.load_player().games_on_table(&mut self.files());
        let on_table = on_table.into_iter().rev().filter(|game| game.stage != GameStage::Won);
        let left = self.stored_games().into_iter().filter(|game| game.stage == GameStage::InProgress);

        let mut latest: Vec<StoredGame> = Vec::new();
        for game in on_table.chain(left) {
            if latest.iter().all(|other| other.game() != game.game()) {
                latest.insert(0, game);
            }
        }
        latest.iter().filter_map(StoredGame::to_saved_game).collect()
    }
}

impl PlayerHistory for Progress {
    fn left_games(&self, on_table: &Games) -> Vec<SavedGame> {
        let games = self.stored_games();
        games
            .iter()
            .filter(|game| self.is_resumable(game, on_table))
            .filter_map(StoredGame::to_saved_game)
            .collect()
    }

    /// Returns the game that was played before the current one, so that repeating `resume` visits each in
    /// turn. With an empty table, returns the latest game of each kind.
    fn games_to_resume(&self, on_table: &Games) -> Vec<SavedGame> {
        let Some(current) = on_table.current() else { return self.latest_of_each_kind() };
        let mut games = self.stored_games();
        let current_index = games.iter().position(|stored| self.is_on_table(stored, on_table, current));
        games.rotate_left(current_index.unwrap_or(0));

        let resumable = games.iter().filter(|game| self.is_resumable(game, on_table));
        resumable.filter_map(StoredGame::to_saved_game).take(1).collect()
    }

    fn note_help(&self, scene: &Scene) {
        lock_ignoring_poison(&self.unsaved_help).insert(PuzzleKey::of(scene));
    }

    /// Returns the first unsolved puzzle from the player's level on. Failing that, returns the first
    /// unsolved puzzle of any level, and then the first puzzle.
    fn first_to_play<'b>(&self, book: &'b Book) -> Option<&'b Entry> {
        let solved = self.record().solved;
        let level = self.load_player().level;
        let puzzles = || book.entries().filter(|entry| entry.objective.is_playable());
        let unsolved = || puzzles().filter(|entry| !solved.contains_key(&entry.objective));
        unsolved()
            .find(|entry| Some(entry.level) >= level)
            .or_else(|| unsolved().next())
            .or_else(|| puzzles().next())
    }

    fn record(&self) -> PlayerRecord {
        PlayerRecord::from_log(finished_games::load_all(&mut self.files()))
    }

    fn book_text(&self, name: &str) -> Option<String> {
        self.load_book(name)
    }
}
