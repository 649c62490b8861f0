//! The statements that only print, and the topics of `help`.

use super::Name;
use crate::accordion::NamedRules;
use crate::dinosaurs::Tile;
use crate::lang::{Arg, Code, Command, GameName, TextArg};

/// A statement that only prints.
#[derive(Clone, Debug)]
pub enum Print {
    /// `show`, which draws the current game.
    Show,
    /// `show pieces`, which draws the unplaced tiles.
    ShowPieces,
    /// `show TILE`, which draws one tile in all four orientations.
    ShowTile(Arg<Tile>),
    /// `nudge`, which points toward the hint without giving it.
    Nudge,
    /// `review`, which says how the game went.
    Review,
    /// `stats`, which shows the player's record.
    Stats,
    /// `vars`, which lists the variables and the procedures.
    Vars,
    /// `echo TEXT`.
    Echo(TextArg),
    /// `help [WORD]`.
    Help(Option<Box<Arg<HelpWord>>>),
}

/// The word after `help`, which names a procedure or else a built-in topic.
#[derive(Clone, Debug)]
pub struct HelpWord {
    /// The word as written, for looking up a procedure.
    pub name: Name,
    /// The built-in topic of that name, if there is one.
    pub topic: Option<Topic>,
}

/// A built-in subject of `help`.
#[derive(Clone, Copy, Debug)]
pub enum Topic {
    /// The rules of a game.
    Game(GameName),
    /// A statement or a query.
    Command(&'static Command),
    /// An error code.
    Code(Code),
    /// A page that belongs to no one command.
    Guide(Guide),
}

/// A page of help that belongs to no one command.
#[derive(Clone, Copy, Debug)]
pub enum Guide {
    /// The rules of a named variant of Accordion.
    Variant(NamedRules),
    /// The `revenge` rule of Accordion.
    Revenge,
    /// Advice on playing well.
    Strategy,
    /// Variables, loops and procedures.
    Programs,
}

impl Guide {
    /// Every guide.
    pub const ALL: &[Guide] = &[
        Guide::Programs,
        Guide::Variant(NamedRules::Classic),
        Guide::Variant(NamedRules::Relaxed),
        Guide::Variant(NamedRules::Skidoo),
        Guide::Variant(NamedRules::Bayan),
        Guide::Revenge,
        Guide::Strategy,
    ];

    /// Returns the word that follows `help` to show this guide.
    pub fn name(self) -> &'static str {
        match self {
            Guide::Programs => "programs",
            Guide::Variant(rules) => rules.name(),
            Guide::Revenge => "revenge",
            Guide::Strategy => "strategy",
        }
    }
}
