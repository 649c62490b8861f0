//! Hover and completion, which run the script as far as the cursor.

use std::collections::BTreeSet;

use lsp_types::{
    CompletionItem, CompletionTextEdit, Hover, HoverContents, MarkupContent, MarkupKind, TextEdit,
};
use puz::interpreter::Paused;
use puz::lang::tree::{Expression, Statement, StatementKind, Topic};
use puz::lang::{NameKind, Span, Token, TokenKind, tokens};
use puz::picture::DrawOptions;
use puz::{Engine, Output, Script};

use super::document::Document;
use super::project::Project;
use super::runner::Trials;

fn holds(span: Span, offset: usize) -> bool {
    (span.range().start..=span.range().end).contains(&offset)
}

pub(super) fn hover(project: &Project<'_>, trials: &Trials, offset: usize) -> Option<Hover> {
    let document = project.document;
    let statement =
        document.script.all_statements().into_iter().find(|statement| holds(statement.span, offset))?;
    let word = tokens(statement.span.of(document.text()), statement.span.range().start)
        .find(|word| holds(word.span, offset));
    let mention = project.mention_at(offset);
    let variable =
        mention.as_ref().filter(|mention| mention.meaning != NameKind::Procedure && !mention.is_definition);

    let seen = trials.at(&document.script, statement.span.range().start, |paused| {
        let variable = variable.and_then(|mention| {
            Some(format!("${} = {}", mention.name, paused.variable(&mention.name)?.written()))
        });
        let (query, (printed, scene)) =
            (word.as_ref().and_then(|word| query_value(statement, word, paused)), paused.preview());
        let printed = printed
            .filter(|output| matches!(output, Output::Value(_) | Output::Text(_)))
            .map(|output| format!("= {output}"));
        let board = scene.map(|scene| scene.draw(DrawOptions::default()).to_string());
        [variable.or(query).or(printed), board]
    });
    let about = match mention.filter(|mention| mention.meaning == NameKind::Procedure) {
        Some(mention) => project.comment_of(&mention),
        None => word
            .as_ref()
            .and_then(Token::command)
            .map(|command| Output::Help(Some(Topic::Command(command))).to_string()),
    };
    let text = seen.into_iter().flatten().chain([about]).flatten().collect::<Vec<_>>().join("\n\n");
    // No run of backticks in a user's text can close a fence that is longer.
    let fence = "`".repeat(3 + text.split(|c| c != '`').map(str::len).max().unwrap_or(0));
    let contents = HoverContents::Markup(MarkupContent {
        kind: MarkupKind::Markdown,
        value: format!("{fence}text\n{text}\n{fence}"),
    });
    (!text.is_empty()).then(|| Hover { contents, range: word.map(|word| document.range(word.span)) })
}

/// The value of the query that a word names, inside a larger statement.
fn query_value(statement: &Statement, word: &Token<'_>, paused: &mut Paused<'_, '_>) -> Option<String> {
    let command = word.command().filter(|_| !matches!(&statement.kind, StatementKind::Value(value) if matches!(**value, Expression::Query(_))))?;
    let before = Span::new(statement.span.range().start..word.span.range().start).of(paused.script().text());
    let earlier = tokens(before, 0).filter(|other| other.command() == Some(command)).count();
    let mut alike = Vec::new();
    statement.kind.walk_expressions(&mut |part| {
        if matches!(part, Expression::Query(query) if query.command() == command) {
            alike.push(part);
        }
    });
    let query =
        alike.get(earlier).filter(|query| !query.contains(|part| matches!(part, Expression::Call(_))))?;
    Some(format!("{} = {}", command.name, paused.value_of(query)?))
}

pub(super) fn completions(
    project: &Project<'_>,
    trials: &Trials,
    offset: usize,
    line_start: usize,
) -> Vec<CompletionItem> {
    let document: &Document = project.document;
    let semicolons = tokens(&document.text()[line_start..offset], line_start)
        .filter(|token| token.kind == TokenKind::Semicolon);
    let start = semicolons.last().map_or(line_start, |last| last.span.range().end);
    let typed = &document.text()[start..offset];

    // What is being typed may not parse, so a harmless statement stands in for it.
    let end = offset + document.rest_of_line(offset).find(';').unwrap_or(document.rest_of_line(offset).len());
    let (script, _) = Script::draft(
        document.script.origin().clone(),
        [&document.text()[..start], "vars", &document.text()[end..]].concat(),
    );
    let files = || trials.files(&script);
    let offered = trials.at(&script, start, |paused| Engine::from(paused.fork(files())).complete(typed));
    let offered = offered.unwrap_or_else(|| Engine::new(trials.settings.clone(), files()).complete(typed));

    // A line that no run comes to still has its names.
    let word = &typed[offered.start()..];
    let is_after_do = tokens(&typed[..offered.start()], 0).last().is_some_and(|last| last.is("do"));
    let names: BTreeSet<String> = match () {
        () if is_after_do => project.procedures().collect(),
        () if word.starts_with('$') && offered.words().is_empty() => {
            let variables = script
                .mentions()
                .into_iter()
                .filter(|mention| mention.is_definition && mention.meaning != NameKind::Procedure);
            variables.map(|mention| format!("${}", mention.name)).collect()
        }
        () => BTreeSet::new(),
    };
    let mut words: Vec<&str> =
        offered.words().iter().map(|word| word.trim_end()).filter(|word| !names.contains(*word)).collect();
    words.extend(names.iter().map(String::as_str).filter(|name| name.starts_with(word)));

    let range = document.range(Span::new(start + offered.start()..offset));
    let item = |(place, word): (usize, &str)| CompletionItem {
        label: word.to_owned(),
        sort_text: Some(format!("{place:05}")),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, word.to_owned()))),
        ..CompletionItem::default()
    };
    words.into_iter().enumerate().map(item).collect()
}
