//! A document's outline: its test cases and its procedures.

use lsp_types::{DocumentSymbol, Location, SymbolInformation, SymbolKind, Url};
use puz::lang::Span;
use puz::lang::tree::{BlockHead, Statement, StatementKind};

use super::document::Document;

/// Returns a symbol for each test case and each procedure that has a name.
pub(super) fn outline(document: &Document) -> Vec<DocumentSymbol> {
    let statements = document.script.statements();
    statements
        .iter()
        .enumerate()
        .filter_map(|(index, statement)| symbol(document, statement, &statements[index + 1..]))
        .filter(|symbol| !symbol.name.trim().is_empty())
        .collect()
}

/// Returns an outline in the protocol's older form, for an editor that knows only that.
#[expect(deprecated, reason = "the field must be given")]
pub(super) fn flattened(symbols: Vec<DocumentSymbol>, uri: &Url) -> Vec<SymbolInformation> {
    let flatten = |symbol: DocumentSymbol| SymbolInformation {
        name: symbol.name,
        kind: symbol.kind,
        tags: None,
        deprecated: None,
        location: Location::new(uri.clone(), symbol.range),
        container_name: None,
    };
    symbols.into_iter().map(flatten).collect()
}

/// Returns the symbol of a `test` or a `def`. A test case extends to the next `test` in `following`.
fn symbol(document: &Document, statement: &Statement, following: &[Statement]) -> Option<DocumentSymbol> {
    let (name, kind, end) = match &statement.kind {
        StatementKind::Test(name) => {
            let next_test = following.iter().find(|next| matches!(next.kind, StatementKind::Test(_)));
            let end = next_test.map_or(document.text().len(), |next| next.span.range().start);
            (name.value.to_string(), SymbolKind::METHOD, end)
        }
        StatementKind::Block(block) if let BlockHead::Def(definition) = &block.head => {
            // `end_line` counts from 1 and `line_start` from 0, so this is the line after the `end`.
            let end = document.line_start(block.end_line);
            (definition.name.value.to_string(), SymbolKind::FUNCTION, end)
        }
        _ => return None,
    };
    let extent = Span::new(statement.span.range().start..document.text()[..end].trim_end().len());

    #[expect(deprecated, reason = "the field must be given")]
    Some(DocumentSymbol {
        name,
        detail: None,
        kind,
        tags: None,
        deprecated: None,
        range: document.range(extent),
        selection_range: document.range(statement.span),
        children: None,
    })
}
