//! Indents the lines of a block while it is being typed.

use puz::lang::{IncrementalParser, Origin};
use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, RepeatCount};

const INDENT: &str = "  ";

/// Returns a parser that serves only to count the blocks that are open.
fn new_parser() -> IncrementalParser {
    IncrementalParser::new(Origin::named(""))
}

/// The handler of the Enter key, which inside a block begins an indented line.
pub(super) struct EnterHandler;

impl ConditionalEventHandler for EnterHandler {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext<'_>) -> Option<Cmd> {
        let mut parser = new_parser();
        parser.push(context.line()).ok()?;
        (parser.depth() > 0).then(|| Cmd::Insert(1, format!("\n{}", INDENT.repeat(parser.depth()))))
    }
}

/// Returns `coloured`, which is `typed` with colours, with each `end` and `else` moved left to stand under
/// the line that opened its block.
///
/// The editor counts on each line's length, so the indent moves to the end of the line: `"  end"` is shown as
/// `"end  "`.
pub(super) fn outdent_closers(typed: &str, coloured: &str) -> String {
    let mut parser = new_parser();
    let mut lines = Vec::new();
    for (typed_line, coloured_line) in typed.split('\n').zip(coloured.split('\n')) {
        let indent = INDENT.repeat(parser.depth());
        let _ = parser.push(typed_line);

        let is_closer = typed_line.strip_prefix(&indent).is_some_and(starts_with_closer);
        lines.push(match coloured_line.strip_prefix(INDENT) {
            Some(rest) if is_closer => format!("{rest}{INDENT}"),
            _ => coloured_line.to_owned(),
        });
    }
    lines.join("\n")
}

/// Returns whether the first word of a line is `end` or `else`.
fn starts_with_closer(line: &str) -> bool {
    let first_word = line.split([' ', ';']).next().unwrap_or_default();
    first_word.eq_ignore_ascii_case("end") || first_word.eq_ignore_ascii_case("else")
}
