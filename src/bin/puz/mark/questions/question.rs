//! The kinds of question, and the fields in which each is sent to a program.

use puz::accordion::Table;
use puz::dinosaurs::{Board, Cell, Fault, Level, Orientation, Placement, Point};

use crate::mark::task::Task;

/// The arguments of one call to a student's method.
#[derive(Clone, Debug)]
pub(crate) enum Question {
    /// Which moves are valid in this row?
    Moves(Table),
    /// Which cards are left after this sequence? Its words need not be moves.
    Play(Table, Vec<String>),
    /// A question about a Dinosaurs board.
    Board(Board, BoardQuery),
    /// What is this orientation's letter?
    ToChar(Orientation),
    /// Which way does this placement face?
    ToOrientation(Placement),
    /// Where is this placement's top-left corner?
    ToLocation(Placement),
    /// Which objectives are drawn at this level?
    NewObjective(Level),
}

/// What is asked about a Dinosaurs board.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BoardQuery {
    /// Does this placement break the rule?
    Placement(PlacementRule, Placement),
    /// What lies at this point?
    Island(Point),
    /// Which placements are legal with their top-left corner in this cell?
    Candidates(Cell),
    /// In which ways can the board be finished?
    Solutions,
}

/// A Dinosaurs task that asks, true or false, about one rule of placement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacementRule {
    pub(crate) task: Task,
    /// The fault of a placement that breaks the rule.
    pub(crate) fault: Fault,
    /// The method's answer for such a placement.
    pub(crate) answer_if_broken: bool,
    /// The faults for which the assignment leaves the answer open, so that no question may have them.
    pub(crate) excluded: &'static [Fault],
}

impl PlacementRule {
    /// Returns the rule that a task asks about, if it asks about one.
    pub(super) fn of(task: Task) -> Option<PlacementRule> {
        use Fault::{AgainstObjective, Dangerous, LandOnWater, OffBoard, Overlap};
        let rule =
            |fault, answer_if_broken, excluded| PlacementRule { task, fault, answer_if_broken, excluded };
        Some(match task {
            Task::OnBoard => rule(OffBoard, false, &[]),
            Task::Overlap => rule(Overlap, true, &[OffBoard]),
            Task::Consistent => rule(LandOnWater, false, &[OffBoard]),
            Task::Dangerous => rule(Dangerous, true, &[OffBoard, Overlap, LandOnWater]),
            Task::Violates => rule(AgainstObjective, true, &[OffBoard, Overlap, LandOnWater, Dangerous]),
            _ => return None,
        })
    }
}

impl Question {
    /// Returns the fields of the question's line: the task's name, and then its arguments.
    pub(crate) fn fields(&self) -> Vec<String> {
        let (task, arguments) = match self {
            Question::Moves(table) => (Task::Moves, vec![table.to_string()]),
            Question::Play(table, words) => (Task::Play, vec![table.to_string(), words.join(" ")]),
            Question::ToChar(orientation) => (Task::ToChar, vec![constant_name(*orientation).to_owned()]),
            Question::ToOrientation(placement) => (Task::ToOrientation, vec![placement.to_string()]),
            Question::ToLocation(placement) => (Task::ToLocation, vec![placement.to_string()]),
            Question::NewObjective(level) => (Task::NewObjective, vec![(*level as u8).to_string()]),
            Question::Board(board, query) => {
                let (task, subject) = match query {
                    BoardQuery::Placement(rule, placement) => (rule.task, Some(placement.to_string())),
                    BoardQuery::Island(point) => (Task::Island, Some(digits(*point))),
                    BoardQuery::Candidates(cell) => (Task::Candidates, Some(digits(cell.corner()))),
                    BoardQuery::Solutions => (Task::Solutions, None),
                };
                (task, [connections(board), join(board.tiles(), "")].into_iter().chain(subject).collect())
            }
        };
        [vec![task.name().to_owned()], arguments].concat()
    }
}

/// Returns the name of an orientation's constant in the course's enum.
pub(crate) fn constant_name(orientation: Orientation) -> &'static str {
    match orientation {
        Orientation::North => "NORTH",
        Orientation::East => "EAST",
        Orientation::South => "SOUTH",
        Orientation::West => "WEST",
    }
}

fn digits(point: Point) -> String {
    format!("{}{}", point.x(), point.y())
}

/// Returns the connections that a board must make, as the course writes them: `00111102`.
pub(crate) fn connections(board: &Board) -> String {
    join(board.goal().unwrap_or_default().connections(), "")
}

/// Returns the text of each item, with `separator` between them.
pub(crate) fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
