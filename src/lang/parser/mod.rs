//! Reads a text line by line, and nests what the grammar gives into a tree.
//!
//! Blocks are put together here, on a stack, so that an error costs only its own statement and a
//! pipe can be answered before its next line has come.

mod advisor;
mod incremental;
mod open_block;

use std::collections::BTreeSet;

use advisor::{Hints, variables_defined_by};
pub use incremental::IncrementalParser;

use super::grammar::{Clause, TokenList, clause, condition, more_cards};
use super::lexer::is_invisible;
use super::tree::{Action, BlockHead, Deal, Statement, StatementKind};
use super::{
    Expected, Keyword, Name, Origin, Span, SyntaxError, SyntaxErrorKind, SyntaxErrors, Token, tokens,
};
use crate::lang::grammar::value;
use crate::lang::parser::open_block::OpenBlock;
use crate::lang::resolver::resolve;
use crate::lang::{Excerpt, Script, TokenKind, Variable, closest};
use crate::text::{MAX_LINE_BYTES, STRAY_BYTE, SourceLine};

const MAX_NESTED_BLOCKS: usize = 16;
/// Keeps the search for a misspelt variable short, however many there are.
const MAX_NAMES_COMPARED: usize = 200;
const TAB_WIDTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Script,
    Load,
    /// A value for a survey to take, whose variables a script sets.
    Measure,
    /// The same, as a condition for a debugger to stop at.
    Condition,
    /// A script that is being edited, whose sound statements are kept beside its errors.
    Draft,
}

#[derive(Clone, Debug)]
pub(crate) struct ScriptParser {
    origin: Origin,
    purpose: Purpose,
    top: Vec<Statement>,
    open: Vec<OpenBlock>,
    /// Open blocks beyond the limit, which are only counted.
    too_deep: usize,
    /// How far the line of the deal that may be continued is indented.
    deal_indent: Option<usize>,
    hints: Hints,
    /// Every `$name` since the last call of `finish`, in the order of the text.
    uses: Vec<Variable>,
    /// The variables that the top level has set, in this text or before it.
    assigned: BTreeSet<Name>,
    /// The variables that faulty lines were meant to set. Using one is no error, so that one slip is one error.
    excused: BTreeSet<Name>,
    allows_any_variable: bool,
    errors: SyntaxErrors,
}

impl ScriptParser {
    pub(crate) fn new(origin: Origin, purpose: Purpose) -> ScriptParser {
        ScriptParser {
            origin,
            purpose,
            top: Vec::new(),
            open: Vec::new(),
            too_deep: 0,
            deal_indent: None,
            hints: Hints::default(),
            uses: Vec::new(),
            assigned: BTreeSet::new(),
            excused: BTreeSet::new(),
            allows_any_variable: false,
            errors: SyntaxErrors::keeping(purpose == Purpose::Draft),
        }
    }

    /// How many blocks are waiting for their `end`.
    pub(crate) fn depth(&self) -> usize {
        self.open.len()
    }

    /// Takes these names as defined by something that ran before this text.
    pub(crate) fn declare<'a>(
        &mut self,
        variables: impl Iterator<Item = &'a Name>,
        procedures: impl Iterator<Item = &'a Name>,
    ) {
        for variable in variables {
            self.assigned.insert(variable.clone());
            self.hints.variables.insert(variable.clone());
        }
        self.hints.procedures.extend(procedures.cloned());
    }

    /// Lets the text use any variable, as what will be set is not known yet.
    pub(crate) fn allowing_any_variable(self) -> ScriptParser {
        ScriptParser { allows_any_variable: true, ..self }
    }

    pub(crate) fn take_errors(&mut self) -> SyntaxErrors {
        std::mem::take(&mut self.errors)
    }

    pub(crate) fn report(&mut self, text: &str, line: u32, error: &SyntaxError) {
        self.errors.push(&self.origin, text, line, error);
    }

    /// Resolves the statements that have been read since the last call, and returns them as a script.
    /// A block that is still open is an error.
    pub(crate) fn finish(&mut self, text: String) -> (Script, SyntaxErrors) {
        self.too_deep = 0;
        while let Some(block) = self.open.last() {
            self.report(&text, block.line, &SyntaxError::new(SyntaxErrorKind::UnclosedBlock, block.span));
            let _ = self.close_block(u32::MAX);
        }
        let statements = std::mem::take(&mut self.top);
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
        self.top.clear();
        self.uses.clear();
        self.open.iter_mut().for_each(|block| block.last_body().clear());
    }

    /// Forgets the statements that have been read since the last call of `finish`, and their errors.
    pub(crate) fn abandon(&mut self) {
        self.drop_statements();
        self.too_deep = 0;
        self.open.clear();
        self.excused.clear();
        self.take_errors();
    }

    /// Reads a line of `text`, or the end of one.
    pub(crate) fn read_line(&mut self, text: &str, line: SourceLine<'_>) {
        let is_in_deal = self.deal_indent.is_some() && indent_of(line.text) > self.deal_indent;
        if !is_in_deal {
            self.deal_indent = None;
        }
        let lexed = split_statements(line, |words| {
            let token_list = TokenList::new(words, line);
            let read = if is_in_deal {
                token_list.read(more_cards).map_err(not_in_deal)
            } else if self.purpose == Purpose::Measure {
                token_list.read(value).map(|value| Clause::Statement(StatementKind::Value(Box::new(value))))
            } else if self.purpose == Purpose::Condition {
                token_list
                    .read(condition)
                    .map(|asked| Clause::Statement(StatementKind::Check(Some(Box::new(asked)))))
            } else {
                token_list.read(clause)
            };
            if !is_in_deal {
                self.deal_indent =
                    begins_deal_of_cards(words, &read).then(|| indent_at(text, line)).flatten();
            }
            self.uses.extend(words.iter().flat_map(Token::variables).cloned());
            self.hints.read_statement(words);
            let is_dropped = read.is_err() || self.open.iter().any(|block| block.head.is_none());
            if is_dropped && keyword_of(words) == Some(Keyword::Let) {
                self.excused.extend(variables_defined_by(words));
            }
            if let Err(mut error) = self.nest(read, words, line.number) {
                error.advice = self.hints.advice(&error, words, text).filter(|_| !is_in_deal);
                self.report(text, line.number, &error);
            }
        });
        self.hints.read_line(line.text);
        match lexed {
            Ok(Some(span)) => {
                self.push(Statement { kind: StatementKind::Comment { is_in_deal }, span, line: line.number })
            }
            Ok(None) => {}
            Err(error) => self.report(text, line.number, &error),
        }
    }
    fn nest(
        &mut self,
        read: Result<Clause, Box<SyntaxError>>,
        words: &[Token<'_>],
        line: u32,
    ) -> Result<(), Box<SyntaxError>> {
        let span = words[0].span.to(words[words.len() - 1].span);
        let misplaced = |kind| Box::new(SyntaxError::new(kind, span));
        match read {
            Ok(Clause::Statement(kind)) => {
                self.allow(&kind).map_err(misplaced)?;
                self.push(Statement { kind, span, line });
                Ok(())
            }
            Ok(Clause::Open(mut head)) => {
                if let BlockHead::Def(definition) = &mut *head {
                    definition.comment = std::mem::take(&mut self.hints.comment);
                }
                self.open_block(Some(*head), words, span, line).map_err(misplaced)
            }
            Ok(Clause::Else(_)) if self.too_deep > 0 => Ok(()),
            Ok(Clause::Else(condition)) => {
                let block = self.open.last_mut().ok_or(SyntaxErrorKind::StrayElse);
                block
                    .and_then(|block| block.add_branch(condition.map(|boxed| *boxed), span, line))
                    .map_err(misplaced)
            }
            Ok(Clause::End) => self.close_block(line).map_err(misplaced),
            // A faulty line still does its part, so that one slip is one error.
            Err(error) => match keyword_of(words) {
                Some(Keyword::For | Keyword::While | Keyword::If | Keyword::Def) => {
                    self.open_block(None, words, span, line)
                }
                Some(Keyword::End) => self.close_block(line),
                _ => Ok(()),
            }
            .map_err(misplaced)
            .and(Err(error)),
        }
    }

    /// Refuses a statement that cannot stand where it does.
    fn allow(&self, kind: &StatementKind) -> Result<(), SyntaxErrorKind> {
        let is_in_loop = || self.open.iter().any(OpenBlock::is_loop);
        let is_in_procedure = || self.open.iter().any(|block| block.keyword == Keyword::Def);
        match kind {
            _ if self.too_deep > 0 => {}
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

    fn open_block(
        &mut self,
        head: Option<BlockHead>,
        words: &[Token<'_>],
        span: Span,
        line: u32,
    ) -> Result<(), SyntaxErrorKind> {
        if self.depth() == MAX_NESTED_BLOCKS {
            self.too_deep += 1;
            return if self.too_deep == 1 { Err(SyntaxErrorKind::BlocksTooDeep) } else { Ok(()) };
        }
        let keyword = keyword_of(words).unwrap_or(Keyword::If);
        self.open.push(OpenBlock { keyword, head, span, line, body: Vec::new(), branches: Vec::new() });
        if keyword == Keyword::Def && self.depth() > 1 { Err(SyntaxErrorKind::DefInBlock) } else { Ok(()) }
    }

    fn close_block(&mut self, end_line: u32) -> Result<(), SyntaxErrorKind> {
        if self.too_deep > 0 {
            self.too_deep -= 1;
            return Ok(());
        }
        let block = self.open.pop().ok_or(SyntaxErrorKind::StrayEnd)?;
        if let Some(statement) = block.close(end_line) {
            self.push(statement);
        }
        Ok(())
    }

    /// Adds a statement to the innermost open block.
    fn push(&mut self, statement: Statement) {
        self.open.last_mut().map_or(&mut self.top, OpenBlock::last_body).push(statement);
    }
}

fn not_in_deal(error: Box<SyntaxError>) -> Box<SyntaxError> {
    match error.kind {
        SyntaxErrorKind::Not(_, word) => {
            Box::new(SyntaxError::new(SyntaxErrorKind::NotCardInDeal(word), error.span))
        }
        _ => error,
    }
}

/// A deal with a faulty card is continued too, or each line below it would be another error.
fn begins_deal_of_cards(words: &[Token<'_>], read: &Result<Clause, Box<SyntaxError>>) -> bool {
    match read {
        Ok(Clause::Statement(StatementKind::Action(Action::Deal(deal)))) => matches!(**deal, Deal::Cards(_)),
        Ok(_) => false,
        Err(error) => words[0].is("deal") && matches!(error.kind, SyntaxErrorKind::Not(Expected::Card, _)),
    }
}

/// Returns the error for a variable that nothing sets, with the nearest of the `settable` names as its fix.
fn unset_variable(variable: &Variable, settable: Option<&BTreeSet<Name>>) -> SyntaxError {
    let candidates = settable.into_iter().flatten().take(MAX_NAMES_COMPARED).map(|name| &**name);
    let meant = closest(variable.name(), candidates).map(Name::from);
    let written = Excerpt::new(&format!("${}", variable.name()));
    SyntaxError::new(SyntaxErrorKind::UnknownVariable(written, meant), variable.span())
}

fn keyword_of(words: &[Token<'_>]) -> Option<Keyword> {
    Some(words[0].command()?.keyword)
}

/// The indent of the whole line of `text` that `line` is the end of.
fn indent_at(text: &str, line: SourceLine<'_>) -> Option<usize> {
    indent_of(&text[text[..line.offset].rfind(['\n', '\r']).map_or(0, |end| end + 1)..])
}

/// The column of a line's first visible character; `None` if it is blank.
fn indent_of(line: &str) -> Option<usize> {
    let mut column = 0;
    for c in line.chars() {
        match c {
            '\t' => column += TAB_WIDTH - column % TAB_WIDTH,
            _ if c.is_whitespace() => column += 1,
            _ if is_invisible(c) => {}
            _ => return Some(column),
        }
    }
    None
}

/// Hands over the words of each statement that has any, and gives the span of the line's comment.
fn split_statements(
    line: SourceLine<'_>,
    mut each: impl FnMut(&[Token<'_>]),
) -> Result<Option<Span>, Box<SyntaxError>> {
    let error = |kind, span| Err(Box::new(SyntaxError::new(kind, span)));
    if line.text.len() > MAX_LINE_BYTES {
        return error(SyntaxErrorKind::LineTooLong, Span::new(line.offset..line.offset));
    }
    let mut words = Vec::with_capacity(8);
    let mut comment = None;
    for token in tokens(line.text, line.offset) {
        match token.kind {
            TokenKind::Comment => comment = Some(token.span),
            _ if !token.raw.is_ascii()
                && let Some(at) = token.raw.find(STRAY_BYTE) =>
            {
                let start = token.span.range().start + at;
                return error(SyntaxErrorKind::StrayBytes, Span::new(start..start + STRAY_BYTE.len_utf8()));
            }
            TokenKind::UnclosedQuote => return error(SyntaxErrorKind::UnclosedQuote, token.span),
            TokenKind::Semicolon if words.is_empty() => {}
            TokenKind::Semicolon => {
                each(&words);
                words.clear();
            }
            _ => words.push(token),
        }
    }
    if !words.is_empty() {
        each(&words);
    }
    Ok(comment)
}
