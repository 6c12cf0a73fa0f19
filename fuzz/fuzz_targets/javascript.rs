#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| toolvet::fuzz::javascript(bytes));
