//! The data that tells one game from another, and stays with it through undo, redo and restarts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::scene::Scene;

/// A number that tells one game from every other, even from another play of the same deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameId {
    /// A game that this interpreter began, with its place among those, counted from 1.
    Begun(u64),
    /// A game that was resumed, with its number in the player's progress.
    Resumed(u64),
}

/// The facts about a game that its position does not show, which the player's record needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) id: GameId,
    /// Whether the player has had a hint or other help. A win with help is counted separately.
    pub(crate) is_helped: bool,
    /// Whether the player has begun the game or moved in it. A game that is only replayed is not
    /// recorded.
    pub(crate) is_players: bool,
    /// Whether the deal was chosen as one that can be won. If so, `next` chooses another such deal.
    pub(crate) is_winnable: bool,
    /// The book that the objective is from, unless that is the built-in one.
    pub(crate) book: Option<Arc<BookFile>>,
}

impl Identity {
    /// Returns a title for the game, such as `objective 2 (starter) of zoo`.
    pub(crate) fn title(&self, scene: &Scene) -> String {
        scene.title() + &self.book.as_ref().map(|book| format!(" of {}", book.title())).unwrap_or_default()
    }
}

/// The source of a step in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    /// A statement at the top level.
    Player,
    /// A loop, a procedure or a loaded file, whose moves count as help.
    Script,
}

/// The name and place of a book, by which it can be read again.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct BookFile {
    pub(crate) name: String,
    /// The book's path. A book that was made in the browser page has none, as it is kept with the
    /// player's progress.
    pub(crate) path: Option<String>,
}

impl BookFile {
    pub(crate) fn title(&self) -> &str {
        book_title(&self.name)
    }
}

/// Returns a book's file name without its `.book` extension.
pub(crate) fn book_title(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("book")).map_or(name, |(title, _)| title)
}
