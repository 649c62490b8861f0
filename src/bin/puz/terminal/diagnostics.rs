//! Errors as people read them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use puz::interpreter::{Difference, Failure};
use puz::lang::tree::Relation;
use puz::lang::{Diagnostic, SyntaxErrors};
use puz::picture::Ink;
use puz::text::plural;

use super::style::Style;
use crate::error::CommandError;

/// The room that the gutter and `= help: ` take.
const REMARK_INDENT: usize = 16;
/// Of a long chain of calls, only the ends are shown.
const MAX_NOTES: usize = 10;

/// The code, the reason, the place, the marked line and the fix. Each line has its line end.
pub(crate) fn diagnostic(diagnostic: &Diagnostic, style: Style) -> String {
    let clean = |text: &str| style.clean(text).into_owned();
    let mut group =
        Group::with_title(Level::ERROR.primary_title(clean(&diagnostic.message)).id(diagnostic.code.name()));
    let mut places = None;
    if let Some(place) = &diagnostic.location {
        let (text, culprit) = (&place.excerpt, &place.culprit);
        let [before, marked, after] =
            [&text[..culprit.start], &text[culprit.clone()], &text[culprit.end..]].map(clean);
        let (file, line) = (clean(place.file()), place.line());
        places = Some(
            [before.chars().count() + 1, place.column()].map(|column| format!("{file}:{line}:{column}\n")),
        );
        let span = before.len()..before.len() + marked.len();
        let snippet = Snippet::source([before, marked, after].concat()).path(file).line_start(line as usize);
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
    }
    let mut notes: Vec<String> = diagnostic.values.iter().map(|values| format!("with {values}")).collect();
    for repeated in diagnostic.callers.chunk_by(|one, next| one == next) {
        let times =
            if repeated.len() > 1 { format!(", {} times over", repeated.len()) } else { String::new() };
        notes.push(format!("{}{times}", repeated[0]));
    }
    let remark = |text: &str| {
        Style { width: style.width.saturating_sub(REMARK_INDENT), ..style }.wrap(&clean(text), 0).into_owned()
    };
    if notes.len() > MAX_NOTES + 1 {
        notes.splice(MAX_NOTES - 1..notes.len() - 1, [format!("... and {} more", notes.len() - MAX_NOTES)]);
    }
    group = group.elements(notes.iter().map(|note| Level::NOTE.message(remark(note))));
    group = group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(remark(help))));
    let renderer = if style.has_colour { Renderer::styled() } else { Renderer::plain() };
    let rendered =
        renderer.term_width(style.width.max(if style.wraps { 40 } else { 100 })).render(&[group]) + "\n";
    let (title, rest) = rendered.split_once('\n').unwrap_or_default();
    let rendered = format!("{}\n{rest}", style.wrap(title, 2));
    // The renderer counts columns in the excerpt, which may have been cut or escaped.
    match places {
        Some([as_counted, real]) => rendered.replacen(&as_counted, &real, 1),
        None => rendered,
    }
}

/// For a line that has just been typed, and so need not be shown again.
pub(crate) fn in_one_line(diagnostic: &Diagnostic, style: Style) -> String {
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
    let code = style.paint(&format!("error[{}]", diagnostic.code), Ink::Bad);
    format!(
        "{}\n",
        style.wrap(&format!("{code}: {}", style.clean(&format!("{}{help}", diagnostic.message))), 2)
    )
}

pub(crate) fn command_error(error: &CommandError, style: Style) -> String {
    match error {
        CommandError::Syntax(errors) => syntax_errors(errors, style),
        CommandError::Input(only) => diagnostic(only, style),
    }
}

fn syntax_errors(errors: &SyntaxErrors, style: Style) -> String {
    let shown: Vec<String> = errors.diagnostics().iter().map(|error| diagnostic(error, style)).collect();
    let mut text = shown.join("\n");
    if errors.total() > shown.len() {
        let (more, total) = (plural(errors.total() - shown.len(), "more error"), errors.total());
        text += &format!("\n... and {more}, {total} in all\n");
    }
    text
}

/// When and where a failure shows its game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Board {
    Below,
    BelowIfMarked,
    /// For a person at a small screen, on which the reason must come last to be seen.
    AboveIfMarked,
    /// The same, with the reason in one line.
    AboveOneLine,
}

pub(crate) fn failure(failure: &Failure, board: Board, style: Style) -> String {
    let mut text =
        failure.syntax_errors.as_ref().map_or_else(String::new, |errors| syntax_errors(errors, style) + "\n");
    text += &if board == Board::AboveOneLine { in_one_line } else { diagnostic }(
        &failure.spelled(&style.card()),
        style,
    );
    text.extend(
        failure.difference.iter().map(|difference| comparison(difference, failure.is_negated, style)),
    );
    let is_shown = board == Board::Below || failure.spot().is_some();
    match is_shown.then(|| failure.draw(style.look())).flatten().map(|picture| style.picture(&picture)) {
        Some(picture) if matches!(board, Board::AboveIfMarked | Board::AboveOneLine) => picture + &text,
        Some(picture) => format!("{text}\n{picture}"),
        None => text,
    }
}

/// Expected above actual, with the items that differ in brackets.
fn comparison(difference: &Difference, is_negated: bool, style: Style) -> String {
    let line = |label: &str, words: &[(String, bool)], ink: Ink| {
        let word = |(word, differs): &(String, bool)| {
            if *differs { style.paint(&format!("[{word}]"), ink) } else { style.clean(word).into_owned() }
        };
        let line = format!("  {label} {}", words.iter().map(word).collect::<Vec<_>>().join(" "));
        format!("{}\n", style.wrap(&line, label.len() + 3))
    };
    let Some([mut expected, actual]) = difference.marked() else {
        return line("actual:  ", &[(difference.actual_text(), false)], Ink::Good);
    };
    if difference.relation != Relation::Equal {
        expected.insert(0, (difference.relation.sign().to_owned(), false));
    }
    if is_negated {
        expected.insert(0, ("not".to_owned(), false));
    }
    line("expected:", &expected, Ink::Bad) + &line("actual:  ", &actual, Ink::Good)
}
