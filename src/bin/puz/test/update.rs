//! `puz test --update`: rewrites the values of failing `=` checks, and no other byte.
//!
//! A check in the lines before a file's first case, or in a loaded file, runs once for every case. So each
//! run of a check votes for a new value, or for leaving the check alone, and the check is rewritten only if
//! all the votes agree. For a shared `check score = 5`:
//!
//! ```text
//! case A gets   case B gets   result
//! 7             7             rewritten to 7
//! 7             8             left alone
//! 7             5             left alone, as B passes with it
//! ```
//!
//! A loaded file outside the paths that were given is never rewritten, since the scripts that share it have
//! not all had a vote.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puz::interpreter::Outcome;
use puz::lang::{Diagnostic, Location, Origin, Script, Span};

use crate::system::{Helpers, canonical_path, find_scripts, rewrite};

/// The votes of the `=` checks that have run, by file.
#[derive(Debug, Default)]
pub(super) struct Updates {
    files: BTreeMap<Arc<Path>, FileUpdates>,
    /// Whether a new value has been proposed for a check that other cases may run too.
    pub(super) changes_shared_check: bool,
}

/// The votes of the checks in one file.
#[derive(Debug)]
struct FileUpdates {
    /// The script as it ran. The spans refer to its text, and the file is left alone if it has changed since.
    script: Script,
    /// The agreed vote for each check, by the span of its expected value.
    votes: BTreeMap<Span, Vote>,
}

/// What should become of one check.
#[derive(Debug)]
struct Vote {
    line: u32,
    /// The text to write in place of the expected value, or `None` if the check must stay as it is.
    new_value: Option<String>,
}

/// One value that was rewritten.
pub(super) struct AppliedUpdate {
    pub(super) path: Arc<Path>,
    pub(super) line: u32,
    pub(super) old: String,
    pub(super) new: String,
}

impl Updates {
    /// Records the vote of a statement that has just run, if it is a plain `=` check in a file. `case_line`
    /// is the line on which the running case begins.
    pub(super) fn record(&mut self, outcome: &Outcome<'_>, case_line: u32) {
        let Some(span) = outcome.updatable_span() else { return };
        let Some(path) = &outcome.script().origin().path else { return };

        // A check in a loop or a procedure has no one right value, and a check after `todo` is meant to fail.
        let may_change = !outcome.may_repeat() && !outcome.is_expected_to_fail();
        let new_value = outcome.updated_value().filter(|_| may_change);
        let is_shared = outcome.is_nested() || outcome.line() < case_line;
        self.changes_shared_check |= new_value.is_some() && is_shared;

        let new_file = || FileUpdates { script: outcome.script().clone(), votes: BTreeMap::new() };
        let file = self.files.entry(path.clone()).or_insert_with(new_file);
        file.add_vote(span, Vote { line: outcome.line(), new_value });
    }

    /// Adds the votes of a case that was selected for updating.
    pub(super) fn merge(&mut self, other: Updates) {
        self.changes_shared_check |= other.changes_shared_check;
        for (path, file) in other.files {
            match self.files.entry(canonical(path)) {
                Entry::Vacant(entry) => {
                    entry.insert(file);
                }
                Entry::Occupied(mut entry) => {
                    for (span, vote) in file.votes {
                        entry.get_mut().add_vote(span, vote);
                    }
                }
            }
        }
    }

    /// Adds the votes of a case that the filter left out. They count only for checks that a selected case has
    /// run, so they can prevent a change but never cause one.
    pub(super) fn merge_objections(&mut self, other: Updates) {
        for (path, file) in other.files {
            let Some(known) = self.files.get_mut(&canonical(path)) else { continue };
            for (span, vote) in file.votes {
                if known.votes.contains_key(&span) {
                    known.add_vote(span, vote);
                }
            }
        }
    }

    /// Forgets the votes in files that are neither among `given` nor under one of its folders. Returns the
    /// paths of those that would have changed.
    pub(super) fn drop_outside(&mut self, given: &[PathBuf]) -> Vec<Arc<Path>> {
        // A script in a given folder may be a link to a file elsewhere.
        let scripts = find_scripts(given, Helpers::Included);
        let roots: HashSet<PathBuf> = given.iter().chain(&scripts).map(|path| canonical_path(path)).collect();

        let is_outside = |path: &Path| !path.ancestors().any(|ancestor| roots.contains(ancestor));
        let outside = self.files.extract_if(.., |path, _| is_outside(path));
        outside.filter(|(_, file)| file.has_new_value()).map(|(path, _)| path).collect()
    }

    /// Rewrites each file that has a new value, as the iterator reaches it, and yields that file's changes.
    pub(super) fn apply(self) -> impl Iterator<Item = Result<Vec<AppliedUpdate>, Box<Diagnostic>>> {
        self.files.into_iter().filter(|(_, file)| file.has_new_value()).map(|(path, file)| file.apply(&path))
    }
}

impl FileUpdates {
    /// Counts a vote for the check at `span`. Once two votes have differed, the check stays as it is.
    fn add_vote(&mut self, span: Span, vote: Vote) {
        match self.votes.entry(span) {
            Entry::Vacant(entry) => {
                entry.insert(vote);
            }
            Entry::Occupied(entry) => {
                let agreed = entry.into_mut();
                if agreed.new_value != vote.new_value {
                    agreed.new_value = None;
                }
            }
        }
    }

    fn has_new_value(&self) -> bool {
        self.votes.values().any(|vote| vote.new_value.is_some())
    }

    /// Writes the new values into the file at `path`, and returns the changes that were made.
    fn apply(mut self, path: &Arc<Path>) -> Result<Vec<AppliedUpdate>, Box<Diagnostic>> {
        // A value that leaves its line unreadable, as by making it too long, is not written. If dropping such
        // values does not cure the errors, nothing is.
        let mut updated = self.updated_text();
        while let Some(bad_lines) = lines_with_errors(self.script.origin(), &updated) {
            let count_before = self.votes.len();
            self.votes.retain(|_, vote| !bad_lines.contains(&vote.line));
            if self.votes.len() == count_before {
                return Ok(Vec::new());
            }
            updated = self.updated_text();
        }

        let text = self.script.text();
        let mut applied = Vec::new();
        for (span, Vote { line, new_value }) in self.votes {
            if let Some(new) = new_value {
                applied.push(AppliedUpdate {
                    path: path.clone(),
                    line,
                    old: span.slice(text).to_owned(),
                    new,
                });
            }
        }
        if !applied.is_empty() {
            rewrite(path, text, &updated)?;
        }
        Ok(applied)
    }

    /// Returns the script's text with the new values in place.
    fn updated_text(&self) -> String {
        let text = self.script.text();
        let mut updated = String::new();
        let mut copied_up_to = 0;
        for (span, vote) in &self.votes {
            if let Some(new) = &vote.new_value {
                updated.extend([&text[copied_up_to..span.range().start], new]);
                copied_up_to = span.range().end;
            }
        }
        updated + &text[copied_up_to..]
    }
}

/// Returns the one path under which a file's votes are kept, however a script reached the file.
fn canonical(path: Arc<Path>) -> Arc<Path> {
    path.canonicalize().map_or(path, PathBuf::into)
}

/// Returns the lines of `text` that have syntax errors, or `None` if it parses.
fn lines_with_errors(origin: &Origin, text: &str) -> Option<HashSet<u32>> {
    let (_, errors) = Script::parse_draft(origin.clone(), text.to_owned());
    let lines = errors.diagnostics().iter().filter_map(Diagnostic::location).map(Location::line);
    (errors.total() > 0).then(|| lines.collect())
}
