//! Finds what is wrong with a document, and the quick fixes that would mend it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lsp_types::{
    CodeAction, CodeActionKind, DiagnosticSeverity, NumberOrString, Range, TextEdit, WorkspaceEdit,
};
use puz::lang::{Caller, Location, Span};
use puz::{Code, Diagnostic};

use super::document::Document;
use super::runner::ScriptRunner;
use crate::system::{FileStamps, locked};

/// When a slow check publishes what it has found so far, so that the previous text's errors do not linger.
const EARLY_PUBLISH_DELAY: Duration = Duration::from_millis(30);

/// How long one test case may run, so that an endless one leaves time for the others.
const CASE_TIMEOUT: Duration = Duration::from_secs(1);

/// How long all the cases of a document may run.
const DOCUMENT_TIMEOUT: Duration = Duration::from_secs(10);

const MAX_DIAGNOSTICS: usize = 1000;

/// A diagnostic as the editor shows it, with its fix if it has one.
struct Finding {
    diagnostic: lsp_types::Diagnostic,
    fix: Option<QuickFix>,
}

/// An edit that replaces the text that a diagnostic marks.
struct QuickFix {
    title: String,
    replacement: String,
}

/// Findings by span and error code, so that a statement that fails many times is reported once.
type Findings = BTreeMap<(Span, &'static str), Finding>;

/// The diagnostics of one version of a document, shared by the thread that finds them and those that offer
/// fixes.
#[derive(Clone)]
pub(super) struct DocumentDiagnostics {
    /// What has been found so far, or `None` once the check has been cancelled.
    findings: Arc<Mutex<Option<Findings>>>,
    /// The files on the disk that the check has read or looked for.
    stamps: Arc<FileStamps>,
}

impl DocumentDiagnostics {
    pub(super) fn new() -> DocumentDiagnostics {
        DocumentDiagnostics { findings: Arc::new(Mutex::new(Some(BTreeMap::new()))), stamps: Arc::default() }
    }

    /// Returns whether a file that the check depended on has since been created, changed or removed.
    pub(super) fn is_outdated(&self) -> bool {
        self.stamps.any_changed()
    }

    /// Stops the check, and drops what it has found. Nothing is published after this returns.
    pub(super) fn cancel(&self) {
        *locked(&self.findings) = None;
    }

    /// Publishes every syntax error, or if there is none, the failures that running the document meets.
    pub(super) fn check(
        &self,
        document: &Document,
        runner: ScriptRunner,
        publish: &dyn Fn(Vec<lsp_types::Diagnostic>),
    ) {
        // The lock is held while publishing, so that `cancel` cannot return in the middle.
        let publish_findings = || {
            if let Some(findings) = &*locked(&self.findings) {
                publish(findings.values().map(|finding| finding.diagnostic.clone()).collect());
            }
        };

        for error in document.errors.diagnostics() {
            self.add(document, error, None);
        }
        if document.errors.total() == 0 && !is_helper_script(document) {
            let runner = ScriptRunner { stamps: Some(self.stamps.clone()), ..runner };
            self.run_cases(document, &runner, &publish_findings);
        }
        publish_findings();
    }

    /// Runs each case, and records its unexpected failures. Calls `publish_early` once if that is slow.
    fn run_cases(&self, document: &Document, runner: &ScriptRunner, publish_early: &dyn Fn()) {
        let started = Instant::now();
        let has_published = Cell::new(false);
        let has_unreachable_folder = document.has_unreachable_folder();
        for case in &document.script.cases() {
            let deadline = (started.elapsed() + CASE_TIMEOUT).min(DOCUMENT_TIMEOUT);
            let must_stop = || {
                let elapsed = started.elapsed();
                if elapsed > EARLY_PUBLISH_DELAY && !has_published.get() {
                    has_published.set(true);
                    publish_early();
                }
                elapsed > deadline || locked(&self.findings).is_none()
            };

            runner.run_case(&document.script, case, &must_stop, None, |outcome| {
                if let Some(failure) = outcome.own_failure()
                    && !outcome.is_expected_to_fail()
                    && !(has_unreachable_folder && failure.diagnostic.code == Code::File)
                {
                    // A check in a loop or a procedure may meet another value each time.
                    let actual = outcome.updated_value().filter(|_| !outcome.may_repeat());
                    self.add(document, &failure.diagnostic, actual);
                }
            });
        }
    }

    /// Records an error. One in another file is shown at the `load` or the call that led there, with no fix.
    ///
    /// `actual` is the text that would make a failed check pass.
    fn add(&self, document: &Document, error: &Diagnostic, actual: Option<String>) {
        let callers = error.callers.iter().map(|(Caller::Load(location) | Caller::Do(_, location))| location);
        let mut locations = error.location.iter().chain(callers);
        let Some(shown_at) = locations.find(|location| *location.file() == *document.script.origin().name)
        else {
            return;
        };
        let elsewhere = error.location.as_ref().filter(|own| *own != shown_at);

        let diagnostic = lsp_types::Diagnostic {
            range: document.range(shown_at.span),
            severity: Some(DiagnosticSeverity::ERROR),
            code: Some(NumberOrString::String(error.code.to_string())),
            source: Some("puz".to_owned()),
            message: message(error, elsewhere),
            ..Default::default()
        };
        let fix = if elsewhere.is_none() { quick_fix(error, actual) } else { None };

        if let Some(findings) = locked(&self.findings).as_mut()
            && findings.len() < MAX_DIAGNOSTICS
        {
            findings.entry((shown_at.span, error.code.name())).or_insert(Finding { diagnostic, fix });
        }
    }

    /// Returns the quick fixes of the diagnostics that start on any line of `range`.
    pub(super) fn code_actions(&self, document: &Document, range: Range) -> Vec<CodeAction> {
        let lines = range.start.line..=range.end.line;
        locked(&self.findings)
            .iter()
            .flat_map(BTreeMap::values)
            .filter(|finding| lines.contains(&finding.diagnostic.range.start.line))
            .filter_map(|finding| finding.code_action(document))
            .collect()
    }
}

impl Finding {
    fn code_action(&self, document: &Document) -> Option<CodeAction> {
        let fix = self.fix.as_ref()?;
        let edit = TextEdit::new(self.diagnostic.range, fix.replacement.clone());
        Some(CodeAction {
            title: fix.title.clone(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![self.diagnostic.clone()]),
            edit: Some(WorkspaceEdit::new([(document.uri.clone(), vec![edit])].into())),
            ..CodeAction::default()
        })
    }
}

/// Returns whether the file's name begins with `_`. Such a script is not run alone, since it counts on the
/// games of whatever loads it.
fn is_helper_script(document: &Document) -> bool {
    let name = document.path.as_ref().and_then(|path| path.file_name());
    name.is_some_and(|name| name.as_encoded_bytes().starts_with(b"_"))
}

/// Returns the text of a diagnostic. `elsewhere` is the error's own location, if it is shown at another.
fn message(error: &Diagnostic, elsewhere: Option<&Location>) -> String {
    let lines = [
        Some(error.message.clone()),
        elsewhere.map(|location| format!("at {location}")),
        error.values.as_ref().map(|values| format!("with {values}")),
        error.help.clone(),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Returns a fix that accepts a failed check's `actual` value, or else one that corrects a misspelt word.
fn quick_fix(error: &Diagnostic, actual: Option<String>) -> Option<QuickFix> {
    if let Some(actual) = actual {
        return Some(QuickFix { title: format!("Accept the actual value, `{actual}`"), replacement: actual });
    }
    let meant = error.replacement.clone()?;
    Some(QuickFix { title: format!("Change to `{meant}`"), replacement: meant })
}
