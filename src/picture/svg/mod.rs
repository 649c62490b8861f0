//! The games as self-contained SVG, and a book as a printable page.

mod board;
mod book_page;
pub(crate) mod islands;
pub mod plot;
mod table;

pub(super) use board::board;
pub use book_page::{PageOptions, book_page};
pub(crate) use table::face;
pub(super) use table::table;

use super::caption::{Caption, GameOver};
use crate::text::{is_unsafe, spelled_out};

const MARGIN: usize = 28;
const HEADING_HEIGHT: usize = 64;
const REMARK_HEIGHT: usize = 20;

/// The colours of a picture's background and of the writing on it.
struct Theme {
    ground: &'static str,
    ink: &'static str,
}

/// Makes any text safe as the content of an element.
fn escaped(text: &str) -> String {
    spelled_out(text, is_unsafe).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A whole file: `body`, which is `width` by `height`, under the heading and over the ending.
fn document(caption: &Caption, theme: &Theme, (width, height): (usize, usize), body: &str) -> String {
    let Theme { ground, ink } = theme;
    let heading = escaped(&caption.heading);
    let lines = caption.remarks.iter().flat_map(|remark| textwrap::wrap(remark, width.max(520) / 8));
    let remark = |(index, line): (usize, std::borrow::Cow<'_, str>)| {
        format!(
            "<text x=\"{MARGIN}\" y=\"{}\" font-size=\"13\">{}</text>\n",
            HEADING_HEIGHT + index * REMARK_HEIGHT,
            escaped(&line)
        )
    };
    let remarks: Vec<String> = lines.enumerate().map(remark).collect();
    let (top, remarks) = (HEADING_HEIGHT + remarks.len() * REMARK_HEIGHT, remarks.concat());
    let bottom = top + height;
    let (ending, extra) = match &caption.ending {
        Some(GameOver::Won(text) | GameOver::Stuck(text)) => (
            format!("<text x=\"{MARGIN}\" y=\"{}\" font-size=\"18\">{}</text>\n", bottom + 28, escaped(text)),
            32,
        ),
        None => (String::new(), 0),
    };
    let (width, height) = (width.max(520) + 2 * MARGIN, bottom + extra + MARGIN);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Verdana, 'DejaVu Sans', sans-serif" fill="{ink}" role="img">
<title>{heading}</title>
<rect width="{width}" height="{height}" rx="16" fill="{ground}"/>
<text x="{MARGIN}" y="42" font-size="18" font-weight="bold">{heading}</text>
{remarks}<g transform="translate({MARGIN} {top})">
{body}</g>
{ending}</svg>
"#
    )
}
