//! Books: numbered objectives at four levels.

use std::collections::BTreeMap;
use std::fmt;

use super::Objective;

/// The grade of difficulty that a book gives an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The easiest level.
    Starter,
    /// The second-easiest level.
    Junior,
    /// The second-hardest level.
    Expert,
    /// The hardest level.
    Master,
}

impl Level {
    /// Every level, the easiest first.
    pub const ALL: [Level; 4] = [Level::Starter, Level::Junior, Level::Expert, Level::Master];

    /// Returns the level's name in lower case.
    pub const fn name(self) -> &'static str {
        ["starter", "junior", "expert", "master"][self as usize]
    }

    /// Returns the level with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One objective of a book. It is printed as a line of a book file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The objective's number in the book.
    pub number: u32,
    /// The level that the book gives the objective.
    pub level: Level,
    /// The puzzle itself.
    pub objective: Objective,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.number, self.level, self.objective)
    }
}

/// A collection of objectives, each with a different number. It is printed as a book file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book(BTreeMap<u32, Entry>);

impl Book {
    /// Returns the entry with this number, if there is one.
    pub fn get(&self, number: u32) -> Option<&Entry> {
        self.0.get(&number)
    }

    /// Returns the entries, in order of number.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.0.values()
    }

    /// Returns the number for a new entry: one more than the highest so far.
    pub(crate) fn next_number(&self) -> u32 {
        self.entries().next_back().map_or(1, |last| last.number + 1)
    }

    /// Creates a book. If several entries have the same number, the last is kept.
    pub(crate) fn from_entries(entries: impl IntoIterator<Item = Entry>) -> Book {
        Book(entries.into_iter().map(|entry| (entry.number, entry)).collect())
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries().try_for_each(|entry| writeln!(f, "{entry}"))
    }
}
