//! A game in progress: its deal, the steps taken so far, and the position that they lead to.

use super::{Card, DealSize, Label, Move, MoveError, PysolNumber, Rules, Step, Table};

/// The source of a game's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    /// One of puz's own deals, from [`Table::numbered`].
    Numbered(u32),
    /// One of PySolFC's deals.
    Pysol(PysolNumber),
    /// The teaching deal, from [`Table::example`].
    Example,
    /// Cards that were listed one by one, in a statement or a file.
    Cards,
}

/// A deal and the steps taken since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// The source of the cards.
    pub deal: Deal,
    /// The cards as they were dealt, before the game's rules were applied to them.
    pub start: Table,
    /// The steps taken so far. A game has at most 51 moves and 51 flips.
    pub line: tinyvec::ArrayVec<[Step; 102]>,
    /// The current position.
    pub table: Table,
}

/// The most recent move of a game, with the cards that it involved.
pub struct LastMove {
    /// The move, with the label that its pile had before it.
    pub mv: Move,
    /// The top card of the pile that moved.
    pub card: Card,
    /// The card that was covered.
    pub onto: Card,
    /// The pile that now shows `card`, or `None` if it was discarded.
    pub pile: Option<Label>,
}

impl Game {
    /// Starts a game on the cards of `start`, under `rules`.
    pub fn new(deal: Deal, start: Table, rules: Rules) -> Game {
        Game { deal, start, line: Default::default(), table: start.under(rules) }
    }

    /// Starts a game on the first `size` cards of a numbered deal.
    pub fn numbered(number: u32, size: DealSize, rules: Rules) -> Game {
        Game::new(Deal::Numbered(number), Table::numbered(number, size), rules)
    }

    /// Returns the rules that the game is played under.
    pub fn rules(&self) -> Rules {
        self.table.rules()
    }

    /// Returns how many cards the deal has, including its stock.
    pub fn size(&self) -> DealSize {
        DealSize::new(self.start.score()).unwrap_or(DealSize::FULL)
    }

    /// Makes a move and records it. An illegal move leaves the game unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.table = self.table.apply(mv)?;
        self.line.push(Step::Move(mv));
        Ok(())
    }

    /// Returns the game after `steps`, stopping before the first illegal one.
    pub fn after(mut self, steps: &[Step]) -> Game {
        for &step in steps {
            let Some(table) = self.table.after(step) else { break };
            self.table = table;
            self.line.push(step);
        }
        self
    }

    /// Returns the game as it was after its first `steps` steps, or as it is if it has fewer.
    pub(crate) fn rewound(&self, steps: usize) -> Game {
        Game::new(self.deal, self.start, self.rules()).after(self.line.get(..steps).unwrap_or(&self.line))
    }

    /// Describes the last step. Returns `None` if there is none, or if it was a flip.
    pub(crate) fn last_move(&self) -> Option<LastMove> {
        let mv = self.line.last()?.as_move()?;
        let before = self.rewound(self.line.len() - 1).table;
        let card = before.top(mv.from)?;
        let onto = before.top(mv.target()?)?;
        Some(LastMove { mv, card, onto, pile: self.table.label_of(card) })
    }

    /// Returns the steps that lead from `earlier` to this game, or `None` if this game does not continue it.
    pub(crate) fn steps_since(&self, earlier: &Game) -> Option<&[Step]> {
        self.line
            .strip_prefix(&*earlier.line)
            .filter(|_| self.start == earlier.start && self.rules() == earlier.rules())
    }

    /// Returns the statement that lays out this game's deal, once its rules are in force.
    pub(crate) fn deal_statement(&self) -> String {
        let cards = if self.size() == DealSize::FULL {
            String::new()
        } else {
            format!(" cards {}", self.size().get())
        };
        match self.deal {
            Deal::Numbered(number) => format!("deal {number}{cards}"),
            Deal::Pysol(number) => format!("deal pysol {number}{cards}"),
            Deal::Example => "deal example".to_owned(),
            Deal::Cards => format!("deal {}", self.start),
        }
    }
}
