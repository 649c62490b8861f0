//! Completion, which runs the script as far as the cursor, and offers what the prompt would offer there.

use std::collections::BTreeSet;

use lsp_types::{CompletionItem, CompletionTextEdit, Range, TextEdit};
use puz::lang::{NameKind, Span, TokenKind, tokens};
use puz::{Engine, Script};

use super::document::Document;
use super::project::Project;
use super::runner::ScriptRunner;

/// Returns the completions at byte `offset` of the project's document, on the line that starts at byte
/// `line_start`.
pub(super) fn completions(
    project: &Project<'_>,
    runner: &ScriptRunner,
    offset: usize,
    line_start: usize,
) -> Vec<CompletionItem> {
    let document: &Document = project.document;
    let semicolons = tokens(&document.text()[line_start..offset], line_start)
        .filter(|token| token.kind == TokenKind::Semicolon);
    let statement_start = semicolons.last().map_or(line_start, |last| last.span.range().end);
    let typed = &document.text()[statement_start..offset];

    let script = with_placeholder(document, statement_start, offset);
    let files = || runner.files(&script);
    let offered = runner
        .inspect_at(&script, statement_start, |paused| Engine::from(paused.fork(files())).complete(typed))
        .unwrap_or_else(|| Engine::new(runner.settings.clone(), files()).complete(typed));

    // Names also come from the syntax tree, so that they are offered on a line that no run reaches.
    let (before_prefix, prefix) = typed.split_at(offered.start());
    let is_after_do = tokens(before_prefix, 0).last().is_some_and(|last| last.is("do"));
    let names: BTreeSet<String> = if is_after_do {
        project.procedure_names().collect()
    } else if prefix.starts_with('$') && offered.words().is_empty() {
        variable_names(&script)
    } else {
        BTreeSet::new()
    };

    let mut words: Vec<&str> =
        offered.words().iter().map(|word| word.trim_end()).filter(|word| !names.contains(*word)).collect();
    words.extend(names.iter().map(String::as_str).filter(|name| name.starts_with(prefix)));

    let replaced = document.range(Span::new(statement_start + offered.start()..offset));
    words.into_iter().enumerate().map(|(rank, word)| completion_item(word, rank, replaced)).collect()
}

/// Returns the document's script with a harmless statement in place of the one that is being typed, which
/// may not parse. A run can then pause there.
fn with_placeholder(document: &Document, statement_start: usize, cursor: usize) -> Script {
    let rest_of_line = document.rest_of_line(cursor);
    let statement_end = cursor + rest_of_line.find(';').unwrap_or(rest_of_line.len());

    let text = [&document.text()[..statement_start], "vars", &document.text()[statement_end..]].concat();
    let (script, _) = Script::parse_draft(document.script.origin().clone(), text);
    script
}

/// Returns every variable that the script defines in any scope, each with its `$`.
fn variable_names(script: &Script) -> BTreeSet<String> {
    script
        .name_uses()
        .into_iter()
        .filter(|name| name.is_definition && name.kind != NameKind::Procedure)
        .map(|variable| format!("${}", variable.name))
        .collect()
}

/// Returns an item that puts `word` in place of `replaced`. The editor lists the items in order of `rank`.
fn completion_item(word: &str, rank: usize, replaced: Range) -> CompletionItem {
    CompletionItem {
        label: word.to_owned(),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(replaced, word.to_owned()))),
        ..CompletionItem::default()
    }
}
