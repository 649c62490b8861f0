//! Reads the text after the debugger's `print`, where a variable needs no `$`, as in gdb and pdb.

use puz::Script;
use puz::lang::tree::{Condition, StatementKind};
use puz::lang::{TokenKind, tokens};

const OPERATORS: [char; 5] = ['+', '-', '*', '/', '%'];

/// Returns `text` without its comment, and with a `$` before each variable, so that `n+1` becomes `$n + 1`.
///
/// The name of a query, and a letter after one as in `pile a`, keep their own meaning unless they stand
/// alone.
pub(super) fn with_dollars(text: &str, is_variable: impl Fn(&str) -> bool) -> String {
    let mut written = String::new();
    let mut copied_up_to = 0;
    let mut follows_command = false;
    for token in tokens(text, 0).take_while(|token| token.kind != TokenKind::Comment) {
        let word = token.span.slice(text);
        let is_command = token.command().is_some();
        let has_own_meaning = word != text && (is_command || (follows_command && word.len() == 1));

        written += &text[copied_up_to..token.span.range().start];
        if has_own_meaning || token.is_quoted() {
            written += word;
        } else {
            written += &spelled_out(word, &is_variable);
        }
        copied_up_to = token.span.range().end;
        follows_command = is_command;
    }
    written
}

/// Returns a word with a `$` before each variable in it, and spaces around its operators if it has any
/// variable.
fn spelled_out(word: &str, is_variable: impl Fn(&str) -> bool) -> String {
    if is_variable(word) {
        return format!("${word}");
    }
    if !word.split(OPERATORS).any(&is_variable) {
        return word.to_owned();
    }

    let mut spaced = String::new();
    for piece in word.split_inclusive(OPERATORS) {
        let (operand, operator) = piece.split_at(piece.trim_end_matches(OPERATORS).len());
        let dollar = if is_variable(operand) { "$" } else { "" };
        // A leading minus is a subtraction from zero.
        let operand = if spaced.is_empty() && piece == "-" { "0" } else { operand };
        spaced.extend([dollar, operand, " ", operator, " "]);
    }
    spaced.trim_end().to_owned()
}

/// Parses `text` as a condition, unless it is only a value, as `score` and `$n` are.
pub(super) fn parse_if_condition(text: &str) -> Option<Script> {
    let script = Script::parse_condition(puz::lang::Origin::named("<prompt>"), text).ok()?;
    let StatementKind::Check(Some(condition)) = &script.statements().first()?.kind else { return None };
    (!matches!(**condition, Condition::Answer(_))).then(|| script.clone())
}
