//! Picks the test cases that `puz replay` and `puz debug` run.

use puz::lang::Case;
use puz::{Code, Diagnostic, Script};

use crate::error::CommandError;

/// Returns the cases whose name holds `filter` and that begin on `line`, as far as those are given. It is an
/// error if there are none.
pub(crate) fn select_cases(
    script: &Script,
    filter: Option<&str>,
    line: Option<u32>,
) -> Result<Vec<Case>, CommandError> {
    let mut cases = script.cases();
    cases.retain(|case| {
        filter.is_none_or(|text| case.name.contains(text)) && line.is_none_or(|line| line == case.line)
    });

    if cases.is_empty() {
        let help = "`puz test --list` shows their names and lines".to_owned();
        return Err(Diagnostic::new(Code::Syntax, "no case matches the filter").with_help(Some(help)).into());
    }
    Ok(cases)
}
