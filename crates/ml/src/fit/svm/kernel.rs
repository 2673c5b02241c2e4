//! The Gaussian kernel.

use std::f64::consts::{LN_2, LOG2_E};

use multiversion::multiversion;
use nalgebra::DMatrix;
use rayon::prelude::*;

use crate::fit::Rows;
use crate::fit::distances::Distances;

/// exp(−d²/2σ²) between any row and a fixed set of points.
pub(super) struct Kernel {
    distances: Distances<f64>,
    len: usize,
    rate: f64,
}

impl Kernel {
    pub(super) fn new(points: &Rows, sigma: f64) -> Self {
        Self {
            distances: Distances::new(points),
            len: points.len(),
            rate: (-0.5 / (sigma * sigma)).max(f64::MIN),
        }
    }

    /// The number of points.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// One column for each of `rows`: the kernel between it and every point.
    pub(super) fn matrix(&self, rows: &Rows) -> DMatrix<f64> {
        let column = |row| self.first(self.len, rows, row);
        let values = (0..rows.len()).into_par_iter().flat_map_iter(column).collect();
        DMatrix::from_vec(self.len, rows.len(), values)
    }

    /// The kernel between the given row and the first `count` points.
    pub(super) fn first(&self, count: usize, rows: &Rows, row: usize) -> Vec<f64> {
        let mut values = self.distances.first(count, rows, row);
        decay(&mut values, self.rate);
        values
    }
}

/// Replaces each d by exp(rate × d), to 1e-15. Unlike the library's `exp`, this is vectorised.
#[multiversion(targets("x86_64+avx2"))]
fn decay(values: &mut [f64], rate: f64) {
    // Adding this rounds to a whole number, and leaves that number + 1023 in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    // 1 / n!, the Taylor series of exp.
    const SERIES: [f64; 13] = {
        let (mut series, mut n) = ([1.0; 13], 1);
        while n < series.len() {
            series[n] = series[n - 1] / n as f64;
            n += 1;
        }
        series
    };
    for value in values {
        // The floor keeps products of two values clear of subnormal numbers, which are slow.
        let power = (*value * rate * LOG2_E).clamp(-120.0, 0.0);
        let rounded = power + ROUNDER;
        let rest = (power - (rounded - ROUNDER)) * LN_2;
        let series = SERIES.iter().rev().fold(0.0, |sum, term| sum * rest + term);
        *value = series * f64::from_bits(rounded.to_bits() << 52);
    }
}
