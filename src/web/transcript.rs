//! The page's transcript panel: each submission, with what puz printed in answer.
//!
//! The limits here apply only to what the panel shows. The `record` command still has the whole game.

use std::collections::VecDeque;

use serde::Serialize;

use crate::accordion::Card;
use crate::interpreter::{Cause, Failure, Outcome, Output};
use crate::lang::{Diagnostic, SyntaxErrors};
use crate::picture::DrawOptions;

const MAX_ENTRIES: usize = 300;
const MAX_LINES_PER_ENTRY: usize = 100;
const MAX_LINE_BYTES: usize = 8 << 10;

const DRAW_OPTIONS: DrawOptions = DrawOptions { width: 44, ascii: false, shows_faces: true };

/// Returns a card as the transcript writes it, with its suit as a symbol.
pub(super) fn spell_card(card: Card) -> String {
    DRAW_OPTIONS.card_name(card)
}

/// The kind of a transcript's line, which decides how the page styles it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Tone {
    Output,
    /// A board or a table that is drawn in text.
    Picture,
    Note,
    Error,
}

/// One thing that puz printed. A picture counts as one line, although it has line breaks.
#[derive(Clone, Serialize)]
struct TranscriptLine {
    tone: Tone,
    text: String,
}

/// One submission in the page's transcript, with what it printed.
#[derive(Clone, Serialize)]
pub struct TranscriptEntry {
    /// The session's revision after the submission.
    #[serde(rename = "number")]
    revision: u64,
    /// The text that was submitted.
    typed: String,
    lines: Vec<TranscriptLine>,
    /// The number of lines that were dropped because the entry was full.
    omitted: u64,
}

/// Cuts `text` down to [`MAX_LINE_BYTES`], and adds an ellipsis if anything was lost.
fn truncate_line(mut text: String) -> String {
    if text.len() > MAX_LINE_BYTES {
        text.truncate(text.floor_char_boundary(MAX_LINE_BYTES));
        text.push('…');
    }
    text
}

/// Returns an error's message in one line, followed by its likely fix if it has one.
pub(super) fn describe_error(error: &Diagnostic) -> String {
    match error.help() {
        Some(help) => format!("{}; {help}", error.message()),
        None => error.message().to_owned(),
    }
}

/// Describes a statement's failure in one line. For a missing file, adds which files the page can reach.
pub(super) fn describe_failure(failure: &Failure) -> String {
    let description = describe_error(&failure.spelled(&spell_card));
    match failure.cause {
        Some(Cause::MissingFile) => {
            description + "; the page has only the files that were opened in it or written by it"
        }
        _ => description,
    }
}

impl TranscriptEntry {
    /// Creates an entry for the text `typed`, which has printed nothing yet.
    pub fn new(typed: &str) -> TranscriptEntry {
        TranscriptEntry { revision: 0, typed: truncate_line(typed.to_owned()), lines: Vec::new(), omitted: 0 }
    }

    /// Adds a line, or only counts it if the entry is full, in which case `text` is not called. Errors
    /// have twice the limit, so the first ones are shown however much was printed before them.
    pub(super) fn add_line(&mut self, tone: Tone, text: impl FnOnce() -> String) {
        let limit = if matches!(tone, Tone::Error) { 2 * MAX_LINES_PER_ENTRY } else { MAX_LINES_PER_ENTRY };
        if self.lines.len() < limit {
            self.lines.push(TranscriptLine { tone, text: truncate_line(text()) });
        } else {
            self.omitted += 1;
        }
    }

    /// Adds the output, the notes and the errors of one statement.
    pub fn add_outcome(&mut self, outcome: &Outcome<'_>) {
        match outcome.output() {
            Some(Output::Review(review)) => {
                self.add_line(Tone::Output, || review.sentences(&spell_card).join(" "));
            }
            // These hold the user's own text, whose backticks the page must not read as markup.
            Some(output @ Output::Lines(_)) => self.add_line(Tone::Output, || output.to_string()),
            Some(output) if let Some(picture) = output.draw(DRAW_OPTIONS) => {
                self.add_line(Tone::Picture, || picture.to_string());
            }
            Some(output) => self.add_line(Tone::Output, || output.to_string()),
            None => {}
        }

        for note in outcome.notes() {
            self.add_line(Tone::Note, || note.spelled(&spell_card));
        }

        if let Some(failure) = outcome.own_failure() {
            self.add_line(Tone::Error, || describe_failure(failure));
            if let Some(errors) = &failure.syntax_errors {
                self.add_syntax_errors(errors);
            }
        }
    }

    /// Adds a line for each of `errors`.
    pub(super) fn add_syntax_errors(&mut self, errors: &SyntaxErrors) {
        for error in errors.diagnostics() {
            self.add_line(Tone::Error, || describe_error(error));
        }
    }
}

/// The latest entries, with the oldest first.
#[derive(Default)]
pub(super) struct Transcript {
    entries: VecDeque<TranscriptEntry>,
}

impl Transcript {
    /// Adds the entry that led to `revision`, and drops the oldest one if there are too many.
    pub(super) fn push(&mut self, entry: TranscriptEntry, revision: u64) {
        self.entries.push_back(TranscriptEntry { revision, ..entry });
        if self.entries.len() > MAX_ENTRIES {
            self.entries.pop_front();
        }
    }

    /// Returns the entries that a tab at `revision` does not have yet.
    pub(super) fn since(&self, revision: u64) -> Vec<TranscriptEntry> {
        self.entries.iter().filter(|entry| entry.revision > revision).cloned().collect()
    }
}
