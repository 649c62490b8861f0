//! The rules of the Accordion family of games.
//!
//! A `rules` statement is an optional [`NamedRules`] followed by [`RuleWord`]s. [`Rules::new`] combines those
//! into [`Rules`], whose `Display` writes them back as words.

use std::fmt;

use super::{Card, Label, Move};

/// The set of distances, from 1 to 9, that a pile may go in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Distances(u16);

impl Distances {
    const NONE: Distances = Distances(0);
    /// The distances 1 and 3. Bit `n` stands for the distance `n`.
    pub(super) const CLASSIC: Distances = Distances(1 << 1 | 1 << 3);

    pub(super) fn contains(self, distance: u8) -> bool {
        self.0 >> distance & 1 == 1
    }

    /// Returns whether the set has no distance, so that no pile can go in its direction.
    pub fn is_empty(self) -> bool {
        self == Distances::NONE
    }

    /// Returns the distances, shortest first.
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
    /// Collects distances, ignoring any that is not from 1 to 9.
    fn from_iter<I: IntoIterator<Item = u8>>(distances: I) -> Distances {
        let in_range = distances.into_iter().filter(|distance| (1..=9).contains(distance));
        Distances(in_range.fold(0, |set, distance| set | 1 << distance))
    }
}

/// A way for two top cards to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Match {
    /// The cards have the same suit.
    Suit,
    /// The cards have the same rank.
    Rank,
    /// One card is red and the other black.
    RedBlack,
    /// Any two cards match.
    Any,
}

impl Match {
    /// Every way to match, in the order in which rules are printed.
    pub const ALL: [Match; 4] = [Match::Suit, Match::Rank, Match::RedBlack, Match::Any];

    /// Returns the word for this way in a `rules` statement, such as `red-black`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the bit that stands for this way in a set of ways.
    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The classic game's set of ways to match.
const SUIT_OR_RANK: u8 = Match::Suit.bit() | Match::Rank.bit();

/// The card that must still be showing for a win, under the `revenge` rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Revenge {
    /// A card that is named outright.
    Card(Card),
    /// Whichever card was dealt to this label.
    DealtTo(Label),
}

/// The rules of one game of the Accordion family.
///
/// They are kept in a normal form, so two wordings of the same rules compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The distances that a pile may go to the left.
    pub left: Distances,
    /// The distances that a pile may go to the right.
    pub right: Distances,
    /// The ways in which two cards may match, as a set of [`Match::bit`]s.
    matches: u8,
    /// The most piles that a win may leave.
    pub piles: u8,
    /// The card that a win needs showing, if there is one.
    pub revenge: Option<Revenge>,
    /// Whether a move takes both piles off the table, instead of stacking them.
    pub discards: bool,
    /// The number of cards that lie out at first. The rest are the stock, and are flipped one by one.
    pub dealt: u8,
}

/// A set of rules that has a name of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NamedRules {
    /// The classic game: `left 1 3`.
    Classic,
    /// Relaxed Accordion: `left 1 3 right 1 3`.
    Relaxed,
    /// 23 Skidoo: `left 2 3 piles 2`.
    Skidoo,
    /// Bayan: `left 1 3 discard`.
    Bayan,
}

impl NamedRules {
    /// Every named set of rules.
    pub const ALL: [NamedRules; 4] =
        [NamedRules::Classic, NamedRules::Relaxed, NamedRules::Skidoo, NamedRules::Bayan];

    /// Returns the word for these rules in a `rules` statement, such as `skidoo`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the words that the name is short for.
    fn words(self) -> Vec<RuleWord> {
        let left = RuleWord::Left(Distances::CLASSIC);
        match self {
            NamedRules::Classic => vec![left],
            NamedRules::Relaxed => vec![left, RuleWord::Right(Distances::CLASSIC)],
            NamedRules::Skidoo => vec![RuleWord::Left([2, 3].into_iter().collect()), RuleWord::Piles(2)],
            NamedRules::Bayan => vec![left, RuleWord::Discard],
        }
    }

    /// Returns the rules that the name stands for.
    pub fn rules(self) -> Rules {
        Rules::new(Some(self), Vec::new()).unwrap_or_default()
    }
}

/// One part of a `rules` statement.
#[derive(Clone, Debug)]
pub enum RuleWord {
    /// The distances that a pile may go to the left, as in `left 1 3`.
    Left(Distances),
    /// The distances that a pile may go to the right, as in `right 1 3`.
    Right(Distances),
    /// The ways to match, of which any one is enough, as in `match suit rank`.
    Match(Vec<Match>),
    /// The most piles that a win may leave, as in `piles 5`.
    Piles(u8),
    /// The card that a win needs showing, as in `revenge HK`.
    Revenge(Revenge),
    /// The word `discard`, under which a move takes both piles off the table.
    Discard,
    /// The number of cards that lie out at first, as in `dealt 3`.
    Dealt(u8),
}

/// The reason why the words of a `rules` statement make no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The words have both `revenge` and `discard`.
    #[error("`discard` and `revenge` cannot be combined, as `revenge` needs a card to stay on the table")]
    RevengeWithDiscard,
    /// The words have `piles 0` without `discard`.
    #[error("only with `discard` can a game end in 0 piles")]
    NoPiles,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
    }
}

impl Rules {
    /// The classic game: 1 or 3 to the left, by suit or rank, down to one pile.
    pub const CLASSIC: Rules = Rules {
        left: Distances::CLASSIC,
        right: Distances::NONE,
        matches: SUIT_OR_RANK,
        piles: 1,
        revenge: None,
        discards: false,
        dealt: 52,
    };

    /// Builds rules from a named game, or else the classic one, and words that modify it.
    ///
    /// A later word replaces an earlier one of its kind. If distances are given only to the right, no pile
    /// can go left.
    pub fn new(named: Option<NamedRules>, words: Vec<RuleWord>) -> Result<Rules, RulesError> {
        let mut rules = Rules::CLASSIC;
        // The defaults of these two depend on the other words.
        let mut left = None;
        let mut piles = None;
        for word in named.map(NamedRules::words).unwrap_or_default().into_iter().chain(words) {
            match word {
                RuleWord::Left(distances) => left = Some(distances),
                RuleWord::Right(distances) => rules.right = distances,
                RuleWord::Match(ways) if ways.contains(&Match::Any) => rules.matches = Match::Any.bit(),
                RuleWord::Match(ways) => rules.matches = ways.iter().fold(0, |set, way| set | way.bit()),
                RuleWord::Piles(count) => piles = Some(count),
                RuleWord::Revenge(card) => rules.revenge = Some(card),
                RuleWord::Discard => rules.discards = true,
                RuleWord::Dealt(cards) => rules.dealt = cards,
            }
        }

        rules.left =
            left.unwrap_or(if rules.right.is_empty() { Distances::CLASSIC } else { Distances::NONE });
        rules.piles = piles.unwrap_or(rules.default_piles());
        match rules {
            Rules { discards: true, revenge: Some(_), .. } => Err(RulesError::RevengeWithDiscard),
            Rules { discards: false, piles: 0, .. } => Err(RulesError::NoPiles),
            _ => Ok(rules),
        }
    }

    /// Returns the piles that a win may leave if no `piles` word is given: 1, or 0 with `discard`.
    pub(crate) fn default_piles(self) -> u8 {
        u8::from(!self.discards)
    }

    /// Returns whether `way` is one of the rules' ways to match.
    pub(crate) fn matches_by(self, way: Match) -> bool {
        self.matches & way.bit() != 0
    }

    /// Returns the ways in which two cards may match.
    pub(crate) fn ways_to_match(self) -> impl Iterator<Item = Match> {
        Match::ALL.into_iter().filter(move |&way| self.matches_by(way))
    }

    /// Returns whether cards match by suit or rank, and in no other way.
    pub(crate) fn has_classic_matching(self) -> bool {
        self.matches == SUIT_OR_RANK
    }

    /// Returns whether two top cards match under these rules.
    pub(super) fn matches(self, one: Card, other: Card) -> bool {
        let bit_if = |holds: bool, way: Match| u8::from(holds) * way.bit();
        let ways = bit_if(one.suit() == other.suit(), Match::Suit)
            | bit_if(one.rank() == other.rank(), Match::Rank)
            | bit_if(one.suit().is_red() != other.suit().is_red(), Match::RedBlack)
            | Match::Any.bit();
        ways & self.matches != 0
    }

    /// Returns whether a pile may go in the move's direction and as far. The cards are not considered.
    pub fn allows(self, mv: Move) -> bool {
        let distances = if mv.goes_right() { self.right } else { self.left };
        distances.contains(mv.distance())
    }

    /// Returns whether the same moves are legal as in the classic game, and have the same effect. What counts
    /// as a win may still differ.
    pub(crate) fn has_classic_moves(self) -> bool {
        self.left == Distances::CLASSIC
            && self.right.is_empty()
            && self.has_classic_matching()
            && !self.discards
    }

    /// Returns the name of these rules, if they are exactly those of a [`NamedRules`].
    pub fn name(self) -> Option<&'static str> {
        NamedRules::ALL.into_iter().find(|named| named.rules() == self).map(NamedRules::name)
    }

    /// Describes where a pile may go, such as `1 or 3 to the left`.
    pub(crate) fn describe_distances(self) -> String {
        let mut phrases = Vec::new();
        for (direction, distances) in self.directions() {
            let numbers: Vec<String> = distances.iter().map(|distance| distance.to_string()).collect();
            phrases.push(format!("{} to the {direction}", numbers.join(" or ")));
        }
        phrases.join(", or ")
    }

    /// Returns each direction that a pile may go in, as its word and its distances.
    fn directions(self) -> impl Iterator<Item = (&'static str, Distances)> {
        [("left", self.left), ("right", self.right)]
            .into_iter()
            .filter(|(_, distances)| !distances.is_empty())
    }

    /// Returns these rules without `revenge` or `dealt`, which can be added to any named game.
    pub(crate) fn base(self) -> Rules {
        Rules { revenge: None, dealt: 52, ..self }
    }

    /// Returns the shortest wording of these rules, such as `relaxed dealt 3`.
    pub fn brief(self) -> String {
        // `revenge` and `dealt` are printed last, so they are whatever follows the classic words.
        let classic = Rules::CLASSIC.to_string();
        let with_extras = Rules { revenge: self.revenge, dealt: self.dealt, ..Rules::CLASSIC }.to_string();
        let extras = &with_extras[classic.len()..];

        match self.base().name() {
            Some("classic") if !extras.is_empty() => extras.trim_start().to_owned(),
            Some(name) => format!("{name}{extras}"),
            None if self.has_classic_matching() => self.to_string().replace(" match suit rank", ""),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (direction, distances) in self.directions() {
            f.write_str(direction)?;
            distances.iter().try_for_each(|distance| write!(f, " {distance}"))?;
            f.write_str(" ")?;
        }

        f.write_str("match")?;
        self.ways_to_match().try_for_each(|way| write!(f, " {}", way.name()))?;

        if self.piles != self.default_piles() {
            write!(f, " piles {}", self.piles)?;
        }
        match self.revenge {
            Some(Revenge::Card(card)) => write!(f, " revenge {card}")?,
            Some(Revenge::DealtTo(label)) => write!(f, " revenge {label}")?,
            None => {}
        }
        if self.discards {
            f.write_str(" discard")?;
        }
        if self.dealt < 52 {
            write!(f, " dealt {}", self.dealt)?;
        }
        Ok(())
    }
}
