//! Answers queries, and the statements that only print.

use super::outcome::Report;
use super::refusal::Refusal;
use super::run::Trouble;
use super::{Interpreter, Output, dinosaurs, help};
use crate::dinosaurs::{Cell, Point};
use crate::lang::{Coordinates, Data, GameName, List, Query, Status, Tell, Value, spaced};
use crate::picture::{self, Scene};
use crate::text::plural;

impl Interpreter<'_> {
    pub(super) fn print_answer(&mut self, query: Query, report: &mut Report) -> Result<(), Trouble> {
        report.output = Some(Output::Value(Value(self.answer(query, report)?)));
        Ok(())
    }

    pub(super) fn answer(&mut self, query: Query, report: &mut Report) -> Result<Data, Trouble> {
        let games = &self.state.games;
        let is_accordion = || games.need_current().map(|game| game == GameName::Accordion);
        Ok(match query {
            Query::List(list) => self.list(list)?,
            Query::Count(list) => {
                Data::Number(self.list(list)?.items().map_or(0, |items| items.len() as u64))
            }
            Query::Score => Data::Number(games.need_accordion()?.table.score() as u64),
            Query::Best => self.best_score(report)?,
            Query::Island(at) => {
                let board = games.need_dinosaurs()?.board;
                Data::Island(board.island(on_board(at, Point::new).ok_or(Refusal::PointOffBoard(at))?))
            }
            Query::Status => Data::Status(self.status()?),
            Query::Solvable if is_accordion()? => self.table_is_solvable(report)?,
            Query::Solvable => {
                games.need_dinosaurs()?.board.solutions().next().map_or(Data::No, |_| Data::Yes)
            }
            Query::Hint if is_accordion()? => self.table_hint(report)?,
            Query::Hint => dinosaurs::hint(&games.need_dinosaurs()?.board, report),
        })
    }

    fn list(&self, list: List) -> Result<Data, Refusal> {
        let games = &self.state.games;
        let table = || games.need_accordion().map(|game| &game.table);
        let board = || games.need_dinosaurs().map(|game| &game.board);
        Ok(match list {
            List::Table => Data::Cards(table()?.tops().into()),
            List::Pile(label) if table()?.top(label).is_none() => return Err(Refusal::NoSuchPile(label)),
            List::Pile(label) => Data::Cards(table()?.pile(label).collect()),
            List::Tiles => Data::Tiles(board()?.tiles().collect()),
            List::Goal => Data::Connections(board()?.goal().unwrap_or_default().connections().collect()),
            List::Shape => Data::Connections(board()?.shape().connections().collect()),
            List::Candidates(at) => {
                let board = board()?;
                Data::Placements(
                    board.candidates(on_board(at, Cell::new).ok_or(Refusal::CellOffBoard(at))?).collect(),
                )
            }
            List::Solutions => Data::Solutions(board()?.solutions().collect()),
            List::Moves => match games.need_current()? {
                GameName::Accordion => Data::Moves(table()?.moves().collect()),
                GameName::Dinosaurs => Data::Placements(board()?.moves().collect()),
            },
        })
    }

    pub(super) fn status(&self) -> Result<Status, Refusal> {
        let games = &self.state.games;
        Ok(match games.need_current()? {
            GameName::Accordion => Status::of_table(&games.need_accordion()?.table),
            GameName::Dinosaurs => Status::of_board(&games.need_dinosaurs()?.board),
        })
    }

    /// What a bare `check` prints.
    pub(super) fn describe(&self) -> Result<String, Refusal> {
        let left = match self.state.games.need_scene(None)? {
            Scene::Accordion(game) => {
                format!(
                    "{} and {} left",
                    plural(game.table.score(), "pile"),
                    plural(game.table.moves().count(), "move")
                )
            }
            Scene::Dinosaurs(game, _) => match game.board.unplaced().collect::<Vec<_>>().as_slice() {
                [] => "all 6 tiles placed".to_owned(),
                tiles => format!("{} left: {}", plural(tiles.len(), "tile"), spaced(tiles)),
            },
        };
        Ok(format!("{}: {}, {left}", self.state.games.need_current()?.name(), self.status()?))
    }

    pub(super) fn tell(&self, tell: &Tell) -> Result<Output, Refusal> {
        let (games, look) = (&self.state.games, self.settings.look);
        Ok(match tell {
            Tell::Echo(text) => Output::Text(text.to_string()),
            Tell::Show => Output::Picture(games.need_scene(None)?.draw(look)),
            Tell::ShowPieces => Output::Picture(picture::pieces(&games.need_dinosaurs()?.board, look)),
            Tell::Help(topic) => Output::Picture(help::page(*topic, look)),
        })
    }
}

fn on_board<T>(Coordinates(x, y): Coordinates, new: fn(u8, u8) -> Option<T>) -> Option<T> {
    new(x.try_into().ok()?, y.try_into().ok()?)
}
