//! Answers the editor's requests.

use std::collections::HashMap;
use std::path::PathBuf;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{self as ask, Request as Method};
use lsp_types::{
    CodeActionOrCommand, CodeActionProviderCapability, CompletionOptions, CompletionResponse,
    DocumentSymbolResponse, GotoDefinitionResponse, HoverProviderCapability, OneOf, ServerCapabilities,
    TextDocumentIdentifier, TextDocumentPositionParams, TextDocumentSyncKind, TextEdit,
};
use puz::lang::{Span, format};

use super::diagnostics::Problems;
use super::hover;
use super::project::{Project, RenameError, location, outline};
use super::runner::Trials;

pub(super) fn capabilities() -> ServerCapabilities {
    let triggers = [" ", "$"].map(str::to_owned).into();
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(triggers),
            ..CompletionOptions::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(CodeActionProviderCapability::Simple(true)),
        ..ServerCapabilities::default()
    }
}

#[derive(Debug, thiserror::Error)]
enum RequestError {
    #[error("puz does not know this method")]
    Method,
    #[error("{0}")]
    Parameters(#[from] serde_json::Error),
    #[error("that document is not open")]
    NotOpen,
    #[error("{0}")]
    Rename(#[from] RenameError),
}

/// All that the server knows. A clone is a snapshot, which a thread can answer from.
#[derive(Clone)]
pub(super) struct ServerState {
    pub(super) trials: Trials,
    /// By address.
    pub(super) problems: HashMap<String, Problems>,
    pub(super) root: Option<PathBuf>,
}

fn handle<M: Method>(
    request: Request,
    work: impl FnOnce(M::Params) -> Result<M::Result, RequestError>,
) -> Result<serde_json::Value, RequestError> {
    Ok(serde_json::to_value(work(serde_json::from_value(request.params)?)?)?)
}

impl ServerState {
    pub(super) fn answer(&self, request: Request) -> Response {
        let id = request.id.clone();
        match self.result(request) {
            Ok(result) => Response::new_ok(id, result),
            Err(error) => {
                let code = match error {
                    RequestError::Method => ErrorCode::MethodNotFound,
                    RequestError::Parameters(_) | RequestError::NotOpen => ErrorCode::InvalidParams,
                    RequestError::Rename(_) => ErrorCode::RequestFailed,
                };
                Response::new_err(id, code as i32, error.to_string())
            }
        }
    }

    fn project(&self, named: &TextDocumentIdentifier) -> Result<Project<'_>, RequestError> {
        let documents = &self.trials.documents;
        let document = documents.0.get(named.uri.as_str()).ok_or(RequestError::NotOpen)?;
        Ok(Project { document, documents, root: self.root.as_deref() })
    }

    fn cursor(&self, at: &TextDocumentPositionParams) -> Result<(Project<'_>, usize), RequestError> {
        let project = self.project(&at.text_document)?;
        let offset = project.document.offset(at.position);
        Ok((project, offset))
    }

    fn result(&self, request: Request) -> Result<serde_json::Value, RequestError> {
        match &*request.method {
            ask::HoverRequest::METHOD => handle::<ask::HoverRequest>(request, |asked| {
                let (project, offset) = self.cursor(&asked.text_document_position_params)?;
                Ok(hover::hover(&project, &self.trials, offset))
            }),
            ask::Completion::METHOD => handle::<ask::Completion>(request, |asked| {
                let (project, offset) = self.cursor(&asked.text_document_position)?;
                let line_start = project.document.line_start(asked.text_document_position.position.line);
                Ok(Some(CompletionResponse::Array(hover::completions(
                    &project,
                    &self.trials,
                    offset,
                    line_start,
                ))))
            }),
            ask::GotoDefinition::METHOD => handle::<ask::GotoDefinition>(request, |asked| {
                let (project, offset) = self.cursor(&asked.text_document_position_params)?;
                Ok(project
                    .mention_at(offset)
                    .and_then(|name| project.definition(&name))
                    .map(location)
                    .map(GotoDefinitionResponse::Scalar))
            }),
            ask::References::METHOD => handle::<ask::References>(request, |asked| {
                let (project, offset) = self.cursor(&asked.text_document_position)?;
                let all =
                    project.mention_at(offset).map(|name| project.references(&name)).unwrap_or_default();
                Ok(Some(
                    all.into_iter()
                        .filter(|(_, name)| asked.context.include_declaration || !name.is_definition)
                        .map(location)
                        .collect(),
                ))
            }),
            ask::Rename::METHOD => handle::<ask::Rename>(request, |asked| {
                let (project, offset) = self.cursor(&asked.text_document_position)?;
                Ok(Some(project.rename(offset, &asked.new_name)?))
            }),
            ask::DocumentSymbolRequest::METHOD => handle::<ask::DocumentSymbolRequest>(request, |asked| {
                Ok(Some(DocumentSymbolResponse::Nested(outline(
                    self.project(&asked.text_document)?.document,
                ))))
            }),
            ask::Formatting::METHOD => handle::<ask::Formatting>(request, |asked| {
                let document = self.project(&asked.text_document)?.document;
                let whole = document.range(Span::new(0..document.text().len()));
                let formatted = format(document.script.origin(), document.text()).ok();
                Ok(formatted.map(|text| {
                    Vec::from_iter((text != document.text()).then(|| TextEdit::new(whole, text)))
                }))
            }),
            ask::CodeActionRequest::METHOD => handle::<ask::CodeActionRequest>(request, |asked| {
                let document = self.project(&asked.text_document)?.document;
                let fixes = self
                    .problems
                    .get(document.uri.as_str())
                    .map(|problems| problems.fixes(document, asked.range));
                Ok(fixes.map(|fixes| fixes.into_iter().map(CodeActionOrCommand::CodeAction).collect()))
            }),
            _ => Err(RequestError::Method),
        }
    }
}
