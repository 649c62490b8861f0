//! Takes in a file that the player has opened: a script, a book or a deck.

use std::path::Path;

use serde::Serialize;

use super::library::PageFile;
use super::replay::{self, Replay};
use super::transcript::explained;
use super::{RequestError, Session, record};
use crate::engine::Engine;
use crate::formats::{explain_if_data_file, parse_book, parse_deck};
use crate::lang::lexer::is_quote;
use crate::lang::{Diagnostic, Origin, Script, quoted};
use crate::progress::{add_book, is_book};
use crate::text;

/// What the page does next.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Opened {
    Script { replay: replay::Summary, lines: Vec<String> },
    Data { statement: String },
}

/// A name as it was typed, in a form that can stand between quotes in a statement.
pub(super) fn tidy_name(name: &str) -> String {
    let straight = |c: char| if is_quote(c) { '"' } else { c };
    name.chars().filter(|c| !c.is_control()).map(straight).collect::<String>().trim().to_owned()
}

impl Session {
    pub(super) fn open(&mut self, name: &str, bytes: &[u8]) -> Result<Opened, RequestError> {
        let name = tidy_name(name);
        let unreadable = |reason: String| RequestError::Unreadable { name: name.clone(), reason };
        // The message of a fault in a deck or a book begins with its line and the file's name.
        let faulty = |error: Box<Diagnostic>| RequestError::Faulty(explained(&error));
        let text = text::read(bytes).map_err(|error| unreadable(error.to_string()))?.content;
        text::check_lines(&text).map_err(|error| unreadable(error.to_string()))?;
        let origin = Origin::file(Path::new(&name));
        let opened = match parse_book(&origin, &text) {
            Ok(book) if book.entries().len() > 0 => {
                let (progress, title) =
                    (&self.library.progress, name.rsplit_once('.').map_or(&*name, |(title, _)| title));
                let kept_as = progress
                    .change_books(|books| add_book(books, title, text))
                    .map_err(|error| unreadable(error.to_string()))?;
                return Ok(Opened::Data { statement: record::to_play(&kept_as, &book, progress) });
            }
            _ if text.trim().is_empty() => return Err(unreadable("it is empty".to_owned())),
            Ok(_) if is_book(&name) => return Err(unreadable("it has no objectives".to_owned())),
            Err(error) if is_book(&name) => return Err(faulty(error)),
            _ if name.to_ascii_lowercase().ends_with(".puz") => {
                self.replay(origin, &text).map_err(unreadable)?
            }
            _ => {
                parse_deck(&origin, &text).map_err(faulty)?;
                Opened::Data { statement: format!("deal from {}", quoted(&name)) }
            }
        };
        self.library.put(PageFile { name, text });
        Ok(opened)
    }

    /// Runs a script apart from the player's games, or says why it does not parse.
    fn replay(&mut self, origin: Origin, text: &str) -> Result<Opened, String> {
        let located = |error: &Diagnostic| {
            error.location().map(|place| format!("line {}: ", place.line())).unwrap_or_default()
                + &explained(error)
        };
        let script = Script::new(origin.clone(), text.to_owned())
            .map_err(|errors| explain_if_data_file(&origin, text, errors))
            .map_err(|errors| errors.diagnostics().first().map(located).unwrap_or_default())?;
        let id = self.replay.as_ref().map_or(1, |replay| replay.id + 1);
        let engine = Engine::new(self.engine.settings().clone(), self.library.scratch());
        let replay = self.replay.insert(Replay::run(id, &script, engine.with_monitor(self.activity.clone())));
        Ok(Opened::Script {
            replay: replay.summary(),
            lines: text::lines(text).map(|line| line.text.to_owned()).collect(),
        })
    }
}
