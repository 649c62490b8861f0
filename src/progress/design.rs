//! The draft of a Dinosaurs puzzle that is being designed in the browser page, and its storage.

use serde::{Deserialize, Serialize};

use super::{AsText, Progress};
use crate::dinosaurs::{
    self, Board, Cell, Connection, Entry, Objective, Placement, PlacementError, Shape, Tile,
};

const FILE_NAME: &str = "design.json";
const VERSION: u32 = 2;

/// The draft of a puzzle. Its field names are the keys of `design.json`.
///
/// A draft is one board, on which bridges are drawn and tiles are laid. Its shape comes from the tiles
/// where they lie, and from the drawing everywhere else. While fewer than six tiles are laid, they are the
/// puzzle's starting tiles. All six are a solution, from which the starting tiles are chosen.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "StoredDesign")]
pub(crate) struct Design {
    /// Whether the view on show is the one for drawing bridges, rather than the one for laying tiles.
    pub(crate) is_drawn: bool,
    laid: Vec<AsText<Placement>>,
    /// The bridges that have been drawn, including any that a tile now covers.
    drawn: Vec<AsText<Connection>>,
    /// The tiles that have been chosen as starting tiles. They count only while all six are laid.
    starting: Vec<AsText<Placement>>,
    /// The name of the book that the puzzle is meant for, as it was typed.
    pub(crate) book: String,
    /// The number of the entry in that book which this draft began as, and may replace.
    pub(crate) corrects: Option<u32>,
    /// The second design of a version 1 file, which held one for each view. Undo leads back to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) earlier: Option<Box<Design>>,
}

/// A draft as any version stores it. The keys tell the versions apart, because a draft inside an export
/// has no version of its own.
#[derive(Deserialize)]
struct StoredDesign {
    is_drawn: bool,
    laid: Vec<AsText<Placement>>,
    #[serde(default)]
    drawn: Vec<AsText<Connection>>,
    /// The drawing of version 1, which was a separate design from `laid`.
    bridges: Option<Vec<AsText<Connection>>>,
    starting: Vec<AsText<Placement>>,
    book: String,
    corrects: Option<u32>,
    earlier: Option<Box<Design>>,
}

impl From<StoredDesign> for Design {
    fn from(stored: StoredDesign) -> Design {
        let StoredDesign { is_drawn, laid, drawn, bridges, starting, book, corrects, earlier } = stored;
        let design = Design { is_drawn, laid, drawn, starting, book, corrects, earlier };
        match bridges {
            Some(bridges) => migrate_version_1(design, bridges),
            None => design,
        }
    }
}

/// Returns the design that a version 1 file had on show. The design of its other view becomes `earlier`,
/// unless it is blank or only repeats the first.
fn migrate_version_1(stored: Design, bridges: Vec<AsText<Connection>>) -> Design {
    let mut drawing = Design { is_drawn: true, laid: Vec::new(), drawn: bridges, ..stored.clone() };
    drawing.laid = drawing.solvable_part(inner_values(&stored.starting)).into_iter().map(AsText).collect();

    let mut tiling = Design { is_drawn: false, ..stored.clone() };
    if tiling.is_full() {
        tiling.set_starting_tiles(tiling.solvable_part(tiling.starting_tiles()));
    }

    let is_repeat = !stored.is_drawn && drawing.shape() == tiling.shape();
    let (shown, other) = if stored.is_drawn { (drawing, tiling) } else { (tiling, drawing) };
    Design { earlier: (!is_repeat && !other.is_blank()).then(|| Box::new(other)), ..shown }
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

    /// Returns whether all six tiles are laid, so that the draft shows a solution.
    pub(crate) fn is_full(&self) -> bool {
        self.game().board.is_solved()
    }

    /// Returns whether any bridge has been drawn, rather than laid as part of a tile.
    pub(crate) fn has_drawing(&self) -> bool {
        !self.drawn.is_empty()
    }

    /// Returns whether the draft holds no work: no tile, no bridge and no earlier design.
    pub(crate) fn is_blank(&self) -> bool {
        self.laid.is_empty() && self.drawn.is_empty() && self.earlier.is_none()
    }

    /// Returns the bridges of the laid tiles, and the drawn bridges that no tile covers.
    pub(crate) fn shape(&self) -> Shape {
        let board = self.game().board;
        let is_uncovered = |bridge: &Connection| board.tile_at(bridge.cell()).is_none();
        inner_values(&self.drawn)
            .into_iter()
            .filter(is_uncovered)
            .chain(board.shape().connections())
            .collect()
    }

    /// Returns the tiles that are in place when the puzzle begins.
    pub(crate) fn starting_tiles(&self) -> Vec<Placement> {
        inner_values(if self.is_full() { &self.starting } else { &self.laid })
    }

    /// Returns the objective of the draft's shape with no starting tiles, or `None` unless the shape has
    /// six bridges.
    pub(crate) fn bare_objective(&self) -> Option<Objective> {
        self.objective_with(&[])
    }

    /// Returns the draft's objective, or `None` unless the shape has six bridges.
    pub(crate) fn objective(&self) -> Option<Objective> {
        self.objective_with(&self.starting_tiles())
    }

    fn objective_with(&self, tiles: &[Placement]) -> Option<Objective> {
        Objective::new(&self.shape().connections().collect::<Vec<_>>(), tiles).ok()
    }

    /// Returns those of `tiles` that one solution of the shape has. Of two that conflict, the first stays.
    fn solvable_part(&self, tiles: Vec<Placement>) -> Vec<Placement> {
        let has_solution = |board: &Board| board.solutions().next().is_some();
        let bare = Board::with_goal(self.shape());
        // A shape with no solution is still being drawn, so it rules out only the tiles that do not fit it.
        let is_finished = has_solution(&bare);
        let place_if_it_fits = |board: Board, tile| {
            board.place(tile).ok().filter(|placed| !is_finished || has_solution(placed)).unwrap_or(board)
        };
        tiles.into_iter().fold(bare, place_if_it_fits).tiles().collect()
    }

    /// Draws `bridge`, or erases it if the shape has it. Returns the starting tiles that no longer suit the
    /// shape, which are taken off.
    pub(crate) fn toggle_bridge(&mut self, bridge: Connection) -> Vec<Placement> {
        let mut starting = self.starting_tiles();
        let shape = self.shape();
        let is_in_new_shape = |&other: &Connection| shape.contains(other) != (other == bridge);
        self.drawn = Cell::all().map(Cell::connection).filter(is_in_new_shape).map(AsText).collect();
        self.laid.clear();

        let kept = self.solvable_part(starting.clone());
        starting.retain(|tile| !kept.contains(tile));
        self.set_starting_tiles(kept);
        starting
    }

    /// Lays a tile, or moves it if it is laid already. After an error, the tile is off the board.
    ///
    /// If that fills the board, returns the chosen starting tiles that have been moved, which are dropped.
    pub(crate) fn place(&mut self, placement: Placement) -> Result<Vec<Placement>, PlacementError> {
        self.remove(placement.tile());
        self.game().place(placement)?;
        self.laid.push(AsText(placement));
        if !self.is_full() {
            return Ok(Vec::new());
        }

        // A drawing of some other shape would show again as soon as a tile was lifted.
        if inner_values(&self.drawn).into_iter().collect::<Shape>() != self.shape() {
            self.drawn.clear();
        }
        Ok(self.starting.extract_if(.., |tile| !self.laid.contains(tile)).map(|tile| tile.0).collect())
    }

    /// Takes `tile` off the board, if it is laid.
    pub(crate) fn remove(&mut self, tile: Tile) {
        self.laid.retain(|laid| laid.0.tile() != tile);
    }

    /// Makes `tiles` the starting tiles. A solution that has them all stays on the board.
    pub(crate) fn set_starting_tiles(&mut self, tiles: Vec<Placement>) {
        self.starting = tiles.into_iter().map(AsText).collect();
        if !self.is_full() || self.starting.iter().any(|tile| !self.laid.contains(tile)) {
            self.replace_tiles(self.starting.clone());
        }
    }

    /// Lays the tiles of `solution`. Returns the starting tiles that it lacks, which are dropped.
    pub(crate) fn show_solution(&mut self, solution: &[Placement]) -> Vec<Placement> {
        let (kept, dropped): (Vec<_>, _) =
            self.starting_tiles().into_iter().partition(|tile| solution.contains(tile));
        self.replace_tiles(solution.iter().copied().map(AsText).collect());
        self.set_starting_tiles(kept);
        dropped
    }

    /// Takes off every tile but the starting tiles.
    pub(crate) fn hide_solution(&mut self) {
        self.replace_tiles(self.starting_tiles().into_iter().map(AsText).collect());
    }

    /// Puts `tiles` in the place of the laid tiles, whose bridges stay behind as a drawing.
    fn replace_tiles(&mut self, tiles: Vec<AsText<Placement>>) {
        self.drawn = self.shape().connections().map(AsText).collect();
        self.laid = tiles;
    }

    /// Copies an entry of the draft's book into the draft, so that it can be changed and put back.
    pub(crate) fn start_correcting(&mut self, entry: &Entry) {
        self.drawn = entry.objective.goal().connections().map(AsText).collect();
        self.starting = entry.objective.board().tiles().map(AsText).collect();
        self.laid = self.starting.clone();
        self.is_drawn = true;
        self.corrects = Some(entry.number);
    }

    /// Empties the board, but keeps the view and the book.
    pub(crate) fn clear(&mut self) {
        *self = Design { is_drawn: self.is_drawn, book: std::mem::take(&mut self.book), ..Design::default() };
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
