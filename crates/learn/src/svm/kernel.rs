//! The Gaussian kernel, and its matrix over all rows: f = Kα and ‖f‖² = αᵀKα.

use multiversion::multiversion;
use rayon::prelude::*;

use super::conjugate::{Function, Space};
use crate::Rows;
use crate::dense::{add_scaled, dot};
use crate::distances::Distances;

/// A product is summed in this many parts, however many threads there are.
const PARTS: usize = 16;

/// exp(−d²/2σ²) between any row and a fixed set of points.
pub(super) struct Kernel {
    distances: Distances<f64>,
    rate: f64,
}

impl Kernel {
    pub(super) fn new(points: &Rows, sigma: f64) -> Self {
        Self { distances: Distances::new(points), rate: -0.5 / (sigma * sigma) }
    }

    /// The kernel between the given row and the first `count` points.
    pub(super) fn first(&self, count: usize, rows: &Rows, row: usize) -> Vec<f64> {
        let mut values = self.distances.first(count, rows, row);
        values.iter_mut().for_each(|value| *value = (self.rate * value.max(0.0)).exp());
        values
    }
}

/// The lower triangle of K, row by row, in single precision.
pub(super) struct KernelMatrix(Vec<Vec<f32>>);

impl KernelMatrix {
    pub(super) fn new(rows: &Rows, sigma: f64) -> Self {
        let kernel = Kernel::new(rows, sigma);
        let row =
            |row| kernel.first(row + 1, rows, row).iter().map(|&value| value as f32).collect();
        Self((0..rows.len()).into_par_iter().map(row).collect())
    }

    pub(super) fn value(&self, alpha: &[f64], row: usize) -> f64 {
        let entry = |other: usize| f64::from(self.0[row.max(other)][row.min(other)]);
        alpha.iter().enumerate().map(|(other, alpha)| alpha * entry(other)).sum()
    }

    fn times(&self, x: &[f64]) -> Vec<f64> {
        let part = |first: usize| {
            let mut product = vec![0.0; x.len()];
            for (row, entries) in self.0.iter().enumerate().skip(first).step_by(PARTS) {
                let across = row_and_column(&entries[..row], x, x[row], &mut product);
                product[row] += across + f64::from(entries[row]) * x[row];
            }
            product
        };
        let parts: Vec<Vec<f64>> = (0..PARTS).into_par_iter().map(part).collect();
        let mut product = vec![0.0; x.len()];
        parts.iter().for_each(|part| add_scaled(&mut product, 1.0, part));
        product
    }
}

/// Returns k·x and adds `own` × k to `product`, so that the triangle is read only once.
#[multiversion(targets("x86_64+avx2"))]
fn row_and_column(k: &[f32], x: &[f64], own: f64, product: &mut [f64]) -> f64 {
    const LANES: usize = 16;
    let (strips, rest) = k.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    let beside = x.as_chunks::<LANES>().0.iter().zip(product.as_chunks_mut::<LANES>().0);
    for (k, (x, product)) in strips.iter().zip(beside) {
        for lane in 0..LANES {
            sums[lane] += f64::from(k[lane]) * x[lane];
            product[lane] += f64::from(k[lane]) * own;
        }
    }
    for (index, &k) in (strips.len() * LANES..).zip(rest) {
        sums[0] += f64::from(k) * x[index];
        product[index] += f64::from(k) * own;
    }
    sums.iter().sum()
}

impl Space for KernelMatrix {
    fn function(&self, alpha: Option<&[f64]>) -> Function {
        let zeros = || vec![0.0; self.0.len()];
        let values = alpha.map_or_else(zeros, |alpha| self.times(alpha));
        Function { coefficients: alpha.map_or_else(zeros, <[f64]>::to_vec), values }
    }

    fn inner(&self, a: &Function, b: &Function) -> f64 {
        dot(&a.coefficients, &b.values)
    }

    /// The gradient is K (γ_A α + slopes), so preconditioning by K costs nothing.
    fn gradient(&self, f: &Function, ambient: f64, slopes: &[f64]) -> (Vec<f64>, Function) {
        let mut coefficients = slopes.to_vec();
        add_scaled(&mut coefficients, ambient, &f.coefficients);
        let values = self.times(&coefficients);
        (values.clone(), Function { coefficients, values })
    }
}
