//! The deals of a survey, in the order of its rows.

use crate::error::CommandError;
use std::ops::RangeInclusive;

use puz::accordion::{Deal, DealSize, Game, Rules, Table};
use puz::formats::parse_deals;
use puz::lang::{Code, Diagnostic, Origin};
use puz::text::{check_lines, plural};

use crate::system::cannot_read;

pub(crate) struct Deals {
    pub(super) list: List,
    /// Each is taken at each of these sizes. With none, a deal from a file is taken whole.
    sizes: Vec<DealSize>,
}

pub(super) enum List {
    Numbered(RangeInclusive<u32>),
    /// Each with its line.
    Own(Vec<(u32, Table)>),
}

impl Deals {
    pub(crate) fn numbered(numbers: RangeInclusive<u32>, sizes: Vec<DealSize>) -> Deals {
        Deals { list: List::Numbered(numbers), sizes }
    }

    pub(crate) fn parse(origin: &Origin, text: &str, sizes: Vec<DealSize>) -> Result<Deals, CommandError> {
        let refuse = |message: String| Err(CommandError::from(Diagnostic::new(Code::File, message)));
        check_lines(text).map_err(|error| cannot_read(origin, &error))?;
        let deals = parse_deals(origin, text).map_err(|error| CommandError::from(*error))?;
        let most = sizes.last().map_or(1, |size| size.get());
        match deals.iter().find(|(_, table)| table.score() < most) {
            Some((line, table)) => {
                let cards = plural(table.score(), "card");
                refuse(format!("line {line} of {} has {cards}, and --cards asks for {most}", origin.name))
            }
            None if deals.is_empty() => {
                refuse(format!("{} has no deals; write one on each line", origin.name))
            }
            None => Ok(Deals { list: List::Own(deals), sizes }),
        }
    }

    fn of_each_size(&self) -> u64 {
        match &self.list {
            List::Numbered(numbers) => u64::from(numbers.end() - numbers.start()) + 1,
            List::Own(deals) => deals.len() as u64,
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.of_each_size() * self.sizes.len().max(1) as u64
    }

    /// The size and the number of the row with this index.
    pub(super) fn key(&self, index: u64) -> (DealSize, u32) {
        let (size, place) =
            (self.sizes.get((index / self.of_each_size()) as usize).copied(), index % self.of_each_size());
        match &self.list {
            List::Numbered(numbers) => (size.unwrap_or(DealSize::FULL), numbers.start() + place as u32),
            List::Own(deals) => {
                let (line, table) = &deals[place as usize];
                (size.or(DealSize::new(table.score())).unwrap_or(DealSize::FULL), *line)
            }
        }
    }

    pub(super) fn game(&self, index: u64, rules: Rules) -> Game {
        let (size, number) = self.key(index);
        match &self.list {
            List::Numbered(_) => Game::numbered(number, size, rules),
            List::Own(deals) => {
                let (_, whole) = deals[(index % self.of_each_size()) as usize];
                Game::new(Deal::Cards, Table::new(&whole.tops()[..size.get()]).unwrap_or(whole), rules)
            }
        }
    }
}
