//! A whole text, parsed, and its test cases.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::tree::{Statement, StatementKind};
use super::{Location, Origin, Span, SyntaxError, SyntaxErrorKind, SyntaxErrors};
use crate::lang::parser::{Purpose, ScriptParser};
use crate::lang::resolver::{Section, uses_in};
use crate::lang::{FrameLayout, Variable, Variables};
use crate::text::{self, MAX_FILE_BYTES, MAX_LINE_BYTES};

/// A script that has been parsed whole and is ready to run. Its clones share one tree.
///
/// ```
/// let errors = puz::Script::parse("game.puz", "deal example\nmvoe b1").unwrap_err();
/// assert_eq!(errors.diagnostics()[0].help(), Some("did you mean `move`?"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Script(Arc<Tree>);

#[derive(Debug, Default)]
struct Tree {
    origin: Origin,
    text: String,
    statements: Vec<Statement>,
    /// Each variable that is used, in the order of the text.
    uses: Vec<Variable>,
    sections: Vec<Section>,
}

/// One test case of a script, as ranges of its statements.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub line: u32,
    pub(crate) setup: Range<usize>,
    /// It begins with the `test` statement, if there is one.
    pub body: Range<usize>,
}

impl Script {
    /// Parses the text of the file at `path`, which is not opened: it names the script in errors,
    /// and the file names in the script are relative to it.
    pub fn parse(path: impl AsRef<Path>, text: impl Into<String>) -> Result<Script, SyntaxErrors> {
        Script::new(Origin::file(path.as_ref()), text.into())
    }

    pub fn new(origin: Origin, text: String) -> Result<Script, SyntaxErrors> {
        Script::read(&mut ScriptParser::new(origin, Purpose::Script), text)
    }

    /// Parses a file for `load`.
    pub fn loaded(origin: Origin, text: String) -> Result<Script, SyntaxErrors> {
        Script::read(&mut ScriptParser::new(origin, Purpose::Load), text)
    }

    pub(crate) fn read(reader: &mut ScriptParser, text: String) -> Result<Script, SyntaxErrors> {
        if text.len() > 3 * MAX_FILE_BYTES {
            // No file within the limit decodes to this much, and spans could not reach its end.
            reader.report("", 1, &SyntaxError::new(SyntaxErrorKind::TextTooLong, Span::default()));
            return Err(reader.take_errors());
        }
        for line in text::lines(&text) {
            reader.read_line(&text, line);
        }
        Script::finish(reader, text)
    }

    pub(crate) fn finish(reader: &mut ScriptParser, text: String) -> Result<Script, SyntaxErrors> {
        match reader.finish(text) {
            (script, errors) if errors.total() == 0 => Ok(script),
            (_, errors) => Err(errors),
        }
    }

    pub(crate) fn from_parts(
        origin: Origin,
        text: String,
        statements: Vec<Statement>,
        uses: Vec<Variable>,
        sections: Vec<Section>,
    ) -> Script {
        Script(Arc::new(Tree { origin, text, statements, uses, sections }))
    }

    /// The statements of a text that do parse, and up to a thousand errors.
    pub fn draft(origin: Origin, text: String) -> (Script, SyntaxErrors) {
        let mut reader = ScriptParser::new(origin, Purpose::Draft);
        text::lines(&text)
            .take_while(|line| line.offset < MAX_FILE_BYTES)
            .for_each(|line| reader.read_line(&text, line));
        reader.finish(text)
    }

    /// A script that is one check of this condition, whatever variables it has.
    pub fn condition(text: &str) -> Result<Script, SyntaxErrors> {
        Script::read(
            &mut ScriptParser::new(Origin::named("<prompt>"), Purpose::Condition).allowing_any_variable(),
            text.to_owned(),
        )
    }

    /// Every statement, also those in blocks, in the order of the text.
    pub fn all_statements(&self) -> Vec<&Statement> {
        fn add<'a>(statements: &'a [Statement], all: &mut Vec<&'a Statement>) {
            for statement in
                statements.iter().filter(|statement| !matches!(statement.kind, StatementKind::Comment { .. }))
            {
                all.push(statement);
                if let StatementKind::Block(block) = &statement.kind {
                    block.bodies().for_each(|body| add(body, all));
                }
            }
        }
        let mut all = Vec::new();
        add(self.statements(), &mut all);
        all
    }

    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn statements(&self) -> &[Statement] {
        &self.0.statements
    }

    pub fn locate(&self, line: u32, span: Span) -> Location {
        Location::new(self.origin(), self.text(), line, span)
    }

    /// The variables that are used in a part of the text.
    pub(crate) fn variables_in(&self, span: Span) -> &[Variable] {
        uses_in(&self.0.uses, span)
    }

    /// Returns the slots that the top-level statement with this index runs with.
    pub(crate) fn layout_at(&self, index: usize) -> Option<&FrameLayout> {
        let sections_begun = self.0.sections.partition_point(|section| section.start <= index);
        Some(&self.0.sections[..sections_begun].last()?.layout)
    }

    /// A part of the text, with the value of each variable in its place. A variable stays as it is
    /// written if it has no value, or one that would take the text past the limit on a line.
    pub(crate) fn with_values(&self, span: Span, variables: Variables<'_>) -> String {
        let (mut text, mut copied) = (String::new(), span.range().start);
        for variable in self.variables_in(span) {
            text += Span::new(copied..variable.span().range().start).of(self.text());
            copied = variable.span().range().start;
            let length_before = text.len();
            match variables.get(variable) {
                Some(value) if value.print_within(&mut text, MAX_LINE_BYTES) => {
                    copied = variable.span().range().end
                }
                _ => text.truncate(length_before),
            }
        }
        text + Span::new(copied..span.range().end).of(self.text())
    }

    pub fn has_cases(&self) -> bool {
        self.statements().iter().any(|statement| matches!(statement.kind, StatementKind::Test(_)))
    }

    /// A script with no `test` is one case, named after it.
    pub fn cases(&self) -> Vec<Case> {
        let mut cases: Vec<Case> = Vec::new();
        let end = self.statements().len();
        for (index, statement) in self.statements().iter().enumerate() {
            let StatementKind::Test(name) = &statement.kind else { continue };
            let setup = cases.first().map_or(0..index, |first| first.setup.clone());
            if let Some(previous) = cases.last_mut() {
                previous.body.end = index;
            }
            cases.push(Case { name: name.value.to_string(), line: statement.line, setup, body: index..end });
        }
        if cases.is_empty() {
            let file_name = self.origin().path.as_deref().and_then(Path::file_name);
            let name = file_name.map_or(self.origin().name.to_string(), |name| name.to_string_lossy().into());
            cases.push(Case { name, line: 1, setup: 0..0, body: 0..end });
        }
        cases
    }
}
