//! The linear kernel in weight space: f = Xw and ‖f‖² = wᵀw.
//!
//! With vectors E the coefficients are w and then u, and f = X (w + E u).

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::predict::Linear;

use super::conjugate::{Descent, Gradient, Point, Space};
use super::{Fit, Penalty};
use crate::fit::dense::{add_scaled, dot};
use crate::fit::{Example, Rows, Vectors};

/// The share of the Hessian's diagonal in the preconditioner. Rare words come in the same few
/// rows, so the whole diagonal overstates their curvature; a tenth took the fewest steps on text.
const DIAGONAL_SHARE: f64 = 0.1;

pub(super) struct Weights<'a> {
    rows: &'a Rows,
    vectors: Option<&'a Vectors>,
    /// The diagonal of XᵀX, which stands in for that of XᵀLᵖX.
    squares: OnceLock<Vec<f64>>,
}

impl<'a> Weights<'a> {
    pub(super) fn new(rows: &'a Rows, vectors: Option<&'a Vectors>) -> Self {
        Self { rows, vectors, squares: OnceLock::new() }
    }

    pub(super) fn fit(&self, descent: Descent, start: Option<&Fit>) -> Fit {
        if descent.graph.is_some() {
            return descent.run(self, start);
        }
        // Without a graph the unlabelled rows play no part, so no step needs to visit them.
        let rows = self.rows.select(&descent.examples.iter().map(|e| e.row).collect::<Vec<_>>());
        let renumber = |(row, example): (usize, &Example)| Example { row, ..*example };
        let examples = &descent.examples.iter().enumerate().map(renumber).collect::<Vec<_>>();
        Descent { examples, ..descent }.run(&Weights::new(&rows, self.vectors), start)
    }

    /// w + E u.
    pub(super) fn folded<'c>(&self, coefficients: &'c [f64]) -> Cow<'c, [f64]> {
        let Some(vectors) = self.vectors else { return Cow::Borrowed(coefficients) };
        let (own, shared) = coefficients.split_at(self.rows.width());
        let mut weights = own.to_vec();
        vectors.add_times(&mut weights, shared);
        Cow::Owned(weights)
    }

    /// A sum over rows for each column, followed by the same for each dimension of the vectors.
    fn unfolded(&self, mut sums: Vec<f64>) -> Vec<f64> {
        sums.extend(self.vectors.map_or(Vec::new(), |vectors| vectors.transposed_times(&sums)));
        sums
    }

    /// Σ weight × x and Σ weight × x², for each coefficient, over the given (row, weight) pairs.
    fn moments(&self, weighted: impl Iterator<Item = (usize, f64)>) -> (Vec<f64>, Vec<f64>) {
        let (mut sums, mut squares) = (vec![0.0; self.rows.width()], vec![0.0; self.rows.width()]);
        for (row, weight) in weighted {
            for (column, value) in self.rows.entries(row) {
                sums[column as usize] += weight * f64::from(value);
                squares[column as usize] += weight * f64::from(value).powi(2);
            }
        }
        // A dimension's squares leave out the products of a row's columns, which would be slow.
        squares.extend(self.vectors.map_or(Vec::new(), |vectors| vectors.squares_times(&squares)));
        (self.unfolded(sums), squares)
    }
}

/// A diagonal, in coordinates where the examples inside the margin have a mean of zero. That
/// parts the bias from the frequent columns, which otherwise do nearly the same.
pub(super) struct Centred {
    ambient: f64,
    inverses: Vec<f64>,
    mean: Vec<f64>,
    /// 0 without a bias.
    bias_inverse: f64,
}

impl Space for Weights<'_> {
    type Preconditioner = Centred;

    const STALE_SHARE: f64 = 0.2;

    fn size(&self) -> usize {
        self.rows.width() + self.vectors.map_or(0, Vectors::dimensions)
    }

    fn values(&self, coefficients: &[f64]) -> Vec<f64> {
        self.rows.times(&self.folded(coefficients))
    }

    fn inner(&self, a: &Point, b: &Point) -> f64 {
        dot(&a.coefficients, &b.coefficients)
    }

    fn preconditioner(&self, descent: &Descent, support: &[Example]) -> Centred {
        let Penalty { ambient, intrinsic } = descent.penalty;
        let (mut mean, mut diagonal) = self.moments(support.iter().map(|e| (e.row, e.cost)));
        if let Some(graph) = descent.graph {
            let all = || self.moments((0..graph.len()).map(|row| (row, 1.0))).1;
            add_scaled(&mut diagonal, intrinsic, self.squares.get_or_init(all));
        }
        let total: f64 = support.iter().map(|example| example.cost).sum();
        let share = if descent.bias && total > 0.0 { total.recip() } else { 0.0 };
        mean.iter_mut().for_each(|sum| *sum *= share);
        let inverses = diagonal.iter().map(|d| (ambient + DIAGONAL_SHARE * d).recip()).collect();
        Centred { ambient, inverses, mean, bias_inverse: share / DIAGONAL_SHARE }
    }

    fn gradient(
        &self,
        centred: &Centred,
        point: &Point,
        slopes: Vec<f64>,
        bias: f64,
    ) -> (Gradient, Point) {
        let mut coefficients = self.unfolded(self.rows.transposed_times(&slopes));
        add_scaled(&mut coefficients, centred.ambient, &point.coefficients);
        let columns = coefficients.iter().zip(&centred.mean).zip(&centred.inverses);
        let weights: Vec<f64> =
            columns.map(|((g, mean), inverse)| (g - mean * bias) * inverse).collect();
        let shift = centred.bias_inverse * bias - dot(&centred.mean, &weights);
        (Gradient { coefficients, bias }, Point::new(self, weights, shift))
    }
}

pub(super) fn export(weights: &[f64], bias: f64, scales: &[f32]) -> Linear {
    let folded = |(weight, &scale): (&f64, &f32)| (weight * f64::from(scale)) as f32;
    Linear { weights: weights.iter().zip(scales).map(folded).collect(), bias: bias as f32 }
}
