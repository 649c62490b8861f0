//! The player's record merges by time and identity, and what earlier releases stored opens whole.

use serde_json::{Value, json};

use crate::page::{MemoryFolder, Page};

const SIX_CLUBS: &str = "deal C2 C3 C4 C5 C6 C7";
const WIN: &str = "deal HK H7; b1";

/// An export that an earlier release wrote.
const RELEASED_EXPORT: &str = include_str!("../released/export-1.json");
/// An export by the same player as [`RELEASED_EXPORT`], with a deal in progress that was then won.
const EARLIER_RELEASED_EXPORT: &str = include_str!("../released/export-1-earlier.json");

/// Returns everything that the Statistics dialog shows of games and results.
fn record_of(page: &mut Page) -> Value {
    let record = page.get("record");
    json!([record["left"], record["standings"], record["ticks"]])
}

#[test]
fn the_further_position_arrives_even_on_the_table_and_never_goes_back() {
    let (mut home, mut away) = (Page::new(), Page::new());
    home.play(&[SIX_CLUBS, "b1", "objective 1"]);
    let early = home.export();
    assert_eq!(away.import(&early), "Added 1 unfinished game.");
    away.play(&[SIX_CLUBS, "b1", "b1"]);

    assert_eq!(home.reload().import(&away.export()), "Brought 1 game up to date.");
    assert_eq!(home.get("state")["game"]["name"], "dinosaurs");
    assert_eq!(home.import(&early), "That file has nothing new.");
    assert_eq!(home.output_of("score"), "3");

    away.play(&["b1", "b1"]);
    assert_eq!(home.import(&away.export()), "Added 1 finished deal. Brought 1 game up to date.");
    home.play(&["deal 1"]);
    home.import(&early);
    assert_eq!((home.saved_games(), home.totals()), (vec![], [1, 1, 0, 1]));
}

#[test]
fn imports_in_any_order_give_the_same_record() {
    let (mut home, mut away) = (Page::new(), Page::new());
    let mut exports = Vec::new();
    home.play(&[WIN, SIX_CLUBS, "b1"]);
    exports.push(home.export());
    away.import(&exports[0]);
    away.play(&["deal HK H7; solve", SIX_CLUBS, "b1", "objective 1", "solve"]);
    exports.push(away.export());
    home.play(&["d3", "b1", WIN, WIN]);
    exports.push(home.export());

    let records = [[0, 1, 2, 0], [2, 1, 0, 2], [1, 2, 0, 1], [2, 0, 1, 1]].map(|order| {
        let mut page = Page::new();
        order.iter().for_each(|&index| drop(page.import(&exports[index])));
        assert_eq!(page.totals(), [4, 3, 1, 2]);
        assert_eq!(page.saved_games(), ["your deal: Classic, 3 piles"]);
        record_of(&mut page)
    });
    assert!(records.iter().all(|record| *record == records[0]));
}

#[test]
fn an_import_says_what_became_of_each_book() {
    let (mut home, mut away) = (Page::new(), Page::new());
    home.post("run", "objective 3; keep class");
    let short = home.export();
    assert_eq!(away.import(&short), "Added the book “class”.");
    away.post("run", "objective 4; keep class");
    assert_eq!(home.import(&away.export()), "The book “class” has new puzzles.");
    assert_eq!(home.import(&short), "That file has nothing new.");

    home.post("run", "objective 5; keep class");
    away.post("run", "objective 6; keep class");
    let renamed = "Its book “class” differs from yours, so it was added as “class-2”.";
    assert_eq!(home.import(&away.export()), renamed);
    assert_eq!(away.import(&home.export()), renamed);
    assert_eq!(home.import(&away.export()), "That file has nothing new.");
}

#[test]
fn a_file_that_is_not_an_export_gets_one_plain_cause() {
    for file in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"", b"deal 1", b"{\"version\":2}", b"PK\x03\x04\0"] {
        let message = Page::new().try_post("import", file).unwrap_err();
        assert_eq!(message, "file cannot be opened: it is not what puz exports, or it is damaged");
    }
}

#[test]
fn a_reset_clears_the_results_and_keeps_the_games() {
    let mut page = Page::new();
    page.play(&[WIN, SIX_CLUBS, "b1", "objective 1", "solve", "deal 1"]);
    let backup = page.export();
    page.post("record", "\"resetStatistics\"");
    assert_eq!((page.reload().totals(), page.saved_games().len()), ([0; 4], 1));
    assert_eq!(page.get("record")["ticks"][0]["isSolved"], false);

    page.play(&[WIN]);
    assert_eq!(page.import(&backup), "Added 1 finished deal and 1 solved puzzle.");
    assert_eq!(page.totals(), [2, 2, 0, 2]);
}

#[test]
fn a_damaged_log_keeps_its_good_lines() {
    let mut page = Page::new();
    page.play(&[WIN, WIN]);
    page.folder.files().get_mut("finished-1.jsonl").unwrap().push_str("{\"ti");
    assert!(page.reload().get("state")["warning"].as_str().unwrap().contains("set aside"));
    page.play(&[WIN]);
    assert_eq!(page.reload().totals(), [3, 3, 0, 3]);
    assert_eq!(page.get("state")["warning"], Value::Null);
}

#[test]
fn a_move_rewrites_one_small_file_however_many_games_are_saved() {
    let mut page = Page::new();
    for number in 1..=400 {
        page.post("run", &format!("deal {number}; move random"));
    }
    page.play(&[SIX_CLUBS]);
    let before = page.folder.files().clone();
    page.play(&["b1"]);

    let after = page.folder.files().clone();
    let changed: Vec<_> = after.iter().filter(|&(name, text)| before.get(name) != Some(text)).collect();
    let total_bytes: usize = after.values().map(String::len).sum();
    assert!(changed.len() == 1 && changed[0].1.len() < total_bytes / 30, "{changed:?}");
    assert_eq!(page.saved_games().len(), 400);
}

#[test]
fn a_folder_of_version_2_opens_whole() {
    let mut page = Page::open(MemoryFolder::copy_of("tests/released/progress-2"));
    for _ in 0..2 {
        let state = page.reload().get("state");
        assert_eq!([&state["game"]["title"], &state["rules"]], ["deal 1 (9 cards)", "relaxed"]);
        assert_eq!((&state["warning"], &state["canUndo"]), (&Value::Null, &json!(true)));
        assert_eq!(page.saved_games(), ["deal 7: Classic, 51 piles", "objective 41 (expert): 4 tiles to go"]);
        assert_eq!((page.totals(), &page.get("record")["book"]), ([4, 3, 0, 3], &json!("zoo")));
    }
    assert_eq!(page.play(&["game dinosaurs"])["state"]["game"]["title"], "objective 1 (starter) of zoo");
    assert_eq!(page.output_of("played"), "f22W");
    assert_eq!(page.import(EARLIER_RELEASED_EXPORT), "That file has nothing new.");
    assert_eq!(page.import(RELEASED_EXPORT), "That file has nothing new.");

    // The help that was had with puzzle 41 outlasts the game in which it was had.
    let solution = Page::new().output_of("objective 41; first solutions");
    page.post("run", &format!("book built-in; objective 41; place {solution}"));
    let tick = &page.get("record")["ticks"][40];
    assert_eq!([&tick["isSolved"], &tick["isUnaided"]], [true, false]);
}

#[test]
fn exports_of_version_1_merge_in_either_order() {
    let orders = [[EARLIER_RELEASED_EXPORT, RELEASED_EXPORT], [RELEASED_EXPORT, EARLIER_RELEASED_EXPORT]];
    let [one, other] = orders.map(|exports| {
        let mut page = Page::new();
        exports.iter().for_each(|export| drop(page.import(export)));
        assert_eq!((page.saved_games().len(), page.totals()), (4, [4, 3, 0, 3]));
        record_of(&mut page)
    });
    assert_eq!(one, other);
}
