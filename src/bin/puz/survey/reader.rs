//! Reads a survey file, also after a spreadsheet, pandas or R has saved it.

use std::io::{self, Read};
use std::path::Path;

use puz::accordion::{DealSize, Rules};
use puz::formats::csv::{MAX_LEADING_LINES, RecordReader, find_header};
use puz::lang::{Excerpt, Measure, parse_rules};
use puz::text::LineReader;

use super::cells::{NumberCellError, guarded, restored, whole_number};
use super::columns::{SurveyColumns, SurveyRow, UNKNOWN};
use super::error::{RowError, SurveyError};

pub(super) struct SurveyReader<'a, R> {
    path: &'a Path,
    lines: LineReader<R>,
    /// The part of the last line that belongs to the next of several joined files.
    rest_of_line: Option<String>,
    records: RecordReader,
    delimiter: u8,
    header: Vec<String>,
    /// That of the last row. Its source is empty until a row has been read.
    pub(super) layout: SurveyColumns,
    /// Where each of the layout's columns is in the file.
    places: Vec<Option<usize>>,
    /// For each measure, whether it is always a number.
    are_numbers: Vec<bool>,
    /// The last row's rules, and their cell.
    rules: (Rules, String),
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"').trim()
}

fn place_of(header: &[String], name: &str) -> Option<usize> {
    let place = |is_same: fn(&str, &str) -> bool| {
        header.iter().position(|cell| is_same(unquoted(cell), unquoted(name)))
    };
    place(|one, other| one == other).or_else(|| place(str::eq_ignore_ascii_case))
}

/// The layout of a file with this header, if it is one.
fn layout_of(header: &[String]) -> Option<SurveyColumns> {
    let has = |name| place_of(header, name).map(|_| String::new());
    has("deal").and(has("cards"))?;
    let is_measure = |name: &&str| {
        !["deal", "cards", "rules", "source"].iter().any(|own| own.eq_ignore_ascii_case(name))
            && Measure::parse(name).is_ok()
    };
    let measures: Vec<String> =
        header.iter().map(|name| name.trim()).filter(is_measure).map(str::to_owned).collect();
    let is_plain = has("solvable").and(has("positions")).is_some();
    (is_plain || !measures.is_empty()).then(|| SurveyColumns {
        measures: (!is_plain).then_some(measures),
        is_verified: is_plain && has("reachable").is_some(),
        has_rules: has("rules").is_some(),
        has_files: has("files").is_some(),
        source: has("source"),
    })
}

impl<'a, R: Read> SurveyReader<'a, R> {
    pub(super) fn new(path: &'a Path, input: R) -> Result<Self, SurveyError> {
        let mut lines = LineReader::new(input);
        while lines.line_number() as usize <= MAX_LEADING_LINES
            && let Some(line) =
                lines.next_line().map_err(|error| SurveyError::unreadable(path)(io::Error::other(error)))?
        {
            if let Some((delimiter, header)) =
                find_header(&line, |cells, delimiter| layout_of(&cells).map(|_| (delimiter, cells)))
            {
                let mut rows = SurveyReader {
                    path,
                    lines,
                    rest_of_line: None,
                    records: RecordReader::new(delimiter),
                    delimiter: delimiter as u8,
                    header: Vec::new(),
                    layout: SurveyColumns::default(),
                    places: Vec::new(),
                    are_numbers: Vec::new(),
                    rules: Default::default(),
                };
                rows.take_if_header(&header);
                return Ok(rows);
            }
        }
        Err(SurveyError::Row { path: path.to_owned(), line: 1, error: RowError::NoHeader })
    }

    pub(super) fn header(&self) -> &[String] {
        &self.header
    }

    pub(super) fn line(&self) -> u64 {
        self.lines.line_number().into()
    }

    /// An error about the row that was read last.
    pub(super) fn error(&self, error: RowError) -> SurveyError {
        SurveyError::Row { path: self.path.to_owned(), line: self.line(), error }
    }

    /// Whether the row that was read last had no line end, as after a kill.
    pub(super) fn was_cut_short(&self) -> bool {
        self.lines.has_met_end()
    }

    /// The next row, passing over blank ones, and taking up a header that comes again.
    pub(super) fn next_row(&mut self) -> Result<Option<SurveyRow>, SurveyError> {
        while let Some(record) = self.next_record().map_err(SurveyError::unreadable(self.path))? {
            if !self.take_if_header(&record) {
                return self.parse(&record).map(Some).map_err(|error| self.error(error));
            }
        }
        Ok(None)
    }

    fn next_record(&mut self) -> io::Result<Option<Vec<String>>> {
        loop {
            let line = match self.rest_of_line.take() {
                Some(rest) => rest,
                None if let Some(line) = self.lines.next_line().map_err(io::Error::other)? => line,
                None => return Ok(self.records.finish()),
            };
            // A byte order mark, or DOS's mark for the end of a file, is where `cat` has joined two files.
            let line = match line.split_once(['\u{FEFF}', '\u{1A}']) {
                Some((start, rest)) => {
                    self.rest_of_line = Some(rest.to_owned());
                    start
                }
                None => &line,
            };
            if let Some(record) = self.records.read_line(line).map_err(io::Error::other)? {
                return Ok(Some(record));
            }
        }
    }

    /// Reads the rows that follow by this record, if it is a header, and returns whether it is.
    fn take_if_header(&mut self, record: &[String]) -> bool {
        let Some(layout) = layout_of(record) else { return false };
        let is_number = |name: &&str| Measure::parse(name).is_ok_and(|measure| measure.is_number());
        self.places = layout.columns().iter().map(|name| place_of(record, name)).collect();
        self.are_numbers = layout.measures().iter().map(is_number).collect();
        self.layout = layout;
        self.header = record.to_vec();
        true
    }

    fn parse(&mut self, record: &[String]) -> Result<SurveyRow, RowError> {
        // R's `write.table` begins each row with a name that has no heading.
        let first = record.first().is_some_and(|name| name.parse::<u64>().is_ok());
        let is_shifted = first
            && record.len() == self.header.len() + 1
            && self.is_row_at(record, 1)
            && !self.is_row_at(record, 0);
        let (names, shift) = (self.layout.columns(), usize::from(is_shifted));
        let cell = |column: usize| {
            let found = self.places[column].and_then(|place| record.get(place + shift).map(String::as_str));
            found.map(unquoted).ok_or_else(|| RowError::Missing(names[column].to_owned()))
        };
        let bad = |column: usize| {
            RowError::BadValue(names[column].to_owned(), Excerpt::new(cell(column).unwrap_or_default()))
        };
        let number = |column: usize| match whole_number(cell(column)?, self.delimiter) {
            Ok(number) => Ok(number),
            Err(NumberCellError::Ambiguous) => Err(RowError::Ambiguous(Excerpt::new(cell(column)?))),
            Err(NumberCellError::Junk) => Err(bad(column)),
        };
        let deal = number(0)?.try_into().map_err(|_| bad(0))?;
        let size = number(1)?.try_into().ok().and_then(DealSize::new).ok_or_else(|| bad(1))?;
        let value = |column: usize, is_number: bool| {
            // Spaces and quotes are part of a text that puz has written.
            let written = self.places[column]
                .and_then(|place| record.get(place + shift).map(String::as_str))
                .filter(|_| !is_number && !record.get(1).is_some_and(|cell| cell.starts_with(' ')));
            restored(written.map_or_else(|| cell(column), Ok)?, is_number, self.delimiter).map_err(|why| {
                match why {
                    NumberCellError::Ambiguous => {
                        RowError::Ambiguous(Excerpt::new(cell(column).unwrap_or_default()))
                    }
                    NumberCellError::Junk => bad(column),
                }
            })
        };
        let values: Vec<String> = match &self.layout.measures {
            Some(_) => (2..)
                .zip(&self.are_numbers)
                .map(|(column, &is_number)| value(column, is_number))
                .collect::<Result<_, _>>()?,
            None => {
                let verdict = cell(2)?.to_ascii_lowercase();
                let moves = cell(4).ok().filter(|_| verdict == "yes" && size.get() > 1).unwrap_or_default();
                let is_whole = self.places[4].is_none()
                    || self.layout.has_rules
                    || self.layout.source.is_some()
                    || moves.split_whitespace().filter(|mv| mv.len() > 1).count() == size.get() - 1;
                match &*verdict {
                    "yes" if !is_whole => return Err(RowError::NotAWin),
                    "yes" | "no" | UNKNOWN => {
                        let reachable = self
                            .layout
                            .is_verified
                            .then(|| if verdict == "no" { value(5, true) } else { Ok(String::new()) });
                        [verdict, value(3, true).unwrap_or_default(), guarded(moves)]
                            .into_iter()
                            .chain(reachable.transpose()?)
                            .collect()
                    }
                    _ => return Err(bad(2)),
                }
            }
        };
        let named = |name: &str| {
            names
                .iter()
                .rposition(|known| *known == name)
                .map(|column| cell(column).map(str::to_owned))
                .transpose()
        };
        let (rules, files, source) =
            (named("rules")?.unwrap_or_default(), named("files")?.unwrap_or_default(), named("source")?);
        if rules != self.rules.1 || rules.is_empty() && self.layout.has_rules {
            let parsed = if self.layout.has_rules {
                parse_rules(&rules).map_err(|_| bad(2 + values.len()))?
            } else {
                Rules::CLASSIC
            };
            self.rules = (parsed, rules);
        }
        let notes = record.iter().skip(names.len()).cloned().collect();
        self.layout.source = source;
        Ok(SurveyRow { deal, size, rules: self.rules.0, values, files, notes })
    }

    /// Whether the record makes sense this many cells to the right of its headings.
    fn is_row_at(&self, record: &[String], shift: usize) -> bool {
        let cell = |column: usize| {
            self.places[column]
                .and_then(|place| record.get(place + shift).map(String::as_str))
                .map_or("", unquoted)
        };
        let is_number = |column: usize| whole_number(cell(column), self.delimiter).is_ok();
        is_number(1)
            && if self.layout.measures.is_none() {
                !is_number(2)
            } else {
                (shift == 1) == (self.delimiter != b',')
            }
    }
}
