//! Draws the games as self-contained SVG, a book as a printable page, and charts.
//!
//! `table` draws Accordion and `board` lays out Dinosaurs, and both wrap their drawing in [`document`]. The
//! artwork of Dinosaurs is in `islands`, which `book_page` and the web page use too.

mod board;
mod book_page;
pub(crate) mod islands;
pub mod plot;
mod table;

pub(super) use board::board;
pub use book_page::{PageOptions, book_page};
pub(crate) use table::card_face;
pub(super) use table::table;

use super::caption::{Caption, GameOver};
use crate::text::{escape_chars, is_unsafe_char};

const MARGIN: usize = 28;
const HEADING_HEIGHT: usize = 64;
const REMARK_HEIGHT: usize = 20;
const ENDING_HEIGHT: usize = 32;
/// The least width inside the margins, which leaves room for the caption of a small drawing.
const MIN_WIDTH: usize = 520;
/// The width that is allowed for one character of a remark.
const REMARK_CHAR_WIDTH: usize = 8;

/// The colours of a picture's background and of the writing on it.
struct Theme {
    background: &'static str,
    foreground: &'static str,
}

/// Makes any text safe as the content of an element.
fn escape_xml(text: &str) -> String {
    escape_chars(text, is_unsafe_char).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Returns a whole SVG file: `body`, which is `width` by `height`, between the caption's heading and remarks
/// and its ending.
fn document(caption: &Caption, theme: &Theme, (width, height): (usize, usize), body: &str) -> String {
    let Theme { background, foreground } = theme;
    let heading = escape_xml(&caption.heading);
    let inner_width = width.max(MIN_WIDTH);

    let mut remarks = String::new();
    let mut top = HEADING_HEIGHT;
    for line in
        caption.remarks.iter().flat_map(|remark| textwrap::wrap(remark, inner_width / REMARK_CHAR_WIDTH))
    {
        remarks +=
            &format!("<text x=\"{MARGIN}\" y=\"{top}\" font-size=\"13\">{}</text>\n", escape_xml(&line));
        top += REMARK_HEIGHT;
    }

    let mut bottom = top + height;
    let mut ending = String::new();
    if let Some(GameOver::Won(text) | GameOver::Stuck(text)) = &caption.ending {
        let baseline = bottom + 28;
        ending =
            format!("<text x=\"{MARGIN}\" y=\"{baseline}\" font-size=\"18\">{}</text>\n", escape_xml(text));
        bottom += ENDING_HEIGHT;
    }

    let width = inner_width + 2 * MARGIN;
    let height = bottom + MARGIN;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Verdana, 'DejaVu Sans', sans-serif" fill="{foreground}" role="img">
<title>{heading}</title>
<rect width="{width}" height="{height}" rx="16" fill="{background}"/>
<text x="{MARGIN}" y="42" font-size="18" font-weight="bold">{heading}</text>
{remarks}<g transform="translate({MARGIN} {top})">
{body}</g>
{ending}</svg>
"#
    )
}
