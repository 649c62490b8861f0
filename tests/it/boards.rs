//! The pictures.

use insta::assert_snapshot;

use crate::sandbox::{Run, Sandbox};

fn drawn(statements: &str, columns: usize) -> String {
    let run =
        Run::capture(Sandbox::new().command(&["-e", statements]).env("COLUMNS", columns.to_string()), b"");
    assert!(run.exits(0).stdout.lines().all(|line| line.chars().count() <= columns), "{}", run.stdout);
    run.stdout
}

#[test]
fn boards_fit_their_width() {
    assert_snapshot!("dinosaurs_20", drawn("objective 1; a20W; show", 20));
    for columns in [40, 80, 120] {
        assert_snapshot!(format!("accordion_{columns}"), drawn("deal example; g3; show", columns));
        assert_snapshot!(
            format!("dinosaurs_{columns}"),
            drawn("objective 1; a20W; show; show pieces", columns)
        );
    }
}

#[test]
fn each_picture_leaves_room_for_the_prompt_on_80_by_24() {
    for statements in [
        "deal 1; show",
        "objective 80; show",
        "objective 1; a20S c30S; show",
        "objective 80; show pieces",
        "help",
        "help accordion",
    ] {
        assert!(drawn(statements, 80).lines().count() < 24, "{statements}");
    }
}

#[test]
fn the_end_of_a_game_is_announced() {
    assert!(drawn("deal HK H7 SQ SK; d3; show", 80).ends_with("no move is left. Score 3.\n"));
    assert!(drawn("deal HK H7; b1; show", 80).ends_with("score 1.\n"));
}

#[test]
fn drawings_are_well_formed_and_self_contained() {
    let sandbox = Sandbox::new();
    sandbox.run(&["-e", "deal example; b1; draw cards; objective 1; draw islands.SVG"]).exits(0).prints("");
    for (name, tag, count) in [("cards.svg", "title", 52), ("islands.SVG", "title", 1)] {
        let text = sandbox.read(name);
        let svg = roxmltree::Document::parse(&text).unwrap();
        assert_eq!(svg.descendants().filter(|node| node.has_tag_name(tag)).count(), count);
        assert!(!text.contains("href") && !text.contains("url("));
    }
}

#[test]
fn each_games_rules_fit_on_one_screen() {
    for game in ["accordion", "dinosaurs"] {
        assert!(crate::sandbox::eval(&format!("help {game}")).stdout.lines().count() < 24, "{game}");
    }
}
