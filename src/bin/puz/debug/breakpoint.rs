//! The lines at which a script is to stop.

use crate::error::CommandError;
use std::fmt;
use std::path::{Path, PathBuf};

use puz::Script;
use puz::interpreter::{Failure, Paused};

use crate::system::{as_saved, read_script, resolved};

#[derive(Debug, thiserror::Error)]
pub(super) enum BreakpointError {
    #[error("write `stop at LINE` or `stop at FILE:LINE`, and perhaps `if CONDITION`")]
    Form,
    #[error("no statement begins on line {0} of {1}")]
    NoStatement(u32, String),
    #[error("there is no stop there; `stops` lists them")]
    NotSet,
    #[error("{0}")]
    Syntax(#[from] CommandError),
}

pub(super) struct Breakpoint {
    name: String,
    file: PathBuf,
    line: u32,
    /// Where the line's first statement starts.
    start: usize,
    condition: Option<Script>,
}

impl Breakpoint {
    /// `LINE` of the paused script or `FILE:LINE`, and perhaps `if CONDITION`.
    pub(super) fn parse(text: &str, paused: &Script) -> Result<Breakpoint, BreakpointError> {
        let (place, condition) = match text.to_ascii_lowercase().find(" if ") {
            Some(at) => (
                &text[..at],
                Some(Script::condition(&text[at + " if ".len()..]).map_err(CommandError::from)?),
            ),
            None => (text, None),
        };
        let (file, line) = place.trim().rsplit_once(':').unwrap_or(("", place.trim()));
        let line = line.parse().map_err(|_| BreakpointError::Form)?;
        let file = file.trim_matches('"');
        let beside = as_saved(&paused.origin().resolve(file), "puz");
        let script = if file.is_empty() {
            paused.clone()
        } else {
            read_script(if beside.is_file() { &beside } else { Path::new(file) })?
        };
        let name = script.origin().name.to_string();
        let first = script.all_statements().into_iter().find(|statement| statement.line == line);
        let start = first.ok_or_else(|| BreakpointError::NoStatement(line, name.clone()))?.span.range().start;
        Ok(Breakpoint { name, file: file_of(&script), line, start, condition })
    }

    pub(super) fn is_where(&self, other: &Breakpoint) -> bool {
        (self.line, &self.file) == (other.line, &other.file)
    }

    /// A condition is asked before each statement of the line, and a plain stop is at the first.
    pub(super) fn is_hit(&self, paused: &mut Paused<'_, '_>) -> Result<bool, Box<Failure>> {
        if paused.statement().line != self.line || file_of(paused.script()) != self.file {
            return Ok(false);
        }
        match &self.condition {
            Some(condition) => paused.holds(condition),
            None => Ok(paused.statement().span.range().start == self.start),
        }
    }
}

fn file_of(script: &Script) -> PathBuf {
    script.origin().path.as_deref().map(resolved).unwrap_or_default()
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stop at {}:{}", self.name, self.line)?;
        self.condition.iter().try_for_each(|condition| write!(f, " if {}", condition.text().trim()))
    }
}
