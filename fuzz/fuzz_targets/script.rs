#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puz::fuzzing::read_and_format(bytes));
