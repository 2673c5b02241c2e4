//! Nearest neighbours by comparing every pair of rows.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::fit::Rows;
use crate::fit::distances::{Distances, Lane, TILE};

/// Rows that visit a tile one after another, while it is in the cache.
const QUERIES: usize = 512;

/// A row y near some row x.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Near {
    /// ‖x − y‖² − ‖x‖².
    pub rank: f64,
    pub row: u32,
}

impl Near {
    /// Fills a list until a row is found.
    pub(super) const NONE: Self = Self { rank: f64::INFINITY, row: u32::MAX };
}

/// The `k` nearest other rows of each of `queries`, nearest first; ties go to the lower index.
pub(super) fn search(rows: &Rows, queries: &[usize], k: usize) -> Vec<Near> {
    let mut nearest = vec![Near::NONE; queries.len() * k];
    let mut lists: Vec<_> = queries.iter().copied().zip(nearest.chunks_mut(k)).collect();
    improver(rows)(rows, &(0..rows.len()).collect::<Vec<_>>(), &mut lists);
    nearest
}

/// Merges those of some candidates that are nearer into each row's sorted list of neighbours.
type Improve = fn(&Rows, &[usize], &mut [(usize, &mut [Near])]);

/// The search with the narrowest numbers that can tell these rows' distances apart.
pub(super) fn improver(rows: &Rows) -> Improve {
    let longest = (0..rows.len()).map(|row| rows.squared_length(row)).fold(0.0, f64::max);
    if rows.is_unweighted() && longest < f64::from(i16::MAX / 2) {
        improve::<i16>
    } else if (1e-12..1e12).contains(&longest) && longest < 100.0 * rows.spread().powi(2) {
        improve::<f32>
    } else {
        improve::<f64>
    }
}

fn improve<T: Lane>(rows: &Rows, candidates: &[usize], lists: &mut [(usize, &mut [Near])]) {
    let distances = Distances::<T>::new(&rows.select(candidates));
    lists.par_chunks_mut(QUERIES).for_each(|block| {
        let queries: Vec<_> = block.iter().map(|(row, _)| distances.query(rows, *row)).collect();
        let mut sums = [T::default(); TILE];
        for (tile, candidates) in candidates.chunks(TILE).enumerate() {
            for (query, (own, list)) in queries.iter().zip(&mut *block) {
                keep_nearest(list, *own, distances.tile(query, tile, &mut sums), candidates);
            }
        }
    });
}

#[multiversion(targets("x86_64+avx2"))]
fn keep_nearest<T: Lane>(list: &mut [Near], own: usize, ranks: &[T], candidates: &[usize]) {
    const RUN: usize = 64;
    let last = list.len() - 1;
    let mut bound = T::from_f64(list[last].rank);
    let mut merge = |bound: &mut T, ranks: &[T], first: usize| {
        for (&rank, &row) in ranks.iter().zip(&candidates[first..]) {
            if rank < *bound && row != own && list.iter().all(|near| near.row != row as u32) {
                let near = Near { rank: rank.into(), row: row as u32 };
                let place = list.partition_point(|other| other.rank <= near.rank);
                list.copy_within(place..last, place + 1);
                list[place] = near;
                *bound = T::from_f64(list[last].rank);
            }
        }
    };
    let (runs, rest) = ranks.as_chunks::<RUN>();
    for (index, run) in runs.iter().enumerate() {
        // Without an early exit this test is a few vector instructions, and it seldom passes.
        if run.iter().fold(false, |any, &rank| any | (rank < bound)) {
            merge(&mut bound, run, index * RUN);
        }
    }
    merge(&mut bound, rest, runs.len() * RUN);
}
