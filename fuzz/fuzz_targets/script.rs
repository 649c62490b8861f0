//! Fuzzes text decoding, completion, the parser and the formatter: the input is a script's bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puz_fuzz::read_and_format(bytes));
