//! The games as text.

mod board;
mod diagrams;
mod large_board;
mod table;

pub(super) use board::board;
pub use board::board_in_question;
pub(crate) use diagrams::{pieces, tile_row};
pub(super) use table::table;

use super::caption::{Caption, GameOver};
use super::{DrawOptions, Ink, Picture};

/// A game's picture under its heading, and over its ending.
fn captioned(body: &Picture, caption: &Caption, look: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    picture.add_paragraph(&caption.heading, Ink::Strong, look);
    caption.remarks.iter().for_each(|remark| picture.add_paragraph(remark, Ink::Plain, look));
    picture.add_below(body);
    match &caption.ending {
        Some(GameOver::Won(text)) => picture.add_paragraph(text, Ink::Good, look),
        Some(GameOver::Stuck(text)) => picture.add_paragraph(text, Ink::Warning, look),
        None => {}
    }
    picture
}
