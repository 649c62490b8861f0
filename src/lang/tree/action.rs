//! The statements that change a game, a setting or a file, and their arguments.

use super::Items;
use crate::accordion::{Card, DealSize, Label, Move, PysolNumber};
use crate::dinosaurs::{Level, Placement, Tile};
use crate::lang::{Arg, GameName, Phrase, Spanned, TextArg};

/// A statement that changes a game, a setting or a file. An action succeeds wholly or changes nothing.
#[derive(Clone, Debug)]
pub enum Action {
    /// `deal`, in any of its forms.
    Deal(Box<Deal>),
    /// An indented line of cards that continues the deal above it.
    DealContinuation(Arg<Items<Card>>),
    /// `move b1 d3`.
    Move(Arg<Items<Move>>),
    /// Moves with no command before them: `b1 d3`. The user may have meant them as cards to deal.
    BareMove(Arg<Items<Move>>),
    /// A move that is named by its two piles: `move 7H on KH`.
    MoveOnto {
        /// The pile that moves, and then the pile that it lands on.
        piles: Box<[Arg<PileName>; 2]>,
        /// Whether the word `move` was left out.
        is_bare: bool,
    },
    /// `move random`.
    MoveRandom,
    /// `flip [N]`, which lays out cards from the stock.
    Flip(Option<Arg<u64>>),
    /// `rules WORD...`. The words are parsed when the statement runs, so invalid rules are a refusal whether
    /// they are written out or come from a variable.
    Rules(Box<Spanned<Phrase>>),
    /// `play WORD...`, which makes the valid moves and skips every other word.
    Play(TextArg),
    /// `objective`, in any of its forms.
    Objective(Box<Objective>),
    /// `book FILE`, which chooses the book that objectives come from.
    Book(Box<FileName>),
    /// `place a20W c22E`.
    Place(Arg<Items<Placement>>),
    /// Placements with no command before them: `a20W c22E`.
    BarePlace(Arg<Items<Placement>>),
    /// `place!`, which first lifts a tile that lies elsewhere on the board.
    ForcePlace(Arg<Items<Placement>>),
    /// `place random`.
    PlaceRandom,
    /// `remove TILE...`.
    Remove(Arg<Items<Tile>>),
    /// `solve [N]`, which makes at most N moves of a solution.
    Solve(Option<Arg<u64>>),
    /// `undo [N]`.
    Undo(Option<Arg<u64>>),
    /// `redo [N]`.
    Redo(Option<Arg<u64>>),
    /// `restart`.
    Restart,
    /// `next`, which starts the next deal or objective.
    Next {
        /// Whether `winnable` follows, to pass over deals that cannot be won.
        is_winnable: bool,
    },
    /// `resume [N]`, which brings back a game that was left unfinished.
    Resume(Option<Arg<u64>>),
    /// `keep FILE [LEVEL]`, which adds the objective to a book.
    Keep(Box<Keep>),
    /// `game NAME`, which makes that game current.
    Game(Arg<GameName>),
    /// `budget N`, which limits the positions that each search may visit.
    Budget(Arg<u64>),
    /// `save FILE`, `record FILE` or `draw FILE`. A `!` after the command gives [`Existing::Replace`].
    Write(Document, Existing, Box<FileName>),
}

/// The arguments of `deal`.
#[derive(Clone, Debug)]
pub enum Deal {
    /// `deal [winnable] [cards N]`: a deal that is chosen at random.
    Random {
        /// Whether the deal must be proved winnable.
        is_winnable: bool,
        /// The number of cards, if given.
        size: Option<Arg<DealSize>>,
    },
    /// `deal NUMBER [cards N]`.
    Numbered {
        /// The deal's number.
        number: Arg<u32>,
        /// The number of cards, if given.
        size: Option<Arg<DealSize>>,
    },
    /// `deal pysol NUMBER [cards N]`: the deal that PySolFC gives that number.
    Pysol {
        /// The game's number in PySolFC.
        number: Arg<PysolNumber>,
        /// The number of cards, if given.
        size: Option<Arg<DealSize>>,
    },
    /// `deal example`: the teaching deal.
    Example,
    /// `deal HK H7 SQ`: exactly these cards.
    Cards(Arg<Items<Card>>),
    /// `deal from FILE`.
    From(FileName),
    /// `deal $x`, where the variable may hold a deal's number or cards.
    NumberOrCards(Arg<NumberOrCards>),
}

/// One of the two piles in `move 7H on KH` or `move b on a`.
#[derive(Clone, Copy, Debug)]
pub enum PileName {
    /// The pile that has this card on top.
    Card(Card),
    /// The pile that has this label.
    Label(Label),
}

/// The arguments of `keep FILE [LEVEL]`.
///
/// A file's name may have spaces, and a variable may or may not hold a level, so the interpreter chooses
/// between two readings. In `keep my book $x`, the file is `my book` if `$x` is a level.
#[derive(Clone, Debug)]
pub struct Keep {
    /// All of the words, read as the file's name.
    pub name: FileName,
    /// The last word read as a level, and the others as the file's name. This is `None` unless the last word
    /// is a level or holds a variable.
    pub with_level: Option<(FileName, Arg<Level>)>,
}

/// The value of the variable in `deal $x`.
#[derive(Clone, Debug)]
pub enum NumberOrCards {
    /// A deal's number.
    Number(u32),
    /// The cards to deal.
    Cards(Items<Card>),
}

/// The arguments of `objective`.
#[derive(Clone, Debug)]
pub enum Objective {
    /// No argument: an objective that is drawn from the book at random.
    Random,
    /// `objective none`: a free board.
    None,
    /// `objective shape`: the connections that the full board makes.
    Shape,
    /// A level, a number or the user's own objective.
    Chosen(Arg<ObjectiveChoice>),
}

/// The argument that picks an objective.
#[derive(Clone, Debug)]
pub enum ObjectiveChoice {
    /// `objective expert`: a random objective of this level from the book.
    Level(Level),
    /// `objective 12`: the book's objective with this number.
    Number(u32),
    /// `objective CONNECTIONS [TILES]`.
    Own(OwnObjective),
}

/// An objective that is spelled out as connections and starting tiles.
///
/// The digits are checked only when the statement runs, so that invalid ones are a `bad-objective` refusal.
#[derive(Clone, Debug)]
pub struct OwnObjective {
    /// The words of digits as written, which need not be grouped in fours.
    pub digits: Vec<Spanned<String>>,
    /// The starting tiles, of which there may be none.
    pub tiles: Items<Placement>,
}

/// A file's name as an argument.
#[derive(Clone, Debug)]
pub struct FileName {
    /// The name, which may hold variables.
    pub text: TextArg,
    /// Whether the name begins with an unquoted `~`, which stands for the home folder.
    pub has_tilde: bool,
}

impl FileName {
    /// Returns whether the name is `built-in`, which stands for a file inside puz if there is no real one.
    pub fn is_built_in(&self) -> bool {
        matches!(&self.text, Arg::Written(name) if name.value.eq_ignore_ascii_case("built-in"))
    }
}

/// The kind of file that `save`, `record` or `draw` writes. It is displayed as that command's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Document {
    /// A script that rebuilds both games.
    #[strum(serialize = "save")]
    SavedGame,
    /// A test of everything that has run so far.
    #[strum(serialize = "record")]
    Recording,
    /// An SVG picture of the current game.
    #[strum(serialize = "draw")]
    Drawing,
}

/// The policy for writing to a file that already exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave the file alone, and fail with [`std::io::ErrorKind::AlreadyExists`].
    Refuse,
    /// Replace the file with the new one.
    Replace,
}
