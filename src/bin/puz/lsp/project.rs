//! Finds the definitions and uses of a name, and renames it.
//!
//! A variable belongs to one file. A procedure is shared by a *program*: a script and everything that it
//! loads, directly or not. If `a.puz` and `b.puz` both load `lib.puz`, renaming a procedure of `lib.puz`
//! edits all three, but not a `c.puz` that defines its own procedure of that name.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use lsp_types::{Location, TextEdit, WorkspaceEdit};
use puz::lang::tree::StatementKind;
use puz::lang::{Arg, NameKind, NameUse, Span};
use serde::{Serialize, Serializer};

use super::document::{Document, OpenDocuments};
use crate::system::{Helpers, find_scripts};

/// Why a name cannot be renamed.
#[derive(Debug, thiserror::Error)]
pub(super) enum RenameError {
    #[error("only a procedure or a variable can be renamed")]
    NothingToRename,
    #[error("`{0}` is not a valid name")]
    InvalidName(String),
    #[error("`{0}` is already in use")]
    NameTaken(String),
    #[error("{0} has syntax errors, in which a use could be missed")]
    Unparsable(String),
}

/// The document that a request is about, with the means to find the scripts around it.
pub(super) struct Project<'a> {
    pub(super) document: &'a Arc<Document>,
    pub(super) documents: &'a OpenDocuments,
    /// The folder that the editor has open.
    pub(super) root: Option<&'a Path>,
}

/// A definition or a use of a name, with the file that it is in.
pub(super) struct Occurrence {
    file: Arc<Document>,
    pub(super) name: NameUse,
}

impl Occurrence {
    pub(super) fn location(&self) -> Location {
        Location::new(self.file.uri.clone(), self.file.range(self.name.span))
    }
}

/// An occurrence is sent as its location, which is made only while it is being written.
impl Serialize for Occurrence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.location().serialize(serializer)
    }
}

impl Project<'_> {
    /// Returns the name at a byte offset. The cursor may also be on its `$` or `${`, or just after it.
    pub(super) fn name_at(&self, offset: usize) -> Option<NameUse> {
        let is_at_cursor = |name: &NameUse| {
            let start = self.document.text()[..name.span.range().start].trim_end_matches(['$', '{']).len();
            (start..=name.span.range().end).contains(&offset)
        };
        self.document.script.name_uses().into_iter().find(is_at_cursor)
    }

    /// Returns the program of `script`: itself, and then all that it loads. A `load` whose file name has a
    /// variable in it is not followed.
    fn program_of(&self, script: &Arc<Document>) -> Vec<Arc<Document>> {
        let mut files = vec![script.clone()];
        let mut next = 0;
        while let Some(file) = files.get(next).cloned() {
            for statement in file.script.all_statements() {
                if let StatementKind::Load(name) = &statement.kind
                    && let Arg::Written(name) = &name.text
                    && let Some(loaded) = self.loaded_script(&file.script.origin().resolve(&name.value))
                    && files.iter().all(|known| known.path != loaded.path)
                {
                    files.push(loaded);
                }
            }
            next += 1;
        }
        files
    }

    /// Returns the script that `load` reads for `path`, which may leave out its `.puz`.
    fn loaded_script(&self, path: &Path) -> Option<Arc<Document>> {
        let extended = || path.extension().is_none().then(|| path.with_extension("puz"));
        self.documents.get_or_read(path).or_else(|| self.documents.get_or_read(&extended()?))
    }

    /// Returns the program of this document, then of each open one, and then of each saved script.
    ///
    /// Saved scripts are looked for under the editor's folder, or under the document's own if it is outside.
    fn programs(&self) -> impl Iterator<Item = Vec<Arc<Document>>> {
        let path = self.document.path.as_deref();
        let is_inside = |root: &&Path| path.is_some_and(|path| path.starts_with(root));
        let folder = self.root.filter(is_inside).or(path.and_then(Path::parent));
        let saved = folder
            .into_iter()
            .flat_map(|folder| find_scripts(&[folder], Helpers::Included))
            .filter_map(|path| self.documents.get_or_read(&path));

        let open = [self.document].into_iter().chain(self.documents.iter()).cloned();
        open.chain(saved).map(|script| self.program_of(&script))
    }

    /// Returns where a name is defined. A procedure is looked for in each program that has this document.
    pub(super) fn definition(&self, name: &NameUse) -> Option<Occurrence> {
        if name.kind != NameKind::Procedure {
            return definition_in_file(self.document, name);
        }
        self.programs()
            .filter(|program| program.iter().any(|file| file.path == self.document.path))
            .find_map(|program| definition_in_program(&program, name))
    }

    /// Returns the files in which a name means what it does in this document.
    fn files_sharing(&self, name: &NameUse) -> Vec<Arc<Document>> {
        let defining_file = match self.definition(name) {
            Some(Occurrence { file, .. }) if name.kind == NameKind::Procedure && file.path.is_some() => file,
            _ => return vec![self.document.clone()],
        };
        let has_same_definition = |program: &Vec<Arc<Document>>| {
            definition_in_program(program, name).is_some_and(|found| found.file.path == defining_file.path)
        };

        // Each program has its own copy of a file that it loads from the disk, and only one is kept.
        let mut files = BTreeMap::new();
        for file in self.programs().filter(has_same_definition).flatten() {
            files.entry(file.path.clone()).or_insert(file);
        }
        files
            .into_values()
            .filter(|file| file.path == defining_file.path || definition_in_file(file, name).is_none())
            .collect()
    }

    /// Returns every definition and use of a name.
    pub(super) fn references(&self, name: &NameUse) -> Vec<Occurrence> {
        let mut occurrences = Vec::new();
        for file in self.files_sharing(name) {
            occurrences.extend(uses_in_file(&file, name).map(|name| Occurrence { file: file.clone(), name }));
        }
        occurrences
    }

    /// Returns the edits that rename the procedure or variable at a byte offset. A variable's new name may
    /// be given with its `$`.
    pub(super) fn rename(&self, offset: usize, new_name: &str) -> Result<WorkspaceEdit, RenameError> {
        let old = self
            .name_at(offset)
            .filter(|old| self.definition(old).is_some())
            .ok_or(RenameError::NothingToRename)?;
        let is_procedure = old.kind == NameKind::Procedure;
        let new_name = if is_procedure { new_name } else { new_name.trim_start_matches('$') };
        if !old.can_be_renamed_to(new_name) {
            return Err(RenameError::InvalidName(new_name.to_owned()));
        }

        let files = self.files_sharing(&old);
        for file in &files {
            if file.errors.total() > 0 {
                return Err(RenameError::Unparsable(file.script.origin().name.to_string()));
            }
            if *old.name != *new_name && would_clash(file, &old, new_name) {
                return Err(RenameError::NameTaken(new_name.to_owned()));
            }
        }

        let mut edits = HashMap::<_, Vec<TextEdit>>::new();
        for file in &files {
            for name in uses_in_file(file, &old) {
                let edit = TextEdit::new(file.range(name.span), new_name.to_owned());
                edits.entry(file.uri.clone()).or_default().push(edit);
            }
        }
        Ok(WorkspaceEdit::new(edits))
    }

    /// Returns a procedure's `def` line, followed by the comment that stands above it.
    pub(super) fn procedure_help(&self, procedure: &NameUse) -> Option<String> {
        let Occurrence { file, name } = self.definition(procedure)?;
        let statement = file.script.statements().iter().rfind(|statement| statement.span <= name.span)?;
        let (definition, _) = statement.as_definition()?;

        let help = format!("{}\n{}", statement.span.slice(file.text()), definition.comment);
        Some(help.trim_end().to_owned())
    }

    /// Returns the names of the procedures that this document defines or loads.
    pub(super) fn procedure_names(&self) -> impl Iterator<Item = String> {
        self.program_of(self.document)
            .into_iter()
            .flat_map(|file| file.script.name_uses())
            .filter(|name| name.is_definition && name.kind == NameKind::Procedure)
            .map(|procedure| procedure.name.to_string())
    }
}

/// Returns whether two names are spelled alike and mean the same procedure or variable.
fn is_same_name(one: &NameUse, other: &NameUse) -> bool {
    one.name == other.name && one.kind == other.kind
}

fn definition_in_file(file: &Arc<Document>, wanted: &NameUse) -> Option<Occurrence> {
    let name = uses_in_file(file, wanted).find(|name| name.is_definition)?;
    Some(Occurrence { file: file.clone(), name })
}

fn definition_in_program(program: &[Arc<Document>], wanted: &NameUse) -> Option<Occurrence> {
    program.iter().find_map(|file| definition_in_file(file, wanted))
}

/// Returns each definition and use of a name in one file.
fn uses_in_file(file: &Document, wanted: &NameUse) -> impl Iterator<Item = NameUse> {
    file.script.name_uses().into_iter().filter(|name| is_same_name(name, wanted))
}

/// Returns whether `file` already defines `new_name` as something that `old` could be confused with. Two
/// variables clash if they are in the same procedure, or both outside any.
fn would_clash(file: &Document, old: &NameUse, new_name: &str) -> bool {
    let shares_scope = |other: &NameUse| match (old.kind, other.kind) {
        (NameKind::Variable(_), NameKind::Variable(_)) => {
            enclosing_procedure(file, old) == enclosing_procedure(file, other)
        }
        (old_kind, other_kind) => old_kind == other_kind,
    };
    file.script
        .name_uses()
        .iter()
        .any(|other| *other.name == *new_name && other.is_definition && shares_scope(other))
}

/// Returns the span of the `def` statement whose procedure holds `name`, if any does.
fn enclosing_procedure(file: &Document, name: &NameUse) -> Option<Span> {
    let top_level = file.script.statements().iter().rfind(|statement| statement.span <= name.span)?;
    top_level.as_definition().is_some().then_some(top_level.span)
}
