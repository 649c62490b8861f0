//! A position together with how it came about.

use super::{Card, DealSize, Label, Move, MoveError, PysolNumber, Rules, Step, Table};

/// Where a deal comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    Numbered(u32),
    Pysol(PysolNumber),
    Example,
    Cards,
}

/// A deal and the steps taken since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    pub deal: Deal,
    pub start: Table,
    pub line: tinyvec::ArrayVec<[Step; 102]>,
    pub table: Table,
}

/// A move that has been made.
pub struct LastMove {
    pub mv: Move,
    pub card: Card,
    pub onto: Card,
    /// Where the card now lies, unless it was discarded.
    pub pile: Option<Label>,
}

impl Game {
    pub fn new(deal: Deal, start: Table, rules: Rules) -> Game {
        Game { deal, start, line: Default::default(), table: start.under(rules) }
    }

    pub fn numbered(number: u32, size: DealSize, rules: Rules) -> Game {
        Game::new(Deal::Numbered(number), Table::numbered(number, size), rules)
    }

    pub fn rules(&self) -> Rules {
        self.table.rules()
    }

    pub fn size(&self) -> DealSize {
        DealSize::new(self.start.score()).unwrap_or(DealSize::FULL)
    }
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.table = self.table.apply(mv)?;
        self.line.push(Step::Move(mv));
        Ok(())
    }

    /// The game after these steps, as far as they are legal.
    pub fn after(mut self, steps: &[Step]) -> Game {
        for &step in steps {
            let Some(table) = self.table.after(step) else { break };
            self.table = table;
            self.line.push(step);
        }
        self
    }

    /// The game as it was after its first `steps` steps.
    pub fn rewound(&self, steps: usize) -> Game {
        Game::new(self.deal, self.start, self.rules()).after(self.line.get(..steps).unwrap_or(&self.line))
    }

    /// The last step, if it was a move.
    pub fn last_move(&self) -> Option<LastMove> {
        let mv = self.line.last()?.as_move()?;
        let (before, target) = (self.rewound(self.line.len() - 1).table, mv.target()?);
        let pile = self.table.label_of(before.top(mv.from)?);
        Some(LastMove { mv, card: before.top(mv.from)?, onto: before.top(target)?, pile })
    }

    /// The steps that lead from `earlier` to this game, if that is how it went.
    pub fn steps_since(&self, earlier: &Game) -> Option<&[Step]> {
        self.line
            .strip_prefix(&*earlier.line)
            .filter(|_| self.start == earlier.start && self.rules() == earlier.rules())
    }

    /// The statement that lays out this game's deal, once its rules are in force.
    pub fn deal_statement(&self) -> String {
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
