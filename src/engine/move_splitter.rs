//! Breaks a statement that makes several moves into one scene for each.

use crate::interpreter::Outcome;
use crate::lang::GameName;
use crate::scene::Scene;

/// A helper that turns each outcome into the scenes that its statement went through. It compares each
/// outcome with the one before, so it must be given every one.
#[derive(Default)]
pub struct MoveSplitter {
    /// Each game as the last statement left it.
    before: [Option<Scene>; 2],
}

impl MoveSplitter {
    /// Returns the scenes that a statement went through, or none if it changed nothing. Where there are
    /// several, each has a caption such as `2 of 5: b1`.
    pub fn split(&mut self, outcome: &Outcome<'_>) -> Vec<(Option<String>, Scene)> {
        let games = outcome.games();
        let before = std::mem::replace(&mut self.before, GameName::ALL.map(|game| games.scene(Some(game))));
        let Some(now) = games.scene(None).filter(|_| outcome.has_changed_scene()) else { return Vec::new() };

        let before = before.into_iter().flatten().find(|scene| scene.game() == now.game());
        let steps = now.steps_since(&before.unwrap_or(Scene::free_board()));
        let count = steps.len();
        if count < 2 {
            return vec![(None, now)];
        }
        (1..)
            .zip(steps)
            .map(|(number, (step, scene))| (Some(format!("{number} of {count}: {step}")), scene))
            .collect()
    }
}
