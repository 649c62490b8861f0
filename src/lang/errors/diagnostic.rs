//! Errors as values that a front end can show.

use std::fmt;
use std::ops::Range;

use super::{Code, SyntaxError};
use crate::lang::{Name, Origin, Span};
use crate::text::STRAY_BYTE;

/// How many syntax errors of one file are kept.
const MAX_SYNTAX_ERRORS: usize = 20;
const MAX_FOR_AN_EDITOR: usize = 1000;

/// How much of a long line is kept on each side of the culprit's start, in bytes.
const CONTEXT_BYTES: usize = 200;

/// A place in a file. It is displayed as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    file: String,
    line: u32,
    column: usize,
    /// The culprit, in the whole text.
    pub span: Span,
    /// The line, or of a very long one the part around the culprit.
    pub excerpt: String,
    pub culprit: Range<usize>,
}

impl Location {
    /// `span` lies in `text`, on the line with this number.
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

    /// The name of the file, or of whatever else the text came from.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The character in the line, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    Load(Location),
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
    pub code: Code,
    pub message: String,
    pub location: Option<Location>,
    pub help: Option<String>,
    /// What most likely belongs in the culprit's place.
    pub meant: Option<String>,
    /// The statements that led here, the innermost first.
    pub callers: Vec<Caller>,
    /// The values of the variables, such as `n = 3, size = 18`.
    pub values: Option<String>,
}

impl Diagnostic {
    pub fn new(code: Code, message: impl fmt::Display) -> Diagnostic {
        let message = message.to_string();
        Diagnostic {
            code,
            message,
            location: None,
            help: None,
            meant: None,
            callers: Vec::new(),
            values: None,
        }
    }

    /// Where the culprit holds bytes that are not text, they are the real cause.
    pub(crate) fn at(mut self, mut location: Location) -> Diagnostic {
        if location.excerpt[location.culprit.clone()].contains(STRAY_BYTE) {
            self.message = format!("line {} of {} is not UTF-8 text", location.line, location.file);
            self.help = Some("save the file as UTF-8".to_owned());
        }
        location.excerpt = location.excerpt.replace(STRAY_BYTE, "\u{FFFD}");
        Diagnostic { location: Some(location), ..self }
    }

    pub fn with_help(self, help: Option<String>) -> Diagnostic {
        Diagnostic { help, ..self }
    }

    /// Its kind.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The reason, whose wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where the culprit is.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// The likely fix.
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

/// Why a text does not parse: its first twenty errors, and how many it has in all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyntaxErrors {
    pub(crate) first: Vec<Diagnostic>,
    total: usize,
    keeps_many: bool,
}

impl SyntaxErrors {
    pub(crate) fn keeping(many: bool) -> SyntaxErrors {
        SyntaxErrors { keeps_many: many, ..SyntaxErrors::default() }
    }

    /// The first errors, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.first
    }

    /// How many errors there are, those left out included.
    pub fn total(&self) -> usize {
        self.total
    }

    fn capacity(&self) -> usize {
        if self.keeps_many { MAX_FOR_AN_EDITOR } else { MAX_SYNTAX_ERRORS }
    }

    /// Returns where an error on this line belongs. Some are found only at the end of their block or file.
    fn place_for(&self, line: u32) -> usize {
        self.first.partition_point(|known| known.location().is_some_and(|known| known.line <= line))
    }

    /// Returns whether an error on this line would be shown, and not only counted.
    pub(crate) fn would_keep(&self, line: u32) -> bool {
        self.place_for(line) < self.capacity()
    }

    pub(crate) fn push(&mut self, origin: &Origin, text: &str, line: u32, error: &SyntaxError) {
        self.total += 1;
        if self.would_keep(line) {
            let location = Location::new(origin, text, line, error.span);
            let diagnostic = Diagnostic {
                meant: error.meant(),
                ..Diagnostic::new(Code::Syntax, &error.kind).with_help(error.help())
            };
            self.first.insert(self.place_for(line), diagnostic.at(location));
            self.first.truncate(self.capacity());
        }
    }
}

impl From<Diagnostic> for SyntaxErrors {
    fn from(only: Diagnostic) -> SyntaxErrors {
        SyntaxErrors { first: vec![only], total: 1, keeps_many: false }
    }
}

impl fmt::Display for SyntaxErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.first.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for SyntaxErrors {}
