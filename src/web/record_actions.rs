//! Carries out what the player asks for in the Statistics dialog, and says what has changed.
//!
//! The player's *record* is their results and saved games, which `Progress` stores.

use serde::Deserialize;

use super::advice::Advice;
use super::{RequestError, Session};
use crate::engine::Submission;
use crate::progress::{AsText, BookChange, ImportSummary};
use crate::text::plural;

const GAME_GONE: &str = "That game has been finished or removed in the meantime.";

/// A change to the player's record. A game is named by its stored id, so an action means the same
/// whatever other tabs have done since the list was drawn.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum RecordAction {
    /// Puts a saved game on the table.
    Resume(AsText<u64>),
    /// Forgets a saved game.
    Remove(AsText<u64>),
    /// Forgets the results of all finished games.
    ResetStatistics,
}

impl Session {
    /// Carries out `action`, and returns the message to show the player, if there is one.
    pub(super) fn change_record(&mut self, action: RecordAction) -> Option<Advice> {
        let progress = self.files.progress.clone();
        // No other process may reorder the list between finding a game in it and resuming that game.
        let _lock = progress.lock();
        match action {
            RecordAction::Resume(AsText(id)) => match self.engine.statement_to_resume(id) {
                Some(statement) => self.submit(Submission::Gesture, &statement),
                None => Some(Advice::new(GAME_GONE).with_refusal("no-game")),
            },
            RecordAction::Remove(AsText(id)) if self.engine.game_on_table(id).is_some() => {
                Some(Advice::new("That game is being played now, so it stays.").with_refusal("no-game"))
            }
            RecordAction::Remove(AsText(id)) => {
                progress.remove_game(id);
                None
            }
            RecordAction::ResetStatistics => {
                progress.reset_statistics();
                None
            }
        }
    }

    /// Merges an exported file into the player's progress, and brings the table up to date with it.
    pub(super) fn import(&mut self, name: &str, bytes: &[u8]) -> Result<Advice, RequestError> {
        let summary = self.files.progress.import(bytes);
        let summary = summary
            .map_err(|error| RequestError::Unreadable { name: name.to_owned(), reason: error.to_string() })?;

        if summary.has_design {
            self.designer.draft = self.files.progress.load_draft();
        }
        self.engine.reload_book();
        self.engine.reload_table();
        Ok(Advice::new(describe_import(&summary)))
    }
}

/// Returns a sentence for each kind of thing that an import has changed.
fn describe_import(summary: &ImportSummary) -> String {
    let counts = [
        (summary.added_games, "unfinished game"),
        (summary.finished_deals, "finished deal"),
        (summary.solved_puzzles, "solved puzzle"),
    ];
    let mut added: Vec<String> =
        counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| plural(count, noun)).collect();
    added.extend(summary.has_design.then(|| "a design".to_owned()));

    let mut sentences = Vec::new();
    match added.as_slice() {
        [] => {}
        [only] => sentences.push(format!("Added {only}.")),
        [others @ .., last] => sentences.push(format!("Added {} and {last}.", others.join(", "))),
    }
    if summary.advanced_games > 0 {
        sentences.push(format!("Brought {} up to date.", plural(summary.advanced_games, "game")));
    }
    if summary.has_new_endings && summary.finished_deals + summary.solved_puzzles == 0 {
        sentences.push("Added more results for games that you had finished already.".to_owned());
    }
    sentences.extend(summary.books.iter().map(describe_book_change));

    if sentences.is_empty() { "That file has nothing new.".to_owned() } else { sentences.join(" ") }
}

fn describe_book_change(change: &BookChange) -> String {
    match change {
        BookChange::Added(title) => format!("Added the book “{title}”."),
        BookChange::Extended(title) => format!("The book “{title}” has new puzzles."),
        BookChange::Renamed { from, to } => {
            format!("Its book “{from}” differs from yours, so it was added as “{to}”.")
        }
    }
}
