//! Makes one HTML page from a book, for printing: the objectives, the parts to cut out, and the solutions.

use super::{escape_xml, islands};
use crate::dinosaurs::{Board, Book, Entry, Orientation, Tile};

/// The side of a cell on the board and on the tiles that are cut out.
const CELL_MM: usize = 32;

const STYLE: &str = "
@page { margin: 14mm }
body { font: 10pt/1.4 Verdana, 'DejaVu Sans', sans-serif; color: #1f4a63; fill: #1f4a63; max-width: 182mm; margin: auto; print-color-adjust: exact }
h1 { margin: 0 }
section + section { break-before: page }
figure { display: inline-block; margin: 0 2mm 4mm 0; vertical-align: top; break-inside: avoid }
figure > svg { display: block; overflow: visible }
figcaption { font-size: 9pt; overflow-wrap: anywhere }
.objective { width: 56mm }
.solution { width: 42mm }
";

/// The rules that are added to [`STYLE`] for large print.
const LARGE_STYLE: &str = ".objective { width: 86mm }\nfigcaption { font-size: 14pt }\n";

/// The settings of a printable book.
#[derive(Clone, Copy)]
pub struct PageOptions<'a> {
    /// The page's title and first heading, as plain text.
    pub title: &'a str,
    /// Whether to print two objectives across, rather than three.
    pub is_large: bool,
    /// Whether the page ends with a solution of each objective.
    pub has_solutions: bool,
}

/// Returns a self-contained HTML page with a book's objectives, and a board and tiles to cut out.
pub fn book_page(book: &Book, options: PageOptions<'_>) -> String {
    let title = escape_xml(options.title);
    let large = if options.is_large { LARGE_STYLE } else { "" };

    let objectives: String = book.entries().map(objective_figure).collect();
    let solutions = if options.has_solutions {
        let figures: String = book.entries().map(solution_figure).collect();
        format!("<section>\n<h2>Solutions</h2>\n{figures}</section>\n")
    } else {
        String::new()
    };
    let board = cut_out_figure(4, 3, &islands::board(&Board::free()));
    let tiles: String =
        Tile::ALL.map(|tile| cut_out_figure(2, 1, &islands::loose_tile(tile, Orientation::East))).concat();
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<title>{title}</title>
<style>{STYLE}{large}</style>
</head>
<body>
<section>
<h1>{title}</h1>
<p>Fill the board with the six tiles so that the land takes the shape in the picture, and no island holds both red and green dinosaurs. Tiles in the picture are laid first and stay there.</p>
<h2>Objectives</h2>
{objectives}</section>
<section>
<h2>The board and the tiles to cut out</h2>
<p>They are drawn to one scale: at full size, a cell is {CELL_MM} mm.</p>
<div>{board}</div>
{tiles}</section>
{solutions}</body>
</html>
"#
    )
}

/// Returns a figure of a board, with a CSS class and a caption that is already HTML.
fn figure(class: &str, board: &Board, caption: &str) -> String {
    let drawing = islands::objective_card(board);
    format!(
        "<figure class=\"{class}\"><svg viewBox=\"-2 -2 404 304\">{drawing}</svg><figcaption>{caption}</figcaption></figure>\n"
    )
}

fn objective_figure(entry: &Entry) -> String {
    figure("objective", &entry.objective.board(), &format!("<b>{}</b> {}", entry.number, entry.level))
}

/// Returns a figure of an entry's first solution, whose caption says if there are more, or none.
fn solution_figure(entry: &Entry) -> String {
    let start = entry.objective.board();
    let solutions: Vec<_> = start.solutions().collect();
    let (placements, caption) = match solutions.as_slice() {
        [] => (Vec::new(), "has no solution".to_owned()),
        [only] => (only.placements().into(), String::new()),
        [first, ..] => (first.placements().into(), format!("one of {} solutions", solutions.len())),
    };
    let solved = placements.into_iter().fold(start, |board, tile| board.place(tile).unwrap_or(board));
    figure("solution", &solved, &format!("<b>{}</b> {caption}", entry.number))
}

/// Returns a figure that prints a drawing of `columns` by `rows` cells at full size.
fn cut_out_figure(columns: usize, rows: usize, drawing: &str) -> String {
    let (width, height) = (columns * CELL_MM, rows * CELL_MM);
    format!(
        "<figure><svg width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {columns}00 {rows}00\">{drawing}</svg></figure>\n"
    )
}
