//! Visits the parts of one statement: its conditions, its expressions, and what follows a `fails`.
//!
//! None of these enters the body of a block.

use super::{BlockHead, Condition, Expression, Sequence, StatementKind};

impl Expression {
    /// Calls `visit` on this expression and on each one inside it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        visit(self);
        match self {
            Expression::Call(call) => call.arguments.iter().for_each(|argument| argument.value.walk(visit)),
            Expression::Query(query) => query.operands().iter().for_each(|operand| operand.value.walk(visit)),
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
        } else if let StatementKind::Block(block) = self
            && let BlockHead::For { over, .. } = &block.head
            && let Sequence::Items(items) = &over.value
        {
            items.walk(visit);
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
