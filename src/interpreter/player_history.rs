//! The questions that `next`, `resume` and `stats` may ask about whoever is playing.
//!
//! The interpreter only asks, and says when it has given help. Storing a player's games is the job of the
//! engine, which supplies the answers. A script has no player, and gets those of [`NoHistory`].

use std::collections::HashMap;

use serde::Serialize;

use super::{Games, Identity};
use crate::accordion::Rules;
use crate::dinosaurs::{Book, Entry, Objective};
use crate::scene::Scene;

/// A view of what a player has done before. Each default is the answer for a new player.
pub(crate) trait PlayerHistory: Send + Sync {
    /// Returns the unfinished games other than `on_table`, with the one played last first.
    fn left_games(&self, _on_table: &Games) -> Vec<SavedGame> {
        Vec::new()
    }

    /// Returns the games that a plain `resume` brings back, with the one to make current last.
    fn games_to_resume(&self, _on_table: &Games) -> Vec<SavedGame> {
        Vec::new()
    }

    /// Returns the puzzle of `book` that `next` starts when no game has begun.
    fn first_to_play<'b>(&self, book: &'b Book) -> Option<&'b Entry> {
        book.entries().find(|entry| entry.objective.is_playable())
    }

    /// Returns the results of the finished games.
    fn record(&self) -> PlayerRecord {
        PlayerRecord::default()
    }

    /// Notes that the solver has told the player something about the puzzle or the deal of `scene`.
    fn note_help(&self, _scene: &Scene) {}

    /// Returns the text of a book that was made in the browser page, and so has no path.
    fn book_text(&self, _name: &str) -> Option<String> {
        None
    }
}

/// The history of a script or a test case, which is empty.
pub(crate) struct NoHistory;

impl PlayerHistory for NoHistory {}

/// A game that the player left, ready to be played again.
#[derive(Debug)]
pub struct SavedGame {
    pub(crate) scene: Scene,
    pub(crate) identity: Identity,
}

impl SavedGame {
    /// Returns a title such as `objective 2 (starter) of zoo`.
    pub fn title(&self) -> String {
        self.identity.title(&self.scene)
    }
}

/// The results of all the games that a player has finished.
#[derive(Debug, Default)]
pub struct PlayerRecord {
    /// The Accordion results, for each size of deal and set of rules.
    pub(crate) deal_results: Vec<DealResults>,
    /// The solved objectives, each with whether it has ever been solved without help.
    pub(crate) solved: HashMap<Objective, bool>,
}

/// The finished deals of one size under one set of rules.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DealResults {
    #[serde(skip)]
    pub(crate) rules: Rules,
    /// The number of cards in each deal.
    pub(crate) cards: u8,
    pub(crate) played: u64,
    /// The number of wins without help.
    pub(crate) won: u64,
    pub(crate) won_with_help: u64,
    /// The lowest score reached.
    pub(crate) best: u8,
    /// The present run of wins without help.
    pub(crate) streak: u64,
    /// The longest run of wins without help.
    pub(crate) longest_streak: u64,
}
