//! The variables.

use crate::lang::{Data, Name, Variables};

/// The variables of the file that is running, above those of whatever called it.
#[derive(Clone, Default)]
pub(crate) struct Frames {
    current: Frame,
    callers: Vec<Frame>,
}

#[derive(Clone, Default)]
struct Frame {
    /// Each running loop's own, the innermost last.
    loops: Vec<(Name, Data)>,
}

impl Frames {
    pub(crate) fn enter(&mut self) {
        self.callers.push(std::mem::take(&mut self.current));
    }

    pub(crate) fn leave(&mut self) {
        self.current = self.callers.pop().unwrap_or_default();
    }

    pub(crate) fn begin_loop(&mut self, variable: &Name) {
        self.current.loops.push((variable.clone(), Data::EMPTY));
    }

    /// Gives the innermost loop's variable its next value.
    pub(crate) fn turn_loop(&mut self, value: Data) {
        if let Some((_, slot)) = self.current.loops.last_mut() {
            *slot = value;
        }
    }

    pub(crate) fn end_loop(&mut self) {
        self.current.loops.pop();
    }

    /// For an error: such as `n = 3, size = 18`, with the loops of the callers first.
    pub(crate) fn describe(&self) -> Option<String> {
        let loops = self.callers.iter().chain([&self.current]).flat_map(|frame| &frame.loops);
        let values: Vec<String> = loops.map(|(name, value)| format!("{name} = {value}")).collect();
        (!values.is_empty()).then(|| values.join(", "))
    }
}

impl Variables for Frames {
    #[inline]
    fn value_of(&self, name: &str) -> Option<&Data> {
        self.current.loops.iter().rev().find(|(variable, _)| **variable == *name).map(|(_, value)| value)
    }
}
