//! What tells one game from another, and travels with it through undo, redo and restarts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameId {
    /// How many games this interpreter had begun before it.
    Begun(u64),
    /// Its number in the player's progress.
    Resumed(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) id: GameId,
    pub(crate) is_helped: bool,
    /// Whether the player has begun it or moved in it. A game that is only replayed is not recorded.
    pub(crate) is_players: bool,
    /// Whether it was chosen as a deal that can be won, as the next one then is.
    pub(crate) is_winnable: bool,
    /// The book that its objective is from, unless that is the built-in one.
    pub(crate) book: Option<Arc<BookFile>>,
}

impl Identity {
    /// Such as `objective 2 (starter) of zoo`.
    pub(crate) fn title(&self, scene: &Scene) -> String {
        scene.title() + &self.book.as_ref().map(|book| format!(" of {}", book.title())).unwrap_or_default()
    }
}

/// Who takes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Player,
    /// A loop, a procedure or a loaded file, whose moves count as help.
    Script,
}

/// Where a book can be found again.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct BookFile {
    pub(crate) name: String,
    /// `None` for one of the page's books, which are kept with the player's progress.
    pub(crate) path: Option<String>,
}

impl BookFile {
    pub(crate) fn title(&self) -> &str {
        book_title(&self.name)
    }
}

pub(crate) fn book_title(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("book")).map_or(name, |(title, _)| title)
}
