//! Reads a script line by line, and keeps what spans lines: open loops and an open deal.

use smallvec::SmallVec;

use super::statement::statement;
use super::template::parse_bound;
use super::{Mark, Parse, Words};
use crate::lang::lexer::is_invisible;
use crate::lang::mistake::{Excerpt, Mistake, Wanted};
use crate::lang::{Action, Bound, Check, Expected, Kind, Span, Statement, SyntaxError, Token, Word, tokens};
use crate::text::{Line, MAX_LINE_BYTES};

const MOST_NESTED_LOOPS: usize = 16;
const TAB_WIDTH: usize = 8;

/// A template is sound if it parses with one of these for every variable. A point takes two digits.
const TRIAL_VALUES: [u64; 2] = [1, 11];

pub(crate) enum Parsed<'a> {
    /// The marks are there only if they were asked for.
    Statement(Statement, &'a [Mark]),
    Comment {
        line: u32,
        span: Span,
        is_in_deal: bool,
    },
    /// A line's number, and what is wrong on it.
    Error(u32, SyntaxError),
}

#[derive(Clone, Debug)]
struct OpenLoop {
    variable: Box<str>,
    line: u32,
    span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LineParser {
    is_loading: bool,
    marks: Option<Vec<Mark>>,
    loops: Vec<OpenLoop>,
    /// Open loops beyond the limit, which are only counted.
    loops_too_deep: usize,
    /// How far the line of the deal that may be continued is indented.
    deal_indent: Option<usize>,
}

impl LineParser {
    pub(crate) fn for_load() -> LineParser {
        LineParser { is_loading: true, ..LineParser::default() }
    }

    pub(crate) fn with_marks() -> LineParser {
        LineParser { marks: Some(Vec::new()), ..LineParser::default() }
    }

    pub(crate) fn is_in_loop(&self) -> bool {
        !self.loops.is_empty()
    }

    /// Parses these lines, after which no loop may be open.
    pub(crate) fn parse_to_end<'a>(
        &mut self,
        lines: impl Iterator<Item = Line<'a>>,
        mut emit: impl FnMut(Parsed<'_>),
    ) {
        lines.for_each(|line| self.parse_line(line, &mut emit));
        self.loops_too_deep = 0;
        for open in self.loops.drain(..) {
            emit(Parsed::Error(open.line, SyntaxError::new(Mistake::UnclosedLoop, open.span)));
        }
    }

    pub(crate) fn parse_line(&mut self, line: Line<'_>, emit: &mut impl FnMut(Parsed<'_>)) {
        let is_in_deal = self.deal_indent.is_some() && indent_of(line.text) > self.deal_indent;
        if !is_in_deal {
            self.deal_indent = None;
        }
        let lexed = split_statements(line, |words| {
            if let Some(marks) = &mut self.marks {
                marks.clear();
            }
            let span = words[0].span.to(words[words.len() - 1].span);
            let kind =
                if is_in_deal { self.more_cards(words, line) } else { self.statement(words, line, span) };
            if !is_in_deal {
                self.deal_indent = begins_deal_of_cards(words, &kind).then(|| indent_of(line.text)).flatten();
            }
            emit(match kind {
                Ok(kind) => {
                    let marks = self.marks.as_deref().unwrap_or_default();
                    Parsed::Statement(Statement { kind, span, line: line.number }, marks)
                }
                Err(error) => Parsed::Error(line.number, error),
            });
        });
        match lexed {
            Ok(Some(span)) => emit(Parsed::Comment { line: line.number, span, is_in_deal }),
            Ok(None) => {}
            Err(error) => emit(Parsed::Error(line.number, error)),
        }
    }

    fn more_cards(&mut self, words: &[Word<'_>], line: Line<'_>) -> Parse<Kind> {
        match Words::new(words, line, self.marks.as_mut()).values(Wanted::Card) {
            Ok(cards) => Ok(Kind::Action(Action::DealMore(cards.into()))),
            Err(SyntaxError { mistake: Mistake::Not(_, word), span, .. }) => {
                Err(SyntaxError::new(Mistake::NotCardInDeal(word), span))
            }
            Err(error) => Err(error),
        }
    }

    fn statement(&mut self, words: &[Word<'_>], line: Line<'_>, span: Span) -> Parse<Kind> {
        let error = |mistake| Err(SyntaxError::new(mistake, span));
        if words[0].is("for") {
            return self.open_loop(words, line, span);
        }
        let is_template =
            self.is_in_loop() && words.iter().filter_map(Word::variable).any(|name| self.is_in_scope(name));
        let kind = match is_template {
            true => self.try_template(words, line),
            false => statement(&mut Words::new(words, line, self.marks.as_mut())),
        };
        // Even a faulty `end` closes its loop, so that one mistake is one error.
        if words[0].is("end") && !self.close_loop() {
            return error(Mistake::StrayEnd);
        }
        match kind? {
            Kind::Test(_) if self.is_in_loop() => error(Mistake::TestInLoop),
            Kind::Test(_) if self.is_loading => error(Mistake::TestInLoad),
            Kind::Check(check) if self.is_in_loop() && is_blank(&check) => error(Mistake::BlankInLoop),
            _ if is_template => Ok(Kind::Template),
            kind => Ok(kind),
        }
    }

    fn is_in_scope(&self, name: &str) -> bool {
        self.loops.iter().any(|open| *open.variable == *name)
    }

    fn try_template(&mut self, words: &[Word<'_>], line: Line<'_>) -> Parse<Kind> {
        let mut marks = self.marks.take();
        let mut attempt = |value| {
            marks.iter_mut().for_each(Vec::clear);
            let variables = |name: &str| self.is_in_scope(name).then_some(value);
            parse_bound(words.to_vec(), line, &variables, marks.as_mut())
        };
        let kind = attempt(TRIAL_VALUES[0]).or_else(|first| attempt(TRIAL_VALUES[1]).map_err(|_| first));
        self.marks = marks;
        kind
    }

    /// Even a faulty `for` opens a loop.
    fn open_loop(&mut self, words: &[Word<'_>], line: Line<'_>, span: Span) -> Parse<Kind> {
        let mut kind = statement(&mut Words::new(words, line, self.marks.as_mut()));
        if let Ok(Kind::For(head)) = &kind {
            let unknown = [head.range.start(), head.range.end()].into_iter().find_map(|bound| match bound {
                Bound::Variable(name) if !self.is_in_scope(name) => Some(Excerpt::new(&format!("${name}"))),
                _ => None,
            });
            if let Some(name) = unknown {
                kind = Err(SyntaxError::new(Mistake::UnknownVariable(name), head.range_span));
            }
        }
        if self.loops.len() < MOST_NESTED_LOOPS {
            let variable = words.get(1).map_or("", |word| &word.text).into();
            self.loops.push(OpenLoop { variable, line: line.number, span });
        } else {
            self.loops_too_deep += 1;
            if self.loops_too_deep == 1 {
                kind = Err(SyntaxError::new(Mistake::LoopsTooDeep, span));
            }
        }
        kind
    }

    fn close_loop(&mut self) -> bool {
        if self.loops_too_deep == 0 {
            return self.loops.pop().is_some();
        }
        self.loops_too_deep -= 1;
        true
    }
}

/// A deal with a faulty card is continued too, or each line below it would be another error.
fn begins_deal_of_cards(words: &[Word<'_>], kind: &Parse<Kind>) -> bool {
    match kind {
        Ok(kind) => matches!(kind, Kind::Action(Action::DealCards(_))),
        Err(error) => words[0].is("deal") && matches!(error.mistake, Mistake::Not(Wanted::Card, _)),
    }
}

fn is_blank(check: &Check) -> bool {
    matches!(check, Check::Compare(comparison) if comparison.expected == Expected::Blank)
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
pub(in crate::lang) fn split_statements(
    line: Line<'_>,
    mut each: impl FnMut(&[Word<'_>]),
) -> Parse<Option<Span>> {
    if line.text.len() > MAX_LINE_BYTES {
        return Err(SyntaxError::new(Mistake::LineTooLong, Span::new(line.offset..line.offset)));
    }
    let mut words = SmallVec::<[Word<'_>; 8]>::new();
    let mut comment = None;
    for token in tokens(line.text, line.offset) {
        match token {
            Token::Word(word) => words.push(word),
            Token::Semicolon(_) if words.is_empty() => {}
            Token::Semicolon(_) => {
                each(&words);
                words.clear();
            }
            Token::Comment(span) => comment = Some(span),
            Token::Unclosed(span) => return Err(SyntaxError::new(Mistake::UnclosedQuote, span)),
        }
    }
    if !words.is_empty() {
        each(&words);
    }
    Ok(comment)
}

/// The words of a text that may hold nothing else.
pub(super) fn only_words(line: Line<'_>) -> Parse<Vec<Word<'_>>> {
    let word = |token| match token {
        Token::Word(word) => Ok(word),
        Token::Semicolon(span) | Token::Comment(span) | Token::Unclosed(span) => {
            let stray = line.text.get(span.range().start - line.offset..).unwrap_or_default();
            Err(SyntaxError::new(Mistake::Extra(Excerpt::new(stray)), span))
        }
    };
    tokens(line.text, line.offset).map(word).collect()
}
