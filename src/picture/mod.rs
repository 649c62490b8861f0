//! A game's state as styled text or as SVG. Nothing here prints or knows a terminal's colours.

mod board_mark;
mod canvas;
mod caption;
pub(crate) mod help;
mod scene;
mod svg;
mod terminal;

pub use board_mark::Spot;
pub use canvas::{DrawOptions, Ink, Picture};
pub(crate) use caption::Caption;
pub(crate) use scene::Highlight;
pub use svg::{PageOptions, book_page, plot};
pub(crate) use svg::{face, islands};
pub use terminal::board_in_question;
pub(crate) use terminal::{pieces, tile_row};
