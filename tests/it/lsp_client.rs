//! A minimal editor, for the tests and the benchmarks of `puz lsp`.

use std::io::BufReader;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// A connection to a language server, in which one document is open.
pub(crate) struct Client {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The URI of the open document.
    pub(crate) uri: String,
    version: i32,
}

impl Client {
    /// Does the handshake with a server whose stdin and stdout are piped, and opens `path` with no text.
    pub(crate) fn start(server: &mut std::process::Child, path: &Path) -> Client {
        let capabilities = json!({"textDocument": {
            "hover": {"contentFormat": ["markdown", "plaintext"]},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        }});
        Client::start_with(server, format!("file://{}", path.display()).replace(' ', "%20"), &capabilities)
    }

    /// Does the handshake as an editor with these capabilities, and opens `uri` with no text.
    pub(crate) fn start_with(server: &mut std::process::Child, uri: String, capabilities: &Value) -> Client {
        let mut client = Client {
            input: server.stdin.take().unwrap(),
            output: BufReader::new(server.stdout.take().unwrap()),
            uri,
            version: 0,
        };

        client.request("initialize", json!({"capabilities": capabilities}));
        client.notify("initialized", json!({}));
        client.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": client.uri, "languageId": "puz", "version": 0, "text": ""}}),
        );
        client
    }

    /// Sends a notification, which gets no response.
    pub(crate) fn notify(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.to_owned(), parameters)).write(&mut self.input).unwrap();
    }

    /// Sends a request, and returns its result, or the message of its error.
    pub(crate) fn request(&mut self, method: &str, parameters: Value) -> Value {
        Message::from(Request::new(0.into(), method.to_owned(), parameters)).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                return response.response_result.unwrap_or_else(|error| error.message.into());
            }
        }
    }

    /// Sends `textDocument/METHOD` about a position in the document. The position is also given as an empty
    /// range, for the methods that take one.
    pub(crate) fn request_at(
        &mut self,
        method: &str,
        [line, character]: [u32; 2],
        mut parameters: Value,
    ) -> Value {
        let position = json!({"line": line, "character": character});
        parameters["textDocument"] = json!({"uri": self.uri});
        parameters["range"] = json!({"start": position, "end": position});
        parameters["position"] = position;
        self.request(&format!("textDocument/{method}"), parameters)
    }

    /// Replaces the text, waits until it has this many diagnostics, and returns them.
    pub(crate) fn edit(&mut self, text: &str, diagnostic_count: usize) -> Vec<Value> {
        self.version += 1;
        let document = json!({"uri": self.uri, "version": self.version});
        let change = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", change);
        self.wait_for_diagnostics(diagnostic_count)
    }

    /// Waits until this many diagnostics are published for the present text, and returns them.
    pub(crate) fn wait_for_diagnostics(&mut self, diagnostic_count: usize) -> Vec<Value> {
        loop {
            if let Message::Notification(Notification { params, .. }) =
                Message::read(&mut self.output).unwrap().unwrap()
                && params["version"] == self.version
                && let Some(diagnostics) = params["diagnostics"].as_array()
                && diagnostics.len() == diagnostic_count
            {
                return diagnostics.clone();
            }
        }
    }
}
