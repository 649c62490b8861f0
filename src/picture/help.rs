//! The pages of `help`: an overview, a page for each command and error code, and the guides to the games.

use crate::accordion::{self, Deal, NamedRules, Rules, Step, Table};
use crate::lang::tree::{Guide, Topic};
use crate::lang::{COMMANDS, Code, Command, GameName, Group, Keyword, parse_rules};
use crate::picture::{DrawOptions, Ink, Picture};
use crate::scene::Scene;

/// The groups of commands in the order of the overview, each with its title there.
const GROUP_TITLES: [(Group, &str); 10] = [
    (Group::Accordion, "Accordion"),
    (Group::AccordionQuery, "  queries"),
    (Group::Dinosaurs, "Dinosaurs"),
    (Group::DinosaursQuery, "  queries"),
    (Group::BothGames, "Both games"),
    (Group::CommonQuery, "  queries"),
    (Group::Files, "Files"),
    (Group::Tests, "Tests"),
    (Group::Programs, "Programs"),
    (Group::Other, "Other"),
];

/// The first rows of the overview: something to type, and what it does.
const FIRST_STEPS: [(&str, &str); 4] = [
    ("deal winnable", "lays out Accordion; `b1` moves pile b one place to the left"),
    ("objective 1", "starts Dinosaurs; `a20W` puts tile a at (2,0), facing west"),
    ("nudge, hint", "point the way, or say what to do next"),
    ("undo", "takes it back"),
];

/// The column at which the right-hand text of a two-column row begins.
const SECOND_COLUMN: usize = 14;

/// A page that is being written. The methods that are named after a topic write that topic's whole page.
struct HelpPage {
    picture: Picture,
    options: DrawOptions,
}

/// Returns the help page for a topic, or the overview if there is none.
pub(crate) fn page(topic: Option<Topic>, options: DrawOptions) -> Picture {
    let mut page = HelpPage { picture: Picture::default(), options };
    match topic {
        None => page.overview(),
        Some(Topic::Command(command)) => page.command(command),
        Some(Topic::Code(code)) => page.code(code),
        Some(Topic::Guide(Guide::Programs)) => page.programs(),
        Some(Topic::Guide(Guide::Strategy)) => page.strategy(),
        Some(Topic::Guide(Guide::Variant(rules))) => page.named_rules(rules),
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

impl HelpPage {
    fn add_text(&mut self, text: &str) {
        self.picture.add_paragraph(text, Ink::Plain, self.options);
    }

    /// Adds a row of two columns, with `left` in `ink` and `right` wrapped beside it.
    fn add_row(&mut self, left: &str, ink: Ink, right: &str) {
        let row = self.picture.height();
        self.picture.write(0, row, left, ink);
        self.picture.write_wrapped(SECOND_COLUMN, row, right, Ink::Plain, self.options);
    }

    /// Adds a picture between blank lines.
    fn add_picture(&mut self, picture: &Picture) {
        self.picture.add_blank_line();
        self.picture.add_below(picture);
        self.picture.add_blank_line();
    }

    fn overview(&mut self) {
        for (typed, effect) in FIRST_STEPS {
            self.add_row(typed, Ink::Accent, effect);
        }
        self.picture.add_blank_line();
        for (group, title) in GROUP_TITLES {
            let in_group = COMMANDS.iter().filter(|command| command.group == group);
            let names: Vec<_> = in_group.map(|command| command.name).collect();
            self.add_row(title, Ink::Strong, &names.join(" "));
        }
        self.picture.add_blank_line();
        self.add_text(
            "`help WORD` explains a command, `accordion`, `dinosaurs`, `strategy` or `programs`. In a \
             shell, `puz book print` makes puzzles to print.",
        );
    }

    fn command(&mut self, command: &Command) {
        for usage in command.usages() {
            self.picture.add_paragraph(&usage, Ink::Strong, self.options);
        }
        self.picture.add_blank_line();
        self.add_text(command.summary);
        if matches!(command.keyword, Keyword::Move | Keyword::Place) {
            self.add_text(&format!("The word `{}` may be left out.", command.name));
        }
        self.picture.add_blank_line();
        self.add_row("Example", Ink::Faint, command.example);
    }

    fn code(&mut self, code: Code) {
        self.picture.add_paragraph(&format!("error[{code}]"), Ink::Strong, self.options);
        self.add_text(code.meaning());
    }

    fn programs(&mut self) {
        self.add_text(
            "`let` sets a variable to a query, a calculation or a list, and `$name` stands for it in any \
             argument. A condition is whatever may follow `check`, with `not`, `and` and `or`. This plays \
             the leftmost move until none is left:",
        );
        self.picture.add_blank_line();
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
        self.picture.add_blank_line();
        self.add_text(
            "Sums have + - * / % and brackets, with spaces around the signs. After `return VALUE`, a `do` is \
             that value. Text stands in quotes. Ctrl-C stops any loop.",
        );
    }

    fn accordion(&mut self) {
        self.add_text(
            "Cards lie in a row, each a pile with a label under it. A pile may go onto the pile 1 or 3 \
             places to its left if their top cards share a suit or a rank. You may name them: `move 7H on \
             KH`.",
        );
        self.before_and_after(
            Rules::CLASSIC,
            "Type a label and a distance. `d3` puts one king on the other, and the row closes up:",
            "d3",
        );
        self.add_text(
            "The score is the number of piles when no move is left. One pile wins. `deal` begins a game.",
        );
    }

    fn strategy(&mut self) {
        self.add_text(
            "Pick one rank whose cards lie near the right end: the sweepers. Never cover one, and save them \
             for the end. Between them they match every suit, and then each other. Here they are the kings:",
        );

        let table = "C2 H7 S9 CK HK SK".parse::<Table>();
        let sweep: Result<Vec<Step>, _> =
            ["f3", "e3", "d3"].into_iter().map(|mv| mv.parse().map(Step::Move)).collect();
        if let (Ok(table), Ok(sweep)) = (table, sweep) {
            let game = accordion::Game::new(Deal::Cards, table, Rules::CLASSIC);
            self.add_picture(&Scene::Accordion(game).draw(self.options));
            self.add_text("`e1` would cover a king. Instead `f3`, `e3` and `d3` each sweep up a suit:");
            self.add_picture(&Scene::Accordion(game.after(&sweep)).draw(self.options));
        }
        self.add_text("Now `c1 b1` wins. In your own game, `nudge` names a rank that can sweep.");
    }

    fn named_rules(&mut self, rules: NamedRules) {
        match rules {
            NamedRules::Classic => self.accordion(),
            NamedRules::Relaxed => self.variant(
                "relaxed",
                "In Relaxed Accordion a pile may also go 1 or 3 places to the right, which is written with a \
                 plus.",
                "a+3",
            ),
            NamedRules::Skidoo => self.variant(
                "skidoo",
                "In 23 Skidoo a pile goes 2 or 3 places to the left, never onto its neighbour. So two piles \
                 are a win.",
                "d3",
            ),
            NamedRules::Bayan => self.variant(
                "bayan",
                "In Bayan both cards of a move leave the table, and an empty table is a win.",
                "b1",
            ),
        }
    }

    /// Writes the guide to the variant that the statement `rules` selects with `rule_words`, and shows the
    /// move `mv` as an example.
    fn variant(&mut self, rule_words: &str, description: &str, mv: &str) {
        self.add_text(description);
        self.before_and_after(parse_rules(rule_words).unwrap_or_default(), &format!("After `{mv}`:"), mv);
        self.add_text(&format!(
            "`rules {rule_words}` and then `deal` begin a game. `help rules` has every other rule."
        ));
    }

    /// Adds a table of four cards before and after the move `mv`, with the text `between` in the middle.
    fn before_and_after(&mut self, rules: Rules, between: &str, mv: &str) {
        if let (Ok(table), Ok(mv)) = ("HK H7 SQ SK".parse::<Table>(), mv.parse()) {
            let game = accordion::Game::new(Deal::Cards, table, rules);
            self.add_picture(&Scene::Accordion(game).draw(self.options));
            self.add_text(between);
            self.add_picture(&Scene::Accordion(game.after(&[Step::Move(mv)])).draw(self.options));
        }
    }

    fn dinosaurs(&mut self) {
        self.add_text(
            "Fill the board with six tiles so that the land takes the objective's shape, and no island \
             holds both red (R) and green (G) dinosaurs. A tile's corners are land (R, G, o) or water (~) \
             and must match the board's. A diagonal is a bridge between two islands.",
        );
        self.add_picture(&super::tile_row(self.options));
        self.add_text(
            "E, S and W turn a tile clockwise by one, two and three quarters; `show pieces` draws them all. \
             Type the tile, the x and y of its top-left corner, and the way it faces: `a20W` puts \
             tile a two cells from the left, in the top row, facing west.",
        );
        self.add_text("`remove a` takes a tile off again. `objective 1` begins the first puzzle.");
    }
}
