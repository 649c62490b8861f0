//! Where a statement stands as it runs: in which script, inside which loops and loads.

use std::borrow::Cow;

use crate::lang::{Diagnostic, Kind, Script, Span, Statement, Variables, substitute};

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) script: &'a Script,
    outer: Option<(&'a Scope<'a>, Opening<'a>)>,
}

/// What opened a scope inside another.
#[derive(Clone, Copy)]
enum Opening<'a> {
    Loop { variable: &'a str, value: u64 },
    Load(&'a Statement),
}

impl<'a> Scope<'a> {
    pub(super) fn top(script: &'a Script) -> Scope<'a> {
        Scope { script, outer: None }
    }

    pub(super) fn looping(&'a self, variable: &'a str, value: u64) -> Scope<'a> {
        Scope { script: self.script, outer: Some((self, Opening::Loop { variable, value })) }
    }

    pub(super) fn loading(&'a self, load: &'a Statement, script: &'a Script) -> Scope<'a> {
        Scope { script, outer: Some((self, Opening::Load(load))) }
    }

    /// Innermost first, each with the scope that it stands in.
    fn openings(&self) -> impl Iterator<Item = (&'a Scope<'a>, Opening<'a>)> + use<'a> {
        std::iter::successors(self.outer, |(scope, _)| scope.outer)
    }

    pub(super) fn is_top(&self) -> bool {
        self.outer.is_none()
    }

    pub(super) fn loads(&self) -> usize {
        self.openings().filter(|(_, opening)| matches!(opening, Opening::Load(_))).count()
    }

    pub(super) fn is_in_loop(&self) -> bool {
        self.openings().any(|(_, opening)| matches!(opening, Opening::Loop { .. }))
    }

    /// A statement as it is written, with the loops' values in it.
    pub(super) fn text_of(&self, statement: &Statement, span: Span) -> Cow<'a, str> {
        let written = span.of(&self.script.text);
        match statement.kind {
            Kind::Template | Kind::For(_) => substitute(written, self).into(),
            _ => written.into(),
        }
    }

    /// Tells a diagnostic how the interpreter got here. One that already has a place, in a deck or
    /// a book, gets the statement as its first caller.
    pub(super) fn place(
        &self,
        mut diagnostic: Diagnostic,
        statement: &Statement,
        culprit: Span,
    ) -> Diagnostic {
        let here = self.script.locate(statement, culprit);
        match diagnostic.location {
            Some(_) => diagnostic.callers.push(here),
            None => diagnostic.location = Some(here),
        }
        let mut values = Vec::new();
        for (scope, opening) in self.openings() {
            match opening {
                Opening::Loop { variable, value } => values.insert(0, format!("{variable} = {value}")),
                Opening::Load(load) => diagnostic.callers.push(scope.script.locate(load, load.span)),
            }
        }
        diagnostic.loop_values = (!values.is_empty()).then(|| values.join(", "));
        diagnostic
    }
}

impl Variables for Scope<'_> {
    /// A loaded file does not see the variables of the loops around its `load`.
    fn value_of(&self, name: &str) -> Option<u64> {
        let mut in_this_file = self.openings().map_while(|(_, opening)| match opening {
            Opening::Loop { variable, value } => Some((variable, value)),
            Opening::Load(_) => None,
        });
        in_this_file.find(|&(variable, _)| variable == name).map(|(_, value)| value)
    }
}
