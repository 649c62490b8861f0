//! The JSON that `--json` and `--format json` print.

use puz::interpreter::{Difference, Note, Outcome, Output};
use puz::lang::{Diagnostic, Location, Value};
use serde::Serialize;

use super::style::Style;

/// Each `do` of a runaway recursion has an object, which would otherwise list all of the others.
const MAX_CALLERS: usize = 132;

#[derive(Serialize)]
pub(crate) struct Statement<'a> {
    file: &'a str,
    line: u32,
    statement: String,
    ok: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    skipped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error<'a>>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Json {
    List(Vec<String>),
    Number(i128),
    Text(String),
}

#[derive(Serialize)]
pub(crate) struct Error<'a> {
    code: &'static str,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    values: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    callers: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<Json>,
}

impl From<&Value> for Json {
    fn from(data: &Value) -> Json {
        match data {
            Value::Number(number) => Json::Number(number.get()),
            _ if data.is_list() => Json::List(data.items().iter().map(Value::to_string).collect()),
            _ => Json::Text(data.to_string()),
        }
    }
}

impl<'a> Error<'a> {
    pub(crate) fn new(error: &'a Diagnostic, difference: Option<&Difference>) -> Error<'a> {
        Error {
            code: error.code().name(),
            message: error.message(),
            file: error.location().map(Location::file),
            line: error.location().map(Location::line),
            column: error.location().map(Location::column),
            help: error.help(),
            values: error.values.as_deref(),
            callers: error.callers.iter().take(MAX_CALLERS).map(ToString::to_string).collect(),
            expected: difference.and_then(|difference| difference.expected.as_ref()).map(Json::from),
            actual: difference.map(|difference| Json::from(&difference.actual)),
        }
    }
}

impl<'a> Statement<'a> {
    pub(crate) fn ran(outcome: &'a Outcome<'_>, style: Style) -> Statement<'a> {
        Statement {
            file: outcome.file(),
            line: outcome.line(),
            statement: outcome.statement(),
            ok: outcome.error().is_none(),
            skipped: outcome.is_skipped(),
            value: outcome.output().map(|output| match output {
                Output::Value(value) => Json::from(value),
                _ => Json::Text(
                    output
                        .draw(style.look())
                        .map_or_else(|| output.to_string(), |picture| picture.to_string()),
                ),
            }),
            error: outcome
                .failure
                .map(|failure| Error::new(&failure.diagnostic, failure.difference.as_ref())),
            notes: outcome.notes().iter().map(Note::to_string).collect(),
        }
    }

    /// A line that does not parse stands for its statement.
    pub(crate) fn unparsable(error: &'a Diagnostic) -> Option<Statement<'a>> {
        let place = error.location()?;
        let statement = place.excerpt.trim().to_owned();
        Some(Statement {
            file: place.file(),
            line: place.line(),
            statement,
            ok: false,
            skipped: false,
            value: None,
            error: Some(Error::new(error, None)),
            notes: Vec::new(),
        })
    }
}

/// One line of JSON, in which whatever must not be shown raw is an escape.
pub(crate) fn line(value: &impl Serialize, style: Style) -> String {
    let mut line = String::new();
    // These types have only strings for keys, so they always serialise.
    for c in serde_json::to_string(value).unwrap_or_default().chars() {
        if style.must_escape(c) {
            line.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            line.push(c);
        }
    }
    line + "\n"
}
