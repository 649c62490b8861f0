//! The report of `puz test`, in each of its formats.

mod human;
mod json;
mod junit;
mod rerun;
mod tap;

use puz::interpreter::Verdict;
use puz::picture::Ink;
use puz::text::plural;
pub(super) use rerun::Rerun;
use serde::Serialize;

use crate::Console;
use crate::terminal::diagnostics::Board;
use crate::terminal::{Style, diagnostics};
use crate::test::case::CaseResult;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Human,
    Tap,
    Junit,
    Json,
}

/// How many cases without a check the warning names.
const MAX_NAMED: usize = 5;

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    passed: usize,
    failed: usize,
    skipped: usize,
    todo: usize,
    /// Files that cannot be read or do not parse.
    unrunnable: usize,
    without_checks: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

impl Counts {
    fn add(&mut self, result: &CaseResult) {
        match result.verdict {
            _ if result.file_errors.is_some() => self.unrunnable += 1,
            Verdict::Passed => self.passed += 1,
            Verdict::Skipped => self.skipped += 1,
            Verdict::Todo => self.todo += 1,
            Verdict::Failed | Verdict::BadInput => self.failed += 1,
            Verdict::Interrupted => self.interrupted = true,
        }
    }
    fn total(self) -> usize {
        self.passed + self.failed + self.skipped + self.todo + self.unrunnable + usize::from(self.interrupted)
    }
}

pub(super) struct Report<'a> {
    format: Format,
    rerun: Rerun,
    console: &'a mut Console,
    counts: Counts,
    /// For the formats that are written whole at the end.
    results: Vec<CaseResult>,
    without_checks: Vec<String>,
    is_after_details: bool,
    is_quiet: bool,
    /// When it is quiet: the file that the last case was in, and its counts so far.
    file: Option<(String, Counts)>,
}

impl<'a> Report<'a> {
    pub(super) fn begin(
        format: Format,
        is_quiet: bool,
        rerun: Rerun,
        console: &'a mut Console,
    ) -> Report<'a> {
        if format == Format::Tap {
            console.line("TAP version 13");
        }
        Report {
            format,
            rerun,
            console,
            counts: Counts::default(),
            results: Vec::new(),
            without_checks: Vec::new(),
            is_after_details: false,
            is_quiet: is_quiet && format == Format::Human,
            file: None,
        }
    }

    pub(super) fn add(&mut self, mut result: CaseResult) {
        if self.is_quiet {
            self.end_file_unless(result.file.as_str());
            self.file.get_or_insert_with(|| (result.file.to_owned(), Counts::default())).1.add(&result);
        }
        let counts = &mut self.counts;
        counts.add(&result);
        if result.verdict == Verdict::Passed && result.assertions == 0 {
            counts.without_checks += 1;
            self.without_checks.push(format!("{}:{}", result.file.as_str(), result.line));
        }
        match self.format {
            Format::Human if self.is_quiet && result.verdict.is_success() => {}
            Format::Human => human::case(&result, &self.rerun, self.console),
            Format::Tap => tap::case(counts.total(), &result, &self.rerun, self.console),
            Format::Junit | Format::Json => {}
        }
        self.is_after_details = human::has_details(&result);
        result.file_errors.iter().for_each(|errors| self.console.command_error(errors));
        if matches!(self.format, Format::Junit | Format::Json) {
            if result.verdict.is_success() {
                result.printed.clear();
            }
            self.results.push(result);
        }
    }

    fn end_file_unless(&mut self, next: &str) {
        if let Some((file, counts)) = self.file.take_if(|(file, _)| file != next) {
            human::file_totals(&file, counts, self.console);
            self.is_after_details = false;
        }
    }

    pub(super) fn finish(mut self) {
        self.end_file_unless("");
        if !self.without_checks.is_empty() {
            let cases = plural(self.without_checks.len(), "case");
            let more = if self.without_checks.len() > MAX_NAMED { ", ..." } else { "" };
            self.without_checks.truncate(MAX_NAMED);
            self.console.warning(&format!(
                "{cases} with no asserting check: {}{more}",
                self.without_checks.join(", ")
            ));
        }
        match self.format {
            Format::Human => human::summary(self.counts, self.is_after_details, self.console),
            Format::Tap => tap::plan(self.counts, self.console),
            Format::Junit => junit::write(&self.results, &self.rerun, self.console),
            Format::Json => json::write(&self.results, self.counts, &self.rerun, self.console),
        }
    }
}

/// All that is shown of a case that failed. Each line is safe to show and has its line end.
fn details(result: &CaseResult, rerun: &Rerun, style: Style) -> String {
    if let Some(errors) = &result.file_errors {
        return diagnostics::command_error(errors, style);
    }
    let mut parts = Vec::new();
    let mut last_scene = None;
    for failure in &result.failures {
        // Several checks of one position share its picture.
        let is_new = std::mem::replace(&mut last_scene, failure.scene) != failure.scene;
        parts.push(diagnostics::failure(
            failure,
            if is_new { Board::Below } else { Board::BelowIfMarked },
            style,
        ));
    }
    let line = |text: &str| format!("{}\n", style.clean(text));
    parts.extend(result.summaries.iter().map(|summary| line(summary)));
    if !result.printed.is_empty() {
        let unkept = (result.unkept_lines > 0)
            .then(|| format!("... {} before these", plural(result.unkept_lines, "line")));
        let lines = unkept.iter().chain(&result.printed).map(|printed| line(&format!("  {printed}")));
        parts.push(format!("{}\n{}", style.paint("it printed:", Ink::Strong), lines.collect::<String>()));
    }
    let commands = [("debug:", rerun.in_debugger(result, style)), ("rerun:", rerun.command(result, style))];
    parts.push(
        commands
            .map(|(label, command)| format!("{} {}", style.paint(label, Ink::Strong), line(&command)))
            .concat(),
    );
    parts.join("\n")
}
