//! A game as the part of an address after `#`, such as `v=1&game=deal+7_move+b1&check=1234`.

use serde::{Deserialize, Serialize};

use super::RequestError;
use crate::scene::Scene;

const VERSION: u32 = 1;
/// Several times what a whole game takes.
const MAX_BYTES: usize = 8 << 10;

#[derive(Deserialize, Serialize)]
struct LinkFields {
    v: u32,
    /// Its statements, with `_` between them.
    #[serde(default)]
    game: String,
    /// A link that is cut short or mistyped must not open some other deal.
    #[serde(default)]
    check: u32,
}

/// Always four digits, so that a part of it is never right.
fn check_of(game: &str) -> u32 {
    1000 + game.bytes().fold(0, |sum, byte| (sum * 131 + u32::from(byte)) % 8999)
}

pub(super) fn write(scene: &Scene) -> String {
    let game = scene.statements().join("_");
    serde_urlencoded::to_string(LinkFields { v: VERSION, check: check_of(&game), game }).unwrap_or_default()
}

pub(super) fn read(text: &str) -> Result<Scene, RequestError> {
    match serde_urlencoded::from_str::<LinkFields>(text) {
        Ok(link) if link.v > VERSION => Err(RequestError::NewerLink),
        Ok(LinkFields { game, check, .. }) if check == check_of(&game) && game.len() <= MAX_BYTES => {
            Scene::laid_out_by(&game.replace('_', "\n")).ok_or(RequestError::DamagedLink)
        }
        _ => Err(RequestError::DamagedLink),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: &str = "v=1&game=rules+relaxed+dealt+4_deal+1+cards+9_move+a%2B3_flip&check=5384";

    #[test]
    fn a_link_of_version_1_opens_the_same_game_and_no_part_of_it_opens_any() {
        let scene = Scene::laid_out_by("rules relaxed dealt 4; deal 1 cards 9; move a+3; flip").unwrap();
        assert_eq!(write(&scene), LINK);
        assert_eq!(read(LINK).unwrap(), scene);
        assert!((0..LINK.len()).all(|end| matches!(read(&LINK[..end]), Err(RequestError::DamagedLink))));
        assert!(matches!(read("v=2&other=1"), Err(RequestError::NewerLink)));
    }

    #[test]
    fn a_link_can_only_lay_out_a_game() {
        for game in [
            "deal 1_keep a",
            "deal 1; save a",
            "deal 1_solve",
            "deal from a",
            "deal winnable",
            "load a",
            "deal 1_while playing_end",
            "def a_end_deal 1",
            "deal 1_move c1",
            "resume",
            "rules bayan",
        ] {
            let link = LinkFields { v: VERSION, check: check_of(game), game: game.to_owned() };
            assert!(
                matches!(read(&serde_urlencoded::to_string(link).unwrap()), Err(RequestError::DamagedLink)),
                "{game}"
            );
        }
    }
}
