//! The rows of a survey file. No field ever needs quotes, but a spreadsheet may have added them.

use std::fmt::Write;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::SurveyError;
use crate::accordion::{Analysis, DealSize, Move, Solvable};
use crate::lang::{Excerpt, spaced};
use crate::text::LineReader;

pub(super) const HEADER: &str = "deal,cards,solvable,positions,moves\n";

/// How many lines of titles may stand above the header.
const MOST_TITLE_LINES: u32 = 10;

pub(super) fn write(rows: &mut String, deal: u32, size: DealSize, analysis: &Analysis) {
    let _ = write!(rows, "{deal},{},{},{},", size.get(), analysis.solvable(), analysis.positions());
    if analysis.solvable() == Solvable::Yes && !analysis.line().is_empty() {
        let _ = write!(rows, "{}", spaced(analysis.line()));
    }
    rows.push('\n');
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) deal: u32,
    pub(super) size: DealSize,
    pub(super) verdict: Solvable,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum RowError {
    #[error("this is not a survey file, which begins `{}`", HEADER.trim_end())]
    NoHeader,
    #[error("the row has no `{0}`")]
    Missing(&'static str),
    #[error("`{1}` is not a value for `{0}`")]
    BadValue(&'static str, Excerpt),
    #[error("the row's moves are not the {0} of a win")]
    NotAWin(usize),
    #[error("its deals have {found} cards, not {expected}")]
    OtherSize { found: usize, expected: usize },
    #[error("it has deal {found} where this survey has deal {expected}")]
    OutOfStep { found: u32, expected: u32 },
    #[error("it goes on to deal {0}, past the end of this survey")]
    PastTheEnd(u32),
}

/// Reads the rows of one file.
pub(super) struct Rows<'a, R> {
    path: &'a Path,
    lines: LineReader<R>,
    separator: char,
    /// Where each column of the header is.
    columns: [usize; 5],
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    line.split(separator).map(|field| field.trim().trim_matches('"').trim())
}

/// Some tools write `7` back as `7.0`. An exponent may have lost digits, and is refused.
fn whole_number<T: FromStr>(field: &str) -> Option<T> {
    field.strip_suffix(".0").unwrap_or(field).parse().ok()
}

fn column_names() -> impl Iterator<Item = &'static str> {
    fields(HEADER, ',')
}

impl<'a, R: Read> Rows<'a, R> {
    pub(super) fn new(path: &'a Path, input: R) -> Result<Self, SurveyError> {
        let mut rows = Rows { path, lines: LineReader::new(input), separator: ',', columns: [0; 5] };
        while rows.lines.line_number() <= MOST_TITLE_LINES
            && let Some(line) = rows.next_line()?
        {
            for separator in [',', ';', '\t', '|'] {
                let position =
                    |name: &str| fields(&line, separator).position(|field| field.eq_ignore_ascii_case(name));
                if let Ok(columns) = column_names().map_while(position).collect::<Vec<_>>().try_into() {
                    return Ok(Rows { separator, columns, ..rows });
                }
            }
        }
        Err(SurveyError::Row { path: path.to_owned(), line: 1, error: RowError::NoHeader })
    }

    /// An error about the row that was read last.
    pub(super) fn error(&self, error: RowError) -> SurveyError {
        SurveyError::Row { path: self.path.to_owned(), line: self.lines.line_number(), error }
    }

    /// Whether the row that was read last had no line end, as after a kill.
    pub(super) fn was_cut_short(&self) -> bool {
        self.lines.has_met_end()
    }

    fn next_line(&mut self) -> Result<Option<String>, SurveyError> {
        self.lines.next_line().map_err(|error| SurveyError::Read(self.path.to_owned(), error))
    }

    /// The next row, passing over blank ones and repeats of the header, as in files joined by `cat`.
    pub(super) fn next_row(&mut self) -> Result<Option<Row>, SurveyError> {
        while let Some(line) = self.next_line()? {
            let fields: Vec<&str> = fields(line.trim_end_matches('\u{1A}'), self.separator).collect();
            let is_header =
                fields.get(self.columns[0]).is_some_and(|first| first.eq_ignore_ascii_case("deal"));
            if !is_header && fields.iter().any(|field| !field.is_empty()) {
                return self.parse(&fields).map(Some).map_err(|error| self.error(error));
            }
        }
        Ok(None)
    }

    fn parse(&self, fields: &[&str]) -> Result<Row, RowError> {
        fn value<T>(
            (name, field): (&'static str, Option<&str>),
            read: impl Fn(&str) -> Option<T>,
        ) -> Result<T, RowError> {
            let field = field.ok_or(RowError::Missing(name))?;
            read(field).ok_or_else(|| RowError::BadValue(name, Excerpt::new(field)))
        }
        let mut names = column_names();
        let [deal, cards, solvable, _, moves] =
            self.columns.map(|column| (names.next().unwrap_or_default(), fields.get(column).copied()));
        let verdicts = [Solvable::Yes, Solvable::No, Solvable::Unknown];
        let row = Row {
            deal: value(deal, whole_number)?,
            size: value(cards, |cards| DealSize::new(whole_number(cards)?))?,
            verdict: value(solvable, |word| {
                verdicts.into_iter().find(|verdict| verdict.to_string().eq_ignore_ascii_case(word))
            })?,
        };
        let moves = moves.1.unwrap_or_default().split_whitespace().filter(|mv| mv.parse::<Move>().is_ok());
        if row.verdict == Solvable::Yes && moves.count() != row.size.get() - 1 {
            return Err(RowError::NotAWin(row.size.get() - 1));
        }
        Ok(row)
    }
}
