//! The words above and below a picture.

pub(super) struct Caption {
    pub(super) heading: String,
    /// There is one when the game is over.
    pub(super) ending: Option<Ending>,
}

pub(super) enum Ending {
    Won(String),
    Stuck(String),
}
