//! A game's state as styled text or as SVG. Nothing here prints or knows a terminal's colours.

mod canvas;
mod caption;
mod scene;
mod spot;
mod svg;
mod terminal;

pub use canvas::Picture;
pub(crate) use canvas::{Ink, Look};
pub(crate) use caption::{Caption, Ending};
pub(crate) use scene::Scene;
pub(crate) use spot::Spot;
pub(crate) use svg::{PageOptions, book_page, face, islands, plot};
pub(crate) use terminal::{pieces, tile_row};
