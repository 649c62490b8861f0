//! Uses every closed public type as only a closed type can be used: matched with no wildcard,
//! built from its fields, or implemented with just the required methods.

use std::cell::RefCell;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use puz::accordion::{Distance, Label, Limits, Move, Solvable, Solver, Suit, Table};
use puz::dinosaurs::{Book, Colour, Level, Orientation, Terrain, Tile};
use puz::{Code, Existing, Host, Interpreter, Output, Script, Settings, Verdict};

/// It borrows, and cannot be sent to another thread.
struct Notebook<'a>(&'a str, Rc<RefCell<Vec<&'static str>>>);

impl Host for Notebook<'_> {
    fn open(&mut self, _: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.0.to_owned())))
    }

    fn write(&mut self, _: &Path, _: &[u8], existing: Existing) -> io::Result<()> {
        self.1.borrow_mut().push(match existing {
            Existing::Refuse => "new",
            Existing::Replace => "replaced",
        });
        Ok(())
    }

    fn check_write(&mut self, _: &Path, _: Existing) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_host_of_ones_own_runs_a_script() {
    let (deck, writes) = (String::from("KH 7H QS KS"), Rc::default());
    let mut interpreter = Interpreter::new(Settings::default(), Notebook(&deck, Rc::clone(&writes)));
    let script = Script::parse("a.puz", "deal from deck; moves; score; save a; draw! a; c1").unwrap();
    let (mut values, mut codes) = (Vec::new(), Vec::new());
    let verdict = interpreter.run(&script, |outcome| {
        if let Some(Output::Value(value)) = outcome.output() {
            values.push((value.items().map(|items| items.join("/")), value.number()));
        }
        codes.extend(outcome.error().map(|error| (error.code(), error.location().unwrap().column())));
        ControlFlow::Continue(())
    });
    assert_eq!(values, [(Some("b1/d1/d3".to_owned()), None), (None, Some(4_u64))]);
    assert_eq!((verdict, codes), (Verdict::Failed, vec![(Code::NoMatch, 48)]));
    assert_eq!(*writes.borrow(), ["new", "replaced"]);
}

#[test]
fn the_classic_game_has_its_closed_types() {
    let table: Table = "HK H7 SQ SK".parse().unwrap();
    let places = |Move { from, distance }| match distance {
        Distance::One => (from.index(), 1),
        Distance::Three => (from.index(), 3),
    };
    assert_eq!(table.moves().map(places).collect::<Vec<_>>(), [(1, 1), (3, 1), (3, 3)]);
    let after = table.apply(Move { from: Label::new(3).unwrap(), distance: Distance::Three }).unwrap();
    let is_red = match after.tops()[0].suit() {
        Suit::Diamonds | Suit::Hearts => true,
        Suit::Clubs | Suit::Spades => false,
    };
    let analysis = Solver::new().best(&table, Limits::default(), |_| ControlFlow::Continue(())).unwrap();
    let line: &[Move] = analysis.line();
    let verdict = match analysis.solvable() {
        Solvable::Yes => 'y',
        Solvable::No => 'n',
        Solvable::Unknown => '?',
    };
    assert_eq!((is_red, verdict, line.len()), (false, 'n', 2));
}

#[test]
fn dinosaurs_has_its_closed_types() {
    let entry = Book::built_in().get(1).unwrap();
    let first = entry.objective.board().tiles().next().unwrap();
    let (Level::Starter | Level::Junior | Level::Expert | Level::Master) = entry.level;
    let (Tile::A | Tile::B | Tile::C | Tile::D | Tile::E | Tile::F) = first.tile();
    let (Orientation::North | Orientation::East | Orientation::South | Orientation::West) =
        first.orientation();
    let is_green = |(_, terrain): &(_, Terrain)| match terrain {
        Terrain::Home(Colour::Green) => true,
        Terrain::Home(Colour::Red) | Terrain::Empty | Terrain::Water => false,
    };
    assert_eq!((first.to_string(), first.corners().filter(is_green).count()), ("b00W".to_owned(), 3));
}
