//! A grid of characters, each with a meaning that a front end may give a colour.

use std::fmt;

use crate::accordion::Card;

/// The settings with which text pictures are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawOptions {
    /// The width to fit into, in columns.
    pub width: usize,
    /// Whether to use only ASCII, with no suit symbols or box-drawing characters.
    pub ascii: bool,
    /// Whether cards are spelled as on their faces, with `A` and `10`.
    pub shows_faces: bool,
}

impl DrawOptions {
    /// Returns a card as messages name it.
    pub fn card_name(self, card: Card) -> String {
        if self.shows_faces { card.face_text(self.ascii) } else { card.to_string() }
    }

    /// Returns whichever of the two characters these options allow.
    pub(crate) fn glyph(self, unicode: char, ascii: char) -> char {
        if self.ascii { ascii } else { unicode }
    }
}

impl Default for DrawOptions {
    fn default() -> DrawOptions {
        DrawOptions { width: 80, ascii: false, shows_faces: false }
    }
}

/// The meaning of a character in a picture. A front end chooses a colour for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// Text that matters less, such as a legend or a grid.
    Faint,
    /// A heading or a label.
    Strong,
    /// A success or a legal move.
    Good,
    /// An error or a failure.
    Bad,
    /// A warning, such as that a game is stuck.
    Warning,
    /// Text that stands out, such as something to type or a bridge that is still to be built.
    Accent,
    /// A playing card.
    Card {
        /// Whether the card is a heart or a diamond.
        is_red: bool,
        /// Whether the last move put the card where it is.
        just_moved: bool,
    },
    /// The water of a placed tile.
    Water,
    /// An outline or a letter that lies on the water.
    OnWater,
    /// An island with no dinosaur.
    Sand,
    /// An island with a red dinosaur.
    RedLand,
    /// An island with a green dinosaur.
    GreenLand,
    /// A mark on a card or on the board, which shows a mistake or a hint.
    Alarm,
}

/// A drawing made of text. It is displayed without colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    rows: Vec<Vec<(char, Ink)>>,
}

impl Picture {
    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Sets one character, growing the picture to reach it.
    pub(crate) fn put(&mut self, column: usize, row: usize, glyph: char, ink: Ink) {
        if self.rows.len() <= row {
            self.rows.resize_with(row + 1, Vec::new);
        }
        let row = &mut self.rows[row];
        if row.len() <= column {
            row.resize(column + 1, (' ', Ink::Plain));
        }
        row[column] = (glyph, ink);
    }

    /// Writes one line of text from a column and a row on, over whatever is there.
    pub(crate) fn write(&mut self, column: usize, row: usize, text: &str, ink: Ink) {
        for (column, glyph) in (column..).zip(text.chars()) {
            self.put(column, row, glyph, ink);
        }
    }

    /// Copies `other` into this picture, with its top-left corner at a column and a row.
    pub(crate) fn paste(&mut self, column: usize, row: usize, other: &Picture) {
        for (row, glyphs) in (row..).zip(&other.rows) {
            for (column, &(glyph, ink)) in (column..).zip(glyphs) {
                self.put(column, row, glyph, ink);
            }
        }
    }

    pub(crate) fn add_below(&mut self, other: &Picture) {
        self.rows.extend_from_slice(&other.rows);
    }

    pub(crate) fn add_blank_line(&mut self) {
        self.rows.push(Vec::new());
    }

    /// Writes text from a column and a row on, wrapping it at the options' width.
    pub(crate) fn write_wrapped(
        &mut self,
        column: usize,
        row: usize,
        text: &str,
        ink: Ink,
        options: DrawOptions,
    ) {
        let lines = textwrap::wrap(text, options.width.saturating_sub(column).max(12));
        for (row, line) in (row..).zip(lines) {
            self.write(column, row, &line, ink);
        }
    }

    /// Adds wrapped text at the bottom. Empty text adds no row.
    pub(crate) fn add_paragraph(&mut self, text: &str, ink: Ink, options: DrawOptions) {
        if !text.is_empty() {
            self.write_wrapped(0, self.height(), text, ink, options);
        }
    }

    /// Adds pictures from left to right, `gap` columns apart, going on below when the width is used up.
    pub(crate) fn add_flowing(
        &mut self,
        parts: impl IntoIterator<Item = Picture>,
        gap: usize,
        options: DrawOptions,
    ) {
        let mut column = 0;
        let mut row = self.height();
        for part in parts {
            if column > 0 && column + part.width() > options.width {
                column = 0;
                row = self.height();
            }
            self.paste(column, row, &part);
            column += part.width() + gap;
        }
    }

    /// Returns each row as runs of text in one ink, without the blanks at its end.
    pub fn lines(&self) -> impl Iterator<Item = Vec<(String, Ink)>> {
        self.rows.iter().map(|row| runs_of_ink(row))
    }
}

fn runs_of_ink(row: &[(char, Ink)]) -> Vec<(String, Ink)> {
    let len = row.iter().rposition(|&glyph| glyph != (' ', Ink::Plain)).map_or(0, |last| last + 1);
    let runs = row[..len].chunk_by(|(_, ink), (_, next_ink)| ink == next_ink);
    runs.map(|run| (text_of(run), run[0].1)).collect()
}

fn text_of(glyphs: &[(char, Ink)]) -> String {
    glyphs.iter().map(|&(glyph, _)| glyph).collect()
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.rows.iter().map(|row| text_of(row).trim_end().to_owned()).collect();
        f.write_str(&lines.join("\n"))
    }
}
