//! A table together with how it came about.

use super::{DealSize, IllegalMove, Line, Move, Table};

/// Where a deal comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deal {
    Numbered(u32, DealSize),
    Example,
    Cards,
}

/// A deal and the moves made since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) deal: Deal,
    pub(crate) start: Table,
    pub(crate) line: Line,
    pub(crate) table: Table,
}

impl Game {
    pub(crate) fn new(deal: Deal, start: Table) -> Game {
        Game { deal, start, line: Line::EMPTY, table: start }
    }

    pub(crate) fn numbered(number: u32, size: DealSize) -> Game {
        Game::new(Deal::Numbered(number, size), Table::numbered(number, size))
    }

    pub(crate) fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.table.make(mv)?;
        self.line.push(mv);
        Ok(())
    }

    /// The game after these moves, as far as they are legal.
    pub(crate) fn after(mut self, moves: &[Move]) -> Game {
        let _ = moves.iter().try_for_each(|&mv| self.play(mv));
        self
    }

    /// The game as it was after its first `moves` moves.
    pub(crate) fn rewound(&self, moves: usize) -> Game {
        Game::new(self.deal, self.start).after(self.line.get(..moves).unwrap_or(&self.line))
    }

    /// The moves that lead from `earlier` to this game, if that is how it went.
    pub(crate) fn moves_since(&self, earlier: &Game) -> Option<&[Move]> {
        self.line.strip_prefix(&*earlier.line).filter(|_| self.start == earlier.start)
    }

    /// The statement that lays out this game's deal.
    pub(crate) fn deal_statement(&self) -> String {
        match self.deal {
            Deal::Numbered(number, DealSize::FULL) => format!("deal {number}"),
            Deal::Numbered(number, size) => format!("deal {number} cards {}", size.get()),
            Deal::Example => "deal example".to_owned(),
            Deal::Cards => format!("deal {}", self.start),
        }
    }
}
