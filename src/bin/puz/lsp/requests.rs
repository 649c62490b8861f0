//! Decodes each of the editor's requests, hands it to the module that can answer, and sends the result.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Request};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    References, Rename, Request as _,
};
use lsp_types::{
    CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionProviderCapability, CodeActionResponse,
    CompletionOptions, CompletionParams, CompletionResponse, DocumentFormattingParams, DocumentSymbolParams,
    DocumentSymbolResponse, GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverParams,
    HoverProviderCapability, MarkupKind, OneOf, ReferenceParams, RenameParams, ServerCapabilities,
    TextDocumentIdentifier, TextDocumentPositionParams, TextDocumentSyncKind, TextEdit, WorkspaceEdit,
};
use puz::lang::{Span, format};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::client::Client;
use super::completion::completions;
use super::diagnostics::DocumentDiagnostics;
use super::hover::hover;
use super::outline::{flattened, outline};
use super::project::{Occurrence, Project, RenameError};
use super::runner::ScriptRunner;
use super::transport::{send_error, send_result};

/// Returns the features that the server announces when the editor connects.
pub(super) fn capabilities(client: &Client) -> ServerCapabilities {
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
        code_action_provider: Some(CodeActionProviderCapability::Simple(client.takes_code_actions)),
        ..ServerCapabilities::default()
    }
}

/// Why a request gets an error in place of a result.
#[derive(Debug, thiserror::Error)]
enum RequestError {
    #[error("puz does not know this method")]
    UnknownMethod,
    #[error("{0}")]
    InvalidParameters(#[from] serde_json::Error),
    #[error("that document is not open")]
    NotOpen,
    #[error("{0}")]
    Rename(#[from] RenameError),
}

impl RequestError {
    fn code(&self) -> ErrorCode {
        match self {
            RequestError::UnknownMethod => ErrorCode::MethodNotFound,
            RequestError::InvalidParameters(_) | RequestError::NotOpen => ErrorCode::InvalidParams,
            RequestError::Rename(_) => ErrorCode::RequestFailed,
        }
    }
}

/// The result of a request's handler. `Ok(None)` is sent as `null`: there is nothing to offer.
type HandlerResult<T> = Result<Option<T>, RequestError>;

/// All that the server knows. A clone is a snapshot, from which a thread can answer.
#[derive(Clone)]
pub(super) struct ServerState {
    /// The runner of scripts, which also holds the open documents.
    pub(super) runner: ScriptRunner,
    /// The latest check of each open document, by URI.
    pub(super) diagnostics: HashMap<String, DocumentDiagnostics>,
    pub(super) client: Client,
}

impl ServerState {
    /// Answers a request, with its result or its error.
    pub(super) fn respond(&self, request: Request) {
        let id = request.id.clone();
        if let Err(error) = self.dispatch(request) {
            send_error(&id, error.code(), &error.to_string());
        }
    }

    fn dispatch(&self, request: Request) -> Result<(), RequestError> {
        match &*request.method {
            HoverRequest::METHOD => self.handle(request, Self::hover),
            Completion::METHOD => self.handle(request, Self::completion),
            GotoDefinition::METHOD => self.handle(request, Self::definition),
            References::METHOD => self.handle(request, Self::references),
            Rename::METHOD => self.handle(request, Self::rename),
            DocumentSymbolRequest::METHOD => self.handle(request, Self::symbols),
            Formatting::METHOD => self.handle(request, Self::formatting),
            CodeActionRequest::METHOD => self.handle(request, Self::code_actions),
            _ => Err(RequestError::UnknownMethod),
        }
    }

    /// Decodes the parameters of a request, calls its handler, and sends the result.
    fn handle<P: DeserializeOwned, R: Serialize>(
        &self,
        request: Request,
        handler: fn(&Self, P) -> HandlerResult<R>,
    ) -> Result<(), RequestError> {
        let result = handler(self, serde_json::from_value(request.params)?)?;
        send_result(&request.id, &result);
        Ok(())
    }

    /// Returns the project around an open document.
    fn project(&self, identifier: &TextDocumentIdentifier) -> Result<Project<'_>, RequestError> {
        let documents = &self.runner.documents;
        let document = documents.by_uri(&identifier.uri).ok_or(RequestError::NotOpen)?;
        Ok(Project { document, documents, root: self.client.root.as_deref() })
    }

    /// Returns the project around the cursor's document, and the cursor's byte offset.
    fn locate(&self, cursor: &TextDocumentPositionParams) -> Result<(Project<'_>, usize), RequestError> {
        let project = self.project(&cursor.text_document)?;
        let offset = project.document.offset(cursor.position);
        Ok((project, offset))
    }

    fn hover(&self, params: HoverParams) -> HandlerResult<Hover> {
        let (project, offset) = self.locate(&params.text_document_position_params)?;
        let kind = if self.client.shows_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        Ok(hover(&project, &self.runner, offset, kind))
    }

    fn completion(&self, params: CompletionParams) -> HandlerResult<CompletionResponse> {
        let (project, offset) = self.locate(&params.text_document_position)?;
        let line_start = project.document.line_start(params.text_document_position.position.line);
        Ok(Some(CompletionResponse::Array(completions(&project, &self.runner, offset, line_start))))
    }

    fn definition(&self, params: GotoDefinitionParams) -> HandlerResult<GotoDefinitionResponse> {
        let (project, offset) = self.locate(&params.text_document_position_params)?;
        let definition = project.name_at(offset).and_then(|name| project.definition(&name));
        Ok(definition.map(|definition| GotoDefinitionResponse::Scalar(definition.location())))
    }

    fn references(&self, params: ReferenceParams) -> HandlerResult<Vec<Occurrence>> {
        let (project, offset) = self.locate(&params.text_document_position)?;
        let mut found = project.name_at(offset).map(|name| project.references(&name)).unwrap_or_default();
        found.retain(|occurrence| params.context.include_declaration || !occurrence.name.is_definition);
        Ok(Some(found))
    }

    fn rename(&self, params: RenameParams) -> HandlerResult<WorkspaceEdit> {
        let (project, offset) = self.locate(&params.text_document_position)?;
        Ok(Some(project.rename(offset, &params.new_name)?))
    }

    fn symbols(&self, params: DocumentSymbolParams) -> HandlerResult<DocumentSymbolResponse> {
        let document = self.project(&params.text_document)?.document;
        let symbols = outline(document);
        Ok(Some(if self.client.nests_symbols {
            symbols.into()
        } else {
            flattened(symbols, &document.uri).into()
        }))
    }

    /// Returns one edit that replaces the whole text, unless it is already formatted or does not parse.
    fn formatting(&self, params: DocumentFormattingParams) -> HandlerResult<Vec<TextEdit>> {
        let document = self.project(&params.text_document)?.document;
        let Ok(formatted) = format(document.script.origin(), document.text()) else { return Ok(None) };
        if formatted == document.text() {
            return Ok(Some(Vec::new()));
        }

        let whole = document.range(Span::new(0..document.text().len()));
        Ok(Some(vec![TextEdit::new(whole, formatted)]))
    }

    fn code_actions(&self, params: CodeActionParams) -> HandlerResult<CodeActionResponse> {
        let document = self.project(&params.text_document)?.document;
        // An empty kind stands for every kind.
        let wants_fixes = params.context.only.is_none_or(|kinds| {
            kinds.contains(&CodeActionKind::QUICKFIX) || kinds.contains(&CodeActionKind::EMPTY)
        });
        if !wants_fixes || !self.client.takes_code_actions {
            return Ok(Some(Vec::new()));
        }

        let Some(diagnostics) = self.diagnostics.get(document.uri.as_str()) else { return Ok(None) };
        let actions = diagnostics.code_actions(document, params.range);
        Ok(Some(actions.into_iter().map(CodeActionOrCommand::CodeAction).collect()))
    }
}
