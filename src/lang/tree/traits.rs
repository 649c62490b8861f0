//! The one table of what each statement depends on and touches.
//!
//! Recording, surveys, links and the prompt's preview each treat some statements specially. They all ask
//! [`StatementKind::traits`]. Its matches have no wildcard, so the compiler requires a row for each new
//! command.

use super::{Action, Deal, Expression, FileName, Objective, ObjectiveChoice, Print, StatementKind};
use crate::lang::{Arg, Query, Spanned};

/// Facts about a statement that are known before it runs. They cover the statement itself, and not a
/// procedure that it calls, a block's body, or the statement after its `fails`.
#[derive(Clone, Copy, Debug)]
pub struct Traits<'a> {
    /// The file that the statement reads or writes.
    pub file: Option<FileAccess<'a>>,
    /// Whether the result may depend on how far a search gets within its budget.
    pub searches: bool,
    /// Whether it may take an objective from the book in use.
    pub uses_book: bool,
    /// Whether it may put a deal on the table, under the rules that are in force.
    pub deals: bool,
    /// Whether its result, even with no table, may depend on the rules that are in force.
    pub depends_on_rules: bool,
    /// Whether it is one of the statements that rebuild a stored game. Only these may run from a link.
    pub rebuilds_game: bool,
    /// Whether the prompt may show its result before it is entered. That rules out chance, files,
    /// searches, and anything that would give a hidden card away.
    pub can_be_previewed: bool,
}

/// How a statement uses a file.
#[derive(Clone, Copy, Debug)]
pub enum FileAccess<'a> {
    /// The statement reads this file, of this kind.
    Read(&'a FileName, InputFile),
    /// The statement creates or changes a file.
    Write,
}

/// A kind of file that a statement reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFile {
    /// A script, for `load`.
    Script,
    /// A deck of cards, for `deal from`.
    Deck,
    /// A book of objectives, for `book`.
    Book,
}

impl InputFile {
    /// Returns the extension that is tried when a file's name has none.
    pub fn extension(self) -> &'static str {
        match self {
            InputFile::Script => "puz",
            InputFile::Deck => "txt",
            InputFile::Book => "book",
        }
    }
}

/// The row of a statement to which none of the traits applies.
const PLAIN: Traits<'static> = Traits {
    file: None,
    searches: false,
    uses_book: false,
    deals: false,
    depends_on_rules: false,
    rebuilds_game: false,
    can_be_previewed: false,
};
/// The row of a statement that can be previewed.
const PREVIEWED: Traits<'static> = Traits { can_be_previewed: true, ..PLAIN };
/// The row of a statement that rebuilds a stored game, and can be previewed.
const REBUILDING: Traits<'static> = Traits { rebuilds_game: true, ..PREVIEWED };

/// Returns the row of a statement that reads a file.
fn reading(name: &FileName, kind: InputFile) -> Traits<'_> {
    Traits { file: Some(FileAccess::Read(name, kind)), ..PLAIN }
}

impl StatementKind {
    /// Returns this statement's row of the table.
    pub fn traits(&self) -> Traits<'_> {
        let evaluating = || Traits { searches: self.has_expression(is_search), ..PLAIN };
        match self {
            // A value in brackets may search, give a card away, or call a procedure that does anything.
            StatementKind::Action(action) if self.has_expression(|_| true) => {
                let row = action.traits();
                let searches = row.searches || self.has_expression(is_search);
                Traits { searches, rebuilds_game: false, can_be_previewed: false, ..row }
            }
            StatementKind::Action(action) => action.traits(),
            StatementKind::Load(name) => reading(name, InputFile::Script),
            StatementKind::Value(value) => Traits {
                depends_on_rules: matches!(**value, Expression::Query(Query::Rules)),
                ..evaluating()
            },
            StatementKind::Check(condition) => {
                Traits { depends_on_rules: condition.is_some(), ..evaluating() }
            }
            StatementKind::Let(_) | StatementKind::Return(_) | StatementKind::Block(_) => evaluating(),
            StatementKind::Print(Print::Nudge | Print::Review) => Traits { searches: true, ..PLAIN },
            StatementKind::Print(
                Print::Show
                | Print::ShowPieces
                | Print::ShowTile(_)
                | Print::Stats
                | Print::Vars
                | Print::Echo(_)
                | Print::Help(_),
            )
            | StatementKind::Quit(_)
            | StatementKind::Test(_)
            | StatementKind::Skip(_)
            | StatementKind::Todo(_)
            | StatementKind::Break
            | StatementKind::Continue
            | StatementKind::Comment { .. } => PLAIN,
        }
    }
}

fn is_search(expression: &Expression) -> bool {
    matches!(expression, Expression::Query(query) if query.searches())
}

impl Action {
    fn traits(&self) -> Traits<'_> {
        match self {
            Action::Deal(deal) => Traits { deals: true, ..deal.traits() },
            Action::Objective(objective) => objective.traits(),
            Action::Move(_) => Traits { depends_on_rules: true, ..REBUILDING },
            Action::BareMove(_) => Traits { depends_on_rules: true, ..PREVIEWED },
            Action::Rules(_) | Action::Place(_) => REBUILDING,
            Action::Flip(_) => Traits { rebuilds_game: true, ..PLAIN },
            Action::MoveOnto { .. }
            | Action::Play(_)
            | Action::BarePlace(_)
            | Action::ForcePlace(_)
            | Action::Remove(_)
            | Action::Undo(_)
            | Action::Redo(_)
            | Action::Restart
            | Action::Game(_)
            | Action::Budget(_) => PREVIEWED,
            Action::DealContinuation(_) | Action::MoveRandom | Action::PlaceRandom => PLAIN,
            Action::Solve(_) => Traits { searches: true, ..PLAIN },
            Action::Next { is_winnable } => {
                Traits { searches: *is_winnable, uses_book: true, deals: true, ..PLAIN }
            }
            Action::Resume(_) => Traits { deals: true, ..PLAIN },
            Action::Book(name) => reading(name, InputFile::Book),
            Action::Keep(_) | Action::Write(..) => Traits { file: Some(FileAccess::Write), ..PLAIN },
        }
    }
}

impl Deal {
    fn traits(&self) -> Traits<'_> {
        match self {
            Deal::Random { is_winnable, .. } => Traits { searches: *is_winnable, ..PLAIN },
            Deal::From(name) => reading(name, InputFile::Deck),
            Deal::Numbered { .. }
            | Deal::Pysol { .. }
            | Deal::Example
            | Deal::Cards(_)
            | Deal::NumberOrCards(_) => REBUILDING,
        }
    }
}

impl Objective {
    /// Returns the row of an `objective` statement. Every form counts as using the book, because the digests
    /// in stored surveys depend on that.
    fn traits(&self) -> Traits<'_> {
        let row = match self {
            Objective::None | Objective::Shape => REBUILDING,
            Objective::Chosen(Arg::Written(Spanned { value: choice, .. })) => match choice {
                ObjectiveChoice::Number(_) | ObjectiveChoice::Own(_) => REBUILDING,
                ObjectiveChoice::Level(_) => PLAIN,
            },
            // A variable may hold a level, which draws an objective at random.
            Objective::Random | Objective::Chosen(Arg::Deferred(_)) => PLAIN,
        };
        Traits { uses_book: true, ..row }
    }
}
