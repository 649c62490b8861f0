//! The JSON that `--json` and `--format json` print. The names of the fields here are part of that format.

use puz::interpreter::{Difference, Note, Outcome, Output};
use puz::lang::{Diagnostic, Location, Value};
use serde::Serialize;

use super::style::Style;

/// How many callers an error lists. Each `do` of a runaway recursion has an object, which would otherwise
/// list all of the others.
const MAX_CALLERS: usize = 132;

/// The JSON object for one statement that ran, or one line that does not parse.
#[derive(Serialize)]
pub(crate) struct StatementObject<'a> {
    file: &'a str,
    line: u32,
    /// The text of the statement.
    statement: String,
    ok: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    skipped: bool,
    /// What the statement printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<JsonValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorObject<'a>>,
    notes: Vec<String>,
}

/// A value of the language, as a bare JSON array, number or string.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum JsonValue {
    List(Vec<String>),
    Number(i128),
    Text(String),
}

/// The JSON object for an error.
#[derive(Serialize)]
pub(crate) struct ErrorObject<'a> {
    code: &'static str,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    /// The values that the variables had, such as `n = 3, size = 18`.
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    values: Option<&'a str>,
    /// The calls and loads that led to the statement, the innermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    callers: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<JsonValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<JsonValue>,
}

impl From<&Value> for JsonValue {
    fn from(value: &Value) -> JsonValue {
        match value {
            Value::Number(number) => JsonValue::Number(number.get()),
            _ if value.is_list() => JsonValue::List(value.items().iter().map(Value::to_string).collect()),
            _ => JsonValue::Text(value.to_string()),
        }
    }
}

impl JsonValue {
    fn from_output(output: &Output, style: Style) -> JsonValue {
        if let Output::Value(value) = output {
            return JsonValue::from(value);
        }
        match output.draw(style.draw_options()) {
            Some(picture) => JsonValue::Text(picture.to_string()),
            None => JsonValue::Text(output.to_string()),
        }
    }
}

impl<'a> ErrorObject<'a> {
    /// Describes an error. `difference` gives the expected and actual values of a failed check.
    pub(crate) fn new(error: &'a Diagnostic, difference: Option<&Difference>) -> ErrorObject<'a> {
        ErrorObject {
            code: error.code().name(),
            message: error.message(),
            file: error.location().map(Location::file),
            line: error.location().map(Location::line),
            column: error.location().map(Location::column),
            help: error.help(),
            values: error.values.as_deref(),
            callers: error.callers.iter().take(MAX_CALLERS).map(ToString::to_string).collect(),
            expected: difference.and_then(|difference| difference.expected.as_ref()).map(JsonValue::from),
            actual: difference.map(|difference| JsonValue::from(&difference.actual)),
        }
    }
}

impl<'a> StatementObject<'a> {
    /// Describes a statement that ran. A picture becomes a string, drawn in `style`.
    pub(crate) fn from_outcome(outcome: &'a Outcome<'_>, style: Style) -> StatementObject<'a> {
        StatementObject {
            file: outcome.file(),
            line: outcome.line(),
            statement: outcome.statement(),
            ok: outcome.error().is_none(),
            skipped: outcome.is_skipped(),
            value: outcome.output().map(|output| JsonValue::from_output(output, style)),
            error: outcome
                .failure
                .map(|failure| ErrorObject::new(&failure.diagnostic, failure.difference.as_ref())),
            notes: outcome.notes().iter().map(Note::to_string).collect(),
        }
    }

    /// Describes a line that does not parse, whose text stands for the statement. Returns `None` if the error
    /// has no location.
    pub(crate) fn from_syntax_error(error: &'a Diagnostic) -> Option<StatementObject<'a>> {
        let location = error.location()?;
        let statement = location.excerpt.trim().to_owned();
        Some(StatementObject {
            file: location.file(),
            line: location.line(),
            statement,
            ok: false,
            skipped: false,
            value: None,
            error: Some(ErrorObject::new(error, None)),
            notes: Vec::new(),
        })
    }
}

/// Returns a value as one line of JSON, with a `\u` escape for each character that `style` must not print.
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
