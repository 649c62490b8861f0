//! `puz test --update`: rewrites the values of failing `=` checks, and no other byte.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puz::interpreter::Outcome;
use puz::lang::{Diagnostic, Location, Origin, Script, Span};

use crate::system::rewrite;

/// What the `=` checks gave as they ran, by file.
#[derive(Debug, Default)]
pub(crate) struct Updates {
    files: BTreeMap<Arc<Path>, FileUpdates>,
    /// Whether a new value is for a check that other cases may run too.
    pub(super) is_shared: bool,
}

#[derive(Debug)]
struct FileUpdates {
    /// What ran, to notice an edit since.
    script: Script,
    /// For each value's span, its line and what belongs there. That is `None` if the check must
    /// stay, which one run of it is enough for: in setup lines or a loaded file it runs many times.
    values: BTreeMap<Span, (u32, Option<String>)>,
}

/// One value that was rewritten.
pub(crate) struct Update {
    pub(crate) path: Arc<Path>,
    pub(crate) line: u32,
    pub(crate) old: String,
    pub(crate) new: String,
}

impl Updates {
    /// `case_line` is where the case that is running begins.
    pub(super) fn note(&mut self, outcome: &Outcome<'_>, case_line: u32) {
        let (Some(span), Some(path)) = (outcome.updatable(), &outcome.script().origin().path) else { return };
        let may_change = !outcome.may_repeat() && !outcome.is_expected_to_fail();
        let actual = outcome.updated_value().filter(|_| may_change);
        self.is_shared |= actual.is_some() && (outcome.is_nested() || outcome.line() < case_line);
        let new = || FileUpdates { script: outcome.script().clone(), values: BTreeMap::new() };
        self.files.entry(path.clone()).or_insert_with(new).note(span, outcome.line(), actual);
    }

    /// Takes in another case's, under one path for each file however it was reached. A case that
    /// was not asked for can only object.
    pub(super) fn merge(&mut self, other: Updates, was_asked_for: bool) {
        self.is_shared |= other.is_shared;
        for (path, file) in other.files {
            match self.files.entry(path.canonicalize().map_or(path, PathBuf::into)) {
                Entry::Vacant(vacant) if was_asked_for => drop(vacant.insert(file)),
                Entry::Vacant(_) => {}
                Entry::Occupied(mut known) => {
                    for (span, (line, value)) in file.values {
                        if was_asked_for || known.get().values.contains_key(&span) {
                            known.get_mut().note(span, line, value);
                        }
                    }
                }
            }
        }
    }

    /// Rewrites each file that has something to change.
    pub(crate) fn apply(self) -> impl Iterator<Item = Result<Vec<Update>, Box<Diagnostic>>> {
        let has_news =
            |(_, file): &(Arc<Path>, FileUpdates)| file.values.values().any(|(_, value)| value.is_some());
        self.files.into_iter().filter(has_news).map(|(path, file)| file.apply(&path))
    }
}

impl FileUpdates {
    fn note(&mut self, span: Span, line: u32, value: Option<String>) {
        let (_, known) = self.values.entry(span).or_insert((line, value.clone()));
        if *known != value {
            *known = None;
        }
    }

    fn apply(mut self, path: &Arc<Path>) -> Result<Vec<Update>, Box<Diagnostic>> {
        // A value that leaves its line unreadable, as by making it too long, is not written.
        let mut updated = self.updated_text();
        while let Some(bad_lines) = lines_with_errors(self.script.origin(), &updated) {
            let count_before = self.values.len();
            self.values.retain(|_, (line, _)| !bad_lines.contains(line));
            if self.values.len() == count_before {
                return Ok(Vec::new());
            }
            updated = self.updated_text();
        }

        let text = self.script.text();
        let updates: Vec<Update> = (self.values.into_iter())
            .filter_map(|(span, (line, new))| {
                Some(Update { path: path.clone(), line, old: span.of(text).to_owned(), new: new? })
            })
            .collect();
        if !updates.is_empty() {
            rewrite(path, text, &updated)?;
        }
        Ok(updates)
    }

    fn updated_text(&self) -> String {
        let text = self.script.text();
        let mut updated = String::new();
        let mut copied = 0;
        for (span, (_, value)) in &self.values {
            if let Some(new) = value {
                updated.extend([&text[copied..span.range().start], new]);
                copied = span.range().end;
            }
        }
        updated + &text[copied..]
    }
}

/// Returns `None` if the text parses.
fn lines_with_errors(origin: &Origin, text: &str) -> Option<HashSet<u32>> {
    let (_, errors) = Script::draft(origin.clone(), text.to_owned());
    let lines = errors.diagnostics().iter().filter_map(Diagnostic::location).map(Location::line);
    (errors.total() > 0).then(|| lines.collect())
}
