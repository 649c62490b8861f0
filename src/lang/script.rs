//! A whole text, parsed, and its test cases.

use std::ops::Range;
use std::path::Path;

use super::mistake::Mistake;
use super::{Kind, LineParser, Location, Origin, Parsed, Span, Statement, SyntaxError, SyntaxErrors};
use crate::text::{self, Line, MAX_FILE_BYTES};

/// A script that has been parsed whole and is ready to run.
///
/// ```
/// let errors = puz::Script::parse("game.puz", "deal example\nmvoe b1").unwrap_err();
/// assert_eq!(errors.diagnostics()[0].help(), Some("did you mean `move`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) origin: Origin,
    pub(crate) text: String,
    pub(crate) statements: Vec<Statement>,
}

/// One test case of a script, as ranges of its statements.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) line: u32,
    /// Whether a `test` begins it, rather than its being the whole script.
    pub(crate) is_declared: bool,
    pub(crate) setup: Range<usize>,
    /// It begins with the `test` statement, if there is one.
    pub(crate) body: Range<usize>,
}

impl Script {
    /// Parses the text of the file at `path`, which is not opened: it names the script in errors,
    /// and the file names in the script are relative to it.
    pub fn parse(path: impl AsRef<Path>, text: impl Into<String>) -> Result<Script, SyntaxErrors> {
        Script::new(Origin::file(path.as_ref()), text.into())
    }

    pub(crate) fn new(origin: Origin, text: String) -> Result<Script, SyntaxErrors> {
        Script::continuing(&mut LineParser::default(), origin, text, 0)
    }

    /// Parses a file for `load`.
    pub(crate) fn loaded(origin: Origin, text: String) -> Result<Script, SyntaxErrors> {
        Script::continuing(&mut LineParser::for_load(), origin, text, 0)
    }

    /// Parses text that follows the `lines_before` lines that `parser` has seen.
    pub(super) fn continuing(
        parser: &mut LineParser,
        origin: Origin,
        text: String,
        lines_before: u32,
    ) -> Result<Script, SyntaxErrors> {
        let mut errors = SyntaxErrors::default();
        if text.len() > 3 * MAX_FILE_BYTES {
            // No file within the limit decodes to this much, and spans could not reach its end.
            errors.push(&origin, "", 1, &SyntaxError::new(Mistake::TextTooLong, Span::default()));
            return Err(errors);
        }
        let mut statements: Vec<Statement> = Vec::new();
        let mut loop_starts = Vec::new();
        let numbered = |line: Line<'_>| line.number.saturating_add(lines_before);
        let lines = text::lines(&text).map(|line| Line { number: numbered(line), ..line });
        parser.parse_to_end(lines, |parsed| match parsed {
            Parsed::Error(line, error) => errors.push(&origin, &text, line, &error),
            Parsed::Statement(statement, _) if errors.total() == 0 => {
                nest(&mut statements, &mut loop_starts, statement);
            }
            _ => {}
        });
        match errors.total() {
            0 => Ok(Script { origin, text, statements }),
            _ => Err(errors),
        }
    }

    pub(crate) fn locate(&self, statement: &Statement, span: Span) -> Location {
        Location::new(&self.origin, &self.text, statement.line, span)
    }

    /// A script of just this statement.
    pub(crate) fn excerpt(&self, statement: &Statement) -> Script {
        let text = statement.span.of(&self.text).to_owned();
        let statements = vec![Statement { span: Span::new(0..text.len()), ..statement.clone() }];
        Script { origin: self.origin.clone(), text, statements }
    }

    /// A script with no `test` is one case, named after it.
    pub(crate) fn cases(&self) -> Vec<Case> {
        let mut cases: Vec<Case> = Vec::new();
        let end = self.statements.len();
        for (index, statement) in self.statements.iter().enumerate() {
            let Kind::Test(name) = &statement.kind else { continue };
            let setup = cases.first().map_or(0..index, |first| first.setup.clone());
            if let Some(previous) = cases.last_mut() {
                previous.body.end = index;
            }
            cases.push(Case {
                name: name.to_string(),
                line: statement.line,
                is_declared: true,
                setup,
                body: index..end,
            });
        }
        if cases.is_empty() {
            let file_name = self.origin.path.as_deref().and_then(Path::file_name);
            let name = file_name.map_or(self.origin.name.to_string(), |name| name.to_string_lossy().into());
            cases.push(Case { name, line: 1, is_declared: false, setup: 0..0, body: 0..end });
        }
        cases
    }
}

/// Adds a statement to the list, or at an `end` tells the loop how long its body is.
fn nest(statements: &mut Vec<Statement>, loop_starts: &mut Vec<usize>, statement: Statement) {
    match statement.kind {
        Kind::End => {
            let body = loop_starts.pop().map(|start| &mut statements[start..]);
            if let Some([Statement { kind: Kind::For(head), .. }, body @ ..]) = body {
                head.body_len = body.len();
            }
            return;
        }
        Kind::For(_) => loop_starts.push(statements.len()),
        _ => {}
    }
    statements.push(statement);
}
