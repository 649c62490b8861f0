//! Writes a script in canonical form.

use super::{Action, Kind, LineParser, Mark, Origin, Parsed, Script, Span, Statement, SyntaxErrors, spaced};
use crate::accordion::{Card, Table};
use crate::text::lines;

const INDENT: &str = "  ";
/// Lines the cards up under those that follow `deal `.
const DEAL_INDENT: &str = "     ";
/// As many as fit in 80 columns.
const MOST_CARDS_UNWRAPPED: usize = 24;
const CARDS_PER_WRAPPED_LINE: usize = 13;

/// One statement a line, lower-case words, canonical values, indented loops and wrapped deals.
/// Comments, text and the kind of line end are kept.
pub(crate) fn format(origin: &Origin, text: &str) -> Result<String, SyntaxErrors> {
    Script::new(origin.clone(), text.to_owned())?;
    let mut formatter = Formatter { text, lines: Vec::new(), depth: 0, last_line: 0, dealt: Vec::new() };
    LineParser::with_marks().parse_to_end(lines(text), |parsed| match parsed {
        Parsed::Statement(statement, marks) => formatter.statement(&statement, marks),
        Parsed::Comment { line, span, is_in_deal } => formatter.comment(line, span, is_in_deal),
        Parsed::Error(..) => {}
    });
    let line_end = match text.find(['\r', '\n']).map(|end| &text[end..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };
    let formatted: String = formatter.lines.iter().flat_map(|line| [line, line_end]).collect();
    // Indenting can take a line over the limit, and then the script is better left as it is.
    Ok(Script::new(origin.clone(), formatted).map_or_else(|_| text.to_owned(), |script| script.text))
}

struct Formatter<'a> {
    text: &'a str,
    lines: Vec<String>,
    depth: usize,
    /// The number of the source line that the last output came from.
    last_line: u32,
    /// The cards of the last deal so far.
    dealt: Vec<Card>,
}

impl Formatter<'_> {
    fn statement(&mut self, statement: &Statement, marks: &[Mark]) {
        self.keep_gap_before(statement.line);
        match &statement.kind {
            Kind::Action(Action::DealCards(cards)) => {
                self.dealt.clear();
                self.cards("deal ", cards);
            }
            Kind::Action(Action::DealMore(cards)) => self.cards(DEAL_INDENT, cards),
            kind => {
                self.depth -= usize::from(*kind == Kind::End);
                let words: Vec<&str> = marks.iter().map(|mark| mark.canonical.as_str()).collect();
                self.push(&words.join(" "));
                self.depth += usize::from(matches!(kind, Kind::For(_)));
            }
        }
    }

    fn cards(&mut self, mut lead: &str, cards: &[Card]) {
        self.dealt.extend(cards.iter().take(53_usize.saturating_sub(self.dealt.len())));
        // Wrapping a line that will be refused would let a part of it through.
        let wraps = cards.len() > MOST_CARDS_UNWRAPPED && Table::new(&self.dealt).is_ok();
        for row in cards.chunks(if wraps { CARDS_PER_WRAPPED_LINE } else { usize::MAX }) {
            self.push(&format!("{lead}{}", spaced(row)));
            lead = DEAL_INDENT;
        }
    }

    fn comment(&mut self, line: u32, span: Span, is_in_deal: bool) {
        let comment = span.of(self.text).trim_end();
        match self.lines.last_mut() {
            Some(statement) if line == self.last_line => statement.extend(["  ", comment]),
            _ => {
                self.keep_gap_before(line);
                self.push(&format!("{}{comment}", if is_in_deal { DEAL_INDENT } else { "" }));
            }
        }
    }

    /// Any number of blank lines becomes one.
    fn keep_gap_before(&mut self, line: u32) {
        if line > self.last_line + 1 && !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        self.last_line = line;
    }

    fn push(&mut self, line: &str) {
        self.lines.push(INDENT.repeat(self.depth) + line);
    }
}
