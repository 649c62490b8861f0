//! In the page each game is a place of its own, and help stays with a puzzle or a deal until it is finished.

use serde_json::{Value, json};

use crate::page::Page;

const SIX_CLUBS: &str = "deal C2 C3 C4 C5 C6 C7";
const SOLVE_FIRST: &str = "a20W c22E f21E";
/// A deal that `b1 b1` wins, and that `c1` loses.
const THREE_CARDS: &str = "deal AS 2S 2H";

fn is_first_puzzle_unaided(page: &mut Page) -> bool {
    let tick = &page.get("record")["ticks"][0];
    assert_eq!(tick["isSolved"], true);
    tick["isUnaided"] == true
}

#[test]
fn undo_and_redo_stay_within_the_game_on_show_unless_they_are_typed() {
    let mut page = Page::new();
    let reply = page.play(&[SIX_CLUBS, "b1", "b1", "deal D2 D3 D4", "b1", "undo"]);
    assert_eq!([&reply["state"]["canUndo"], &reply["state"]["canRedo"]], [false, true]);
    assert!(page.post("gesture", "undo")["advice"]["refusal"].is_string());
    assert_eq!(page.saved_games(), ["your deal: Classic, 4 piles"]);

    assert_eq!(page.output_of("undo; score"), "4");
    assert_eq!(page.get("state")["canRedo"], false);
    assert!(page.post("gesture", "redo")["advice"]["refusal"].is_string());
}

#[test]
fn choosing_a_game_that_is_in_progress_continues_it_by_any_route() {
    let mut page = Page::new();
    page.play(&["objective 41"]);
    let start = page.link();
    page.play(&["place a11W"]);
    let halfway = page.link();
    page.play(&["place b10E"]);

    for (path, body) in [
        ("gesture", "objective 41"),
        ("gesture", "objective 40; next"),
        ("gesture", "book built-in; objective 41"),
        ("link", &start),
        ("link", &halfway),
    ] {
        for leave in ["objective 42", "deal 1", "show"] {
            page.play(&[leave]);
            let game = &page.post(path, body)["state"]["game"];
            assert_eq!(game["title"], "objective 41 (expert)");
            assert_eq!(page.output_of("played"), "a11W b10E", "{body}");
            assert_eq!(page.saved_games(), [""; 0]);
        }
        page.reload();
    }
    assert_eq!(page.play(&["objective 41", "undo", "undo"])["state"]["canUndo"], false);
}

#[test]
fn restart_and_a_typed_statement_begin_again_and_other_rules_are_another_game() {
    let mut page = Page::new();
    page.play(&[SIX_CLUBS, "b1", &format!("rules relaxed; {SIX_CLUBS}")]);
    assert_eq!(page.output_of("score"), "6");
    assert_eq!(page.output_of(&format!("rules classic; {SIX_CLUBS}; score")), "6");
    page.play(&[SIX_CLUBS]);
    assert_eq!(page.output_of("score"), "5");
    page.play(&["restart", "deal 1", SIX_CLUBS]);
    assert_eq!(page.output_of("score"), "6");
}

#[test]
fn a_link_to_another_position_leaves_the_players_own_game_alone() {
    let mut friend = Page::new();
    friend.play(&[SIX_CLUBS, "d3", "b1"]);
    let mut page = Page::new();
    page.play(&[SIX_CLUBS, "b1"]);
    for _ in 0..2 {
        page.post("link", &friend.link());
        assert_eq!(page.output_of("played"), "d3 b1");
        assert_eq!(page.saved_games(), ["your deal: Classic, 5 piles"]);
    }
}

#[test]
fn a_listed_game_is_resumed_or_removed_by_its_identity() {
    let mut page = Page::new();
    page.play(&["deal 1", "move random", "deal 2", "move random", "deal 3", "move random"]);
    let listed = page.get("record")["left"].clone();
    page.play(&["deal 4", "move random", "deal 5"]);

    assert_eq!(page.change_game("resume", &listed[1]["id"])["state"]["game"]["title"], "deal 1");
    assert_eq!(page.change_game("remove", &listed[1]["id"])["advice"]["refusal"], "no-game");
    page.change_game("remove", &listed[0]["id"]);
    assert_eq!(page.change_game("resume", &listed[0]["id"])["advice"]["refusal"], "no-game");
    assert_eq!(page.reload().saved_games(), ["deal 4: Classic, 51 piles", "deal 3: Classic, 51 piles"]);
}

#[test]
fn the_losing_move_stays_in_the_state_and_is_help() {
    let mut page = Page::new();
    let told = page.play(&[THREE_CARDS, "c1"])["advice"].clone();
    assert_eq!(told["offer"]["label"], "Go back to it");
    assert_eq!(page.post("gesture", "b1")["state"]["ending"], told);
    assert_eq!(page.reload().get("state")["ending"], told);

    let reply = page.play(&[told["offer"]["statement"].as_str().unwrap()]);
    assert_eq!(reply["state"]["ending"], Value::Null);
    page.play(&["b1", "b1"]);
    assert_eq!(page.totals(), [1, 0, 1, 0]);

    page.play(&[THREE_CARDS, "c1", THREE_CARDS, "b1", "b1"]);
    assert_eq!(page.totals(), [3, 0, 2, 0]);
    page.play(&[THREE_CARDS, "b1", "b1"]);
    assert_eq!(page.totals(), [4, 1, 2, 1]);
}

#[test]
fn help_stays_with_a_puzzle_however_it_was_reached_until_it_is_solved() {
    for entries in [
        &["objective 1", "solutions"][..],
        &["objective 1", "test a; hint"],
        &["test a", "objective 1; solve", "resume"],
        &["for n in 1..3; objective $n; solutions; end"],
        &["objective 1; let aim = goal; objective $aim; solutions"],
    ] {
        let mut page = Page::new();
        entries.iter().for_each(|entry| drop(page.post("run", entry)));
        page.reload().post("run", &format!("objective 1; {SOLVE_FIRST}"));
        assert!(!is_first_puzzle_unaided(&mut page), "{entries:?}");

        page.play(&["undo", "redo"]);
        assert!(!is_first_puzzle_unaided(&mut page), "{entries:?}");
        page.play(&["objective 1", SOLVE_FIRST]);
        assert!(is_first_puzzle_unaided(&mut page), "{entries:?}");
    }
}

#[test]
fn help_from_an_opened_script_counts_and_travels_with_an_export() {
    let mut page = Page::new();
    page.request("open", "name=answer.puz", Some(b"objective 1; solve")).unwrap();
    let mut elsewhere = Page::new();
    elsewhere.import(&page.export());
    for page in [&mut page, &mut elsewhere] {
        page.play(&["objective 1", SOLVE_FIRST]);
        assert!(!is_first_puzzle_unaided(page));
    }
}

#[test]
fn next_passes_over_solved_puzzles_and_says_when_the_book_is_finished() {
    let mut page = Page::new();
    page.post("run", "for n in 1..3; objective $n; keep mine junior; end; book mine");
    let reply = page.play(&["objective 2", "solve", "objective 1", "solve", "next winnable"]);
    assert_eq!(reply["state"]["game"]["number"], 3);

    let reply = page.play(&["solve", "next winnable"]);
    assert_eq!(reply["advice"]["text"], "You have finished this book!");
    assert_eq!(
        [&reply["state"]["game"]["number"], &reply["state"]["game"]["isWon"]],
        [&json!(3), &json!(true)]
    );
}
