//! Fills a class's marks into an exported Canvas gradebook or Moodle grading worksheet.
//!
//! ```text
//! Canvas   Student,ID,SIS User ID,SIS Login ID,Section,Accordion (5501),Quiz (5502)
//!              Points Possible,,,,,10.00,5.00
//!          "Lovelace, Ada",101,,,A,,4.00
//! Moodle   Identifier,Full name,Status,Grade,Maximum Grade
//!          Participant 77,Ada Lovelace,Submitted for grading,,100.00
//! ```
//!
//! Students are matched by ID. Only the assignment's own column changes, and only for those who have a mark.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::Path;

use puz::GameName;
use puz::formats::csv::{MAX_LEADING_LINES, find_header};
use puz::text::{self, ReadError};

use super::marks::{ClassResults, SubmissionResult};
use super::tables::BYTE_ORDER_MARK;
use crate::mark::intake::Submission;
use crate::mark::intake::lms::System;
use crate::mark::{Arguments, MarkError};

/// Why a file cannot be filled in.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GradebookError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it has neither Canvas's columns ID and Section, nor Moodle's columns Identifier and Grade")]
    NoHeader,
    #[error("a quote in it is never closed")]
    UnclosedQuote,
    #[error("it has no assignment; create one in Canvas, and export the gradebook again")]
    NoAssignment,
    #[error("name the assignment with --column, as one of: {0}")]
    WhichAssignment(String),
    #[error("--column is for Canvas, and a Moodle worksheet has only one assignment")]
    ColumnForMoodle,
    #[error("it is from {0}, and no submission is from a {0} download, so none has an ID to match")]
    NoIds(System),
}

/// An exported gradebook, with the places of the cells that matter.
pub(crate) struct Gradebook {
    system: System,
    delimiter: char,
    has_byte_order_mark: bool,
    /// The header, and then every row that is not empty.
    rows: Vec<Vec<String>>,
    id_column: usize,
    grade_column: usize,
}

/// A gradebook that is ready to import.
pub(crate) struct FilledGradebook {
    pub(crate) csv: Vec<u8>,
    /// A line for each student who has no submission, and each submission that has no student.
    pub(crate) mismatches: Vec<String>,
}

impl Gradebook {
    /// Reads a gradebook, and checks that it could take the marks of these submissions.
    pub(crate) fn read(
        path: &Path,
        arguments: &Arguments,
        submissions: &[Submission],
    ) -> Result<Gradebook, MarkError> {
        let file = File::open(path).map_err(|error| MarkError::Read(path.to_owned(), error))?;
        let parse = || {
            let gradebook =
                Gradebook::parse(&text::read(file)?, arguments.game, arguments.column.as_deref())?;
            let mut students = submissions.iter().filter_map(|submission| submission.student.as_ref());
            if !students.any(|student| student.system == gradebook.system) {
                return Err(GradebookError::NoIds(gradebook.system));
            }
            Ok(gradebook)
        };
        parse().map_err(|error| MarkError::Gradebook(path.to_owned(), error))
    }

    fn parse(
        file: &text::DecodedText,
        game: GameName,
        title: Option<&str>,
    ) -> Result<Gradebook, GradebookError> {
        let recognise = |header: Vec<String>, delimiter| {
            let columns = |id, other| Some((column(&header, id)?, column(&header, other)?));
            let canvas = columns("ID", "Section").map(|columns| (System::Canvas, columns));
            let moodle = columns("Identifier", "Grade").map(|columns| (System::Moodle, columns));
            Some((canvas.or(moodle)?, delimiter))
        };
        let mut leading =
            text::lines(&file.content).filter(|line| !line.text.trim().is_empty()).take(MAX_LEADING_LINES);
        let (offset, ((system, (id_column, other_column)), delimiter)) = leading
            .find_map(|line| Some((line.offset, find_header(line.text, recognise)?)))
            .ok_or(GradebookError::NoHeader)?;

        let rows = parse_rows(&file.content[offset..], delimiter)?;
        let has_byte_order_mark = file.has_utf8_bom();
        let mut gradebook =
            Gradebook { system, delimiter, has_byte_order_mark, rows, id_column, grade_column: other_column };
        match (system, title) {
            (System::Canvas, _) => gradebook.grade_column = gradebook.canvas_assignment(game, title)?,
            (System::Moodle, Some(_)) => return Err(GradebookError::ColumnForMoodle),
            (System::Moodle, None) => {}
        }
        Ok(gradebook)
    }

    /// Returns the column of the assignment that `title` names. With no title, it is the only assignment,
    /// or the only one that is named after the game.
    fn canvas_assignment(&self, game: GameName, title: Option<&str>) -> Result<usize, GradebookError> {
        let header = &self.rows[0];
        // Totals and a teacher's notes have neither Canvas's number nor any points.
        let is_assignment = |&index: &usize| {
            split_assignment(&header[index]).1.is_some()
                || parse_number(cell(self.points_row(), index)).is_some()
        };
        let assignments: Vec<usize> = (0..header.len()).filter(is_assignment).collect();

        let wanted = title.unwrap_or(game.name().trim_end_matches('s')).trim().to_lowercase();
        let matching = |is_match: &dyn Fn(&str) -> bool| -> Vec<usize> {
            assignments
                .iter()
                .copied()
                .filter(|&index| is_match(header[index].trim().to_lowercase().as_str()))
                .collect()
        };
        let is_exact = |heading: &str| {
            let (name, number) = split_assignment(heading);
            title.is_some() && (heading == wanted || name == wanted || number == Some(&wanted))
        };
        match (
            &assignments[..],
            &matching(&is_exact)[..],
            &matching(&|heading| heading.contains(&wanted))[..],
        ) {
            ([], _, _) => Err(GradebookError::NoAssignment),
            (&[only], _, _) if title.is_none() => Ok(only),
            (_, &[only], _) | (_, [], &[only]) => Ok(only),
            _ => {
                let headings: Vec<&str> = assignments.iter().map(|&index| &*header[index]).collect();
                Err(GradebookError::WhichAssignment(headings.join("; ")))
            }
        }
    }

    /// Returns Canvas's row of maximums, or an empty row. Its label depends on the language, but it is the
    /// first that has numbers and no ID.
    fn points_row(&self) -> &[String] {
        let is_points = |row: &&Vec<String>| {
            self.id_in(row).is_none() && row.iter().any(|cell| parse_number(cell).is_some())
        };
        self.rows.iter().skip(1).find(is_points).map_or(&[], Vec::as_slice)
    }

    /// Returns the ID in a row, if it is a student's. Moodle writes `Participant 77`, and a data frame `101.0`.
    fn id_in<'a>(&self, row: &'a [String]) -> Option<&'a str> {
        let text = cell(row, self.id_column).trim();
        let id = text.strip_suffix(".0").unwrap_or(text).rsplit(|c: char| !c.is_ascii_digit()).next()?;
        (!id.is_empty()).then_some(id)
    }

    /// Returns the cell that gives the most marks for a student's row. It may be empty.
    fn maximum_for<'a>(&'a self, row: &'a [String], points_row: &'a [String]) -> &'a str {
        match self.system {
            System::Canvas => cell(points_row, self.grade_column),
            System::Moodle => column(&self.rows[0], "Maximum Grade").map_or("", |index| cell(row, index)),
        }
    }

    /// Returns the gradebook with the class's marks in it.
    pub(crate) fn fill(&self, class: &ClassResults<'_>) -> FilledGradebook {
        let id_of = |result: &SubmissionResult| {
            result
                .student
                .as_ref()
                .filter(|student| student.system == self.system)
                .map(|student| student.id.clone())
        };
        let by_id: HashMap<String, &SubmissionResult> =
            class.submissions.iter().filter_map(|result| Some((id_of(result)?, result))).collect();
        let name_column = column(&self.rows[0], "Full name").unwrap_or(0);
        let points_row = self.points_row();

        let mut rows = self.rows.clone();
        let mut mismatches = Vec::new();
        for (row, original) in rows.iter_mut().zip(&self.rows).skip(1) {
            let Some(id) = self.id_in(original) else { continue };
            let name = cell(original, name_column);
            match by_id.get(id).map(|result| (class.mark(result), class.out_of(result))) {
                None => mismatches.push(format!("no submission from {name} ({id})")),
                Some(_) if cell(original, self.grade_column).trim().eq_ignore_ascii_case("EX") => {
                    mismatches.push(format!("{name} ({id}) is excused, and stays so"));
                }
                Some((Some(mark), out_of)) => {
                    row.resize(row.len().max(self.rows[0].len()), String::new());
                    row[self.grade_column] =
                        scale(mark.to_f64(), out_of.to_f64(), self.maximum_for(original, points_row));
                }
                Some((None, _)) => {}
            }
        }

        let known: HashSet<&str> = self.rows.iter().filter_map(|row| self.id_in(row)).collect();
        for result in
            class.submissions.iter().filter(|result| id_of(result).is_none_or(|id| !known.contains(&*id)))
        {
            mismatches.push(format!("no student in the gradebook for {}", result.label));
        }
        FilledGradebook { csv: self.to_csv(&rows), mismatches }
    }

    /// Writes rows as the export was written. No cell is escaped for a spreadsheet, as that would change it.
    fn to_csv(&self, rows: &[Vec<String>]) -> Vec<u8> {
        let start = if self.has_byte_order_mark { BYTE_ORDER_MARK.to_vec() } else { Vec::new() };
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter as u8).flexible(true).from_writer(start);
        for row in rows {
            // Writing to memory cannot fail.
            let _ = writer.write_record(row);
        }
        writer.into_inner().unwrap_or_default()
    }
}

/// Parses every row that is not empty, with each cell exactly as it is written.
fn parse_rows(text: &str, delimiter: char) -> Result<Vec<Vec<String>>, GradebookError> {
    // A quote that is left open swallows the rest of the file, and so this last row too.
    let text = format!("{text}\nend");
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows: Vec<Vec<String>> =
        reader.into_records().flatten().map(|row| row.iter().map(str::to_owned).collect()).collect();
    if rows.pop().is_none_or(|last| last != ["end"]) {
        return Err(GradebookError::UnclosedQuote);
    }
    rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
    Ok(rows)
}

fn column(header: &[String], name: &str) -> Option<usize> {
    header.iter().position(|heading| heading.trim().eq_ignore_ascii_case(name))
}

fn cell(row: &[String], index: usize) -> &str {
    row.get(index).map_or("", String::as_str)
}

/// Splits Canvas's heading `Lab 3 (5501)` into its title and its number, if it has one.
fn split_assignment(heading: &str) -> (&str, Option<&str>) {
    match heading.trim().strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((title, number)) if number.parse::<u64>().is_ok() => (title.trim(), Some(number)),
        _ => (heading, None),
    }
}

/// Parses a number as Canvas does: the last point or comma is the decimal mark, and any other groups digits.
fn parse_number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.trim().rsplit_once(['.', ',']).unwrap_or((text.trim(), ""));
    format!("{}.{fraction}", whole.replace(['.', ','], ""))
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Scales a mark to a gradebook's maximum, to two decimal places, with the maximum's own decimal mark.
/// With no maximum above 0, the mark stays as it is.
fn scale(mark: f64, out_of: f64, maximum: &str) -> String {
    let Some(most) = parse_number(maximum).filter(|&most| most > 0.0 && out_of > 0.0) else {
        return mark.to_string();
    };
    let scaled = ((mark / out_of * most * 100.0).round() / 100.0).min(most).to_string();
    if maximum.rfind(',') > maximum.rfind('.') { scaled.replace('.', ",") } else { scaled }
}
