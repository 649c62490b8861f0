//! Fuzzes the reader of decks: the input is a deck, which is then dealt.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puz_fuzz::run("deal from deck; table", bytes));
