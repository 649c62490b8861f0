//! The rules of the Accordion family.

use std::fmt;

use super::{Card, Label, Move};

/// Which distances from 1 to 9 a pile may go in one direction, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Distances(u16);

impl Distances {
    const NONE: Distances = Distances(0);
    pub(super) const CLASSIC: Distances = Distances(1 << 1 | 1 << 3);

    pub(super) fn has(self, distance: u8) -> bool {
        self.0 >> distance & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Distances::NONE
    }
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let next = (rest != 0).then(|| rest.trailing_zeros() as u8);
            rest &= rest.wrapping_sub(1);
            next
        })
    }
}

impl FromIterator<u8> for Distances {
    fn from_iter<I: IntoIterator<Item = u8>>(distances: I) -> Distances {
        Distances(
            distances
                .into_iter()
                .filter(|distance| (1..=9).contains(distance))
                .fold(0, |set, distance| set | 1 << distance),
        )
    }
}

/// A way for two top cards to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Match {
    Suit,
    Rank,
    RedBlack,
    Any,
}

impl Match {
    pub const ALL: [Match; 4] = [Match::Suit, Match::Rank, Match::RedBlack, Match::Any];

    pub fn name(self) -> &'static str {
        self.into()
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

const SUIT_OR_RANK: u8 = Match::Suit.bit() | Match::Rank.bit();

/// The card that a win needs showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Revenge {
    Card(Card),
    DealtTo(Label),
}

/// Rules that mean the same are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub left: Distances,
    pub right: Distances,
    matches: u8,
    /// This many piles, or fewer, is a win.
    pub piles: u8,
    pub revenge: Option<Revenge>,
    /// Whether both piles leave the table.
    pub discards: bool,
    /// How many cards lie out at first.
    pub dealt: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NamedRules {
    Classic,
    Relaxed,
    Skidoo,
    Bayan,
}

impl NamedRules {
    pub const ALL: [NamedRules; 4] =
        [NamedRules::Classic, NamedRules::Relaxed, NamedRules::Skidoo, NamedRules::Bayan];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it is short for.
    fn words(self) -> Vec<RuleWord> {
        let left = RuleWord::Left(Distances::CLASSIC);
        match self {
            NamedRules::Classic => vec![left],
            NamedRules::Relaxed => vec![left, RuleWord::Right(Distances::CLASSIC)],
            NamedRules::Skidoo => vec![RuleWord::Left([2, 3].into_iter().collect()), RuleWord::Piles(2)],
            NamedRules::Bayan => vec![left, RuleWord::Discard],
        }
    }

    pub fn rules(self) -> Rules {
        Rules::new(Some(self), Vec::new()).unwrap_or_default()
    }
}

/// One part of a `rules` statement.
#[derive(Clone, Debug)]
pub enum RuleWord {
    Left(Distances),
    Right(Distances),
    Match(Vec<Match>),
    Piles(u8),
    Revenge(Revenge),
    Discard,
    Dealt(u8),
}

/// Why some words make no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("`discard` leaves no card showing for `revenge`")]
    RevengeWithDiscard,
    #[error("only with `discard` can a game end in 0 piles")]
    NoPiles,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
    }
}

impl Rules {
    pub const CLASSIC: Rules = Rules {
        left: Distances::CLASSIC,
        right: Distances::NONE,
        matches: SUIT_OR_RANK,
        piles: 1,
        revenge: None,
        discards: false,
        dealt: 52,
    };

    /// A later word replaces an earlier one.
    pub fn new(named: Option<NamedRules>, words: Vec<RuleWord>) -> Result<Rules, RulesError> {
        let (mut rules, mut left, mut piles) = (Rules::CLASSIC, None, None);
        for word in named.map(NamedRules::words).unwrap_or_default().into_iter().chain(words) {
            match word {
                RuleWord::Left(distances) => left = Some(distances),
                RuleWord::Right(distances) => rules.right = distances,
                RuleWord::Match(ways) if ways.contains(&Match::Any) => rules.matches = Match::Any.bit(),
                RuleWord::Match(ways) => rules.matches = ways.iter().fold(0, |set, way| set | way.bit()),
                RuleWord::Piles(most) => piles = Some(most),
                RuleWord::Revenge(card) => rules.revenge = Some(card),
                RuleWord::Discard => rules.discards = true,
                RuleWord::Dealt(cards) => rules.dealt = cards,
            }
        }
        rules.left =
            left.unwrap_or(if rules.right.is_empty() { Distances::CLASSIC } else { Distances::NONE });
        rules.piles = piles.unwrap_or(rules.fewest_piles());
        match rules {
            Rules { discards: true, revenge: Some(_), .. } => Err(RulesError::RevengeWithDiscard),
            Rules { discards: false, piles: 0, .. } => Err(RulesError::NoPiles),
            _ => Ok(rules),
        }
    }

    pub fn fewest_piles(self) -> u8 {
        u8::from(!self.discards)
    }

    pub fn matches_by(self, way: Match) -> bool {
        self.matches & way.bit() != 0
    }

    pub fn ways_to_match(self) -> impl Iterator<Item = Match> {
        Match::ALL.into_iter().filter(move |&way| self.matches_by(way))
    }
    pub fn matches_as_classic(self) -> bool {
        self.matches == SUIT_OR_RANK
    }
    pub(super) fn matches(self, one: Card, other: Card) -> bool {
        let bit_if = |holds: bool, way: Match| u8::from(holds) * way.bit();
        let ways = bit_if(one.suit() == other.suit(), Match::Suit)
            | bit_if(one.rank() == other.rank(), Match::Rank)
            | bit_if(one.suit().is_red() != other.suit().is_red(), Match::RedBlack)
            | Match::Any.bit();
        ways & self.matches != 0
    }

    /// Whether a pile may go that way and that far.
    pub fn allows(self, mv: Move) -> bool {
        if mv.goes_right() { self.right } else { self.left }.has(mv.distance())
    }

    /// Whether the same moves are legal as in the classic game, and do the same.
    pub fn moves_as_classic(self) -> bool {
        self.left == Distances::CLASSIC
            && self.right.is_empty()
            && self.matches_as_classic()
            && !self.discards
    }

    pub fn name(self) -> Option<&'static str> {
        NamedRules::ALL.into_iter().find(|named| named.rules() == self).map(NamedRules::name)
    }

    /// Such as `1 or 3 to the left`.
    pub fn ways(self) -> String {
        let way = |(distances, direction): (Distances, &str)| {
            let distances: Vec<String> = distances.iter().map(|distance| distance.to_string()).collect();
            (!distances.is_empty()).then(|| format!("{} to the {direction}", distances.join(" or ")))
        };
        [(self.left, "left"), (self.right, "right")]
            .into_iter()
            .filter_map(way)
            .collect::<Vec<_>>()
            .join(", or ")
    }

    /// With no revenge and no stock, which any named game may have besides.
    pub(crate) fn base(self) -> Rules {
        Rules { revenge: None, dealt: 52, ..self }
    }

    /// The shortest words for them.
    pub fn brief(self) -> String {
        let Rules { revenge, dealt, .. } = self;
        let base = self.base();
        let (whole, plain) =
            (Rules { revenge, dealt, ..Rules::CLASSIC }.to_string(), Rules::CLASSIC.to_string());
        match (base.name(), &whole[plain.len()..]) {
            (Some("classic"), extras) if !extras.is_empty() => extras.trim_start().to_owned(),
            (Some(name), extras) => format!("{name}{extras}"),
            (None, _) if self.matches_as_classic() => self.to_string().replace(" match suit rank", ""),
            (None, _) => self.to_string(),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (direction, distances) in
            [("left", self.left), ("right", self.right)].into_iter().filter(|(_, set)| !set.is_empty())
        {
            f.write_str(direction)?;
            distances.iter().try_for_each(|distance| write!(f, " {distance}"))?;
            f.write_str(" ")?;
        }
        f.write_str("match")?;
        self.ways_to_match().try_for_each(|way| write!(f, " {}", way.name()))?;
        if self.piles != self.fewest_piles() {
            write!(f, " piles {}", self.piles)?;
        }
        match self.revenge {
            Some(Revenge::Card(card)) => write!(f, " revenge {card}")?,
            Some(Revenge::DealtTo(label)) => write!(f, " revenge {label}")?,
            None => {}
        }
        f.write_str(if self.discards { " discard" } else { "" })?;
        if self.dealt < 52 { write!(f, " dealt {}", self.dealt) } else { Ok(()) }
    }
}
