//! Gathers lines that arrive one by one into scripts that can run: a line, or a whole loop.

use super::mistake::Mistake;
use super::{LineParser, Origin, Parsed, Script, Span, SyntaxError, SyntaxErrors};
use crate::text::{Line, MAX_FILE_BYTES};

#[derive(Clone)]
pub(crate) struct Chunks {
    origin: Origin,
    /// Has seen every line so far.
    parser: LineParser,
    lines_seen: u32,
    open: Option<OpenChunk>,
}

/// The lines of a loop that has not ended. Only their text is kept until it does.
#[derive(Clone)]
struct OpenChunk {
    parser_before: LineParser,
    lines_before: u32,
    text: String,
    has_error: bool,
}

impl Chunks {
    pub(crate) fn new(origin: Origin) -> Chunks {
        Chunks { origin, parser: LineParser::default(), lines_seen: 0, open: None }
    }

    /// Takes a line, and gives what can now run. Errors are given at once, and a loop that holds
    /// one never runs.
    pub(crate) fn push(&mut self, text: &str) -> Result<Option<Script>, SyntaxErrors> {
        let lines_before = self.lines_seen;
        self.lines_seen = lines_before.saturating_add(1);
        if self.open.is_none() {
            // Most lines stand alone, and are parsed just this once.
            let mut parser = self.parser.clone();
            if let Ok(script) =
                Script::continuing(&mut parser, self.origin.clone(), format!("{text}\n"), lines_before)
            {
                self.parser = parser;
                return Ok(Some(script));
            }
        }
        let mut chunk = self.open.take().unwrap_or_else(|| OpenChunk {
            parser_before: self.parser.clone(),
            lines_before,
            text: String::new(),
            has_error: false,
        });
        let mut errors = SyntaxErrors::default();
        let mut report = |line, error: &SyntaxError| errors.push(&self.origin, text, line, error);
        self.parser.parse_line(Line { text, number: self.lines_seen, offset: 0 }, &mut |parsed| {
            if let Parsed::Error(line, error) = parsed {
                report(line, &error);
            }
        });
        if !chunk.has_error {
            chunk.text.extend([text, "\n"]);
            if chunk.text.len() > MAX_FILE_BYTES {
                report(self.lines_seen, &SyntaxError::new(Mistake::TextTooLong, Span::default()));
            }
        }
        chunk.has_error |= errors.total() > 0;
        self.open = Some(chunk);
        let script = if self.parser.is_in_loop() { None } else { self.close()? };
        if errors.total() > 0 { Err(errors) } else { Ok(script) }
    }

    /// Ends the open chunk, if there is one. A loop with no `end` is an error.
    pub(crate) fn close(&mut self) -> Result<Option<Script>, SyntaxErrors> {
        let Some(mut chunk) = self.open.take().filter(|chunk| !chunk.has_error) else { return Ok(None) };
        Script::continuing(&mut chunk.parser_before, self.origin.clone(), chunk.text, chunk.lines_before)
            .map(Some)
    }

    /// Parses a block of lines that were entered together: all of it can run, or none.
    pub(crate) fn push_block(&mut self, block: &str) -> Result<Script, SyntaxErrors> {
        let text = format!("{block}\n");
        let lines_before = self.lines_seen;
        self.lines_seen = lines_before.saturating_add(crate::text::lines(&text).count() as u32);
        Script::continuing(&mut self.parser, self.origin.clone(), text, lines_before)
    }
}
