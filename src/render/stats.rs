//! Draws the page of `stats`: the Accordion results, the solved objectives, and the games that can be
//! resumed.

use crate::dinosaurs::{Book, Entry};
use crate::interpreter::{DealResults, SavedGame, Stats};
use crate::picture::{DrawOptions, Ink, Picture};
use crate::text::plural;

/// The most objectives in one row of the chart, which has a tick or a dot for each.
const MAX_TICKS_PER_ROW: usize = 20;

const MAX_ROWS_OF_TICKS: usize = 50;
const MAX_LEFT_GAMES: usize = 9;

/// Draws the whole page.
pub(super) fn page(stats: &Stats, options: DrawOptions) -> Picture {
    let mut picture = Picture::default();
    add_deals(&mut picture, stats, options);
    picture.add_blank_line();
    add_objectives(&mut picture, stats, options);
    add_left_games(&mut picture, &stats.left_games, options);
    picture
}

/// Adds the totals of Accordion, and a line for each combination of rules and deal size.
fn add_deals(picture: &mut Picture, stats: &Stats, options: DrawOptions) {
    let standings = &stats.record.deal_results;
    let total = |count: fn(&DealResults) -> u64| standings.iter().map(count).sum();
    let totals =
        describe_results(total(|one| one.played), total(|one| one.won), total(|one| one.won_with_help));
    picture.add_paragraph(&format!("Accordion: {totals}"), Ink::Strong, options);

    for standing in standings {
        let line = format!(
            "{}, {}: {}, best score {}, streak {} (longest {})",
            standing.rules.brief(),
            plural(standing.cards, "card"),
            describe_results(standing.played, standing.won, standing.won_with_help),
            standing.best,
            standing.streak,
            standing.longest_streak
        );
        picture.write_wrapped(2, picture.height(), &line, Ink::Plain, options);
    }
}

fn describe_results(played: u64, won: u64, won_with_help: u64) -> String {
    let helped = if won_with_help > 0 { format!(", {won_with_help} won with help") } else { String::new() };
    format!("{played} played, {won} won{helped}")
}

/// Adds the numbered list of unfinished games, if there are any.
fn add_left_games(picture: &mut Picture, left: &[SavedGame], options: DrawOptions) {
    if left.is_empty() {
        return;
    }
    picture.add_blank_line();
    picture.add_paragraph("Games that you left, for `resume N`", Ink::Strong, options);
    for (number, game) in (1..).zip(left).take(MAX_LEFT_GAMES) {
        let line =
            format!("{number}. {}: {} {}", game.title(), game.scene.game().name(), game.scene.progress());
        picture.write_wrapped(2, picture.height(), &line, Ink::Plain, options);
    }
    if left.len() > MAX_LEFT_GAMES {
        picture.write_wrapped(
            2,
            picture.height(),
            &format!("and older ones, up to {}", left.len()),
            Ink::Faint,
            options,
        );
    }
}

/// Adds the totals of Dinosaurs, and a chart of which objectives of the book are solved.
fn add_objectives(picture: &mut Picture, stats: &Stats, options: DrawOptions) {
    let record = &stats.record;
    let book = stats.book.as_deref().unwrap_or_else(|| Book::built_in());
    let name = stats.book_file.as_ref().map_or(String::new(), |file| format!(", {}", file.title()));
    let entries: Vec<&Entry> = book.entries().collect();
    let solved: Vec<bool> =
        entries.iter().filter_map(|entry| record.solved.get(&entry.objective).copied()).collect();
    let unaided = solved.iter().filter(|&&is_unaided| is_unaided).count();
    picture.add_paragraph(
        &format!("Dinosaurs{name}: {} of {} solved, {unaided} without help", solved.len(), entries.len()),
        Ink::Strong,
        options,
    );

    let star = options.glyph('★', '*');
    let tick = options.glyph('✓', 'x');
    let open = options.glyph('·', '.');
    let per_row = (options.width.saturating_sub(16) / 2).clamp(1, MAX_TICKS_PER_ROW);
    let rows = entries.chunk_by(|one, next| one.level == next.level).flat_map(|level| level.chunks(per_row));
    for entries in rows.take(MAX_ROWS_OF_TICKS) {
        let row = picture.height();
        let label = format!("{:>5} {:<8} ", entries[0].number, entries[0].level);
        picture.write(0, row, &label, Ink::Faint);
        for (column, entry) in (label.len()..).step_by(2).zip(entries) {
            let (glyph, ink) = match record.solved.get(&entry.objective) {
                Some(&is_unaided) => (if is_unaided { star } else { tick }, Ink::Good),
                None => (open, Ink::Faint),
            };
            picture.put(column, row, glyph, ink);
        }
    }
    picture.add_paragraph(
        &format!("{star} solved without help, {tick} with help, {open} not yet"),
        Ink::Faint,
        options,
    );
}
