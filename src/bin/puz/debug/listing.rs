//! The debugger's `list`, which shows some lines of the paused script.

use std::ops::RangeInclusive;

use super::command::UsageError;

/// How many lines are shown on each side of the one that was asked for.
const CONTEXT_LINES: u32 = 5;

/// Returns the numbers of the lines that `list` is to show, given the text after it.
///
/// With no text, it goes on after `last_listed`, or else shows the lines around `current`, as `list .` does.
/// `list 20` shows those around line 20, and `list 5,30` shows that range.
pub(super) fn lines_to_list(
    argument: &str,
    current: u32,
    last_listed: Option<u32>,
) -> Result<RangeInclusive<u32>, UsageError> {
    let starting_at = |first: u32| first..=first.saturating_add(2 * CONTEXT_LINES);
    let around = |line: u32| starting_at(line.saturating_sub(CONTEXT_LINES).max(1));
    let number =
        |text: &str| text.trim().parse().map_err(|_| UsageError("`list`, `list LINE` or `list FIRST,LAST`"));

    Ok(match argument {
        "" if let Some(last) = last_listed => starting_at(last.saturating_add(1)),
        "" | "." => around(current),
        _ if let Some((first, last)) = argument.split_once(',') => number(first)?..=number(last)?,
        _ => around(number(argument)?),
    })
}

/// Returns those `lines` that `text` has, each after its number. An arrow marks the line `current`.
pub(super) fn numbered_lines(text: &str, lines: &RangeInclusive<u32>, current: u32) -> Vec<String> {
    puz::text::lines(text)
        .filter(|line| lines.contains(&line.number))
        .map(|line| {
            let arrow = if line.number == current { "->" } else { "" };
            format!("{:>4} {arrow:2} {}", line.number, line.text.replace('\t', "  ")).trim_end().to_owned()
        })
        .collect()
}
