//! The page of `stats`.

use crate::dinosaurs::{Book, Entry};
use crate::interpreter::{DealResults, SavedGame, Stats};
use crate::picture::{DrawOptions, Ink, Picture};
use crate::text::plural;

const TICKS_PER_ROW: usize = 20;

const MAX_ROWS_OF_TICKS: usize = 50;
const MAX_LEFT_GAMES: usize = 9;

pub(super) fn page(stats: &Stats, look: DrawOptions) -> Picture {
    let (mut picture, standings) = (Picture::default(), &stats.record.standings);
    let total = |count: fn(&DealResults) -> u64| standings.iter().map(count).sum();
    let totals = results(total(|one| one.played), total(|one| one.won), total(|one| one.won_with_help));
    picture.add_paragraph(&format!("Accordion: {totals}"), Ink::Strong, look);
    for standing in standings {
        let line = format!(
            "{}, {}: {}, best score {}, streak {} (longest {})",
            standing.rules.brief(),
            plural(standing.cards, "card"),
            results(standing.played, standing.won, standing.won_with_help),
            standing.best,
            standing.streak,
            standing.longest_streak
        );
        picture.wrap(2, picture.height(), &line, Ink::Plain, look);
    }
    picture.add_gap();
    add_ticks(&mut picture, stats, look);
    add_left_games(&mut picture, &stats.left, look);
    picture
}

fn results(played: u64, won: u64, won_with_help: u64) -> String {
    let helped = if won_with_help > 0 { format!(", {won_with_help} won with help") } else { String::new() };
    format!("{played} played, {won} won{helped}")
}

fn add_left_games(picture: &mut Picture, left: &[SavedGame], look: DrawOptions) {
    if left.is_empty() {
        return;
    }
    picture.add_gap();
    picture.add_paragraph("Games that you left, for `resume N`", Ink::Strong, look);
    for (number, game) in (1..).zip(left).take(MAX_LEFT_GAMES) {
        let line =
            format!("{number}. {}: {} {}", game.title(), game.scene.game().name(), game.scene.progress());
        picture.wrap(2, picture.height(), &line, Ink::Plain, look);
    }
    if left.len() > MAX_LEFT_GAMES {
        picture.wrap(2, picture.height(), &format!("and older ones, up to {}", left.len()), Ink::Faint, look);
    }
}

fn add_ticks(picture: &mut Picture, stats: &Stats, look: DrawOptions) {
    let (record, book) = (&stats.record, stats.book.as_deref().unwrap_or_else(|| Book::built_in()));
    let name = stats.book_file.as_ref().map_or(String::new(), |file| format!(", {}", file.title()));
    let entries: Vec<&Entry> = book.entries().collect();
    let solved: Vec<bool> =
        entries.iter().filter_map(|entry| record.solved.get(&entry.objective).copied()).collect();
    let unaided = solved.iter().filter(|&&is_unaided| is_unaided).count();
    picture.add_paragraph(
        &format!("Dinosaurs{name}: {} of {} solved, {unaided} without help", solved.len(), entries.len()),
        Ink::Strong,
        look,
    );
    let (star, tick, open) = (look.glyph('★', '*'), look.glyph('✓', 'x'), look.glyph('·', '.'));
    let per_row = (look.width.saturating_sub(16) / 2).clamp(1, TICKS_PER_ROW);
    let rows = entries.chunk_by(|one, next| one.level == next.level).flat_map(|level| level.chunks(per_row));
    for entries in rows.take(MAX_ROWS_OF_TICKS) {
        let (row, label) = (picture.height(), format!("{:>5} {:<8} ", entries[0].number, entries[0].level));
        picture.write(0, row, &label, Ink::Faint);
        for (column, entry) in (label.len()..).step_by(2).zip(entries) {
            let (glyph, ink) = record
                .solved
                .get(&entry.objective)
                .map_or((open, Ink::Faint), |&is_unaided| (if is_unaided { star } else { tick }, Ink::Good));
            picture.put(column, row, glyph, ink);
        }
    }
    picture.add_paragraph(
        &format!("{star} solved without help, {tick} with help, {open} not yet"),
        Ink::Faint,
        look,
    );
}
