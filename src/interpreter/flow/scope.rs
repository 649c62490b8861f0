//! Where a statement stands as it runs: in which script and frame, inside which loops, calls and loads.
//!
//! Scopes live on the Rust stack, each pointing to the one around it. The values of their variables are
//! in one vector of slots, where each procedure or file that is running has a frame.

use crate::interpreter::state::NamedValues;
use crate::lang::tree::Statement;
use crate::lang::{Caller, FrameLayout, Name, Script, Value, Variable, Variables};

/// The number of variables that an error shows, besides those of loops.
const MAX_VARIABLES_SHOWN: usize = 12;
/// The number of loop variables that an error shows.
const MAX_LOOPS_SHOWN: usize = 24;
/// The number of names that are considered for showing, so that an error costs little in any script.
const MAX_SLOTS_SEARCHED: usize = 100;

/// The slots of every frame that is open, with the innermost last.
pub(crate) type Stack = Vec<Option<Value>>;

/// The place in which statements run: their script and frame, and the scope around them.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) script: &'a Script,
    pub(crate) frame: Frame<'a>,
    /// The scope around this one, and what opened this one inside it. The top level has none.
    outer: Option<(&'a Scope<'a>, ScopeKind<'a>)>,
    /// The number of `load`s that are running.
    pub(super) loads: u32,
    /// The number of procedure calls that are running.
    pub(super) calls: u32,
}

/// The part of the [`Stack`] that one procedure, file or section of the top level uses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame<'a> {
    /// The index of the frame's first slot.
    pub(crate) base: usize,
    /// The variables that the slots belong to. There is no layout where no statement runs.
    pub(crate) layout: Option<&'a FrameLayout>,
}

impl Frame<'_> {
    /// Returns the index just past the frame's last slot.
    pub(crate) fn end(self) -> usize {
        self.base + self.layout.map_or(0, |layout| layout.slots().len())
    }
}

/// The construct that opened a scope inside another.
#[derive(Clone, Copy)]
pub(crate) enum ScopeKind<'a> {
    /// A `for` with its variable, or a `while`.
    Loop(Option<&'a Variable>),
    /// A `load` statement.
    Load(&'a Statement),
    /// A call, with the procedure's name and the statement that calls it.
    Do(&'a Name, &'a Statement),
}

impl<'a> Scope<'a> {
    /// Returns the scope of a script's top level.
    pub(crate) fn top(script: &'a Script, frame: Frame<'a>) -> Scope<'a> {
        Scope { script, frame, outer: None, loads: 0, calls: 0 }
    }

    /// Returns a scope inside this one.
    pub(crate) fn inner(&'a self, kind: ScopeKind<'a>, script: &'a Script, frame: Frame<'a>) -> Scope<'a> {
        let loads = self.loads + u32::from(matches!(kind, ScopeKind::Load(_)));
        let calls = self.calls + u32::from(matches!(kind, ScopeKind::Do(..)));
        Scope { script, frame, outer: Some((self, kind)), loads, calls }
    }

    /// Returns each scope around this one, the innermost first, with the construct that leads in from it.
    fn enclosing_scopes(&self) -> impl Iterator<Item = (&'a Scope<'a>, ScopeKind<'a>)> + use<'a> {
        std::iter::successors(self.outer, |(scope, _)| scope.outer)
    }

    /// Returns whether the scope is outside every loop, call and load.
    pub(crate) fn is_top(&self) -> bool {
        self.outer.is_none()
    }

    /// Returns whether the scope is in a loop or a procedure.
    pub(crate) fn may_repeat(&self) -> bool {
        self.enclosing_scopes().any(|(_, kind)| !matches!(kind, ScopeKind::Load(_)))
    }

    /// Returns how many calls and loads the scope is inside.
    pub(crate) fn depth(&self) -> usize {
        (self.loads + self.calls) as usize
    }

    /// Returns the statements that led here, the innermost first.
    pub(crate) fn callers(&self) -> impl Iterator<Item = Caller> {
        self.enclosing_scopes().filter_map(|(scope, kind)| match kind {
            ScopeKind::Loop(_) => None,
            ScopeKind::Do(name, call) => {
                Some(Caller::Do(name.clone(), scope.script.locate(call.line, call.span)))
            }
            ScopeKind::Load(load) => Some(Caller::Load(scope.script.locate(load.line, load.span))),
        })
    }

    /// Returns this scope's view of the stack, in which its own slots are numbered from 0.
    pub(crate) fn variables<'s>(&self, stack: &'s Stack) -> Variables<'s> {
        Variables(stack.get(self.frame.base..).unwrap_or_default())
    }

    /// Returns the slot that a name means here, if the frame's statements mention it.
    pub(crate) fn slot_named(&self, name: &str) -> Option<usize> {
        let mut own_loops = self.enclosing_scopes().map_while(|(_, kind)| match kind {
            ScopeKind::Loop(variable) => Some(variable),
            ScopeKind::Load(_) | ScopeKind::Do(..) => None,
        });
        let of_loop =
            own_loops.find_map(|variable| variable.filter(|variable| **variable.name() == *name)?.slot());
        of_loop.or_else(|| self.frame.layout?.slot_of(name))
    }

    /// Looks a variable up by its name, which is slower than by its slot.
    pub(crate) fn value_named<'v>(
        &self,
        name: &str,
        stack: &'v Stack,
        globals: &'v NamedValues,
    ) -> Option<&'v Value> {
        let in_slot = self.slot_named(name).and_then(|slot| stack.get(self.frame.base + slot)?.as_ref());
        in_slot.or_else(|| globals.get(name).filter(|_| self.depth() == 0))
    }

    /// Returns every variable that is set and in scope.
    pub(crate) fn visible_variables(&self, stack: &Stack, globals: &NamedValues) -> NamedValues {
        let names = self.slot_names().chain(globals.keys());
        names
            .filter_map(|name| Some((name.clone(), self.value_named(name, stack, globals)?.clone())))
            .collect()
    }

    fn slot_names(&self) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.frame.layout.into_iter().flat_map(FrameLayout::slots).map(|slot| &slot.name)
    }

    /// Returns the values to show with an error, such as `n = 3, size = 18`. The variables of running
    /// loops come first. Of the others, those that the failing statement `uses` are preferred.
    pub(crate) fn describe_variables(
        &self,
        uses: &[Variable],
        stack: &Stack,
        globals: &NamedValues,
    ) -> Option<String> {
        let loop_variable = |(scope, kind): (&Scope<'a>, ScopeKind<'a>)| match kind {
            ScopeKind::Loop(Some(variable)) => Some((variable.name(), scope.variables(stack).get(variable)?)),
            _ => None,
        };
        let mut loops: Vec<(&Name, &Value)> =
            self.enclosing_scopes().filter_map(loop_variable).take(MAX_LOOPS_SHOWN).collect();
        loops.reverse();

        let mut others: Vec<(&Name, &Value)> = Vec::new();
        let candidates = uses.iter().map(Variable::name).chain(self.slot_names()).chain(globals.keys());
        for name in candidates.take(MAX_SLOTS_SEARCHED) {
            if let Some(value) = self.value_named(name, stack, globals)
                && others.len() < MAX_VARIABLES_SHOWN
                && !loops.iter().chain(&others).any(|&(_, shown)| std::ptr::eq(shown, value))
            {
                others.push((name, value));
            }
        }
        others.sort_by_key(|&(name, _)| name);

        let shown: Vec<String> =
            loops.iter().chain(&others).map(|(name, value)| format!("{name} = {}", value.brief())).collect();
        (!shown.is_empty()).then(|| shown.join(", "))
    }
}
