//! Lays out the Dinosaurs board, its objective, its key and the unplaced tiles.

use super::{captioned, diagrams, large_board};
use crate::dinosaurs::{Board, Colour, Orientation, Placement, Terrain, Tile};
use crate::picture::caption::Caption;
use crate::picture::{DrawOptions, Ink, Picture, Spot};

/// Under it lie the unplaced tiles, or the four turns of one tile, unless a spot is marked.
pub(in crate::picture) fn board(
    board: &Board,
    spot: Option<Spot>,
    turned: Option<Tile>,
    caption: &Caption,
    look: DrawOptions,
) -> Picture {
    let mut body = Picture::default();
    let whole = large_board::draw(board, spot, look);
    if whole.width() <= look.width {
        body.add_flowing([whole, panel(board, spot, look)], 4, look);
    } else {
        body.add_flowing([diagrams::board(board, spot, look), objective(board, look)], 3, look);
    }
    if let Some(tile) = turned {
        body.add_below(&diagrams::turns(tile, look));
    } else if spot.is_none() {
        let unplaced = board.unplaced().map(|tile| diagrams::tile(tile, Orientation::East, look));
        body.add_flowing(unplaced, 3, look);
    }
    captioned(&body, caption, look)
}

fn objective(board: &Board, look: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    if let Some(goal) = board.goal() {
        picture.write(0, 1, "Objective", Ink::Strong);
        picture.add_below(&diagrams::objective(goal, board, look));
    }
    picture
}

fn panel(board: &Board, spot: Option<Spot>, look: DrawOptions) -> Picture {
    let mut panel = objective(board, look);
    panel.add_gap();
    let mut key = |sample: &str, ink: Ink, meaning: &str| {
        let row = panel.height();
        panel.write(0, row, sample, ink);
        panel.write(4, row, meaning, Ink::Faint);
    };
    for (terrain, meaning) in [
        (Terrain::Home(Colour::Red), "red island"),
        (Terrain::Home(Colour::Green), "green island"),
        (Terrain::Empty, "empty island"),
    ] {
        let (ground, ink) = large_board::ground(terrain, look);
        let centre = large_board::inhabitant(terrain).unwrap_or(ground);
        key(&String::from_iter([ground, centre, ground]), ink, meaning);
    }
    if board.goal().is_some() && !board.is_solved() {
        key(&format!(" {}", look.glyph('╲', '\\')), Ink::Accent, "bridge still to build");
    }
    if board.tiles().any(|placement| board.is_fixed(placement.tile())) {
        key(" *", Ink::Plain, "fixed tile");
    }
    if spot.is_some_and(|spot| !matches!(spot, Spot::Hinted(_))) {
        key("!!!", Ink::Alarm, "where it goes wrong");
    }
    panel
}

/// A board beside its objective. A tile that is asked about is drawn too, and its cells are marked.
pub fn board_in_question(board: &Board, tile: Option<Placement>, look: DrawOptions) -> Picture {
    let mut parts = vec![diagrams::board(board, tile.map(Spot::Hinted), look), objective(board, look)];
    parts.extend(tile.map(|placement| diagrams::tile(placement.tile(), placement.orientation(), look)));
    let mut picture = Picture::default();
    picture.add_flowing(parts, 4, look);
    let key = "R red, G green, o empty land, ~ water. A letter is the tile that covers a cell.";
    picture.add_paragraph(key, Ink::Faint, look);
    if let Some(placement) = tile {
        picture.add_paragraph(&format!("* marks where {placement} would lie."), Ink::Faint, look);
    }
    picture
}
