//! The variables and the procedures.

use rustc_hash::FxHashMap;

use crate::lang::tree::{Head, Statement, StatementKind};
use crate::lang::{Name, Printer, Script, Value, Variables, lay_out};

/// How many variables an error shows, besides those of loops.
const MOST_SHOWN: usize = 12;

/// A `def` that has run, and the script that it stands in.
pub(crate) struct Procedure {
    pub(crate) script: Script,
    pub(crate) definition: Statement,
}

impl Procedure {
    /// In canonical form.
    pub(crate) fn text(&self) -> String {
        lay_out(&self.script, std::slice::from_ref(&self.definition), "\n").trim_end().to_owned()
    }

    /// Such as `def double n`.
    pub(crate) fn heading(&self) -> String {
        Printer::new(&self.script, None).statement(&self.definition.kind).finish()
    }

    pub(crate) fn comment(&self) -> &str {
        self.definition.comment()
    }

    pub(crate) fn parameters_and_body(&self) -> (&[Name], &[Statement]) {
        match &self.definition.kind {
            StatementKind::Block(block) if let Head::Def { parameters, .. } = &block.head => {
                (parameters, &block.body)
            }
            _ => (&[], &[]),
        }
    }
}

/// The variables of the procedure or the file that is running, above those of whatever called it.
#[derive(Clone, Default)]
pub(crate) struct Frames {
    current: Frame,
    callers: Vec<Frame>,
}

#[derive(Clone, Default)]
struct Frame {
    /// The parameters, and then each running loop's own variable, the innermost last.
    bound: Vec<(Name, Value)>,
    parameters: usize,
    set: FxHashMap<Name, Value>,
}

impl Frames {
    /// The arguments are already held.
    pub(crate) fn enter(&mut self, arguments: Vec<(Name, Value)>) {
        let frame = Frame { parameters: arguments.len(), bound: arguments, set: FxHashMap::default() };
        self.callers.push(std::mem::replace(&mut self.current, frame));
    }

    pub(crate) fn leave(&mut self) {
        self.current = self.callers.pop().unwrap_or_default();
    }

    pub(crate) fn get_mut(&mut self, name: &Name) -> Option<&mut Value> {
        let Frame { bound, set, .. } = &mut self.current;
        let slot = bound.iter_mut().rev().find(|(variable, _)| variable == name).map(|(_, slot)| slot);
        slot.or_else(|| set.get_mut(name))
    }

    pub(crate) fn set(&mut self, name: &Name, value: Value) {
        match self.get_mut(name) {
            Some(slot) => *slot = value,
            None => drop(self.current.set.insert(name.clone(), value)),
        }
    }

    pub(crate) fn begin_loop(&mut self, variable: &Name) {
        self.current.bound.push((variable.clone(), Value::Unknown));
    }

    pub(crate) fn end_loop(&mut self) {
        self.current.bound.pop();
    }

    /// The names that are in scope, sorted.
    pub(crate) fn names(&self) -> Vec<&Name> {
        let mut names: Vec<&Name> =
            self.current.set.keys().chain(self.current.bound.iter().map(|(name, _)| name)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// For an error: such as `n = 3, size = 18`, with the loops of the callers first.
    pub(crate) fn describe(&self) -> Option<String> {
        let loops: Vec<_> = self
            .callers
            .iter()
            .chain([&self.current])
            .flat_map(|frame| &frame.bound[frame.parameters..])
            .collect();
        let parameters =
            self.current.bound[..self.current.parameters].iter().map(|(name, value)| (name, value));
        let mut set: Vec<(&Name, &Value)> = parameters.chain(&self.current.set).take(MOST_SHOWN).collect();
        set.sort_by_key(|&(name, _)| name);
        let loops =
            loops[loops.len().saturating_sub(2 * MOST_SHOWN)..].iter().map(|(name, value)| (name, value));
        let values: Vec<String> =
            loops.chain(set).map(|(name, value)| format!("{name} = {}", value.brief())).collect();
        (!values.is_empty()).then(|| values.join(", "))
    }
}

impl Variables for Frames {
    fn value_of(&self, name: &str) -> Option<&Value> {
        let bound = self.current.bound.iter().rev().find(|(variable, _)| **variable == *name);
        bound.map(|(_, value)| value).or_else(|| self.current.set.get(name))
    }
}
