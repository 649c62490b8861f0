//! Which deals a survey takes, in order, and what it asks of each.

use std::path::Path;

use puz::accordion::Rules;
use puz::interpreter::Settings;
use puz::lang::{Measure, Script};

use super::columns::{SurveyColumns, SurveyRow, enrol};
use super::deals::Deals;
use super::error::RowError;
use super::source::SourceDigest;

pub(crate) struct Plan {
    pub(super) deals: Deals,
    /// Every deal is taken under each in turn.
    pub(super) rules: Vec<Rules>,
    /// It runs on each deal before that is measured.
    pub(super) script: Option<Script>,
    /// With none, each deal is searched for a win.
    pub(super) measures: Vec<Measure>,
    pub(super) settings: Settings,
    pub(super) layout: SurveyColumns,
}

impl Plan {
    pub(crate) fn new(
        deals: Deals,
        given: &[Rules],
        script: Option<Script>,
        measures: Vec<Measure>,
        is_verified: bool,
        settings: Settings,
    ) -> Plan {
        let source = SourceDigest::new(&deals, script.as_ref(), &measures, &settings);
        let names = (!measures.is_empty())
            .then(|| measures.iter().map(|measure| measure.name().to_owned()).collect());
        let layout = SurveyColumns {
            measures: names,
            is_verified,
            has_rules: !given.is_empty(),
            has_files: source.names_files_late,
            source: source.cell,
        };
        let mut rules = vec![given.first().copied().unwrap_or_default()];
        given.iter().for_each(|other| _ = enrol(&mut rules, *other));
        Plan { deals, rules, script, measures, settings, layout }
    }

    /// The rules of the row with this index, and its index among the deals.
    pub(super) fn locate(&self, index: u64) -> (Rules, u64) {
        (self.rules[(index / self.deals.count()) as usize], index % self.deals.count())
    }

    /// The names in `files` are relative to this.
    pub(super) fn folder(&self) -> &Path {
        self.script
            .as_ref()
            .and_then(|script| script.origin().path.as_deref()?.parent())
            .unwrap_or(Path::new(""))
    }

    /// How many rows it has.
    pub(crate) fn rows(&self) -> u64 {
        self.deals.count() * self.rules.len() as u64
    }

    /// Checks that a row of a file is this plan's row with that index.
    pub(super) fn expects(
        &self,
        index: u64,
        row: &SurveyRow,
        layout: &SurveyColumns,
    ) -> Result<(), RowError> {
        if let Some([found, expected]) = layout.difference(&self.layout) {
            return Err(RowError::OtherSurvey { found, expected });
        }
        let (rules, index) =
            (index < self.rows()).then(|| self.locate(index)).ok_or(RowError::PastTheEnd(row.deal))?;
        match self.deals.key(index) {
            _ if rules != row.rules => Err(RowError::other_rules(row.rules, rules)),
            (size, _) if size != row.size => {
                Err(RowError::OtherSize { found: row.size.get(), expected: size.get() })
            }
            (_, deal) if deal != row.deal => Err(RowError::OutOfStep { found: row.deal, expected: deal }),
            _ => Ok(()),
        }
    }
}
