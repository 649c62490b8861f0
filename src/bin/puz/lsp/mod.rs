//! `puz lsp`: a language server, which talks to an editor on stdin and stdout.
//!
//! The main thread only keeps track of the open documents (`document`). Each check of a document
//! (`diagnostics`) and each request (`requests`) gets a thread and a snapshot of them, so that nothing
//! waits for a script.
//!
//! `diagnostics`, `hover` and `completion` learn about a script by running it with `runner`, on the file
//! system of `editor_files`. `project` and `outline` only read syntax trees.

mod completion;
mod diagnostics;
mod document;
mod editor_files;
mod hover;
mod outline;
mod project;
mod requests;
mod runner;

use std::collections::HashMap;
use std::sync::Arc;

use diagnostics::DocumentDiagnostics;
use document::{Document, path_of};
use lsp_server::{Connection, Message, Notification, ProtocolError};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as Method,
    PublishDiagnostics,
};
use lsp_types::{Diagnostic, PublishDiagnosticsParams, Url};
use puz::{Code, Verdict};
use requests::ServerState;
use runner::ScriptRunner;

use crate::CommandContext;
use crate::error::CommandError;

/// How the editor ended the connection.
#[derive(PartialEq, Eq)]
enum Disconnection {
    /// The editor sent `shutdown` and then `exit`, as the protocol asks.
    Orderly,
    /// The editor sent `exit` alone, or closed stdin.
    Abrupt,
}

/// Serves the editor until it disconnects. The verdict is a pass only after an orderly shutdown.
pub(super) fn run(context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let runner = ScriptRunner::new(context.settings(|| 0)?);
    let (connection, io_threads) = Connection::stdio();
    let disconnection =
        serve(Arc::new(connection), runner).map_err(|error| puz::Diagnostic::new(Code::Syntax, error))?;

    // Without a shutdown the editor may still hold stdin open, and there is nothing left to say to it.
    let has_passed = disconnection == Disconnection::Orderly && io_threads.join().is_ok();
    Ok(if has_passed { Verdict::Passed } else { Verdict::Failed })
}

/// Does the protocol's handshake, and then handles messages until the editor disconnects.
fn serve(connection: Arc<Connection>, runner: ScriptRunner) -> Result<Disconnection, ProtocolError> {
    let client = connection.initialize(serde_json::json!(requests::capabilities()))?;
    let root = client["rootUri"].as_str().and_then(|root| path_of(&root.parse().ok()?));
    let state = ServerState { runner, diagnostics: HashMap::new(), root };
    let mut server = Server { connection: connection.clone(), state };

    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => {
                server.state.diagnostics.values().for_each(DocumentDiagnostics::cancel);
                return Ok(Disconnection::Orderly);
            }
            Message::Request(request) => {
                let snapshot = server.state.clone();
                let connection = connection.clone();
                std::thread::spawn(move || connection.sender.send(snapshot.respond(request).into()).is_ok());
            }
            Message::Notification(notification) if notification.method == Exit::METHOD => break,
            Message::Notification(notification) => {
                if let Some(event) = DocumentEvent::parse(notification) {
                    server.apply(event);
                }
            }
            Message::Response(_) => {}
        }
    }
    Ok(Disconnection::Abrupt)
}

/// A change to the editor's open documents.
enum DocumentEvent {
    /// A document was opened or edited, and `text` is now the whole of it.
    Changed {
        uri: Url,
        version: i32,
        text: String,
    },
    Closed(Url),
}

impl DocumentEvent {
    /// Returns the event that a notification reports, or `None` if it is malformed or of another kind.
    fn parse(notification: Notification) -> Option<DocumentEvent> {
        match &*notification.method {
            DidOpenTextDocument::METHOD => {
                let opened = parameters::<DidOpenTextDocument>(notification)?.text_document;
                Some(DocumentEvent::Changed { uri: opened.uri, version: opened.version, text: opened.text })
            }
            DidChangeTextDocument::METHOD => {
                let mut change = parameters::<DidChangeTextDocument>(notification)?;
                let text = change.content_changes.pop()?.text;
                let edited = change.text_document;
                Some(DocumentEvent::Changed { uri: edited.uri, version: edited.version, text })
            }
            DidCloseTextDocument::METHOD => {
                let closed = parameters::<DidCloseTextDocument>(notification)?.text_document;
                Some(DocumentEvent::Closed(closed.uri))
            }
            _ => None,
        }
    }
}

/// Decodes the parameters of a notification of method `M`.
fn parameters<M: Method>(notification: Notification) -> Option<M::Params> {
    serde_json::from_value(notification.params).ok()
}

/// The main thread's side of the server, which alone changes the state.
struct Server {
    connection: Arc<Connection>,
    state: ServerState,
}

impl Server {
    /// Updates the open documents, and checks those that the change may affect.
    fn apply(&mut self, event: DocumentEvent) {
        let documents = &mut self.state.runner.documents;
        match event {
            DocumentEvent::Changed { uri, version, text } => {
                documents.insert(Document::new(uri.clone(), Some(version), text));
                self.check_affected_by(&uri);
            }
            DocumentEvent::Closed(uri) => {
                documents.remove(&uri);
                if let Some(diagnostics) = self.state.diagnostics.remove(uri.as_str()) {
                    diagnostics.cancel();
                    publish(&self.connection, uri.clone(), None, Vec::new());
                    self.check_affected_by(&uri);
                }
            }
        }
    }

    /// Checks the document at `uri`, and every other that has a `load`, since it may load that one.
    fn check_affected_by(&mut self, uri: &Url) {
        let documents = self.state.runner.documents.iter();
        let affected: Vec<Arc<Document>> =
            documents.filter(|document| document.uri == *uri || document.has_load()).cloned().collect();
        for document in affected {
            self.start_check(document);
        }
    }

    /// Starts a thread that publishes a document's diagnostics, and cancels any earlier check of it.
    fn start_check(&mut self, document: Arc<Document>) {
        let diagnostics = DocumentDiagnostics::new();
        if let Some(outdated) = self.state.diagnostics.insert(document.uri.to_string(), diagnostics.clone()) {
            outdated.cancel();
        }

        let connection = self.connection.clone();
        let runner = self.state.runner.clone();
        std::thread::spawn(move || {
            let send = |found| publish(&connection, document.uri.clone(), document.version, found);
            diagnostics.check(&document, &runner, &send);
        });
    }
}

/// Replaces the diagnostics that the editor shows for a document.
fn publish(connection: &Connection, uri: Url, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    let notification = Notification::new(
        PublishDiagnostics::METHOD.to_owned(),
        PublishDiagnosticsParams { uri, diagnostics, version },
    );
    let _ = connection.sender.send(notification.into());
}
