//! Designing: a draft and the books that it goes in, with an undo of its own. It has no access to
//! the games that are being played.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Deserialize;

use super::advice::Advice;
use super::opening::tidy_name;
use crate::dinosaurs::{Book, Connection, Entry, Placement, PlacementError, Tile};
use crate::formats::{addition, with_entry_replaced};
use crate::interpreter::{BUILT_IN_BOOK, book_title};
use crate::progress::{AsText, BooksTooLargeError, Design, Progress};

const STEPS_KEPT: usize = 100;

/// One gesture.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Edit {
    /// Draw bridges from now on, or else lay tiles.
    Draw(bool),
    Bridge(AsText<Connection>),
    Place(AsText<Placement>),
    Remove(AsText<Tile>),
    Start(Vec<AsText<Placement>>),
    Clear,
    Undo,
    Redo,
    /// Turn to another book, or to another page of it.
    Name(String),
    Page(usize),
    Keep,
    /// Take an entry up again, and then put the draft in its place.
    Correct(u32),
    Replace,
    Discard(u32),
    DiscardBook,
}

#[derive(Debug, thiserror::Error)]
enum EditError {
    #[error("{0}")]
    Placement(PlacementError),
    #[error("This is not a puzzle yet.")]
    NoPuzzle,
    #[error("The book has this puzzle already, as number {0}.")]
    Known(u32),
    #[error("That puzzle is not in the book any more.")]
    NoSuchEntry,
    #[error("That name is taken. Choose another.")]
    BuiltIn,
    #[error("The book is damaged, or its numbers have run out.")]
    BadBook,
    #[error("The book has been changed somewhere else since, so that was not done.")]
    ChangedSince,
    #[error("{0}.")]
    Full(#[from] BooksTooLargeError),
}

/// What `undo` goes back to.
struct UndoEntry {
    draft: Design,
    book: Option<BookChange>,
}

/// A book's text is `None` while it does not exist.
struct BookChange {
    name: String,
    from: Option<String>,
    to: Option<String>,
}

pub(super) struct Designer {
    pub(super) progress: Arc<Progress>,
    pub(super) draft: Design,
    pub(super) page: usize,
    undos: VecDeque<UndoEntry>,
    redos: VecDeque<UndoEntry>,
}

impl Designer {
    pub(super) fn new(progress: Arc<Progress>) -> Designer {
        Designer {
            draft: progress.draft(),
            progress,
            page: 0,
            undos: VecDeque::new(),
            redos: VecDeque::new(),
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub(super) fn book_name(&self) -> String {
        format!("{}.book", if self.draft.book.is_empty() { "mine" } else { book_title(&self.draft.book) })
    }

    pub(super) fn book_text(&self) -> Option<String> {
        self.progress.books().remove(&self.book_name())
    }

    pub(super) fn book(&self) -> Book {
        self.book_text().and_then(|text| text.parse().ok()).unwrap_or_else(|| Book::of([]))
    }

    /// The draft as it would stand in a book under this number, if it is a puzzle.
    pub(super) fn entry(&self, number: u32) -> Option<Entry> {
        let objective = self.draft.objective().filter(|objective| objective.is_a_puzzle())?;
        Some(Entry { number, level: objective.board().difficulty()?.level(), objective })
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Option<Advice> {
        let _lock = self.progress.lock();
        match self.try_edit(edit) {
            Ok(said) => {
                self.progress.keep_draft(&self.draft);
                said.map(Advice::saying)
            }
            Err(EditError::Placement(why)) => Some(Advice::of_placement(why).refusing("design")),
            Err(why) => Some(Advice::saying(why.to_string()).refusing("design")),
        }
    }

    fn try_edit(&mut self, edit: Edit) -> Result<Option<String>, EditError> {
        let mut draft = self.draft.clone();
        let (mut text, mut said) = (None, None);
        match edit {
            Edit::Undo => return self.travel(true),
            Edit::Redo => return self.travel(false),
            Edit::Name(name) => {
                (self.draft.book, self.draft.corrects, self.page) = (tidy_name(&name), None, 0);
                return Ok(None);
            }
            Edit::Page(page) => {
                self.page = page;
                return Ok(None);
            }
            Edit::Draw(is_drawn) => draft.choose_tool(is_drawn),
            Edit::Bridge(AsText(bridge)) => draft.toggle_bridge(bridge),
            Edit::Place(AsText(placement)) => draft.place(placement).map_err(EditError::Placement)?,
            Edit::Remove(AsText(tile)) => draft.remove(tile),
            Edit::Start(tiles) => draft.starting = tiles,
            Edit::Clear => draft = Design { is_drawn: draft.is_drawn, book: draft.book, ..Design::default() },
            Edit::Correct(number) => draft.take_up(self.book().get(number).ok_or(EditError::NoSuchEntry)?),
            Edit::Keep => {
                let (entry, old) =
                    (self.new_entry(self.book().next_number())?, self.book_text().unwrap_or_default());
                text = Some(Some(old.clone() + &addition(&entry, &old)));
                (draft.corrects, said) = (None, Some(format!("It is kept as puzzle {}.", entry.number)));
                self.page = usize::MAX;
            }
            Edit::Replace => {
                let number = draft.corrects.take().ok_or(EditError::NoSuchEntry)?;
                text = Some(Some(self.replaced(number, Some(self.new_entry(number)?))?));
                said = Some(format!("Puzzle {number} is replaced."));
            }
            Edit::Discard(number) => {
                text = Some(Some(self.replaced(number, None)?).filter(|_| self.book().entries().len() > 1));
                draft.corrects.take_if(|corrected| *corrected == number);
                said = Some(format!("Puzzle {number} is removed. Undo brings it back."));
            }
            Edit::DiscardBook => {
                (text, draft.corrects) = (Some(None), None);
                said = Some("The book is removed. Undo brings it back.".to_owned());
            }
        }
        let book = text.map(|to| BookChange { name: self.book_name(), from: self.book_text(), to });
        if book.is_some() || draft != self.draft {
            let back = self.take(UndoEntry { draft, book })?;
            self.undos.push_front(back);
            self.undos.truncate(STEPS_KEPT);
            self.redos.clear();
        }
        Ok(said)
    }

    fn new_entry(&self, number: u32) -> Result<Entry, EditError> {
        let entry = self.entry(number).ok_or(EditError::NoPuzzle)?;
        match self.book().entries().find(|other| other.objective == entry.objective && other.number != number)
        {
            Some(other) => Err(EditError::Known(other.number)),
            None => Ok(entry),
        }
    }

    fn replaced(&self, number: u32, new: Option<Entry>) -> Result<String, EditError> {
        let book = self.book();
        book.get(number).ok_or(EditError::NoSuchEntry)?;
        Ok(with_entry_replaced(&self.book_text().unwrap_or_default(), &book, number, new))
    }

    fn travel(&mut self, is_back: bool) -> Result<Option<String>, EditError> {
        let Some(step) = if is_back { &mut self.undos } else { &mut self.redos }.pop_front() else {
            return Ok(None);
        };
        let opposite = self.take(step)?;
        if is_back { &mut self.redos } else { &mut self.undos }.push_front(opposite);
        Ok(None)
    }

    /// Takes a step, and gives the one that leads back.
    fn take(&mut self, UndoEntry { mut draft, book }: UndoEntry) -> Result<UndoEntry, EditError> {
        match &book {
            Some(change) => self.change_book(change)?,
            // Turning to another book is no step.
            None if draft.book != self.draft.book => {
                (draft.book, draft.corrects) = (self.draft.book.clone(), None)
            }
            None => {}
        }
        let book = book.map(|BookChange { name, from, to }| BookChange { name, from: to, to: from });
        Ok(UndoEntry { draft: std::mem::replace(&mut self.draft, draft), book })
    }

    fn change_book(&self, BookChange { name, from, to }: &BookChange) -> Result<(), EditError> {
        if name == BUILT_IN_BOOK {
            return Err(EditError::BuiltIn);
        }
        if to.as_ref().is_some_and(|text| text.parse::<Book>().is_err()) {
            return Err(EditError::BadBook);
        }
        self.progress.change_books(|books| {
            match to {
                _ if books.get(name) != from.as_ref() => return Err(EditError::ChangedSince),
                Some(text) => books.insert(name.clone(), text.clone()),
                None => books.remove(name),
            };
            Ok(())
        })?
    }
}
