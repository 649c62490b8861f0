//! What was submitted, and what puz said to it.

use std::collections::VecDeque;

use serde::Serialize;

use crate::accordion::Card;
use crate::interpreter::{Cause, Failure, Outcome, Output};
use crate::lang::{Diagnostic, SyntaxErrors};
use crate::picture::DrawOptions;

/// `record` has the whole game; these limits are only on what the panel shows.
const MAX_ENTRIES: usize = 300;
const MAX_LINES: usize = 100;
const MAX_BYTES_OF_LINE: usize = 8 << 10;

const LOOK: DrawOptions = DrawOptions { width: 44, ascii: false, shows_faces: true };

pub(super) fn spell(card: Card) -> String {
    LOOK.card(card)
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Tone {
    Output,
    Picture,
    Note,
    Error,
}

#[derive(Clone, Serialize)]
struct TranscriptLine {
    tone: Tone,
    text: String,
}

/// One submission.
#[derive(Clone, Serialize)]
pub struct TranscriptEntry {
    /// The revision that it led to.
    number: u64,
    typed: String,
    lines: Vec<TranscriptLine>,
    /// How many lines are not shown.
    omitted: u64,
}

fn shortened(mut text: String) -> String {
    if text.len() > MAX_BYTES_OF_LINE {
        text.truncate(text.floor_char_boundary(MAX_BYTES_OF_LINE));
        text.push('…');
    }
    text
}

/// A diagnostic in one line, with its likely fix.
pub(super) fn explained(error: &Diagnostic) -> String {
    error.help().map_or(error.message().to_owned(), |help| format!("{}; {help}", error.message()))
}

pub(super) fn explained_failure(failure: &Failure) -> String {
    let said = explained(&failure.spelled(&spell));
    match failure.cause {
        Some(Cause::MissingFile) => {
            said + "; the page has only the files that were opened in it or written by it"
        }
        _ => said,
    }
}

impl TranscriptEntry {
    pub fn new(typed: &str) -> TranscriptEntry {
        TranscriptEntry { number: 0, typed: shortened(typed.to_owned()), lines: Vec::new(), omitted: 0 }
    }

    /// The first errors are shown however much came before them.
    pub(super) fn say(&mut self, tone: Tone, text: impl FnOnce() -> String) {
        if self.lines.len() < if matches!(tone, Tone::Error) { 2 * MAX_LINES } else { MAX_LINES } {
            self.lines.push(TranscriptLine { tone, text: shortened(text()) });
        } else {
            self.omitted += 1;
        }
    }

    pub fn hear(&mut self, outcome: &Outcome<'_>) {
        match outcome.output() {
            Some(Output::Review(review)) => self.say(Tone::Output, || review.sentences(&spell).join(" ")),
            Some(output) if let Some(picture) = output.draw(LOOK) => {
                self.say(Tone::Picture, || picture.to_string())
            }
            Some(output) => self.say(Tone::Output, || output.to_string()),
            None => {}
        }
        outcome.notes().iter().for_each(|note| self.say(Tone::Note, || note.spelled(&spell)));
        if let Some(failure) = outcome.own_failure() {
            self.say(Tone::Error, || explained_failure(failure));
            failure.syntax_errors.iter().for_each(|errors| self.hear_errors(errors));
        }
    }

    pub(super) fn hear_errors(&mut self, errors: &SyntaxErrors) {
        errors.diagnostics().iter().for_each(|error| self.say(Tone::Error, || explained(error)));
    }
}

#[derive(Default)]
pub(super) struct Transcript(VecDeque<TranscriptEntry>);

impl Transcript {
    pub(super) fn push(&mut self, entry: TranscriptEntry, revision: u64) {
        self.0.push_back(TranscriptEntry { number: revision, ..entry });
        if self.0.len() > MAX_ENTRIES {
            self.0.pop_front();
        }
    }

    pub(super) fn since(&self, revision: u64) -> Vec<TranscriptEntry> {
        self.0.iter().filter(|entry| entry.number > revision).cloned().collect()
    }
}
