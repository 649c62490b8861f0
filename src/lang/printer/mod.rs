//! Prints one node of the tree in canonical form.

mod layout;
mod spelling;

use std::fmt::Display;

pub use layout::format;
pub(crate) use layout::lay_out;
pub(crate) use spelling::{quoted, quoted_if_need_be};

use super::TextArg;
use super::tree::{Deal, Items, Objective, StatementKind};
use crate::lang::lexer::{is_invisible, is_quote, tokens, without};
use crate::lang::printer::spelling::Spelling;
use crate::lang::tree::{
    Action, BlockHead, Call, Comparison, Condition, Coordinates, Definition, Expression, Fails, HelpWord,
    ObjectiveChoice, Print, QueryArgument, Sequence,
};
use crate::lang::{
    Arg, Existing, Kind, Phrase, Query, Script, Span, Spanned, Variable, Variables, is_separator,
};

use crate::text::MAX_LINE_BYTES;

pub(crate) struct Printer<'a> {
    /// The script that the spans lie in.
    script: &'a Script,
    /// With these, values are printed in place of variables.
    values: Option<Variables<'a>>,
    line: String,
    /// Whether the next word follows the last with no space.
    is_joined: bool,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(script: &'a Script, values: Option<Variables<'a>>) -> Printer<'a> {
        Printer { script, values, line: String::new(), is_joined: false }
    }

    pub(crate) fn finish(&mut self) -> String {
        std::mem::take(&mut self.line)
    }

    fn say(&mut self, word: impl Display) -> &mut Self {
        let word = word.to_string();
        if !word.is_empty() && !self.line.is_empty() && !std::mem::take(&mut self.is_joined) {
            self.line.push(' ');
        }
        self.line += &word;
        self
    }

    fn verbatim(&mut self, span: Span) -> &mut Self {
        match self.values {
            Some(values) => self.say(self.script.with_values(span, values)),
            None => self.say(span.of(self.script.text())),
        }
    }

    fn word(&mut self, span: Span, spelling: Spelling) -> &mut Self {
        self.say(spelling.of(&without(span.of(self.script.text()), is_invisible)))
    }

    fn phrase(&mut self, phrase: &Phrase, spelling: Spelling) -> &mut Self {
        for word in &phrase.0 {
            let is_quoted = word.span.of(self.script.text()).starts_with(is_quote);
            if is_quoted || word.variables().next().is_some() {
                self.verbatim(word.span)
            } else {
                self.word(word.span, spelling)
            };
        }
        self
    }

    /// An argument of one word.
    fn argument<T>(&mut self, argument: &Arg<T>, spelling: Spelling) -> &mut Self {
        match argument {
            Arg::Written(written) => self.word(written.span, spelling),
            Arg::Deferred(deferred) => self.phrase(&deferred.value, spelling),
        }
    }

    fn optional<T>(&mut self, lead: &str, argument: Option<&Arg<T>>) -> &mut Self {
        match argument {
            Some(argument) => self.say(lead).argument(argument, Spelling::Notation),
            None => self,
        }
    }

    fn list<T: Display>(&mut self, list: &Arg<Items<T>>, spelling: Spelling) -> &mut Self {
        match list {
            Arg::Written(items) => self.items(&items.value),
            Arg::Deferred(deferred) => self.phrase(&deferred.value, spelling),
        }
    }

    /// Items that were written joined stay so.
    fn items<T: Display>(&mut self, items: &[Spanned<T>]) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            self.is_joined = index > 0 && items[index - 1].span.range().end >= item.span.range().start;
            self.say(&item.value);
        }
        self
    }

    fn text(&mut self, text: &TextArg) -> &mut Self {
        if let (Arg::Deferred(deferred), Some(values)) = (text, self.values)
            && let Some(Ok(printed)) = deferred.value.0.first().map(|word| word.printed(values))
        {
            return self.say(quoted_if_need_be(&printed));
        }
        self.say(text.span().of(self.script.text()))
    }

    /// A simple statement, or the first line of a block.
    pub(crate) fn statement(&mut self, kind: &StatementKind) -> &mut Self {
        match kind {
            StatementKind::Action(action) => self.action(action),
            StatementKind::Value(value) => self.expression(value, None),
            StatementKind::Print(Print::Show) => self.say("show"),
            StatementKind::Print(Print::ShowPieces) => self.say("show pieces"),
            StatementKind::Print(Print::ShowTile(tile)) => self.optional("show", Some(tile)),
            StatementKind::Print(Print::Nudge) => self.say("nudge"),
            StatementKind::Print(Print::Review) => self.say("review"),
            StatementKind::Print(Print::Stats) => self.say("stats"),
            StatementKind::Print(Print::Echo(text)) => self.say("echo").text(text),
            StatementKind::Print(Print::Help(word)) => match word.as_deref() {
                Some(Arg::Written(Spanned { value: HelpWord { name, topic: None }, .. })) => {
                    self.say("help").say(name)
                }
                topic => self.say("help").optional("", topic),
            },
            StatementKind::Check(None) => self.say("check"),
            StatementKind::Check(Some(condition)) => self.say("check").condition(condition),
            StatementKind::Load(name) => self.say("load").text(&name.text),
            StatementKind::Quit(keyword) => self.say(keyword.command().name),
            StatementKind::Test(name) => self.say("test").verbatim(name.span),
            StatementKind::Skip(reason) => self.say("skip").text(reason),
            StatementKind::Todo(reason) => self.say("todo").text(reason),
            StatementKind::Let(assignment) => self
                .say("let")
                .say(assignment.variable.name())
                .say("=")
                .expression(&assignment.value.value, None),
            StatementKind::Break => self.say("break"),
            StatementKind::Continue => self.say("continue"),
            StatementKind::Return(None) => self.say("return"),
            StatementKind::Return(Some(value)) => self.say("return").expression(value, None),
            StatementKind::Print(Print::Vars) => self.say("vars"),
            StatementKind::Block(block) => self.head(&block.head),
            StatementKind::Comment { .. } => self,
        }
    }

    fn action(&mut self, action: &Action) -> &mut Self {
        match action {
            Action::Deal(deal) => self.say("deal").deal(deal),
            Action::DealMore(cards) => self.list(cards, Spelling::Cards),
            Action::Rules(rules) => self.say("rules").phrase(&rules.value, Spelling::Rules),
            Action::Move(moves) => self.say("move").list(moves, Spelling::Notation),
            Action::BareMove(moves) => self.list(moves, Spelling::Notation),
            Action::MoveOnto { piles, is_bare } => {
                self.say(if *is_bare { "" } else { "move" }).argument(&piles[0], Spelling::Rules);
                self.say("on").argument(&piles[1], Spelling::Rules)
            }
            Action::MoveRandom => self.say("move random"),
            Action::Flip(cards) => self.say("flip").optional("", cards.as_ref()),
            Action::Play(words) => self.say("play").text(words),
            Action::Objective(objective) => self.say("objective").objective(objective),
            Action::Book(name) => self.say("book").text(&name.text),
            Action::Keep(keep) => self.say("keep").text(&keep.name.text),
            Action::Place(placements) => self.say("place").list(placements, Spelling::Notation),
            Action::BarePlace(placements) => self.list(placements, Spelling::Notation),
            Action::Replace(placements) => self.say("place!").list(placements, Spelling::Notation),
            Action::PlaceRandom => self.say("place random"),
            Action::Remove(tiles) => self.say("remove").list(tiles, Spelling::Notation),
            Action::Solve(steps) => self.say("solve").optional("", steps.as_ref()),
            Action::Undo(steps) => self.say("undo").optional("", steps.as_ref()),
            Action::Redo(steps) => self.say("redo").optional("", steps.as_ref()),
            Action::Restart => self.say("restart"),
            Action::Next { is_winnable } => self.say(if *is_winnable { "next winnable" } else { "next" }),
            Action::Resume(which) => self.say("resume").optional("", which.as_ref()),
            Action::Game(game) => self.optional("game", Some(game)),
            Action::Budget(positions) => self.optional("budget", Some(positions)),
            Action::Write(document, existing, name) => {
                let bang = if *existing == Existing::Replace { "!" } else { "" };
                self.say(format_args!("{document}{bang}")).text(&name.text)
            }
        }
    }

    fn deal(&mut self, deal: &Deal) -> &mut Self {
        match deal {
            Deal::Random { is_winnable, size } => {
                self.say(if *is_winnable { "winnable" } else { "" }).optional("cards", size.as_ref())
            }
            Deal::Numbered { number, size } => {
                self.optional("", Some(number)).optional("cards", size.as_ref())
            }
            Deal::Pysol { number, size } => {
                self.optional("pysol", Some(number)).optional("cards", size.as_ref())
            }
            Deal::Example => self.say("example"),
            Deal::Cards(cards) => self.list(cards, Spelling::Cards),
            Deal::From(name) => self.say("from").text(&name.text),
            Deal::Either(either) => self.argument(either, Spelling::Notation),
        }
    }

    fn objective(&mut self, objective: &Objective) -> &mut Self {
        match objective {
            Objective::Random => self,
            Objective::None => self.say("none"),
            Objective::Shape => self.say("shape"),
            Objective::Chosen(Arg::Written(Spanned { value: ObjectiveChoice::Own(own), .. })) => {
                self.items(&own.digits).items(&own.tiles)
            }
            Objective::Chosen(choice) => self.argument(choice, Spelling::Notation),
        }
    }

    fn query(&mut self, query: &Query) -> &mut Self {
        self.say(query.command().name);
        match query.parts().1 {
            None => self,
            Some(QueryArgument::Label(label)) => self.argument(label, Spelling::AsWritten),
            Some(QueryArgument::Point(point)) => self.point(point),
            Some(QueryArgument::Anchor(anchor)) => {
                self.say(if anchor.is_corner { "at" } else { "" }).point(&anchor.cell)
            }
            Some(QueryArgument::Placement(placement)) => self.argument(placement, Spelling::Notation),
            Some(QueryArgument::Values(operands)) => self.each(&operands.0),
        }
    }

    fn each(&mut self, values: &[Spanned<Expression>]) -> &mut Self {
        values.iter().fold(self, |printer, value| printer.expression(&value.value, None))
    }

    /// A variable's value stays one argument.
    fn call(&mut self, call: &Call) -> &mut Self {
        self.say("do").argument(&call.procedure, Spelling::AsWritten);
        for argument in &call.arguments {
            match (&argument.value, self.values) {
                (Expression::Variable(name), Some(values))
                    if let Some(value) =
                        values.get(name).filter(|value| value.items().len() <= MAX_LINE_BYTES) =>
                {
                    let written = value.written();
                    self.say(if value.items().len() > 1 { format!("({written})") } else { written })
                }
                (argument, _) => self.expression(argument, None),
            };
        }
        self
    }

    fn point(&mut self, point: &Arg<Coordinates>) -> &mut Self {
        match point {
            Arg::Written(point) => self.say(point.value.0).say(point.value.1),
            Arg::Deferred(point) => self.verbatim(point.span),
        }
    }

    fn condition(&mut self, condition: &Condition) -> &mut Self {
        match condition {
            Condition::Status(status) => self.say(status.value),
            Condition::Answer(answer) => self.expression(&answer.value, None),
            Condition::Not { times, inner } => {
                self.say(vec!["not"; *times].join(" ")).condition(&inner.value)
            }
            Condition::All(parts) => self.joined(parts, "and"),
            Condition::Any(parts) => self.joined(parts, "or"),
            Condition::Compare(Comparison { left, relation, right }) => self
                .expression(&left.value, None)
                .say(relation.sign())
                .expression(&right.value, left.value.kind()),
            Condition::Fails(Fails { code, statement, command, span }) => {
                self.say("fails").say(code.map_or("", |code| code.name()));
                match (statement, command) {
                    (Some(kind), _) => self.statement(kind),
                    (None, Some(command)) => {
                        let arguments =
                            Span::new(command.range().end..span.range().end).of(self.script.text());
                        let length = arguments.trim_start_matches(is_separator).len();
                        let junk = Span::new(span.range().end - length..span.range().end);
                        self.word(*command, Spelling::Notation).verbatim(junk)
                    }
                    (None, None) => self.verbatim(*span),
                }
            }
        }
    }

    fn joined(&mut self, parts: &[Condition], link: &str) -> &mut Self {
        let links = std::iter::once("").chain(std::iter::repeat(link));
        links.zip(parts).fold(self, |printer, (link, part)| printer.say(link).condition(part))
    }

    /// `beside` is the kind of what it is compared with.
    pub(crate) fn expression(&mut self, expression: &Expression, beside: Option<Kind>) -> &mut Self {
        let spelling = Spelling::beside(beside);
        match expression {
            Expression::Query(query) => self.query(query),
            Expression::Call(call) => self.call(call),
            Expression::List(parts) => self.each(parts),
            Expression::Number(number) => self.say(number),
            Expression::Variable(name) => self.verbatim(name.span()),
            Expression::Literal(literal) => tokens(literal.span.of(self.script.text()), 0)
                .fold(self, |printer, word| printer.say(spelling.of(&word.text))),
            Expression::Blank => self.say("?"),
            Expression::Words(phrase) => self.phrase(phrase, spelling),
            Expression::Quoted(phrase) => self.verbatim(phrase.span()),
            Expression::Sum(first, others) => {
                self.expression(&first.value, None);
                others.iter().fold(self, |printer, (operator, part)| {
                    printer.say(operator).expression(&part.value, None)
                })
            }
            Expression::Bracketed(inner) => {
                self.say("(").is_joined = true;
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

    fn branch(&mut self, condition: Option<&Condition>) -> &mut Self {
        match condition {
            Some(condition) => self.say("else if").condition(condition),
            None => self.say("else"),
        }
    }

    fn head(&mut self, head: &BlockHead) -> &mut Self {
        match head {
            BlockHead::For { variable, over } => {
                self.say("for").say(variable.name()).say("in");
                match &over.value {
                    Sequence::Range(..) => {
                        self.say(over.span.of(self.script.text()).replace(is_separator, ""))
                    }
                    Sequence::Items(items) => self.expression(items, None),
                }
            }
            BlockHead::While(condition) => self.say("while").condition(condition),
            BlockHead::If(condition) => self.say("if").condition(condition),
            BlockHead::Def(Definition { name, parameters, .. }) => {
                parameters.iter().map(Variable::name).fold(self.say("def").say(&name.value), Printer::say)
            }
        }
    }
}
