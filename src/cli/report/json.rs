//! The report as one JSON object.

use serde::Serialize;

use super::super::json::{self, Error, Value};
use super::{Console, Counts, Rerun, Style};
use crate::interpreter::{Difference, Verdict};
use crate::lang::{self, Data, Diagnostic, Location};
use crate::testing::CaseResult;

#[derive(Serialize)]
struct Report<'a> {
    cases: Vec<Case<'a>>,
    summary: Counts,
}

#[derive(Serialize)]
struct Case<'a> {
    file: &'a str,
    line: u32,
    name: &'a str,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    errors: Vec<PlacedError<'a>>,
    notes: &'a [String],
    output: Vec<&'a str>,
    rerun: String,
}

#[derive(Serialize)]
struct PlacedError<'a> {
    #[serde(flatten)]
    error: Error<'a>,
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<usize>,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    loop_values: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<Value>,
}

pub(super) fn write(results: &[CaseResult], summary: Counts, rerun: &Rerun, console: &mut Console) {
    let cases = results.iter().map(|result| case(result, rerun)).collect();
    console.write(json::line(&Report { cases, summary }, console.out_style).as_bytes());
}

fn case<'a>(result: &'a CaseResult, rerun: &Rerun) -> Case<'a> {
    let status = match result.verdict() {
        Verdict::Passed => "passed",
        Verdict::Skipped => "skipped",
        Verdict::Todo => "todo",
        Verdict::Failed => "failed",
        Verdict::Interrupted => "interrupted",
        Verdict::BadInput => "error",
    };
    let differences =
        result.failures.iter().map(|failure| failure.difference.as_ref()).chain(std::iter::repeat(None));
    let failure = (!result.verdict().is_success()).then(|| Failure {
        errors: result
            .errors()
            .zip(differences)
            .map(|(error, difference)| placed(error, difference))
            .collect(),
        notes: &result.summaries,
        output: result.printed.iter().map(String::as_str).collect(),
        rerun: rerun.command(result, Style::UNLIMITED),
    });
    Case {
        file: result.file(),
        line: result.line(),
        name: result.name(),
        status,
        reason: result.reason(),
        failure,
    }
}

fn placed<'a>(error: &'a Diagnostic, difference: Option<&Difference>) -> PlacedError<'a> {
    let value = |data: &Data| Value::from(&lang::Value(data.clone()));
    PlacedError {
        error: error.into(),
        file: error.location().map(Location::file),
        line: error.location().map(Location::line),
        column: error.location().map(Location::column),
        loop_values: error.values.as_deref(),
        expected: difference.and_then(|difference| difference.expected.as_ref()).map(value),
        actual: difference.map(|difference| value(&difference.actual)),
    }
}
