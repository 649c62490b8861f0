//! The report of `puz test`, in each of its formats.
//!
//! A [`Report`] takes the results of the cases in order. The [`human`] and [`tap`] formats are written case
//! by case, while [`junit`] and [`json`] are written whole at the end. The formats in text share
//! [`failure_details`], and every failure comes with a command to [`rerun`] its case.

mod human;
mod json;
mod junit;
mod rerun;
mod tap;

use puz::interpreter::Verdict;
use puz::picture::Ink;
use puz::text::plural;
use serde::Serialize;

pub(super) use self::rerun::RerunOptions;
use super::case::CaseResult;
use crate::terminal::diagnostics::{self, FailureLayout};
use crate::terminal::{Console, Style};

/// How many cases are named in the warning about cases that check nothing.
const MAX_UNCHECKED_NAMED: usize = 5;

// Doc comments on the variants would appear in `--help`.
/// The value of `--format`.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Human,
    Tap,
    Junit,
    Json,
}

/// The number of results of each kind. It is also the `summary` of the JSON report.
#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    passed: usize,
    failed: usize,
    skipped: usize,
    /// The cases that failed after a `todo`, as they were expected to.
    todo: usize,
    /// The files that cannot be read or do not parse.
    unrunnable: usize,
    /// The cases among `passed` that asserted nothing.
    without_checks: usize,
    /// Whether a case was interrupted. The run ends there, so at most one is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

impl Counts {
    /// Counts `result` by its verdict.
    fn add(&mut self, result: &CaseResult) {
        match result.verdict {
            _ if result.file_error.is_some() => self.unrunnable += 1,
            Verdict::Passed => self.passed += 1,
            Verdict::Skipped => self.skipped += 1,
            Verdict::Todo => self.todo += 1,
            Verdict::Failed | Verdict::BadInput => self.failed += 1,
            Verdict::Interrupted => self.interrupted = true,
        }
    }

    /// Returns how many results have been counted.
    fn total(self) -> usize {
        self.passed + self.failed + self.skipped + self.todo + self.unrunnable + usize::from(self.interrupted)
    }
}

/// The counts of one file's cases, which `--quiet` shows in place of the cases that succeeded.
struct FileTotals {
    file: String,
    counts: Counts,
}

/// A report that is being written.
pub(super) struct Report<'a> {
    format: Format,
    rerun: RerunOptions,
    console: &'a mut Console,
    counts: Counts,
    /// The results so far, for the formats that are written whole at the end.
    results: Vec<CaseResult>,
    /// The `file:line` of each case that passed without asserting anything.
    unchecked_cases: Vec<String>,
    /// Whether the last thing written was a failure's details, which end in a blank line.
    is_after_details: bool,
    /// Whether `--quiet` applies, which it does only to the human format.
    is_quiet: bool,
    /// The totals of the file that the latest case was in, if the report is quiet.
    current_file: Option<FileTotals>,
}

impl<'a> Report<'a> {
    /// Starts a report, and writes its opening line if the format has one.
    pub(super) fn begin(
        format: Format,
        is_quiet: bool,
        rerun: RerunOptions,
        console: &'a mut Console,
    ) -> Report<'a> {
        if format == Format::Tap {
            tap::write_version(console);
        }
        Report {
            format,
            rerun,
            console,
            counts: Counts::default(),
            results: Vec::new(),
            unchecked_cases: Vec::new(),
            is_after_details: false,
            is_quiet: is_quiet && format == Format::Human,
            current_file: None,
        }
    }

    /// Counts the next result, and either writes it or keeps it for the end.
    pub(super) fn add(&mut self, mut result: CaseResult) {
        if self.is_quiet {
            self.add_to_file_totals(&result);
        }
        self.counts.add(&result);
        if result.verdict == Verdict::Passed && result.assertions == 0 {
            self.counts.without_checks += 1;
            self.unchecked_cases.push(format!("{}:{}", result.file, result.line));
        }

        match self.format {
            Format::Human if self.is_quiet && result.verdict.is_success() => {}
            Format::Human => human::write_case(&result, &self.rerun, self.console),
            Format::Tap => tap::write_case(self.counts.total(), &result, &self.rerun, self.console),
            Format::Junit | Format::Json => {}
        }
        self.is_after_details = human::has_details(&result);
        if let Some(error) = &result.file_error {
            self.console.command_error(error);
        }

        if matches!(self.format, Format::Junit | Format::Json) {
            // Only a failure's output is ever shown, so the rest need not take up memory.
            if result.verdict.is_success() {
                result.printed.clear();
            }
            self.results.push(result);
        }
    }

    /// Counts `result` for its file, after writing the previous file's totals if it begins a new one.
    fn add_to_file_totals(&mut self, result: &CaseResult) {
        if self.current_file.as_ref().is_some_and(|totals| totals.file != result.file) {
            self.end_file();
        }
        let new_totals = || FileTotals { file: result.file.clone(), counts: Counts::default() };
        self.current_file.get_or_insert_with(new_totals).counts.add(result);
    }

    /// Writes the totals of the current file, if there is one.
    fn end_file(&mut self) {
        if let Some(FileTotals { file, counts }) = self.current_file.take() {
            human::write_file_totals(&file, counts, self.console);
            self.is_after_details = false;
        }
    }

    /// Writes the end of the report, or all of it for the formats that wait until now.
    pub(super) fn finish(mut self) {
        self.end_file();
        self.warn_of_unchecked_cases();
        match self.format {
            Format::Human => human::write_summary(self.counts, self.is_after_details, self.console),
            Format::Tap => tap::write_plan(self.counts, self.console),
            Format::Junit => junit::write(&self.results, &self.rerun, self.console),
            Format::Json => json::write(&self.results, self.counts, &self.rerun, self.console),
        }
    }

    fn warn_of_unchecked_cases(&mut self) {
        let count = self.unchecked_cases.len();
        if count == 0 {
            return;
        }
        let named = self.unchecked_cases[..count.min(MAX_UNCHECKED_NAMED)].join(", ");
        let more = if count > MAX_UNCHECKED_NAMED { ", ..." } else { "" };
        self.console.warning(&format!("{} with no asserting check: {named}{more}", plural(count, "case")));
    }
}

/// Returns all that is shown of a case that failed: its failures, what it printed, and the commands that
/// debug and rerun it, with blank lines between them. Every line is safe to show, and has its line end.
fn failure_details(result: &CaseResult, rerun: &RerunOptions, style: Style) -> String {
    if let Some(error) = &result.file_error {
        return diagnostics::render_command_error(error, style);
    }

    let mut paragraphs = Vec::new();
    let mut previous_scene = None;
    for failure in &result.failures {
        // Several checks of one position share its picture.
        let board =
            if failure.scene == previous_scene { FailureLayout::BelowIfMarked } else { FailureLayout::Below };
        paragraphs.push(diagnostics::render_failure(failure, board, style));
        previous_scene = failure.scene;
    }
    paragraphs.extend(result.failure_summaries.iter().map(|summary| safe_line(summary, style)));

    if !result.printed.is_empty() {
        paragraphs.push(printed_lines(result, style));
    }

    let labelled = |label: &str, command: String| {
        format!("{} {}", style.paint(label, Ink::Strong), safe_line(&command, style))
    };
    let debug_line = labelled("debug:", rerun.debug_command(result, style));
    let rerun_line = labelled("rerun:", rerun.test_command(result, style));
    paragraphs.push(debug_line + &rerun_line);

    paragraphs.join("\n")
}

/// Returns the last lines that a case printed, indented under a heading.
fn printed_lines(result: &CaseResult, style: Style) -> String {
    let mut text = format!("{}\n", style.paint("it printed:", Ink::Strong));
    if result.dropped_lines > 0 {
        text += &safe_line(&format!("  ... {} before these", plural(result.dropped_lines, "line")), style);
    }
    for line in &result.printed {
        text += &safe_line(&format!("  {line}"), style);
    }
    text
}

/// Returns `text` with its unsafe characters spelled out, and with a line end.
fn safe_line(text: &str, style: Style) -> String {
    format!("{}\n", style.escape(text))
}
