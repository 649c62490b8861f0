//! Benchmarks the Dinosaurs solver, and checks its measure of difficulty against a graded book.

use std::time::Instant;

use puz::dinosaurs::{Book, Entry};

use crate::measure::{median, report};

/// Times solving the built-in book. If `PUZ_GRADED_BOOK` names a book that is in order of difficulty, also
/// reports how well puz's own measure agrees with that order.
pub(crate) fn book() {
    let book = Book::built_in();
    let solve_all_ms = || {
        let start = Instant::now();
        assert!(
            book.entries().all(|entry| std::hint::black_box(entry).objective.board().solutions().count() > 0)
        );
        start.elapsed().as_secs_f64() * 1e3
    };
    report("all 80, first time, with working out the tilings", format_args!("{:.3} ms", solve_all_ms()));
    report("all 80, again", format_args!("{:.3} ms", median((0..101).map(|_| solve_all_ms()))));

    if let Some(path) = std::env::var_os("PUZ_GRADED_BOOK") {
        let graded: Book = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let bare: Vec<&Entry> =
            graded.entries().filter(|entry| entry.objective.board().tiles().count() == 0).collect();
        let all: Vec<&Entry> = graded.entries().collect();
        report("rank correlation of difficulty and number", format_args!("{:.3}", spearman(&all)));
        report(
            &format!("the same for the {} with no starting tile", bare.len()),
            format_args!("{:.3}", spearman(&bare)),
        );
    }
}

/// Returns Spearman's rank correlation between the entries' difficulties and their order. Ties share their
/// mean rank.
fn spearman(entries: &[&Entry]) -> f64 {
    let difficulties: Vec<_> = entries.iter().map(|entry| entry.objective.board().difficulty()).collect();
    let middle = (entries.len() - 1) as f64 / 2.0;

    // Both ranks are measured from their mean, `middle`.
    let mut sum_of_products = 0.0;
    let mut rank_squares = 0.0;
    let mut position_squares = 0.0;
    for (index, difficulty) in difficulties.iter().enumerate() {
        let below = difficulties.iter().filter(|other| *other < difficulty).count() as f64;
        let tied = difficulties.iter().filter(|other| *other == difficulty).count() as f64;
        let rank = below + (tied - 1.0) / 2.0 - middle;
        let position = index as f64 - middle;

        sum_of_products += rank * position;
        rank_squares += rank * rank;
        position_squares += position * position;
    }
    sum_of_products / (rank_squares * position_squares).sqrt()
}
