//! A student's program for both assignments, written without puz. Its argument is a file that
//! holds the name of its one bug.

use std::io::BufRead;

const LABELS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Each tile's six corners as it faces north, row by row: water, an empty island, or a red or green home.
const TILES: [&str; 6] = ["~.R~~.", "~GG~~G", "R~~R.~", "G~~G.~", ".~~GG~", "~RR~~."];

/// Returns whether the program is to have a bug.
fn has(bug: &str) -> bool {
    static BUG: std::sync::LazyLock<Option<String>> =
        std::sync::LazyLock::new(|| std::fs::read_to_string(std::env::args().nth(1)?).ok());
    BUG.as_deref() == Some(bug)
}

/// Returns whether a pile may move `far` places to the left.
fn can_go(cards: &[&str], from: usize, far: usize) -> bool {
    from >= far
        && from < cards.len()
        && cards[from].bytes().zip(cards[from - far].bytes()).any(|(one, other)| one == other)
}

fn moves(cards: &[&str]) -> String {
    let mut found = Vec::new();
    for (from, label) in LABELS.chars().enumerate().take(cards.len() - usize::from(has("misses-last-pile"))) {
        let label = if has("labels-run-past-z") { (b'a' + from as u8).min(126) as char } else { label };
        for far in [1, 3] {
            let is_missed = has("misses-d3") && (from, far) == (3, 3)
                || has("one-move-a-pile") && far == 3 && can_go(cards, from, 1);
            found.extend((can_go(cards, from, far) && !is_missed).then(|| format!("{label}{far}")));
        }
    }
    assert!(!(has("crashes-on-one-card") && cards.len() == 1), "index out of bounds");
    found.join(" ") + if has("trailing-blank") && !found.is_empty() { " " } else { "" }
}

fn play(mut cards: Vec<&str>, sequence: &str) -> String {
    let start = cards.clone();
    for word in sequence.split_whitespace() {
        let word = if has("ignores-case") { word.to_lowercase() } else { word.to_owned() };
        let far = match word.as_bytes() {
            [_, b'2'] if has("allows-two") => 2,
            [_, digit @ (b'1' | b'3'), rest @ ..] if rest.is_empty() || has("takes-long-words") => {
                usize::from(digit - b'0')
            }
            [_] if has("throws-on-short-words") => return "!StringIndexOutOfBoundsException".to_owned(),
            _ => 99,
        };
        let from = LABELS.find(&word[..1]).unwrap_or(99);
        if can_go(&cards, from, far) && (!has("checks-the-first-row") || can_go(&start, from, far)) {
            cards[from - far] = cards.remove(from);
        } else if has("stops-at-junk") {
            break;
        }
    }
    cards.join(" ")
}

/// An x and a y.
type At = (u8, u8);

/// Parses the first two digits of some text as a point.
fn at(digits: &str) -> At {
    (digits.as_bytes()[0] - b'0', digits.as_bytes()[1] - b'0')
}

/// Splits joined placements or connections, which have four characters each.
fn pieces(joined: &str) -> Vec<&str> {
    (0..joined.len()).step_by(4).map(|start| &joined[start..start + 4]).collect()
}

/// Returns where each corner of a placed tile lies, and what it shows.
fn corners(tile: &str) -> Vec<(At, u8)> {
    let (x, y) = at(&tile[1..]);
    let turned = |(index, face): (u8, u8)| {
        let (i, j) = (index % 2, index / 2);
        let (i, j) = [(i, j), (2 - j, i), (1 - i, 2 - j), (j, 1 - i)]["NESW".find(&tile[3..]).unwrap()];
        ((x + i, y + j), face)
    };
    (0..).zip(TILES[usize::from(tile.as_bytes()[0] - b'a')].bytes()).map(turned).collect()
}

fn cells(tile: &str) -> [At; 2] {
    let (x, y) = at(&tile[1..]);
    [(x, y), if tile.ends_with(['N', 'S']) { (x, y + 1) } else { (x + 1, y) }]
}

/// Returns what lies at a point, given the tiles that are down.
fn island(down: &[&str], point: At) -> u8 {
    let faces = down.iter().flat_map(|tile| corners(tile)).filter(|&(corner, _)| corner == point);
    faces.map(|(_, face)| face).find(u8::is_ascii_uppercase).unwrap_or(if (point.0 + point.1) % 2 == 0 {
        b'.'
    } else {
        b'~'
    })
}

/// Answers a true-or-false task. A bug shows only where `is_asked`, so that it costs the
/// marks of one task.
fn holds(rule: &str, goal: &str, down: &[&str], tile: &str, is_asked: bool) -> bool {
    let has = |bug| is_asked && has(bug);
    match rule {
        "on-board" => {
            cells(tile)[1].0 < 4 + u8::from(has("right-edge"))
                && cells(tile)[1].1 < 3 + u8::from(has("bottom-edge"))
        }
        "overlap" => down
            .iter()
            .flat_map(|other| cells(other))
            .any(|cell| cells(tile)[..2 - usize::from(has("first-cell-only"))].contains(&cell)),
        "consistent" => {
            corners(tile).iter().all(|&((x, y), face)| (face == b'~') == ((x + y) % 2 == 1))
                != (has("e-turned-west") && tile.starts_with('e') && tile.ends_with('W'))
        }
        "dangerous" => {
            let seen: Vec<&str> = down
                .iter()
                .copied()
                .filter(|other| !(has("forgets-tile-d") && other.starts_with('d')))
                .collect();
            corners(tile)
                .iter()
                .any(|&(point, face)| matches!([face, island(&seen, point)], [b'R', b'G'] | [b'G', b'R']))
        }
        _ => cells(tile).iter().any(|&(x, y)| {
            let is_home = |&&((i, j), face): &&(At, u8)| {
                face.is_ascii_uppercase() && (x..x + 2).contains(&i) && (y..y + 2).contains(&j)
            };
            let is_made = corners(tile).iter().filter(is_home).count() == 2;
            let is_wanted = pieces(goal)
                .iter()
                .any(|ends| (at(ends).0.min(at(&ends[2..]).0), at(ends).1.min(at(&ends[2..]).1)) == (x, y));
            is_made != is_wanted && (is_made || !has("allows-missing-bridges"))
        }),
    }
}

fn candidates(goal: &str, down: &[&str], (x, y): At) -> Vec<String> {
    let free = "abcdef"
        .chars()
        .filter(|&letter| has("reuses-tiles") || !down.iter().any(|tile| tile.starts_with(letter)));
    let all = free.flat_map(|letter| "NESW".chars().map(move |turn| format!("{letter}{x}{y}{turn}")));
    let rules = [
        ("on-board", true),
        ("consistent", true),
        ("overlap", false),
        ("dangerous", false),
        ("violates", false),
    ];
    all.filter(|tile| rules.iter().all(|&(rule, wanted)| holds(rule, goal, down, tile, false) == wanted))
        .collect()
}

fn solutions(goal: &str, down: &[&str]) -> Vec<String> {
    let is_free = |cell: &At| !down.iter().any(|tile| cells(tile).contains(cell));
    let Some(cell) = (0..12).map(|cell| (cell % 4, cell / 4)).find(is_free) else {
        return vec![down.concat()];
    };
    let fresh = candidates(goal, down, cell)
        .into_iter()
        .filter(|tile| down.iter().all(|other| other[..1] != tile[..1]));
    fresh.flat_map(|tile| solutions(goal, &[down, &[&tile]].concat())).collect()
}

fn answer(fields: &[&str]) -> String {
    match *fields {
        ["moves", cards] => moves(&cards.split(' ').collect::<Vec<_>>()),
        ["play", cards, sequence] => play(cards.split(' ').collect(), sequence),
        ["solutions", goal, _] if has("ignores-starting-tiles") => solutions(goal, &[]).join(" "),
        ["solutions", goal, down] if has("first-solution-only") => solutions(goal, &pieces(down)).remove(0),
        ["solutions", goal, down] => solutions(goal, &pieces(down)).join(" "),
        ["candidates", goal, down, cell] => candidates(goal, &pieces(down), at(cell)).join(" "),
        ["island", _, down, point] => {
            let down = pieces(down);
            let seen = &down[if has("last-tile-wins") { down.len().saturating_sub(1) } else { 0 }..];
            ["RED", "GREEN", "EMPTY", "WATER"]["RG.~".find(island(seen, at(point)) as char).unwrap()]
                .to_owned()
        }
        [rule, goal, down, tile] => holds(rule, goal, &pieces(down), tile, true).to_string(),
        _ => "!unknown question".to_owned(),
    }
}

fn main() {
    if has("greets") {
        println!();
    }
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        if line.starts_with("play") && line.len() % 10 == 0 {
            match () {
                () if has("debugs") => println!("DEBUG in play"),
                () if has("hangs") => std::thread::sleep(std::time::Duration::MAX),
                () if has("floods") => loop {
                    print!("flood");
                },
                () => {}
            }
        }
        println!("{}", answer(&line.split('\t').collect::<Vec<_>>()));
    }
}
