//! The exact Gaussian kernel for conjugate gradient: f = Kα and ‖f‖² = αᵀKα.

use multiversion::multiversion;
use nalgebra::DMatrix;
use rayon::prelude::*;

use super::conjugate::{Descent, Gradient, Point, Space};
use super::kernel::Kernel;
use crate::fit::dense::{Cholesky, add_scaled, dot, sum};
use crate::fit::{Example, Rows};

/// A product is summed in this many parts, however many threads there are.
const PARTS: usize = 16;

/// The most examples in the preconditioner, whose cost is cubic in them.
const MAX_SUPPORT: usize = 3000;

/// The lower triangle of K, row by row, in single precision.
pub(super) struct KernelMatrix(Vec<Vec<f32>>);

impl KernelMatrix {
    pub(super) fn new(rows: &Rows, sigma: f64) -> Self {
        let kernel = Kernel::new(rows, sigma);
        let row =
            |row| kernel.first(row + 1, rows, row).iter().map(|&value| value as f32).collect();
        Self((0..rows.len()).into_par_iter().map(row).collect())
    }

    /// K x.
    pub(super) fn times(&self, x: &[f64]) -> Vec<f64> {
        let part = |first: usize| {
            let mut product = vec![0.0; x.len()];
            for (row, entries) in self.0.iter().enumerate().skip(first).step_by(PARTS) {
                let across = row_and_column(&entries[..row], x, x[row], &mut product);
                product[row] += across + f64::from(entries[row]) * x[row];
            }
            product
        };
        sum((0..PARTS).into_par_iter().map(part).collect())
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

/// The Hessian of the supervised problem, which leaves only the graph's term to iterate over.
///
/// Preconditioning by K alone, as Melacci and Belkin do, took 20 times as many steps on text.
pub(super) struct Supervised {
    ambient: f64,
    /// The rows S inside the margin.
    rows: Vec<usize>,
    /// Of G = K_SS + γ_A diag(1/c).
    factor: Cholesky,
    /// G⁻¹ 1, if there is a bias.
    ones: Option<Vec<f64>>,
}

impl Space for KernelMatrix {
    type Preconditioner = Supervised;

    const STALE_SHARE: f64 = 0.02;

    fn size(&self) -> usize {
        self.0.len()
    }

    fn values(&self, alpha: &[f64]) -> Vec<f64> {
        self.times(alpha)
    }

    fn inner(&self, a: &Point, b: &Point) -> f64 {
        dot(&a.coefficients, &b.values)
    }

    fn preconditioner(&self, descent: &Descent, support: &[Example]) -> Supervised {
        let support: Vec<_> =
            support.iter().step_by(support.len().div_ceil(MAX_SUPPORT).max(1)).collect();
        let rows: Vec<usize> = support.iter().map(|example| example.row).collect();
        let ambient = descent.penalty.ambient;
        let entry = |i: usize, j: usize| {
            // K was rounded to single precision, so a smaller ridge might not keep G definite.
            let ridge = if i == j { (ambient / support[i].cost).max(1e-5) } else { 0.0 };
            f64::from(self.0[rows[i].max(rows[j])][rows[i].min(rows[j])]) + ridge
        };
        let factor = Cholesky::new(DMatrix::from_fn(rows.len(), rows.len(), entry));
        let ones = (descent.bias && !rows.is_empty()).then(|| factor.solve(vec![1.0; rows.len()]));
        Supervised { ambient, rows, factor, ones }
    }

    /// The gradient is K z, with z = γ_A α + slopes. By Woodbury's identity the preconditioned one
    /// is, but for a constant factor, z less u = G⁻¹ ((K z)_S + b 1) on S, where 1ᵀu = the bias's slope.
    fn gradient(
        &self,
        hessian: &Supervised,
        point: &Point,
        mut z: Vec<f64>,
        bias: f64,
    ) -> (Gradient, Point) {
        add_scaled(&mut z, hessian.ambient, &point.coefficients);
        let coefficients = self.times(&z);
        let mut u =
            hessian.factor.solve(hessian.rows.iter().map(|&row| coefficients[row]).collect());
        let mut shift = 0.0;
        if let Some(ones) = &hessian.ones {
            shift = (bias - u.iter().sum::<f64>()) / ones.iter().sum::<f64>();
            add_scaled(&mut u, shift, ones);
        }
        hessian.rows.iter().zip(u).for_each(|(&row, u)| z[row] -= u);
        (Gradient { coefficients, bias }, Point::new(self, z, shift))
    }
}
