//! The rules of placement, by name.

use super::PlacementError;

/// A rule that is broken. They are judged in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    TileInUse,
    OffBoard,
    Overlap,
    LandOnWater,
    Dangerous,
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

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

impl From<PlacementError> for Fault {
    fn from(objection: PlacementError) -> Fault {
        match objection {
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
