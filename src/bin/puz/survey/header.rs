//! Recognises the header of a survey file, and finds each of the survey's columns under it.
//!
//! A file that another program has saved may have its columns in another order, their names in another case,
//! and columns that are none of puz's. So columns are always found by name.

use puz::lang::Measure;

use super::cells::ColumnKind;
use super::columns::SurveyColumns;
use super::measure::SurveyMeasure;

/// The headings that are never taken for a measure, even if they would parse as one.
const RESERVED_NAMES: [&str; 4] = ["deal", "cards", "rules", "source"];

/// The header of a survey file, and what it says about the rows under it.
pub(super) struct Header {
    /// The header's cells, as the file has them.
    pub(super) cells: Vec<String>,
    /// The survey's columns. A header cannot tell the value of `source`, which starts out empty.
    pub(super) columns: SurveyColumns,
    /// The index in `cells` of each of [`SurveyColumns::names`]. Only `moves` may be absent.
    pub(super) positions: Vec<Option<usize>>,
    /// The kind of each of [`SurveyColumns::measure_names`].
    pub(super) measure_kinds: Vec<ColumnKind>,
}

impl Header {
    /// Reads a record as a header. Returns `None` unless it has `deal` and `cards`, and either a measure or
    /// both `solvable` and `positions`.
    pub(super) fn parse(cells: &[String]) -> Option<Header> {
        let columns = columns_of(cells)?;
        let positions = columns.names().into_iter().map(|name| position_of(cells, name)).collect();
        let measure_kinds = columns.measure_names().into_iter().map(kind_of).collect();
        Some(Header { cells: cells.to_vec(), columns, positions, measure_kinds })
    }
}

/// Returns `cell` without the spaces and double quotes around it.
pub(super) fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"').trim()
}

/// Returns the index of the heading `name`, preferring one that also matches in case.
fn position_of(cells: &[String], name: &str) -> Option<usize> {
    let name = unquoted(name);
    let exact = cells.iter().position(|cell| unquoted(cell) == name);
    exact.or_else(|| cells.iter().position(|cell| unquoted(cell).eq_ignore_ascii_case(name)))
}

/// Returns the columns that these headings name, or `None` if they are not a survey's.
fn columns_of(cells: &[String]) -> Option<SurveyColumns> {
    let has = |name| position_of(cells, name).is_some();
    if !has("deal") || !has("cards") {
        return None;
    }

    let headings = cells.iter().map(|cell| cell.trim());
    let measures: Vec<String> = headings.filter(|name| is_measure(name)).map(str::to_owned).collect();
    let is_plain = has("solvable") && has("positions");
    if !is_plain && measures.is_empty() {
        return None;
    }

    Some(SurveyColumns {
        measures: (!is_plain).then_some(measures),
        is_verified: is_plain && has("reachable"),
        has_rules: has("rules"),
        has_files: has("files"),
        source: has("source").then(String::new),
    })
}

fn is_measure(heading: &str) -> bool {
    let is_reserved = RESERVED_NAMES.iter().any(|name| name.eq_ignore_ascii_case(heading));
    !is_reserved && SurveyMeasure::parse(heading).is_ok()
}

fn kind_of(measure_name: &str) -> ColumnKind {
    let is_numeric = Measure::parse(measure_name).is_ok_and(|measure| measure.is_number());
    if is_numeric { ColumnKind::Numeric } else { ColumnKind::Text }
}
