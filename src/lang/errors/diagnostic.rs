//! Errors as values that a front end can show.

use std::fmt;
use std::ops::Range;

use super::{Code, SyntaxError};
use crate::lang::{Name, Origin, Span};
use crate::text::STRAY_BYTE;

/// The number of syntax errors that are kept for one file.
const MAX_SYNTAX_ERRORS: usize = 20;
/// The number that are kept for a file that is being edited, where each is marked in place.
const MAX_SYNTAX_ERRORS_IN_EDITOR: usize = 1000;

/// The number of bytes of a long line that are kept on each side of the culprit's start.
const CONTEXT_BYTES: usize = 200;

/// A place in a file. It is displayed as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    file: String,
    line: u32,
    column: usize,
    /// The culprit, which is the text that the error is about, as a span of the whole file.
    pub span: Span,
    /// The culprit's line or, if that is very long, the part of it around the culprit.
    pub excerpt: String,
    /// The byte range of the culprit within `excerpt`.
    pub culprit: Range<usize>,
}

impl Location {
    /// Returns the location of `span`, which lies in `text` on the line with this number.
    pub(crate) fn new(origin: &Origin, text: &str, line: u32, span: Span) -> Location {
        let (before, after) = text.split_at_checked(span.range().start).unwrap_or((text, ""));
        let is_line_end = |c| matches!(c, '\n' | '\r');
        let before = before.rsplit(is_line_end).next().unwrap_or_default();
        let after = after.split(is_line_end).next().unwrap_or_default();

        let shown_before = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..];
        let shown_after = &after[..after.floor_char_boundary(CONTEXT_BYTES)];
        let start = shown_before.len();
        Location {
            file: origin.name.to_string(),
            line,
            column: before.chars().count() + 1,
            span,
            excerpt: [shown_before, shown_after].concat(),
            culprit: start..start + shown_after.floor_char_boundary(span.range().len()),
        }
    }

    /// Returns the name of the file, or of whatever else the text came from.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Returns the line's number, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// Returns the column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A statement through which execution reached an error: one entry of a backtrace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    /// A `load` statement at this location.
    Load(Location),
    /// A call of the named procedure at this location.
    Do(Name, Location),
}

impl fmt::Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Caller::Load(place) => write!(f, "loaded from {place}"),
            Caller::Do(name, place) => write!(f, "in `{name}`, called from {place}"),
        }
    }
}

/// A syntax error, a refusal or a failed check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The kind of error.
    pub code: Code,
    /// The description of what went wrong.
    pub message: String,
    /// The place in a file that the error is about, if there is one.
    pub location: Option<Location>,
    /// The likely fix, as a sentence for the user.
    pub help: Option<String>,
    /// The text that most likely belongs in the culprit's place, which an editor can offer as a fix.
    pub replacement: Option<String>,
    /// The statements that led here, the innermost first.
    pub callers: Vec<Caller>,
    /// The values of the variables, such as `n = 3, size = 18`.
    pub values: Option<String>,
}

impl Diagnostic {
    /// Returns a diagnostic with no location and no help.
    pub fn new(code: Code, message: impl fmt::Display) -> Diagnostic {
        let message = message.to_string();
        Diagnostic {
            code,
            message,
            location: None,
            help: None,
            replacement: None,
            callers: Vec::new(),
            values: None,
        }
    }

    /// Sets the location. If the culprit holds bytes that are not text, they are the real cause, so the
    /// message and the help are replaced to say so.
    pub(crate) fn at(mut self, mut location: Location) -> Diagnostic {
        if location.excerpt[location.culprit.clone()].contains(STRAY_BYTE) {
            self.message = format!("line {} of {} is not UTF-8 text", location.line, location.file);
            self.help = Some("save the file as UTF-8".to_owned());
        }
        location.excerpt = location.excerpt.replace(STRAY_BYTE, "\u{FFFD}");
        Diagnostic { location: Some(location), ..self }
    }

    /// Replaces the likely fix.
    pub fn with_help(self, help: Option<String>) -> Diagnostic {
        Diagnostic { help, ..self }
    }

    /// Returns the kind of error.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Returns the description of what went wrong, whose wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Returns the place that the error is about, if there is one.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// Returns the likely fix, if one is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(f, "error[{}]: {}", self.code, self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// The errors of a text that does not parse: the first twenty, and how many there are in all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyntaxErrors {
    diagnostics: Vec<Diagnostic>,
    total: usize,
    /// Whether up to [`MAX_SYNTAX_ERRORS_IN_EDITOR`] are kept, instead of the usual number.
    is_for_editor: bool,
}

impl SyntaxErrors {
    /// Returns an empty collection that keeps as many errors as an editor needs.
    pub(crate) fn for_editor() -> SyntaxErrors {
        SyntaxErrors { is_for_editor: true, ..SyntaxErrors::default() }
    }

    /// Returns the errors that were kept, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Returns the number of errors, including those that were not kept.
    pub fn total(&self) -> usize {
        self.total
    }

    fn capacity(&self) -> usize {
        if self.is_for_editor { MAX_SYNTAX_ERRORS_IN_EDITOR } else { MAX_SYNTAX_ERRORS }
    }

    /// Returns the index at which an error on this line belongs. Errors do not arrive in order, as some are
    /// found only at the end of their block or file.
    fn index_for(&self, line: u32) -> usize {
        self.diagnostics.partition_point(|known| known.location().is_some_and(|known| known.line <= line))
    }

    /// Returns whether an error on this line would be shown, and not only counted.
    pub(crate) fn would_keep(&self, line: u32) -> bool {
        self.index_for(line) < self.capacity()
    }

    /// Counts an error, and keeps it if it is among the first in the text.
    pub(crate) fn push(&mut self, origin: &Origin, text: &str, line: u32, error: &SyntaxError) {
        self.total += 1;
        if self.would_keep(line) {
            let location = Location::new(origin, text, line, error.span);
            let diagnostic = Diagnostic {
                replacement: error.replacement(),
                ..Diagnostic::new(Code::Syntax, &error.kind).with_help(error.help())
            };
            self.diagnostics.insert(self.index_for(line), diagnostic.at(location));
            self.diagnostics.truncate(self.capacity());
        }
    }
}

impl From<Diagnostic> for SyntaxErrors {
    fn from(only: Diagnostic) -> SyntaxErrors {
        SyntaxErrors { diagnostics: vec![only], total: 1, is_for_editor: false }
    }
}

impl fmt::Display for SyntaxErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for SyntaxErrors {}
