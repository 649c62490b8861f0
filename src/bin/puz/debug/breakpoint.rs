//! Breakpoints: the lines at which a debugged script is to pause. Users know them as "stops".

use std::fmt;
use std::path::{Path, PathBuf};

use puz::Script;
use puz::interpreter::{Failure, Paused};
use puz::lang::tree::{Statement, StatementKind};

use crate::error::CommandError;
use crate::system::{canonical_path, read_script, with_default_extension};

/// Why a breakpoint cannot be set or removed.
#[derive(Debug, thiserror::Error)]
pub(super) enum BreakpointError {
    #[error(
        "write `break LINE` or `stop at LINE`, and perhaps `if CONDITION`; \
         `FILE:LINE` and the name of a procedure work too"
    )]
    Malformed,
    #[error("no statement begins on line {line} of {file}")]
    NoStatement { line: u32, file: String },
    #[error(
        "there is no procedure `{0}` with a statement to stop at; \
         one in a file that is not loaded yet is `FILE:{0}`"
    )]
    NoProcedure(String),
    #[error("there is no stop there; stops go by their line, and `stops` lists them")]
    NotSet,
    /// The condition does not parse, or the file cannot be read as a script.
    #[error("{0}")]
    Script(#[from] CommandError),
}

/// A line at which to pause, perhaps only when a condition holds.
pub(super) struct Breakpoint {
    /// The name of the file, as it is shown.
    file_name: String,
    /// The canonical path of the file, by which it is recognised.
    path: PathBuf,
    line: u32,
    /// The byte offset of the line's first statement, or of the first in the procedure that was named.
    statement_start: usize,
    condition: Option<Script>,
}

impl Breakpoint {
    /// Parses `PLACE` or `FILE:PLACE`, perhaps followed by a condition. A place is the number of a line or
    /// the name of a procedure. A bare line is in the paused script.
    pub(super) fn parse(text: &str, paused: &Paused<'_, '_>) -> Result<Breakpoint, BreakpointError> {
        let (location, condition) = split_condition(text);
        let condition = condition
            .map(|text| Script::parse_condition(puz::lang::Origin::named("<prompt>"), text))
            .transpose()
            .map_err(CommandError::from)?;
        let (file, place) = location.trim().rsplit_once(':').unwrap_or(("", location.trim()));
        let script = script_named(file.trim_matches('"'), paused.script())?;

        let (script, statement) = if let Ok(line) = place.parse() {
            (&script, first_on_line(&script, line)?)
        } else if place.starts_with(char::is_alphabetic) && !place.contains(char::is_whitespace) {
            let defined = paused.procedure(place).filter(|_| file.is_empty());
            let found = defined.or_else(|| Some((&script, definition_in(&script, place)?)));
            let start = found.and_then(|(script, definition)| Some((script, first_in_body(definition)?)));
            start.ok_or_else(|| BreakpointError::NoProcedure(place.to_owned()))?
        } else {
            return Err(BreakpointError::Malformed);
        };

        Ok(Breakpoint {
            file_name: script.origin().name.to_string(),
            path: path_of(script),
            line: statement.line,
            statement_start: statement.span.range().start,
            condition,
        })
    }

    /// Returns whether both are on the same line of the same file, whatever their conditions.
    pub(super) fn is_on_same_line(&self, other: &Breakpoint) -> bool {
        self.line == other.line && self.path == other.path
    }

    /// Returns whether to stop at the paused statement, or why the condition could not be evaluated.
    ///
    /// A condition is tested before each statement of the line. Without one, only the first statement stops.
    pub(super) fn is_hit(&self, paused: &mut Paused<'_, '_>) -> Result<bool, Box<Failure>> {
        if paused.statement().line != self.line || path_of(paused.script()) != self.path {
            return Ok(false);
        }
        match &self.condition {
            Some(condition) => paused.holds(condition),
            None => Ok(paused.statement().span.range().start == self.statement_start),
        }
    }
}

/// Splits a breakpoint into its location and any condition, which follows gdb's `if` or pdb's comma.
fn split_condition(text: &str) -> (&str, Option<&str>) {
    let lower = text.to_ascii_lowercase();
    let first_mark = [" if ", ","].into_iter().filter_map(|mark| Some((lower.find(mark)?, mark.len()))).min();
    first_mark.map_or((text, None), |(at, len)| (&text[..at], Some(&text[at + len..])))
}

fn first_on_line(script: &Script, line: u32) -> Result<&Statement, BreakpointError> {
    let first = script.all_statements().into_iter().find(|statement| statement.line == line);
    first.ok_or_else(|| BreakpointError::NoStatement { line, file: script.origin().name.to_string() })
}

/// Returns the `def` statement of the procedure called `name`.
fn definition_in<'a>(script: &'a Script, name: &str) -> Option<&'a Statement> {
    script.statements().iter().find(|statement| {
        statement.as_definition().is_some_and(|(definition, _)| *definition.name.value == *name)
    })
}

/// Returns the first statement that a call of this `def` runs.
fn first_in_body(definition: &Statement) -> Option<&Statement> {
    let (_, body) = definition.as_definition()?;
    body.iter().find(|statement| !matches!(statement.kind, StatementKind::Comment { .. }))
}

/// Reads the script that `file` names: beside `current` if it is there, or else from the working folder. An
/// empty name means `current` itself.
fn script_named(file: &str, current: &Script) -> Result<Script, CommandError> {
    if file.is_empty() {
        return Ok(current.clone());
    }
    let beside = with_default_extension(&current.origin().resolve(file), "puz");
    read_script(if beside.is_file() { &beside } else { Path::new(file) })
}

/// Returns the canonical path of a script, which is empty if the script is not from a file.
fn path_of(script: &Script) -> PathBuf {
    script.origin().path.as_deref().map(canonical_path).unwrap_or_default()
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stop at {}:{}", self.file_name, self.line)?;
        if let Some(condition) = &self.condition {
            write!(f, " if {}", condition.text().trim())?;
        }
        Ok(())
    }
}
