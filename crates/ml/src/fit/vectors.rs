//! A vector for each column, learnt without labels: columns that keep the same company get like ones.

use nalgebra::DMatrix;
use rayon::prelude::*;

use crate::fit::Rows;
use crate::fit::dense::{add_scaled, column, dot};

/// From 32 to 100 did equally well on reports.
const DIMENSIONS: usize = 48;
/// The rounds of subspace iteration.
const ROUNDS: usize = 2;
/// The power of a context's count, which keeps rare contexts from scoring highest.
const SMOOTHING: f64 = 0.75;

/// A matrix E with a row for some of the columns of some [`Rows`]; the others' vectors are zero.
#[derive(Clone, Debug)]
pub struct Vectors {
    columns: Vec<usize>,
    matrix: DMatrix<f64>,
}

impl Vectors {
    /// Learns from which columns share a row. Identical rows count once.
    ///
    /// A column's vector is its row of positive pointwise mutual information, projected on that
    /// matrix's leading singular vectors but the first, which all columns share. Its length is its rarity, ln(N / n) / ln N for a column
    /// in n of the N rows. A column that never has company gets none.
    pub fn learn(rows: &Rows) -> Self {
        let originals = rows.originals().into_iter().enumerate();
        let distinct: Vec<usize> =
            originals.filter_map(|(row, first)| (row == first).then_some(row)).collect();
        let rows = rows.select(&distinct);
        let mut holders = vec![Vec::new(); rows.width()];
        for row in (0..rows.len()).filter(|&row| rows.columns(row).len() > 1) {
            rows.columns(row).iter().for_each(|&column| holders[column as usize].push(row));
        }
        let columns: Vec<usize> = (0..rows.width()).filter(|&c| !holders[c].is_empty()).collect();
        let reduced = reduce(&associations(&rows, &columns, &holders));
        let mut matrix = reduced.columns_range(reduced.ncols().min(1)..).into_owned();
        let all = rows.len() as f64 + 1.0;
        for (mut vector, &column) in matrix.row_iter_mut().zip(&columns) {
            let rarity = (all / holders[column].len() as f64).ln() / all.ln();
            vector.scale_mut(rarity / vector.norm().max(1e-9));
        }
        Self { columns, matrix }
    }

    /// These vectors, each multiplied by its column's factor. A factor of 0 drops it.
    pub fn scaled(&self, factor: impl Fn(usize) -> f64) -> Self {
        let kept: Vec<usize> =
            (0..self.columns.len()).filter(|&place| factor(self.columns[place]) != 0.0).collect();
        let columns: Vec<usize> = kept.iter().map(|&place| self.columns[place]).collect();
        let entry = |at: usize, dimension| factor(columns[at]) * self.matrix[(kept[at], dimension)];
        Self { matrix: DMatrix::from_fn(kept.len(), self.dimensions(), entry), columns }
    }

    /// E Eᵀ d: for each column, the sum of the `values` of all columns, weighted by their likeness to it.
    pub fn spread(&self, values: &[f64]) -> Vec<f64> {
        let mut spread = vec![0.0; values.len()];
        self.add_times(&mut spread, &self.transposed_times(values));
        spread
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.matrix.ncols()
    }

    /// w ← w + E u.
    pub(crate) fn add_times(&self, weights: &mut [f64], shared: &[f64]) {
        let mut sums = vec![0.0; self.columns.len()];
        self.each().zip(shared).for_each(|(dimension, &u)| add_scaled(&mut sums, u, dimension));
        self.columns.iter().zip(sums).for_each(|(&column, sum)| weights[column] += sum);
    }

    /// Eᵀ g.
    pub(crate) fn transposed_times(&self, values: &[f64]) -> Vec<f64> {
        let values = self.gather(values);
        self.each().map(|dimension| dot(dimension, &values)).collect()
    }

    /// Eᵀ g, with every entry of E squared.
    pub(crate) fn squares_times(&self, values: &[f64]) -> Vec<f64> {
        let values = self.gather(values);
        let sum = |dimension: &[f64]| dimension.iter().zip(&values).map(|(e, g)| e * e * g).sum();
        self.each().map(sum).collect()
    }

    fn each(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.dimensions()).map(|dimension| column(&self.matrix, dimension))
    }

    fn gather(&self, values: &[f64]) -> Vec<f64> {
        self.columns.iter().map(|&column| values[column]).collect()
    }
}

/// For each pair of `columns`, max(0, ln(P(b given a) / P(b))), with the contexts b smoothed.
///
/// Each other column of a row counts 1 / their number, so that a long row weighs no more.
fn associations(rows: &Rows, columns: &[usize], holders: &[Vec<usize>]) -> Rows {
    let count = |column: usize| holders[column].len() as f64;
    let contexts: Vec<f64> = columns.iter().map(|&column| count(column).powf(SMOOTHING)).collect();
    let total: f64 = contexts.iter().sum();
    let row = |&a: &usize| {
        let mut together = vec![0.0; rows.width()];
        for others in holders[a].iter().map(|&row| rows.columns(row)) {
            let share = ((others.len() - 1) as f64).recip();
            others.iter().for_each(|&b| together[b as usize] += share);
        }
        together[a] = 0.0;
        let lifts = columns.iter().zip(&contexts);
        let lifts = lifts.map(|(&b, context)| together[b] / count(a) * total / context);
        let positive = (0..).zip(lifts).filter(|entry| entry.1 > 1.0);
        positive.map(|(place, lift)| (place, lift.ln() as f32)).collect::<Vec<_>>()
    };
    Rows::real(columns.len(), columns.par_iter().map(row).collect::<Vec<_>>())
}

/// M V, where V is near the leading right singular vectors of the square matrix M, in their order.
fn reduce(matrix: &Rows) -> DMatrix<f64> {
    let (size, dimensions) = (matrix.len(), DIMENSIONS.min(matrix.len()));
    let each = |basis: &DMatrix<f64>, map: &(dyn Fn(&[f64]) -> Vec<f64> + Sync)| {
        let mapped = (0..dimensions).into_par_iter().flat_map_iter(|at| map(column(basis, at)));
        DMatrix::from_vec(size, dimensions, mapped.collect())
    };
    let mut random = fastrand::Rng::with_seed(0);
    let mut basis = DMatrix::from_fn(size, dimensions, |_, _| random.f64() - 0.5);
    for _ in (0..ROUNDS).filter(|_| size > 0) {
        basis = each(&basis, &|vector| matrix.transposed_times(&matrix.times(vector))).qr().q();
    }
    each(&basis, &|vector| matrix.times(vector))
}
