//! Scripts as the editor has them, saved or not.
//!
//! puz locates text by byte offset, and the protocol by line and UTF-16 code unit. A [`Document`] converts
//! between the two.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Position, Range, Url};
use puz::lang::tree::StatementKind;
use puz::lang::{Origin, Span};
use puz::{Script, SyntaxErrors};

use crate::system::{canonical_path, read_text};

/// One version of a script's text, parsed as far as it can be.
pub(super) struct Document {
    pub(super) uri: Url,
    /// The canonical path of the file, or `None` if the document has never been saved.
    pub(super) path: Option<PathBuf>,
    /// The editor's version number, or `None` if the text was read from the disk.
    pub(super) version: Option<i32>,
    /// The whole text, and those of its statements that parse.
    pub(super) script: Script,
    pub(super) errors: SyntaxErrors,
    /// The byte offset of each line, including the empty line after a final line end.
    line_starts: Vec<usize>,
}

impl Document {
    pub(super) fn new(uri: Url, version: Option<i32>, text: String) -> Document {
        let mut line_starts: Vec<usize> = puz::text::lines(&text).map(|line| line.offset).collect();
        if text.is_empty() || text.ends_with(['\n', '\r']) {
            line_starts.push(text.len());
        }

        let path = path_of(&uri);
        let origin = path.as_deref().map_or(Origin::named(uri.as_str()), Origin::file);
        let (script, errors) = Script::parse_draft(origin, text);
        Document { uri, path, version, script, errors, line_starts }
    }

    pub(super) fn text(&self) -> &str {
        self.script.text()
    }

    /// Returns whether the document is in a folder on another machine that cannot be read from this one. A
    /// file that seems to be missing there may well exist.
    pub(super) fn has_unreachable_folder(&self) -> bool {
        self.uri.has_host() && !self.path.as_deref().is_some_and(has_folder)
    }

    /// Returns whether the script has a `load` statement.
    pub(super) fn has_load(&self) -> bool {
        self.script.all_statements().iter().any(|statement| matches!(statement.kind, StatementKind::Load(_)))
    }

    /// Returns the text from a byte offset to the end of its line.
    pub(super) fn rest_of_line(&self, offset: usize) -> &str {
        self.text()[offset..].split(['\n', '\r']).next().unwrap_or_default()
    }

    /// Returns the byte offset of a line, counted from 0, or the text's end if there is no such line.
    pub(super) fn line_start(&self, line: u32) -> usize {
        self.line_starts.get(line as usize).copied().unwrap_or(self.text().len())
    }

    /// Converts a protocol position to a byte offset. A position past the end of its line gives that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let start = self.line_start(position.line);
        let line = self.rest_of_line(start);

        let mut utf16_units = 0;
        let ends_past_position = |c: char| {
            utf16_units += c.len_utf16();
            utf16_units > position.character as usize
        };
        start + line.find(ends_past_position).unwrap_or(line.len())
    }

    /// Converts a byte offset to a protocol position.
    fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset).saturating_sub(1);
        let before = self.text().get(self.line_starts[line]..offset).unwrap_or_default();
        Position::new(line as u32, before.encode_utf16().count() as u32)
    }

    /// Converts a span of bytes to a protocol range.
    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.range().start), self.position(span.range().end))
    }
}

/// The documents that are open in the editor, by URI. A clone is a snapshot.
#[derive(Clone, Default)]
pub(super) struct OpenDocuments(HashMap<String, Arc<Document>>);

impl OpenDocuments {
    /// Adds a document, in place of any earlier version.
    pub(super) fn insert(&mut self, document: Document) {
        self.0.insert(document.uri.to_string(), Arc::new(document));
    }

    pub(super) fn remove(&mut self, uri: &Url) {
        self.0.remove(uri.as_str());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.0.values()
    }

    pub(super) fn by_uri(&self, uri: &Url) -> Option<&Arc<Document>> {
        self.0.get(uri.as_str())
    }

    pub(super) fn by_path(&self, path: &Path) -> Option<&Arc<Document>> {
        let path = canonical_path(path);
        self.iter().find(|document| document.path.as_ref() == Some(&path))
    }

    /// Returns the open document at `path`, or else reads the ordinary file that is there.
    pub(super) fn get_or_read(&self, path: &Path) -> Option<Arc<Document>> {
        if let Some(document) = self.by_path(path) {
            return Some(document.clone());
        }
        if !path.is_file() {
            return None;
        }

        let (_, text) = read_text(path).ok()?;
        let uri = Url::from_file_path(canonical_path(path)).ok()?;
        Some(Arc::new(Document::new(uri, None, text.content)))
    }
}

/// Returns the canonical path of a `file:` URI. Other kinds, such as an unsaved buffer's, have none.
pub(super) fn path_of(uri: &Url) -> Option<PathBuf> {
    if uri.scheme() != "file" {
        return None;
    }
    let path = uri.to_file_path().ok().or_else(|| path_with_host(uri))?;
    Some(canonical_path(&path))
}

/// Returns the path of a URI such as `file://host/share/a.puz`, on a system whose paths cannot name a host.
///
/// The host may be this machine's own name, so the path is `/share/a.puz` if that folder is here. Otherwise
/// it is `//host/share/a.puz`, which is how editors write it.
fn path_with_host(uri: &Url) -> Option<PathBuf> {
    let local = Url::parse(&format!("file://{}", uri.path())).ok()?.to_file_path().ok()?;
    let remote = Path::new(&format!("//{}", uri.host_str()?)).join(local.strip_prefix("/").ok()?);
    Some(if has_folder(&local) && !has_folder(&remote) { local } else { remote })
}

fn has_folder(path: &Path) -> bool {
    path.parent().is_some_and(Path::is_dir)
}
