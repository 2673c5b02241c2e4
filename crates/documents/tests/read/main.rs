//! The document readers, through their public interface.

mod limits;
mod make;
mod markup;
mod pdf;
mod places;
mod programs;

use radsift_documents::{Document, Kind};

fn read(bytes: impl AsRef<[u8]>) -> Document {
    radsift_documents::read(Kind::of(bytes.as_ref()).expect("a known kind"), bytes.as_ref())
}

/// The text of a document that has no unread part.
#[track_caller]
fn whole(bytes: impl AsRef<[u8]>) -> String {
    let document = read(bytes);
    assert_eq!(document.unread, []);
    document.text
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(13);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
