//! Stores an engine's variables and procedures with the player's progress, and takes them up again.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Engine;
use crate::interpreter::{FileSystem, Monitor};
use crate::lang::Name;
use crate::progress::Definitions;

impl<F: FileSystem, M: Monitor> Engine<F, M> {
    /// Stores the variables and the procedures. Those of a test that is being typed are not the player's.
    pub(crate) fn save_definitions(&self) {
        if let Some(progress) = self.progress_outside_test() {
            progress.save_definitions(&Definitions::new(self.state()));
        }
    }

    /// Defines the stored variables and procedures again.
    pub(crate) fn restore_definitions(&mut self) {
        let Some(progress) = &self.progress else { return };
        let definitions = progress.load_definitions();

        let state = self.interpreter.state_mut();
        let variables = definitions.variables(&state.memory);
        Arc::make_mut(&mut state.globals)
            .extend(variables.into_iter().map(|(name, value)| (name.into(), value)));

        // Procedures may call each other, so the parser must know all their names first.
        let names: Vec<Name> = definitions.procedures.keys().map(|name| name.as_str().into()).collect();
        self.parser.declare(state.globals.keys(), names.iter());
        for text in definitions.procedures.values() {
            // Each text was printed from a `def` that parsed, so there is no error to report.
            let _ = self.submit(text, |_| ControlFlow::Continue(()));
            let _ = self.close_blocks();
        }
    }
}
