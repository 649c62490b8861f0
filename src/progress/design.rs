//! The draft of a Dinosaurs puzzle that is being designed in the browser page, and its storage.

use serde::{Deserialize, Serialize};

use super::{AsText, Progress};
use crate::dinosaurs::{self, Connection, Entry, Objective, Placement, PlacementError, Tile};

const FILE_NAME: &str = "design.json";
const VERSION: u32 = 1;

/// The draft of a puzzle. Its field names are the keys of `design.json`.
///
/// There are two ways to give the puzzle its shape: laying all six tiles, or drawing six bridges. A
/// draft holds both, so that trying one way does not wipe out the work done in the other.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Design {
    /// Whether the shape comes from `bridges` rather than from `laid`.
    pub(crate) is_drawn: bool,
    /// The tiles that have been laid on a free board.
    pub(crate) laid: Vec<AsText<Placement>>,
    /// The bridges that have been drawn.
    pub(crate) bridges: Vec<AsText<Connection>>,
    /// The tiles that are already in place when the puzzle begins.
    pub(crate) starting: Vec<AsText<Placement>>,
    /// The name of the book that the puzzle is meant for, as it was typed.
    pub(crate) book: String,
    /// The number of the entry in that book which this draft began as, and may replace.
    pub(crate) corrects: Option<u32>,
}

/// Returns the values without their [`AsText`] wrappers.
fn inner_values<T: Copy>(wrapped: &[AsText<T>]) -> Vec<T> {
    wrapped.iter().map(|value| value.0).collect()
}

impl Design {
    /// Returns a game with no objective, in which the laid tiles have been placed.
    pub(crate) fn game(&self) -> dinosaurs::Game {
        dinosaurs::Game::new(None).after(&inner_values(&self.laid))
    }

    /// Returns the objective of the draft's shape with no starting tiles, or `None` until the shape is
    /// complete.
    pub(crate) fn bare_objective(&self) -> Option<Objective> {
        if self.is_drawn {
            Objective::new(&inner_values(&self.bridges), &[]).ok()
        } else {
            self.game().board.shape_as_objective(&[])
        }
    }

    /// Returns the draft's objective, or `None` until the shape is complete. The starting tiles are
    /// left out if they do not fit, as when they were chosen for another shape.
    pub(crate) fn objective(&self) -> Option<Objective> {
        let bare = self.bare_objective()?;
        let connections: Vec<Connection> = bare.goal().connections().collect();
        Some(Objective::new(&connections, &inner_values(&self.starting)).unwrap_or(bare))
    }

    /// Switches between drawing bridges and laying tiles. An empty drawing begins with the bridges of
    /// the laid tiles.
    pub(crate) fn set_drawn(&mut self, is_drawn: bool) {
        if is_drawn && self.bridges.is_empty() {
            self.bridges = self.game().board.shape().connections().map(AsText).collect();
        }
        self.is_drawn = is_drawn;
    }

    /// Draws `bridge`, or erases it if it is drawn already.
    pub(crate) fn toggle_bridge(&mut self, bridge: Connection) {
        if let Some(index) = self.bridges.iter().position(|drawn| drawn.0 == bridge) {
            self.bridges.remove(index);
        } else {
            self.bridges.push(AsText(bridge));
        }
    }

    /// Lays a tile, or moves it if it is laid already. After an error, the tile is off the board.
    pub(crate) fn place(&mut self, placement: Placement) -> Result<(), PlacementError> {
        self.remove(placement.tile());
        self.game().place(placement)?;
        self.laid.push(AsText(placement));
        Ok(())
    }

    /// Takes `tile` off the board, if it is laid.
    pub(crate) fn remove(&mut self, tile: Tile) {
        self.laid.retain(|laid| laid.0.tile() != tile);
    }

    /// Copies an entry of the draft's book into the draft, so that it can be changed and put back.
    pub(crate) fn start_correcting(&mut self, entry: &Entry) {
        self.bridges = entry.objective.goal().connections().map(AsText).collect();
        self.starting = entry.objective.board().tiles().map(AsText).collect();
        self.is_drawn = true;
        self.corrects = Some(entry.number);
    }

    /// Returns whether no tile is laid and no bridge is drawn.
    pub(crate) fn is_blank(&self) -> bool {
        self.laid.is_empty() && self.bridges.is_empty()
    }
}

impl Progress {
    /// Reads the stored draft, which is blank if there is none.
    pub(crate) fn load_draft(&self) -> Design {
        self.files().load(FILE_NAME, VERSION).unwrap_or_default()
    }

    /// Replaces the stored draft.
    pub(crate) fn save_draft(&self, draft: &Design) {
        let _lock = self.lock();
        self.files().store(FILE_NAME, draft, VERSION);
    }
}
