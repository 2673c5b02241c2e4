//! The crate against dense textbook formulas and against other programs' answers.

mod graph;
mod learners;
mod measures;
mod svm;
mod textbook;
mod vectors;

use proptest::test_runner::{Config, RngSeed};
use radsift_ml::fit::{Example, Rows};

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Binary rows like text: a few frequent columns and many rare ones. Even rows are positive, and
/// favour even columns.
fn corpus(len: usize, width: usize, seed: u64) -> Rows {
    let mut random = fastrand::Rng::with_seed(seed);
    let row = |row: usize| -> Vec<u32> {
        let chance =
            |column: usize| if column % 2 == row % 2 { 2.5 } else { 1.0 } / (column + 4) as f64;
        (0..width).filter(|&column| random.f64() < chance(column)).map(|c| c as u32).collect()
    };
    Rows::binary(width, (0..len).map(row))
}

fn labels(count: usize) -> Vec<Example> {
    (0..count).map(|row| Example::new(row, row % 2 == 0)).collect()
}

fn own_texts(rows: &Rows) -> Vec<u32> {
    (0..rows.len() as u32).collect()
}

fn scales(width: usize) -> Vec<f32> {
    (0..width).map(|column| [1.0, 0.5, 2.0, 0.0, -1.5][column % 5]).collect()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (index, (a, b)) in found.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance, "at {index}: {a} is not {b}");
    }
}
