//! Builds a game again from statements that were stored or sent.

use std::ops::ControlFlow;

use super::{Interpreter, NoFiles, Settings};
use crate::lang::{Origin, Script};
use crate::scene::Scene;

impl Scene {
    /// Rebuilds a game from the text that [`Scene::statements`] gave for it. Returns `None` if the text
    /// fails.
    ///
    /// The text may come from a link or a file, so it is not run at all if it would do anything but lay
    /// out a game and move in it.
    pub(crate) fn from_statements(text: &str) -> Option<Scene> {
        let script = Script::new(Origin::default(), text.to_owned()).ok()?;
        if !script.statements().iter().all(|statement| statement.kind.traits().rebuilds_game) {
            return None;
        }

        let mut interpreter = Interpreter::new(Settings::default(), NoFiles);
        let verdict = interpreter.run(&script, |_| ControlFlow::Continue(()));
        interpreter.state().games.scene(None).filter(|_| verdict.is_success())
    }
}
