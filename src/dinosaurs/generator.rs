//! Makes graded books.
//!
//! The solvable shapes are ranked by difficulty and cut into quarters, one for each level. The
//! built-in book comes from here, so what a seed gives must not change without a way to still get
//! that book.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand_mt::Mt64;

use super::solver::TILINGS;
use super::{Board, Book, Connection, Difficulty, Entry, Level, Objective, Placement, Shape};

/// The error for a request that needs more different shapes than a level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that takes {wanted} {level} objectives, and only {available} different shapes are at that level")]
pub struct TooFewShapesError {
    level: Level,
    wanted: usize,
    available: usize,
}

/// The settings from which a book is generated. The same settings always give the same book.
#[derive(Clone, Copy, Debug)]
pub struct BookRequest {
    /// The number of objectives in the whole book.
    pub count: usize,
    /// The level of every objective, or `None` to share the count between the four levels.
    pub level: Option<Level>,
    /// The seed of the random choice of shapes.
    pub seed: u64,
    /// An objective that takes the first starter's place. No generated objective repeats its shape.
    pub first_objective: Option<Objective>,
}

impl BookRequest {
    /// Generates the book, numbered from 1 with the easiest level first. Fails if a level has too few
    /// different shapes.
    pub fn generate(self) -> Result<Book, TooFewShapesError> {
        let mut random = Mt64::new(self.seed);
        let ranked = ranked_shapes();
        let mut objectives = Vec::new();
        for (level, quarter) in Level::ALL.into_iter().zip(ranked.chunks(ranked.len().div_ceil(4))) {
            let chosen = self.choose_objectives(level, quarter, &mut random)?;
            objectives.extend(chosen.into_iter().map(|objective| (level, objective)));
        }

        let numbered = (1..).zip(objectives);
        Ok(Book::from_entries(numbered.map(|(number, (level, objective))| Entry {
            number,
            level,
            objective,
        })))
    }

    /// Returns how many objectives `level` gets. Any remainder goes to the easier levels.
    fn count_at(self, level: Level) -> usize {
        match self.level {
            Some(only) if only == level => self.count,
            Some(_) => 0,
            None => self.count / 4 + usize::from((level as usize) < self.count % 4),
        }
    }

    /// Chooses the objectives of one level from its quarter of the shapes, and puts them in book order.
    fn choose_objectives(
        self,
        level: Level,
        quarter: &[Objective],
        random: &mut Mt64,
    ) -> Result<Vec<Objective>, TooFewShapesError> {
        let wanted = self.count_at(level);
        let first_objective = self.first_objective.filter(|_| level == Level::Starter && wanted > 0);
        let pool = shuffled_pool(level, quarter, self.first_objective, random);

        let mut chosen: Vec<Objective> = first_objective.into_iter().chain(pool).collect();
        if chosen.len() < wanted {
            return Err(TooFewShapesError { level, wanted, available: chosen.len() });
        }
        chosen.truncate(wanted);

        let generated = &mut chosen[usize::from(first_objective.is_some())..];
        if level == Level::Starter {
            give_starting_tiles(generated, wanted, first_objective);
        }
        generated.sort_by_cached_key(|objective| {
            (objective.board().unplaced().count(), objective.board().difficulty())
        });
        Ok(chosen)
    }
}

impl Difficulty {
    /// Returns the level whose quarter of the shapes this difficulty falls in.
    pub(crate) fn level(self) -> Level {
        static HARDEST_OF_EACH_LEVEL: LazyLock<Vec<Option<Difficulty>>> = LazyLock::new(|| {
            let ranked = ranked_shapes();
            ranked
                .chunks(ranked.len().div_ceil(4))
                .map(|quarter| quarter.last()?.board().difficulty())
                .collect()
        });
        Level::ALL
            .into_iter()
            .zip(&*HARDEST_OF_EACH_LEVEL)
            .find(|(_, hardest)| Some(self) <= **hardest)
            .map_or(Level::Master, |(level, _)| level)
    }
}

/// Returns every solvable shape as an objective with no starting tile, the easiest first.
fn ranked_shapes() -> Vec<Objective> {
    let shapes: BTreeSet<Shape> = TILINGS.iter().map(|&(_, shape)| shape).collect();
    let mut ranked: Vec<Objective> =
        shapes.into_iter().filter_map(|shape| objective_of(shape, &[])).collect();
    ranked.sort_by_cached_key(|objective| objective.board().difficulty());
    ranked
}

/// Returns the objective with this shape and these starting tiles, if it is valid.
fn objective_of(shape: Shape, tiles: &[Placement]) -> Option<Objective> {
    Objective::new(&shape.connections().collect::<Vec<Connection>>(), tiles).ok()
}

/// Returns the shapes that suit a level, in random order. From expert up, a shape must have only one
/// solution. Mirror images of earlier shapes come last, because they are the same puzzle.
fn shuffled_pool(
    level: Level,
    quarter: &[Objective],
    first_objective: Option<Objective>,
    random: &mut Mt64,
) -> Vec<Objective> {
    let mut seen: BTreeSet<Shape> = first_objective.iter().map(Objective::goal).collect();
    let has_one_solution = |objective: &Objective| objective.board().solutions().count() == 1;
    let suits = |objective: &&Objective| {
        !seen.contains(&objective.goal()) && (level < Level::Expert || has_one_solution(objective))
    };

    let mut keyed: Vec<(u64, Objective)> =
        quarter.iter().filter(suits).map(|&objective| (random.next_u64(), objective)).collect();
    keyed.sort_by_key(|&(key, _)| key);

    let mut originals = Vec::new();
    let mut mirror_images = Vec::new();
    for (_, objective) in keyed {
        if seen.contains(&objective.goal().mirrored()) {
            mirror_images.push(objective);
        } else {
            originals.push(objective);
        }
        seen.insert(objective.goal());
    }
    [originals, mirror_images].concat()
}

/// Adds starting tiles to the generated starters. Of `total` starters, the first fifth get three tiles, the
/// next fifth two and the next one.
///
/// The tiles come from a solution, and are those that bring the difficulty nearest to a smooth climb: a
/// parabola that rises by 20 from the difficulty of `first_objective`, or from 0.
fn give_starting_tiles(starters: &mut [Objective], total: usize, first_objective: Option<Objective>) {
    let min_difficulty = first_objective.and_then(|first_objective| first_objective.board().difficulty());
    for (starter, index) in starters.iter_mut().zip(usize::from(first_objective.is_some())..) {
        let tiles = 3_usize.saturating_sub(index * 5 / total);
        let percent_through = (index * 100 / total) as u32;
        let target = min_difficulty.map_or(0, Difficulty::tenths) + percent_through * percent_through / 50;

        // A candidate that is easier than the book's first objective is the last resort.
        let distance_from_target = |candidate: &Objective| {
            let difficulty = candidate.board().difficulty();
            (difficulty < min_difficulty, difficulty.map(|difficulty| difficulty.tenths().abs_diff(target)))
        };
        *starter = objectives_with_tiles(starter.board(), tiles)
            .into_iter()
            .min_by_key(distance_from_target)
            .unwrap_or(*starter);
    }
}

/// Returns the board's objective with every choice of `count` starting tiles from one of its solutions.
fn objectives_with_tiles(board: Board, count: usize) -> Vec<Objective> {
    let mut objectives = Vec::new();
    for solution in board.solutions() {
        for subset in (0..64_u8).filter(|subset| subset.count_ones() as usize == count) {
            let is_chosen = |placement: &Placement| subset >> placement.tile() as u8 & 1 == 1;
            let tiles: Vec<Placement> = solution.placements().into_iter().filter(is_chosen).collect();
            objectives.extend(board.goal().and_then(|goal| objective_of(goal, &tiles)));
        }
    }
    objectives
}

#[cfg(test)]
mod tests {
    use super::BookRequest;
    use crate::dinosaurs::Book;

    #[test]
    fn the_built_in_book_is_reproduced() {
        let first = "001120111102112231424233 b00We01Sd11N".parse().ok();
        let book =
            BookRequest { count: 80, level: None, seed: 0, first_objective: first }.generate().unwrap();
        assert_eq!(book.to_string(), Book::built_in().to_string());
    }
}
