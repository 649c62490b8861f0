//! The names of the two games.

/// One of the two games.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, serde::Deserialize, serde::Serialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
pub enum GameName {
    /// The patience game.
    Accordion,
    /// The tile puzzle.
    Dinosaurs,
}

impl GameName {
    /// Both games.
    pub const ALL: [GameName; 2] = [GameName::Accordion, GameName::Dinosaurs];

    /// Returns the game's name as a script writes it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
