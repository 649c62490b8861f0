//! The pages of `help`.

use crate::accordion::{self, Deal, NamedRules, Rules, Step, Table};
use crate::dinosaurs::{self, Book};
use crate::lang::tree::{Guide, Topic};
use crate::lang::{COMMANDS, Code, Command, GameName, Group, Keyword, parse_rules};
use crate::picture::{DrawOptions, Ink, Picture};
use crate::scene::Scene;

const GROUPS: [(Group, &str); 10] = [
    (Group::Accordion, "Accordion"),
    (Group::AccordionQuery, "  ask"),
    (Group::Dinosaurs, "Dinosaurs"),
    (Group::DinosaursQuery, "  ask"),
    (Group::BothGames, "Both games"),
    (Group::CommonQuery, "  ask"),
    (Group::Files, "Files"),
    (Group::Tests, "Tests"),
    (Group::Programs, "Programs"),
    (Group::Other, "Other"),
];

const FIRST_STEPS: [(&str, &str); 4] = [
    ("deal winnable", "lays out Accordion; `b1` moves pile b one place to the left"),
    ("objective 1", "starts Dinosaurs; `a20W` puts tile a at (2,0), facing west"),
    ("nudge, hint", "point the way, or say what to do next"),
    ("undo", "takes it back"),
];

/// Where the second column begins.
const TAB: usize = 14;

struct Page {
    picture: Picture,
    look: DrawOptions,
}

pub(crate) fn page(topic: Option<Topic>, look: DrawOptions) -> Picture {
    let mut page = Page { picture: Picture::default(), look };
    match topic {
        None => page.overview(),
        Some(Topic::Command(command)) => page.command(command),
        Some(Topic::Code(code)) => page.code(code),
        Some(Topic::Guide(Guide::Programs)) => page.programs(),
        Some(Topic::Guide(Guide::Strategy)) => page.strategy(),
        Some(Topic::Guide(Guide::Variant(NamedRules::Classic))) => page.accordion(),
        Some(Topic::Guide(Guide::Variant(NamedRules::Relaxed))) => page.variant(
            "relaxed",
            "In Relaxed Accordion a pile may also go 1 or 3 places to the right, which is written with a \
             plus.",
            "a+3",
        ),
        Some(Topic::Guide(Guide::Variant(NamedRules::Skidoo))) => page.variant(
            "skidoo",
            "In 23 Skidoo a pile goes 2 or 3 places to the left, never onto its neighbour. So two piles are \
             a win.",
            "d3",
        ),
        Some(Topic::Guide(Guide::Variant(NamedRules::Bayan))) => {
            page.variant(
                "bayan",
                "In Bayan both cards of a move leave the table, and an empty table is a win.",
                "b1",
            );
        }
        Some(Topic::Guide(Guide::Revenge)) => page.variant(
            "revenge d",
            "In Accordion's Revenge you name the last card first, as a card or by the label that it is \
             dealt to, and must never cover it. The first two cards of a long row can never be the last.",
            "d3",
        ),
        Some(Topic::Game(GameName::Accordion)) => page.accordion(),
        Some(Topic::Game(GameName::Dinosaurs)) => page.dinosaurs(),
    }
    page.picture
}

impl Page {
    fn say(&mut self, text: &str) {
        self.picture.add_paragraph(text, Ink::Plain, self.look);
    }

    fn pair(&mut self, left: &str, ink: Ink, right: &str) {
        let row = self.picture.height();
        self.picture.write(0, row, left, ink);
        self.picture.wrap(TAB, row, right, Ink::Plain, self.look);
    }

    fn show(&mut self, picture: &Picture) {
        self.picture.add_gap();
        self.picture.add_below(picture);
        self.picture.add_gap();
    }

    fn overview(&mut self) {
        FIRST_STEPS.iter().for_each(|(typed, what)| self.pair(typed, Ink::Accent, what));
        self.picture.add_gap();
        for (group, title) in GROUPS {
            let in_group = COMMANDS.iter().filter(|command| command.group == group);
            self.pair(
                title,
                Ink::Strong,
                &in_group.map(|command| command.name).collect::<Vec<_>>().join(" "),
            );
        }
        self.picture.add_gap();
        self.say(
            "`help WORD` explains a command, `accordion`, `dinosaurs`, `strategy` or `programs`. In a \
             shell, `puz book print` makes puzzles to print.",
        );
    }

    fn command(&mut self, command: &Command) {
        command.usages().for_each(|usage| self.picture.add_paragraph(&usage, Ink::Strong, self.look));
        self.picture.add_gap();
        self.say(command.summary);
        if matches!(command.keyword, Keyword::Move | Keyword::Place) {
            self.say(&format!("The word `{}` may be left out.", command.name));
        }
        self.picture.add_gap();
        self.pair("Example", Ink::Faint, command.example);
    }

    fn code(&mut self, code: Code) {
        self.picture.add_paragraph(&format!("error[{code}]"), Ink::Strong, self.look);
        self.say(code.meaning());
    }

    fn programs(&mut self) {
        self.say(
            "`let` sets a variable to a query, a sum or plain words, and `$name` stands for it in any \
             argument. A condition is whatever may follow `check`, with `not`, `and` and `or`. This plays \
             the leftmost move until none is left:",
        );
        self.picture.add_gap();
        for line in [
            "def leftmost",
            "  let m = first moves",
            "  move $m",
            "end",
            "deal 7",
            "while playing",
            "  do leftmost",
            "end",
        ] {
            self.picture.write(2, self.picture.height(), line, Ink::Accent);
        }
        self.picture.add_gap();
        self.say("Sums have + - * / % and brackets, with spaces around the signs. After `return VALUE`, a `do` is that value. Text stands in quotes. Ctrl-C stops any loop.");
    }

    fn accordion(&mut self) {
        self.say(
            "Cards lie in a row, each a pile with a label under it. A pile may go onto the pile 1 or 3 \
             places to its left if their top cards share a suit or a rank. You may name them: `move 7H on \
             KH`.",
        );
        self.before_and_after(
            Rules::CLASSIC,
            "Type a label and a distance. `d3` puts one king on the other, and the row closes up:",
            "d3",
        );
        self.say(
            "The score is the number of piles when no move is left. One pile wins. `deal` begins a game.",
        );
    }

    fn strategy(&mut self) {
        self.say(
            "Pick one rank whose cards lie near the right end: the sweepers. Never cover one, and save them \
             for the end. Between them they match every suit, and then each other. Here they are the kings:",
        );
        if let (Ok(table), Ok(sweep)) = (
            "C2 H7 S9 CK HK SK".parse(),
            ["f3", "e3", "d3"].map(str::parse).into_iter().collect::<Result<Vec<_>, _>>(),
        ) {
            let game = accordion::Game::new(Deal::Cards, table, Rules::CLASSIC);
            self.show(&Scene::Accordion(game).draw(self.look));
            self.say("`e1` would cover a king. Instead `f3`, `e3` and `d3` each sweep up a suit:");
            self.show(
                &Scene::Accordion(game.after(&sweep.into_iter().map(Step::Move).collect::<Vec<_>>()))
                    .draw(self.look),
            );
        }
        self.say("Now `c1 b1` wins. In your own game, `nudge` names a rank that can sweep.");
    }

    fn variant(&mut self, words: &str, lesson: &str, mv: &str) {
        self.say(lesson);
        self.before_and_after(parse_rules(words).unwrap_or_default(), &format!("After `{mv}`:"), mv);
        self.say(&format!(
            "`rules {words}` and then `deal` begin a game. `help rules` has every other rule."
        ));
    }

    fn before_and_after(&mut self, rules: Rules, between: &str, mv: &str) {
        if let (Ok(table), Ok(mv)) = ("HK H7 SQ SK".parse::<Table>(), mv.parse()) {
            let game = accordion::Game::new(Deal::Cards, table, rules);
            self.show(&Scene::Accordion(game).draw(self.look));
            self.say(between);
            self.show(&Scene::Accordion(game.after(&[Step::Move(mv)])).draw(self.look));
        }
    }

    fn dinosaurs(&mut self) {
        self.say(
            "Fill the board with six tiles so that the land takes the objective's shape, and no island \
             holds both red (R) and green (G) dinosaurs. A tile's corners are land (R, G, o) or water (~) \
             and must match the board's. A diagonal is a bridge between two islands.",
        );
        self.show(&super::tile_row(self.look));
        self.say(
            "E, S and W turn a tile clockwise by one, two and three quarters; `show pieces` draws them all. \
             Type the tile, the x and y of its top-left corner, and the way it faces. Here b lies at b00W, \
             and `a20W` fits next to it:",
        );
        if let Some(entry) = Book::built_in().get(1) {
            self.show(&Scene::Dinosaurs(dinosaurs::Game::from_book(entry)).draw(self.look));
        }
        self.say("`remove a` takes a tile off again. `objective 1` begins this puzzle.");
    }
}
