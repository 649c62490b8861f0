//! The error codes.

use std::fmt;

/// Declares [`Code`] from rows of a variant, its name in the language, and its meaning. The meaning is both
/// the variant's documentation and the text that `help` shows.
macro_rules! codes {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// The kind of an error, which stays the same from release to release.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $(#[doc = $meaning] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// Returns the code's name, as in `error[no-match]` and `check fails no-match`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            /// Returns the explanation that `help` gives for the code.
            pub(crate) const fn meaning(self) -> &'static str {
                match self {
                    $(Code::$variant => $meaning,)*
                }
            }
        }
    };
}

codes! {
    Syntax "syntax" "The text does not parse.",
    Malformed "malformed" "A value is misspelt, out of range, or of the wrong kind.",
    CheckFailed "check-failed" "A check did not pass.",
    NoGame "no-game" "The statement is about a game that has not begun. Start one with `deal` or `objective`.",
    DuplicateCard "duplicate-card" "A card is dealt twice.",
    NoSuchPile "no-such-pile" "No pile has that label or that top card.",
    OffTable "off-table" "The move would go past the end of the row.",
    NoMatch "no-match" "The two cards share neither suit nor rank.",
    NoSuchObjective "no-such-objective" "The book has no objective of that number or level.",
    BadObjective "bad-objective" "The objective is invalid: for example, it has a connection twice, or does not have six.",
    TileInUse "tile-in-use" "The tile is already somewhere else on the board.",
    OffBoard "off-board" "The tile, point or cell lies outside the board.",
    Overlap "overlap" "Another tile already covers one of the tile's cells.",
    LandOnWater "land-on-water" "The tile's land and water do not match the board's.",
    Dangerous "dangerous" "Red and green dinosaurs would share an island.",
    AgainstObjective "against-objective" "The tile's connections differ from the objective's.",
    TileNotPlaced "tile-not-placed" "The tile is not on the board.",
    TileFixed "tile-fixed" "A starting tile cannot be removed.",
    NoSolution "no-solution" "The board cannot be finished from here.",
    NothingToUndo "nothing-to-undo" "There are not that many steps to take back.",
    NothingToRedo "nothing-to-redo" "There are not that many steps to make again.",
    File "file" "A file cannot be read or written.",
    FileExists "file-exists" "The file is already there, and the command has no `!`.",
    TooDeep "too-deep" "More than 32 loads, or 1,000 procedures, are nested.",
    TooLong "too-long" "Too much has run to be recorded, a text is longer than 64 KiB, a list has more than 1,000,000 items, or all values together are over 64 MiB.",
    Arithmetic "arithmetic" "A calculation overflows, divides by zero, or is given something that is not a number.",
    UnknownName "unknown-name" "A name means nothing here: a variable that is not set yet, a procedure that is not defined or takes other arguments, text with no quotes, a variable with no `$`, or a call with no `do`.",
    NoValue "no-value" "A call is used as a value, but its procedure ended without `return VALUE`.",
    Undecided "undecided" "A search ran out of budget, and the statement needs its answer. `budget N` lets it go further.",
    NoMove "no-move" "There is no move to make.",
    Timeout "timeout" "A test case ran for longer than --timeout allows.",
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
