//! A variable as it appears in a script, and the slot that holds its value while the script runs.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::lang::{Span, Value};

/// The name of a variable or a procedure.
pub type Name = Arc<str>;

/// One appearance of a variable: `$n`, or the `n` of a `let`, a `for` or a `def`.
///
/// Clones share the binding. That lets the resolver bind the copy in a script's list of variables,
/// without having to find the same one inside each kind of argument.
#[derive(Clone)]
pub struct Variable(Arc<Occurrence>);

/// The data that the clones of a [`Variable`] share.
struct Occurrence {
    name: Name,
    span: Span,
    binding: OnceLock<Binding>,
}

/// The variable that a name refers to, as the resolver has determined it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    /// The variable's index in the frame of its procedure, or of the top level.
    pub(crate) slot: usize,
    /// The first line of the procedure or the loop that the variable belongs to, if any.
    pub(crate) owner: Option<Span>,
}

impl Variable {
    pub(crate) fn new(name: &str, span: Span) -> Variable {
        Variable(Arc::new(Occurrence { name: name.into(), span, binding: OnceLock::new() }))
    }

    /// Returns the name, without a `$`.
    pub fn name(&self) -> &Name {
        &self.0.name
    }

    /// Returns where the variable is written, with any `$` and braces.
    pub fn span(&self) -> Span {
        self.0.span
    }

    /// Returns the resolver's binding, which is missing only in a statement that did not parse.
    pub(crate) fn binding(&self) -> Option<Binding> {
        self.0.binding.get().copied()
    }

    pub(crate) fn slot(&self) -> Option<usize> {
        self.binding().map(|binding| binding.slot)
    }

    /// Sets the binding, unless the variable already has one.
    pub(crate) fn bind(&self, binding: Binding) {
        self.0.binding.get_or_init(|| binding);
    }
}

impl fmt::Debug for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} @ {:?}", self.name(), self.span())
    }
}

/// The slots of the procedure or the top level that is running. A slot is `None` until it is set.
#[derive(Clone, Copy)]
pub(crate) struct Variables<'a>(pub(crate) &'a [Option<Value>]);

impl<'a> Variables<'a> {
    /// Returns the variable's value, or `None` if it is not set.
    pub(crate) fn get(self, variable: &Variable) -> Option<&'a Value> {
        self.0.get(variable.slot()?)?.as_ref()
    }
}
