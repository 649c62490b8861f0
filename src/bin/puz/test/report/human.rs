//! The report for people: a line for each case, the details of each failure, and the totals.
//!
//! ```text
//! ok    opening.puz: first move
//! skip  opening.puz: whole deck (too slow)
//!
//! 1 passed, 0 failed, 1 skipped
//! ```

use puz::interpreter::Verdict;
use puz::picture::Ink;
use puz::text::plural;

use super::{Counts, RerunOptions, failure_details};
use crate::terminal::Console;
use crate::test::case::CaseResult;

/// Returns whether details follow the result's line. A file that cannot be run has none, because its errors
/// go to stderr instead.
pub(super) fn has_details(result: &CaseResult) -> bool {
    !result.verdict.is_success() && result.file_error.is_none()
}

/// Writes the line of one case, followed by its details if it failed.
pub(super) fn write_case(result: &CaseResult, rerun: &RerunOptions, console: &mut Console) {
    let style = console.out_style;
    let (label, ink) = match result.verdict {
        _ if result.file_error.is_some() => ("ERROR", Ink::Bad),
        Verdict::Passed => ("ok   ", Ink::Good),
        Verdict::Skipped => ("skip ", Ink::Warning),
        Verdict::Todo => ("todo ", Ink::Warning),
        Verdict::Failed | Verdict::BadInput => ("FAIL ", Ink::Bad),
        Verdict::Interrupted => ("interrupted", Ink::Warning),
    };
    let name = if result.file_error.is_some() { "it cannot be run" } else { result.name.as_str() };
    let reason = match result.reason.as_deref() {
        None | Some("") => String::new(),
        Some(reason) => format!(" ({reason})"),
    };

    let title = format!("{}: {name}{reason}", result.file);
    console.write(format!("{} {}\n", style.paint(label, ink), style.escape(&title)).as_bytes());
    if has_details(result) {
        console.write(format!("\n{}\n", failure_details(result, rerun, style)).as_bytes());
    }
}

/// Writes the line that `--quiet` gives to a whole file.
pub(super) fn write_file_totals(file: &str, counts: Counts, console: &mut Console) {
    let line = format!("{}: {}\n", console.out_style.escape(file), describe_counts(counts, console));
    console.write(line.as_bytes());
}

/// Writes the totals of the run after a blank line. A failure's details end in one already.
pub(super) fn write_summary(counts: Counts, is_after_details: bool, console: &mut Console) {
    let gap = if is_after_details || counts.total() == 0 { "" } else { "\n" };
    console.write(format!("{gap}{}\n", describe_counts(counts, console)).as_bytes());
}

/// Returns a phrase such as `3 passed, 0 failed, 1 todo`, coloured for success or failure.
fn describe_counts(counts: Counts, console: &Console) -> String {
    let mut parts = vec![format!("{} passed", counts.passed), format!("{} failed", counts.failed)];
    parts.extend((counts.skipped > 0).then(|| format!("{} skipped", counts.skipped)));
    parts.extend((counts.todo > 0).then(|| format!("{} todo", counts.todo)));
    parts.extend((counts.unrunnable > 0).then(|| format!("{} not run", plural(counts.unrunnable, "file"))));
    parts.extend(counts.interrupted.then(|| "1 interrupted".to_owned()));

    let is_success = counts.failed + counts.unrunnable == 0 && !counts.interrupted && counts.total() > 0;
    console.out_style.paint(&parts.join(", "), if is_success { Ink::Good } else { Ink::Bad })
}
