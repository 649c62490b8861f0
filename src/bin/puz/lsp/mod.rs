//! `puz lsp`: a language server, which talks to an editor on stdin and stdout.
//!
//! The main thread only keeps track of the open documents (`document`). Each check of a document
//! (`diagnostics`) and each request (`requests`) gets a thread and a snapshot of them, so that nothing
//! waits for a script.
//!
//! `diagnostics`, `hover` and `completion` learn about a script by running it with `runner`, on the file
//! system of `editor_files`. `project` and `outline` only read syntax trees. `client` knows
//! which forms of answer the editor can use, and `transport` carries the messages.

mod client;
mod completion;
mod diagnostics;
mod document;
mod editor_files;
mod hover;
mod outline;
mod project;
mod requests;
mod runner;
mod transport;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use client::Client;
use diagnostics::DocumentDiagnostics;
use document::Document;
use lsp_server::{ErrorCode, Message, Notification, Request};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as Method,
    PublishDiagnostics,
};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{Diagnostic, PublishDiagnosticsParams, Url};
use puz::Verdict;
use requests::ServerState;
use runner::ScriptRunner;
use transport::{incoming_messages, send_error, send_notification, send_result};

use crate::CommandContext;
use crate::error::CommandError;

/// How often the files that the documents have read are looked at for changes. Polling works in every editor,
/// whereas not all can watch files for a server, and those that can see only their own folder.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Serves the editor until it disconnects. The verdict is a pass only if it asked for a shutdown first.
pub(super) fn run(context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let runner = ScriptRunner::new(context.settings(|| 0)?);
    let messages = incoming_messages();
    let Some(client) = initialise(&messages) else { return Ok(Verdict::Failed) };

    let state = ServerState { runner, diagnostics: HashMap::new(), client };
    let mut server = Server { state, responders: Vec::new() };
    let Some(shutdown) = server.serve(&messages) else { return Ok(Verdict::Failed) };
    server.stop();
    send_result(&shutdown.id, &());

    for request in requests_until_exit(&messages) {
        send_error(&request.id, ErrorCode::InvalidRequest, "the server has been shut down");
    }
    Ok(Verdict::Passed)
}

/// Waits for the `initialize` request and answers it. Returns `None` if the editor leaves first.
fn initialise(messages: &Receiver<Message>) -> Option<Client> {
    for request in requests_until_exit(messages) {
        if request.method == Initialize::METHOD {
            let client = Client::new(&request.params);
            send_result(&request.id, &serde_json::json!({"capabilities": requests::capabilities(&client)}));
            return Some(client);
        }
        send_error(&request.id, ErrorCode::ServerNotInitialized, "the first request must be `initialize`");
    }
    None
}

/// Returns the requests that come before `exit` or the end of stdin, and drops every other message.
fn requests_until_exit(messages: &Receiver<Message>) -> impl Iterator<Item = Request> {
    messages.iter().take_while(|message| !is_exit(message)).filter_map(|message| match message {
        Message::Request(request) => Some(request),
        _ => None,
    })
}

fn is_exit(message: &Message) -> bool {
    matches!(message, Message::Notification(notification) if notification.method == Exit::METHOD)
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
    state: ServerState,
    /// The threads that may still be answering a request.
    responders: Vec<JoinHandle<()>>,
}

impl Server {
    /// Handles messages until the `shutdown` request, and returns that. Returns `None` if the editor leaves
    /// without one.
    fn serve(&mut self, messages: &Receiver<Message>) -> Option<Request> {
        let mut last_poll = Instant::now();
        loop {
            match messages.recv_timeout(POLL_INTERVAL.saturating_sub(last_poll.elapsed())) {
                Ok(message) if is_exit(&message) => return None,
                Ok(Message::Request(request)) if request.method == Shutdown::METHOD => return Some(request),
                Ok(Message::Request(request)) => self.start_answer(request),
                Ok(Message::Notification(notification)) => {
                    if let Some(event) = DocumentEvent::parse(notification) {
                        self.apply(event);
                    }
                }
                Ok(Message::Response(_)) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return None,
            }

            if last_poll.elapsed() >= POLL_INTERVAL {
                self.check_outdated();
                last_poll = Instant::now();
            }
        }
    }

    /// Cancels every check, and waits until every request has its answer.
    fn stop(self) {
        self.state.diagnostics.values().for_each(DocumentDiagnostics::cancel);
        for responder in self.responders {
            // A thread that has panicked has already said so.
            let _ = responder.join();
        }
    }

    /// Starts a thread that answers a request from a snapshot of the state.
    fn start_answer(&mut self, request: Request) {
        let snapshot = self.state.clone();
        self.responders.retain(|responder| !responder.is_finished());
        self.responders.push(std::thread::spawn(move || snapshot.respond(request)));
    }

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
                    publish(uri.clone(), None, Vec::new());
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

    /// Checks each document again whose last check looked at a file that has since changed on the disk.
    fn check_outdated(&mut self) {
        let is_outdated = |document: &&Arc<Document>| {
            self.state.diagnostics.get(document.uri.as_str()).is_some_and(DocumentDiagnostics::is_outdated)
        };
        let outdated: Vec<_> = self.state.runner.documents.iter().filter(is_outdated).cloned().collect();
        for document in outdated {
            self.start_check(document);
        }
    }

    /// Starts a thread that publishes a document's diagnostics, and cancels any earlier check of it.
    fn start_check(&mut self, document: Arc<Document>) {
        let diagnostics = DocumentDiagnostics::new();
        if let Some(outdated) = self.state.diagnostics.insert(document.uri.to_string(), diagnostics.clone()) {
            outdated.cancel();
        }

        let runner = self.state.runner.clone();
        std::thread::spawn(move || {
            let send = |found| publish(document.uri.clone(), document.version, found);
            diagnostics.check(&document, runner, &send);
        });
    }
}

/// Replaces the diagnostics that the editor shows for a document.
fn publish(uri: Url, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    send_notification::<PublishDiagnostics>(&PublishDiagnosticsParams { uri, diagnostics, version });
}
