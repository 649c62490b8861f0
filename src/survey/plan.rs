//! Which deals a survey takes, in order, and what it makes of each.

use std::ops::{ControlFlow, RangeInclusive};

use super::error::RowError;
use super::layout::{Layout, Row};
use crate::accordion::{DealSize, Limits, Position, Question, Rules, Solvable, Solver, Table};
use crate::lang::spaced;

pub(crate) struct Plan {
    deals: RangeInclusive<u32>,
    size: DealSize,
    rules: Rules,
    limits: Limits,
    pub(super) layout: Layout,
}

pub(super) fn is_measure(name: &str) -> bool {
    name.eq_ignore_ascii_case("solvable")
}

impl Plan {
    pub(crate) fn new(
        deals: RangeInclusive<u32>,
        size: DealSize,
        rules: Option<Rules>,
        limits: Limits,
    ) -> Plan {
        let layout = Layout { measures: None, rules: rules.map(|rules| rules.to_string()), source: None };
        Plan { deals, size, rules: rules.unwrap_or_default(), limits, layout }
    }

    /// How many rows it has.
    pub(crate) fn rows(&self) -> u64 {
        u64::from(self.deals.end() - self.deals.start()) + 1
    }

    fn key(&self, index: u64) -> (DealSize, u32) {
        (self.size, self.deals.start() + index as u32)
    }

    /// Checks that a row of a file is this plan's row with that index.
    pub(super) fn expects(&self, index: u64, row: &Row, layout: &Layout) -> Result<(), RowError> {
        if let Some([found, expected]) =
            (*layout != self.layout).then(|| layout.difference(&self.layout)).flatten()
        {
            return Err(RowError::OtherSurvey { found, expected });
        }
        match (index < self.rows()).then(|| self.key(index)) {
            None => Err(RowError::PastTheEnd(row.deal)),
            Some((size, _)) if size != row.size => {
                Err(RowError::OtherSize { found: row.size.get(), expected: size.get() })
            }
            Some((_, deal)) if deal != row.deal => {
                Err(RowError::OutOfStep { found: row.deal, expected: deal })
            }
            Some(_) => Ok(()),
        }
    }

    /// The rows with these indexes, as far as it gets before it must stop.
    pub(super) fn measure(
        &self,
        indexes: impl Iterator<Item = u64>,
        must_stop: &dyn Fn() -> bool,
    ) -> Vec<Row> {
        let mut watch = |_| if must_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let mut solver = Solver::new();
        let row = |(size, deal)| {
            let position = Position::new(Table::numbered(deal, size), self.rules);
            let finding = solver
                .search(&position, Question::Solvable, self.limits, &mut watch)
                .ok()
                .filter(|_| !must_stop())?;
            let has_line = finding.solvable == Solvable::Yes && !finding.line.is_empty();
            let moves = if has_line { spaced(&finding.line).to_string() } else { String::new() };
            Some(Row {
                deal,
                size,
                values: vec![finding.solvable.to_string(), finding.positions.to_string(), moves],
                notes: Vec::new(),
            })
        };
        indexes.map(|index| self.key(index)).map_while(row).collect()
    }
}
