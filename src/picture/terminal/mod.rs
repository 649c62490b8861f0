//! Draws the games as text.
//!
//! `table` draws Accordion. `board` lays out Dinosaurs, using `large_board` for the full-size board and
//! `diagrams` for the tiles, the objective and the board on a narrow screen.

mod board;
mod diagrams;
mod large_board;
mod table;

pub(super) use board::board;
pub use board::question_board;
pub(crate) use diagrams::{pieces, tile_row};
pub(super) use table::table;

use super::caption::{Caption, GameOver};
use super::{DrawOptions, Ink, Picture};

/// Returns a game's picture with its heading and remarks above it, and its ending below.
fn with_caption(body: &Picture, caption: &Caption, options: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    picture.add_paragraph(&caption.heading, Ink::Strong, options);
    for remark in &caption.remarks {
        picture.add_paragraph(remark, Ink::Plain, options);
    }
    picture.add_below(body);
    match &caption.ending {
        Some(GameOver::Won(text)) => picture.add_paragraph(text, Ink::Good, options),
        Some(GameOver::Stuck(text)) => picture.add_paragraph(text, Ink::Warning, options),
        None => {}
    }
    picture
}
