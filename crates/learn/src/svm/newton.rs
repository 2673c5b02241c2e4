//! Newton's method for ½ [ Σᵢ cᵢ max(0, 1 − yᵢ (zᵢ·w + b))² + wᵀw ] on dense features Z.
//!
//! A step solves the least-squares problem of the examples S inside the margin. If S is the same
//! at that solution, it is the optimum; otherwise a line search towards it ensures progress.

use std::cell::OnceCell;

use nalgebra::DMatrix;

use super::{Fit, loss};
use crate::Example;
use crate::dense::{Cholesky, add_scaled, column, dot, gram};

/// Reached only if rounding keeps moving an example that lies on the margin in and out of S.
const MAX_STEPS: usize = 200;

pub(super) struct Newton {
    /// Zᵀ: one column for each row of Z.
    features: DMatrix<f64>,
    /// The lower triangle of ZZᵀ, unless Z has many more rows than columns.
    gram: Option<DMatrix<f64>>,
    bias: bool,
    /// The first solution. Its S is a good first guess for other labels, and the optimum is unique.
    first: OnceCell<Fit>,
}

impl Newton {
    pub(super) fn new(z: DMatrix<f64>, bias: bool) -> Self {
        let gram = (z.nrows() <= 3 * z.ncols()).then(|| gram(&z));
        Self { features: z.transpose(), gram, bias, first: OnceCell::new() }
    }

    pub(super) fn fit(&mut self, examples: &[Example]) -> Fit {
        let zero = || Fit { coefficients: vec![0.0; self.features.nrows()], bias: 0.0, steps: 0 };
        let mut fit = self.first.get().cloned().unwrap_or_else(zero);
        let mut outputs = self.outputs(&fit, examples);
        for steps in 1..=MAX_STEPS {
            let support = inside_margin(examples, &outputs);
            let mut target = match &self.gram {
                _ if support.is_empty() => Fit { bias: fit.bias, ..zero() },
                Some(gram) => self.solve_dual(gram, &support),
                None => self.solve_primal(&support),
            };
            let mut moves = self.outputs(&target, examples);
            if inside_margin(examples, &moves) == support {
                fit = Fit { steps, ..target };
                break;
            }
            add_scaled(&mut moves, -1.0, &outputs);
            add_scaled(&mut target.coefficients, -1.0, &fit.coefficients);
            let direction = &target.coefficients;
            let norm = (dot(&fit.coefficients, direction), dot(direction, direction));
            // The first guess lies anywhere, so the first step is taken whole.
            let step =
                if steps == 1 { 1.0 } else { loss::line_search(examples, &outputs, &moves, norm) };
            add_scaled(&mut fit.coefficients, step, direction);
            add_scaled(&mut outputs, step, &moves);
            fit.bias += step * (target.bias - fit.bias);
            fit.steps = steps;
            if step < 1e-12 {
                break;
            }
        }
        self.first.get_or_init(|| fit.clone());
        fit
    }

    fn outputs(&self, fit: &Fit, examples: &[Example]) -> Vec<f64> {
        let output = |e: &Example| dot(column(&self.features, e.row), &fit.coefficients) + fit.bias;
        examples.iter().map(output).collect()
    }

    /// Solves (Z_S Z_Sᵀ + diag(1/c)) α + b 1 = y with 1ᵀα = 0; then w = Z_Sᵀ α.
    fn solve_dual(&self, gram: &DMatrix<f64>, support: &[Example]) -> Fit {
        let mut system = DMatrix::zeros(support.len(), support.len());
        for (j, entries) in system.as_mut_slice().chunks_mut(support.len()).enumerate() {
            let a = support[j].row;
            for (entry, b) in entries.iter_mut().zip(support).skip(j) {
                *entry = gram[(a.max(b.row), a.min(b.row))];
            }
            entries[j] += support[j].cost.recip();
        }
        let factor = Cholesky::new(system);
        let mut alpha = factor.solve(support.iter().map(Example::sign).collect());
        let mut bias = 0.0;
        if self.bias {
            let ones = factor.solve(vec![1.0; support.len()]);
            bias = alpha.iter().sum::<f64>() / ones.iter().sum::<f64>();
            add_scaled(&mut alpha, -bias, &ones);
        }
        let mut coefficients = vec![0.0; self.features.nrows()];
        for (example, alpha) in support.iter().zip(alpha) {
            add_scaled(&mut coefficients, alpha, column(&self.features, example.row));
        }
        Fit { coefficients, bias, steps: 0 }
    }

    /// Solves (I + Z_Sᵀ diag(c) Z_S) w = Z_Sᵀ diag(c) y, with b as one more weight, not regularised.
    fn solve_primal(&self, support: &[Example]) -> Fit {
        let width = self.features.nrows();
        let size = width + usize::from(self.bias);
        let (mut weighted, mut right) = (DMatrix::zeros(size, support.len()), vec![0.0; size]);
        for (entries, example) in weighted.as_mut_slice().chunks_mut(size).zip(support) {
            let root = example.cost.sqrt();
            add_scaled(entries, root, column(&self.features, example.row));
            entries[width..].fill(root);
            add_scaled(&mut right, root * example.sign(), entries);
        }
        let mut system = gram(&weighted);
        (0..width).for_each(|index| system[(index, index)] += 1.0);
        let mut coefficients = Cholesky::new(system).solve(right);
        let bias = coefficients.drain(width..).sum();
        Fit { coefficients, bias, steps: 0 }
    }
}

fn inside_margin(examples: &[Example], outputs: &[f64]) -> Vec<Example> {
    let inside = examples.iter().zip(outputs).filter(|(e, output)| e.sign() * **output < 1.0);
    inside.map(|(example, _)| *example).collect()
}
