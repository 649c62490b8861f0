//! The command that runs one case again.

use super::super::arguments::Common;
use crate::testing::{CaseResult, Suite};

pub(in crate::cli) struct Rerun<'a> {
    suite: &'a Suite,
    /// The options that could change the outcome.
    options: Vec<String>,
}

impl<'a> Rerun<'a> {
    pub(in crate::cli) fn new(suite: &'a Suite, common: &Common) -> Rerun<'a> {
        let valued = [
            ("--seed", common.seed.map(|seed| seed.to_string())),
            ("--book", common.book.as_ref().map(|book| book.display().to_string())),
            ("--budget", common.budget.map(|budget| budget.to_string())),
            ("--memory", common.memory.map(|memory| memory.to_string())),
        ];
        let given = valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        Rerun { suite, options: given.chain(common.keep_going.then(|| "--keep-going".to_owned())).collect() }
    }

    pub(super) fn command(&self, result: &CaseResult) -> String {
        let dot = if result.file().starts_with('-') { "./" } else { "" };
        let (file, line) = (format!("{dot}{}", result.file()), result.line().to_string());
        let mut words = vec!["puz", "test", &file];
        // Any other name might be shown with escapes, and then match nothing.
        let is_plain = result.name().bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_plain {
            words.extend(["--filter", result.name()]);
        }
        if !is_plain || !self.suite.name_picks_only(result) {
            words.extend(["--line", &line]);
        }
        words.extend(self.options.iter().map(String::as_str));
        shlex::try_join(words.iter().copied()).unwrap_or_else(|_| words.join(" "))
    }
}
