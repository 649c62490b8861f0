//! The prompt remembers, teaches and helps design.

use crate::sandbox::{FOUR_CARDS, Sandbox, eval};
use crate::terminal::Terminal;

fn prompt(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::open(sandbox.command(&[]));
    terminal.wait_for_cursor_line("puz> ");
    terminal
}

#[test]
fn a_killed_prompts_games_come_back_with_their_moves_to_undo() {
    let sandbox = Sandbox::new();
    prompt(&sandbox)
        .send_keys("objective 1\ra20W\rrules relaxed\rdeal 1 cards 9\ra+3\r")
        .wait_for_cursor_line("accordion 8> ")
        .kill();
    let mut again = prompt(&sandbox);
    again
        .wait_for_text("`resume` brings back objective 1 (starter) and deal 1")
        .send_keys("resume\r")
        .wait_for_cursor_line("accordion 8> ");
    again
        .send_keys("undo\r")
        .wait_for_cursor_line("accordion 9> ")
        .send_keys("game dinosaurs\r")
        .wait_for_cursor_line("dinosaurs 4/6> ")
        .send_keys("next\r")
        .wait_for_text("objective 2 (starter)");
    sandbox.run(&["-e", "resume"]).exits(1).says("no-game");
}

#[test]
fn the_rules_and_the_book_carry_on_from_any_folder() {
    let sandbox = Sandbox::new().with_file("sub/zoo.book", "4 master 001120111102112231424233");
    prompt(&sandbox).send_keys("book sub/zoo\rrules skidoo\rquit\r").exits(0);
    Terminal::open(sandbox.shell_command("cd sub; PUZ_PROGRESS=../progress puz"))
        .wait_for_text("The rules are skidoo")
        .wait_for_text("The book is zoo")
        .wait_for_cursor_line("puz> ")
        .send_keys("next\r")
        .wait_for_text("objective 4 (master)");
    std::fs::remove_file(sandbox.path("sub/zoo.book")).unwrap();
    prompt(&sandbox).wait_for_text("zoo.book cannot be opened any more");
}

#[test]
fn a_test_that_is_typed_is_shown_as_one_and_is_not_remembered() {
    prompt(&Sandbox::new())
        .send_keys("deal HK H7 H2\rtest one\r")
        .wait_for_cursor_line("test accordion 3> ")
        .send_keys("b1 b1\rtest two\rb1\r")
        .wait_for_cursor_line("test accordion 2> ")
        .send_keys("resume\r")
        .wait_for_cursor_line("accordion 3> ")
        .send_keys("stats\r")
        .wait_for_text("0 played");
}

#[test]
fn two_prompts_lose_nothing_of_each_others() {
    let sandbox = Sandbox::new();
    let (mut one, mut other) = (prompt(&sandbox), prompt(&sandbox));
    one.send_keys("objective 1\ra20W c22E f21E\r")
        .wait_for_text("`next` starts")
        .send_keys("deal C2 C3 C4 C5 C6 C7 C8 C9 CT CJ; b1\r")
        .wait_for_cursor_line("accordion 9> ");
    other
        .send_keys("objective 2\rsolve\rdeal HK H7\rb1\rdeal D2 D3 D4 D5 D6 D7 D8 D9; b1\r")
        .wait_for_cursor_line("accordion 7> ")
        .send_keys("quit\r")
        .exits(0);
    one.send_keys("stats\r")
        .wait_for_text("1 played, 1 won")
        .wait_for_text("2 of 80 solved, 1 without help")
        .wait_for_text("★ ✓ ·")
        .send_keys("quit\r")
        .exits(0);
    prompt(&sandbox)
        .send_keys("next\r")
        .wait_for_text("objective 3\n")
        .send_keys("resume\r")
        .wait_for_text("7 piles")
        .send_keys("resume\r")
        .wait_for_text("9 piles");
}

#[test]
fn a_damaged_file_is_set_aside_once_and_saving_goes_on() {
    for (name, old) in [
        ("progress/finished-1.jsonl", "junk"),
        ("progress/finished-1.jsonl", "{\"version\":1}\n{\"game\":\"acc"),
        ("progress/accordion-1.json", "{\"version\":1}"),
        ("progress/player.json", ""),
        ("progress/player.json", "{\"version\":2,"),
        ("progress/player.json", "{\"version\":2}"),
        ("progress/player.json", "{\"version\":3}"),
        ("progress/games-5.json", "[]"),
    ] {
        let sandbox = Sandbox::new().with_file(name, old).with_file(&format!("{name}.damaged"), "earlier");
        let screen = prompt(&sandbox)
            .send_keys("deal HK H7\rb1\rdeal 1; move random\r")
            .wait_for_cursor_line("accordion 51> ")
            .text();
        assert!(screen.contains("damaged") && screen.matches("warning").count() == 1, "{screen}");
        assert_eq!(sandbox.read(&format!("{name}.damaged")), "earlier");
        assert_eq!(sandbox.read(&format!("{name}.damaged-2")), old);

        let mut again = prompt(&sandbox);
        again.send_keys("resume\r").wait_for_cursor_line("accordion 51> ");
        assert!(!again.text().contains("warning"));
        again.send_keys("stats\r").wait_for_text("1 played, 1 won");
    }
}

#[test]
fn the_drafts_of_a_killed_prompt_are_cleared() {
    let sandbox = Sandbox::new().with_file("progress/.puz-a1B2.tmp", "{").with_file("progress/own.tmp", "");
    prompt(&sandbox);
    assert!(!sandbox.path("progress/.puz-a1B2.tmp").exists() && sandbox.path("progress/own.tmp").exists());
}

#[test]
fn a_newer_or_unwritable_store_is_told_once_and_left_alone() {
    for (name, old, said) in [
        ("progress/finished-1.jsonl", "{\"version\":3}\n", "newer"),
        ("progress/player.json", "{\"version\":4}", "newer"),
        ("progress", "a file", "cannot be kept"),
    ] {
        let sandbox = Sandbox::new().with_file(name, old);
        let screen = prompt(&sandbox)
            .send_keys("deal HK H7\rb1\rstats\rdeal 1\r")
            .wait_for_cursor_line("accordion 52> ")
            .text();
        assert!(screen.contains(said) && screen.matches("warning").count() == 1, "{screen}");
        assert_eq!(sandbox.read(name), old);
    }
}

#[test]
fn what_people_say_gets_one_line_with_the_thing_to_type() {
    let sandbox = Sandbox::new();
    let mut terminal = prompt(&sandbox);
    for (typed, meant) in [
        ("move 7H KH", "`move 7H on KH`"),
        ("?", "`help`"),
        ("a 2 0 west", "`a20W`"),
        ("rotate c", "`show c`"),
        ("b 1", "`b1`"),
        ("new", "`next`"),
    ] {
        terminal
            .send_keys(&format!("{typed}\r"))
            .wait_for_screen(|screen| screen.contents().rsplit("error").next().unwrap().contains(meant))
            .wait_for_cursor_line("puz> ");
    }
    assert!(!terminal.text().contains("-->"));
}

#[test]
fn the_prompt_names_cards_marks_a_hint_and_says_which_move_lost() {
    let sandbox = Sandbox::new();
    let mut terminal = prompt(&sandbox);
    terminal.send_keys("deal CT C1 H1 H9 H8\rmove 9H on 10C\r").wait_for_text("9♥ cannot go on 10♣");
    terminal
        .send_keys("deal AS 2S 2H\rhint\r")
        .wait_for_text("*A♠*  *2♠*")
        .wait_for_text("2♠ onto A♠")
        .send_keys("2H on 2S\r")
        .wait_for_text("lost by c1, move 1");
    terminal.send_keys("review\r").wait_for_text("There, b1 (2♠ onto A♠) would have kept the win");
}

#[test]
fn vi_keys_are_there_for_those_who_ask() {
    let sandbox = Sandbox::new();
    Terminal::open(sandbox.shell_command("PUZ_EDIT_MODE=vi puz"))
        .wait_for_cursor_line("puz> ")
        .send_keys("xdeal 1\x1b0x\r")
        .wait_for_cursor_line("accordion 52> ");
}

#[test]
fn nothing_gives_the_answer_away_unasked() {
    eval("objective 1; nudge").prints("Think about cell (2,2): only one tile fits there.\n");
    eval("deal C2 H7 S9 CK HK SK; nudge").shows("the kings");
    eval("objective 1; f20W").exits(1).never_mentions("f21E");
    assert!(eval("objective 80; show a").shows("a W").stdout.lines().count() < 24);
    eval("objective 1; a20S; review").shows("lost by a20S").shows("a20W would have");
    eval(&format!("{FOUR_CARDS}; d3; review")).shows("the score is 3. The best that was possible is 2");
}

#[test]
fn a_design_goes_from_a_free_board_to_a_printed_page() {
    let sandbox = Sandbox::new().with_file("old.book", "# mine\r\n7 master 001120111102112231424233");
    let design = "place a20Sb00Sc02Ed22Ee10Sf30N; show; let given = clues; let made = shape; objective $made $given; \
                  check count solutions = 1; keep mine; keep mine; keep old.book junior";
    sandbox.run(&["-e", design]).exits(0).shows("Its shape has 5 solutions").says("already has it");
    assert_eq!(sandbox.read("mine.book").lines().count(), 1);
    assert!(sandbox.read("old.book").contains("4233\r\n8 junior "));
    sandbox
        .run(&["book", "print", "mine", "--title", "A<B", "--large", "--no-solutions"])
        .shows("<h1>A&lt;B</h1>")
        .never_mentions("Solutions");
}
