//! Lays out the Dinosaurs board, its objective, its key and the unplaced tiles.

use super::{diagrams, large_board, with_caption};
use crate::dinosaurs::{Board, Colour, Orientation, Placement, Terrain, Tile};
use crate::picture::{BoardMark, Caption, DrawOptions, Ink, Picture};

/// Draws a board beside its objective, with its caption. A narrow screen gets a small board and no key.
///
/// Below the board lie the four orientations of `rotated_tile`, if there is one. Otherwise the unplaced tiles
/// lie there, unless the board has a mark.
pub(in crate::picture) fn board(
    board: &Board,
    mark: Option<BoardMark>,
    rotated_tile: Option<Tile>,
    caption: &Caption,
    options: DrawOptions,
) -> Picture {
    let mut body = Picture::default();
    let large = large_board::draw(board, mark, options);
    if large.width() <= options.width {
        body.add_flowing([large, side_panel(board, mark, options)], 4, options);
    } else {
        body.add_flowing([diagrams::board(board, mark, options), objective(board, options)], 3, options);
    }

    if let Some(tile) = rotated_tile {
        body.add_below(&diagrams::orientations(tile, options));
    } else if mark.is_none() {
        let unplaced = board.unplaced().map(|tile| diagrams::tile(tile, Orientation::East, options));
        body.add_flowing(unplaced, 3, options);
    }
    with_caption(&body, caption, options)
}

/// Draws the objective under a heading. The picture is empty for a free board.
fn objective(board: &Board, options: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    if let Some(goal) = board.goal() {
        picture.write(0, 1, "Objective", Ink::Strong);
        picture.add_below(&diagrams::objective(goal, board, options));
    }
    picture
}

/// Draws what stands beside the large board: the objective, and a key to the symbols.
fn side_panel(board: &Board, mark: Option<BoardMark>, options: DrawOptions) -> Picture {
    let mut panel = objective(board, options);
    panel.add_blank_line();

    let mut add_key = |sample: &str, ink: Ink, meaning: &str| {
        let row = panel.height();
        panel.write(0, row, sample, ink);
        panel.write(4, row, meaning, Ink::Faint);
    };
    for (terrain, meaning) in [
        (Terrain::Home(Colour::Red), "red island"),
        (Terrain::Home(Colour::Green), "green island"),
        (Terrain::Empty, "empty island"),
    ] {
        let (ground, ink) = large_board::terrain_style(terrain, options);
        let centre = large_board::dinosaur_letter(terrain).unwrap_or(ground);
        add_key(&String::from_iter([ground, centre, ground]), ink, meaning);
    }
    if board.goal().is_some() && !board.is_solved() {
        add_key(&format!(" {}", options.glyph('╲', '\\')), Ink::Accent, "bridge still to build");
    }
    if board.tiles().any(|placement| board.is_fixed(placement.tile())) {
        add_key(" *", Ink::Plain, "fixed tile");
    }
    if mark.is_some_and(|mark| !matches!(mark, BoardMark::Hint(_))) {
        add_key("!!!", Ink::Alarm, "where it goes wrong");
    }
    panel
}

/// Draws a small board beside its objective, to illustrate a question about it. If the question is about a
/// placement, its tile is drawn too and its cells are marked.
pub fn question_board(board: &Board, tile: Option<Placement>, options: DrawOptions) -> Picture {
    let mut parts =
        vec![diagrams::board(board, tile.map(BoardMark::Hint), options), objective(board, options)];
    parts.extend(tile.map(|placement| diagrams::tile(placement.tile(), placement.orientation(), options)));
    let mut picture = Picture::default();
    picture.add_flowing(parts, 4, options);
    let key = "R red, G green, o empty land, ~ water. A letter is the tile that covers a cell.";
    picture.add_paragraph(key, Ink::Faint, options);
    if let Some(placement) = tile {
        picture.add_paragraph(&format!("* marks where {placement} would lie."), Ink::Faint, options);
    }
    picture
}
