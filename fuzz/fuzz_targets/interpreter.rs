//! Fuzzes the interpreter: the input is a script, and is also the text of any file that it opens.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &str| puz_fuzz::run(script, script.as_bytes()));
