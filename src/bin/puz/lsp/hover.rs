//! Hover, which runs the script as far as the cursor, and shows a value, the board and some help.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};
use puz::Output;
use puz::interpreter::Paused;
use puz::lang::tree::{Expression, Statement, StatementKind, Topic};
use puz::lang::{NameKind, NameUse, Span, Token, tokens};
use puz::picture::DrawOptions;

use super::project::Project;
use super::runner::ScriptRunner;

/// Returns the hover for a byte offset of the project's document, if there is anything to show.
pub(super) fn hover(
    project: &Project<'_>,
    runner: &ScriptRunner,
    offset: usize,
    kind: MarkupKind,
) -> Option<Hover> {
    let document = project.document;
    let statement =
        document.script.all_statements().into_iter().find(|statement| touches(statement.span, offset))?;
    let start = statement.span.range().start;
    let token =
        tokens(statement.span.slice(document.text()), start).find(|token| touches(token.span, offset));
    let name = project.name_at(offset);
    let variable = name.as_ref().filter(|name| name.kind != NameKind::Procedure && !name.is_definition);

    let describe = |paused: &mut Paused<'_, '_>| value_and_board(statement, token.as_ref(), variable, paused);
    let mut paragraphs = runner.inspect_at(&document.script, start, describe).unwrap_or_default();

    let help = match name.filter(|name| name.kind == NameKind::Procedure) {
        Some(procedure) => project.procedure_help(&procedure),
        None => token
            .as_ref()
            .and_then(Token::command)
            .map(|command| Output::Help(Some(Topic::Command(command))).to_string()),
    };
    paragraphs.extend(help);

    let text = paragraphs.join("\n\n");
    if text.is_empty() {
        return None;
    }
    let value = if kind == MarkupKind::Markdown { code_block(&text) } else { text };
    let contents = HoverContents::Markup(MarkupContent { kind, value });
    Some(Hover { contents, range: token.map(|token| document.range(token.span)) })
}

/// Returns whether a cursor at `offset` is inside `span`, or at either end of it.
fn touches(span: Span, offset: usize) -> bool {
    (span.range().start..=span.range().end).contains(&offset)
}

/// Returns a paragraph for the value at the cursor, and one for the board that the statement would leave.
/// Either may be missing.
///
/// The value is that of the variable under the cursor, or else of the query under it, or else whatever the
/// whole statement would print.
fn value_and_board(
    statement: &Statement,
    token: Option<&Token<'_>>,
    variable: Option<&NameUse>,
    paused: &mut Paused<'_, '_>,
) -> Vec<String> {
    let variable = variable.and_then(|variable| {
        let value = paused.variable(&variable.name)?;
        Some(format!("${} = {}", variable.name, value.written()))
    });
    let query = token.and_then(|token| query_value(statement, token, paused));

    let (output, scene) = paused.preview();
    let printed = output
        .filter(|output| matches!(output, Output::Value(_) | Output::Text(_)))
        .map(|output| format!("= {output}"));
    let board = scene.map(|scene| scene.draw(DrawOptions::default()).to_string());

    variable.or(query).or(printed).into_iter().chain(board).collect()
}

/// Returns `name = value` for the query that `token` names inside a larger statement, such as the `moves` of
/// `if count moves > 1`. A query that calls a procedure is not evaluated.
fn query_value(statement: &Statement, token: &Token<'_>, paused: &mut Paused<'_, '_>) -> Option<String> {
    let command = token.command()?;
    if let StatementKind::Value(value) = &statement.kind
        && matches!(**value, Expression::Query(_))
    {
        return None;
    }

    // The nth token that names this command belongs to the statement's nth query of it.
    let before =
        Span::new(statement.span.range().start..token.span.range().start).slice(paused.script().text());
    let index = tokens(before, 0).filter(|earlier| earlier.command() == Some(command)).count();
    let mut queries = Vec::new();
    statement.kind.walk_expressions(&mut |expression| {
        if matches!(expression, Expression::Query(query) if query.command() == command) {
            queries.push(expression);
        }
    });

    let query = queries.get(index)?;
    if query.contains(|part| matches!(part, Expression::Call(_))) {
        return None;
    }
    Some(format!("{} = {}", command.name, paused.value_of(query)?))
}

/// Wraps text in a Markdown code block, whose fence is longer than any run of backticks that could close it.
fn code_block(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3 + longest_run);
    format!("{fence}text\n{text}\n{fence}")
}
