#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puz_fuzz::run("deal from deck; table", bytes));
