//! A LapSVM over m basis functions: f = Φθ and ‖f‖² = θᵀAθ.
//!
//! The graph's term is θᵀ(ΦᵀLᵖΦ)θ. Once that m × m matrix is known, no fit looks at an unlabelled
//! row again.

use std::sync::Arc;

use nalgebra::{DMatrix, DMatrixView};
use rayon::prelude::*;

use super::kernel::Kernel;
use crate::fit::dense::Cholesky;
use crate::fit::{Graph, Rows};

/// The most entries of Φ, which then takes 2 GB.
pub(super) const MAX_ENTRIES: usize = 500_000_000;

/// Basis functions that go through the Laplacian together.
const PANEL: usize = 48;
/// Rows of Φ that are multiplied together.
const BAND: usize = 256;
/// A product is summed in this many parts, however many threads there are.
const PARTS: usize = 8;

/// Some columns of Φ, row by row. Single precision only perturbs the basis functions a little;
/// their products are in double precision, so ΦᵀLᵖΦ stays positive semi-definite.
struct Block {
    width: usize,
    values: Vec<f32>,
}

impl Block {
    fn new(len: usize, width: usize, row: impl Fn(usize) -> Vec<f64> + Sync) -> Arc<Self> {
        let mut values = vec![0.0; len * width];
        values.par_chunks_mut(width.max(1)).enumerate().for_each(|(index, values)| {
            values.iter_mut().zip(row(index)).for_each(|(value, exact)| *value = exact as f32);
        });
        Arc::new(Self { width, values })
    }

    fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }
}

pub(super) struct Basis {
    blocks: Vec<Arc<Block>>,
    /// A. Only its lower triangle counts.
    pub ambient: DMatrix<f64>,
    /// ΦᵀLᵖΦ, or zeros without a graph. Only its lower triangle counts.
    pub intrinsic: DMatrix<f64>,
}

impl Basis {
    /// No functions yet.
    pub(super) fn empty() -> Self {
        Self { blocks: Vec::new(), ambient: DMatrix::zeros(0, 0), intrinsic: DMatrix::zeros(0, 0) }
    }

    /// The linear kernel: Φ = X and A = I.
    pub(super) fn of_columns(rows: &Rows, graph: Option<&Graph>) -> Self {
        let block = Block::new(rows.len(), rows.width(), |row| {
            let mut values = vec![0.0; rows.width()];
            rows.entries(row).for_each(|(column, value)| values[column as usize] = value.into());
            values
        });
        Self::empty().with(block, DMatrix::identity(rows.width(), rows.width()), graph)
    }

    /// The exact kernel: K = ΦΦᵀ and A = I. Taking Φ = K would square the condition number.
    pub(super) fn of_rows(rows: &Rows, sigma: f64, graph: Option<&Graph>) -> Self {
        let size = rows.len();
        let factor = Cholesky::new(Kernel::new(rows, sigma).matrix(rows)).into_matrix();
        let block = Block::new(size, size, |row| factor.row(row).iter().copied().collect());
        drop(factor);
        Self::empty().with(block, DMatrix::identity(size, size), graph)
    }

    /// This basis of kernels, with the kernel at more points put in front.
    ///
    /// `all` is the new points and then the old ones: A is the kernel among them.
    pub(super) fn with_points(
        &self,
        rows: &Rows,
        new: &Kernel,
        all: &[&Rows],
        graph: Option<&Graph>,
    ) -> Self {
        let block = Block::new(rows.len(), new.len(), |row| new.first(new.len(), rows, row));
        let mut ambient = grown(&self.ambient, new.len());
        let mut start = 0;
        for points in all {
            ambient
                .view_mut((start, 0), (points.len(), new.len()))
                .tr_copy_from(&new.matrix(points));
            start += points.len();
        }
        self.with(block, ambient, graph)
    }

    fn with(&self, block: Arc<Block>, ambient: DMatrix<f64>, graph: Option<&Graph>) -> Self {
        let (width, intrinsic) = (block.width, grown(&self.intrinsic, block.width));
        let mut basis = Self { blocks: [&[block], &self.blocks[..]].concat(), ambient, intrinsic };
        if let Some(graph) = graph {
            for start in (0..width).step_by(PANEL) {
                let panel = basis.roughness(graph, start, PANEL.min(width - start));
                basis.intrinsic.view_mut((start, start), panel.shape()).copy_from(&panel);
            }
        }
        basis
    }

    /// m.
    pub(super) fn size(&self) -> usize {
        self.ambient.nrows()
    }

    /// Appends one row of Φ, from the column `start` of the first block on.
    pub(super) fn extend(&self, values: &mut Vec<f64>, row: usize, mut start: usize) {
        for block in &self.blocks {
            values.extend(block.row(row)[start..].iter().map(|&value| f64::from(value)));
            start = 0;
        }
    }

    /// One entry of Φθ.
    pub(super) fn value(&self, theta: &[f64], row: usize) -> f64 {
        let mut values = Vec::with_capacity(self.size());
        self.extend(&mut values, row, 0);
        crate::fit::dense::dot(&values, theta)
    }

    /// `width` columns of ΦᵀLᵖΦ, from the diagonal entry `start` down.
    fn roughness(&self, graph: &Graph, start: usize, width: usize) -> DMatrix<f64> {
        let height = self.size() - start;
        let cut = |row| {
            let mut cut = [0.0; PANEL];
            cut.iter_mut()
                .zip(&self.blocks[0].row(row)[start..])
                .for_each(|(to, &from)| *to = from.into());
            cut
        };
        let pulled = graph.apply(&(0..graph.len()).into_par_iter().map(cut).collect::<Vec<_>>());
        let part_len = graph.len().div_ceil(PARTS).max(1);
        let part = |(part, pulled): (usize, &[[f64; PANEL]])| {
            let (mut sum, mut left) = (DMatrix::zeros(height, width), Vec::new());
            for (band, pulled) in pulled.chunks(BAND).enumerate() {
                let (first, len) = (part * part_len + band * BAND, pulled.len());
                left.clear();
                (first..first + len).for_each(|row| self.extend(&mut left, row, start));
                let right = pulled.as_flattened();
                let right = DMatrixView::from_slice_with_strides(right, len, width, PANEL, 1);
                sum.gemm(1.0, &DMatrixView::from_slice(&left, height, len), &right, 1.0);
            }
            sum
        };
        let parts: Vec<_> = pulled.par_chunks(part_len).enumerate().map(part).collect();
        parts.iter().fold(DMatrix::zeros(height, width), |sum, part| sum + part)
    }
}

/// `matrix` with `more` rows and columns of zeros before its own.
fn grown(matrix: &DMatrix<f64>, more: usize) -> DMatrix<f64> {
    let mut grown = DMatrix::zeros(more + matrix.nrows(), more + matrix.ncols());
    grown.view_range_mut(more.., more..).copy_from(matrix);
    grown
}
