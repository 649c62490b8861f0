#![no_main]

libfuzzer_sys::fuzz_target!(|script: &str| puz_fuzz::run(script, script.as_bytes()));
