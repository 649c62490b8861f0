//! `puz lsp`. The main thread only keeps the documents. Each trial run and each request has a thread,
//! so that nothing waits for a script.

mod diagnostics;
mod document;
mod hover;
mod project;
mod requests;
mod runner;

use crate::error::CommandError;
use std::sync::Arc;

use diagnostics::Problems;
use document::{Document, path_of};
use lsp_server::{Connection, Message, Notification, ProtocolError};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as Method,
    PublishDiagnostics,
};
use lsp_types::{Diagnostic, PublishDiagnosticsParams, Url};
use puz::{Code, Verdict};
use requests::ServerState;
use runner::Trials;

use crate::CommandContext;

pub(super) fn run(context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let trials = Trials::new(context.settings(|| 0)?);
    let (connection, threads) = Connection::stdio();
    let was_shut_down =
        serve(Arc::new(connection), trials).map_err(|error| puz::Diagnostic::new(Code::Syntax, error))?;
    // Without a shutdown the editor may still hold stdin open, and there is nothing left to say to it.
    Ok(if was_shut_down && threads.join().is_ok() { Verdict::Passed } else { Verdict::Failed })
}

fn serve(connection: Arc<Connection>, trials: Trials) -> Result<bool, ProtocolError> {
    let client = connection.initialize(serde_json::json!(requests::capabilities()))?;
    let root = client["rootUri"].as_str().and_then(|root| path_of(&root.parse().ok()?));
    let mut server = Server {
        connection: connection.clone(),
        known: ServerState { trials, problems: Default::default(), root },
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => {
                server.known.problems.values().for_each(Problems::abandon);
                return Ok(true);
            }
            Message::Request(request) => {
                let (known, connection) = (server.known.clone(), connection.clone());
                std::thread::spawn(move || connection.sender.send(known.answer(request).into()).is_ok());
            }
            Message::Notification(notification) if notification.method == Exit::METHOD => break,
            Message::Notification(notification) => drop(server.hear(notification)),
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

struct Server {
    connection: Arc<Connection>,
    known: ServerState,
}

fn parameters<M: Method>(notification: Notification) -> Option<M::Params> {
    serde_json::from_value(notification.params).ok()
}

fn publish(connection: &Connection, uri: Url, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    let notification = Notification::new(
        PublishDiagnostics::METHOD.to_owned(),
        PublishDiagnosticsParams { uri, diagnostics, version },
    );
    let _ = connection.sender.send(notification.into());
}

impl Server {
    /// `None` if it is nothing that needs hearing.
    fn hear(&mut self, notification: Notification) -> Option<()> {
        let (uri, new) = match &*notification.method {
            DidOpenTextDocument::METHOD => {
                let opened = parameters::<DidOpenTextDocument>(notification)?.text_document;
                (opened.uri, Some((opened.version, opened.text)))
            }
            DidChangeTextDocument::METHOD => {
                let mut changed = parameters::<DidChangeTextDocument>(notification)?;
                (
                    changed.text_document.uri,
                    Some((changed.text_document.version, changed.content_changes.pop()?.text)),
                )
            }
            DidCloseTextDocument::METHOD => {
                (parameters::<DidCloseTextDocument>(notification)?.text_document.uri, None)
            }
            _ => return None,
        };
        let documents = &mut self.known.trials.documents.0;
        match new {
            Some((version, text)) => drop(
                documents.insert(uri.to_string(), Arc::new(Document::new(uri.clone(), Some(version), text))),
            ),
            None => {
                documents.remove(uri.as_str());
                self.known.problems.remove(uri.as_str())?.abandon();
                publish(&self.connection, uri.clone(), None, Vec::new());
            }
        }
        // Any other that loads a file may load this one.
        let is_affected = |document: &&Arc<Document>| document.uri == uri || document.loads();
        let affected: Vec<Arc<Document>> =
            self.known.trials.documents.0.values().filter(is_affected).cloned().collect();
        affected.into_iter().for_each(|document| self.check(document));
        Some(())
    }

    fn check(&mut self, document: Arc<Document>) {
        let problems = Problems::new();
        self.known.problems.insert(document.uri.to_string(), problems.clone()).inspect(Problems::abandon);
        let (connection, trials) = (self.connection.clone(), self.known.trials.clone());
        std::thread::spawn(move || {
            problems.find(&document, &trials, &|all| {
                publish(&connection, document.uri.clone(), document.version, all)
            })
        });
    }
}
