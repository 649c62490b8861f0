//! Gathers text that arrives bit by bit into scripts that can run: a line, or a whole block.

use super::{Name, Origin, Span, SyntaxError, SyntaxErrorKind, SyntaxErrors};
use crate::lang::Script;
use crate::lang::parser::{Purpose, ScriptParser};
use crate::text::{self, MAX_FILE_BYTES, SourceLine};

#[derive(Clone, Debug)]
pub struct IncrementalParser {
    /// Has seen every line so far.
    reader: ScriptParser,
    lines_seen: u32,
    /// The lines of the block that has not ended.
    text: String,
    /// Whether that block holds an error, and so will never run.
    is_spoilt: bool,
}

impl IncrementalParser {
    pub fn new(origin: Origin) -> IncrementalParser {
        IncrementalParser {
            reader: ScriptParser::new(origin, Purpose::Script),
            lines_seen: 0,
            text: String::new(),
            is_spoilt: false,
        }
    }

    /// How many blocks are waiting for their `end`.
    pub fn depth(&self) -> usize {
        self.reader.depth()
    }

    /// Takes these as defined, by something that ran before this text.
    pub(crate) fn declare<'a>(
        &mut self,
        variables: impl Iterator<Item = &'a Name>,
        procedures: impl Iterator<Item = &'a Name>,
    ) {
        self.reader.declare(variables, procedures);
    }

    /// Takes lines that came together, and gives what can now run. Errors are given at once.
    pub fn push(&mut self, lines: &str) -> Result<Option<Script>, SyntaxErrors> {
        if self.is_spoilt {
            self.text.clear();
            self.reader.drop_statements();
        }
        let start = self.text.len();
        if start + lines.len() > MAX_FILE_BYTES {
            let error = SyntaxError::new(SyntaxErrorKind::TextTooLong, Span::default());
            self.reader.report("", self.lines_seen.saturating_add(1), &error);
        } else {
            self.text.reserve(lines.len() + 1);
            self.text.extend([lines, "\n"]);
        }
        for line in text::lines(&self.text[start..]) {
            self.lines_seen = self.lines_seen.saturating_add(1);
            self.reader.read_line(
                &self.text,
                SourceLine { number: self.lines_seen, offset: start + line.offset, ..line },
            );
        }
        if self.depth() == 0 && !self.is_spoilt {
            return self.close();
        }
        let errors = self.reader.take_errors();
        self.is_spoilt |= errors.total() > 0;
        if self.depth() == 0 {
            self.abandon();
        }
        if errors.total() > 0 { Err(errors) } else { Ok(None) }
    }

    /// Ends the text. A block with no `end` is an error.
    pub(crate) fn close(&mut self) -> Result<Option<Script>, SyntaxErrors> {
        if self.is_spoilt {
            self.abandon();
            return Ok(None);
        }
        Script::finish(&mut self.reader, std::mem::take(&mut self.text)).map(Some)
    }

    /// Drops the block that has not ended.
    fn abandon(&mut self) {
        self.reader.abandon();
        (self.text, self.is_spoilt) = (String::new(), false);
    }
}
