//! Every game counts once, and nothing that the player has made is dropped.

use serde_json::{Value, json};

use crate::sandbox::{FOUR_CARDS, Sandbox, eval};
use crate::server::Server;

const WIN: &str = "deal HK H7; b1";
const SOLVE_FIRST: &str = "a20W c22E f21E";

/// The record after these entries. `-` restarts the server.
fn record_after(entries: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    let mut server = Server::start(&sandbox, &[]);
    for &entry in entries {
        if entry == "-" {
            drop(server);
            server = Server::start(&sandbox, &[]);
        } else {
            server.run(entry);
        }
    }
    server.record()
}

/// Played, won, won with help and the longest streak.
fn totals(record: &Value) -> [u64; 4] {
    let standings = record["standings"].as_array().unwrap();
    ["played", "won", "wonWithHelp", "longestStreak"]
        .map(|name| standings.iter().map(|one| one[name].as_u64().unwrap()).sum())
}

fn left(record: &Value) -> Vec<&str> {
    record["left"].as_array().unwrap().iter().map(|game| game["title"].as_str().unwrap()).collect()
}

#[test]
fn a_deal_counts_once_by_its_best_ending_and_only_if_it_is_played() {
    let lose = format!("{FOUR_CARDS}; d3");
    for (entries, expected) in [
        (&[WIN, WIN][..], [2, 2, 0, 2]),
        (&[WIN, "deal 1", "undo", "redo", "undo", "-", "undo", "b1", "restart", "b1"], [1, 1, 0, 1]),
        (&[&lose, "deal 1", "undo", "redo", "undo", "-", "undo; redo"], [1, 0, 0, 0]),
        (&["deal AS 2S 2H; c1", "undo", "-", "b1 b1"], [1, 0, 1, 0]),
        (&[WIN, "review", "undo", "redo"], [1, 1, 0, 1]),
        (&[WIN, "deal HK H7; solve", WIN], [3, 2, 1, 1]),
        (&["deal HK H7; hint", "deal 1", "undo", "-", "b1"], [1, 0, 1, 0]),
        (&["deal HK H7; if count winning = 1; end", "b1"], [1, 0, 1, 0]),
        (&["deal HK H7; solvable; b1"], [1, 1, 0, 1]),
        (&["deal HK H7; while playing; move random; end"], [1, 0, 1, 0]),
        (&["deal HK", "deal HK S7"], [0; 4]),
        (&["for n in 1..9; deal $n; solve; end"], [0; 4]),
        (&[WIN, "save won", "load won", "undo; redo", "-", "load won"], [1, 1, 0, 1]),
        (&[WIN, "test a; deal HK H7; b1", "test b; check solved\ntest c; undo; b1", WIN], [2, 2, 0, 2]),
        (&[WIN, "test a", WIN, "test b", WIN, "resume", WIN], [2, 2, 0, 2]),
    ] {
        assert_eq!(totals(&record_after(entries)), expected, "{entries:?}");
    }
}

#[test]
fn help_stays_with_a_puzzle() {
    for (entries, is_unaided) in [
        (&["objective 1", "objective 2", "solutions", "undo", SOLVE_FIRST][..], true),
        (&["objective 1", "solutions", "objective 2", "undo", SOLVE_FIRST], false),
        (&["objective 1", "deal 1", "let all = solutions", "-", SOLVE_FIRST], false),
        (&["objective 1; a20W; hint; undo", "-", "restart", SOLVE_FIRST], false),
        (&["objective 1; deal 1; hint", SOLVE_FIRST], true),
    ] {
        let tick = &record_after(entries)["ticks"][0];
        assert_eq!([&tick["isSolved"], &tick["isUnaided"]], [true, is_unaided], "{entries:?}");
    }
    let full = [
        "objective 1; let aim = goal; let all = first solutions; objective $aim $all; keep full junior; book full; objective 1",
    ];
    assert_eq!(
        record_after(&full)["ticks"],
        json!([{ "number": 1, "level": "junior", "isSolved": false, "isUnaided": false, "isCurrent": false }])
    );
}

#[test]
fn a_test_runs_no_earlier_play_again_and_leaves_the_game_as_it_was() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run(&format!("{FOUR_CARDS}; let n = 3; save! mine"));
    let reply = server.run("test a; b1; check score = $n\ntest b; check score = 4; deal 1");
    assert_eq!((&reply["downloads"], &reply["state"]["entries"][0]["lines"]), (&json!([]), &json!([])));
    assert_eq!((server.cards(), left(&server.record()).len()), ("HK H7 SQ SK".to_owned(), 0));
}

#[test]
fn the_games_that_were_left_come_back_each_in_turn() {
    let sandbox = Sandbox::new();
    for entry in [
        "deal 1; move random",
        "objective 1; a20W",
        "objective 21; objective 41",
        "deal 2; move random",
        WIN,
        "deal 3; move random",
    ] {
        Server::start(&sandbox, &[]).run(entry);
    }
    let server = Server::start(&sandbox, &[]);
    assert_eq!(left(&server.record()), ["deal 2", "objective 1 (starter)", "deal 1"]);
    let resumed = |statement| server.run(statement)["state"]["game"]["title"].clone();
    assert_eq!(["resume"; 4].map(resumed), ["deal 2", "objective 1 (starter)", "deal 1", "deal 3"]);
    assert_eq!(resumed("resume 2; check score = 51; undo"), "deal 1");
    assert_eq!(server.run("resume 9")["advice"]["refusal"], "no-game");
}

#[test]
fn a_game_is_listed_only_if_it_has_moves_and_is_then_never_dropped() {
    let looked_at: Vec<String> = (2..70).map(|number| format!("deal {number}")).collect();
    assert_eq!(left(&record_after(&["deal 1; move random", &looked_at.join("; ")])), ["deal 1"]);

    let begun: Vec<String> = (1..=60).map(|number| format!("deal {number}; move random")).collect();
    let record = record_after(&[&begun.join("; "), "-"]);
    assert_eq!((left(&record).len(), left(&record).pop()), (59, Some("deal 1")));
}

#[test]
fn the_book_the_rules_and_the_level_carry_on() {
    let sandbox = Sandbox::new();
    Server::start(&sandbox, &[]).run("objective 61; solve; rules skidoo; deal 1");
    let server = Server::start(&sandbox, &[]);
    assert_eq!((&server.state()["rules"], &server.record()["next"]), (&json!("skidoo"), &json!(62)));
    server.run("objective 5; keep zoo; objective 6; keep zoo; book zoo; objective 1; solve; next");
    drop(server);

    let server = Server::start(&sandbox, &[]);
    assert_eq!(server.state()["game"]["title"], "objective 2 (starter) of zoo");
    assert_eq!(
        [&server.record()["ticks"][0]["isSolved"], &server.record()["ticks"][1]["isSolved"]],
        [true, false]
    );
    server.run("solve 1; book built-in; objective 9; resume");
    assert_eq!(server.record()["book"], "zoo");
}

#[test]
fn next_gives_a_deal_that_can_be_won_after_one_that_was_chosen_so() {
    eval("deal winnable cards 12; for n in 1..20; next; check solvable = yes; end").exits(0);
    eval("deal HK H7 SQ SK S2; next winnable; check solvable = yes; check score = 5").exits(0);
    eval("objective 80; next winnable").prints("objective 1\n");
    eval("rules bayan; deal winnable cards 13").exits(1).says("take an even number").never_mentions("budget");
    eval("rules left 2; deal winnable cards 5").exits(1).says("none can be won").never_mentions("budget");
}

#[test]
fn a_gesture_is_all_or_nothing() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    assert_eq!(server.change("gesture", "rules bayan; deal winnable cards 13")["state"]["rules"], "classic");
    eval("objective 1; a20S; check fails land-on-water place! a21W; place! a20W; undo; check tiles has a20S")
        .exits(0);
    eval("objective 1; check fails tile-fixed place! b20W; place! b00W").exits(0);
}

#[test]
fn a_folder_of_version_1_opens_whole() {
    let mut sandbox = Sandbox::new();
    for file in std::fs::read_dir("tests/released/progress").unwrap().flatten() {
        sandbox = sandbox.with_file(
            &format!("progress/{}", file.file_name().display()),
            std::fs::read_to_string(file.path()).unwrap(),
        );
    }
    for _ in 0..2 {
        let server = Server::start(&sandbox, &[]);
        server.run("deal HK SK H2; objective none");
        let record = server.record();
        let mut games = left(&record);
        games.sort();
        assert_eq!(games, ["deal 1 (9 cards)", "deal 7", "objective 41 (expert)"]);
        assert_eq!(totals(&record), [3, 1, 1, 1]);
        assert_eq!(
            [
                &record["ticks"][0]["isUnaided"],
                &record["ticks"][1]["isUnaided"],
                &record["ticks"][1]["isSolved"]
            ],
            [true, false, true]
        );
        assert!(server.book("Tom_s book.book").starts_with("1 starter"));
        assert_eq!(server.state()["warning"], Value::Null);
    }
    let server = Server::start(&sandbox, &[]);
    server.change("gesture", "rules relaxed; deal 1 cards 9");
    assert_eq!(server.run("check played = a+3")["advice"], Value::Null);
    server.change("gesture", "objective 41");
    assert_eq!(server.run("check tiles = a11W; check count played = 1")["advice"], Value::Null);
}

#[test]
fn an_export_is_merged_once_and_replaces_nothing() {
    let (here, there) = (Sandbox::new(), Sandbox::new());
    let (own, other) = (Server::start(&here, &[]), Server::start(&there, &[]));
    own.run(&format!("objective 3; keep zoo; {WIN}"));
    other.run(&format!("objective 4; keep zoo; {WIN}; deal 7; move random"));
    let export = other.get("export").json();
    for export in [export.as_str().unwrap(), export.as_str().unwrap()] {
        own.change("import", export);
    }
    assert_eq!((totals(&own.record())[1], left(&own.record())), (2, vec!["deal 7"]));
    assert_eq!([own.book("zoo-2.book"), own.book("zoo-3.book")], [other.book("zoo.book"), String::new()]);
    for (text, said) in [("{\"version\":9}", "newer"), ("deal 1", "not what puz exports")] {
        assert!(own.post(&format!("import?revision={}", own.state()["revision"]), text).body.contains(said));
    }
}

#[test]
fn two_servers_lose_nothing_of_each_others() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for first in [1, 11] {
            let server = Server::start(&sandbox, &[]);
            scope.spawn(move || {
                (first..first + 10)
                    .for_each(|n| drop(server.run(&format!("objective {n}; keep both; {WIN}"))))
            });
        }
    });
    let server = Server::start(&sandbox, &[]);
    assert_eq!((totals(&server.record())[1], server.book("both.book").lines().count()), (20, 20));
}
