use proptest::prelude::*;
use puz::accordion::{Card, DealError, DealSize, Label, Move, Table, play_sequence, valid_moves};

use crate::generated::{game, seeded_config};

fn sequences(table: Table, length: u32) -> u64 {
    match length {
        0 => 1,
        _ => table.moves().map(|mv| sequences(table.apply(mv).unwrap(), length - 1)).sum(),
    }
}

#[test]
fn the_teaching_deal_has_the_reference_counts() {
    assert_eq!([1, 2, 3, 4].map(|length| sequences(Table::example(), length)), [24, 547, 11_899, 248_577]);
}

#[test]
fn a_short_deal_is_the_start_of_the_full_one() {
    assert_eq!(Table::numbered(1, DealSize::new(6).unwrap()).to_string(), "H6 SK CT HQ C1 S2");
    let full = Table::numbered(u32::MAX, DealSize::FULL);
    for cards in 1..=52 {
        assert_eq!(Table::numbered(u32::MAX, DealSize::new(cards).unwrap()).tops(), &full.tops()[..cards]);
    }
}

#[test]
fn the_plain_functions_skip_bad_moves_but_refuse_bad_tables() {
    assert_eq!(play_sequence("HK H7 SQ SK", "b2 Z3 a1 b1 é1 c1").unwrap(), "H7 SK");
    assert_eq!(valid_moves(""), Err(DealError::NoCards));
    assert_eq!(valid_moves("HK joker"), Err(DealError::NotACard("joker".to_owned())));
    assert!(matches!(valid_moves("HK kh"), Err(DealError::DuplicateCard { index: 1, .. })));
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn a_move_is_legal_exactly_when_it_is_listed((_, table) in game(1..=52, 40)) {
        let every = (0..52).filter_map(Label::new).flat_map(|from| (1..=9).map(move |far| format!("{from}{far}").parse::<Move>().unwrap()));
        let legal: Vec<Move> = every.filter(|&mv| table.apply(mv).is_ok()).collect();
        prop_assert_eq!(legal, table.moves().collect::<Vec<_>>());
    }

    #[test]
    fn no_card_is_lost_or_doubled((deal, table) in game(1..=52, 51)) {
        let [dealt, kept] = [deal, table].map(|table| {
            let mut cards: Vec<Card> = table.labels().flat_map(|label| table.pile(label)).collect();
            cards.sort();
            cards
        });
        prop_assert_eq!(dealt, kept);
    }
}

#[test]
fn one_table_plays_every_rule() {
    let deal: Table = "HK H7 SQ SK".parse().unwrap();
    let relaxed = deal.under(puz::accordion::NamedRules::Relaxed.rules());
    assert_eq!(relaxed.apply("a+3".parse().unwrap()).unwrap().to_string(), "H7 SQ HK");
    assert!(deal.apply("a+3".parse().unwrap()).is_err());
}
