//! Renders errors for people, in the manner of rustc. Each function returns text that is escaped, and that
//! ends in a line end.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use puz::interpreter::{Difference, Failure};
use puz::lang::tree::Relation;
use puz::lang::{Diagnostic, Location, SyntaxErrors};
use puz::picture::Ink;
use puz::text::plural;

use super::style::Style;
use crate::error::CommandError;

/// The columns that the gutter and `= help: ` take.
const FOOTER_INDENT: usize = 16;

/// How many notes are kept of a long chain of calls: the first few, and the last.
const MAX_NOTES: usize = 10;

/// Renders an error in full: its code, its message, its location, the marked line, notes and help.
pub(crate) fn render(diagnostic: &Diagnostic, style: Style) -> String {
    let message = style.escape(&diagnostic.message).into_owned();
    let mut group = Group::with_title(Level::ERROR.primary_title(message).id(diagnostic.code.name()));

    let excerpt = diagnostic.location.as_ref().map(|location| Excerpt::new(location, style));
    if let Some(excerpt) = &excerpt {
        let snippet = Snippet::source(&excerpt.text).path(&excerpt.file).line_start(excerpt.line as usize);
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(excerpt.marked.clone())));
    }

    let footer_style = Style { width: style.width.saturating_sub(FOOTER_INDENT), ..style };
    let footer = |text: &str| footer_style.wrap(&style.escape(text), 0).into_owned();
    group = group.elements(notes(diagnostic).iter().map(|note| Level::NOTE.message(footer(note))));
    group = group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(footer(help))));

    let renderer = if style.has_colour { Renderer::styled() } else { Renderer::plain() };
    let min_width = if style.wraps { 40 } else { 100 };
    let rendered = renderer.term_width(style.width.max(min_width)).render(&[group]) + "\n";
    let (title, rest) = rendered.split_once('\n').unwrap_or_default();
    let rendered = format!("{}\n{rest}", style.wrap(title, 2));

    match &excerpt {
        Some(excerpt) => excerpt.correct_column(&rendered),
        None => rendered,
    }
}

/// The line of source that an error marks, escaped for printing.
struct Excerpt {
    file: String,
    line: u32,
    /// The column of the error in the file.
    column: usize,
    text: String,
    /// The bytes of `text` to underline.
    marked: Range<usize>,
}

impl Excerpt {
    fn new(location: &Location, style: Style) -> Excerpt {
        let before = style.escape(&location.excerpt[..location.culprit.start]);
        let culprit = style.escape(&location.excerpt[location.culprit.clone()]);
        let after = style.escape(&location.excerpt[location.culprit.end..]);
        Excerpt {
            file: style.escape(location.file()).into_owned(),
            line: location.line(),
            column: location.column(),
            text: format!("{before}{culprit}{after}"),
            marked: before.len()..before.len() + culprit.len(),
        }
    }

    /// Puts the true column in the `file:line:column` of a rendered error. The renderer counts columns in
    /// the excerpt, which may have been cut or escaped.
    fn correct_column(&self, rendered: &str) -> String {
        let position = |column: usize| format!("{}:{}:{column}\n", self.file, self.line);
        let counted_column = self.text[..self.marked.start].chars().count() + 1;
        rendered.replacen(&position(counted_column), &position(self.column), 1)
    }
}

/// Returns the notes below an error: the values of the variables, and then the callers. A caller that
/// repeats is given once, with a count.
fn notes(diagnostic: &Diagnostic) -> Vec<String> {
    let mut notes: Vec<String> = diagnostic.values.iter().map(|values| format!("with {values}")).collect();
    for repeats in diagnostic.callers.chunk_by(|one, next| one == next) {
        let times = if repeats.len() > 1 { format!(", {} times over", repeats.len()) } else { String::new() };
        notes.push(format!("{}{times}", repeats[0]));
    }

    if notes.len() > MAX_NOTES + 1 {
        notes.splice(MAX_NOTES - 1..notes.len() - 1, [format!("... and {} more", notes.len() - MAX_NOTES)]);
    }
    notes
}

/// Renders only the code, the message and the help, for a line that has just been typed and so need not be
/// shown again.
pub(crate) fn render_one_line(diagnostic: &Diagnostic, style: Style) -> String {
    let code = style.paint(&format!("error[{}]", diagnostic.code), Ink::Bad);
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
    let message = format!("{}{help}", diagnostic.message);

    let line = format!("{code}: {}", style.escape(&message));
    format!("{}\n", style.wrap(&line, 2))
}

/// Renders each diagnostic of `error` in full.
pub(crate) fn render_command_error(error: &CommandError, style: Style) -> String {
    match error {
        CommandError::Syntax(errors) => render_syntax_errors(errors, style),
        CommandError::Input(only) => render(only, style),
    }
}

/// Renders the errors that were kept, and says how many more there are.
fn render_syntax_errors(errors: &SyntaxErrors, style: Style) -> String {
    let shown: Vec<String> = errors.diagnostics().iter().map(|error| render(error, style)).collect();
    let mut text = shown.join("\n");
    if errors.total() > shown.len() {
        let total = errors.total();
        let more = plural(total - shown.len(), "more error");
        text += &format!("\n... and {more}, {total} in all\n");
    }
    text
}

/// Whether a failure is shown with its board, and where. A board is *marked* if it points out where a refused
/// placement went wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FailureLayout {
    /// The error, and then the board.
    Below,
    /// The error, and then the board if it is marked.
    BelowIfMarked,
    /// The board if it is marked, and then the error, which must come last to be seen on a small screen.
    AboveIfMarked,
    /// The board if it is marked, and then the error in one line.
    AboveOneLine,
}

/// Renders a refused statement or a failed check: any syntax errors behind it, the error itself, the values
/// that were compared, and the board.
pub(crate) fn render_failure(failure: &Failure, layout: FailureLayout, style: Style) -> String {
    let mut text = String::new();
    if let Some(errors) = &failure.syntax_errors {
        text += &render_syntax_errors(errors, style);
        text.push('\n');
    }

    let render_error = if layout == FailureLayout::AboveOneLine { render_one_line } else { render };
    text += &render_error(&failure.spelled(&style.card_formatter()), style);
    if let Some(difference) = &failure.difference {
        text += &render_comparison(difference, failure, style);
    }

    let shows_board = layout == FailureLayout::Below || failure.board_mark().is_some();
    let picture = if shows_board { failure.draw(style.draw_options()) } else { None };
    let Some(picture) = picture else { return text };
    let board = style.render_picture(&picture);
    match layout {
        FailureLayout::AboveIfMarked | FailureLayout::AboveOneLine => board + &text,
        FailureLayout::Below | FailureLayout::BelowIfMarked => format!("{text}\n{board}"),
    }
}

/// Renders the expected value above the actual one, with the items that differ in brackets.
fn render_comparison(difference: &Difference, failure: &Failure, style: Style) -> String {
    let Some([mut expected, actual]) = difference.marked_words() else {
        return render_items("actual:  ", &[(difference.actual_text(), false)], Ink::Good, style);
    };

    if difference.relation != Relation::Equal {
        expected.insert(0, (difference.relation.sign().to_owned(), false));
    }
    if failure.is_negated {
        expected.insert(0, ("not".to_owned(), false));
    }
    render_items("expected:", &expected, Ink::Bad, style)
        + &render_items("actual:  ", &actual, Ink::Good, style)
}

/// Renders one side of a comparison. Each item comes with whether it differs from the other side.
fn render_items(label: &str, items: &[(String, bool)], ink: Ink, style: Style) -> String {
    let render_item = |(item, differs): &(String, bool)| {
        if *differs { style.paint(&format!("[{item}]"), ink) } else { style.escape(item).into_owned() }
    };
    let line = format!("  {label} {}", items.iter().map(render_item).collect::<Vec<_>>().join(" "));
    format!("{}\n", style.wrap(&line, label.len() + 3))
}
