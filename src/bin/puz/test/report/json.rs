//! The report as one JSON object. The names of the fields in this file are those that programs read.

use std::iter::repeat;

use puz::interpreter::Verdict;
use serde::Serialize;

use super::{Counts, RerunOptions};
use crate::terminal::json::{self, ErrorObject};
use crate::terminal::{Console, Style};
use crate::test::case::CaseResult;

/// The whole report.
#[derive(Serialize)]
struct JsonReport<'a> {
    cases: Vec<JsonCase<'a>>,
    summary: Counts,
}

/// The result of one case, or of a file that could not be run.
#[derive(Serialize)]
struct JsonCase<'a> {
    file: &'a str,
    line: u32,
    name: &'a str,
    status: &'static str,
    /// The reason that the case's `skip` or `todo` gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
}

/// The further fields of a case that did not succeed.
#[derive(Serialize)]
struct JsonFailure<'a> {
    errors: Vec<ErrorObject<'a>>,
    /// Lines that sum up the failures which are not in `errors`.
    notes: &'a [String],
    /// The last lines that the case printed.
    output: Vec<&'a str>,
    /// The shell command that runs the case again.
    rerun: String,
}

/// Writes the whole report on one line.
pub(super) fn write(results: &[CaseResult], summary: Counts, rerun: &RerunOptions, console: &mut Console) {
    let cases = results.iter().map(|result| JsonCase::new(result, rerun)).collect();
    console.write(json::line(&JsonReport { cases, summary }, console.out_style).as_bytes());
}

impl<'a> JsonCase<'a> {
    fn new(result: &'a CaseResult, rerun: &RerunOptions) -> JsonCase<'a> {
        let status = match result.verdict {
            Verdict::Passed => "passed",
            Verdict::Skipped => "skipped",
            Verdict::Todo => "todo",
            Verdict::Failed => "failed",
            Verdict::Interrupted => "interrupted",
            Verdict::BadInput => "error",
        };
        JsonCase {
            file: &result.file,
            line: result.line,
            name: &result.name,
            status,
            reason: result.reason.as_deref(),
            failure: (!result.verdict.is_success()).then(|| JsonFailure::new(result, rerun)),
        }
    }
}

impl<'a> JsonFailure<'a> {
    fn new(result: &'a CaseResult, rerun: &RerunOptions) -> JsonFailure<'a> {
        // A file that could not be run has errors but no failures, and so no differences.
        let differences =
            result.failures.iter().map(|failure| failure.difference.as_ref()).chain(repeat(None));
        let errors =
            result.errors().zip(differences).map(|(error, difference)| ErrorObject::new(error, difference));
        JsonFailure {
            errors: errors.collect(),
            notes: &result.failure_summaries,
            output: result.printed.iter().map(String::as_str).collect(),
            rerun: rerun.test_command(result, Style::PLAIN),
        }
    }
}
