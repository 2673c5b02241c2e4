//! Dense algebra on top of nalgebra's matrix product.
//!
//! nalgebra's own factorisations are unblocked and use no run-time-chosen vector instructions.

use multiversion::multiversion;
use nalgebra::DMatrix;

/// Columns that are factored, or multiplied, together.
const BLOCK: usize = 48;

/// Added to a diagonal, relative to it, so that a singular matrix can be factored.
const JITTER: f64 = 1e-13;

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

/// The sum of some vectors, in their order.
pub(crate) fn sum(parts: Vec<Vec<f64>>) -> Vec<f64> {
    let add = |mut sum: Vec<f64>, part: Vec<f64>| {
        add_scaled(&mut sum, 1.0, &part);
        sum
    };
    parts.into_iter().reduce(add).unwrap_or_default()
}

/// One column of a matrix.
pub(crate) fn column(matrix: &DMatrix<f64>, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

/// Adds A Bᵀ to the lower triangle of `sum`. What lies above the diagonal is unspecified.
pub(crate) fn add_product(sum: &mut DMatrix<f64>, a: &DMatrix<f64>, b: &DMatrix<f64>) {
    for start in (0..sum.nrows()).step_by(2 * BLOCK) {
        let end = sum.nrows().min(start + 2 * BLOCK);
        let (below, beside) = (a.rows_range(start..), b.rows_range(start..end).transpose());
        sum.view_range_mut(start.., start..end).gemm(1.0, &below, &beside, 1.0);
    }
}

/// The Cholesky factor C of a positive semi-definite Q = C Cᵀ.
///
/// faer 0.24 factors 1.0 to 1.4 times as fast at 100 to 3,000 rows, which saves at most a tenth of
/// a command's time. But it has one floor for all pivots, and gave NaN for a Q that rounding had
/// left just indefinite, which a floor for each column survives.
pub(crate) struct Cholesky(DMatrix<f64>);

impl Cholesky {
    /// Factors the Q whose lower triangle `matrix` holds.
    pub(crate) fn new(mut matrix: DMatrix<f64>) -> Self {
        let size = matrix.nrows();
        let floors: Vec<f64> = (0..size).map(|i| (JITTER * matrix[(i, i)]).max(1e-100)).collect();
        for start in (0..size).step_by(BLOCK) {
            let end = size.min(start + BLOCK);
            if start > 0 {
                let (done, mut block) = matrix.columns_range_pair_mut(..start, start..end);
                let beside = done.rows_range(start..end).transpose();
                block.rows_range_mut(start..).gemm(-1.0, &done.rows_range(start..), &beside, 1.0);
            }
            let block = &mut matrix.as_mut_slice()[start * size..end * size];
            factor_block(block, size, start, &floors);
        }
        Self(matrix)
    }

    /// C.
    pub(crate) fn into_matrix(self) -> DMatrix<f64> {
        self.0
    }

    /// Q⁻¹ b.
    pub(crate) fn solve(&self, mut b: Vec<f64>) -> Vec<f64> {
        for index in 0..b.len() {
            let column = column(&self.0, index);
            let solved = b[index] / column[index];
            b[index] = solved;
            add_scaled(&mut b[index + 1..], -solved, &column[index + 1..]);
        }
        for index in (0..b.len()).rev() {
            let column = column(&self.0, index);
            b[index] = (b[index] - dot(&b[index + 1..], &column[index + 1..])) / column[index];
        }
        b
    }
}

/// Finishes the columns from `start` on, from which all earlier blocks have been subtracted.
#[multiversion(targets("x86_64+avx2"))]
fn factor_block(block: &mut [f64], size: usize, start: usize, floors: &[f64]) {
    for (place, index) in (start..).take(block.len() / size).enumerate() {
        let (done, rest) = block.split_at_mut(place * size);
        let (above, current) = rest[..size].split_at_mut(index);
        // Four columns at a time, so that the current one is read and written less often.
        let mut quads = done.chunks_exact(4 * size);
        for quad in &mut quads {
            let [a, b, c, d] = [0, 1, 2, 3].map(|n| &quad[n * size + index..][..current.len()]);
            let factors = [a[0], b[0], c[0], d[0]];
            for (row, entry) in current.iter_mut().enumerate() {
                *entry -= (factors[0] * a[row] + factors[1] * b[row])
                    + (factors[2] * c[row] + factors[3] * d[row]);
            }
        }
        for earlier in quads.remainder().chunks(size) {
            add_scaled(current, -earlier[index], &earlier[index..]);
        }
        current[0] = current[0].max(0.0) + floors[index];
        let inverse = current[0].sqrt().recip();
        current.iter_mut().for_each(|entry| *entry *= inverse);
        above.fill(0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_that_rounding_left_indefinite_is_factored() {
        let size = 385;
        let points = DMatrix::from_fn(size, 2, |i, j| (i as f64 * (j + 1) as f64).sin());
        let matrix = &points * points.transpose() - DMatrix::identity(size, size) * 1e-13;
        let factor = Cholesky::new(matrix.clone()).into_matrix();
        assert!((&factor * factor.transpose() - matrix).norm() < 1e-9);
    }
}
