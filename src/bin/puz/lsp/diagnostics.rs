//! What is wrong with a document, and the edits that would mend it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lsp_types::{
    CodeAction, CodeActionKind, DiagnosticSeverity, NumberOrString, Range, TextEdit, WorkspaceEdit,
};
use puz::Diagnostic;
use puz::lang::{Caller, Span};

use super::document::Document;
use super::runner::Trials;
use crate::system::locked;

/// What a slow trial has found by now is shown, so that the last text's errors do not linger.
const FIRST_REPORT: Duration = Duration::from_millis(30);
/// An endless case leaves time for the others.
const TIME_FOR_A_CASE: Duration = Duration::from_secs(1);
const TIME_FOR_ALL: Duration = Duration::from_secs(10);
const MAX_PROBLEMS: usize = 1000;

struct Problem {
    shown: lsp_types::Diagnostic,
    /// The title of its quick fix, and the text for its range.
    fix: Option<(String, String)>,
}

type ByPlace = BTreeMap<(Span, &'static str), Problem>;

/// One document's. It is `None` once a newer text has come.
#[derive(Clone)]
pub(super) struct Problems(Arc<Mutex<Option<ByPlace>>>);

impl Problems {
    pub(super) fn new() -> Problems {
        Problems(Arc::new(Mutex::new(Some(BTreeMap::new()))))
    }

    /// Stops the search for them. Nothing is published after this returns.
    pub(super) fn abandon(&self) {
        *locked(&self.0) = None;
    }

    /// Every syntax error, or if there is none, what a trial run meets.
    pub(super) fn find(
        &self,
        document: &Document,
        trials: &Trials,
        publish: &dyn Fn(Vec<lsp_types::Diagnostic>),
    ) {
        let report = || {
            locked(&self.0)
                .iter()
                .for_each(|all| publish(all.values().map(|problem| problem.shown.clone()).collect()))
        };
        document.errors.diagnostics().iter().for_each(|error| self.add(document, error, None));
        // A helper counts on the games of whatever loads it.
        let is_helper = document
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"_"));
        let (began, is_reported) = (Instant::now(), Cell::new(false));
        for case in document.script.cases().iter().filter(|_| document.errors.total() == 0 && !is_helper) {
            let deadline = (began.elapsed() + TIME_FOR_A_CASE).min(TIME_FOR_ALL);
            let must_stop = || {
                let spent = began.elapsed();
                if spent > FIRST_REPORT && !is_reported.replace(true) {
                    report();
                }
                spent > deadline || locked(&self.0).is_none()
            };
            trials.run(&document.script, case, &must_stop, None, |outcome| {
                if let Some(failure) = outcome.own_failure().filter(|_| !outcome.is_expected_to_fail()) {
                    self.add(
                        document,
                        &failure.diagnostic,
                        outcome.updated_value().filter(|_| !outcome.may_repeat()),
                    );
                }
            });
        }
        report();
    }

    /// One in another file is shown at the statement that led there.
    fn add(&self, document: &Document, error: &Diagnostic, actual: Option<String>) {
        let callers = error.callers.iter().map(|(Caller::Load(place) | Caller::Do(_, place))| place);
        let Some(place) = error
            .location
            .iter()
            .chain(callers)
            .find(|place| *place.file() == *document.script.origin().name)
        else {
            return;
        };
        let elsewhere = error.location.as_ref().filter(|own| *own != place);
        let lines = [
            Some(error.message.clone()),
            elsewhere.map(|own| format!("at {own}")),
            error.values.as_ref().map(|values| format!("with {values}")),
            error.help.clone(),
        ];
        let shown = lsp_types::Diagnostic {
            range: document.range(place.span),
            severity: Some(DiagnosticSeverity::ERROR),
            code: Some(NumberOrString::String(error.code.to_string())),
            source: Some("puz".to_owned()),
            message: lines.into_iter().flatten().collect::<Vec<_>>().join("\n"),
            ..Default::default()
        };
        let respelled = error.meant.clone().map(|meant| (format!("Change to `{meant}`"), meant));
        let fix = actual
            .map(|actual| (format!("Accept the actual value, `{actual}`"), actual))
            .or(respelled)
            .filter(|_| elsewhere.is_none());
        if let Some(all) = locked(&self.0).as_mut().filter(|all| all.len() < MAX_PROBLEMS) {
            all.entry((place.span, error.code.name())).or_insert(Problem { shown, fix });
        }
    }

    /// For the problems on these lines.
    pub(super) fn fixes(&self, document: &Document, lines: Range) -> Vec<CodeAction> {
        let is_there = |problem: &&Problem| {
            (lines.start.line..=lines.end.line).contains(&problem.shown.range.start.line)
        };
        let action = |Problem { shown, fix }: &Problem| {
            let (title, text) = fix.clone()?;
            let edit =
                WorkspaceEdit::new([(document.uri.clone(), vec![TextEdit::new(shown.range, text)])].into());
            let (kind, diagnostics) = (Some(CodeActionKind::QUICKFIX), Some(vec![shown.clone()]));
            Some(CodeAction { title, kind, diagnostics, edit: Some(edit), ..CodeAction::default() })
        };
        locked(&self.0).iter().flat_map(BTreeMap::values).filter(is_there).filter_map(action).collect()
    }
}
