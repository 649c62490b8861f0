//! A procedure that a script has defined.

use crate::lang::tree::Statement;
use crate::lang::{Printer, Script, format_statements};

/// A `def` that has run, and the script that it stands in.
pub(crate) struct Procedure {
    pub(crate) script: Script,
    /// The whole `def` block.
    pub(crate) definition: Statement,
}

impl Procedure {
    /// Returns the whole definition, in canonical form.
    pub(crate) fn text(&self) -> String {
        format_statements(&self.script, std::slice::from_ref(&self.definition), "\n").trim_end().to_owned()
    }

    /// Returns the whole definition below its comment.
    pub(crate) fn text_with_comment(&self) -> String {
        self.comment().lines().map(|line| format!("# {line}\n")).chain([self.text()]).collect()
    }

    /// Returns the first line, such as `def double n`.
    pub(crate) fn heading(&self) -> String {
        Printer::new(&self.script, None).statement(&self.definition.kind).finish()
    }

    /// Returns the comment above the definition.
    pub(crate) fn comment(&self) -> &str {
        self.definition.as_definition().map_or("", |(definition, _)| &definition.comment)
    }
}
