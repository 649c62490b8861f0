//! Stores where a player has got to, in `player.json`: the games on the table, the rules, the book and
//! the level.

use serde::{Deserialize, Serialize};

use super::AsText;
use super::files::ProgressFiles;
use super::saved_games::GamesFile;
use super::stored_game::StoredGame;
use crate::accordion::Rules;
use crate::dinosaurs::Level;
use crate::interpreter::{BookFile, Identity};
use crate::scene::Scene;

pub(super) const FILE_NAME: &str = "player.json";
pub(super) const VERSION: u32 = 3;

/// The contents of `player.json`. Its field names are the file's keys.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct PlayerFile {
    /// The starts of the games that were last on the table: at most one of each kind, with the current one
    /// last. Their moves are with the saved games, so a move does not change this file.
    pub(super) table: Vec<StoredGame>,
    /// The Accordion rules for the next deal.
    pub(crate) rules: AsText<Rules>,
    /// The book in use, or `None` for the built-in one.
    pub(crate) book: Option<BookFile>,
    /// The level of the last puzzle that was played from a book.
    pub(crate) level: Option<Level>,
}

impl PlayerFile {
    pub(super) fn load(files: &mut ProgressFiles) -> PlayerFile {
        files.load(FILE_NAME, VERSION).unwrap_or_default()
    }

    /// Writes the file, and returns whether the folder now has it.
    pub(super) fn store(&self, files: &mut ProgressFiles) -> bool {
        files.store(FILE_NAME, self, VERSION)
    }

    /// Makes a game the current one, in place of any other of its kind. A puzzle from a book also sets
    /// the player's level.
    pub(super) fn put_on_table(&mut self, id: u64, scene: &Scene, identity: &Identity) {
        self.table.retain(|other| other.game() != scene.game());
        self.table.push(StoredGame::new(id, &scene.restarted(), identity));

        if let Scene::Dinosaurs(game) = scene
            && let Some((_, level)) = game.in_book
        {
            self.level = Some(level);
        }
    }

    /// Returns the games that were last on the table as they now stand, with the current one last.
    pub(super) fn games_on_table(self, files: &mut ProgressFiles) -> Vec<StoredGame> {
        let with_moves = |start: StoredGame| match GamesFile::load_for(start.key, files).take_game(start.id) {
            Some(saved) => start.with_moves_of(saved),
            None => start,
        };
        self.table.into_iter().map(with_moves).collect()
    }
}
