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

/// The book asks for more different shapes than a level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that takes {wanted} {level} objectives, and only {available} different shapes are at that level")]
pub struct TooFewShapesError {
    level: Level,
    wanted: usize,
    available: usize,
}

/// What to generate.
#[derive(Clone, Copy, Debug)]
pub struct BookRequest {
    pub count: usize,
    /// The only level; otherwise the count is shared between the four.
    pub level: Option<Level>,
    pub seed: u64,
    /// An objective that takes the first starter's place.
    pub opening: Option<Objective>,
}

impl BookRequest {
    pub fn generate(self) -> Result<Book, TooFewShapesError> {
        let mut random = Mt64::new(self.seed);
        let ranked = ranked_shapes();
        let mut objectives = Vec::new();
        for (level, quarter) in Level::ALL.into_iter().zip(ranked.chunks(ranked.len().div_ceil(4))) {
            let wanted = match self.level {
                Some(only) if only == level => self.count,
                Some(_) => 0,
                None => self.count / 4 + usize::from((level as usize) < self.count % 4),
            };
            let opening = self.opening.filter(|_| level == Level::Starter && wanted > 0);
            let pool = shuffled_pool(level, quarter, self.opening, &mut random);
            let mut chosen: Vec<Objective> = opening.into_iter().chain(pool).collect();
            if chosen.len() < wanted {
                return Err(TooFewShapesError { level, wanted, available: chosen.len() });
            }
            chosen.truncate(wanted);
            let generated = &mut chosen[usize::from(opening.is_some())..];
            if level == Level::Starter {
                give_starting_tiles(generated, wanted, opening);
            }
            generated.sort_by_cached_key(|objective| {
                (objective.board().unplaced().count(), objective.board().difficulty())
            });
            objectives.extend(chosen.into_iter().map(|objective| (level, objective)));
        }
        let numbered = (1..).zip(objectives);
        Ok(Book::of(numbered.map(|(number, (level, objective))| Entry { number, level, objective })))
    }
}

impl Difficulty {
    /// The level whose quarter of the shapes it falls in.
    pub(crate) fn level(self) -> Level {
        static HARDEST: LazyLock<Vec<Option<Difficulty>>> = LazyLock::new(|| {
            let ranked = ranked_shapes();
            ranked
                .chunks(ranked.len().div_ceil(4))
                .map(|quarter| quarter.last()?.board().difficulty())
                .collect()
        });
        Level::ALL
            .into_iter()
            .zip(&*HARDEST)
            .find(|(_, hardest)| Some(self) <= **hardest)
            .map_or(Level::Master, |(level, _)| level)
    }
}

/// Every solvable shape as an objective with no starting tile, the easiest first.
fn ranked_shapes() -> Vec<Objective> {
    let shapes: BTreeSet<Shape> = TILINGS.iter().map(|&(_, shape)| shape).collect();
    let mut ranked: Vec<Objective> = shapes.into_iter().filter_map(|shape| objective(shape, &[])).collect();
    ranked.sort_by_cached_key(|objective| objective.board().difficulty());
    ranked
}

fn objective(shape: Shape, tiles: &[Placement]) -> Option<Objective> {
    Objective::new(&shape.connections().collect::<Vec<Connection>>(), tiles).ok()
}

/// The shapes that suit a level, in random order. Mirror images come last, being the same puzzle.
fn shuffled_pool(
    level: Level,
    quarter: &[Objective],
    opening: Option<Objective>,
    random: &mut Mt64,
) -> Vec<Objective> {
    let mut seen: BTreeSet<Shape> = opening.iter().map(Objective::goal).collect();
    let suits = |objective: &&Objective| {
        let is_unique = || objective.board().solutions().count() == 1;
        !seen.contains(&objective.goal()) && (level < Level::Expert || is_unique())
    };
    let mut keyed: Vec<(u64, Objective)> =
        quarter.iter().filter(suits).map(|&objective| (random.next_u64(), objective)).collect();
    keyed.sort_by_key(|&(key, _)| key);
    let (firsts, twins): (Vec<_>, Vec<_>) =
        keyed.into_iter().map(|(_, objective)| objective).partition(|objective| {
            let is_twin = seen.contains(&objective.goal().mirrored());
            seen.insert(objective.goal());
            !is_twin
        });
    [firsts, twins].concat()
}

/// Of `total` starters, a fifth get three tiles, a fifth two and a fifth one. The tiles come from
/// a solution, and are those that bring the difficulty nearest to a smooth climb.
fn give_starting_tiles(starters: &mut [Objective], total: usize, opening: Option<Objective>) {
    let floor = opening.and_then(|opening| opening.board().difficulty());
    for (starter, index) in starters.iter_mut().zip(usize::from(opening.is_some())..) {
        let tiles = 3_usize.saturating_sub(index * 5 / total);
        let percent_through = (index * 100 / total) as u32;
        let aim = floor.map_or(0, Difficulty::tenths) + percent_through * percent_through / 50;
        let miss = |candidate: &Objective| {
            let difficulty = candidate.board().difficulty();
            (difficulty < floor, difficulty.map(|difficulty| difficulty.tenths().abs_diff(aim)))
        };
        *starter = with_tiles(starter.board(), tiles).into_iter().min_by_key(miss).unwrap_or(*starter);
    }
}

/// The board's objective with every choice of `count` tiles from one of its solutions.
fn with_tiles(board: Board, count: usize) -> Vec<Objective> {
    let mut objectives = Vec::new();
    for solution in board.solutions() {
        for subset in (0..64_u8).filter(|subset| subset.count_ones() as usize == count) {
            let is_chosen = |placement: &Placement| subset >> placement.tile() as u8 & 1 == 1;
            let tiles: Vec<Placement> = solution.placements().into_iter().filter(is_chosen).collect();
            objectives.extend(board.goal().and_then(|goal| objective(goal, &tiles)));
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
        let opening = "001120111102112231424233 b00We01Sd11N".parse().ok();
        let book = BookRequest { count: 80, level: None, seed: 0, opening }.generate().unwrap();
        assert_eq!(book.to_string(), Book::built_in().to_string());
    }
}
