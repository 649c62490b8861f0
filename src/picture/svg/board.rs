//! Lays out the Dinosaurs board, its objective and the unplaced tiles as SVG.

use super::{Theme, document, islands};
use crate::dinosaurs::{Board, Orientation};
use crate::picture::caption::Caption;

const PAPER_THEME: Theme = Theme { background: "#fbf7ea", foreground: "#1f4a63" };

/// The x at which the objective and the unplaced tiles begin, to the right of the board.
const PANEL_LEFT: usize = 460;

/// Returns a whole SVG file of a board.
pub(in crate::picture) fn board(board: &Board, caption: &Caption) -> String {
    let mut body = format!("<g transform=\"translate(26 24)\">{}</g>\n", islands::labelled_board(board));
    let heading =
        |y: usize, text: &str| format!("<text x=\"{PANEL_LEFT}\" y=\"{y}\" font-size=\"14\">{text}</text>\n");

    let mut top = 24;
    if let Some(goal) = board.goal() {
        body += &heading(top - 10, "Objective");
        body += &format!(
            "<g transform=\"translate({PANEL_LEFT} {top}) scale(.42)\">{}</g>\n",
            islands::goal(goal)
        );
        top += 160;
    }

    if !board.is_solved() {
        body += &heading(top - 10, "To place, facing east");
    }
    for (index, tile) in board.unplaced().enumerate() {
        let (x, y) = (PANEL_LEFT + index % 2 * 92, top + index / 2 * 49);
        let drawing = islands::loose_tile(tile, Orientation::East);
        body += &format!("<g transform=\"translate({x} {y}) scale(.42)\">{drawing}</g>\n");
    }
    document(caption, &PAPER_THEME, (PANEL_LEFT + 176, 326), &body)
}
