//! A design in progress.

use serde::{Deserialize, Serialize};

use super::{AsText, Progress};
use crate::dinosaurs::{self, Connection, Entry, Objective, Placement, PlacementError, Tile};

const FILE: &str = "design.json";
const VERSION: u32 = 1;

/// It has both tiles and bridges, so that trying the one way of designing does not wipe the other.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Design {
    /// Whether the bridges give its shape, and not the tiles that are laid.
    pub(crate) is_drawn: bool,
    pub(crate) laid: Vec<AsText<Placement>>,
    pub(crate) bridges: Vec<AsText<Connection>>,
    pub(crate) starting: Vec<AsText<Placement>>,
    /// The name of the book that it is meant for, as it was typed.
    pub(crate) book: String,
    /// The entry of that book which it began as.
    pub(crate) corrects: Option<u32>,
}

fn plain<T: Copy>(written: &[AsText<T>]) -> Vec<T> {
    written.iter().map(|written| written.0).collect()
}

impl Design {
    /// A free board, with the tiles that are laid.
    pub(crate) fn game(&self) -> dinosaurs::Game {
        dinosaurs::Game::new(None).after(&plain(&self.laid))
    }

    /// With no starting tiles. `None` until the shape is whole.
    pub(crate) fn bare_objective(&self) -> Option<Objective> {
        match self.is_drawn {
            true => Objective::new(&plain(&self.bridges), &[]).ok(),
            false => self.game().board.shape_as_objective(&[]),
        }
    }

    /// The starting tiles are left out if they are from another shape.
    pub(crate) fn objective(&self) -> Option<Objective> {
        let bare = self.bare_objective()?;
        Some(
            Objective::new(&bare.goal().connections().collect::<Vec<_>>(), &plain(&self.starting))
                .unwrap_or(bare),
        )
    }

    /// A first drawing begins with the bridges of the tiles that are laid.
    pub(crate) fn choose_tool(&mut self, is_drawn: bool) {
        if is_drawn && self.bridges.is_empty() {
            self.bridges = self.game().board.shape().connections().map(AsText).collect();
        }
        self.is_drawn = is_drawn;
    }

    pub(crate) fn toggle_bridge(&mut self, bridge: Connection) {
        match self.bridges.iter().position(|drawn| drawn.0 == bridge) {
            Some(place) => _ = self.bridges.remove(place),
            None => self.bridges.push(AsText(bridge)),
        }
    }

    /// Lays a tile, or moves it.
    pub(crate) fn place(&mut self, placement: Placement) -> Result<(), PlacementError> {
        self.remove(placement.tile());
        self.game().place(placement)?;
        self.laid.push(AsText(placement));
        Ok(())
    }

    pub(crate) fn remove(&mut self, tile: Tile) {
        self.laid.retain(|laid| laid.0.tile() != tile);
    }

    /// Becomes an entry of its book, to correct that.
    pub(crate) fn take_up(&mut self, entry: &Entry) {
        self.bridges = entry.objective.goal().connections().map(AsText).collect();
        self.starting = entry.objective.board().tiles().map(AsText).collect();
        (self.is_drawn, self.corrects) = (true, Some(entry.number));
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.laid.is_empty() && self.bridges.is_empty()
    }
}

impl Progress {
    pub(crate) fn draft(&self) -> Design {
        self.files().load(FILE, VERSION).unwrap_or_default()
    }

    pub(crate) fn keep_draft(&self, draft: &Design) {
        let _lock = self.lock();
        self.files().store(FILE, draft, VERSION);
    }
}
