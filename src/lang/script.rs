//! A parsed script, and its division into test cases.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::parser::{Purpose, ScriptParser};
use super::resolver::{Section, uses_in};
use super::tree::{Statement, StatementKind};
use super::{
    FrameLayout, Location, Origin, Span, SyntaxError, SyntaxErrorKind, SyntaxErrors, Variable, Variables,
};
use crate::text::{self, MAX_FILE_BYTES, MAX_LINE_BYTES};

/// A script that has been parsed whole and is ready to run. Its clones share one tree.
///
/// ```
/// let errors = puz::Script::parse("game.puz", "deal example\nmvoe b1").unwrap_err();
/// assert_eq!(errors.diagnostics()[0].help(), Some("did you mean `move`?"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Script(Arc<Tree>);

/// The data that the clones of a [`Script`] share.
#[derive(Debug, Default)]
struct Tree {
    origin: Origin,
    text: String,
    statements: Vec<Statement>,
    /// Every `$name`, in the order of the text.
    uses: Vec<Variable>,
    /// The frames of the top level: one for the statements before the first `test`, and one for each case.
    sections: Vec<Section>,
}

/// One test case of a script, as ranges of its statements.
#[derive(Clone, Debug)]
pub struct Case {
    /// The name after `test`, or the file's name if the script has no `test`.
    pub name: String,
    /// The number of the line on which the case begins.
    pub line: u32,
    /// The indices of the statements before the first `test`, which every case starts from.
    pub(crate) setup: Range<usize>,
    /// The indices of the case's own statements, beginning with its `test` if it has one.
    pub body: Range<usize>,
}

impl Script {
    /// Parses the text of the file at `path`, which is not opened: it names the script in errors,
    /// and the file names in the script are relative to it.
    pub fn parse(path: impl AsRef<Path>, text: impl Into<String>) -> Result<Script, SyntaxErrors> {
        Script::new(Origin::file(path.as_ref()), text.into())
    }

    /// Parses a text from any origin.
    pub fn new(origin: Origin, text: String) -> Result<Script, SyntaxErrors> {
        Script::parse_with(&mut ScriptParser::new(origin, Purpose::Script), text)
    }

    /// Parses a file for `load`, in which `test` is an error.
    pub fn parse_loaded(origin: Origin, text: String) -> Result<Script, SyntaxErrors> {
        Script::parse_with(&mut ScriptParser::new(origin, Purpose::Load), text)
    }

    /// Parses a whole text with a parser that the caller has set up.
    pub(crate) fn parse_with(parser: &mut ScriptParser, text: String) -> Result<Script, SyntaxErrors> {
        if text.len() > 3 * MAX_FILE_BYTES {
            // No file within the limit decodes to this much, and spans could not reach its end.
            parser.report("", 1, &SyntaxError::new(SyntaxErrorKind::TextTooLong, Span::default()));
            return Err(parser.take_errors());
        }
        for line in text::lines(&text) {
            parser.read_line(&text, line);
        }
        Script::from_parser(parser, text)
    }

    /// Returns the script that `parser` has read from `text`, or its errors if it has any.
    pub(crate) fn from_parser(parser: &mut ScriptParser, text: String) -> Result<Script, SyntaxErrors> {
        match parser.finish(text) {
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

    /// Parses a text that is being edited. Returns the statements that do parse, and up to a thousand errors.
    pub fn parse_draft(origin: Origin, text: String) -> (Script, SyntaxErrors) {
        let mut parser = ScriptParser::new(origin, Purpose::Draft);
        for line in text::lines(&text).take_while(|line| line.offset < MAX_FILE_BYTES) {
            parser.read_line(&text, line);
        }
        parser.finish(text)
    }

    /// Parses a breakpoint's or a survey's condition as a script of one `check`. The condition may use
    /// any variable.
    pub fn parse_condition(origin: Origin, text: &str) -> Result<Script, SyntaxErrors> {
        let mut parser = ScriptParser::new(origin, Purpose::Condition).allowing_any_variable();
        Script::parse_with(&mut parser, text.to_owned())
    }

    /// Returns every statement but the comments, including those in blocks, in the order of the text.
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

    /// Returns where the text came from.
    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// Returns the source text, which every span in the tree points into.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Returns the top-level statements, including comments.
    pub fn statements(&self) -> &[Statement] {
        &self.0.statements
    }

    /// Returns the location of `span`, which lies on the line with this number.
    pub fn locate(&self, line: u32, span: Span) -> Location {
        Location::new(self.origin(), self.text(), line, span)
    }

    /// Returns each `$name` that starts within `span`.
    pub(crate) fn variables_in(&self, span: Span) -> &[Variable] {
        uses_in(&self.0.uses, span)
    }

    /// Returns the slots that the top-level statement with this index runs with.
    pub(crate) fn layout_at(&self, index: usize) -> Option<&FrameLayout> {
        let sections_begun = self.0.sections.partition_point(|section| section.start <= index);
        Some(&self.0.sections[..sections_begun].last()?.layout)
    }

    /// Returns the text at `span`, with each variable replaced by its value.
    ///
    /// A variable stays as it is written if it has no value, or one that would take the text past the limit
    /// on a line.
    pub(crate) fn text_with_values(&self, span: Span, variables: Variables<'_>) -> String {
        let mut text = String::new();
        let mut copied_to = span.range().start;
        for variable in self.variables_in(span) {
            let written = variable.span().range();
            text += Span::new(copied_to..written.start).slice(self.text());

            let length_before = text.len();
            if let Some(value) = variables.get(variable)
                && value.print_within(&mut text, MAX_LINE_BYTES)
            {
                copied_to = written.end;
            } else {
                text.truncate(length_before);
                copied_to = written.start;
            }
        }
        text + Span::new(copied_to..span.range().end).slice(self.text())
    }

    /// Returns whether the script has a `test` statement.
    pub fn has_cases(&self) -> bool {
        self.statements().iter().any(|statement| matches!(statement.kind, StatementKind::Test(_)))
    }

    /// Returns the test cases, in order. A script with no `test` is one case, which is named after the file.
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
