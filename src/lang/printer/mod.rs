//! Turns the syntax tree back into text, in canonical form.
//!
//! [`Printer`] prints one statement or expression on one line. `layout` arranges such lines into a script,
//! and `spelling` normalises single words.

mod layout;
mod spelling;

use std::fmt::Display;

pub use layout::format;
pub(crate) use layout::format_statements;
use spelling::Spelling;
pub(crate) use spelling::{quoted, quoted_if_needed};

use crate::lang::lexer::{is_invisible, is_quote, strip_chars, tokens};
use crate::lang::tree::{
    Action, BlockHead, Bound, Call, Comparison, Condition, Coordinates, Deal, Definition, Expression, Fails,
    HelpWord, Items, Objective, ObjectiveChoice, Print, QueryArgument, Sequence, StatementKind,
};
use crate::lang::{
    Arg, Computed, Existing, Kind, Phrase, Query, Script, Span, Spanned, TextArg, Variable, Variables,
    WordKind, is_separator,
};
use crate::text::MAX_LINE_BYTES;

/// A builder of one line. Each method appends a node of the tree, and [`Printer::finish`] returns the line.
pub(crate) struct Printer<'a> {
    /// The script that the spans lie in.
    script: &'a Script,
    /// The values to print in place of variables. With `None`, variables are printed as written.
    values: Option<Variables<'a>>,
    /// The values to print in place of bracketed arguments.
    computed: &'a Computed,
    line: String,
    /// Whether the next word follows the last with no space.
    omit_next_space: bool,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(script: &'a Script, values: Option<Variables<'a>>) -> Printer<'a> {
        Printer { script, values, computed: &[], line: String::new(), omit_next_space: false }
    }

    /// Returns a printer that also puts the values of bracketed arguments in their place.
    pub(crate) fn with_computed(self, computed: &'a Computed) -> Printer<'a> {
        Printer { computed, ..self }
    }

    /// Returns the line, and leaves the printer empty.
    pub(crate) fn finish(&mut self) -> String {
        std::mem::take(&mut self.line)
    }

    /// Appends a word, with a space before it where one is needed. An empty word adds nothing.
    fn write(&mut self, word: impl Display) -> &mut Self {
        let word = word.to_string();
        if !word.is_empty() && !self.line.is_empty() {
            if !self.omit_next_space {
                self.line.push(' ');
            }
            self.omit_next_space = false;
        }
        self.line += &word;
        self
    }

    /// Appends the source text at `span` unchanged, except for any values that replace its variables.
    fn verbatim(&mut self, span: Span) -> &mut Self {
        match self.values {
            Some(values) => self.write(self.script.text_with_values(span, values)),
            None => self.write(span.slice(self.script.text())),
        }
    }

    /// Appends the word at `span` in its canonical spelling.
    fn respelled(&mut self, span: Span, spelling: Spelling) -> &mut Self {
        self.write(spelling.apply(&strip_chars(span.slice(self.script.text()), is_invisible)))
    }

    /// Appends a phrase. Words with quotes or variables are not respelled.
    fn phrase(&mut self, phrase: &Phrase, spelling: Spelling) -> &mut Self {
        for word in &phrase.0 {
            let is_quoted = word.span.slice(self.script.text()).starts_with(is_quote);
            if let WordKind::Computed(expression) = &word.kind {
                match word.computed(self.computed) {
                    Some(value) => self.write(value.written()),
                    None => self.expression(expression, None),
                }
            } else if is_quoted || word.variables().next().is_some() {
                self.verbatim(word.span)
            } else {
                self.respelled(word.span, spelling)
            };
        }
        self
    }

    /// Appends an argument of one word.
    fn argument<T>(&mut self, argument: &Arg<T>, spelling: Spelling) -> &mut Self {
        match argument {
            Arg::Written(written) => self.respelled(written.span, spelling),
            Arg::Deferred(deferred) => self.phrase(&deferred.value, spelling),
        }
    }

    /// Appends `prefix` and the argument, or nothing if there is no argument.
    fn optional<T>(&mut self, prefix: &str, argument: Option<&Arg<T>>) -> &mut Self {
        match argument {
            Some(argument) => self.write(prefix).argument(argument, Spelling::Notation),
            None => self,
        }
    }

    fn list<T: Display>(&mut self, list: &Arg<Items<T>>, spelling: Spelling) -> &mut Self {
        match list {
            Arg::Written(items) => self.items(&items.value),
            Arg::Deferred(deferred) => self.phrase(&deferred.value, spelling),
        }
    }

    /// Appends parsed items. Those that were written joined, as in `b00We01S`, stay joined.
    fn items<T: Display>(&mut self, items: &[Spanned<T>]) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            self.omit_next_space = index > 0 && items[index - 1].span.range().end >= item.span.range().start;
            self.write(&item.value);
        }
        self
    }

    /// Appends a text as it is written, or with its variables' values and whatever quotes those need.
    fn text(&mut self, text: &TextArg) -> &mut Self {
        if let (Arg::Deferred(deferred), Some(values)) = (text, self.values)
            && let Some(Ok(printed)) = deferred.value.0.first().map(|word| word.printed(values))
        {
            return self.write(quoted_if_needed(&printed));
        }
        self.write(text.span().slice(self.script.text()))
    }

    /// Appends a simple statement, or the first line of a block.
    pub(crate) fn statement(&mut self, kind: &StatementKind) -> &mut Self {
        match kind {
            StatementKind::Action(action) => self.action(action),
            StatementKind::Value(value) => self.expression(value, None),
            StatementKind::Print(Print::Show) => self.write("show"),
            StatementKind::Print(Print::ShowPieces) => self.write("show pieces"),
            StatementKind::Print(Print::ShowTile(tile)) => self.optional("show", Some(tile)),
            StatementKind::Print(Print::Nudge) => self.write("nudge"),
            StatementKind::Print(Print::Review) => self.write("review"),
            StatementKind::Print(Print::Stats) => self.write("stats"),
            StatementKind::Print(Print::Echo(text)) => self.write("echo").text(text),
            StatementKind::Print(Print::Help(word)) => match word.as_deref() {
                Some(Arg::Written(Spanned { value: HelpWord { name, topic: None }, .. })) => {
                    self.write("help").write(name)
                }
                topic => self.write("help").optional("", topic),
            },
            StatementKind::Check(None) => self.write("check"),
            StatementKind::Check(Some(condition)) => self.write("check").condition(condition),
            StatementKind::Load(name) => self.write("load").text(&name.text),
            StatementKind::Quit(keyword) => self.write(keyword.command().name),
            StatementKind::Test(name) => self.write("test").verbatim(name.span),
            StatementKind::Skip(reason) => self.write("skip").text(reason),
            StatementKind::Todo(reason) => self.write("todo").text(reason),
            StatementKind::Let(assignment) => self
                .write("let")
                .write(assignment.variable.name())
                .write("=")
                .expression(&assignment.value.value, None),
            StatementKind::Break => self.write("break"),
            StatementKind::Continue => self.write("continue"),
            StatementKind::Return(None) => self.write("return"),
            StatementKind::Return(Some(value)) => self.write("return").expression(value, None),
            StatementKind::Print(Print::Vars) => self.write("vars"),
            StatementKind::Block(block) => self.block_head(&block.head),
            StatementKind::Comment { .. } => self,
        }
    }

    fn action(&mut self, action: &Action) -> &mut Self {
        match action {
            Action::Deal(deal) => self.write("deal").deal(deal),
            Action::DealContinuation(cards) => self.list(cards, Spelling::Cards),
            Action::Rules(rules) => self.write("rules").phrase(&rules.value, Spelling::Rules),
            Action::Move(moves) => self.write("move").list(moves, Spelling::Notation),
            Action::BareMove(moves) => self.list(moves, Spelling::Notation),
            Action::MoveOnto { piles, is_bare } => {
                self.write(if *is_bare { "" } else { "move" }).argument(&piles[0], Spelling::Rules);
                self.write("on").argument(&piles[1], Spelling::Rules)
            }
            Action::MoveRandom => self.write("move random"),
            Action::Flip(cards) => self.write("flip").optional("", cards.as_ref()),
            Action::Play(words) => self.write("play").text(words),
            Action::Objective(objective) => self.write("objective").objective(objective),
            Action::Book(name) => self.write("book").text(&name.text),
            Action::Keep(keep) => self.write("keep").text(&keep.name.text),
            Action::Place(placements) => self.write("place").list(placements, Spelling::Notation),
            Action::BarePlace(placements) => self.list(placements, Spelling::Notation),
            Action::ForcePlace(placements) => self.write("place!").list(placements, Spelling::Notation),
            Action::PlaceRandom => self.write("place random"),
            Action::Remove(tiles) => self.write("remove").list(tiles, Spelling::Notation),
            Action::Solve(steps) => self.write("solve").optional("", steps.as_ref()),
            Action::Undo(steps) => self.write("undo").optional("", steps.as_ref()),
            Action::Redo(steps) => self.write("redo").optional("", steps.as_ref()),
            Action::Restart => self.write("restart"),
            Action::Next { is_winnable } => self.write(if *is_winnable { "next winnable" } else { "next" }),
            Action::Resume(which) => self.write("resume").optional("", which.as_ref()),
            Action::Game(game) => self.optional("game", Some(game)),
            Action::Budget(positions) => self.optional("budget", Some(positions)),
            Action::Write(document, existing, name) => {
                let bang = if *existing == Existing::Replace { "!" } else { "" };
                self.write(format_args!("{document}{bang}")).text(&name.text)
            }
        }
    }

    fn deal(&mut self, deal: &Deal) -> &mut Self {
        match deal {
            Deal::Random { is_winnable, size } => {
                self.write(if *is_winnable { "winnable" } else { "" }).optional("cards", size.as_ref())
            }
            Deal::Numbered { number, size } => {
                self.optional("", Some(number)).optional("cards", size.as_ref())
            }
            Deal::Pysol { number, size } => {
                self.optional("pysol", Some(number)).optional("cards", size.as_ref())
            }
            Deal::Example => self.write("example"),
            Deal::Cards(cards) => self.list(cards, Spelling::Cards),
            Deal::From(name) => self.write("from").text(&name.text),
            Deal::NumberOrCards(either) => self.argument(either, Spelling::Notation),
        }
    }

    fn objective(&mut self, objective: &Objective) -> &mut Self {
        match objective {
            Objective::Random => self,
            Objective::None => self.write("none"),
            Objective::Shape => self.write("shape"),
            Objective::Chosen(Arg::Written(Spanned { value: ObjectiveChoice::Own(own), .. })) => {
                self.items(&own.digits).items(&own.tiles)
            }
            Objective::Chosen(choice) => self.argument(choice, Spelling::Notation),
        }
    }

    fn query(&mut self, query: &Query) -> &mut Self {
        self.write(query.command().name);
        match query.parts().1 {
            None => self,
            Some(QueryArgument::Label(label)) => self.argument(label, Spelling::AsWritten),
            Some(QueryArgument::Point(point)) => self.point(point),
            Some(QueryArgument::Anchor(anchor)) => {
                self.write(if anchor.is_corner { "at" } else { "" }).point(&anchor.cell)
            }
            Some(QueryArgument::Placement(placement)) => self.argument(placement, Spelling::Notation),
            Some(QueryArgument::Values(operands)) => self.expressions(&operands.0),
        }
    }

    fn expressions(&mut self, values: &[Spanned<Expression>]) -> &mut Self {
        values.iter().fold(self, |printer, value| printer.expression(&value.value, None))
    }

    /// Appends a call. A variable's value is put in brackets if it has several items, so that it stays one
    /// argument.
    fn call(&mut self, call: &Call) -> &mut Self {
        self.write("do").argument(&call.procedure, Spelling::AsWritten);
        for argument in &call.arguments {
            match (&argument.value, self.values) {
                (Expression::Variable(name), Some(values))
                    if let Some(value) =
                        values.get(name).filter(|value| value.items().len() <= MAX_LINE_BYTES) =>
                {
                    let written = value.written();
                    self.write(if value.items().len() > 1 { format!("({written})") } else { written })
                }
                (argument, _) => self.expression(argument, None),
            };
        }
        self
    }

    fn point(&mut self, point: &Arg<Coordinates>) -> &mut Self {
        match point {
            Arg::Written(point) => self.write(point.value.0).write(point.value.1),
            Arg::Deferred(point) => self.phrase(&point.value, Spelling::AsWritten),
        }
    }

    fn condition(&mut self, condition: &Condition) -> &mut Self {
        match condition {
            Condition::Status(status) => self.write(status.value),
            Condition::Answer(answer) => self.expression(&answer.value, None),
            Condition::Not { times, inner } => {
                self.write(vec!["not"; *times].join(" ")).condition(&inner.value)
            }
            Condition::All(parts) => self.conditions_joined_by(parts, "and"),
            Condition::Any(parts) => self.conditions_joined_by(parts, "or"),
            Condition::Compare(Comparison { left, relation, right }) => self
                .expression(&left.value, None)
                .write(relation.sign())
                .expression(&right.value, left.value.kind()),
            Condition::Fails(fails) => self.fails(fails),
        }
    }

    /// Appends a `fails` condition. Arguments that did not parse are kept as they are written.
    fn fails(&mut self, Fails { code, statement, command, span }: &Fails) -> &mut Self {
        self.write("fails").write(code.map_or("", |code| code.name()));
        match (statement, command) {
            (Some(kind), _) => self.statement(kind),
            (None, Some(command)) => {
                let end = span.range().end;
                let after_command = Span::new(command.range().end..end).slice(self.script.text());
                let length = after_command.trim_start_matches(is_separator).len();
                let arguments = Span::new(end - length..end);
                self.respelled(*command, Spelling::Notation).verbatim(arguments)
            }
            (None, None) => self.verbatim(*span),
        }
    }

    fn conditions_joined_by(&mut self, parts: &[Condition], connective: &str) -> &mut Self {
        let connectives = std::iter::once("").chain(std::iter::repeat(connective));
        connectives
            .zip(parts)
            .fold(self, |printer, (connective, part)| printer.write(connective).condition(part))
    }

    /// Appends an expression. `compared_with` is the kind of value on the other side of its comparison, if
    /// any, which decides how plain words are spelled.
    pub(crate) fn expression(&mut self, expression: &Expression, compared_with: Option<Kind>) -> &mut Self {
        let spelling = Spelling::compared_with(compared_with);
        match expression {
            Expression::Query(query) => self.query(query),
            Expression::Call(call) => self.call(call),
            Expression::List(parts) => self.expressions(parts),
            Expression::Number(number) => self.write(number),
            Expression::Variable(name) => self.verbatim(name.span()),
            Expression::Literal(literal) => tokens(literal.span.slice(self.script.text()), 0)
                .fold(self, |printer, word| printer.write(spelling.apply(&word.text))),
            Expression::Blank => self.write("?"),
            Expression::Words(phrase) => self.phrase(phrase, spelling),
            Expression::Quoted(phrase) => self.verbatim(phrase.span()),
            Expression::Arithmetic(first, others) => {
                self.expression(&first.value, None);
                others.iter().fold(self, |printer, (operator, part)| {
                    printer.write(operator).expression(&part.value, None)
                })
            }
            Expression::Bracketed(inner) => {
                self.write("(");
                self.omit_next_space = true;
                match &inner.value {
                    // A point keeps its comma.
                    Expression::Words(_) => self.verbatim(inner.span),
                    inner => self.expression(inner, None),
                };
                self.line.push(')');
                self
            }
        }
    }

    /// Appends an `else` or an `else if` line.
    fn branch(&mut self, condition: Option<&Condition>) -> &mut Self {
        match condition {
            Some(condition) => self.write("else if").condition(condition),
            None => self.write("else"),
        }
    }

    fn bound(&mut self, bound: &Bound) -> &mut Self {
        match bound {
            Bound::Number(number) => self.write(number),
            Bound::Variable(name) => self.write(name.span().slice(self.script.text())),
            Bound::Computed(value) => self.expression(value, None),
        }
    }

    fn block_head(&mut self, head: &BlockHead) -> &mut Self {
        match head {
            BlockHead::For { variable, over } => {
                self.write("for").write(variable.name()).write("in");
                match &over.value {
                    Sequence::Range(from, to) => {
                        self.bound(from).line.push_str("..");
                        self.omit_next_space = true;
                        self.bound(to)
                    }
                    Sequence::Items(items) => self.expression(items, None),
                }
            }
            BlockHead::While(condition) => self.write("while").condition(condition),
            BlockHead::If(condition) => self.write("if").condition(condition),
            BlockHead::Def(Definition { name, parameters, .. }) => parameters
                .iter()
                .map(Variable::name)
                .fold(self.write("def").write(&name.value), Printer::write),
        }
    }
}
