//! Builds a game again from statements that were stored or sent.

use std::ops::ControlFlow;

use super::{Interpreter, NoFiles, Settings};
use crate::lang::{Origin, Script};
use crate::scene::Scene;

impl Scene {
    /// The game that [`Scene::statements`] gave this text for. Text that would do anything but lay
    /// out a game and move in it is not run.
    pub(crate) fn laid_out_by(text: &str) -> Option<Scene> {
        let script = Script::new(Origin::default(), text.to_owned()).ok()?;
        let mut interpreter = Interpreter::new(Settings::default(), NoFiles);
        let verdict = script
            .statements()
            .iter()
            .all(|statement| statement.kind.traits().rebuilds_game)
            .then(|| interpreter.run(&script, |_| ControlFlow::Continue(())))?;
        interpreter.state().games.scene(None).filter(|_| verdict.is_success())
    }
}
