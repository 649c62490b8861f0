//! Parses text that arrives a line at a time, as from a prompt or a pipe.

use super::{Purpose, ScriptParser};
use crate::lang::{Name, Origin, Script, Span, SyntaxError, SyntaxErrorKind, SyntaxErrors};
use crate::text::{self, MAX_FILE_BYTES, SourceLine};

/// A parser that is fed lines, and returns a script as soon as there is one that can run.
///
/// A line outside any block is returned at once. The lines of a block are held back until its `end`.
#[derive(Clone, Debug)]
pub struct IncrementalParser {
    /// The parser that has seen every line so far, and so knows the names that they define.
    parser: ScriptParser,
    lines_seen: u32,
    /// The lines of the unfinished block.
    text: String,
    /// Whether the unfinished block has an error, and so will never run.
    has_error: bool,
}

impl IncrementalParser {
    /// Returns a parser whose errors name `origin`.
    pub fn new(origin: Origin) -> IncrementalParser {
        IncrementalParser {
            parser: ScriptParser::new(origin, Purpose::Script),
            lines_seen: 0,
            text: String::new(),
            has_error: false,
        }
    }

    /// Returns the number of blocks that are waiting for their `end`.
    pub fn depth(&self) -> usize {
        self.parser.depth()
    }

    /// Treats these names as defined by something that ran before this text.
    pub(crate) fn declare<'a>(
        &mut self,
        variables: impl Iterator<Item = &'a Name>,
        procedures: impl Iterator<Item = &'a Name>,
    ) {
        self.parser.declare(variables, procedures);
    }

    /// Parses one or more lines that arrived together. Returns the script that can now run, or `None` while a
    /// block is unfinished.
    ///
    /// Errors are returned at once. A block with an error is still read up to its `end`, and is then
    /// discarded.
    pub fn push(&mut self, lines: &str) -> Result<Option<Script>, SyntaxErrors> {
        if self.has_error {
            self.text.clear();
            self.parser.drop_statements();
        }

        let start = self.text.len();
        if start + lines.len() > MAX_FILE_BYTES {
            let error = SyntaxError::new(SyntaxErrorKind::TextTooLong, Span::default());
            self.parser.report("", self.lines_seen.saturating_add(1), &error);
        } else {
            self.text.reserve(lines.len() + 1);
            self.text.extend([lines, "\n"]);
        }

        for line in text::lines(&self.text[start..]) {
            self.lines_seen = self.lines_seen.saturating_add(1);
            self.parser.read_line(
                &self.text,
                SourceLine { number: self.lines_seen, offset: start + line.offset, ..line },
            );
        }

        if self.depth() == 0 && !self.has_error {
            return self.close();
        }
        let errors = self.parser.take_errors();
        self.has_error |= errors.total() > 0;
        if self.depth() == 0 {
            self.abandon();
        }
        if errors.total() > 0 { Err(errors) } else { Ok(None) }
    }

    /// Ends the text, and returns what remains to run. A block with no `end` is an error, unless that block
    /// has already had one reported.
    pub(crate) fn close(&mut self) -> Result<Option<Script>, SyntaxErrors> {
        if self.has_error {
            self.abandon();
            return Ok(None);
        }
        Script::from_parser(&mut self.parser, std::mem::take(&mut self.text)).map(Some)
    }

    /// Discards the unfinished block.
    fn abandon(&mut self) {
        self.parser.abandon();
        self.text = String::new();
        self.has_error = false;
    }
}
