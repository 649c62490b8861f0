//! The actions of Dinosaurs, and its hint.

use super::games::Change;
use super::note::Note;
use super::outcome::Report;
use super::refusal::Refusal;
use super::{Interpreter, Output};
use crate::dinosaurs::{Board, Book, Entry, Game, Hint, Level, Objective, Placement, Tile};
use crate::lang::{Data, OwnObjective, Suggestion, spaced};

pub(super) fn own_objective(own: &OwnObjective, report: &mut Report) -> Result<Change, Refusal> {
    let objective = Objective::from_digits(&own.digits, &own.tiles).map_err(Refusal::BadObjective)?;
    Ok(begin(Game::new(Some(objective)), report))
}

fn begin(game: Game, report: &mut Report) -> Change {
    if game.board.solutions().next().is_none() {
        report.notes.push(Note::ObjectiveHasNoSolution);
    }
    Change::Dinosaurs(game)
}

pub(super) fn hint(board: &Board, report: &mut Report) -> Data {
    let (note, suggestion) = match board.hint() {
        Some(Hint::Place(placement, why)) => {
            (Note::Forced(placement, why), Some(Suggestion::Place(placement)))
        }
        Some(Hint::Remove(tiles)) => (Note::DeadEnd, Some(Suggestion::Remove(tiles.into()))),
        None if board.is_solved() => return Data::Hint(None),
        None => (Note::ObjectiveHasNoSolution, None),
    };
    report.notes.push(note);
    Data::Hint(suggestion)
}

impl Interpreter<'_> {
    pub(super) fn book(&self) -> &Book {
        self.state.book.as_deref().unwrap_or_else(|| Book::built_in())
    }

    pub(super) fn objective_at_random(
        &mut self,
        level: Option<Level>,
        report: &mut Report,
    ) -> Result<Change, Refusal> {
        let drawn = self.state.random.u64(..);
        let is_wanted = |entry: &&Entry| level.is_none_or(|level| entry.level == level);
        let entries: Vec<&Entry> = self.book().entries().filter(is_wanted).collect();
        let entry =
            entries[drawn.checked_rem(entries.len() as u64).ok_or(Refusal::NoneOfLevel(level))? as usize];
        report.output = Some(Output::Text(format!("objective {}", entry.number)));
        Ok(begin(Game::from_book(entry), report))
    }

    pub(super) fn objective_numbered(&self, number: u32, report: &mut Report) -> Result<Change, Refusal> {
        let book = self.book();
        let ends = || Some((book.entries().next()?.number, book.entries().next_back()?.number));
        let entry = book.get(number).ok_or_else(|| Refusal::NoSuchNumber(number, ends()))?;
        Ok(begin(Game::from_book(entry), report))
    }

    pub(super) fn place(&self, placements: &[Placement]) -> Result<Change, Refusal> {
        let before = self.state.games.dinosaurs().copied().unwrap_or_else(|| Game::new(None));
        let mut game = before;
        for &placement in placements {
            game.place(placement).map_err(|why| Refusal::Placement {
                placement,
                why,
                game: Box::new(game),
            })?;
        }
        Ok(Change::of_board(&before, game))
    }

    pub(super) fn remove(&self, tiles: &[Tile]) -> Result<Change, Refusal> {
        let mut game = *self.state.games.need_dinosaurs()?;
        tiles.iter().try_for_each(|&tile| game.remove(tile)).map_err(Refusal::Removal)?;
        Ok(Change::Dinosaurs(game))
    }

    pub(super) fn solve_board(&self, report: &mut Report) -> Result<Change, Refusal> {
        let game = self.state.games.need_dinosaurs()?;
        let solution = game.board.solutions().next().ok_or(Refusal::NoSolution)?;
        let is_missing = |placement: &Placement| game.board.placement_of(placement.tile()).is_none();
        let missing: Vec<Placement> = solution.placements().into_iter().filter(is_missing).collect();
        report.output = (!missing.is_empty()).then(|| Output::Text(format!("place {}", spaced(&missing))));
        Ok(Change::of_board(game, game.after(&missing)))
    }
}
