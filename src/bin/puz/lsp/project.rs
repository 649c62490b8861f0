//! Definitions, references and renaming, also across `load`; and a document's outline.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use lsp_types::{DocumentSymbol, Location, SymbolKind, TextEdit, WorkspaceEdit};
use puz::lang::tree::{BlockHead, StatementKind};
use puz::lang::{Arg, NameKind, NameUse, Span};

use super::document::{Document, Documents};
use crate::system::{Helpers, as_saved, find_scripts};

#[derive(Debug, thiserror::Error)]
pub(super) enum RenameError {
    #[error("only a procedure or a variable can be renamed")]
    NoName,
    #[error("`{0}` cannot be its name")]
    BadName(String),
    #[error("`{0}` is already in use")]
    Taken(String),
    #[error("{0} has syntax errors, in which a use could be missed")]
    Unparsable(String),
}

/// A document among the files around it.
pub(super) struct Project<'a> {
    pub(super) document: &'a Arc<Document>,
    pub(super) documents: &'a Documents,
    /// The editor's folder.
    pub(super) root: Option<&'a Path>,
}

type Place = (Arc<Document>, NameUse);

fn is_same(one: &NameUse, other: &NameUse) -> bool {
    (&one.name, one.meaning) == (&other.name, other.meaning)
}

fn defines(document: &Arc<Document>, wanted: &NameUse) -> Option<Place> {
    let definition = document
        .script
        .mentions()
        .into_iter()
        .find(|mention| mention.is_definition && is_same(mention, wanted))?;
    Some((document.clone(), definition))
}

fn places_in(files: Vec<Arc<Document>>, wanted: &NameUse) -> Vec<Place> {
    let in_file = |file: Arc<Document>| {
        file.script
            .mentions()
            .into_iter()
            .filter(|mention| is_same(mention, wanted))
            .map(move |mention| (file.clone(), mention))
    };
    files.into_iter().flat_map(in_file).collect()
}

impl Project<'_> {
    pub(super) fn mention_at(&self, offset: usize) -> Option<NameUse> {
        // The cursor may be on a `$`, or just after the name.
        let start = |mention: &NameUse| {
            self.document.text()[..mention.span.range().start].trim_end_matches(['$', '{']).len()
        };
        self.document
            .script
            .mentions()
            .into_iter()
            .find(|mention| (start(mention)..=mention.span.range().end).contains(&offset))
    }

    /// A document, and all that it loads by a written name.
    fn with_loaded(&self, first: &Arc<Document>) -> Vec<Arc<Document>> {
        let (mut all, mut next) = (vec![first.clone()], 0);
        while let Some(document) = all.get(next).cloned() {
            for statement in document.script.all_statements() {
                if let StatementKind::Load(name) = &statement.kind
                    && let Arg::Written(name) = &name.text
                    && let Some(loaded) =
                        self.documents.at(&as_saved(&document.script.origin().resolve(&name.value), "puz"))
                    && all.iter().all(|known| known.path != loaded.path)
                {
                    all.push(loaded);
                }
            }
            next += 1;
        }
        all
    }

    /// Each script of the project with all that it loads, this document's first.
    fn programs(&self) -> impl Iterator<Item = Vec<Arc<Document>>> {
        let path = self.document.path.as_deref();
        let root = self
            .root
            .filter(|root| path.is_some_and(|path| path.starts_with(root)))
            .or(path.and_then(Path::parent));
        let saved = root
            .into_iter()
            .flat_map(|root| find_scripts(&[root], Helpers::Included))
            .filter_map(|path| self.documents.at(&path));
        [self.document]
            .into_iter()
            .chain(self.documents.0.values())
            .cloned()
            .chain(saved)
            .map(|script| self.with_loaded(&script))
    }

    pub(super) fn definition(&self, wanted: &NameUse) -> Option<Place> {
        if wanted.meaning != NameKind::Procedure {
            return defines(self.document, wanted);
        }
        let mut programs =
            self.programs().filter(|program| program.iter().any(|file| file.path == self.document.path));
        programs.find_map(|program| program.iter().find_map(|file| defines(file, wanted)))
    }

    /// The files in which the name means the same.
    fn scope(&self, wanted: &NameUse) -> Vec<Arc<Document>> {
        let Some((home, _)) = self
            .definition(wanted)
            .filter(|(home, _)| wanted.meaning == NameKind::Procedure && home.path.is_some())
        else {
            return vec![self.document.clone()];
        };
        let means_it = |program: &Vec<Arc<Document>>| {
            program
                .iter()
                .find_map(|file| defines(file, wanted))
                .is_some_and(|(file, _)| file.path == home.path)
        };
        let mut files: Vec<Arc<Document>> = self.programs().filter(means_it).flatten().collect();
        files.retain(|file| file.path == home.path || defines(file, wanted).is_none());
        files.sort_by(|one, other| one.path.cmp(&other.path));
        files.dedup_by(|one, other| one.path == other.path);
        files
    }

    pub(super) fn references(&self, wanted: &NameUse) -> Vec<Place> {
        places_in(self.scope(wanted), wanted)
    }

    pub(super) fn rename(&self, offset: usize, name: &str) -> Result<WorkspaceEdit, RenameError> {
        let old = self
            .mention_at(offset)
            .filter(|old| self.definition(old).is_some())
            .ok_or(RenameError::NoName)?;
        let name = if old.meaning == NameKind::Procedure { name } else { name.trim_start_matches('$') };
        if !old.may_be_called(name) {
            return Err(RenameError::BadName(name.to_owned()));
        }
        let scope = self.scope(&old);
        for file in &scope {
            let procedure = |mention: &NameUse| {
                file.script
                    .statements()
                    .iter()
                    .rfind(|top| top.span <= mention.span)
                    .filter(|top| top.as_definition().is_some())
                    .map(|top| top.span)
            };
            let clashes = |other: &NameUse| match (old.meaning, other.meaning) {
                (NameKind::Variable(_), NameKind::Variable(_)) => procedure(&old) == procedure(other),
                (one, other) => one == other,
            };
            if file.errors.total() > 0 {
                return Err(RenameError::Unparsable(file.script.origin().name.to_string()));
            } else if *old.name != *name
                && file
                    .script
                    .mentions()
                    .iter()
                    .any(|other| *other.name == *name && other.is_definition && clashes(other))
            {
                return Err(RenameError::Taken(name.to_owned()));
            }
        }
        let mut edits = HashMap::<_, Vec<TextEdit>>::new();
        for (file, mention) in places_in(scope, &old) {
            edits
                .entry(file.uri.clone())
                .or_default()
                .push(TextEdit::new(file.range(mention.span), name.to_owned()));
        }
        Ok(WorkspaceEdit::new(edits))
    }

    /// A procedure's first line, and the comment above that.
    pub(super) fn comment_of(&self, procedure: &NameUse) -> Option<String> {
        let (file, name) = self.definition(procedure)?;
        let def = file.script.statements().iter().rfind(|statement| statement.span <= name.span)?;
        Some(
            format!("{}\n{}", def.span.of(file.text()), def.as_definition()?.0.comment).trim_end().to_owned(),
        )
    }

    pub(super) fn procedures(&self) -> impl Iterator<Item = String> {
        let mentions = self.with_loaded(self.document).into_iter().flat_map(|file| file.script.mentions());
        mentions
            .filter(|mention| mention.is_definition && mention.meaning == NameKind::Procedure)
            .map(|mention| mention.name.to_string())
    }
}

pub(super) fn location((file, mention): Place) -> Location {
    Location::new(file.uri.clone(), file.range(mention.span))
}

/// The cases and the procedures.
pub(super) fn outline(document: &Document) -> Vec<DocumentSymbol> {
    let statements = document.script.statements();
    let symbol = |(index, statement): (usize, &puz::lang::tree::Statement)| {
        let (name, kind, end) = match &statement.kind {
            StatementKind::Test(name) => {
                let next =
                    statements[index + 1..].iter().find(|next| matches!(next.kind, StatementKind::Test(_)));
                (
                    name.value.to_string(),
                    SymbolKind::METHOD,
                    next.map_or(document.text().len(), |next| next.span.range().start),
                )
            }
            StatementKind::Block(block) if let BlockHead::Def(definition) = &block.head => {
                (definition.name.value.to_string(), SymbolKind::FUNCTION, document.line_start(block.end_line))
            }
            _ => return None,
        };
        let range =
            document.range(Span::new(statement.span.range().start..document.text()[..end].trim_end().len()));
        #[expect(deprecated, reason = "the field must be given")]
        Some(DocumentSymbol {
            name,
            detail: None,
            kind,
            tags: None,
            deprecated: None,
            range,
            selection_range: document.range(statement.span),
            children: None,
        })
    };
    statements.iter().enumerate().filter_map(symbol).filter(|symbol| !symbol.name.trim().is_empty()).collect()
}
