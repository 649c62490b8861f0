//! Breakpoints: the lines at which a debugged script is to pause. Users know them as "stops".

use std::fmt;
use std::path::{Path, PathBuf};

use puz::Script;
use puz::interpreter::{Failure, Paused};

use crate::error::CommandError;
use crate::system::{canonical_path, read_script, with_default_extension};

/// Why a breakpoint cannot be set or removed.
#[derive(Debug, thiserror::Error)]
pub(super) enum BreakpointError {
    #[error("write `stop at LINE` or `stop at FILE:LINE`, and perhaps `if CONDITION`")]
    Malformed,
    #[error("no statement begins on line {line} of {file}")]
    NoStatement { line: u32, file: String },
    #[error("there is no stop there; `stops` lists them")]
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
    /// The byte offset of the line's first statement.
    statement_start: usize,
    condition: Option<Script>,
}

impl Breakpoint {
    /// Parses `LINE` or `FILE:LINE`, perhaps followed by `if CONDITION`. A bare `LINE` is in `current`.
    pub(super) fn parse(text: &str, current: &Script) -> Result<Breakpoint, BreakpointError> {
        let (location, condition) = match text.to_ascii_lowercase().find(" if ") {
            Some(at) => {
                let condition =
                    Script::parse_condition(&text[at + " if ".len()..]).map_err(CommandError::from)?;
                (&text[..at], Some(condition))
            }
            None => (text, None),
        };
        let (file, line) = location.trim().rsplit_once(':').unwrap_or(("", location.trim()));
        let line = line.parse().map_err(|_| BreakpointError::Malformed)?;

        let script = script_named(file.trim_matches('"'), current)?;
        let file_name = script.origin().name.to_string();
        let Some(first) = script.all_statements().into_iter().find(|statement| statement.line == line) else {
            return Err(BreakpointError::NoStatement { line, file: file_name });
        };
        let statement_start = first.span.range().start;
        Ok(Breakpoint { file_name, path: path_of(&script), line, statement_start, condition })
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
