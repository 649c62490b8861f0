//! Formats whole scripts: arranges the lines that [`Printer`] gives, with indents, comments and blank lines.

use super::Printer;
use crate::accordion::{Card, Table};
use crate::lang::tree::{Action, Block, Deal, Items, Statement, StatementKind};
use crate::lang::{Arg, Origin, Script, SyntaxErrors, spaced};
use crate::text::{check_line_lengths, line_end_of};

const INDENT: &str = "  ";
/// The indent that lines cards up under those that follow `deal `.
const DEAL_INDENT: &str = "     ";
/// The number of cards that fit in 80 columns. A longer deal is wrapped.
const MAX_CARDS_UNWRAPPED: usize = 24;
const CARDS_PER_WRAPPED_LINE: usize = 13;

/// Returns a script in canonical form, or its syntax errors.
///
/// The result has one statement a line, lower-case words, canonical values, indented blocks and wrapped
/// deals. Comments, text and the kind of line end are kept.
pub fn format(origin: &Origin, text: &str) -> Result<String, SyntaxErrors> {
    let script = Script::new(origin.clone(), text.to_owned())?;
    let formatted = format_statements(&script, script.statements(), line_end_of(text));
    // Indenting can take a line over the limit, and then the script is better left as it is.
    Ok(if check_line_lengths(&formatted).is_ok() { formatted } else { text.to_owned() })
}

/// Returns some statements of a script in canonical form, with `line_end` after every line.
pub(crate) fn format_statements(script: &Script, statements: &[Statement], line_end: &str) -> String {
    let mut layout = Layout { script, line_end, text: String::new(), depth: 0, last_line: 0, dealt: None };
    layout.statements(statements);
    if layout.text.is_empty() { layout.text } else { layout.text + line_end }
}

/// The state of formatting a list of statements.
struct Layout<'a> {
    script: &'a Script,
    line_end: &'a str,
    /// The output so far. Its last line has no line end yet, as a comment may follow.
    text: String,
    /// The number of blocks around the current statement.
    depth: usize,
    /// The number of the source line that the last output came from.
    last_line: u32,
    /// The cards of the last deal so far, if they are all known and none is dealt twice.
    dealt: Option<Vec<Card>>,
}

impl Layout<'_> {
    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        let printed = Printer::new(self.script, None).statement(&statement.kind).finish();
        match &statement.kind {
            StatementKind::Comment { is_in_deal } => {
                self.comment(statement, if *is_in_deal { DEAL_INDENT } else { "" })
            }
            StatementKind::Action(Action::Deal(deal)) => match &**deal {
                Deal::Cards(cards) => {
                    self.dealt = Some(Vec::new());
                    self.cards(statement.line, "deal ", cards, &printed["deal ".len()..]);
                }
                _ => self.push(statement.line, &printed),
            },
            StatementKind::Action(Action::DealContinuation(cards)) => {
                self.cards(statement.line, DEAL_INDENT, cards, &printed)
            }
            StatementKind::Block(block) => {
                self.push(statement.line, &printed);
                self.block(block);
            }
            _ => self.push(statement.line, &printed),
        }
    }

    /// Writes everything after a block's first line: its body, its branches and its `end`.
    fn block(&mut self, block: &Block) {
        self.indented(&block.body);
        for branch in &block.branches {
            self.push(
                branch.line,
                &Printer::new(self.script, None).branch(branch.condition.as_ref()).finish(),
            );
            self.indented(&branch.body);
        }
        self.push(block.end_line, "end");
    }

    fn indented(&mut self, body: &[Statement]) {
        self.depth += 1;
        self.statements(body);
        self.depth -= 1;
    }

    /// Writes one line of a deal after `prefix`, and wraps it if it is long. `printed` is its cards on one
    /// line.
    fn cards(&mut self, line: u32, mut prefix: &str, cards: &Arg<Items<Card>>, printed: &str) {
        let cards: Vec<Card> = match cards {
            Arg::Written(cards) => cards.value.iter().map(|card| card.value).collect(),
            Arg::Deferred(_) => Vec::new(),
        };
        let dealt =
            self.dealt.take().filter(|_| !cards.is_empty()).map(|dealt| [&dealt[..], &cards].concat());
        self.dealt = dealt.filter(|dealt| Table::new(dealt).is_ok());

        // Wrapping a line that will be refused would let a part of it through.
        if cards.len() <= MAX_CARDS_UNWRAPPED || self.dealt.is_none() {
            return self.push(line, &format!("{prefix}{printed}"));
        }
        for row in cards.chunks(CARDS_PER_WRAPPED_LINE) {
            self.push(line, &format!("{prefix}{}", spaced(row)));
            prefix = DEAL_INDENT;
        }
    }

    /// Writes a comment, which stays at the end of its line if it followed a statement there.
    /// On a line of its own, it gets the extra `indent`.
    fn comment(&mut self, statement: &Statement, indent: &str) {
        let comment = statement.span.slice(self.script.text()).trim_end();
        if statement.line == self.last_line {
            self.text.extend(["  ", comment]);
        } else {
            self.push(statement.line, &format!("{indent}{comment}"));
        }
    }

    /// Starts a new line of output. Any number of blank lines above it in the source becomes one.
    fn push(&mut self, source_line: u32, line: &str) {
        if !self.text.is_empty() {
            self.text += &self.line_end.repeat(if source_line > self.last_line + 1 { 2 } else { 1 });
        }
        self.text.extend([&INDENT.repeat(self.depth), line]);
        self.last_line = source_line;
    }
}
