//! Preconditioned conjugate gradient: Polak-Ribière with restart, and an exact line search.

use super::{Fit, Penalty, Solver, loss};
use crate::dense::{add_scaled, dot};
use crate::{Example, Graph};

/// The fit has converged when `WINDOW` steps lower the objective by less than this share of it.
const TOLERANCE: f64 = 1e-7;
const WINDOW: usize = 10;
const MAX_STEPS: usize = 20_000;

/// Early stopping ends the fit when less than this share of the unlabelled rows changed sign.
const STABLE_SHARE: f64 = 0.015;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Converged,
    StableSigns,
}

impl From<Solver> for Stop {
    fn from(solver: Solver) -> Self {
        if solver == Solver::EarlyStopping { Self::StableSigns } else { Self::Converged }
    }
}

/// A function f = Φθ: its coefficients θ, and its value at each row.
pub(super) struct Function {
    pub coefficients: Vec<f64>,
    pub values: Vec<f64>,
}

/// The functions to search among.
pub(super) trait Space {
    /// The function with these coefficients, or else the zero function.
    fn function(&self, coefficients: Option<&[f64]>) -> Function;

    /// The inner product whose norm γ_A weighs.
    fn inner(&self, a: &Function, b: &Function) -> f64;

    /// The gradient of ½ γ_A ‖f‖² + Σ slopeᵢ fᵢ by θ, and that gradient preconditioned.
    fn gradient(&self, f: &Function, ambient: f64, slopes: &[f64]) -> (Vec<f64>, Function);
}

/// One minimisation.
#[derive(Clone, Copy)]
pub(super) struct Descent<'a> {
    pub examples: &'a [Example],
    pub graph: Option<&'a Graph>,
    pub penalty: Penalty,
    pub bias: bool,
    pub stop: Stop,
}

/// A function with a bias: a point, a gradient or a direction.
struct Point {
    f: Function,
    bias: f64,
}

impl Point {
    fn add_scaled(&mut self, factor: f64, other: &Self) {
        add_scaled(&mut self.f.coefficients, factor, &other.f.coefficients);
        add_scaled(&mut self.f.values, factor, &other.f.values);
        self.bias += factor * other.bias;
    }

    fn outputs(&self, examples: &[Example]) -> Vec<f64> {
        examples.iter().map(|example| self.f.values[example.row] + self.bias).collect()
    }
}

impl Descent<'_> {
    pub(super) fn run(&self, space: &impl Space, start: Option<&Fit>) -> Fit {
        let Self { examples, penalty: Penalty { ambient, .. }, .. } = *self;
        let f = space.function(start.map(|fit| &fit.coefficients[..]));
        let mut point = Point { f, bias: start.map_or(0.0, |fit| fit.bias) };
        let mut pull = self.pull(&point.f);
        let total_cost: f64 = examples.iter().map(|example| example.cost).sum();
        let mut progress = Progress::new(self, &point);
        // The last direction of ascent, gradient, and gradient's preconditioned square.
        let mut last: Option<(Point, (Vec<f64>, f64), f64)> = None;
        loop {
            let outputs = point.outputs(examples);
            let (mut slopes, mut bias_slope) = (pull.clone(), 0.0);
            let mut objective =
                ambient * space.inner(&point.f, &point.f) + dot(&point.f.values, &pull);
            for (example, &output) in examples.iter().zip(&outputs) {
                let slope = loss::slope(example, output);
                slopes[example.row] += slope;
                bias_slope += if self.bias { slope } else { 0.0 };
                objective += slope * slope / example.cost;
            }
            if progress.is_done(objective, &point) {
                break;
            }

            let (gradient, f) = space.gradient(&point.f, ambient, &slopes);
            let mut ascent = Point { f, bias: bias_slope / total_cost };
            let along = |(gradient, bias): &(Vec<f64>, f64)| {
                dot(gradient, &ascent.f.coefficients) + bias * ascent.bias
            };
            let gradient = (gradient, bias_slope);
            let square = along(&gradient);
            if square <= 0.0 {
                break;
            }
            if let Some((last_ascent, last_gradient, last_square)) = &last {
                let keep = (square - along(last_gradient)) / last_square;
                ascent.add_scaled(keep.max(0.0), last_ascent);
            }

            let ascent_pull = self.pull(&ascent.f);
            let form =
                |f: &Function| ambient * space.inner(f, &ascent.f) + dot(&f.values, &ascent_pull);
            let moves: Vec<f64> = ascent.outputs(examples).iter().map(|rise| -rise).collect();
            let step =
                loss::line_search(examples, &outputs, &moves, (-form(&point.f), form(&ascent.f)));
            point.add_scaled(-step, &ascent);
            add_scaled(&mut pull, -step, &ascent_pull);
            last = Some((ascent, gradient, square));
        }
        let steps = progress.objectives.len() - 1;
        Fit { coefficients: point.f.coefficients, bias: point.bias, steps }
    }

    /// γ_I Lᵖ f.
    fn pull(&self, f: &Function) -> Vec<f64> {
        let Some(graph) = self.graph else { return vec![0.0; f.values.len()] };
        let mut pull = graph.apply::<1>(f.values.as_chunks().0).into_flattened();
        pull.iter_mut().for_each(|value| *value *= self.penalty.intrinsic);
        pull
    }
}

/// Decides when to stop.
struct Progress {
    objectives: Vec<f64>,
    /// For early stopping: the unlabelled rows, each with its sign at the last check.
    signs: Vec<(usize, Option<bool>)>,
}

impl Progress {
    fn new(descent: &Descent, point: &Point) -> Self {
        let mut signs = Vec::new();
        if descent.stop == Stop::StableSigns {
            let mut unlabelled = vec![true; point.f.values.len()];
            descent.examples.iter().for_each(|example| unlabelled[example.row] = false);
            signs.extend(
                (0..unlabelled.len()).filter(|&row| unlabelled[row]).map(|row| (row, None)),
            );
        }
        Self { objectives: Vec::new(), signs }
    }

    fn is_done(&mut self, objective: f64, point: &Point) -> bool {
        let steps = self.objectives.len();
        self.objectives.push(objective);
        let fall = steps.checked_sub(WINDOW).map(|then| self.objectives[then] - objective);
        // Signs are checked every √n / 2 steps, as Melacci and Belkin do.
        let due = steps > 0 && steps.is_multiple_of(point.f.values.len().isqrt().div_ceil(2));
        steps == MAX_STEPS
            || fall.is_some_and(|fall| fall <= TOLERANCE * objective)
            || due && self.signs_are_stable(point)
    }

    fn signs_are_stable(&mut self, point: &Point) -> bool {
        let mut changed = 0;
        for (row, sign) in &mut self.signs {
            let now = point.f.values[*row] + point.bias > 0.0;
            changed += usize::from(sign.replace(now) != Some(now));
        }
        (changed as f64) < STABLE_SHARE * self.signs.len() as f64
    }
}
