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
    Malformed "malformed" "A value does not parse, or is out of range.",
    CheckFailed "check-failed" "A check did not pass.",
    NoGame "no-game" "The statement's game has not begun.",
    DuplicateCard "duplicate-card" "A card is dealt twice.",
    NoSuchPile "no-such-pile" "The row has no pile with that label.",
    OffTable "off-table" "No pile lies that far to the left.",
    NoMatch "no-match" "The two cards share neither suit nor rank.",
    NoSuchObjective "no-such-objective" "The book has no objective of that number or level.",
    BadObjective "bad-objective" "An objective, or a line of a book, cannot be.",
    TileInUse "tile-in-use" "The tile is already somewhere else on the board.",
    OffBoard "off-board" "The tile, point or cell lies outside the board.",
    Overlap "overlap" "The tile covers a covered cell.",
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
    Arithmetic "arithmetic" "A sum overflows, divides by zero, or has an operand that is no number.",
    UnknownName "unknown-name" "A name means nothing here: a variable that is not set yet, a procedure that is not defined or takes other arguments, text with no quotes, a variable with no `$`, or a call with no `do`.",
    NoValue "no-value" "A call is used as a value, and its procedure has returned none.",
    Undecided "undecided" "A search gave unknown where an answer is needed.",
    NoMove "no-move" "There is no move to make.",
    Timeout "timeout" "A test case ran for longer than --timeout allows.",
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
