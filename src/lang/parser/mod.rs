//! Parses a text line by line, and nests the statements that the grammar gives into a tree.
//!
//! Blocks are assembled here, on a stack, and not in the grammar. An error therefore costs only its own
//! statement, and a pipe can be answered before its next line has come.
//!
//! [`ScriptParser`] does the work. `line` splits a line into statements, `open_block` is an entry of the
//! stack, and `advisor` suggests fixes. [`IncrementalParser`] wraps it all for text that arrives a line at a
//! time.

mod advisor;
mod incremental;
mod line;
mod open_block;

use std::collections::BTreeSet;

use advisor::{Advisor, variables_defined_by};
pub use incremental::IncrementalParser;
use line::{indent_at, indent_of, split_statements};
use open_block::OpenBlock;

use super::grammar::{Clause, TokenList, clause, condition, deal_continuation, value};
use super::resolver::resolve;
use super::tree::{Action, BlockHead, Deal, Statement, StatementKind};
use super::{
    Excerpt, Expected, Keyword, Name, Origin, Script, Span, SyntaxError, SyntaxErrorKind, SyntaxErrors,
    Token, Variable, closest,
};
use crate::text::SourceLine;

const MAX_BLOCK_DEPTH: usize = 16;
/// The number of names that a misspelt variable is compared with, which keeps the search for it short.
const MAX_NAMES_COMPARED: usize = 200;

/// The use that a text is parsed for, which decides what it may contain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// An ordinary script.
    Script,
    /// A file for `load`, which cannot contain `test`.
    Load,
    /// An expression for a survey to evaluate, whose variables another script sets.
    Measure,
    /// A condition for a debugger to stop at, whose variables another script sets.
    Condition,
    /// A script that is being edited, whose valid statements are kept beside its errors.
    Draft,
}

/// The way that a line is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    /// An ordinary line.
    Statements,
    /// An indented line under a deal of cards, which holds only more cards.
    DealContinuation,
}

/// A parser that is given lines with [`ScriptParser::read_line`], and collects their statements and errors
/// until [`ScriptParser::finish`]. It may then be given more.
#[derive(Clone, Debug)]
pub(crate) struct ScriptParser {
    origin: Origin,
    purpose: Purpose,
    /// The finished statements that are outside any block.
    top_level: Vec<Statement>,
    /// The blocks that are waiting for their `end`, the innermost last.
    open_blocks: Vec<OpenBlock>,
    /// The number of open blocks beyond [`MAX_BLOCK_DEPTH`], which are only counted.
    excess_depth: usize,
    /// The indent of the line that dealt cards, while further-indented lines may still continue that deal.
    deal_indent: Option<usize>,
    advisor: Advisor,
    /// Every `$name` since the last call of `finish`, in the order of the text.
    uses: Vec<Variable>,
    /// The variables that the top level has set, in this text or before it.
    assigned: BTreeSet<Name>,
    /// The variables that faulty lines were meant to set. Using one is no error, so that one mistake gives
    /// one error.
    excused: BTreeSet<Name>,
    allows_any_variable: bool,
    errors: SyntaxErrors,
}

impl ScriptParser {
    pub(crate) fn new(origin: Origin, purpose: Purpose) -> ScriptParser {
        ScriptParser {
            origin,
            purpose,
            top_level: Vec::new(),
            open_blocks: Vec::new(),
            excess_depth: 0,
            deal_indent: None,
            advisor: Advisor::default(),
            uses: Vec::new(),
            assigned: BTreeSet::new(),
            excused: BTreeSet::new(),
            allows_any_variable: false,
            errors: if purpose == Purpose::Draft {
                SyntaxErrors::for_editor()
            } else {
                SyntaxErrors::default()
            },
        }
    }

    /// Returns the number of blocks that are waiting for their `end`.
    pub(crate) fn depth(&self) -> usize {
        self.open_blocks.len()
    }

    /// Treats these names as defined by something that ran before this text.
    pub(crate) fn declare<'a>(
        &mut self,
        variables: impl Iterator<Item = &'a Name>,
        procedures: impl Iterator<Item = &'a Name>,
    ) {
        for variable in variables {
            self.assigned.insert(variable.clone());
            self.advisor.variables.insert(variable.clone());
        }
        self.advisor.procedures.extend(procedures.cloned());
    }

    /// Lets the text use any variable, as what will be set is not known yet.
    pub(crate) fn allowing_any_variable(self) -> ScriptParser {
        ScriptParser { allows_any_variable: true, ..self }
    }

    pub(crate) fn take_errors(&mut self) -> SyntaxErrors {
        std::mem::take(&mut self.errors)
    }

    /// Records an error on the line of `text` with this number.
    pub(crate) fn report(&mut self, text: &str, line: u32, error: &SyntaxError) {
        self.errors.push(&self.origin, text, line, error);
    }

    /// Resolves the statements that have been read since the last call, and returns them as a script.
    /// A block that is still open is an error.
    pub(crate) fn finish(&mut self, text: String) -> (Script, SyntaxErrors) {
        self.excess_depth = 0;
        while let Some(block) = self.open_blocks.last() {
            self.report(&text, block.line, &SyntaxError::new(SyntaxErrorKind::UnclosedBlock, block.span));
            let _ = self.close_block(u32::MAX);
        }
        let statements = std::mem::take(&mut self.top_level);
        let uses = std::mem::take(&mut self.uses);

        let mut report_unset = |variable: &Variable, line: u32, settable: &BTreeSet<Name>| {
            if !self.allows_any_variable && !self.excused.contains(variable.name()) {
                let settable = self.errors.would_keep(line).then_some(settable);
                self.errors.push(&self.origin, &text, line, &unset_variable(variable, settable));
            }
        };
        let sections = resolve(&statements, &uses, &mut self.assigned, &mut report_unset);
        self.excused.clear();
        (Script::from_parts(self.origin.clone(), text, statements, uses, sections), self.take_errors())
    }

    /// Frees the statements of a block that will never run, while its `end` is still awaited.
    pub(crate) fn drop_statements(&mut self) {
        self.top_level.clear();
        self.uses.clear();
        self.open_blocks.iter_mut().for_each(|block| block.last_body().clear());
    }

    /// Forgets the statements that have been read since the last call of `finish`, and their errors.
    pub(crate) fn abandon(&mut self) {
        self.drop_statements();
        self.excess_depth = 0;
        self.open_blocks.clear();
        self.excused.clear();
        self.take_errors();
    }

    /// Parses the statements of one line, whose offset lies in `text`. `line` may be only the end of a line.
    pub(crate) fn read_line(&mut self, text: &str, line: SourceLine<'_>) {
        let is_in_deal = self.deal_indent.is_some() && indent_of(line.text) > self.deal_indent;
        if !is_in_deal {
            self.deal_indent = None;
        }

        let line_kind = if is_in_deal { LineKind::DealContinuation } else { LineKind::Statements };
        let comment = split_statements(line, |words| self.read_statement(text, line, line_kind, words));
        self.advisor.read_line(line.text);

        match comment {
            Ok(Some(span)) => {
                self.push(Statement { kind: StatementKind::Comment { is_in_deal }, span, line: line.number })
            }
            Ok(None) => {}
            Err(error) => self.report(text, line.number, &error),
        }
    }

    /// Parses one statement, and adds it to the tree or reports its error.
    fn read_statement(&mut self, text: &str, line: SourceLine<'_>, line_kind: LineKind, words: &[Token<'_>]) {
        let parsed = self.parse_clause(words, line, line_kind);
        if line_kind == LineKind::Statements {
            self.deal_indent =
                if begins_deal_of_cards(words, &parsed) { indent_at(text, line) } else { None };
        }

        self.uses.extend(words.iter().flat_map(Token::variables).cloned());
        self.advisor.read_statement(words);
        let is_dropped = parsed.is_err() || self.open_blocks.iter().any(|block| block.head.is_none());
        if is_dropped && keyword_of(words) == Some(Keyword::Let) {
            self.excused.extend(variables_defined_by(words));
        }

        if let Err(mut error) = self.nest(parsed, words, line.number) {
            error.advice = match line_kind {
                LineKind::Statements => self.advisor.advice(&error, words, text),
                LineKind::DealContinuation => None,
            };
            self.report(text, line.number, &error);
        }
    }

    /// Parses one statement's words with the rule that suits the line and the parser's purpose.
    fn parse_clause(
        &self,
        words: &[Token<'_>],
        line: SourceLine<'_>,
        line_kind: LineKind,
    ) -> Result<Clause, Box<SyntaxError>> {
        let token_list = TokenList::new(words, line);
        if line_kind == LineKind::DealContinuation {
            return token_list.parse_all(deal_continuation).map_err(as_deal_error);
        }
        match self.purpose {
            Purpose::Measure => {
                let measure = token_list.parse_all(value)?;
                Ok(Clause::Statement(StatementKind::Value(Box::new(measure))))
            }
            Purpose::Condition => {
                let condition = token_list.parse_all(condition)?;
                Ok(Clause::Statement(StatementKind::Check(Some(Box::new(condition)))))
            }
            Purpose::Script | Purpose::Load | Purpose::Draft => token_list.parse_all(clause),
        }
    }

    /// Adds a clause to the tree, opening or closing a block as it requires. Returns the clause's own error,
    /// or an error if it cannot stand where it does.
    fn nest(
        &mut self,
        parsed: Result<Clause, Box<SyntaxError>>,
        words: &[Token<'_>],
        line: u32,
    ) -> Result<(), Box<SyntaxError>> {
        let span = words[0].span.through(words[words.len() - 1].span);
        let misplaced = |kind| Box::new(SyntaxError::new(kind, span));
        match parsed {
            Ok(Clause::Statement(kind)) => {
                self.check_placement(&kind).map_err(misplaced)?;
                self.push(Statement { kind, span, line });
                Ok(())
            }
            Ok(Clause::BlockHead(mut head)) => {
                if let BlockHead::Def(definition) = &mut *head {
                    definition.comment = std::mem::take(&mut self.advisor.comment);
                }
                self.open_block(Some(*head), words, span, line).map_err(misplaced)
            }
            Ok(Clause::Else(_)) if self.excess_depth > 0 => Ok(()),
            Ok(Clause::Else(condition)) => {
                let block =
                    self.open_blocks.last_mut().ok_or(SyntaxErrorKind::StrayElse).map_err(misplaced)?;
                block.add_branch(condition.map(|boxed| *boxed), span, line).map_err(misplaced)
            }
            Ok(Clause::End) => self.close_block(line).map_err(misplaced),
            Err(error) => {
                // A faulty line still opens or closes its block, so that one mistake gives one error.
                match keyword_of(words) {
                    Some(Keyword::For | Keyword::While | Keyword::If | Keyword::Def) => {
                        self.open_block(None, words, span, line).map_err(misplaced)?;
                    }
                    Some(Keyword::End) => self.close_block(line).map_err(misplaced)?,
                    _ => {}
                }
                Err(error)
            }
        }
    }

    /// Fails if a statement cannot stand where it does, as `break` cannot outside a loop.
    fn check_placement(&self, kind: &StatementKind) -> Result<(), SyntaxErrorKind> {
        let is_in_loop = || self.open_blocks.iter().any(OpenBlock::is_loop);
        let is_in_procedure = || self.open_blocks.iter().any(|block| block.keyword == Keyword::Def);
        match kind {
            _ if self.excess_depth > 0 => {}
            StatementKind::Test(_) if self.depth() > 0 => return Err(SyntaxErrorKind::TestInBlock),
            StatementKind::Test(_) if self.purpose == Purpose::Load => {
                return Err(SyntaxErrorKind::TestInLoad);
            }
            StatementKind::Check(Some(condition))
                if condition.is_blank() && (is_in_loop() || is_in_procedure()) =>
            {
                return Err(SyntaxErrorKind::BlankInLoop);
            }
            StatementKind::Break if !is_in_loop() => return Err(SyntaxErrorKind::StrayBreak),
            StatementKind::Continue if !is_in_loop() => return Err(SyntaxErrorKind::StrayContinue),
            StatementKind::Return(_) if !is_in_procedure() => return Err(SyntaxErrorKind::StrayReturn),
            _ => {}
        }
        Ok(())
    }

    /// Pushes a block onto the stack. `head` is `None` if its first line did not parse. Even after an error,
    /// the block still awaits its `end`.
    fn open_block(
        &mut self,
        head: Option<BlockHead>,
        words: &[Token<'_>],
        span: Span,
        line: u32,
    ) -> Result<(), SyntaxErrorKind> {
        if self.depth() == MAX_BLOCK_DEPTH {
            self.excess_depth += 1;
            return if self.excess_depth == 1 { Err(SyntaxErrorKind::BlocksTooDeep) } else { Ok(()) };
        }
        let keyword = keyword_of(words).unwrap_or(Keyword::If);
        self.open_blocks.push(OpenBlock {
            keyword,
            head,
            span,
            line,
            body: Vec::new(),
            branches: Vec::new(),
        });
        if keyword == Keyword::Def && self.depth() > 1 { Err(SyntaxErrorKind::DefInBlock) } else { Ok(()) }
    }

    /// Pops the innermost block, and adds it to the one around it or to the top level.
    fn close_block(&mut self, end_line: u32) -> Result<(), SyntaxErrorKind> {
        if self.excess_depth > 0 {
            self.excess_depth -= 1;
            return Ok(());
        }
        let block = self.open_blocks.pop().ok_or(SyntaxErrorKind::StrayEnd)?;
        if let Some(statement) = block.close(end_line) {
            self.push(statement);
        }
        Ok(())
    }

    /// Adds a statement to the innermost open block, or to the top level.
    fn push(&mut self, statement: Statement) {
        self.open_blocks.last_mut().map_or(&mut self.top_level, OpenBlock::last_body).push(statement);
    }
}

/// Rewords "not a card" to explain that the indented line was read as part of a deal.
fn as_deal_error(error: Box<SyntaxError>) -> Box<SyntaxError> {
    match error.kind {
        SyntaxErrorKind::Unexpected(_, word) => {
            Box::new(SyntaxError::new(SyntaxErrorKind::NotCardInDeal(word), error.span))
        }
        _ => error,
    }
}

/// Returns whether indented lines may continue this statement with more cards. A deal with a faulty card
/// counts too, or each line below it would be another error.
fn begins_deal_of_cards(words: &[Token<'_>], parsed: &Result<Clause, Box<SyntaxError>>) -> bool {
    match parsed {
        Ok(Clause::Statement(StatementKind::Action(Action::Deal(deal)))) => matches!(**deal, Deal::Cards(_)),
        Ok(_) => false,
        Err(error) => {
            words[0].is("deal") && matches!(error.kind, SyntaxErrorKind::Unexpected(Expected::Card, _))
        }
    }
}

/// Returns the error for a variable that nothing sets, with the nearest of the `settable` names as its fix.
fn unset_variable(variable: &Variable, settable: Option<&BTreeSet<Name>>) -> SyntaxError {
    let candidates = settable.into_iter().flatten().take(MAX_NAMES_COMPARED).map(|name| &**name);
    let meant = closest(variable.name(), candidates).map(Name::from);
    let written = Excerpt::new(&format!("${}", variable.name()));
    SyntaxError::new(SyntaxErrorKind::UnknownVariable(written, meant), variable.span())
}

/// Returns the keyword of the command that a statement begins with, if any.
fn keyword_of(words: &[Token<'_>]) -> Option<Keyword> {
    Some(words[0].command()?.keyword)
}
