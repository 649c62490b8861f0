//! The syntax tree. Blocks nest, every argument has its span, and comments are kept.

pub(crate) mod phrase;
mod traits;
mod variable;
mod walk;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

pub use traits::{FileAccess, InputFile, Traits};
pub(crate) use variable::{Binding, Variables};
pub use variable::{Name, Variable};

use super::commands::Query;
use super::{Code, Command, GameName, Kind, Span, Spanned, Status, Value};
use crate::accordion::{Card, DealSize, Label, Move, NamedRules, PysolNumber};
use crate::dinosaurs::{Level, Placement, Tile};
use crate::lang::{Arg, FrameLayout, Keyword, Number, Phrase, TextArg};

/// One value or more, each with its own span.
pub type Items<T> = Box<[Spanned<T>]>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// Of a block, this is its first line.
    pub span: Span,
    pub line: u32,
}

impl Statement {
    /// Returns the procedure that this statement defines, and its body, if it is a `def`.
    pub fn as_definition(&self) -> Option<(&Definition, &[Statement])> {
        match &self.kind {
            StatementKind::Block(block) if let BlockHead::Def(definition) = &block.head => {
                Some((definition, &block.body))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Action(Action),
    /// A value alone, which is printed. A call alone need not give one.
    Value(Box<Expression>),
    Print(Print),
    /// With no condition, it says how the game stands.
    Check(Option<Box<Condition>>),
    Load(Box<FileName>),
    /// `quit` or `exit`.
    Quit(Keyword),
    Test(Spanned<Box<str>>),
    Skip(TextArg),
    Todo(TextArg),
    Let(Box<Let>),
    Break,
    Continue,
    Return(Option<Box<Expression>>),
    /// Shared, as a procedure outlives the statement that defines it.
    Block(Arc<Block>),
    Comment {
        is_in_deal: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Let {
    pub variable: Variable,
    pub value: Spanned<Expression>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub procedure: Arg<Name>,
    /// One for each parameter.
    pub arguments: Vec<Spanned<Expression>>,
}

/// A first line, the statements under it, and an `end`.
#[derive(Clone, Debug)]
pub struct Block {
    pub head: BlockHead,
    pub body: Vec<Statement>,
    /// What follows each `else` of an `if`.
    pub branches: Vec<Branch>,
    pub end_line: u32,
}

impl Block {
    /// Its own statements, and those under each `else`.
    pub fn bodies(&self) -> impl Iterator<Item = &[Statement]> {
        std::iter::once(&self.body[..]).chain(self.branches.iter().map(|branch| &branch.body[..]))
    }
}

/// `else`, or `else if CONDITION`, and the statements under it.
#[derive(Clone, Debug)]
pub struct Branch {
    pub condition: Option<Condition>,
    pub span: Span,
    pub line: u32,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub enum BlockHead {
    For { variable: Variable, over: Spanned<Sequence> },
    While(Condition),
    If(Condition),
    Def(Definition),
}

/// The first line of a procedure.
#[derive(Clone)]
pub struct Definition {
    pub name: Spanned<Name>,
    pub parameters: Vec<Variable>,
    /// The comment right above it, without its `#`s.
    pub comment: String,
    /// The slots that a call needs, once the resolver has run.
    pub(crate) layout: OnceLock<FrameLayout>,
}

impl std::fmt::Debug for Definition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?}", self.name, self.parameters)
    }
}

/// What a `for` goes through.
#[derive(Clone, Debug)]
pub enum Sequence {
    Range(Bound, Bound),
    Items(Expression),
}

#[derive(Clone, Debug)]
pub enum Bound {
    Number(i128),
    Variable(Variable),
}

/// A statement that changes something, wholly or not at all.
#[derive(Clone, Debug)]
pub enum Action {
    Deal(Box<Deal>),
    /// An indented line that continues a deal of cards.
    DealMore(Arg<Items<Card>>),
    Move(Arg<Items<Move>>),
    /// Moves with no command before them, which may be stray cards.
    BareMove(Arg<Items<Move>>),
    /// A move that is named by its two piles.
    MoveOnto {
        piles: Box<[Arg<PileName>; 2]>,
        is_bare: bool,
    },
    MoveRandom,
    Flip(Option<Arg<u64>>),
    /// Words that make no game are refused when they run, as a variable's would be.
    Rules(Box<Spanned<Phrase>>),
    Play(TextArg),
    Objective(Box<Objective>),
    Book(Box<FileName>),
    Place(Arg<Items<Placement>>),
    BarePlace(Arg<Items<Placement>>),
    /// `place!`, which first lifts a tile that lies elsewhere.
    Replace(Arg<Items<Placement>>),
    PlaceRandom,
    Remove(Arg<Items<Tile>>),
    /// With at most this many moves.
    Solve(Option<Arg<u64>>),
    Undo(Option<Arg<u64>>),
    Redo(Option<Arg<u64>>),
    Restart,
    Next {
        is_winnable: bool,
    },
    Resume(Option<Arg<u64>>),
    Keep(Box<Keep>),
    Game(Arg<GameName>),
    Budget(Arg<u64>),
    Write(Document, Existing, Box<FileName>),
}

#[derive(Clone, Debug)]
pub enum Deal {
    Random {
        is_winnable: bool,
        size: Option<Arg<DealSize>>,
    },
    Numbered {
        number: Arg<u32>,
        size: Option<Arg<DealSize>>,
    },
    Pysol {
        number: Arg<PysolNumber>,
        size: Option<Arg<DealSize>>,
    },
    Example,
    Cards(Arg<Items<Card>>),
    From(FileName),
    /// A lone variable, which may hold either.
    Either(Arg<NumberOrCards>),
}

#[derive(Clone, Copy, Debug)]
pub enum PileName {
    Card(Card),
    Label(Label),
}

#[derive(Clone, Debug)]
pub struct Keep {
    /// All the words.
    pub name: FileName,
    /// The same apart, if the last word is a level or a variable that may hold one.
    pub with_level: Option<(FileName, Arg<Level>)>,
}

#[derive(Clone, Debug)]
pub enum NumberOrCards {
    Number(u32),
    Cards(Items<Card>),
}

#[derive(Clone, Debug)]
pub enum Objective {
    Random,
    None,
    Shape,
    Chosen(Arg<ObjectiveChoice>),
}

#[derive(Clone, Debug)]
pub enum ObjectiveChoice {
    Level(Level),
    Number(u32),
    Own(OwnObjective),
}

/// Whether the digits make connections is found out when it runs, as a `bad-objective`.
#[derive(Clone, Debug)]
pub struct OwnObjective {
    /// As they are written, which need not be in fours.
    pub digits: Vec<Spanned<String>>,
    pub tiles: Items<Placement>,
}

#[derive(Clone, Debug)]
pub struct FileName {
    pub text: TextArg,
    /// Whether it begins with a `~` that is not in quotes.
    pub has_tilde: bool,
}

/// What `save`, `record` and `draw` write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Document {
    #[strum(serialize = "save")]
    SavedGame,
    #[strum(serialize = "record")]
    Recording,
    #[strum(serialize = "draw")]
    Drawing,
}

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it, and fail with [`std::io::ErrorKind::AlreadyExists`].
    Refuse,
    /// Put the new file in its place.
    Replace,
}

/// A statement that only prints.
#[derive(Clone, Debug)]
pub enum Print {
    Show,
    ShowPieces,
    ShowTile(Arg<Tile>),
    Nudge,
    Review,
    Stats,
    Vars,
    Echo(TextArg),
    Help(Option<Box<Arg<HelpWord>>>),
}

/// A procedure's name, or else a topic.
#[derive(Clone, Debug)]
pub struct HelpWord {
    pub name: Name,
    pub topic: Option<Topic>,
}

#[derive(Clone, Copy, Debug)]
pub enum Topic {
    Game(GameName),
    Command(&'static Command),
    Code(Code),
    Guide(Guide),
}

/// A page of help that is about no one command.
#[derive(Clone, Copy, Debug)]
pub enum Guide {
    Variant(NamedRules),
    Revenge,
    Strategy,
    Programs,
}

impl Guide {
    pub const ALL: &[Guide] = &[
        Guide::Programs,
        Guide::Variant(NamedRules::Classic),
        Guide::Variant(NamedRules::Relaxed),
        Guide::Variant(NamedRules::Skidoo),
        Guide::Variant(NamedRules::Bayan),
        Guide::Revenge,
        Guide::Strategy,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Guide::Programs => "programs",
            Guide::Variant(rules) => rules.name(),
            Guide::Revenge => "revenge",
            Guide::Strategy => "strategy",
        }
    }
}

/// An x and a y that may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates(pub u32, pub u32);

/// What follows the name of a query.
#[derive(Clone, Copy, derive_more::From)]
#[expect(
    clippy::borrowed_box,
    reason = "it converts from a query's field, which is boxed to keep checks small"
)]
pub enum QueryArgument<'a> {
    Label(&'a Arg<Label>),
    Point(&'a Box<Arg<Coordinates>>),
    Anchor(&'a Box<Anchor>),
    Placement(&'a Arg<Placement>),
    Values(&'a Operands),
}

/// A cell that placements cover, or with `at` have their top-left corner in.
#[derive(Clone, Debug)]
pub struct Anchor {
    pub is_corner: bool,
    pub cell: Arg<Coordinates>,
}

/// The values that a query such as `count` or `item` takes. Its list or its card comes last.
#[derive(Clone, Debug)]
pub struct Operands(pub Box<[Spanned<Expression>]>);

#[derive(Clone, Debug)]
pub enum Condition {
    Status(Spanned<Status>),
    Compare(Comparison),
    /// A value that is `yes` or `no`.
    Answer(Spanned<Expression>),
    Fails(Fails),
    /// A run of `not`s is one node, so that no line can nest deeply.
    Not {
        times: usize,
        inner: Box<Spanned<Condition>>,
    },
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    /// Whether it is, or is made of, one that `is_wanted` picks.
    pub fn has_part(&self, is_wanted: fn(&Condition) -> bool) -> bool {
        match self {
            Condition::Not { inner, .. } => inner.value.has_part(is_wanted),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().any(|part| part.has_part(is_wanted))
            }
            _ => is_wanted(self),
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Condition::Compare(Comparison { right, .. }) if matches!(right.value, Expression::Blank))
    }
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub left: Spanned<Expression>,
    pub relation: Relation,
    pub right: Spanned<Expression>,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Query(Query),
    Call(Box<Call>),
    Number(Number),
    Variable(Variable),
    /// Written out, and read as the kind of what it is compared with.
    Literal(Spanned<Value>),
    /// Words and variables, whose kind is known only when they run.
    Words(Phrase),
    /// Someone's answer, which may be junk.
    Quoted(Phrase),
    /// The `?` that `puz test --update` fills in.
    Blank,
    /// Operators of one strength, from left to right.
    Sum(Box<Spanned<Expression>>, Box<[(Operator, Spanned<Expression>)]>),
    Bracketed(Box<Spanned<Expression>>),
    /// The items of several values, of which some are worked out.
    List(Box<[Spanned<Expression>]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Operator {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
    #[strum(serialize = "%")]
    Remainder,
}

impl Expression {
    /// Returns the variable that is the whole of this expression, in brackets or not.
    pub(crate) fn as_variable(&self) -> Option<&Variable> {
        match self {
            Expression::Variable(variable) => Some(variable),
            Expression::Bracketed(inner) => inner.value.as_variable(),
            _ => None,
        }
    }

    pub fn is_written_out(&self) -> bool {
        match self {
            Expression::Number(_) | Expression::Literal(..) | Expression::Blank => true,
            Expression::Words(phrase) | Expression::Quoted(phrase) => phrase.variables().next().is_none(),
            _ => false,
        }
    }

    /// Its kind, if that is known before it runs.
    pub(crate) fn kind(&self) -> Option<Kind> {
        match self {
            Expression::Query(query) => query.kind(),
            Expression::Sum(..) => Some(Kind::Number),
            Expression::Bracketed(inner) => inner.value.kind(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Different,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Has,
}

impl Relation {
    pub const ALL: [Relation; 7] = [
        Relation::Equal,
        Relation::Different,
        Relation::Less,
        Relation::AtMost,
        Relation::Greater,
        Relation::AtLeast,
        Relation::Has,
    ];

    pub fn sign(self) -> &'static str {
        match self {
            Relation::Equal => "=",
            Relation::Different => "!=",
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Greater => ">",
            Relation::AtLeast => ">=",
            Relation::Has => "has",
        }
    }

    /// Returns whether the relation holds between two numbers that are in this order.
    pub(crate) fn holds_for(self, order: Ordering) -> bool {
        match self {
            Relation::Equal | Relation::Has => order.is_eq(),
            Relation::Different => order.is_ne(),
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Greater => order.is_gt(),
            Relation::AtLeast => order.is_ge(),
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Relation::Equal | Relation::Different)
    }

    /// Whether it can be asked of this kind of value.
    pub(crate) fn suits(self, kind: Kind) -> bool {
        self.is_equality() || if self == Relation::Has { kind.is_listed() } else { kind == Kind::Number }
    }
}

#[derive(Clone, Debug)]
pub struct Fails {
    pub code: Option<Code>,
    /// `None` if it does not parse, which only `fails malformed` allows.
    pub statement: Option<StatementKind>,
    /// The command that the statement begins with, unless it has none.
    pub command: Option<Span>,
    pub span: Span,
}
