//! Binds each variable of a parsed script to a slot, and finds the variables that nothing can set.
//!
//! This is the only place that knows the rules of scope. The interpreter reads slots by index, and the
//! language server compares the bindings made here.
//!
//! Each procedure has a frame of slots, which a [`FrameLayout`] describes. Its parameters come first.
//! Every other name gets a slot where it first appears, and each `for` has one more for its own variable:
//!
//! ```text
//! def total n         slot 0: n
//!   let sum = 0       slot 1: sum
//!   for n in 1..$n    slot 2: the loop's n, while $n is slot 0
//!     let sum = $sum + $n         ($n is slot 2 here)
//! ```
//!
//! The top level has a frame for each [`Section`], so that starting a test case costs nothing for the
//! variables of the others. Between sections, the interpreter keeps the top level's values by name.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::tree::{Action, Binding, Block, BlockHead, Condition, Expression, Statement, StatementKind};
use super::{Code, Name, Span, Variable, WordKind};

/// The slots of one procedure, or of one section of the top level.
#[derive(Clone, Debug, Default)]
pub struct FrameLayout {
    slots: Vec<Slot>,
    /// The slots that are not a loop's own, by name.
    by_name: FxHashMap<Name, usize>,
}

/// What a slot of a frame is for.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) name: Name,
    /// Whether it is a `for`'s own variable, which is set only while that loop runs.
    pub(crate) is_loop_variable: bool,
}

impl FrameLayout {
    pub(crate) fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// Returns the slot that a name means outside any loop of that name.
    pub(crate) fn slot_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    fn add(&mut self, name: &Name, is_loop_variable: bool) -> usize {
        let slot = self.slots.len();
        self.slots.push(Slot { name: name.clone(), is_loop_variable });
        if !is_loop_variable {
            self.by_name.insert(name.clone(), slot);
        }
        slot
    }
}

/// The top-level statements before the first `test`, or those of one test case.
#[derive(Debug)]
pub(crate) struct Section {
    /// The index of its first statement.
    pub(crate) start: usize,
    pub(crate) layout: FrameLayout,
}

/// A callback for each use of a variable that nothing can set. It is given the variable, its line, and the
/// names that can be set there.
pub(crate) type ReportUnset<'r> = dyn FnMut(&Variable, u32, &BTreeSet<Name>) + 'r;

/// Resolves a script's statements, and returns its sections.
///
/// `uses` holds every `$name` of the text, in order. `assigned` holds the names that earlier text has
/// set at the top level, as at a prompt, and gains the ones that these statements set.
pub(crate) fn resolve(
    statements: &[Statement],
    uses: &[Variable],
    assigned: &mut BTreeSet<Name>,
    report_unset: &mut ReportUnset<'_>,
) -> Vec<Section> {
    let mut top_level = FrameResolver::new(uses, None, assigned, report_unset);
    let mut sections = Vec::new();
    let mut start = 0;
    for section in statements.chunk_by(|_, next| !matches!(next.kind, StatementKind::Test(_))) {
        top_level.statements(section);
        sections.push(Section { start, layout: std::mem::take(&mut top_level.layout) });
        start += section.len();
    }
    top_level.finish();
    sections
}

/// Returns the part of a script's list of variables that lies in `span`.
pub(crate) fn uses_in(uses: &[Variable], span: Span) -> &[Variable] {
    let count_before =
        |offset: usize| uses.partition_point(|variable| variable.span().range().start < offset);
    &uses[count_before(span.range().start)..count_before(span.range().end)]
}

/// Resolves the statements of one procedure, or of the top level.
struct FrameResolver<'a, 'r> {
    uses: &'a [Variable],
    /// The first line of the procedure.
    owner: Option<Span>,
    layout: FrameLayout,
    /// The variables of the loops around the present statement, the innermost last.
    loops: Vec<(Name, Binding)>,
    assigned: &'a mut BTreeSet<Name>,
    /// Uses of names that nothing had set yet, with their lines. A later `let` may still do so.
    early_uses: Vec<(Variable, u32)>,
    report_unset: &'a mut ReportUnset<'r>,
}

impl<'a, 'r> FrameResolver<'a, 'r> {
    fn new(
        uses: &'a [Variable],
        owner: Option<Span>,
        assigned: &'a mut BTreeSet<Name>,
        report_unset: &'a mut ReportUnset<'r>,
    ) -> Self {
        let layout = FrameLayout::default();
        FrameResolver {
            uses,
            owner,
            layout,
            loops: Vec::new(),
            assigned,
            early_uses: Vec::new(),
            report_unset,
        }
    }

    /// Reports the uses that nothing has turned out to set, and returns the frame's layout.
    fn finish(self) -> FrameLayout {
        for (variable, line) in
            self.early_uses.iter().filter(|(variable, _)| !self.assigned.contains(variable.name()))
        {
            (self.report_unset)(variable, *line, self.assigned);
        }
        self.layout
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.bind_uses(statement.span, statement.line, !tolerates_unset(&statement.kind));
            statement.kind.walk_statements(&mut |kind| {
                kind.walk_expressions(&mut |expression| self.bind_bare_words(expression));
                if let StatementKind::Let(assignment) = kind {
                    self.bind(&assignment.variable);
                }
            });
            match &statement.kind {
                StatementKind::Let(assignment) => self.note_assigned(assignment.variable.name()),
                StatementKind::Block(block) => self.block(block, statement.span),
                _ => {}
            }
        }
    }

    fn block(&mut self, block: &Block, first_line: Span) {
        match &block.head {
            BlockHead::If(_) | BlockHead::While(_) => {
                self.statements(&block.body);
                for branch in &block.branches {
                    self.bind_uses(branch.span, branch.line, true);
                    self.statements(&branch.body);
                }
            }
            BlockHead::For { variable, .. } => {
                let binding =
                    Binding { slot: self.layout.add(variable.name(), true), owner: Some(first_line) };
                variable.bind(binding);
                self.loops.push((variable.name().clone(), binding));
                self.statements(&block.body);
                self.loops.pop();
            }
            BlockHead::Def(definition) => {
                let mut assigned = BTreeSet::new();
                let mut procedure =
                    FrameResolver::new(self.uses, Some(first_line), &mut assigned, self.report_unset);
                for parameter in &definition.parameters {
                    procedure.bind(parameter);
                    procedure.note_assigned(parameter.name());
                }
                procedure.statements(&block.body);
                definition.layout.get_or_init(|| procedure.finish());
            }
        }
    }

    fn loop_binding(&self, name: &Name) -> Option<Binding> {
        self.loops.iter().rfind(|(own, _)| own == name).map(|&(_, binding)| binding)
    }

    fn bind(&mut self, variable: &Variable) {
        let name = variable.name();
        let binding = self.loop_binding(name).unwrap_or_else(|| {
            let slot = self.layout.slot_of(name).unwrap_or_else(|| self.layout.add(name, false));
            Binding { slot, owner: self.owner }
        });
        variable.bind(binding);
    }

    fn note_assigned(&mut self, name: &Name) {
        if self.loop_binding(name).is_none() {
            self.assigned.insert(name.clone());
        }
    }

    /// Binds each `$name` of one line. If `must_be_settable`, one that nothing sets is an error.
    fn bind_uses(&mut self, span: Span, line: u32, must_be_settable: bool) {
        for variable in uses_in(self.uses, span) {
            self.bind(variable);
            let name = variable.name();
            if must_be_settable && self.loop_binding(name).is_none() && !self.assigned.contains(name) {
                self.early_uses.push((variable.clone(), line));
            }
        }
    }

    /// Binds each bare word as if it were a variable, so that the interpreter can tell at once whether
    /// it is one that lacks its `$`.
    fn bind_bare_words(&mut self, expression: &Expression) {
        let (Expression::Words(phrase) | Expression::Quoted(phrase)) = expression else { return };
        for word in &phrase.0 {
            if let WordKind::Bare(bare) = &word.kind {
                self.bind(&bare.namesake);
            }
        }
    }
}

/// Returns whether a statement may name any variable: `play` skips junk, and `fails malformed` expects it.
fn tolerates_unset(kind: &StatementKind) -> bool {
    match kind {
        StatementKind::Action(Action::Play(_)) => true,
        StatementKind::Check(Some(condition)) if let Condition::Fails(fails) = &**condition => {
            fails.code == Some(Code::Malformed) || fails.statement.as_ref().is_some_and(tolerates_unset)
        }
        _ => false,
    }
}
