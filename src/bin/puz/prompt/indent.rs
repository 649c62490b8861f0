//! Indents the lines of a block while it is being typed.

use puz::lang::{IncrementalParser, Origin};
use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, RepeatCount};

const INDENT: &str = "  ";

fn pieces() -> IncrementalParser {
    IncrementalParser::new(Origin::named(""))
}

/// Enter, which inside a block begins an indented line.
pub(super) struct Enter;

impl ConditionalEventHandler for Enter {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext<'_>) -> Option<Cmd> {
        let mut pieces = pieces();
        pieces.push(context.line()).ok()?;
        (pieces.depth() > 0).then(|| Cmd::Insert(1, format!("\n{}", INDENT.repeat(pieces.depth()))))
    }
}

/// Shows `end` and `else` under the line that opened their block. The editor counts on each line's
/// length, so their indent moves to their end. `shown` is `typed` with colours.
pub(super) fn outdented(typed: &str, shown: &str) -> String {
    let mut pieces = pieces();
    let line = |(typed, shown): (&str, &str)| {
        let indent = INDENT.repeat(pieces.depth());
        let _ = pieces.push(typed);
        let first =
            typed.strip_prefix(&indent).and_then(|rest| rest.split([' ', ';']).next()).unwrap_or_default();
        let closes = ["end", "else"].iter().any(|word| word.eq_ignore_ascii_case(first));
        shown
            .strip_prefix(INDENT)
            .filter(|_| closes)
            .map_or(shown.to_owned(), |rest| format!("{rest}{INDENT}"))
    };
    typed.split('\n').zip(shown.split('\n')).map(line).collect::<Vec<_>>().join("\n")
}
