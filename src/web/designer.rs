//! Edits a draft Dinosaurs puzzle and the books that it goes in.
//!
//! The designer has an undo history of its own, and no access to the games that are being played.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Deserialize;

use super::advice::Advice;
use super::open_file::sanitise_name;
use super::plain_english::tile_name;
use crate::dinosaurs::{Board, Book, Connection, Entry, Objective, Placement, PlacementError, Shape, Tile};
use crate::formats::{text_to_append, with_entry_replaced};
use crate::interpreter::{BUILT_IN_BOOK, book_title};
use crate::progress::{AsText, BooksTooLargeError, Design, Progress};

const MAX_UNDO_STEPS: usize = 100;

/// One gesture in the designer, as the page sends it. The variants' names are the JSON's keys.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Edit {
    /// Switches to drawing bridges if `true`, and to laying tiles if `false`.
    Draw(bool),
    /// Draws a bridge, or erases it if it is there.
    Bridge(AsText<Connection>),
    /// Lays a tile, or moves it.
    Place(AsText<Placement>),
    /// Takes a tile off the board.
    Remove(AsText<Tile>),
    /// Chooses the puzzle's starting tiles.
    Start(Vec<AsText<Placement>>),
    /// Lays out a solution that has the starting tiles if `true`, and takes the solution off if `false`.
    Reveal(bool),
    /// Lays out the solution of the draft's shape that has this index, counting from 0.
    Solution(usize),
    /// Empties the draft, but keeps the way of designing and the book.
    Clear,
    Undo,
    Redo,
    /// Turns to the book with this name.
    Name(String),
    /// Turns to this page of the book, counting from 0.
    Page(usize),
    /// Adds the draft to the end of the book.
    Keep,
    /// Copies the entry with this number into the draft, ready for `Replace`.
    Correct(u32),
    /// Puts the draft in the place of the entry that it corrects.
    Replace,
    /// Removes the entry with this number from the book.
    Discard(u32),
    /// Removes the whole book.
    DiscardBook,
}

/// The reason why an [`Edit`] is refused.
#[derive(Debug, thiserror::Error)]
enum EditError {
    #[error("{0}")]
    Placement(#[from] PlacementError),
    #[error("This is not a puzzle yet.")]
    NotAPuzzle,
    #[error("There is no such solution.")]
    NoSuchSolution,
    #[error("The book has this puzzle already, as number {0}.")]
    Duplicate(u32),
    #[error("That puzzle is not in the book any more.")]
    NoSuchEntry,
    #[error("That name is taken. Choose another.")]
    BuiltInName,
    #[error("The book is damaged, or its numbers have run out.")]
    InvalidBook,
    #[error("The book has been changed somewhere else since, so that was not done.")]
    ChangedElsewhere,
    #[error("{0}.")]
    BooksTooLarge(#[from] BooksTooLargeError),
}

/// A step that the designer can take. Applying one gives the step that reverses it, which is how undo
/// and redo work.
#[derive(Clone)]
struct UndoEntry {
    /// The draft after the step.
    draft: Design,
    /// The change to a book, if the step makes one.
    book: Option<BookChange>,
}

/// A change to the text of one book. A text of `None` means that the book does not exist.
#[derive(Clone)]
struct BookChange {
    name: String,
    from: Option<String>,
    to: Option<String>,
}

impl BookChange {
    fn reversed(self) -> BookChange {
        BookChange { name: self.name, from: self.to, to: self.from }
    }
}

/// What an edit is about to do to the current book.
struct PlannedBookEdit {
    /// The book's new text, or `None` to remove the book.
    new_text: Option<String>,
    /// The message to show once it is done.
    confirmation: String,
}

/// The state of the puzzle designer. The draft names the current book.
pub(super) struct Designer {
    /// The store that holds the books and a copy of the draft.
    pub(super) progress: Arc<Progress>,
    pub(super) draft: Design,
    /// The page of the book to show, from 0. Any number past the end means the last page.
    pub(super) page: usize,
    /// The steps that undo the edits, with the next to take first.
    undos: VecDeque<UndoEntry>,
    /// The steps that redo the undone edits, with the next to take first.
    redos: VecDeque<UndoEntry>,
}

impl Designer {
    /// Creates a designer that carries on with the stored draft.
    pub(super) fn new(progress: Arc<Progress>) -> Designer {
        let draft = progress.load_draft();
        Designer { progress, draft, page: 0, undos: VecDeque::new(), redos: VecDeque::new() }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undos.is_empty() || self.draft.earlier.is_some()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    /// Returns the draft's shape if a solution of it is on show: that is, if all six tiles are laid.
    pub(super) fn shown_solution_shape(&self) -> Option<Shape> {
        self.draft.is_full().then(|| self.draft.shape())
    }

    /// Returns the file name of the current book, which is `mine.book` until the player names one.
    pub(super) fn book_name(&self) -> String {
        let title = if self.draft.book.is_empty() { "mine" } else { book_title(&self.draft.book) };
        format!("{title}.book")
    }

    /// Returns the text of the current book, or `None` if it does not exist yet.
    fn book_text(&self) -> Option<String> {
        self.progress.load_books().remove(&self.book_name())
    }

    /// Returns the current book, which is empty if it does not exist or does not parse.
    pub(super) fn book(&self) -> Book {
        self.book_text().and_then(|text| text.parse().ok()).unwrap_or_else(|| Book::from_entries([]))
    }

    /// Returns the draft as a book's entry with this number, or `None` if it is not a puzzle yet.
    pub(super) fn draft_as_entry(&self, number: u32) -> Option<Entry> {
        let objective = self.draft.objective().filter(|objective| objective.is_playable())?;
        Some(Entry { number, level: objective.board().difficulty()?.level(), objective })
    }

    /// Carries out an edit and stores the draft. Returns a confirmation or a refusal, if there is one.
    pub(super) fn edit(&mut self, edit: Edit) -> Option<Advice> {
        let _lock = self.progress.lock();
        let refusal = match self.try_edit(edit) {
            Ok(confirmation) => {
                self.progress.save_draft(&self.draft);
                return confirmation.map(Advice::new);
            }
            Err(EditError::Placement(error)) => Advice::from_placement_error(error),
            Err(error) => Advice::new(error.to_string()),
        };
        Some(refusal.with_refusal("design"))
    }

    /// Carries out an edit, and returns a message if it changed a book or dropped a starting tile. The
    /// edit is made on a copy of the draft, so a refusal leaves the draft as it was.
    fn try_edit(&mut self, edit: Edit) -> Result<Option<String>, EditError> {
        let mut draft = self.draft.clone();
        let mut book_edit = None;
        let mut dropped_tiles = Vec::new();
        match edit {
            // These four are not steps of the undo history.
            Edit::Undo => return self.undo().map(|()| None),
            Edit::Redo => return self.redo().map(|()| None),
            Edit::Name(name) => {
                self.draft.book = sanitise_name(&name);
                self.draft.corrects = None;
                self.page = 0;
                return Ok(None);
            }
            Edit::Page(page) => {
                self.page = page;
                return Ok(None);
            }

            Edit::Draw(is_drawn) => draft.is_drawn = is_drawn,
            Edit::Bridge(AsText(bridge)) => dropped_tiles = draft.toggle_bridge(bridge),
            Edit::Place(AsText(placement)) => dropped_tiles = draft.place(placement)?,
            Edit::Remove(AsText(tile)) => draft.remove(tile),
            Edit::Start(tiles) => {
                let bare = Board::with_goal(draft.shape());
                let start = tiles.into_iter().try_fold(bare, |board, tile| board.place(tile.0))?;
                draft.set_starting_tiles(start.tiles().collect());
            }
            Edit::Reveal(true) => dropped_tiles = draft.show_solution(&nth_solution(draft.objective(), 0)?),
            Edit::Reveal(false) => draft.hide_solution(),
            Edit::Solution(index) => {
                dropped_tiles = draft.show_solution(&nth_solution(draft.bare_objective(), index)?);
            }
            Edit::Clear => draft.clear(),
            Edit::Correct(number) => {
                draft.start_correcting(self.book().get(number).ok_or(EditError::NoSuchEntry)?);
            }

            Edit::Keep => {
                book_edit = Some(self.plan_append()?);
                draft.corrects = None;
                self.page = usize::MAX;
            }
            Edit::Replace => {
                let number = draft.corrects.take().ok_or(EditError::NoSuchEntry)?;
                book_edit = Some(self.plan_replace(number)?);
            }
            Edit::Discard(number) => {
                book_edit = Some(self.plan_discard(number)?);
                draft.corrects = draft.corrects.filter(|&corrected| corrected != number);
            }
            Edit::DiscardBook => {
                let confirmation = "The book is removed. Undo brings it back.".to_owned();
                book_edit = Some(PlannedBookEdit { new_text: None, confirmation });
                draft.corrects = None;
            }
        }
        Ok(self.commit(draft, book_edit)?.or_else(|| describe_dropped(&dropped_tiles)))
    }

    /// Applies a new draft and a book's edit as one step that can be undone, and returns the edit's
    /// confirmation. If neither changes anything, no step is added.
    fn commit(
        &mut self,
        draft: Design,
        book_edit: Option<PlannedBookEdit>,
    ) -> Result<Option<String>, EditError> {
        let (book, confirmation) = match book_edit {
            Some(PlannedBookEdit { new_text, confirmation }) => {
                let change = BookChange { name: self.book_name(), from: self.book_text(), to: new_text };
                (Some(change), Some(confirmation))
            }
            None if draft == self.draft => return Ok(None),
            None => (None, None),
        };

        let reverse = self.apply(UndoEntry { draft, book })?;
        self.undos.push_front(reverse);
        self.undos.truncate(MAX_UNDO_STEPS);
        self.redos.clear();
        Ok(confirmation)
    }

    /// Plans to add the draft to the end of the book.
    fn plan_append(&self) -> Result<PlannedBookEdit, EditError> {
        let entry = self.checked_entry(self.book().next_number())?;
        let mut text = self.book_text().unwrap_or_default();
        text.push_str(&text_to_append(&entry, &text));
        let confirmation = format!("It is kept as puzzle {}.", entry.number);
        Ok(PlannedBookEdit { new_text: Some(text), confirmation })
    }

    /// Plans to put the draft in the place of the entry with this number.
    fn plan_replace(&self, number: u32) -> Result<PlannedBookEdit, EditError> {
        let entry = self.checked_entry(number)?;
        let text = self.book_text_with(number, Some(entry))?;
        Ok(PlannedBookEdit { new_text: Some(text), confirmation: format!("Puzzle {number} is replaced.") })
    }

    /// Plans to remove the entry with this number. Removing the only entry removes the book.
    fn plan_discard(&self, number: u32) -> Result<PlannedBookEdit, EditError> {
        let text = self.book_text_with(number, None)?;
        let has_other_entries = self.book().entries().len() > 1;
        let confirmation = format!("Puzzle {number} is removed. Undo brings it back.");
        Ok(PlannedBookEdit { new_text: has_other_entries.then_some(text), confirmation })
    }

    /// Returns the draft as an entry with this number, if it is a puzzle that no other entry has.
    fn checked_entry(&self, number: u32) -> Result<Entry, EditError> {
        let entry = self.draft_as_entry(number).ok_or(EditError::NotAPuzzle)?;
        let book = self.book();
        let duplicate =
            book.entries().find(|other| other.objective == entry.objective && other.number != number);
        match duplicate {
            Some(other) => Err(EditError::Duplicate(other.number)),
            None => Ok(entry),
        }
    }

    /// Returns the book's text with the entry `number` replaced, or removed if `replacement` is `None`.
    fn book_text_with(&self, number: u32, replacement: Option<Entry>) -> Result<String, EditError> {
        let book = self.book();
        book.get(number).ok_or(EditError::NoSuchEntry)?;
        Ok(with_entry_replaced(&self.book_text().unwrap_or_default(), &book, number, replacement))
    }

    /// Undoes the latest edit, if there is one. A step that is refused stays, to be tried again.
    fn undo(&mut self) -> Result<(), EditError> {
        let to_earlier = || Some(UndoEntry { draft: *self.draft.earlier.clone()?, book: None });
        if let Some(step) = self.undos.front().cloned().or_else(to_earlier) {
            let reverse = self.apply(step)?;
            self.undos.pop_front();
            self.redos.push_front(reverse);
        }
        Ok(())
    }

    /// Redoes the latest undone edit, if there is one. A step that is refused stays, to be tried again.
    fn redo(&mut self) -> Result<(), EditError> {
        if let Some(step) = self.redos.front().cloned() {
            let reverse = self.apply(step)?;
            self.redos.pop_front();
            self.undos.push_front(reverse);
        }
        Ok(())
    }

    /// Takes a step, and returns the step that reverses it.
    fn apply(&mut self, step: UndoEntry) -> Result<UndoEntry, EditError> {
        let UndoEntry { mut draft, book } = step;
        if let Some(change) = &book {
            self.change_book(change)?;
        } else if draft.book != self.draft.book {
            // Turning to another book is not a step, so a step that changes no book does not turn back.
            draft.book = self.draft.book.clone();
            draft.corrects = None;
        }

        let old_draft = std::mem::replace(&mut self.draft, draft);
        Ok(UndoEntry { draft: old_draft, book: book.map(BookChange::reversed) })
    }

    /// Stores a change to a book. It is refused if the book no longer has the text that the change starts
    /// from, so that an undo cannot wipe out what was done elsewhere.
    fn change_book(&self, change: &BookChange) -> Result<(), EditError> {
        let BookChange { name, from, to } = change;
        if name == BUILT_IN_BOOK {
            return Err(EditError::BuiltInName);
        }
        if to.as_ref().is_some_and(|text| text.parse::<Book>().is_err()) {
            return Err(EditError::InvalidBook);
        }

        self.progress.update_books(|books| {
            if books.get(name) != from.as_ref() {
                return Err(EditError::ChangedElsewhere);
            }
            match to {
                Some(text) => books.insert(name.clone(), text.clone()),
                None => books.remove(name),
            };
            Ok(())
        })?
    }
}

/// Returns the placements of the solution of `objective` that has this index.
fn nth_solution(objective: Option<Objective>, index: usize) -> Result<[Placement; 6], EditError> {
    let board = objective.ok_or(EditError::NotAPuzzle)?.board();
    let solution = board.solutions().nth(index).ok_or(EditError::NoSuchSolution)?;
    Ok(solution.placements())
}

/// Tells the player which starting tiles an edit has dropped, if it has dropped any.
fn describe_dropped(tiles: &[Placement]) -> Option<String> {
    let news = match tiles {
        [] => return None,
        [only] => {
            format!("{} does not fit any more, so it is no longer a starting tile", tile_name(only.tile()))
        }
        _ => format!("{} tiles do not fit any more, so they are no longer starting tiles", tiles.len()),
    };
    Some(format!("{news}. Undo takes that back."))
}
