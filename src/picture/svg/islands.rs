//! The artwork of Dinosaurs: water, islands, bridges and the animals.
//!
//! Each function returns a fragment of SVG, in which a cell is 100 by 100 and the board is 400 by 300.

use crate::dinosaurs::{Board, Cell, Colour, Orientation, Placement, Point, Shape, Terrain, Tile};

const WATER: &str = "#58b4dd";
const SHALLOWS: &str = "#8fd3ee";
const BEACH: &str = "#f6e3ac";
const OUTLINE: &str = "#1f4a63";

/// A meat-eater on two legs and a plant-eater on four, so that they differ by more than colour.
/// Each is in a box of 100 by 100, with its eye.
const RED_DINOSAUR: &str = r##"<path fill="#b3141f" d="M2 50Q22 55 36 44Q46 34 58 34L62 20Q64 10 76 10L92 12Q98 14 98 22L97 28L80 29L93 35L90 40L74 39Q73 46 70 50L80 53L79 60L75 57L67 57Q64 64 58 67L60 82L69 86V90H53L49 72L44 80L48 86V90H36L35 78L37 68Q16 66 2 50z"/><circle cx="75" cy="19" r="3" fill="#fff" stroke="none"/>"##;
const GREEN_DINOSAUR: &str = r##"<path fill="#17682f" d="M2 68Q16 68 24 56Q34 42 52 44Q64 46 66 34L68 18Q70 6 81 6Q94 6 96 16Q96 23 83 23Q80 24 80 30Q81 56 69 68V90H58L56 75H42L40 90H29V72Q14 78 2 68z"/><circle cx="82" cy="13" r="3" fill="#fff" stroke="none"/>"##;

fn position_of(point: Point) -> (i32, i32) {
    (100 * i32::from(point.x()), 100 * i32::from(point.y()))
}

fn land_colour(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Home(Colour::Red) => "#f2a58a",
        Terrain::Home(Colour::Green) => "#a5d67e",
        Terrain::Empty | Terrain::Water => "#e4c988",
    }
}

/// Draws round islands and the bridges between them, each ringed by a beach and shallow water.
fn land(centres: &[(Point, Terrain)], bridges: &[([Point; 2], Terrain)]) -> String {
    let mut svg = String::new();
    // The same shapes are drawn three times, each smaller than the last.
    for (ring, extra) in [(Some(SHALLOWS), 12), (Some(BEACH), 6), (None, 0)] {
        let colour = |terrain| ring.unwrap_or(land_colour(terrain));
        for &(ends, terrain) in bridges {
            let [(x0, y0), (x1, y1)] = ends.map(position_of);
            let width = 26 + 2 * extra;
            svg += &format!(
                r#"<path d="M{x0} {y0}L{x1} {y1}" stroke="{}" stroke-width="{width}"/>"#,
                colour(terrain)
            );
        }
        for &(centre, terrain) in centres {
            let (x, y) = position_of(centre);
            svg += &format!(r#"<circle cx="{x}" cy="{y}" r="{}" fill="{}"/>"#, 42 + extra, colour(terrain));
        }
    }
    svg
}

/// Draws a framed rectangle of water, and the part of `drawing` that lies inside it, in place.
fn clipped((x, y): (i32, i32), (width, height): (i32, i32), water: &str, drawing: &str) -> String {
    let frame = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    format!(
        r#"<svg {frame} viewBox="{x} {y} {width} {height}"><rect {frame} fill="{water}"/>{drawing}</svg><rect {frame} fill="none" stroke="{OUTLINE}" stroke-width="2"/>
"#
    )
}

/// Draws a tile where it lies. On a board, its bare land takes the colour of the island that it joins.
pub(crate) fn tile(placement: Placement, board: Option<&Board>) -> String {
    let home = Terrain::Home(placement.tile().colour());
    let (land_corners, water_corners): (Vec<_>, Vec<_>) =
        placement.corners().partition(|&(_, terrain)| terrain != Terrain::Water);
    let joined = |&(point, terrain): &(Point, Terrain)| {
        (point, board.map_or(terrain, |board| board.terrain_at(point)))
    };
    let bridges: Vec<_> = placement.bridges().map(|(_, ends)| (ends, home)).collect();
    let mut drawing = land(&land_corners.iter().map(joined).collect::<Vec<_>>(), &bridges);

    let (x, y) = placement.position();
    let (width, height) = placement.orientation().size();
    let [x, y, width, height] = [x, y, width, height].map(|cells| 100 * i32::from(cells));
    let (middle_x, middle_y) = (x + width / 2, y + height / 2);
    let towards_middle = |point: Point, step: i32| {
        let (x, y) = position_of(point);
        (x + step * (middle_x - x).signum(), y + step * (middle_y - y).signum())
    };

    // The middle of one long side is land and holds the dinosaur. The other's is water and holds the letter.
    let is_mid_edge = |point: Point| position_of(point).0 == middle_x || position_of(point).1 == middle_y;
    for &(point, _) in &land_corners {
        if is_mid_edge(point) {
            drawing += &dinosaur(placement.tile().colour(), towards_middle(point, 23));
        }
    }
    for &(point, _) in &water_corners {
        let position = towards_middle(point, 22);
        drawing +=
            &if is_mid_edge(point) { letter(placement.tile(), board, position) } else { wave(position) };
    }
    clipped((x, y), (width, height), WATER, &drawing)
}

/// Draws a dinosaur, centred on (`x`, `y`).
fn dinosaur(colour: Colour, (x, y): (i32, i32)) -> String {
    let figure = if colour == Colour::Red { RED_DINOSAUR } else { GREEN_DINOSAUR };
    format!(
        r##"<g transform="translate({} {}) scale(.46)" stroke="#fff" stroke-width="2" stroke-linejoin="round">{figure}</g>"##,
        x - 23,
        y - 22
    )
}

/// Draws a tile's letter, centred on (`x`, `y`), with a star if it is one of the board's starting tiles.
fn letter(tile: Tile, board: Option<&Board>, (x, y): (i32, i32)) -> String {
    let star = if board.is_some_and(|board| board.is_fixed(tile)) { "*" } else { "" };
    format!(
        r##"<text x="{x}" y="{}" font-size="22" font-weight="bold" text-anchor="middle" fill="#fff">{tile}{star}</text>"##,
        y + 8
    )
}

/// Draws a small wave, centred on (`x`, `y`).
fn wave((x, y): (i32, i32)) -> String {
    format!(
        r##"<path d="M{} {y}q4-5 8 0t8 0t8 0" fill="none" stroke="#fff" stroke-width="2" opacity=".6"/>"##,
        x - 12
    )
}

/// Draws a tile by itself, with its top-left corner at the origin.
pub(crate) fn loose_tile(shown: Tile, orientation: Orientation) -> String {
    tile(Placement::new(shown, Cell::TOP_LEFT, orientation), None)
}

/// Draws every island of the board with no dinosaur on it, joined by the connections of `shape`.
fn empty_land(shape: Shape) -> String {
    let centres: Vec<_> =
        Point::all().filter(|point| point.is_centre()).map(|point| (point, Terrain::Empty)).collect();
    let bridges: Vec<_> = shape.connections().map(|connection| (connection.ends(), Terrain::Empty)).collect();
    land(&centres, &bridges)
}

/// Draws the land that an objective asks for, with no tiles.
pub(crate) fn goal(shape: Shape) -> String {
    clipped((0, 0), (400, 300), WATER, &empty_land(shape))
}

/// Draws a board's objective in full colour, which prints well in grey, with the board's tiles on top.
pub(crate) fn objective_card(start: &Board) -> String {
    let tiles = start.tiles().map(|placement| tile(placement, Some(start)));
    start.goal().map(goal).into_iter().chain(tiles).collect()
}

/// Draws the surface that the tiles are put on: a grid, over the objective in pale colours.
pub(crate) fn floor(goal: Shape) -> String {
    let grid = "M100 0V300M200 0V300M300 0V300M0 100H400M0 200H400";
    let floor = format!(
        r#"<g opacity=".5">{}</g><path d="{grid}" stroke="{OUTLINE}" stroke-dasharray="2 5" opacity=".6"/>"#,
        empty_land(goal)
    );
    clipped((0, 0), (400, 300), "#cfe9f4", &floor)
}

/// Draws the board and the tiles on it.
pub(super) fn board(board: &Board) -> String {
    let tiles = board.tiles().map(|placement| tile(placement, Some(board)));
    std::iter::once(floor(board.goal().unwrap_or_default())).chain(tiles).collect()
}

/// Draws the board with its coordinates, which take 30 units to its left and above it.
pub(super) fn labelled_board(shown: &Board) -> String {
    let label = |x: i32, y: i32, number: i32| {
        format!(r#"<text x="{x}" y="{y}" font-size="15" text-anchor="middle">{number}</text>"#)
    };
    let columns = (0..=4).map(|x| label(100 * x, -10, x));
    let rows = (0..=3).map(|y| label(-16, 100 * y + 5, y));
    columns.chain(rows).chain([board(shown)]).collect()
}
