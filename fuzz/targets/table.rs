#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    radsift_fuzz::read([(0, bytes)].into_iter(), Some(radsift_formats::Format::Table));
});
