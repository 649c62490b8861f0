//! The rules of placement, as names without the details that a [`PlacementError`] carries.

use super::PlacementError;

/// A rule that a placement can break. The rules are checked in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    /// The tile is already on the board.
    TileInUse,
    /// Part of the tile lies off the board.
    OffBoard,
    /// The tile covers a cell that another tile covers.
    Overlap,
    /// The tile has land where the board has water.
    LandOnWater,
    /// Red and green dinosaurs would share an island.
    Dangerous,
    /// The tile makes a connection that the objective lacks, or lacks one that the objective has.
    AgainstObjective,
}

impl Fault {
    pub(crate) const ALL: [Fault; 6] = [
        Fault::TileInUse,
        Fault::OffBoard,
        Fault::Overlap,
        Fault::LandOnWater,
        Fault::Dangerous,
        Fault::AgainstObjective,
    ];

    /// Returns the rule's name in the language, such as `off-board`.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

impl From<PlacementError> for Fault {
    fn from(error: PlacementError) -> Fault {
        match error {
            PlacementError::TileInUse(_) => Fault::TileInUse,
            PlacementError::OffBoard => Fault::OffBoard,
            PlacementError::Overlap(..) => Fault::Overlap,
            PlacementError::LandOnWater(_) => Fault::LandOnWater,
            PlacementError::Dangerous(_) => Fault::Dangerous,
            PlacementError::ExtraConnection(_) | PlacementError::MissingConnection(_) => {
                Fault::AgainstObjective
            }
        }
    }
}
