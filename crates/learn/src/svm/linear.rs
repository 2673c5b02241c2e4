//! The linear kernel in weight space: f = Xw and ‖f‖² = wᵀw.

use radsift_predict::Linear;

use super::Fit;
use super::conjugate::{Descent, Function, Space};
use crate::dense::dot;
use crate::{Example, Rows};

pub(super) struct Weights<'a> {
    rows: &'a Rows,
    /// The diagonal of XᵀX.
    squares: Vec<f64>,
}

impl<'a> Weights<'a> {
    pub(super) fn new(rows: &'a Rows) -> Self {
        Self { rows, squares: squares(rows, (0..rows.len()).map(|row| (row, 1.0))) }
    }

    pub(super) fn value(&self, weights: &[f64], row: usize) -> f64 {
        self.rows.entries(row).map(|(c, value)| f64::from(value) * weights[c as usize]).sum()
    }

    pub(super) fn fit(&self, descent: Descent, start: Option<&Fit>) -> Fit {
        let Descent { examples, penalty, graph, .. } = descent;
        let labelled = squares(self.rows, examples.iter().map(|e| (e.row, e.cost)));
        let intrinsic = graph.map_or(0.0, |_| penalty.intrinsic);
        let inverse = |(labelled, all): (&f64, &f64)| {
            (penalty.ambient + 0.01 * (labelled + intrinsic * all)).recip()
        };
        let preconditioner = labelled.iter().zip(&self.squares).map(inverse).collect();
        if graph.is_some() {
            return descent.run(&Preconditioned { rows: self.rows, preconditioner }, start);
        }
        // Without a graph the unlabelled rows play no part, so no step needs to visit them.
        let rows = &self.rows.select(&examples.iter().map(|e| e.row).collect::<Vec<_>>());
        let renumber = |(row, example): (usize, &Example)| Example { row, ..*example };
        let examples = &examples.iter().enumerate().map(renumber).collect::<Vec<_>>();
        Descent { examples, ..descent }.run(&Preconditioned { rows, preconditioner }, start)
    }
}

/// Σ weight × x², for each column, over the given (row, weight) pairs.
fn squares(rows: &Rows, weighted: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
    let mut sums = vec![0.0; rows.width()];
    for (row, weight) in weighted {
        rows.entries(row).for_each(|(c, x)| sums[c as usize] += weight * f64::from(x).powi(2));
    }
    sums
}

struct Preconditioned<'a> {
    rows: &'a Rows,
    preconditioner: Vec<f64>,
}

impl Space for Preconditioned<'_> {
    fn function(&self, weights: Option<&[f64]>) -> Function {
        let coefficients = weights.map_or_else(|| vec![0.0; self.rows.width()], <[f64]>::to_vec);
        let value = |row| {
            self.rows
                .entries(row)
                .map(|(c, x)| f64::from(x) * coefficients[c as usize])
                .sum::<f64>()
        };
        Function { values: (0..self.rows.len()).map(value).collect(), coefficients }
    }

    fn inner(&self, a: &Function, b: &Function) -> f64 {
        dot(&a.coefficients, &b.coefficients)
    }

    fn gradient(&self, f: &Function, ambient: f64, slopes: &[f64]) -> (Vec<f64>, Function) {
        let mut gradient: Vec<f64> = f.coefficients.iter().map(|weight| ambient * weight).collect();
        for (row, &slope) in slopes.iter().enumerate().filter(|(_, slope)| **slope != 0.0) {
            self.rows.entries(row).for_each(|(c, x)| gradient[c as usize] += slope * f64::from(x));
        }
        let scaled: Vec<f64> =
            gradient.iter().zip(&self.preconditioner).map(|(g, p)| g * p).collect();
        (gradient, self.function(Some(&scaled)))
    }
}

pub(super) fn export(fit: &Fit, scales: &[f32]) -> Linear {
    let folded = |(weight, &scale): (&f64, &f32)| (weight * f64::from(scale)) as f32;
    let weights = fit.coefficients.iter().zip(scales).map(folded).collect();
    Linear { weights, bias: fit.bias as f32 }
}
