//! Preconditioned conjugate gradient: Polak-Ribière with restart, and an exact line search.

use super::{Fit, Penalty, Solver, loss};
use crate::fit::dense::{add_scaled, dot};
use crate::fit::{Example, Graph};

/// The fit has converged when its last few steps lower the objective by less than this share.
const TOLERANCE: f64 = 1e-7;
const ROUGH_TOLERANCE: f64 = 1e-2;
const MAX_STEPS: usize = 5000;

/// Early stopping ends the fit when less than this share of the unlabelled rows changed sign.
const STABLE_SHARE: f64 = 0.015;
const STEPS_BETWEEN_CHECKS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Converged,
    StableSigns,
    Rough,
}

impl From<Solver> for Stop {
    fn from(solver: Solver) -> Self {
        match solver {
            Solver::EarlyStopping => Self::StableSigns,
            Solver::Rough => Self::Rough,
            Solver::Auto | Solver::Newton | Solver::ConjugateGradient => Self::Converged,
        }
    }
}

/// A function Φθ + b, or a change to one.
pub(super) struct Point {
    /// θ.
    pub coefficients: Vec<f64>,
    /// f = Φθ, at each row.
    pub values: Vec<f64>,
    /// b.
    pub bias: f64,
}

/// The derivatives of the objective by θ and by b.
pub(super) struct Gradient {
    pub coefficients: Vec<f64>,
    pub bias: f64,
}

/// The functions to search among.
pub(super) trait Space {
    /// A stand-in for the Hessian that is cheap to invert.
    type Preconditioner;

    /// It is formed anew once this share of the examples inside the margin has changed.
    const STALE_SHARE: f64;

    /// The length of θ.
    fn size(&self) -> usize;

    /// Φθ.
    fn values(&self, coefficients: &[f64]) -> Vec<f64>;

    /// The inner product whose norm γ_A weighs.
    fn inner(&self, a: &Point, b: &Point) -> f64;

    /// `support` is the examples inside the margin.
    fn preconditioner(&self, descent: &Descent, support: &[Example]) -> Self::Preconditioner;

    /// The gradient of ½ γ_A ‖f‖² + Σ slopeᵢ fᵢ + `bias_slope` b, and the same preconditioned.
    fn gradient(
        &self,
        preconditioner: &Self::Preconditioner,
        point: &Point,
        slopes: Vec<f64>,
        bias_slope: f64,
    ) -> (Gradient, Point);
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

impl Point {
    pub(super) fn new(space: &impl Space, coefficients: Vec<f64>, bias: f64) -> Self {
        Self { values: space.values(&coefficients), coefficients, bias }
    }

    fn add_scaled(&mut self, factor: f64, other: &Self) {
        add_scaled(&mut self.coefficients, factor, &other.coefficients);
        add_scaled(&mut self.values, factor, &other.values);
        self.bias += factor * other.bias;
    }

    fn outputs(&self, examples: &[Example]) -> Vec<f64> {
        examples.iter().map(|example| self.values[example.row] + self.bias).collect()
    }
}

impl Gradient {
    fn along(&self, direction: &Point) -> f64 {
        dot(&self.coefficients, &direction.coefficients) + self.bias * direction.bias
    }
}

impl Descent<'_> {
    pub(super) fn run<S: Space>(&self, space: &S, start: Option<&Fit>) -> Fit {
        let Self { examples, penalty: Penalty { ambient, .. }, .. } = *self;
        let mut point = match start {
            Some(fit) => Point::new(space, fit.coefficients.clone(), fit.bias),
            None => Point::new(space, vec![0.0; space.size()], 0.0),
        };
        let mut pull = self.pull(&point);
        let mut progress = Progress::new(self, &point);
        // The outputs for which the preconditioner was formed.
        let mut formed_at = point.outputs(examples);
        let mut preconditioner = space.preconditioner(self, &self.support(&formed_at));
        // The last direction of ascent, gradient, and gradient's preconditioned square.
        let mut last: Option<(Point, Gradient, f64)> = None;
        loop {
            let outputs = point.outputs(examples);
            let (mut slopes, mut bias_slope) = (pull.clone(), 0.0);
            let mut objective = ambient * space.inner(&point, &point) + dot(&point.values, &pull);
            for (example, &output) in examples.iter().zip(&outputs) {
                let shortfall = loss::shortfall(example, output);
                let slope = -example.cost * example.sign() * shortfall;
                slopes[example.row] += slope;
                bias_slope += slope;
                objective += example.cost * shortfall * shortfall;
            }
            if progress.is_done(objective, &point) {
                break;
            }
            if self.crossed_share(&formed_at, &outputs) > S::STALE_SHARE {
                preconditioner = space.preconditioner(self, &self.support(&outputs));
                (formed_at, last) = (outputs.clone(), None);
            }

            let (gradient, mut ascent) =
                space.gradient(&preconditioner, &point, slopes, bias_slope);
            let square = gradient.along(&ascent);
            if square <= 0.0 {
                break;
            }
            if let Some((last_ascent, last_gradient, last_square)) = &last {
                let keep = (square - last_gradient.along(&ascent)) / last_square;
                ascent.add_scaled(keep.max(0.0), last_ascent);
            }

            let ascent_pull = self.pull(&ascent);
            let form = |a: &Point| ambient * space.inner(a, &ascent) + dot(&a.values, &ascent_pull);
            let moves: Vec<f64> = ascent.outputs(examples).iter().map(|rise| -rise).collect();
            let step =
                loss::line_search(examples, &outputs, &moves, (-form(&point), form(&ascent)));
            point.add_scaled(-step, &ascent);
            add_scaled(&mut pull, -step, &ascent_pull);
            last = Some((ascent, gradient, square));
        }
        let steps = progress.objectives.len() - 1;
        Fit {
            coefficients: point.coefficients,
            bias: point.bias,
            points: None,
            steps,
            converged: steps < MAX_STEPS,
        }
    }

    /// γ_I Lᵖ f.
    fn pull(&self, point: &Point) -> Vec<f64> {
        let Some(graph) = self.graph else { return vec![0.0; point.values.len()] };
        let mut pull = graph.apply::<1>(point.values.as_chunks().0).into_flattened();
        pull.iter_mut().for_each(|value| *value *= self.penalty.intrinsic);
        pull
    }

    fn support(&self, outputs: &[f64]) -> Vec<Example> {
        let inside =
            self.examples.iter().zip(outputs).filter(|(e, o)| loss::shortfall(e, **o) > 0.0);
        inside.map(|(example, _)| *example).collect()
    }

    /// How many examples crossed the margin, relative to how many are now inside it.
    fn crossed_share(&self, before: &[f64], now: &[f64]) -> f64 {
        let (mut crossed, mut inside) = (0, 0);
        for ((example, &before), &now) in self.examples.iter().zip(before).zip(now) {
            let [was, is] = [before, now].map(|output| loss::shortfall(example, output) > 0.0);
            crossed += usize::from(was != is);
            inside += usize::from(is);
        }
        crossed as f64 / inside.max(1) as f64
    }
}

/// Decides when to stop.
struct Progress {
    objectives: Vec<f64>,
    tolerance: f64,
    /// For early stopping: the unlabelled rows, each with its sign at the last check.
    signs: Vec<(usize, Option<bool>)>,
}

impl Progress {
    fn new(descent: &Descent, point: &Point) -> Self {
        let mut signs = Vec::new();
        if descent.stop == Stop::StableSigns {
            let mut unlabelled = vec![true; point.values.len()];
            descent.examples.iter().for_each(|example| unlabelled[example.row] = false);
            signs.extend(
                (0..unlabelled.len()).filter(|&row| unlabelled[row]).map(|row| (row, None)),
            );
        }
        let tolerance = if descent.stop == Stop::Rough { ROUGH_TOLERANCE } else { TOLERANCE };
        Self { objectives: Vec::new(), tolerance, signs }
    }

    fn is_done(&mut self, objective: f64, point: &Point) -> bool {
        let steps = self.objectives.len();
        self.objectives.push(objective);
        // The slower the descent, the more steps it takes to tell that it has ended.
        let window = 3 + steps / 8;
        let fall = steps.checked_sub(window).map(|then| self.objectives[then] - objective);
        let due = steps > 0 && steps.is_multiple_of(STEPS_BETWEEN_CHECKS);
        steps == MAX_STEPS
            || fall.is_some_and(|fall| fall <= self.tolerance * objective)
            || due && self.signs_are_stable(point)
    }

    fn signs_are_stable(&mut self, point: &Point) -> bool {
        let mut changed = 0;
        for (row, sign) in &mut self.signs {
            let now = point.values[*row] + point.bias > 0.0;
            changed += usize::from(sign.replace(now) != Some(now));
        }
        (changed as f64) < STABLE_SHARE * self.signs.len() as f64
    }
}
