//! The primal Laplacian SVM (Melacci and Belkin, 2011).

mod basis;
mod centroids;
mod conjugate;
mod exact;
mod groups;
mod kernel;
mod linear;
mod loss;
mod newton;
mod settings;

use std::borrow::Cow;
use std::sync::Arc;

use crate::predict::Predictor;
use rayon::prelude::*;

use crate::fit::{Error, Example, Graph, Rows, Vectors};
use basis::Basis;
use centroids::{Centroids, Points};
use conjugate::{Descent, Stop};
use exact::KernelMatrix;
pub use groups::TEXTS_PER_CENTROID;
use linear::Weights;
use newton::Newton;
pub use settings::{Expansion, Penalty, Solver};

/// Up to this many rows, [`Solver::Auto`] fits an exact kernel by Newton's method.
const NEWTON_ROWS: usize = 2500;
/// Up to this many rows, several sets of labels are fitted at once.
const SIDE_BY_SIDE_ROWS: usize = 100_000;

/// A solution, to be read through the [`Svm`] that found it.
#[derive(Clone)]
pub struct Fit {
    coefficients: Vec<f64>,
    bias: f64,
    /// The centroids that were formed for this fit's labels.
    points: Option<Arc<Points>>,
    /// How many steps the solver took.
    pub steps: usize,
    /// False if it gave up at its limit of steps.
    pub converged: bool,
}

/// Minimises ½ [ Σᵢ cᵢ max(0, mᵢ − yᵢ (fᵢ + b))² + γ_A ‖f‖² + γ_I fᵀ Lᵖ f ] over f and b.
///
/// Nothing is divided by the number of rows. Whatever depends on neither the labels nor the
/// penalties is computed once, by [`Svm::new`].
pub struct Svm<'a> {
    rows: &'a Rows,
    graph: Option<&'a Graph>,
    bias: bool,
    engine: Engine<'a>,
}

enum Engine<'a> {
    Weights(Weights<'a>, Stop),
    Kernel(KernelMatrix, Stop),
    /// The linear kernel, for Newton's method.
    Columns(Basis),
    /// The exact kernel, for Newton's method.
    Factor(Basis),
    Centroids(Box<Centroids<'a>>),
}

impl<'a> Svm<'a> {
    /// Prepares a machine, with or without the `bias` b.
    ///
    /// `texts` gives the text that each row came from; only centroids need it. The graph may be
    /// built on other features. Both may cover just the first rows: the rest can be scored, and
    /// play no part in a fit unless they are labelled.
    pub fn new(
        rows: &'a Rows,
        texts: &'a [u32],
        graph: Option<&'a Graph>,
        expansion: Expansion,
        bias: bool,
    ) -> Result<Self, Error> {
        assert!(graph.map_or(0, Graph::len).max(texts.len()) <= rows.len(), "too few rows");
        expansion.check(rows)?;
        let engine = match expansion {
            Expansion::Linear(Solver::Newton) => Engine::Columns(Basis::of_columns(rows, graph)),
            Expansion::Linear(solver) => Engine::Weights(Weights::new(rows, None), solver.into()),
            Expansion::Exact { sigma, solver } => match (solver, rows.len()) {
                (Solver::Newton, _) | (Solver::Auto, ..=NEWTON_ROWS) => {
                    Engine::Factor(Basis::of_rows(rows, sigma, graph))
                }
                _ => Engine::Kernel(KernelMatrix::new(rows, sigma), solver.into()),
            },
            Expansion::Centroids { sigma, count } => {
                Engine::Centroids(Centroids::new(rows, texts, graph, sigma, count)?.into())
            }
        };
        Ok(Self { rows, graph, bias, engine })
    }

    /// A linear machine with a bias, in which columns with like `vectors` have like weights.
    ///
    /// f(x) = Σ_c x_c (w_c + e_c·u) and ‖f‖² = wᵀw + uᵀu, where e_c is column c's vector. It is
    /// fitted as by [`Solver::Rough`], and its predictor has one weight for each column.
    pub fn with_vectors(rows: &'a Rows, graph: Option<&'a Graph>, vectors: &'a Vectors) -> Self {
        assert!(graph.map_or(0, Graph::len) <= rows.len(), "too few rows");
        let engine = Engine::Weights(Weights::new(rows, Some(vectors)), Stop::Rough);
        Self { rows, graph, bias: true, engine }
    }

    /// Fits one set of labels.
    pub fn fit(&self, examples: &[Example], penalty: Penalty) -> Result<Fit, Error> {
        Ok(self.fit_grid(&[examples], &[penalty])?.swap_remove(0).swap_remove(0))
    }

    /// Fits each set of labels with each penalty, and returns `fits[set][penalty]`.
    ///
    /// This is much faster than separate fits. No fit depends on another set's labels.
    pub fn fit_grid<S: AsRef<[Example]>>(
        &self,
        sets: &[S],
        grid: &[Penalty],
    ) -> Result<Vec<Vec<Fit>>, Error> {
        let sets: Vec<&[Example]> = sets.iter().map(S::as_ref).collect();
        // With one class, a bias alone would fit it.
        let check = if self.bias { Example::check } else { Example::check_costs };
        sets.iter().try_for_each(|examples| check(examples))?;
        grid.iter().try_for_each(Penalty::check)?;
        let descent = |examples, penalty: Penalty, stop| {
            let graph = self.graph.filter(|_| penalty.intrinsic > 0.0);
            Descent { examples, graph, penalty, bias: self.bias, stop }
        };
        let fit_set = |&examples| match &self.engine {
            Engine::Weights(weights, stop) => {
                along(grid, |penalty, start| weights.fit(descent(examples, penalty, *stop), start))
            }
            Engine::Kernel(kernel, stop) => {
                along(grid, |penalty, start| descent(examples, penalty, *stop).run(kernel, start))
            }
            Engine::Columns(basis) | Engine::Factor(basis) => {
                let mut newton = Newton::new(basis, examples, self.bias);
                along(grid, |penalty, start| newton.fit(penalty, start))
            }
            Engine::Centroids(centroids) => {
                let (points, basis) = centroids.basis_for(examples);
                let mut newton = Newton::new(&basis, examples, self.bias);
                along(grid, |penalty, start| Fit {
                    points: Some(points.clone()),
                    ..newton.fit(penalty, start)
                })
            }
        };
        // Each set in progress holds its own matrices, so large problems take turns.
        let alone = match &self.engine {
            Engine::Columns(basis) | Engine::Factor(basis) => basis.size() > NEWTON_ROWS,
            _ => self.rows.len() > SIDE_BY_SIDE_ROWS,
        };
        if alone {
            return Ok(sets.iter().map(fit_set).collect());
        }
        Ok(sets.par_iter().with_max_len(1).map(fit_set).collect())
    }

    /// The decision values f + b of the given rows.
    pub fn decisions(&self, fit: &Fit, rows: &[usize]) -> Vec<f64> {
        let each = |value: &(dyn Fn(usize) -> f64 + Sync)| {
            rows.par_iter().with_min_len(64).map(|&row| value(row) + fit.bias).collect()
        };
        match &self.engine {
            Engine::Weights(..) | Engine::Columns(_) => {
                let weights = self.weights(fit);
                each(&|row| self.rows.dot(row, &weights))
            }
            Engine::Kernel(kernel, _) => {
                let values = kernel.times(&fit.coefficients);
                each(&|row| values[row])
            }
            Engine::Factor(basis) => each(&|row| basis.value(&fit.coefficients, row)),
            Engine::Centroids(centroids) => each(&|row| centroids.value(fit, row)),
        }
    }

    /// The fit as a predictor of unscaled binary rows.
    pub fn predictor(&self, fit: &Fit) -> Result<Predictor, Error> {
        let scales = self.rows.scales().ok_or(Error::NotExportable("its rows are not binary"))?;
        match &self.engine {
            Engine::Weights(..) | Engine::Columns(_) => {
                Ok(Predictor::Linear(linear::export(&self.weights(fit), fit.bias, scales)))
            }
            Engine::Centroids(centroids) => Ok(Predictor::Gaussian(centroids.export(fit, scales))),
            Engine::Kernel(..) | Engine::Factor(_) => {
                Err(Error::NotExportable("an exact kernel holds every training row; use centroids"))
            }
        }
    }

    /// A linear fit's weight for each column.
    fn weights<'f>(&self, fit: &'f Fit) -> Cow<'f, [f64]> {
        match &self.engine {
            Engine::Weights(weights, _) => weights.folded(&fit.coefficients),
            _ => Cow::Borrowed(&fit.coefficients),
        }
    }
}

/// Fits each penalty in turn, starting from the fit of the nearest one before it.
fn along(grid: &[Penalty], mut fit: impl FnMut(Penalty, Option<&Fit>) -> Fit) -> Vec<Fit> {
    let mut fits = Vec::with_capacity(grid.len());
    for penalty in grid {
        let done = grid.iter().zip(&fits).rev();
        let nearest = done.min_by(|a, b| penalty.distance(a.0).total_cmp(&penalty.distance(b.0)));
        fits.push(fit(*penalty, nearest.map(|(_, fit)| fit)));
    }
    fits
}
