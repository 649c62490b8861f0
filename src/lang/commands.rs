//! The table of every statement and query, which the grammar, `help`, completion and the manual's test read.

use std::sync::LazyLock;

use super::grammar::{Parsed, Tokens, query};
use super::tree::{Anchor, Coordinates, Expression, Operands, QueryArgument};
use super::{Arg, GameName, Kind, Spanned};
use crate::accordion::Label;
use crate::dinosaurs::Placement;

/// The section of `help` that lists a command. A query's group also says which game it asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Accordion,
    Dinosaurs,
    BothGames,
    AccordionQuery,
    DinosaursQuery,
    CommonQuery,
    Files,
    Tests,
    Programs,
    Other,
}

/// The description of a statement or a query: one row of the table of commands.
#[derive(Debug, PartialEq, Eq)]
pub struct Command {
    pub(crate) keyword: Keyword,
    /// The word that begins the command, in lower case.
    pub name: &'static str,
    pub(crate) group: Group,
    /// The arguments that may follow the name, with one entry for each form, such as `NUMBER [cards N]`.
    pub forms: &'static [&'static str],
    /// The explanation that `help` gives.
    pub(crate) summary: &'static str,
    /// An example for `help`, which is a complete script.
    pub(crate) example: &'static str,
}

/// Declares [`Keyword`], [`Query`] and [`COMMANDS`] from one table.
///
/// A statement's row is its keyword, name, group, forms, summary and example. A query's row also has
/// its argument, with the rule of `grammar::query` that reads it; the kind of its value, unless that
/// depends on the argument; and its [`SearchEffort`]. With an arm in the interpreter's `answer`, that
/// row is all that a new query needs. For example:
///
/// ```text
/// Pile(label: Arg<Label> = argument) "pile" AccordionQuery ["LABEL"] -> Card, Quick
///     "One pile's cards, top first."
///     "deal HK H7; move b1; pile a",
/// ```
///
/// This declares `Query::Pile(Arg<Label>)`, whose argument `query::argument` parses. The query gives cards,
/// and needs no search.
///
/// In the expansion, `None $(.or(Some(x)))?` is `Some(x)` for a row that has the optional part, and `None`
/// for a row that does not.
macro_rules! commands {
    (statements { $($keyword:ident $name:literal $group:ident $forms:tt $summary:literal $example:literal,)* }
     queries { $($query:ident $(($field:ident: $argument:ty = $rule:ident))? $query_name:literal $query_group:ident
                 $query_forms:tt -> $($kind:ident)?, $search_effort:ident $query_summary:literal $query_example:literal,)* }) => {
        /// The identity of a command, for matching on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $(
                #[doc = concat!("The `", $name, "` statement.")]
                #[doc = $summary]
                $keyword,
            )*
            /// The name of a query.
            Query(QueryName),
        }

        /// The identity of a query, without its argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum QueryName {
            $(
                #[doc = concat!("The name of the `", $query_name, "` query.")]
                $query,
            )*
        }

        /// A question about a game or a value, with its argument if it takes one.
        #[derive(Clone, Debug)]
        pub enum Query {
            $(
                #[doc = concat!("The `", $query_name, "` query.")]
                #[doc = $query_summary]
                $query $(($argument))?,
            )*
        }

        impl QueryName {
            /// Returns the kind of the query's value, or `None` if that depends on its argument.
            pub(crate) fn kind(self) -> Option<Kind> {
                match self {
                    $(QueryName::$query => None $(.or(Some(Kind::$kind)))?,)*
                }
            }

            /// Parses what follows this query's name.
            pub(super) fn parse_argument(self, input: Tokens<'_>) -> Parsed<'_, Query> {
                match self {
                    $(QueryName::$query => {
                        $(let (input, $field) = query::$rule(input)?;)?
                        Ok((input, Query::$query $(($field))?))
                    })*
                }
            }

            fn search_effort(self) -> SearchEffort {
                match self {
                    $(QueryName::$query => SearchEffort::$search_effort,)*
                }
            }
        }

        impl Query {
            /// Splits the query into its name and its argument.
            pub(crate) fn parts(&self) -> (QueryName, Option<QueryArgument<'_>>) {
                match self {
                    $(Query::$query $(($field))? => (QueryName::$query, None $(.or(Some($field.into())))?),)*
                }
            }
        }

        /// Every command: first the statements, and then the queries.
        pub(crate) static COMMANDS: &[Command] = &[
            $(Command {
                keyword: Keyword::$keyword,
                name: $name,
                group: Group::$group,
                forms: &$forms,
                summary: $summary,
                example: $example,
            },)*
            $(Command {
                keyword: Keyword::Query(QueryName::$query),
                name: $query_name,
                group: Group::$query_group,
                forms: &$query_forms,
                summary: $query_summary,
                example: $query_example,
            },)*
        ];
    };
}

/// The way that a query's value depends on the search budget.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchEffort {
    /// The query needs no search that could run out of budget.
    Quick,
    /// The value is exact, or `unknown` if the budget runs out.
    Searched,
    /// The value is the best that was found, so a larger budget may change it.
    BestEffort,
}

commands! {
  statements {
    Deal "deal" Accordion ["[winnable] [cards N]", "NUMBER [cards N]", "pysol NUMBER [cards N]", "example", "CARD...", "from FILE"]
        "Starts a game of Accordion. By itself it deals at random, and `winnable` picks a deal that can be won. You can also give a deal's number, your own cards, or a file of them. `cards N` deals only the first N."
        "deal 7 cards 18",
    Move "move" Accordion ["MOVE...", "CARD on CARD", "random"]
        "Puts a pile on another: b1 goes 1 to the left, and b+1 to the right where the rules allow. All of the moves are made, or none."
        "deal HK H7 SQ SK; move b1; move (first moves)",
    Flip "flip" Accordion ["[N]"]
        "Lays out the next card, or the next N. It is for rules such as `dealt 3`, which keep some cards back in a stock."
        "rules dealt 3; deal 1; flip 2",
    Play "play" Accordion ["WORD..."]
        "Makes the valid moves, and skips every other word."
        "deal HK H7 SQ SK; play \"1d c1 d3\"",
    Objective "objective" Dinosaurs ["", "LEVEL", "NUMBER", "CONNECTIONS [TILES]", "none", "shape"]
        "Starts a Dinosaurs puzzle: at random, of a level, by its number in the book, or from your own connections. `none` gives a board with no goal, and `shape` turns a full board into a puzzle."
        "objective starter",
    Place "place" Dinosaurs ["PLACEMENT...", "random"]
        "Puts tiles down: the tile, its top-left x and y, and N, E, S or W. `place!` also moves a tile that is down."
        "objective 1; place a20W c22E",
    Remove "remove" Dinosaurs ["TILE..."]
        "Takes tiles off the board."
        "objective 1; place a20S; remove a",
    Book "book" Dinosaurs ["FILE", "built-in"]
        "Takes objectives from this book from now on. In a shell, `puz book print FILE` makes a page to print."
        "book mine.book; objective 1",
    Keep "keep" Dinosaurs ["FILE [LEVEL]"]
        "Adds this objective to a book file. puz chooses the level from its difficulty, unless you give one. In a shell, `puz book print FILE` then makes a page to print."
        "objective none; solve; objective shape; keep mine.book",
    Solve "solve" BothGames ["[N]"]
        "Plays the current game to a win, or else to the best score that it can find. With N, it makes only the next N of those moves."
        "deal 1; solve",
    Undo "undo" BothGames ["[N]"]
        "Takes back the last N statements that changed the current game."
        "deal example; move b1; undo",
    Redo "redo" BothGames ["[N]"]
        "Repeats the last N statements that `undo` took back."
        "deal example; move b1; undo; redo",
    Restart "restart" BothGames [""]
        "Puts the current game back to its start. It can be undone."
        "deal 1; solve; restart",
    Next "next" BothGames ["[winnable]"]
        "Starts the next objective or deal, or the next that can be won. With no game, it starts an objective that you have not solved."
        "deal 1 cards 12; next",
    Resume "resume" BothGames ["[N]"]
        "Brings back the games that you left at the prompt or in the browser, one after another, or number N of those in `stats`."
        "check fails no-game resume",
    Nudge "nudge" BothGames [""] "Gives a clue to a good move, without naming the move. `hint` names it." "objective 1; nudge",
    Review "review" BothGames [""]
        "Says how the game went: the move that lost it, and what would have kept the win."
        "deal C5 C2 H2 H9 H8; c1; review",
    Stats "stats" BothGames [""] "Shows your record, the games that you left, and which objectives you have solved." "stats",
    Game "game" BothGames ["accordion", "dinosaurs"]
        "Makes that game current."
        "deal 1; objective 1; game accordion",
    Show "show" BothGames ["", "pieces", "TILE"]
        "Draws the current game, or the unplaced tiles, or one tile, in all four orientations."
        "objective 1; show pieces",
    Load "load" Files ["FILE", "built-in"]
        "Runs a script, with the current games. Its procedures stay defined afterwards. `load built-in` defines the stock strategies, which `vars` then lists."
        "load built-in; deal 7; do finish greedy",
    Save "save" Files ["FILE"]
        "Writes a script that rebuilds both games. save! replaces a file."
        "deal 1; save monday",
    Record "record" Files ["FILE"]
        "Writes what you have played as a test. After `test NAME` it writes just that case, and adds it to a file of tests that is already there. record! replaces the whole file."
        "deal 1; score; record first",
    Draw "draw" Files ["FILE"]
        "Writes the current game as an SVG picture. draw! replaces a file."
        "objective 1; draw islands",
    Check "check" Tests
        ["", "solved|stuck|playing", "QUERY =|!= VALUE", "QUERY <|<=|>|>= N",
         "QUERY has ITEM...", "fails [CODE] STATEMENT", "not CONDITION", "CONDITION and|or CONDITION"]
        "Tests a condition, and reports a failure if it does not hold. By itself, it says how the game stands."
        "deal HK H7 SQ SK; check moves = b1 d1 d3",
    Test "test" Tests ["NAME"]
        "Begins a test case, which starts afresh."
        "test \"one card has won\"; deal HK; check solved",
    Skip "skip" Tests ["REASON"] "Ends the case as skipped." "skip too slow",
    Todo "todo" Tests ["REASON"]
        "Marks a known failure: the rest of the case is expected to fail, and it is an error if it passes."
        "todo not won yet; deal HK H7; check solved",
    Let "let" Programs ["NAME = VALUE"]
        "Sets a variable to a value, such as a query, a calculation, a list or text in quotes. Write $NAME to use it."
        "deal 1; let n = score - 1; echo $n to go",
    If "if" Programs ["CONDITION"]
        "Runs the statements up to else or end, if the condition holds."
        "deal 1; if solvable = yes; solve; end",
    Else "else" Programs ["", "if CONDITION"]
        "Begins the next branch of an if."
        "deal HK; if playing; echo on; else; echo over; end",
    While "while" Programs ["CONDITION"]
        "Repeats the statements up to end for as long as the condition holds."
        "deal 1; while playing; move random; end",
    For "for" Programs ["NAME in FROM..TO", "NAME in VALUE"]
        "Repeats the statements up to end, with $NAME for each number or item."
        "for n in 1..3; deal $n; solvable; end",
    Break "break" Programs [""] "Leaves the innermost loop." "for n in 1..9; break; end",
    Continue "continue" Programs [""] "Goes on to the innermost loop's next turn." "for n in 1..9; continue; end",
    Def "def" Programs ["NAME [PARAMETER...]"]
        "Defines a procedure from the statements up to `end`. `do NAME` runs it."
        "def twice m; move $m $m; end",
    Do "do" Programs ["NAME [ARGUMENT...]"]
        "Runs a procedure. If that returns a value, the call can be used as the value."
        "def double n; return 2 * $n; end; check do double (1 + 2) = 6",
    Return "return" Programs ["[VALUE]"] "Leaves the procedure, which then gives this value." "def one; return 1; end",
    Vars "vars" Programs [""] "Lists the variables and the procedures." "let n = 3; vars",
    End "end" Programs [""] "Closes an if, a loop or a procedure." "for n in 1..3; echo $n; end",
    Budget "budget" Other ["N"] "Limits each search to N positions. A search that needs more answers `unknown`." "budget 100; deal 2; solvable",
    Echo "echo" Other ["TEXT"] "Prints a line." "echo \"Round #1\"",
    Help "help" Other ["[WORD]"] "Explains a command, an error code, a game's rules or a procedure." "help accordion",
    Quit "quit" Other [""] "Ends the prompt, the script or the test case." "quit",
    Exit "exit" Other [""] "The same as quit." "exit",
  }
  queries {
    Table "table" AccordionQuery [""] -> Card, Quick
        "The top cards, left to right."
        "deal 1 cards 6; table",
    Pile(label: Arg<Label> = argument) "pile" AccordionQuery ["LABEL"] -> Card, Quick
        "One pile's cards, top first."
        "deal HK H7; move b1; pile a",
    Score "score" AccordionQuery [""] -> Number, Quick
        "The number of piles. Each card that is not flipped yet counts as one."
        "deal example; score",
    Best "best" AccordionQuery [""] -> Number, Searched
        "The lowest score that can still be reached, or unknown."
        "deal HK H7 SQ SK; best",
    Stock "stock" AccordionQuery [""] -> Number, Quick
        "How many cards are still to be flipped."
        "rules dealt 3; deal 1; stock",
    Rules "rules" AccordionQuery
        ["", "classic|relaxed|skidoo|bayan [WORD...]",
         "[left N...] [right N...] [match WAY...] [piles N] [revenge CARD|LABEL] [discard] [dealt N]"]
        -> Rules, Quick
        "Sets the rules of the deals that follow. By itself, it gives the table's. The ways to match are suit, rank, red-black and any. `help relaxed`, `help skidoo`, `help bayan` and `help revenge` teach the named games."
        "rules left 1 2 piles 3; deal 1; rules",
    Winning "winning" AccordionQuery [""] -> Move, Searched
        "The legal moves after which the game can still be won."
        "deal 1 cards 18; winning",
    Wins "wins" AccordionQuery [""] -> Number, Searched
        "How many sequences of moves win from here."
        "deal HK H7 H2 SK; wins",
    Reachable "reachable" AccordionQuery [""] -> Number, Searched
        "How many different rows of top cards can be reached from here, counting this one."
        "deal HK H7 SQ SK; reachable",
    Suit(card: Operands = card) "suit" AccordionQuery ["CARD"] -> Suit, Quick "A card's suit: C, D, H or S." "suit HK",
    Rank(card: Operands = card) "rank" AccordionQuery ["CARD"] -> Number, Quick "A card's rank, from 1 to 13." "rank HK",
    Distance(mv: Operands = a_move) "distance" AccordionQuery ["MOVE"] -> Number, Quick
        "How many piles a move goes."
        "distance d3",
    Source(mv: Operands = a_move) "source" AccordionQuery ["MOVE"] -> Card, Quick
        "The top card of the pile that a move picks up."
        "deal HK H7 SQ SK; source d3",
    Target(mv: Operands = a_move) "target" AccordionQuery ["MOVE"] -> Card, Quick
        "The top card of the pile that a move lands on."
        "deal HK H7 SQ SK; target d3",
    Tiles "tiles" DinosaursQuery [""] -> Placement, Quick
        "The placed tiles."
        "objective 1; tiles",
    Goal "goal" DinosaursQuery [""] -> Connection, Quick
        "The connections that the objective asks for."
        "objective 1; goal",
    Shape "shape" DinosaursQuery [""] -> Connection, Quick
        "The connections that the placed tiles make."
        "place b00W; shape",
    Island(point: Box<Arg<Coordinates>> = point) "island" DinosaursQuery ["X Y"] -> Island, Quick
        "What lies at a point: red, green, empty or water."
        "objective 1; island 1 1",
    Faults(placement: Arg<Placement> = argument) "faults" DinosaursQuery ["PLACEMENT"] -> Fault, Quick
        "Every rule that a placement breaks."
        "objective 1; faults a00S",
    Candidates(anchor: Box<Anchor> = anchor) "candidates" DinosaursQuery ["X Y", "at X Y"] -> Placement, Quick
        "The legal placements that cover a cell. With `at`, those whose top-left corner is that cell."
        "objective 1; candidates 3 0",
    Solutions "solutions" DinosaursQuery [""] -> Solution, Quick
        "Every way to finish from here."
        "objective 1; solutions",
    Difficulty "difficulty" DinosaursQuery [""] -> Number, Quick
        "How many tiles a patient player can expect to take back in this objective."
        "objective 76; difficulty",
    Clues "clues" DinosaursQuery [""] -> Placement, Quick
        "The fewest starting tiles that leave this full board as its shape's only solution."
        "objective none; solve; clues",
    Moves "moves" CommonQuery [""] -> Move, Quick
        "The legal moves or placements."
        "deal HK H7 SQ SK; moves",
    Played "played" CommonQuery [""] -> Move, Quick
        "The moves or placements that you have made and not taken back, in order."
        "deal HK H7 SQ SK; move b1; played",
    Status "status" CommonQuery [""] -> Status, Quick
        "solved, stuck or playing."
        "deal example; status",
    Solvable "solvable" CommonQuery [""] -> Answer, Searched
        "Whether the game can still be won: yes, no or unknown."
        "deal 1; solvable",
    Hint "hint" CommonQuery [""] -> Hint, BestEffort
        "The best next move or placement, or a tile to remove if you are in a dead end."
        "objective 1; hint",
    Count(list: Operands = list) "count" CommonQuery ["LIST"] -> Number, Quick
        "How many items a list has."
        "deal example; count moves",
    First(list: Operands = list) "first" CommonQuery ["LIST"] ->, Quick "A list's first item." "deal example; first moves",
    Last(list: Operands = list) "last" CommonQuery ["LIST"] ->, Quick "A list's last item." "deal example; last table",
    Item(list: Operands = index_and_list) "item" CommonQuery ["N LIST"] ->, Quick "A list's Nth item, counted from 1." "deal example; item 2 table",
    Min(list: Operands = numbers) "min" CommonQuery ["LIST"] -> Number, Quick "The least of some numbers." "min 4 9 2",
    Max(list: Operands = numbers) "max" CommonQuery ["LIST"] -> Number, Quick "The greatest of some numbers." "max 4 9 2",
    Sum(list: Operands = numbers) "sum" CommonQuery ["LIST"] -> Number, Quick "Some numbers added up." "sum 4 9 2",
  }
}

impl Keyword {
    /// Returns this keyword's row of the table.
    pub(crate) fn command(self) -> &'static Command {
        COMMANDS.iter().find(|command| command.keyword == self).unwrap_or(&COMMANDS[0])
    }
}

impl QueryName {
    /// Returns this query's row of the table.
    pub(crate) fn command(self) -> &'static Command {
        Keyword::Query(self).command()
    }
}

impl Query {
    /// Returns this query's row of the table of commands.
    pub fn command(&self) -> &'static Command {
        self.parts().0.command()
    }

    /// Returns the kind of the query's value, if that is known before it runs. `first`, `last` and `item`
    /// have the kind of their list.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.parts().0.kind().or_else(|| self.operands().last()?.value.kind())
    }

    /// Returns the expressions that a query such as `count` takes. Other queries have none.
    pub(crate) fn operands(&self) -> &[Spanned<Expression>] {
        if let (_, Some(QueryArgument::Values(operands))) = self.parts() { &operands.0 } else { &[] }
    }

    /// Returns the game that the query asks about, or `None` for whichever game is current.
    pub(crate) fn game(&self) -> Option<GameName> {
        match (self.command().group, self.operands()) {
            (Group::AccordionQuery, _) => Some(GameName::Accordion),
            (Group::DinosaursQuery, _) => Some(GameName::Dinosaurs),
            (_, [.., Spanned { value: Expression::Query(list), .. }]) => list.game(),
            _ => None,
        }
    }

    /// Returns whether this query itself runs a search.
    pub(crate) fn searches(&self) -> bool {
        self.parts().0.search_effort() != SearchEffort::Quick
    }

    /// Returns whether a smaller budget may give another value, and not only `unknown`.
    pub(crate) fn is_best_effort(&self) -> bool {
        self.parts().0.search_effort() == SearchEffort::BestEffort
    }

    /// Returns whether the value may be `unknown`, through its own search or through an operand.
    pub(crate) fn may_be_unknown(&self) -> bool {
        let is_certain = |operand: &Spanned<Expression>| match &operand.value {
            Expression::Query(query) => !query.may_be_unknown(),
            _ => false,
        };
        self.parts().0.search_effort() == SearchEffort::Searched || !self.operands().iter().all(is_certain)
    }
}

impl Command {
    /// Returns the command that a word names, in any letter case. A final `!` is accepted only on `place`,
    /// `save`, `record` and `draw`.
    pub fn named(word: &str) -> Option<&'static Command> {
        // The lexer asks about nearly every word, so the commands are indexed by their first letter.
        static BY_INITIAL: LazyLock<[Vec<&Command>; 26]> =
            LazyLock::new(|| std::array::from_fn(|index| Command::starting_with(b'a' + index as u8)));

        let name = word.strip_suffix('!').unwrap_or(word);
        let initial = name.bytes().next()?.to_ascii_lowercase();
        let candidates = BY_INITIAL.get(usize::from(initial.wrapping_sub(b'a')))?;
        let command = *candidates.iter().find(|command| command.name.eq_ignore_ascii_case(name))?;

        let has_bang = name.len() < word.len();
        (!has_bang || command.writes_a_file() || command.keyword == Keyword::Place).then_some(command)
    }

    fn starting_with(initial: u8) -> Vec<&'static Command> {
        COMMANDS.iter().filter(|command| command.name.as_bytes()[0] == initial).collect()
    }

    /// Returns whether this is `save`, `record` or `draw`, whose `!` replaces an existing file.
    pub(crate) fn writes_a_file(&self) -> bool {
        matches!(self.keyword, Keyword::Save | Keyword::Record | Keyword::Draw)
    }

    /// Returns whether the command is a query, which gives a value.
    pub fn is_query(&self) -> bool {
        matches!(self.keyword, Keyword::Query(_))
    }

    /// Returns whether the command is a query that gives a list.
    pub(crate) fn is_list(&self) -> bool {
        let Keyword::Query(name) = self.keyword else { return false };
        name.kind().is_some_and(Kind::is_listed) && !matches!(name, QueryName::Source | QueryName::Target)
    }

    /// Returns whether the command may be the statement of a `fails` condition.
    pub(crate) fn may_follow_fails(&self) -> bool {
        match self.group {
            Group::Tests => false,
            Group::Programs => matches!(self.keyword, Keyword::Let | Keyword::Do),
            _ => !matches!(self.keyword, Keyword::Quit | Keyword::Exit),
        }
    }

    /// Returns each form with the command's name in front, such as `flip [N]`.
    pub(crate) fn usages(&self) -> impl Iterator<Item = String> {
        self.forms.iter().map(|form| format!("{} {form}", self.name).trim_end().to_owned())
    }
}
