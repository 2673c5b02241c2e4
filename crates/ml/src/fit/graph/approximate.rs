//! Nearest neighbours in near-linear time.
//!
//! Each round sorts the rows by a weighted MinHash, which brings rows that share columns together,
//! cuts that order into buckets, and searches each bucket exactly.

use rayon::prelude::*;

use super::exact::{self, Near};
use crate::fit::Rows;

const ROUNDS: u64 = 10;
/// More than the most neighbours that a graph may have.
const BUCKET: usize = 4096;
/// Rows on which recall is measured.
const SAMPLE: usize = 1000;

/// `k` near other rows of each row, nearest first.
pub(super) fn search(rows: &Rows, k: usize) -> Vec<Near> {
    // A row that shares little with any other is nearest to the shortest rows.
    let mut shortest: Vec<usize> = (0..rows.len()).collect();
    shortest.sort_by_cached_key(|&row| rows.squared_length(row).to_bits());
    shortest.truncate(BUCKET);
    let mut nearest = vec![Near::NONE; rows.len() * k];
    let mut lists: Vec<_> = nearest.chunks_mut(k).enumerate().collect();
    let improve = exact::improver(rows);
    improve(rows, &shortest, &mut lists);

    let frequencies = rows.frequencies();
    for round in 0..ROUNDS {
        let keys = min_hashes(rows, &frequencies, round);
        lists.par_sort_unstable_by_key(|&(row, _)| (keys[row], row));
        lists.par_chunks_mut(BUCKET).for_each(|bucket| {
            let members: Vec<usize> = bucket.iter().map(|(row, _)| *row).collect();
            improve(rows, &members, bucket);
        });
    }
    nearest
}

/// For each row, the winners of four races among its columns. A column's speed is its
/// squared value times its rarity, so two rows tend to agree as far as they share telling columns.
fn min_hashes(rows: &Rows, frequencies: &[usize], seed: u64) -> Vec<[u32; 4]> {
    let mut random = fastrand::Rng::with_seed(seed);
    let draw = |&frequency: &usize| -> [f32; 4] {
        let rarity = if frequency < 2 { 0.0 } else { (rows.len() as f32 / frequency as f32).ln() };
        std::array::from_fn(|_| -(1.0 - random.f32()).ln() / rarity)
    };
    let times: Vec<[f32; 4]> = frequencies.iter().map(draw).collect();
    let key = |row: usize| {
        let mut winners = [(f32::INFINITY, 0); 4];
        for (column, value) in rows.entries(row) {
            for (winner, time) in winners.iter_mut().zip(times[column as usize]) {
                let time = time / (value * value);
                *winner = if time < winner.0 { (time, column) } else { *winner };
            }
        }
        winners.map(|(_, column)| column)
    };
    (0..rows.len()).into_par_iter().map(key).collect()
}

/// The share of the neighbours found that are no further than the true k-th, on a sample of rows.
pub(super) fn recall(rows: &Rows, nearest: &[Near], k: usize) -> f64 {
    let sample = fastrand::Rng::with_seed(0).choose_multiple(0..rows.len(), SAMPLE);
    let truth = exact::search(rows, &sample, k);
    let hits = |(&row, truth): (&usize, &[Near])| {
        let distance = |near: &Near| rows.squared_distance(row, near.row as usize);
        let reach = distance(&truth[k - 1]) * (1.0 + 1e-6);
        nearest[row * k..][..k].iter().filter(|near| distance(near) <= reach).count()
    };
    sample.iter().zip(truth.chunks(k)).map(hits).sum::<usize>() as f64 / truth.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_true_neighbours_are_found_and_recall_counts_them() {
        // Each row has most of the twelve columns of one of 1,000 topics.
        let mut random = fastrand::Rng::with_seed(1);
        let row = |row: u32| -> Vec<u32> {
            (0..12).filter(|_| random.f32() < 0.7).map(|place| row % 1000 * 12 + place).collect()
        };
        let rows = Rows::binary(12_000, (0..20_000).map(row));
        let (mut found, truth) =
            (search(&rows, 6), exact::search(&rows, &Vec::from_iter(0..20_000), 6));
        let same = found.iter().zip(&truth).filter(|(a, b)| a.rank == b.rank).count();
        assert!(same * 100 > truth.len() * 95 && recall(&rows, &found, 6) > 0.95);
        found.rotate_left(6);
        assert!(recall(&rows, &found, 6) < 0.05);
    }
}
