//! What the editor says about itself when it connects.

use std::path::PathBuf;

use serde_json::Value;

use super::document::path_of;

/// The editor's folder, and those of its capabilities that decide the form of an answer. Whatever it does not
/// announce, it is taken to lack.
#[derive(Clone)]
pub(super) struct Client {
    /// The folder that the editor has open.
    pub(super) root: Option<PathBuf>,
    /// Whether a hover may be Markdown.
    pub(super) shows_markdown: bool,
    /// Whether an outline may be a tree of symbols, and not only a flat list.
    pub(super) nests_symbols: bool,
    /// Whether a code action may carry its own edit.
    pub(super) takes_code_actions: bool,
}

impl Client {
    /// Reads the parameters of the `initialize` request.
    pub(super) fn new(params: &Value) -> Client {
        let capabilities = &params["capabilities"]["textDocument"];
        let hover_formats = capabilities["hover"]["contentFormat"].as_array();
        Client {
            root: params["rootUri"].as_str().and_then(|root| path_of(&root.parse().ok()?)),
            shows_markdown: hover_formats.is_some_and(|formats| formats.contains(&"markdown".into())),
            nests_symbols: capabilities["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_code_actions: capabilities["codeAction"]["codeActionLiteralSupport"].is_object(),
        }
    }
}
