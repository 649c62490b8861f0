//! Designing in the page, and the advice that a child is given there.

use std::collections::BTreeSet;

use puz::dinosaurs::{Board, Cell, Shape};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::server::Server;

const BRIDGES: [&str; 6] = ["0011", "2011", "1102", "1122", "3142", "4233"];

fn edit(server: &Server, edit: Value) -> Value {
    server.change("design", &edit.to_string())
}

fn draw(server: &Server) {
    edit(server, json!({ "draw": true }));
    for bridge in BRIDGES {
        edit(server, json!({ "bridge": bridge }));
    }
}

fn bridge_set(bridges: &[&str]) -> BTreeSet<String> {
    bridges.iter().map(ToString::to_string).collect()
}

/// Returns the bridges that the drawing view shows, which are none while tiles are being laid.
fn sketch(server: &Server) -> BTreeSet<String> {
    serde_json::from_value(server.state()["workshop"]["sketch"].take()).unwrap_or_default()
}

/// Returns the letters of the tiles on the designer's board.
fn laid_tiles(server: &Server) -> String {
    let tiles = server.state()["workshop"]["board"]["tiles"].take();
    tiles.as_array().unwrap().iter().map(|tile| tile["tile"].as_str().unwrap()).collect()
}

#[test]
fn a_drawing_is_apart_from_the_game_and_outlasts_a_restart() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let game = server.run("objective 2; place random")["state"]["game"].clone();
    assert_eq!(server.state()["workshop"]["tilings"], json!([]));
    draw(&server);
    edit(&server, json!("undo"));
    drop(server);

    let server = Server::start(&sandbox, &[]);
    assert_eq!(server.state()["game"], game);
    assert_eq!(sketch(&server), bridge_set(&BRIDGES[..5]));
}

#[test]
fn both_views_show_one_design() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    draw(&server);
    let drawn = server.state()["workshop"].clone();
    let laying = edit(&server, json!({ "draw": false }))["state"]["workshop"].clone();
    assert_eq!((&laying["link"], &laying["verdict"]), (&drawn["link"], &drawn["verdict"]));

    // A tile that is laid on the drawing is a starting tile, and leaves the drawing as it was.
    let link = &edit(&server, json!({ "place": "b00W" }))["state"]["workshop"]["link"];
    assert!(link.as_str().unwrap().contains("+b00W&"), "{link}");
    assert_eq!(edit(&server, json!({ "remove": "b" }))["state"]["workshop"]["link"], drawn["link"]);

    // Six tiles replace the drawing, and changing a bridge takes them off.
    for tile in ["a20S", "b00S", "c02E", "d22E", "e10S", "f30N"] {
        edit(&server, json!({ "place": tile }));
    }
    let laid = server.state()["workshop"]["link"].clone();
    assert!(laid.is_string() && laid != drawn["link"]);
    assert_eq!(edit(&server, json!({ "draw": true }))["state"]["workshop"]["link"], laid);
    let bridge = sketch(&server).pop_first().unwrap();
    edit(&server, json!({ "bridge": bridge }));
    assert_eq!((sketch(&server).len(), laid_tiles(&server)), (5, String::new()));
}

#[test]
fn a_drawing_keeps_its_solution_hidden_until_it_is_asked_for() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let is_shown = || server.state()["workshop"]["tilings"] != json!([]);
    let is_printed = || server.get("print").body.contains("Solutions");
    draw(&server);
    assert_eq!((is_shown(), is_printed(), laid_tiles(&server).as_str()), (false, false, ""));

    edit(&server, json!({ "reveal": true }));
    edit(&server, json!({ "start": ["d11N"] }));
    assert_eq!((is_shown(), is_printed(), laid_tiles(&server).as_str()), (true, true, "abcdef"));
    edit(&server, json!({ "reveal": false }));
    assert_eq!((is_shown(), laid_tiles(&server).as_str()), (false, "d"));

    edit(&server, json!({ "reveal": true }));
    edit(&server, json!("clear"));
    draw(&server);
    assert!(!is_shown());
    assert_eq!(server.state()["workshop"]["starting"], json!([]));
}

#[test]
fn moving_any_bridge_leaves_a_puzzle_whenever_the_shape_has_a_solution() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run("objective 1; keep mine");
    let shape: Shape = BRIDGES.iter().map(|bridge| bridge.parse().unwrap()).collect();
    let mut drop_count = 0;
    for from in shape.connections() {
        for to in Cell::all().map(Cell::connection).filter(|&to| !shape.contains(to)) {
            let moved = shape.connections().filter(|&other| other != from).chain([to]).collect();
            if Board::with_goal(moved).solutions().next().is_none() {
                continue;
            }

            edit(&server, json!({ "correct": 1 }));
            let replies = [from, to].map(|bridge| edit(&server, json!({ "bridge": bridge.to_string() })));
            let designer = &replies[1]["state"]["workshop"];
            let has_dropped = designer["starting"].as_array().unwrap().len() < 3;
            assert!(designer["art"].is_string(), "{from} to {to}");
            assert_eq!(
                replies.iter().any(|reply| reply["advice"].is_object()),
                has_dropped,
                "{from} to {to}"
            );
            drop_count += usize::from(has_dropped);
        }
    }
    assert!(drop_count > 0);
}

#[test]
fn the_design_on_show_is_played_whether_or_not_it_is_kept() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run("objective 30; keep mine");
    draw(&server);
    let unkept = server.state()["workshop"].clone();
    let played = server.change("link", unkept["link"].as_str().unwrap());
    assert_eq!((&played["state"]["game"]["goal"], &unkept["play"]), (&unkept["sketch"], &Value::Null));

    let play = &edit(&server, json!("keep"))["state"]["workshop"]["play"];
    assert_eq!(server.change("gesture", play.as_str().unwrap())["state"]["game"]["number"], 2);
}

#[test]
fn a_refused_undo_or_redo_can_be_tried_again() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    draw(&server);
    edit(&server, json!("keep"));
    let other = Server::start(&sandbox, &[]);
    other.run("objective 9");

    for (step, added, count) in [("undo", 2, 0), ("redo", 1, 1)] {
        other.run("keep mine");
        assert_eq!(edit(&server, json!(step))["advice"]["refusal"], "design");
        edit(&other, json!({ "discard": added }));
        assert_eq!(edit(&server, json!(step))["state"]["workshop"]["book"]["count"], count, "{step}");
    }
}

#[test]
fn a_version_1_draft_opens_as_it_was_shown_and_undo_leads_to_its_other_design() {
    for is_drawn in [true, false] {
        let stored = json!({
            "version": 1, "is_drawn": is_drawn, "laid": ["a20S", "c02E"], "bridges": BRIDGES,
            "starting": ["d11N"], "book": "zoo", "corrects": 4,
        });
        let sandbox = Sandbox::new().with_file("progress/design.json", stored.to_string());
        // An edit stores the draft in the present version.
        edit(&Server::start(&sandbox, &[]), json!({ "page": 0 }));

        let server = Server::start(&sandbox, &[]);
        for is_drawing_shown in [is_drawn, !is_drawn] {
            let designer = &server.state()["workshop"];
            assert_eq!((&designer["book"]["title"], &designer["corrects"]), (&json!("zoo"), &json!(4)));
            assert_eq!(laid_tiles(&server), if is_drawing_shown { "d" } else { "ac" });
            assert_eq!(sketch(&server), bridge_set(if is_drawing_shown { &BRIDGES } else { &[] }));
            edit(&server, json!("undo"));
        }
    }
}

#[test]
fn designing_is_help_only_if_it_shows_a_solution_of_the_shape_that_is_being_played() {
    for (designed, is_revealed, is_unaided) in [(2, true, true), (1, false, true), (1, true, false)] {
        let sandbox = Sandbox::new();
        let server = Server::start(&sandbox, &[]);
        server.run(&format!("objective {designed}; keep mine; objective 1"));
        edit(&server, json!({ "correct": 1 }));
        edit(&server, json!({ "reveal": is_revealed }));
        server.run("a20W c22E f21E");
        assert_eq!(server.record()["ticks"][0]["isUnaided"], is_unaided);
    }
}

#[test]
fn a_book_is_the_same_whatever_the_case_of_its_extension() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    server.run("objective 5; keep zoo.BOOK; objective 6; keep zoo; objective 7; keep zoo.Book");
    server.run("keep built-in.BOOK");
    server.run("book zoo.BOOK");
    assert_eq!(edit(&server, json!({ "name": "zoo" }))["state"]["workshop"]["books"], json!(["zoo"]));
    let record = server.record();
    assert_eq!((&record["book"], &record["ticks"][2]["number"]), (&json!("zoo"), &json!(3)));
}

#[test]
fn stored_books_that_differ_only_in_that_case_both_open() {
    let shape = "001120111102112231424233";
    let books = json!({ "zoo.BOOK": format!("7 master {shape}"), "zoo.book": format!("9 master {shape}") });
    let sandbox =
        Sandbox::new().with_file("progress/books.json", json!({ "version": 1, "books": books }).to_string());
    let server = Server::start(&sandbox, &[]);
    server.run("objective 5; keep zoo.BOOK");
    for (title, numbers) in [("zoo", vec![9, 10]), ("zoo-2", vec![7])] {
        server.run(&format!("book {title}"));
        let ticks = server.record()["ticks"].as_array().unwrap().clone();
        assert_eq!(ticks.iter().map(|tick| tick["number"].clone()).collect::<Vec<_>>(), numbers);
    }
}

#[test]
fn entries_and_books_can_be_replaced_and_removed_and_that_undone() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let book =
        "# from page 3\r\n7 master 001120111102112231424233 # ours\r\n9 junior 001120112031403122132233\r\n";
    server.post("open?name=old.book", book).json();
    edit(&server, json!({ "name": "old" }));
    edit(&server, json!({ "correct": 7 }));
    assert!(
        edit(&server, json!("keep"))["advice"]["text"].as_str().unwrap().contains("already, as number 7")
    );
    edit(&server, json!({ "start": ["a20W", "b00W", "c22E", "d11N", "e01S", "f21E"] }));
    assert_eq!(edit(&server, json!("replace"))["advice"]["text"], "This is not a puzzle yet.");
    edit(&server, json!({ "start": ["b00W", "d11N", "e01S"] }));
    assert_eq!(server.get("print").body.matches("class=\\\"objective").count(), 2);
    edit(&server, json!("replace"));
    edit(&server, json!({ "discard": 9 }));
    assert_eq!(
        server.book("old.book"),
        "# from page 3\r\n7 starter 001120111102112231424233 b00Wd11Ne01S\r\n"
    );

    server.run("book old");
    edit(&server, json!("discardBook"));
    assert_eq!((server.book("old.book"), &server.record()["book"]), (String::new(), &json!("built-in")));
    assert_eq!(server.get("print").body.matches("class=\\\"objective").count(), 1);
    (0..3).for_each(|_| drop(edit(&server, json!("undo"))));
    assert_eq!(server.book("old.book"), book);
}

#[test]
fn a_book_is_named_as_typed() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    draw(&server);
    for name in ["Tom's book", "मेरी किताब", "🦖", "🦕", "AC/DC", "a \"b\" $c; #d", "v1.2", "..", "~", "👨‍👩‍👧"]
    {
        edit(&server, json!({ "name": name }));
        let book = edit(&server, json!("keep"))["state"]["workshop"]["book"].clone();
        let played = server.change("gesture", book["play"].as_str().unwrap());
        assert_eq!(book["count"], 1, "{name}");
        assert!(
            played["state"]["game"]["title"].as_str().unwrap().ends_with(&format!(" of {name}")),
            "{name}"
        );
    }
    edit(&server, json!({ "name": "I ❤\u{FE0F} it" }));
    let book = edit(&server, json!("keep"))["state"]["workshop"]["book"].clone();
    assert_eq!(server.change("gesture", book["play"].as_str().unwrap())["advice"], Value::Null);
}

#[test]
fn the_way_back_from_a_lost_game_ends_where_its_saving_move_is_legal() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let offer = server.run("deal S5 AS 2S 2H; move b1 c1; hint")["advice"]["offer"].clone();
    server.change("gesture", offer["statement"].as_str().unwrap());
    assert_eq!(server.cards(), "S1 S2 H2");
    assert_eq!(
        offer["then"]["text"],
        "Do not put the two of hearts on the two of spades. Put the two of spades on the ace of spades."
    );
    server.change("gesture", offer["then"]["offer"]["statement"].as_str().unwrap());
    assert_eq!(server.cards(), "S2 H2");
}

#[test]
fn advice_has_no_notation_in_it() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    for rules in ["classic", "bayan", "skidoo dealt 1", "relaxed revenge c", ""] {
        for number in 1..6 {
            let game = match rules {
                "" => format!("objective {}", 15 * number),
                _ => format!("rules {rules}; deal {number} cards 12"),
            };
            server.run(&game);
            let at_random = if rules.is_empty() { "place random" } else { "move random" };
            for statement in ["nudge", "hint", "review", "solve 1"].repeat(3) {
                let reply = server.run(statement);
                let said = format!("{} {}", reply["advice"]["text"], reply["state"]["game"]["task"]);
                let is_mixed =
                    |word: &str| word.contains(char::is_alphabetic) && word.contains(char::is_numeric);
                assert!(
                    !said.contains(['`', '(', '♥', '♠', '♦', '♣']) && !said.split(' ').any(is_mixed),
                    "{game}: {said}"
                );
                server.run(at_random);
            }
        }
    }
}
