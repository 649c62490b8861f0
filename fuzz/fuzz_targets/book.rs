//! Fuzzes the reader of books: the input is a book, from which an objective is then played.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puz_fuzz::run("book mine; objective; hint; solve", bytes));
