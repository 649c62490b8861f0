//! What a student's program is asked.

use puz::accordion::Table;
use puz::dinosaurs::{Board, Cell, Fault, Placement, Point};
use puz::lang::GameName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Task {
    Moves,
    Play,
    OnBoard,
    Overlap,
    Consistent,
    Dangerous,
    Violates,
    Island,
    Candidates,
    Solutions,
}

impl Task {
    pub(crate) fn of(game: GameName) -> &'static [Task] {
        use Task::{
            Candidates, Consistent, Dangerous, Island, Moves, OnBoard, Overlap, Play, Solutions, Violates,
        };
        match game {
            GameName::Accordion => &[Moves, Play],
            GameName::Dinosaurs => {
                &[OnBoard, Overlap, Consistent, Dangerous, Violates, Island, Candidates, Solutions]
            }
        }
    }

    /// What the assignment calls it.
    pub(in crate::mark) fn method(self) -> &'static str {
        match self {
            Task::Moves => "findValidMoves",
            Task::Play => "play",
            Task::OnBoard => "isPlacementOnBoard",
            Task::Overlap => "doesPlacementOverlap",
            Task::Consistent => "isPlacementConsistent",
            Task::Dangerous => "isPlacementDangerous",
            Task::Violates => "violatesObjective",
            Task::Island => "getLocationState",
            Task::Candidates => "findCandidatePlacements",
            Task::Solutions => "getSolutions",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// A task that asks about one rule of placement.
#[derive(Clone, Copy, Debug)]
pub(in crate::mark) struct Rule {
    pub(in crate::mark) task: Task,
    pub(in crate::mark) fault: Fault,
    /// The answer when the rule is broken.
    pub(in crate::mark) if_broken: bool,
    /// The assignment leaves the answer open for a placement that has one of these.
    pub(in crate::mark) assumes_no: &'static [Fault],
}

impl Rule {
    pub(in crate::mark) fn of(task: Task) -> Option<Rule> {
        use Fault::{AgainstObjective, Dangerous, LandOnWater, OffBoard, Overlap};
        let (fault, if_broken, assumes_no): (_, _, &[Fault]) = match task {
            Task::OnBoard => (OffBoard, false, &[]),
            Task::Overlap => (Overlap, true, &[OffBoard]),
            Task::Consistent => (LandOnWater, false, &[OffBoard]),
            Task::Dangerous => (Dangerous, true, &[OffBoard, Overlap, LandOnWater]),
            Task::Violates => (AgainstObjective, true, &[OffBoard, Overlap, LandOnWater]),
            _ => return None,
        };
        Some(Rule { task, fault, if_broken, assumes_no })
    }
}

#[derive(Clone, Debug)]
pub(in crate::mark) enum Question {
    Moves(Table),
    /// The words need not be moves.
    Play(Table, Vec<String>),
    Dinosaurs(Board, About),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::mark) enum About {
    Placement(Rule, Placement),
    Island(Point),
    Candidates(Cell),
    Solutions,
}

pub(in crate::mark) fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

pub(in crate::mark) fn connections(board: &Board) -> String {
    joined(board.goal().unwrap_or_default().connections(), "")
}

impl Question {
    pub(in crate::mark) fn fields(&self) -> Vec<String> {
        let (task, rest) = match self {
            Question::Moves(table) => (Task::Moves, vec![table.to_string()]),
            Question::Play(table, words) => (Task::Play, vec![table.to_string(), words.join(" ")]),
            Question::Dinosaurs(board, about) => {
                let (task, subject) = match about {
                    About::Placement(rule, placement) => (rule.task, Some(placement.to_string())),
                    About::Island(point) => (Task::Island, Some(format!("{}{}", point.x(), point.y()))),
                    About::Candidates(cell) => {
                        (Task::Candidates, Some(format!("{}{}", cell.corner().x(), cell.corner().y())))
                    }
                    About::Solutions => (Task::Solutions, None),
                };
                (task, [connections(board), joined(board.tiles(), "")].into_iter().chain(subject).collect())
            }
        };
        [vec![task.name().to_owned()], rest].concat()
    }
}
