//! Dense algebra on top of nalgebra's matrix product.
//!
//! nalgebra's own factorisations are unblocked and use no run-time-chosen vector instructions.

use multiversion::multiversion;
use nalgebra::DMatrix;

/// Columns that are factored, or multiplied, together.
const BLOCK: usize = 48;

/// Added to a diagonal, relative to it, so that a singular matrix can be factored.
const JITTER: f64 = 1e-11;

/// Σ aᵢ bᵢ, summed in the same order on every processor.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<16>(), b[..length].as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a.iter().zip(b) {
        (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// y ← y + a x.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn add_scaled(y: &mut [f64], a: f64, x: &[f64]) {
    y.iter_mut().zip(x).for_each(|(y, x)| *y += a * x);
}

/// One column of a matrix.
pub(crate) fn column(matrix: &DMatrix<f64>, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

/// The lower triangle of A Aᵀ. What lies above the diagonal is unspecified.
pub(crate) fn gram(a: &DMatrix<f64>) -> DMatrix<f64> {
    let size = a.nrows();
    let mut product = DMatrix::zeros(size, size);
    for start in (0..size).step_by(2 * BLOCK) {
        let end = size.min(start + 2 * BLOCK);
        let (below, block) = (a.rows_range(start..), a.rows_range(start..end).transpose());
        product.view_range_mut(start.., start..end).gemm(1.0, &below, &block, 0.0);
    }
    product
}

/// The Cholesky factor C of a positive semi-definite Q = C Cᵀ.
pub(crate) struct Cholesky(DMatrix<f64>);

impl Cholesky {
    /// Factors the Q whose lower triangle is the top square of `matrix`.
    ///
    /// Any rows B below that square become B C⁻ᵀ in the same sweep.
    pub(crate) fn new(mut matrix: DMatrix<f64>) -> Self {
        let (height, size) = matrix.shape();
        let floors: Vec<f64> = (0..size).map(|i| (JITTER * matrix[(i, i)]).max(1e-100)).collect();
        for start in (0..size).step_by(BLOCK) {
            let end = size.min(start + BLOCK);
            if start > 0 {
                let (done, mut block) = matrix.columns_range_pair_mut(..start, start..end);
                let beside = done.rows_range(start..end).transpose();
                block.rows_range_mut(start..).gemm(-1.0, &done.rows_range(start..), &beside, 1.0);
            }
            for index in start..end {
                let (done, rest) = matrix.as_mut_slice().split_at_mut(index * height);
                let (above, current) = rest[..height].split_at_mut(index);
                for earlier in done[start * height..].chunks(height) {
                    add_scaled(current, -earlier[index], &earlier[index..]);
                }
                current[0] = current[0].max(0.0) + floors[index];
                let inverse = current[0].sqrt().recip();
                current.iter_mut().for_each(|entry| *entry *= inverse);
                above.fill(0.0);
            }
        }
        Self(matrix)
    }

    /// C, with B C⁻ᵀ below it.
    pub(crate) fn matrix(&self) -> &DMatrix<f64> {
        &self.0
    }

    /// Q⁻¹ b.
    pub(crate) fn solve(&self, mut b: Vec<f64>) -> Vec<f64> {
        for index in 0..b.len() {
            let column = column(&self.0, index);
            let solved = b[index] / column[index];
            b[index] = solved;
            add_scaled(&mut b[index + 1..], -solved, &column[index + 1..]);
        }
        self.solve_transposed(b)
    }

    /// C⁻ᵀ b.
    pub(crate) fn solve_transposed(&self, mut b: Vec<f64>) -> Vec<f64> {
        for index in (0..b.len()).rev() {
            let column = column(&self.0, index);
            b[index] = (b[index] - dot(&b[index + 1..], &column[index + 1..])) / column[index];
        }
        b
    }
}
