//! Draws a game as styled text or as SVG. Nothing here prints, or knows a terminal's colours.
//!
//! [`Scene::draw`](crate::Scene::draw) gives a [`Picture`]: a grid of characters, each with an [`Ink`] that a
//! front end turns into a colour. [`Scene::svg`](crate::Scene::svg) gives a whole SVG file. Both put the same
//! caption around the game. This module also makes the pages of `help`, a printable [`book_page()`] and the
//! charts of [`plot`].

mod board_mark;
mod canvas;
mod caption;
pub(crate) mod help;
mod scene;
mod svg;
mod terminal;

pub use board_mark::BoardMark;
pub use canvas::{DrawOptions, Ink, Picture};
pub(crate) use caption::Caption;
pub(crate) use scene::Highlight;
pub use svg::{PageOptions, book_page, plot};
pub(crate) use svg::{card_face, islands};
pub use terminal::question_board;
pub(crate) use terminal::{pieces, tile_row};
