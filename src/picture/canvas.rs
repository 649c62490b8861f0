//! A grid of characters, each with a meaning that a front end may give a colour.

use std::fmt;

use crate::accordion::Card;

/// How text pictures are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawOptions {
    /// In columns.
    pub width: usize,
    pub ascii: bool,
    /// Whether cards are spelled as on their faces, with `A` and `10`.
    pub shows_faces: bool,
}

impl DrawOptions {
    /// A card as messages name it.
    pub fn card(self, card: Card) -> String {
        if self.shows_faces { card.spoken(self.ascii) } else { card.to_string() }
    }
    pub(crate) fn glyph(self, unicode: char, ascii: char) -> char {
        if self.ascii { ascii } else { unicode }
    }
}

impl Default for DrawOptions {
    fn default() -> DrawOptions {
        DrawOptions { width: 80, ascii: false, shows_faces: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Strong,
    Good,
    Bad,
    Warning,
    Accent,
    Card {
        is_red: bool,
        just_moved: bool,
    },
    Water,
    /// An outline or a letter that lies on the water.
    OnWater,
    Sand,
    RedLand,
    GreenLand,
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

    pub(crate) fn write(&mut self, column: usize, row: usize, text: &str, ink: Ink) {
        (column..).zip(text.chars()).for_each(|(column, glyph)| self.put(column, row, glyph, ink));
    }

    pub(crate) fn paste(&mut self, column: usize, row: usize, other: &Picture) {
        for (row, glyphs) in (row..).zip(&other.rows) {
            (column..).zip(glyphs).for_each(|(column, &(glyph, ink))| self.put(column, row, glyph, ink));
        }
    }

    pub(crate) fn add_below(&mut self, other: &Picture) {
        self.rows.extend_from_slice(&other.rows);
    }

    pub(crate) fn add_gap(&mut self) {
        self.rows.push(Vec::new());
    }

    /// Writes wrapped text from a column and a row on.
    pub(crate) fn wrap(&mut self, column: usize, row: usize, text: &str, ink: Ink, look: DrawOptions) {
        let lines = textwrap::wrap(text, look.width.saturating_sub(column).max(12));
        (row..).zip(lines).for_each(|(row, line)| self.write(column, row, &line, ink));
    }

    pub(crate) fn add_paragraph(&mut self, text: &str, ink: Ink, look: DrawOptions) {
        if !text.is_empty() {
            self.wrap(0, self.height(), text, ink, look);
        }
    }

    /// Adds pictures from left to right, going on below when the width is used up.
    pub(crate) fn add_flowing(
        &mut self,
        parts: impl IntoIterator<Item = Picture>,
        gap: usize,
        look: DrawOptions,
    ) {
        let (mut column, mut row) = (0, self.height());
        for part in parts {
            if column > 0 && column + part.width() > look.width {
                (column, row) = (0, self.height());
            }
            self.paste(column, row, &part);
            column += part.width() + gap;
        }
    }

    /// Each row as stretches of one ink, without the blanks at its end.
    pub fn lines(&self) -> impl Iterator<Item = Vec<(String, Ink)>> {
        self.rows.iter().map(|row| {
            let len = row.iter().rposition(|&glyph| glyph != (' ', Ink::Plain)).map_or(0, |last| last + 1);
            let stretches = row[..len].chunk_by(|one, next| one.1 == next.1);
            stretches.map(|stretch| (stretch.iter().map(|glyph| glyph.0).collect(), stretch[0].1)).collect()
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |row: &Vec<(char, Ink)>| {
            row.iter().map(|glyph| glyph.0).collect::<String>().trim_end().to_owned()
        };
        f.write_str(&self.rows.iter().map(plain).collect::<Vec<_>>().join("\n"))
    }
}
