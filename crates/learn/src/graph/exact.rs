//! Nearest neighbours by comparing every pair of rows.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::Rows;
use crate::distances::{Distances, Lane, TILE};

/// Rows that visit a tile one after another, while it is in the cache.
const QUERIES: usize = 256;

/// A row y near some row x.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Near {
    /// ‖x − y‖² − ‖x‖².
    pub rank: f32,
    pub row: u32,
}

/// The `k` nearest of `rows` to each of `queries`, nearest first; ties go to the lower index.
///
/// `own` gives a query's own index in `rows`, if it has one; that row is passed over.
pub(super) fn search(
    rows: &Rows,
    queries: &Rows,
    own: impl Fn(usize) -> Option<usize> + Sync,
    k: usize,
) -> Vec<Near> {
    let whole_and_small = |rows: &Rows| {
        let short = |row| rows.columns(row).len() < i16::MAX as usize / 2;
        rows.is_unweighted() && (0..rows.len()).all(short)
    };
    if whole_and_small(rows) && whole_and_small(queries) {
        search_in::<i16>(rows, queries, &own, k)
    } else {
        search_in::<f32>(rows, queries, &own, k)
    }
}

fn search_in<T: Lane>(
    rows: &Rows,
    queries: &Rows,
    own: &(dyn Fn(usize) -> Option<usize> + Sync),
    k: usize,
) -> Vec<Near> {
    let distances = Distances::<T>::new(rows);
    let search_block = |start: usize| {
        let block = start..queries.len().min(start + QUERIES);
        let prepare = |row| (distances.query(queries, row), own(row).unwrap_or(usize::MAX));
        let prepared: Vec<_> = block.map(prepare).collect();
        let mut nearest = vec![(T::FAR, 0); prepared.len() * k];
        let mut sums = [T::default(); TILE];
        for tile in 0..distances.tiles() {
            for ((query, own), nearest) in prepared.iter().zip(nearest.chunks_mut(k)) {
                keep_nearest(nearest, distances.tile(query, tile, &mut sums), tile * TILE, *own);
            }
        }
        nearest.into_iter().map(|(rank, row)| Near { rank: rank.into() as f32, row })
    };
    (0..queries.len()).into_par_iter().step_by(QUERIES).flat_map_iter(search_block).collect()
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
