//! Accordion's actions that need no search.

use super::games::Change;
use super::note::Note;
use super::outcome::Report;
use super::refusal::Refusal;
use super::{Interpreter, Output};
use crate::accordion::{Card, Deal, DealError, DealSize, Game, Move, Table};
use crate::lang::is_separator;

/// Random deals have numbers short enough to remember.
const LAST_RANDOM_DEAL: u32 = 999_999;

/// A game of these cards, after those of `so_far`.
pub(super) fn deal(so_far: Option<Table>, cards: &[Card]) -> Result<Game, Refusal> {
    match so_far.map_or_else(|| Table::new(cards), |table| table.extended(cards)) {
        Ok(table) => Ok(Game::new(Deal::Cards, table)),
        Err(DealError::DuplicateCard { card, index }) => {
            Err(Refusal::DuplicateCard { card, words_after: cards.len() - 1 - index })
        }
        // The parser lets no deal through that has no cards.
        Err(DealError::NoCards | DealError::NotACard(_)) => Err(Refusal::NoDealToContinue),
    }
}

impl Interpreter<'_> {
    pub(super) fn deal_at_random(&mut self, report: &mut Report) -> Change {
        let game = Game::numbered(self.state.random.u32(1..=LAST_RANDOM_DEAL), DealSize::FULL);
        report.output = Some(Output::Text(game.deal_statement()));
        Change::Accordion(game.into())
    }

    pub(super) fn deal_more(&self, cards: &[Card]) -> Result<Change, Refusal> {
        let open = self.state.games.accordion().filter(|_| self.state.is_deal_open);
        deal(Some(open.ok_or(Refusal::NoDealToContinue)?.start), cards)
            .map(|game| Change::LongerDeal(game.into()))
    }

    pub(super) fn make_moves(&self, moves: &[Move]) -> Result<Change, Refusal> {
        let mut game = Box::new(*self.state.games.need_accordion()?);
        for (words_after, &mv) in (0..moves.len()).rev().zip(moves) {
            if let Err(why) = game.play(mv) {
                return Err(Refusal::Move { why, game, words_after });
            }
        }
        Ok(Change::Accordion(game))
    }

    pub(super) fn play(&self, words: &str, report: &mut Report) -> Result<Change, Refusal> {
        let before = self.state.games.need_accordion()?;
        let mut game = *before;
        for word in words.split(is_separator).filter(|word| !word.is_empty()) {
            match word.parse() {
                Ok(mv) => report.notes.extend(game.play(mv).err().map(|why| Note::SkippedMove(mv, why))),
                Err(_) => report.notes.push(Note::NotAMove(word.to_owned())),
            }
        }
        Ok(Change::of_table(before, game))
    }
}
