//! `puz test --update`: rewrites the values of failing `=` checks, and no other byte.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{read_text, rewrite};
use crate::interpreter::Outcome;
use crate::lang::tree::Relation;
use crate::lang::{Code, Data, Diagnostic, Span};

/// What the `=` checks gave as they ran, by file.
#[derive(Debug, Default)]
pub(crate) struct Updates(BTreeMap<Arc<Path>, FileUpdates>);

#[derive(Debug)]
struct FileUpdates {
    /// Of the text that ran, to notice an edit since.
    fingerprint: u64,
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

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

impl Updates {
    pub(super) fn note(&mut self, outcome: &Outcome<'_>) {
        let difference = outcome.own_failure().and_then(|failure| failure.difference.as_ref());
        let difference = difference.filter(|difference| difference.relation == Relation::Equal);
        let span = difference.map(|difference| difference.expected_span).or(outcome.confirmed());
        let (Some(span), Some(path)) = (span, &outcome.origin().path) else { return };
        let may_change = !outcome.is_in_loop() && !outcome.is_expected_to_fail();
        let actual = difference
            .map(|difference| &difference.actual)
            .filter(|actual| may_change && **actual != Data::Unknown);
        let file = self.0.entry(path.clone()).or_insert_with(|| FileUpdates {
            fingerprint: fingerprint(outcome.source()),
            values: BTreeMap::new(),
        });
        file.note(span, outcome.line(), actual.map(Data::to_string));
    }

    /// Takes in another case's, under one path for each file however it was reached.
    pub(crate) fn merge(&mut self, other: Updates) {
        for (path, file) in other.0 {
            match self.0.entry(path.canonicalize().map_or(path, PathBuf::into)) {
                Entry::Vacant(vacant) => drop(vacant.insert(file)),
                Entry::Occupied(mut known) => {
                    file.values
                        .into_iter()
                        .for_each(|(span, (line, value))| known.get_mut().note(span, line, value));
                }
            }
        }
    }

    /// Rewrites each file that has something to change.
    pub(crate) fn apply(self) -> impl Iterator<Item = Result<Vec<Update>, Box<Diagnostic>>> {
        let has_news =
            |(_, file): &(Arc<Path>, FileUpdates)| file.values.values().any(|(_, value)| value.is_some());
        self.0.into_iter().filter(has_news).map(|(path, file)| file.apply(&path))
    }
}

impl FileUpdates {
    fn note(&mut self, span: Span, line: u32, value: Option<String>) {
        let (_, known) = self.values.entry(span).or_insert((line, value.clone()));
        if *known != value {
            *known = None;
        }
    }

    fn apply(self, path: &Arc<Path>) -> Result<Vec<Update>, Box<Diagnostic>> {
        let text = read_text(path)
            .ok()
            .map(|(_, text)| text)
            .filter(|text| fingerprint(&text.content) == self.fingerprint);
        let changed = || {
            Diagnostic::new(
                Code::File,
                format_args!("{} changed while it ran, and is left alone", path.display()),
            )
        };
        let text = text.ok_or_else(changed)?;
        let (mut updated, mut copied, mut updates) = (String::new(), 0, Vec::new());
        for (span, (line, value)) in self.values {
            let Some(new) = value else { continue };
            updated.extend([&text.content[copied..span.range().start], &new]);
            copied = span.range().end;
            updates.push(Update { path: path.clone(), line, old: span.of(&text.content).to_owned(), new });
        }
        updated += &text.content[copied..];
        rewrite(path, &updated, text.encoding).map(|()| updates)
    }
}
