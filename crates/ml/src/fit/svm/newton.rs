//! Newton's method over a [`Basis`].
//!
//! With S the examples inside the margin, C their costs and Q = γ_A A + γ_I ΦᵀLᵖΦ, a step solves
//! (Q + Φ_Sᵀ C Φ_S) θ = Φ_Sᵀ C (y m); the bias is one more coefficient, with no part in Q. If S is the
//! same at that solution, it is the optimum; otherwise a line search towards it ensures progress.

use nalgebra::DMatrix;

use super::basis::Basis;
use super::{Fit, Penalty, loss};
use crate::fit::Example;
use crate::fit::dense::{Cholesky, add_product, add_scaled, column, dot};

/// Reached only if rounding keeps moving an example that lies on the margin in and out of S.
const MAX_STEPS: usize = 200;
/// Examples that enter or leave S together.
const BATCH: usize = 512;

pub(super) struct Newton<'a> {
    basis: &'a Basis,
    examples: &'a [Example],
    /// One column for each example: its row of Φ, then 1 if there is a bias.
    features: DMatrix<f64>,
    /// Whether each example is in S.
    inside: Vec<bool>,
    /// Φ_Sᵀ C Φ_S. It changes little from one step, or one penalty, to the next.
    curvature: DMatrix<f64>,
    /// Φ_Sᵀ C (y m).
    targets: Vec<f64>,
}

impl<'a> Newton<'a> {
    pub(super) fn new(basis: &'a Basis, examples: &'a [Example], bias: bool) -> Self {
        let size = basis.size() + usize::from(bias);
        let mut features = Vec::with_capacity(size * examples.len());
        for example in examples {
            basis.extend(&mut features, example.row, 0);
            features.extend(bias.then_some(1.0));
        }
        Self {
            basis,
            examples,
            features: DMatrix::from_vec(size, examples.len(), features),
            inside: vec![false; examples.len()],
            curvature: DMatrix::zeros(size, size),
            targets: vec![0.0; size],
        }
    }

    pub(super) fn fit(&mut self, penalty: Penalty, start: Option<&Fit>) -> Fit {
        let (size, Basis { ambient, intrinsic, .. }) = (self.features.nrows(), self.basis);
        let regulariser =
            ambient.zip_map(intrinsic, |a, i| penalty.ambient * a + penalty.intrinsic * i);
        let mut point =
            start.map_or(Vec::new(), |fit| [&fit.coefficients[..], &[fit.bias]].concat());
        point.resize(size, 0.0);
        let mut outputs = self.outputs(&point);
        let mut steps = 0;
        while steps < MAX_STEPS {
            steps += 1;
            self.move_margin(&outputs);
            let mut system = self.curvature.clone();
            for index in 0..regulariser.ncols() {
                let lower = &mut system.as_mut_slice()[index * size + index..];
                add_scaled(lower, 1.0, &column(&regulariser, index)[index..]);
            }
            let mut direction = if self.inside.contains(&true) {
                Cholesky::new(system).solve(self.targets.clone())
            } else {
                vec![0.0; size]
            };
            let mut moves = self.outputs(&direction);
            if self.crossing(&moves).is_empty() {
                point = direction;
                break;
            }
            add_scaled(&mut moves, -1.0, &outputs);
            add_scaled(&mut direction, -1.0, &point);
            let pull = symmetric_times(&regulariser, &direction);
            let form = (dot(&point, &pull), dot(&direction, &pull));
            let step = loss::line_search(self.examples, &outputs, &moves, form);
            add_scaled(&mut point, step, &direction);
            add_scaled(&mut outputs, step, &moves);
            if step < 1e-12 {
                break;
            }
        }
        let bias = point.drain(self.basis.size()..).sum();
        Fit { coefficients: point, bias, points: None, steps, converged: steps < MAX_STEPS }
    }

    fn outputs(&self, point: &[f64]) -> Vec<f64> {
        (0..self.examples.len()).map(|index| dot(column(&self.features, index), point)).collect()
    }

    /// The examples that these outputs would move into or out of S.
    fn crossing(&self, outputs: &[f64]) -> Vec<usize> {
        let inside = |index: usize| loss::shortfall(&self.examples[index], outputs[index]) > 0.0;
        (0..outputs.len()).filter(|&index| inside(index) != self.inside[index]).collect()
    }

    fn move_margin(&mut self, outputs: &[f64]) {
        for batch in self.crossing(outputs).chunks(BATCH) {
            let features = self.features.select_columns(batch);
            let mut weighted = features.clone();
            for (place, &index) in batch.iter().enumerate() {
                let example = &self.examples[index];
                self.inside[index] ^= true;
                let weight = if self.inside[index] { example.cost } else { -example.cost };
                weighted.column_mut(place).scale_mut(weight);
                add_scaled(&mut self.targets, weight * example.target(), column(&features, place));
            }
            add_product(&mut self.curvature, &features, &weighted);
        }
    }
}

/// Q x, from the lower triangle of Q. Entries of x past the size of Q are ignored.
fn symmetric_times(lower: &DMatrix<f64>, x: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; lower.nrows()];
    for index in 0..product.len() {
        let column = &column(lower, index)[index..];
        product[index] += dot(column, &x[index..]);
        add_scaled(&mut product[index + 1..], x[index], &column[1..]);
    }
    product
}
