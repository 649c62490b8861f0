//! The JSON that `--json` and `--format json` print.

use serde::Serialize;

use super::style::Style;
use crate::interpreter::{Outcome, Output};
use crate::lang::Diagnostic;

#[derive(Serialize)]
pub(super) struct Statement<'a> {
    file: &'a str,
    line: u32,
    statement: String,
    ok: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    skipped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Value {
    List(Vec<String>),
    Number(u64),
    Text(String),
}

#[derive(Serialize)]
pub(super) struct Error<'a> {
    code: &'static str,
    message: &'a str,
}

impl From<&crate::lang::Value> for Value {
    fn from(value: &crate::lang::Value) -> Value {
        let typed = value.items().map(Value::List).or(value.number().map(Value::Number));
        typed.unwrap_or_else(|| Value::Text(value.to_string()))
    }
}

impl<'a> From<&'a Diagnostic> for Error<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Error<'a> {
        Error { code: diagnostic.code().name(), message: diagnostic.message() }
    }
}

impl<'a> Statement<'a> {
    pub(super) fn ran(outcome: &'a Outcome<'_>) -> Statement<'a> {
        Statement {
            file: outcome.file(),
            line: outcome.line(),
            statement: outcome.statement().into(),
            ok: outcome.error().is_none(),
            skipped: outcome.is_skipped(),
            value: outcome.output().map(|output| match output {
                Output::Value(value) => value.into(),
                _ => Value::Text(output.to_string()),
            }),
            error: outcome.error().map(Error::from),
        }
    }

    /// A line that does not parse stands for its statement.
    pub(super) fn unparsable(error: &'a Diagnostic) -> Option<Statement<'a>> {
        let place = error.location()?;
        let statement = place.excerpt.trim().to_owned();
        Some(Statement {
            file: place.file(),
            line: place.line(),
            statement,
            ok: false,
            skipped: false,
            value: None,
            error: Some(error.into()),
        })
    }
}

/// One line of JSON, in which whatever must not be shown raw is an escape.
pub(super) fn line(value: &impl Serialize, style: Style) -> String {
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
