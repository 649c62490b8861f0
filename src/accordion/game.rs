//! A position together with how it came about.

use super::{Card, DealSize, IllegalShift, Label, Line, Position, PysolNumber, Rules, Shift, Step, Table};

/// Where a deal comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deal {
    Numbered(u32),
    Pysol(PysolNumber),
    Example,
    Cards,
}

/// A deal and the steps taken since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) deal: Deal,
    pub(crate) start: Table,
    pub(crate) line: Line<Step, 102>,
    pub(crate) position: Position,
}

/// A move that has been made.
pub(crate) struct Landing {
    pub(crate) shift: Shift,
    pub(crate) card: Card,
    pub(crate) onto: Card,
    /// Where the card now lies, unless it was discarded.
    pub(crate) pile: Option<Label>,
}

impl Game {
    pub(crate) fn new(deal: Deal, start: Table, rules: Rules) -> Game {
        Game { deal, start, line: Line::EMPTY, position: Position::new(start, rules) }
    }

    pub(crate) fn numbered(number: u32, size: DealSize, rules: Rules) -> Game {
        Game::new(Deal::Numbered(number), Table::numbered(number, size), rules)
    }

    pub(crate) fn rules(&self) -> Rules {
        self.position.rules
    }

    pub(crate) fn size(&self) -> DealSize {
        DealSize::new(self.start.score()).unwrap_or(DealSize::FULL)
    }

    #[inline]
    pub(crate) fn play(&mut self, shift: Shift) -> Result<(), IllegalShift> {
        self.position.make(shift)?;
        self.line.push(Step::Move(shift));
        Ok(())
    }

    /// The game after these steps, as far as they are legal.
    pub(crate) fn after(mut self, steps: &[Step]) -> Game {
        for &step in steps {
            if !self.position.take(step) {
                break;
            }
            self.line.push(step);
        }
        self
    }

    /// The game as it was after its first `steps` steps.
    pub(crate) fn rewound(&self, steps: usize) -> Game {
        Game::new(self.deal, self.start, self.rules()).after(self.line.get(..steps).unwrap_or(&self.line))
    }

    /// The last step, if it was a move.
    pub(crate) fn last_move(&self) -> Option<Landing> {
        let shift = self.line.last()?.shift()?;
        let (before, target) = (self.rewound(self.line.len() - 1).position, shift.target()?);
        let pile = self.position.label_of(before.top(shift.from)?);
        Some(Landing { shift, card: before.top(shift.from)?, onto: before.top(target)?, pile })
    }

    /// The steps that lead from `earlier` to this game, if that is how it went.
    pub(crate) fn steps_since(&self, earlier: &Game) -> Option<&[Step]> {
        self.line
            .strip_prefix(&*earlier.line)
            .filter(|_| self.start == earlier.start && self.rules() == earlier.rules())
    }

    /// The statement that lays out this game's deal, once its rules are in force.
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
