//! Encodes a game as a link that can be shared, and decodes it again.
//!
//! The game is in the part of the address after `#`, which looks like
//! `v=1&game=deal+7_move+b1&check=1234`.

use serde::{Deserialize, Serialize};

use super::RequestError;
use crate::scene::Scene;

const VERSION: u32 = 1;
/// The limit on a link's statements, which is several times what a whole game takes.
const MAX_GAME_BYTES: usize = 8 << 10;

/// The URL-encoded fields of a link. Only the version is required, so that a later format is recognised
/// whatever else it has.
#[derive(Deserialize, Serialize)]
struct LinkFields {
    #[serde(rename = "v")]
    version: u32,
    /// The statements that lay out the game, with `_` between them.
    #[serde(default)]
    game: String,
    /// The checksum of `game`, so that a link which is cut short or mistyped does not open some other deal.
    #[serde(default)]
    check: String,
}

/// Returns a checksum of `game`. It always has four digits, so one that is cut short never matches.
fn checksum(game: &str) -> String {
    (1000 + game.bytes().fold(0, |sum, byte| (sum * 131 + u32::from(byte)) % 8999)).to_string()
}

impl LinkFields {
    /// Returns whether the game matches its checksum. The checksum ends the link, so whatever follows its
    /// digits is ignored: a link that is pasted from a sentence often brings a `.` or a `)` with it.
    fn is_intact(&self) -> bool {
        self.check.split(|c: char| !c.is_ascii_digit()).next() == Some(&checksum(&self.game))
    }
}

/// Returns the part of a link to `scene` that comes after `#`.
pub(super) fn encode(scene: &Scene) -> String {
    let game = scene.statements().join("_");
    let fields = LinkFields { version: VERSION, check: checksum(&game), game };
    serde_urlencoded::to_string(fields).unwrap_or_default()
}

/// Rebuilds a game from the part of a link after `#`. Links come from other people, so statements that
/// would do anything but lay out a game and move in it are not run.
pub(super) fn decode(fragment: &str) -> Result<Scene, RequestError> {
    match serde_urlencoded::from_str::<LinkFields>(fragment) {
        Ok(link) if link.version > VERSION => Err(RequestError::NewerLink),
        Ok(link) if link.is_intact() && link.game.len() <= MAX_GAME_BYTES => {
            Scene::from_statements(&link.game.replace('_', "\n")).ok_or(RequestError::DamagedLink)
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
        let scene = Scene::from_statements("rules relaxed dealt 4; deal 1 cards 9; move a+3; flip").unwrap();
        assert_eq!(encode(&scene), LINK);
        assert_eq!(decode(LINK).unwrap(), scene);
        assert!((0..LINK.len()).all(|end| matches!(decode(&LINK[..end]), Err(RequestError::DamagedLink))));
        assert!(matches!(decode("v=2&other=1"), Err(RequestError::NewerLink)));
    }

    #[test]
    fn punctuation_after_a_link_is_not_part_of_it() {
        for ending in [".", ")", ").", ",", "!?", "%22", "%3E", "%20", "%E2%80%9D", "。", "&from=chat"] {
            assert_eq!(decode(&format!("{LINK}{ending}")).ok(), decode(LINK).ok(), "{ending}");
        }
        assert!(decode(&format!("{LINK}1.")).is_err());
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
            let link = LinkFields { version: VERSION, check: checksum(game), game: game.to_owned() };
            assert!(
                matches!(decode(&serde_urlencoded::to_string(link).unwrap()), Err(RequestError::DamagedLink)),
                "{game}"
            );
        }
    }
}
