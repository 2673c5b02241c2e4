//! Nearest neighbours in near-linear time.
//!
//! Each round sorts the rows by a weighted MinHash, which brings rows that share columns together,
//! cuts that order into buckets, and searches each bucket exactly.

use rayon::prelude::*;

use super::exact::{self, Near};
use crate::Rows;

const ROUNDS: u64 = 12;
/// Half of a bucket must exceed the most neighbours that a graph may have.
const BUCKET: usize = 4096;
/// Rows on which recall is measured.
const SAMPLE: usize = 1000;

/// `k` near other rows of each row, nearest first.
pub(super) fn search(rows: &Rows, k: usize) -> Vec<Near> {
    // A row that shares little with any other is nearest to the shortest rows.
    let mut shortest: Vec<usize> = (0..rows.len()).collect();
    shortest.sort_by_cached_key(|&row| rows.squared_length(row).to_bits());
    shortest.truncate(BUCKET);
    shortest.sort_unstable();
    let own = |row| shortest.binary_search(&row).ok();
    let mut nearest = exact::search(&rows.select(&shortest), rows, own, k);
    nearest.iter_mut().for_each(|near| near.row = shortest[near.row as usize] as u32);

    let frequencies = rows.frequencies();
    for round in 0..ROUNDS {
        let mut order = min_hash_order(rows, &frequencies, round);
        let size = rows.len().div_ceil(rows.len().div_ceil(BUCKET));
        let mut lists: Vec<Option<&mut [Near]>> = nearest.chunks_mut(k).map(Some).collect();
        order.chunks_mut(size).for_each(<[usize]>::sort_unstable);
        let mut lists: Vec<_> = order.iter().filter_map(|&row| lists[row].take()).collect();
        order.par_chunks(size).zip(lists.par_chunks_mut(size)).for_each(|(members, lists)| {
            let bucket = rows.select(members);
            for (list, found) in
                lists.iter_mut().zip(exact::search(&bucket, &bucket, Some, k).chunks(k))
            {
                for near in found {
                    merge(list, Near { row: members[near.row as usize] as u32, ..*near });
                }
            }
        });
    }
    nearest
}

fn merge(list: &mut [Near], near: Near) {
    let place = list.partition_point(|other| *other < near);
    if place < list.len() && list.iter().all(|other| other.row != near.row) {
        list.copy_within(place..list.len() - 1, place + 1);
        list[place] = near;
    }
}

/// The rows, sorted by the winners of four races among their columns. A column's speed is its
/// squared value times its rarity, so two rows tend to agree as far as they share telling columns.
fn min_hash_order(rows: &Rows, frequencies: &[usize], seed: u64) -> Vec<usize> {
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
        (winners.map(|(_, column)| column), row)
    };
    let mut keys: Vec<_> = (0..rows.len()).into_par_iter().map(key).collect();
    keys.par_sort_unstable();
    keys.into_iter().map(|(_, row)| row).collect()
}

/// The share of the neighbours found that are no further than the true k-th, on a sample of rows.
pub(super) fn recall(rows: &Rows, nearest: &[Near], k: usize) -> f64 {
    let sample = fastrand::Rng::with_seed(0).choose_multiple(0..rows.len(), SAMPLE);
    let truth = exact::search(rows, &rows.select(&sample), |query| Some(sample[query]), k);
    let hits = |(&row, truth): (&usize, &[Near])| {
        let distance = |near: &Near| rows.squared_distance(row, near.row as usize);
        let reach = distance(&truth[k - 1]) * (1.0 + 1e-6);
        nearest[row * k..][..k].iter().filter(|near| distance(near) <= reach).count()
    };
    sample.iter().zip(truth.chunks(k)).map(hits).sum::<usize>() as f64 / truth.len() as f64
}
