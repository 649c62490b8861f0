//! A script as the editor has it, and positions in it as the protocol counts them: in UTF-16.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Position, Range, Url};
use puz::lang::tree::StatementKind;
use puz::lang::{Origin, Span};
use puz::{Script, SyntaxErrors};

use crate::system::{read_text, resolved};

pub(super) struct Document {
    pub(super) uri: Url,
    /// `None` for one that has never been saved.
    pub(super) path: Option<PathBuf>,
    pub(super) version: Option<i32>,
    /// Its statements that parse.
    pub(super) script: Script,
    pub(super) errors: SyntaxErrors,
    line_starts: Vec<usize>,
}

impl Document {
    pub(super) fn new(uri: Url, version: Option<i32>, text: String) -> Document {
        let path = path_of(&uri);
        let mut line_starts: Vec<usize> = puz::text::lines(&text).map(|line| line.offset).collect();
        line_starts.extend((text.is_empty() || text.ends_with(['\n', '\r'])).then_some(text.len()));
        let (script, errors) =
            Script::draft(path.as_deref().map_or(Origin::named(uri.as_str()), Origin::file), text);
        Document { uri, path, version, script, errors, line_starts }
    }

    pub(super) fn text(&self) -> &str {
        self.script.text()
    }

    pub(super) fn loads(&self) -> bool {
        self.script.all_statements().iter().any(|statement| matches!(statement.kind, StatementKind::Load(_)))
    }

    /// The text from a byte to the end of its line.
    pub(super) fn rest_of_line(&self, offset: usize) -> &str {
        self.text()[offset..].split(['\n', '\r']).next().unwrap_or_default()
    }

    pub(super) fn line_start(&self, line: u32) -> usize {
        self.line_starts.get(line as usize).copied().unwrap_or(self.text().len())
    }

    /// A position past the end of its line is at that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let (start, mut units) = (self.line_start(position.line), 0);
        let line = self.rest_of_line(start);
        let is_past = |c: char| {
            units += c.len_utf16();
            units > position.character as usize
        };
        start + line.find(is_past).unwrap_or(line.len())
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset).saturating_sub(1);
        let before = self.text().get(self.line_starts[line]..offset).unwrap_or_default();
        Position::new(line as u32, before.encode_utf16().count() as u32)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.range().start), self.position(span.range().end))
    }
}

/// The documents that are open, by address. A clone is a snapshot.
#[derive(Clone, Default)]
pub(super) struct Documents(pub(super) HashMap<String, Arc<Document>>);

impl Documents {
    pub(super) fn unsaved(&self, path: &Path) -> Option<&Arc<Document>> {
        let path = resolved(path);
        self.0.values().find(|document| document.path.as_ref() == Some(&path))
    }

    /// As the editor has it, or else as the disk does.
    pub(super) fn at(&self, path: &Path) -> Option<Arc<Document>> {
        self.unsaved(path).cloned().or_else(|| {
            let (_, text) = read_text(Some(path).filter(|path| path.is_file())?).ok()?;
            Some(Arc::new(Document::new(Url::from_file_path(resolved(path)).ok()?, None, text.content)))
        })
    }
}

/// Returns the file that an address names, unless it is of another kind, such as an unsaved buffer's.
pub(super) fn path_of(uri: &Url) -> Option<PathBuf> {
    Some(resolved(&uri.to_file_path().ok().filter(|_| uri.scheme() == "file")?))
}
