//! Visits the parts of one statement: its conditions, its expressions, and what follows a `fails`.
//!
//! None of these enters the body of a block.

use super::{
    Action, BlockHead, Bound, Condition, Deal, Expression, Objective, Print, Sequence, StatementKind,
};
use crate::lang::{Arg, Phrase, Query};

impl Action {
    /// Returns the words of those arguments that are read at run time, other than texts and file names.
    /// No action has more than two.
    pub(crate) fn phrases(&self) -> [Option<&Phrase>; 2] {
        let only = match self {
            Action::Deal(deal) => return deal.phrases(),
            Action::MoveOnto { piles, .. } => return piles.each_ref().map(Arg::phrase),
            Action::DealContinuation(cards) => cards.phrase(),
            Action::Move(moves) | Action::BareMove(moves) => moves.phrase(),
            Action::Place(tiles) | Action::BarePlace(tiles) | Action::ForcePlace(tiles) => tiles.phrase(),
            Action::Remove(tiles) => tiles.phrase(),
            Action::Rules(words) => Some(&words.value),
            Action::Objective(objective) => match &**objective {
                Objective::Chosen(choice) => choice.phrase(),
                Objective::Random | Objective::None | Objective::Shape => None,
            },
            Action::Flip(count)
            | Action::Solve(count)
            | Action::Undo(count)
            | Action::Redo(count)
            | Action::Resume(count) => count.as_ref().and_then(Arg::phrase),
            Action::Game(game) => game.phrase(),
            Action::Budget(positions) => positions.phrase(),
            Action::MoveRandom
            | Action::PlaceRandom
            | Action::Restart
            | Action::Next { .. }
            | Action::Play(_)
            | Action::Book(_)
            | Action::Keep(_)
            | Action::Write(..) => None,
        };
        [only, None]
    }
}

impl Deal {
    fn phrases(&self) -> [Option<&Phrase>; 2] {
        let (which, size) = match self {
            Deal::Random { size, .. } => (None, size.as_ref()),
            Deal::Numbered { number, size } => (number.phrase(), size.as_ref()),
            Deal::Pysol { number, size } => (number.phrase(), size.as_ref()),
            Deal::Cards(cards) => (cards.phrase(), None),
            Deal::NumberOrCards(either) => (either.phrase(), None),
            Deal::Example | Deal::From(_) => (None, None),
        };
        [which, size.and_then(Arg::phrase)]
    }
}

impl Print {
    /// Returns the words of the argument of `show` or `help`, if it is read at run time.
    pub(crate) fn phrase(&self) -> Option<&Phrase> {
        match self {
            Print::ShowTile(tile) => tile.phrase(),
            Print::Help(Some(topic)) => topic.phrase(),
            _ => None,
        }
    }
}

impl Query {
    /// Returns the words of the query's label, point or placement, if that is read at run time.
    pub(crate) fn phrase(&self) -> Option<&Phrase> {
        match self {
            Query::Pile(label) => label.phrase(),
            Query::Island(point) => point.phrase(),
            Query::Candidates(anchor) => anchor.cell.phrase(),
            Query::Faults(placement) => placement.phrase(),
            _ => None,
        }
    }
}

/// Walks each value in brackets among an argument's words.
fn walk_phrase<'a>(phrase: Option<&'a Phrase>, visit: &mut impl FnMut(&'a Expression)) {
    for (expression, _) in phrase.into_iter().flat_map(Phrase::bracketed) {
        expression.walk(visit);
    }
}

impl Expression {
    /// Calls `visit` on this expression and on each one inside it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        visit(self);
        match self {
            Expression::Call(call) => {
                walk_phrase(call.procedure.phrase(), visit);
                call.arguments.iter().for_each(|argument| argument.value.walk(visit));
            }
            Expression::Query(query) => {
                walk_phrase(query.phrase(), visit);
                query.operands().iter().for_each(|operand| operand.value.walk(visit));
            }
            Expression::List(parts) => parts.iter().for_each(|part| part.value.walk(visit)),
            Expression::Bracketed(inner) => inner.value.walk(visit),
            Expression::Arithmetic(first, others) => {
                first.value.walk(visit);
                others.iter().for_each(|(_, operand)| operand.value.walk(visit));
            }
            Expression::Number(_)
            | Expression::Variable(_)
            | Expression::Literal(..)
            | Expression::Words(_)
            | Expression::Quoted(_)
            | Expression::Blank => {}
        }
    }

    /// Returns whether `is_wanted` holds for this expression or for one inside it.
    pub fn contains(&self, is_wanted: fn(&Expression) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |part| is_found |= is_wanted(part));
        is_found
    }
}

impl Sequence {
    fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        match self {
            Sequence::Items(items) => items.walk(visit),
            Sequence::Range(from, to) => {
                for bound in [from, to] {
                    if let Bound::Computed(value) = bound {
                        value.walk(visit);
                    }
                }
            }
        }
    }
}

impl Condition {
    /// Calls `visit` on each simple condition that the `not`s, `and`s and `or`s of this one combine.
    fn for_each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Condition)) {
        match self {
            Condition::Not { inner, .. } => inner.value.for_each_leaf(visit),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| part.for_each_leaf(visit))
            }
            Condition::Status(_) | Condition::Compare(_) | Condition::Answer(_) | Condition::Fails(_) => {
                visit(self)
            }
        }
    }
}

impl StatementKind {
    /// Calls `visit` on each simple condition of a `check`, a `while`, or an `if` and its branches.
    fn for_each_condition<'a>(&'a self, visit: &mut impl FnMut(&'a Condition)) {
        if let StatementKind::Check(Some(condition)) = self {
            condition.for_each_leaf(visit);
        } else if let StatementKind::Block(block) = self
            && let BlockHead::If(first) | BlockHead::While(first) = &block.head
        {
            let others = block.branches.iter().filter_map(|branch| branch.condition.as_ref());
            std::iter::once(first).chain(others).for_each(|condition| condition.for_each_leaf(visit));
        }
    }

    /// Calls `visit` on this statement, and on each statement that follows a `fails` in it.
    pub fn walk_statements<'a>(&'a self, visit: &mut impl FnMut(&'a StatementKind)) {
        visit(self);
        self.for_each_condition(&mut |condition| {
            if let Condition::Fails(fails) = condition
                && let Some(tried) = &fails.statement
            {
                visit(tried);
            }
        });
    }

    /// Calls `visit` on every expression, at any depth, that this statement evaluates outside a `fails`.
    pub fn walk_expressions<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        if let StatementKind::Value(value) | StatementKind::Return(Some(value)) = self {
            value.walk(visit);
        } else if let StatementKind::Let(assignment) = self {
            assignment.value.value.walk(visit);
        } else if let StatementKind::Action(action) = self {
            action.phrases().into_iter().for_each(|phrase| walk_phrase(phrase, visit));
        } else if let StatementKind::Print(print) = self {
            walk_phrase(print.phrase(), visit);
        } else if let StatementKind::Block(block) = self
            && let BlockHead::For { over, .. } = &block.head
        {
            over.value.walk(visit);
        }
        self.for_each_condition(&mut |condition| {
            if let Condition::Compare(comparison) = condition {
                comparison.left.value.walk(visit);
                comparison.right.value.walk(visit);
            } else if let Condition::Answer(answer) = condition {
                answer.value.walk(visit);
            }
        });
    }

    /// Returns whether `is_wanted` holds for any expression that this statement evaluates outside a `fails`.
    pub(super) fn has_expression(&self, is_wanted: fn(&Expression) -> bool) -> bool {
        let mut is_found = false;
        self.walk_expressions(&mut |part| is_found |= is_wanted(part));
        is_found
    }

    /// Returns whether this statement calls a procedure, even after a `fails`, and so may do anything.
    pub(crate) fn has_call(&self) -> bool {
        let mut has_call = false;
        self.walk_statements(&mut |kind| {
            has_call |= kind.has_expression(|part| matches!(part, Expression::Call(_)))
        });
        has_call
    }
}
