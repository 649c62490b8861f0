//! The deals of a survey, in the order of its rows.

use std::ops::RangeInclusive;

use puz::accordion::{Deal, DealSize, Game, Rules, Table};
use puz::formats::parse_deals;
use puz::lang::{Code, Diagnostic, Origin};
use puz::text::{check_line_lengths, plural};

use crate::error::CommandError;
use crate::system::cannot_read;

/// A list of deals, each taken at one or more sizes. An index runs through the whole list at the first size,
/// then at the second, and so on.
pub(super) struct Deals {
    pub(super) list: DealList,
    /// The sizes to cut each deal to, smallest first. If there are none, each deal is taken whole.
    sizes: Vec<DealSize>,
}

/// The deals that a survey was given, before they are cut to size. There is at least one.
pub(super) enum DealList {
    /// A range of puz's numbered deals.
    Numbered(RangeInclusive<u32>),
    /// The deals of a `--deals` file, each after its line number.
    FromFile(Vec<(u32, Table)>),
}

/// The name of one deal in a survey file: its `deal` and `cards` cells.
#[derive(Clone, Copy)]
pub(super) struct DealId {
    /// The deal's number, or its line in the `--deals` file.
    pub(super) number: u32,
    pub(super) size: DealSize,
}

impl Deals {
    pub(super) fn numbered(numbers: RangeInclusive<u32>, sizes: Vec<DealSize>) -> Deals {
        Deals { list: DealList::Numbered(numbers), sizes }
    }

    /// Reads the text of a `--deals` file, which must have at least one deal, and enough cards in each for
    /// the largest of `sizes`.
    pub(super) fn parse(origin: &Origin, text: &str, sizes: Vec<DealSize>) -> Result<Deals, CommandError> {
        check_line_lengths(text).map_err(|error| cannot_read(origin, &error))?;
        let deals = parse_deals(origin, text).map_err(|error| CommandError::from(*error))?;

        let fail = |message: String| Err(CommandError::from(Diagnostic::new(Code::File, message)));
        if deals.is_empty() {
            return fail(format!("{} has no deals; write one on each line", origin.name));
        }
        // Before any move, a table's score is its number of cards.
        let largest = sizes.last().map_or(1, |size| size.get());
        if let Some((line, table)) = deals.iter().find(|(_, table)| table.score() < largest) {
            let cards = plural(table.score(), "card");
            return fail(format!(
                "line {line} of {} has {cards}, and --cards asks for {largest}",
                origin.name
            ));
        }
        Ok(Deals { list: DealList::FromFile(deals), sizes })
    }

    fn count_per_size(&self) -> u64 {
        match &self.list {
            DealList::Numbered(numbers) => u64::from(numbers.end() - numbers.start()) + 1,
            DealList::FromFile(deals) => deals.len() as u64,
        }
    }

    /// Returns the number of deals, counting each once for every size.
    pub(super) fn count(&self) -> u64 {
        self.count_per_size() * self.sizes.len().max(1) as u64
    }

    /// Returns the number and the size of the deal at `index`.
    pub(super) fn id(&self, index: u64) -> DealId {
        let size = self.sizes.get((index / self.count_per_size()) as usize).copied();
        let list_index = index % self.count_per_size();
        match &self.list {
            DealList::Numbered(numbers) => {
                DealId { number: numbers.start() + list_index as u32, size: size.unwrap_or(DealSize::FULL) }
            }
            DealList::FromFile(deals) => {
                let (line, table) = &deals[list_index as usize];
                let size = size.or(DealSize::new(table.score())).unwrap_or(DealSize::FULL);
                DealId { number: *line, size }
            }
        }
    }

    /// Starts a game of the deal at `index`.
    pub(super) fn game(&self, index: u64, rules: Rules) -> Game {
        let DealId { number, size } = self.id(index);
        match &self.list {
            DealList::Numbered(_) => Game::numbered(number, size, rules),
            DealList::FromFile(deals) => {
                let (_, whole) = deals[(index % self.count_per_size()) as usize];
                let table = Table::new(&whole.tops()[..size.get()]).unwrap_or(whole);
                Game::new(Deal::Cards, table, rules)
            }
        }
    }
}
