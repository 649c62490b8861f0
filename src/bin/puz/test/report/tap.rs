//! The report in version 13 of TAP, the Test Anything Protocol.
//!
//! ```text
//! TAP version 13
//! ok 1 - opening.puz: first move
//! ok 2 - opening.puz: whole deck # SKIP too slow
//! 1..2
//! ```

use puz::interpreter::Verdict;

use super::{Counts, RerunOptions, failure_details};
use crate::terminal::Console;
use crate::test::case::CaseResult;

pub(super) fn write_version(console: &mut Console) {
    console.line("TAP version 13");
}

/// Writes the line of one case, whose `number` counts from 1. A failure's details follow as comments.
pub(super) fn write_case(number: usize, result: &CaseResult, rerun: &RerunOptions, console: &mut Console) {
    let style = console.out_style.plain();
    // Unescaped, a name could end in a directive such as `# TODO`, and hide its own failure.
    let escape = |text: &str| style.escape(text).replace('\\', "\\\\").replace('#', "\\#");

    let reason = escape(result.reason.as_deref().unwrap_or_default());
    let (status, directive) = match result.verdict {
        Verdict::Passed => ("ok", String::new()),
        Verdict::Skipped => ("ok", format!(" # SKIP {reason}")),
        Verdict::Todo => ("not ok", format!(" # TODO {reason}")),
        Verdict::Failed | Verdict::BadInput => ("not ok", String::new()),
        Verdict::Interrupted => ("not ok", " (interrupted)".to_owned()),
    };
    console.line(&format!(
        "{status} {number} - {}: {}{directive}",
        escape(&result.file),
        escape(&result.name)
    ));

    if !result.verdict.is_success() {
        for line in failure_details(result, rerun, style).lines() {
            console.line(format!("# {line}").trim_end());
        }
    }
}

/// Writes the plan, which is TAP's count of the cases. It comes last, as `--fail-fast` may cut the run short.
pub(super) fn write_plan(counts: Counts, console: &mut Console) {
    if counts.interrupted {
        console.line("Bail out! interrupted");
    } else if counts.total() == 0 {
        console.line("Bail out! no tests were found");
    } else {
        console.line(&format!("1..{}", counts.total()));
    }
}
