//! Nearest neighbours by comparing every pair of rows.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::Rows;
use crate::distances::{Distances, Lane, TILE};

/// Rows that visit a tile one after another, while it is in the cache.
const QUERIES: usize = 256;

/// The `k` nearest other rows of each of `queries`, nearest first; ties go to the lower index.
pub(super) fn search(rows: &Rows, queries: &[usize], k: usize) -> Vec<u32> {
    let short = (0..rows.len()).all(|row| rows.columns(row).len() < i16::MAX as usize / 2);
    if rows.is_unweighted() && short {
        search_in::<i16>(rows, queries, k)
    } else {
        search_in::<f32>(rows, queries, k)
    }
}

fn search_in<T: Lane>(rows: &Rows, queries: &[usize], k: usize) -> Vec<u32> {
    let distances = Distances::<T>::new(rows);
    let search_block = |block: &[usize]| {
        let prepared: Vec<_> = block.iter().map(|&row| distances.query(rows, row)).collect();
        let mut nearest = vec![(T::FAR, 0); block.len() * k];
        let mut sums = [T::default(); TILE];
        for tile in 0..distances.tiles() {
            for ((query, &row), nearest) in prepared.iter().zip(block).zip(nearest.chunks_mut(k)) {
                keep_nearest(nearest, distances.tile(query, tile, &mut sums), tile * TILE, row);
            }
        }
        nearest.into_iter().map(|(_, row)| row)
    };
    queries.par_chunks(QUERIES).flat_map_iter(search_block).collect()
}

/// Merges the rows from `first` on, but for `own`, into the sorted list `nearest`.
#[multiversion(targets("x86_64+avx2"))]
fn keep_nearest<T: Lane>(nearest: &mut [(T, u32)], distances: &[T], first: usize, own: usize) {
    const RUN: usize = 64;
    let last = nearest.len() - 1;
    let (runs, rest) = distances.as_chunks::<RUN>();
    let merge = |nearest: &mut [(T, u32)], run: &[T], first: usize| {
        for (row, &distance) in (first..).zip(run) {
            if distance < nearest[last].0 && row != own {
                let place = nearest.partition_point(|near| near.0 <= distance);
                nearest.copy_within(place..last, place + 1);
                nearest[place] = (distance, row as u32);
            }
        }
    };
    for (index, run) in runs.iter().enumerate() {
        // Without an early exit this test is a few vector instructions, and it seldom passes.
        let bound = nearest[last].0;
        if run.iter().fold(false, |any, &distance| any | (distance < bound)) {
            merge(nearest, run, first + index * RUN);
        }
    }
    merge(nearest, rest, first + runs.len() * RUN);
}
