//! The tasks of the two assignments. A task is the unit that earns marks.

use puz::lang::GameName;

/// One method of an assignment, or one of the Accordion lab's other rules.
///
/// The order is that of the columns of `--grades`, and seeds each task's questions, so a new task goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Task {
    Moves,
    Play,
    #[value(alias = "5")]
    OnBoard,
    #[value(alias = "6")]
    Overlap,
    #[value(alias = "9")]
    Consistent,
    #[value(alias = "10")]
    Dangerous,
    #[value(alias = "11")]
    Violates,
    #[value(alias = "7")]
    Island,
    #[value(alias = "12")]
    Candidates,
    #[value(alias = "13")]
    Solutions,
    #[value(alias = "2")]
    ToChar,
    #[value(alias = "3")]
    ToOrientation,
    #[value(alias = "4")]
    ToLocation,
    #[value(alias = "8")]
    NewObjective,
    NoLists,
    Junit,
}

impl Task {
    /// Returns every task of an assignment.
    pub(super) fn all_of(game: GameName) -> impl Iterator<Item = Task> {
        let all = <Task as clap::ValueEnum>::value_variants().iter().copied();
        all.filter(move |task| task.course_number().is_some() == (game == GameName::Dinosaurs))
    }

    /// Returns the name that `--task` and the result files use.
    pub(super) fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the number that the Dinosaurs course gives the task. Accordion's tasks have none.
    pub(super) fn course_number(self) -> Option<u8> {
        Some(match self {
            Task::Moves | Task::Play | Task::NoLists | Task::Junit => return None,
            Task::ToChar => 2,
            Task::ToOrientation => 3,
            Task::ToLocation => 4,
            Task::OnBoard => 5,
            Task::Overlap => 6,
            Task::Island => 7,
            Task::NewObjective => 8,
            Task::Consistent => 9,
            Task::Dangerous => 10,
            Task::Violates => 11,
            Task::Candidates => 12,
            Task::Solutions => 13,
        })
    }

    /// Returns the name of the method that the student writes, or the task's own name if there is none.
    pub(super) fn method(self) -> &'static str {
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
            Task::ToChar => "toChar",
            Task::ToOrientation => "placementToOrientation",
            Task::ToLocation => "placementToLocation",
            Task::NewObjective => "newObjective",
            Task::NoLists | Task::Junit => self.name(),
        }
    }

    /// Returns whether the task is judged from a Java program's classes and tests, and has no questions.
    pub(super) fn is_lab_rule(self) -> bool {
        matches!(self, Task::NoLists | Task::Junit)
    }

    /// Returns whether only Java programs get the task by default, as it is about their own classes.
    pub(super) fn is_java_only_by_default(self) -> bool {
        self.is_lab_rule()
            || matches!(self, Task::ToChar | Task::ToOrientation | Task::ToLocation | Task::NewObjective)
    }
}
