use std::collections::BTreeSet;

use puz::dinosaurs::{Book, Level};

use crate::sandbox::{Sandbox, eval};

const SOLVABLE: &str = "001120111102112231424233";
const UNSOLVABLE: &str = "001120112031403111021122";

fn assert_graded(book: &Book) {
    let shapes: BTreeSet<_> = book.entries().map(|entry| entry.objective.goal()).collect();
    assert_eq!(shapes.len(), book.entries().len());
    assert!(book.entries().map(|entry| entry.level).is_sorted());
    for entry in book.entries() {
        let board = entry.objective.board();
        let (solutions, tiles) = (board.solutions().count(), board.tiles().count());
        assert!(
            if entry.level >= Level::Expert { (solutions, tiles) == (1, 0) } else { solutions > 0 },
            "{entry}"
        );
    }
}

#[test]
fn the_built_in_book_rises_through_four_levels_of_twenty() {
    let book = Book::built_in();
    assert_graded(book);
    assert_eq!(book.get(1).unwrap().objective.to_string(), format!("{SOLVABLE} b00Wd11Ne01S"));
    for (entry, index) in book.entries().zip(0..) {
        assert_eq!((entry.number, entry.level), (index + 1, Level::ALL[index as usize / 20]));
        assert_eq!(entry.objective.board().tiles().count(), 3_usize.saturating_sub(index as usize / 4));
    }
    assert_eq!(book.entries().len(), 80);
    assert!(book.entries().map(|entry| entry.objective.board().difficulty().unwrap()).is_sorted());
}

#[test]
fn a_new_book_is_graded_and_follows_its_seed() {
    let new = |arguments: &[&str]| Sandbox::new().run(&[&["book", "new"], arguments].concat());
    let book = new(&["--count", "10", "--seed", "4"]).stdout;
    assert_graded(&book.parse().unwrap());
    assert_eq!(book.parse::<Book>().unwrap().entries().len(), 10);
    new(&["--count", "10", "--seed", "4"]).prints(&book);
    new(&["--level", "master", "--count", "3"]).shows("\n3 master ").never_mentions("starter");
    new(&["--count", "500"]).exits(2).prints("").says("different shapes");
}

#[test]
fn list_exits_1_if_an_objective_has_no_solution() {
    let sandbox =
        Sandbox::new().with_file("my.book", format!("7 Junior {SOLVABLE}; 9 master {UNSOLVABLE} # oops"));
    sandbox.run(&["book", "list", "my.book"]).exits(1).shows("7  junior           1").says("no solution: 9");
}

#[test]
fn a_loaded_book_takes_the_built_in_ones_place() {
    let sandbox = Sandbox::new().with_file("my.book", format!("100, expert, {SOLVABLE}, b00W e01S\r\n"));
    sandbox.run(&["--book", "my.book", "-e", "objective; tiles"]).prints("objective 100\nb00We01S\n");
    sandbox.run(&["-e", "book my.book; objective 1"]).exits(1).says("error[no-such-objective]");
    sandbox.run(&["-e", "book my.book; objective starter"]).exits(1).says("no starter objective");
}

#[test]
fn a_faulty_book_names_its_line_and_its_fault() {
    for (line, fault) in [
        (format!("1 junior {SOLVABLE}"), "number 1 is already taken, on line 1"),
        ("2 junior 001020111102112231424233".to_owned(), "`0010` is not a connection"),
        (format!("2 junior {SOLVABLE} b20W"), "tile b20W"),
        (format!("2 junior {SOLVABLE} b2W"), "`b2W` is not a placement"),
        (format!("2 juniro {SOLVABLE}"), "did you mean `junior`"),
        (format!("0 junior {SOLVABLE}"), "numbered from 1"),
    ] {
        let sandbox = Sandbox::new().with_file("my.book", format!("1 starter {SOLVABLE}\n{line}\n"));
        sandbox
            .run(&["-e", "book my.book"])
            .exits(1)
            .says("error[bad-objective]: line 2 of my.book")
            .says(fault);
        sandbox.run(&["--book", "my.book", "-e", "objective"]).exits(2).says(fault);
    }
}

#[test]
fn a_free_boards_shape_is_an_objective() {
    let run = eval("objective none; solve; shape");
    let (placements, shape) = run.stdout.split_once('\n').unwrap();
    eval(&format!("objective {shape}{placements}; check solved")).exits(0);
}

#[test]
fn the_printed_page_is_well_formed_with_the_solutions_last() {
    let sandbox =
        Sandbox::new().with_file("R&D.book", format!("1 starter {SOLVABLE}\n2 master {UNSOLVABLE}"));
    let page = sandbox.run(&["book", "print", "R&D.book"]).stdout;
    let page = roxmltree::Document::parse(page.strip_prefix("<!DOCTYPE html>").unwrap()).unwrap();
    let texts = |tag: &str| -> Vec<&str> {
        page.descendants().filter(|node| node.has_tag_name(tag)).filter_map(|node| node.text()).collect()
    };
    assert_eq!(texts("h1"), ["Dinosaurs: R&D"]);
    assert_eq!(texts("h2").last(), Some(&"Solutions"));
    let caption_words =
        |node: roxmltree::Node<'_, '_>| node.last_child()?.text().map(|text| text.trim().to_owned());
    let captions: Vec<_> =
        page.descendants().filter(|node| node.has_tag_name("figcaption")).filter_map(caption_words).collect();
    assert_eq!(captions, ["starter", "master", "", "has no solution"]);
    let widths: Vec<&str> =
        page.descendants().filter_map(|node| node.attribute("width")?.strip_suffix("mm")).collect();
    assert_eq!(widths, ["128", "64", "64", "64", "64", "64", "64"]);
}

#[test]
fn the_list_may_be_json_and_the_page_is_utf8_in_any_locale() {
    let sandbox = Sandbox::new().with_file("Müller.book", format!("7 junior {SOLVABLE}"));
    sandbox
        .run(&["book", "list", "Müller.book", "--json"])
        .shows(r#"{"number":7,"level":"junior","solutions":1,"#);
    crate::sandbox::Run::capture(sandbox.command(&["book", "print", "Müller.book"]).env("LC_ALL", "C"), b"")
        .shows("Müller</title>");
}
