//! A LapSVM over m basis functions, reduced to a supervised SVM on the labelled rows.
//!
//! With f = Φθ and ‖f‖² = θᵀAθ, both regularisers together are θᵀQθ, where
//! Q = γ_A A + γ_I ΦᵀLᵖΦ. If Q = CCᵀ, then w = Cᵀθ is the weight vector of a plain linear SVM on
//! the features ΦC⁻ᵀ. Once ΦᵀLᵖΦ is known, no fit looks at an unlabelled row again.

use nalgebra::{DMatrix, DMatrixView};
use rayon::prelude::*;

use super::kernel::Kernel;
use super::newton::Newton;
use super::{Fit, Penalty};
use crate::dense::Cholesky;
use crate::{Example, Graph, Rows};

/// The most entries of Φ, which then takes 2 GB.
pub(super) const MAX_ENTRIES: usize = 500_000_000;

/// Basis functions that go through the Laplacian together.
const PANEL: usize = 64;

/// Rows of Φ that are stored, and multiplied, together.
const BAND: usize = 256;

pub(super) struct Reduced {
    /// Φ in bands of rows, row by row. Single precision only perturbs the basis functions a little;
    /// all products of them are in double precision, so Q stays positive definite.
    bands: Vec<Vec<f32>>,
    /// A; only the lower triangle counts.
    ambient: DMatrix<f64>,
    /// ΦᵀLᵖΦ; only the lower triangle counts.
    intrinsic: Option<DMatrix<f64>>,
}

impl Reduced {
    /// The linear kernel: Φ = X and A = I.
    pub(super) fn of_columns(rows: &Rows, graph: Option<&Graph>) -> Self {
        let row = |row| {
            let mut values = vec![0.0; rows.width()];
            rows.entries(row).for_each(|(column, value)| values[column as usize] = value.into());
            values
        };
        Self::new(rows.len(), row, DMatrix::identity(rows.width(), rows.width()), graph)
    }

    /// The exact kernel: K = ΦΦᵀ and A = I. Taking Φ = K would square the condition number.
    pub(super) fn of_rows(rows: &Rows, sigma: f64, graph: Option<&Graph>) -> Self {
        let factor = Cholesky::new(among(&Kernel::new(rows, sigma), rows));
        let row = |row| factor.matrix().row(row).iter().copied().collect();
        Self::new(rows.len(), row, DMatrix::identity(rows.len(), rows.len()), graph)
    }

    /// A small basis: Φ is the kernel between rows and points, and A the kernel among the points.
    pub(super) fn of_points(rows: &Rows, points: &Rows, sigma: f64, graph: Option<&Graph>) -> Self {
        let kernel = Kernel::new(points, sigma);
        let row = |row| kernel.first(points.len(), rows, row);
        Self::new(rows.len(), row, among(&kernel, points), graph)
    }

    fn new(
        len: usize,
        row: impl Fn(usize) -> Vec<f64> + Sync,
        ambient: DMatrix<f64>,
        graph: Option<&Graph>,
    ) -> Self {
        let band = |start: usize| {
            let rows = start..len.min(start + BAND);
            let mut band = Vec::with_capacity(rows.len() * ambient.nrows());
            rows.for_each(|index| band.extend(row(index).iter().map(|&value| value as f32)));
            band
        };
        let bands = (0..len).into_par_iter().step_by(BAND).map(band).collect();
        let mut reduced = Self { bands, ambient, intrinsic: None };
        reduced.intrinsic = graph.map(|graph| reduced.roughness(graph));
        reduced
    }

    fn size(&self) -> usize {
        self.ambient.nrows()
    }

    fn row(&self, row: usize) -> &[f32] {
        &self.bands[row / BAND][row % BAND * self.size()..][..self.size()]
    }

    pub(super) fn value(&self, theta: &[f64], row: usize) -> f64 {
        self.row(row).iter().zip(theta).map(|(&value, theta)| f64::from(value) * theta).sum()
    }

    /// The lower triangle of ΦᵀLᵖΦ, one panel of columns at a time.
    fn roughness(&self, graph: &Graph) -> DMatrix<f64> {
        let size = self.size();
        let mut product = DMatrix::zeros(size, size);
        for start in (0..size).step_by(PANEL) {
            let (width, height) = (PANEL.min(size - start), size - start);
            let cut = |row| {
                let values = &self.row(row)[start..start + width];
                std::array::from_fn(|lane| values.get(lane).map_or(0.0, |&value| value.into()))
            };
            let panel: Vec<[f64; PANEL]> = (0..graph.len()).into_par_iter().map(cut).collect();
            let pulled = graph.apply(&panel);
            // A fixed number of parts, so that the sum does not depend on the threads.
            let part_len = graph.len().div_ceil(16).max(1);
            let part = |(part, pulled): (usize, &[[f64; PANEL]])| {
                let (mut sum, mut wide) = (DMatrix::zeros(height, width), Vec::new());
                for (band, pulled) in pulled.chunks(BAND).enumerate() {
                    wide.clear();
                    for row in (part * part_len + band * BAND..).take(pulled.len()) {
                        wide.extend(self.row(row)[start..].iter().map(|&value| f64::from(value)));
                    }
                    let (left, len) = (&wide[..], pulled.len());
                    let right = pulled.as_flattened();
                    let right = DMatrixView::from_slice_with_strides(right, len, width, PANEL, 1);
                    sum.gemm(1.0, &DMatrixView::from_slice(left, height, len), &right, 1.0);
                }
                sum
            };
            let parts: Vec<_> = pulled.par_chunks(part_len).enumerate().map(part).collect();
            let mut block = product.view_mut((start, start), (height, width));
            parts.iter().for_each(|part| block += part);
        }
        product
    }

    pub(super) fn fit_grid(
        &self,
        sets: &[&[Example]],
        grid: &[Penalty],
        bias: bool,
    ) -> Vec<Vec<Fit>> {
        let mut labelled: Vec<usize> = sets.iter().copied().flatten().map(|e| e.row).collect();
        labelled.sort_unstable();
        labelled.dedup();
        let renumber =
            |e: &Example| Example { row: labelled.partition_point(|&r| r < e.row), ..*e };
        let sets: Vec<Vec<_>> = sets.iter().map(|set| set.iter().map(renumber).collect()).collect();

        let fit_sets = |&penalty: &Penalty| -> Vec<Fit> {
            let factor = self.factor(penalty, &labelled);
            let mut newton = Newton::new(factor.matrix().rows_range(self.size()..).into(), bias);
            let fit = |examples: &Vec<Example>| {
                let fit = newton.fit(examples);
                Fit { coefficients: factor.solve_transposed(fit.coefficients), ..fit }
            };
            sets.iter().map(fit).collect()
        };
        let mut fits = vec![Vec::new(); sets.len()];
        for column in grid.par_iter().with_max_len(1).map(fit_sets).collect::<Vec<_>>() {
            fits.iter_mut().zip(column).for_each(|(fits, fit)| fits.push(fit));
        }
        fits
    }

    /// C, with the labelled rows of ΦC⁻ᵀ below it.
    fn factor(&self, penalty: Penalty, labelled: &[usize]) -> Cholesky {
        let size = self.size();
        let entry = |row: usize, column: usize| match row.checked_sub(size) {
            Some(index) => f64::from(self.row(labelled[index])[column]),
            None => {
                let rough = self.intrinsic.as_ref().map_or(0.0, |matrix| matrix[(row, column)]);
                penalty.ambient * self.ambient[(row, column)] + penalty.intrinsic * rough
            }
        };
        Cholesky::new(DMatrix::from_fn(size + labelled.len(), size, entry))
    }
}

/// The kernel among its own points.
fn among(kernel: &Kernel, points: &Rows) -> DMatrix<f64> {
    let size = points.len();
    let column = |point| kernel.first(size, points, point);
    DMatrix::from_vec(size, size, (0..size).into_par_iter().flat_map_iter(column).collect())
}
