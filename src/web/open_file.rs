//! Takes in a file that the player has opened in the page: a book, a script or a deck.

use std::path::Path;

use serde::Serialize;

use super::file_system::PageFile;
use super::record_view::statements_to_play;
use super::replay::{Replay, ReplaySummary};
use super::transcript::describe_error;
use super::{RequestError, Session};
use crate::dinosaurs::Book;
use crate::engine::Engine;
use crate::formats::{explain_if_data_file, parse_book, parse_deck};
use crate::lang::lexer::is_quote;
use crate::lang::{Diagnostic, Origin, Script, quoted};
use crate::progress::{BooksTooLargeError, add_book, is_book_name};
use crate::text;

/// The kind of file that was opened, with what the page needs in order to go on.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum OpenedFile {
    /// A script, which has been run and can now be stepped through beside its `lines`.
    Script { replay: ReplaySummary, lines: Vec<String> },
    /// A book or a deck, which the page plays by submitting `statement`.
    Data { statement: String },
}

/// Returns `name` in a form that can stand between quotes in a statement. Control characters and
/// surrounding spaces are dropped, and every kind of quotation mark becomes `"`.
pub(super) fn sanitise_name(name: &str) -> String {
    let straighten = |c: char| if is_quote(c) { '"' } else { c };
    let cleaned: String = name.chars().filter(|c| !c.is_control()).map(straighten).collect();
    cleaned.trim().to_owned()
}

/// Describes a script's syntax error, after its line number if it has one.
fn describe_with_line(error: &Diagnostic) -> String {
    let prefix = error.location().map(|location| format!("line {}: ", location.line()));
    prefix.unwrap_or_default() + &describe_error(error)
}

impl Session {
    /// Checks a file that the player has opened, and keeps it where statements can reach it.
    ///
    /// Text that parses as a book with objectives is a book, whatever its name. Otherwise the name
    /// decides: a `.book` is refused, a `.puz` is a script, and anything else must be a deck.
    pub(super) fn open_file(&mut self, name: &str, bytes: &[u8]) -> Result<OpenedFile, RequestError> {
        let name = sanitise_name(name);
        let unreadable = |reason: String| RequestError::Unreadable { name: name.clone(), reason };
        // The message for a bad deck or book already begins with its line and the file's name.
        let invalid_data = |error: Box<Diagnostic>| RequestError::InvalidData(describe_error(&error));

        let text = text::read(bytes).map_err(|error| unreadable(error.to_string()))?.content;
        text::check_line_lengths(&text).map_err(|error| unreadable(error.to_string()))?;

        let origin = Origin::file(Path::new(&name));
        let opened = match parse_book(&origin, &text) {
            Ok(book) if book.entries().len() > 0 => {
                return self.open_book(&name, &book, text).map_err(|error| unreadable(error.to_string()));
            }
            _ if text.trim().is_empty() => return Err(unreadable("it is empty".to_owned())),
            Ok(_) if is_book_name(&name) => return Err(unreadable("it has no objectives".to_owned())),
            Err(error) if is_book_name(&name) => return Err(invalid_data(error)),
            _ if name.to_ascii_lowercase().ends_with(".puz") => {
                self.open_script(origin, &text).map_err(unreadable)?
            }
            _ => {
                parse_deck(&origin, &text).map_err(invalid_data)?;
                OpenedFile::Data { statement: format!("deal from {}", quoted(&name)) }
            }
        };
        self.files.insert(PageFile { name, text });
        Ok(opened)
    }

    /// Stores a book with the player's progress, under a name that no different book has.
    fn open_book(&self, name: &str, book: &Book, text: String) -> Result<OpenedFile, BooksTooLargeError> {
        let progress = &self.files.progress;
        let title = name.rsplit_once('.').map_or(name, |(title, _extension)| title);
        let stored_name = progress.update_books(|books| add_book(books, title, text))?;
        Ok(OpenedFile::Data { statement: statements_to_play(&stored_name, book, progress) })
    }

    /// Runs a script apart from the player's games, and keeps it as the session's replay. If it does not
    /// parse, returns a description of the first error.
    fn open_script(&mut self, origin: Origin, text: &str) -> Result<OpenedFile, String> {
        let script = Script::new(origin.clone(), text.to_owned())
            .map_err(|errors| explain_if_data_file(&origin, text, errors))
            .map_err(|errors| errors.diagnostics().first().map(describe_with_line).unwrap_or_default())?;

        let id = self.replay.as_ref().map_or(1, |replay| replay.id + 1);
        let mut engine = Engine::new(self.engine.settings().clone(), self.files.scratch_copy());
        engine.report_help_to(self.files.progress.clone());
        let replay = self.replay.insert(Replay::run(id, &script, engine.with_monitor(self.activity.clone())));
        self.engine.save_progress();
        Ok(OpenedFile::Script {
            replay: replay.summary(),
            lines: text::lines(text).map(|line| line.text.to_owned()).collect(),
        })
    }
}
