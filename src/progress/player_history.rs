//! Answers the interpreter's questions about the player from the stored progress.

use std::cmp::Reverse;

use super::{Progress, finished_games};
use crate::dinosaurs::{Book, Entry};
use crate::interpreter::{Games, PlayerHistory, PlayerRecord, SavedGame};
use crate::lang::{GameName, Status};

impl Progress {
    /// Returns the games that were on the table when the player stopped, with the current one last.
    pub(crate) fn games_last_on_table(&self) -> Vec<SavedGame> {
        let player = self.load_player();
        let index = |game: &SavedGame| player.index_on_table(self.stored_id(game.identity.id));
        let mut games = player.games();
        games.retain(|game| index(game).is_some());
        games.sort_by_key(index);
        games
    }

    /// Returns whether `stored` is the very game of this kind that is on the table now.
    fn is_on_table(&self, stored: &SavedGame, on_table: &Games, kind: GameName) -> bool {
        let stored_id = self.stored_id(stored.identity.id);
        on_table.identity(kind).is_some_and(|identity| self.stored_id(identity.id) == stored_id)
    }

    /// Returns whether `stored` is unsolved and is not on the table already.
    fn is_resumable(&self, stored: &SavedGame, on_table: &Games) -> bool {
        stored.scene.status() != Status::Solved && !self.is_on_table(stored, on_table, stored.scene.game())
    }

    /// Returns the latest unfinished game of each kind, with the later of the two last.
    fn latest_of_each_kind(&self, on_table: &Games) -> Vec<SavedGame> {
        let player = self.load_player();
        let mut games = self.left_games(on_table);
        games.sort_by_key(|game| Reverse(player.index_on_table(self.stored_id(game.identity.id))));

        let mut latest: Vec<SavedGame> = Vec::new();
        for game in games {
            if latest.iter().all(|other| other.scene.game() != game.scene.game()) {
                latest.insert(0, game);
            }
        }
        latest
    }
}

impl PlayerHistory for Progress {
    fn left_games(&self, on_table: &Games) -> Vec<SavedGame> {
        self.load_player().games().into_iter().filter(|stored| self.is_resumable(stored, on_table)).collect()
    }

    /// Returns the game that was played before the current one, so that repeating `resume` visits each in
    /// turn. With an empty table, returns the latest game of each kind.
    fn games_to_resume(&self, on_table: &Games) -> Vec<SavedGame> {
        let Some(current) = on_table.current() else { return self.latest_of_each_kind(on_table) };
        let mut games = self.load_player().games();
        let current_index = games.iter().position(|stored| self.is_on_table(stored, on_table, current));
        games.rotate_left(current_index.unwrap_or(0));
        games.into_iter().filter(|stored| self.is_resumable(stored, on_table)).take(1).collect()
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
