//! What to fit, and the limits on it.

use std::ops::RangeInclusive;

use super::{basis, centroids};
use crate::fit::error::{check_range, check_size};
use crate::fit::{Error, Rows};

/// Newton's method holds several square matrices of this size, 0.3 GB each.
const MAX_NEWTON_SIZE: usize = 6000;
/// Half of the kernel matrix of this many rows takes 3.2 GB.
const MAX_EXACT_ROWS: usize = 40_000;
const SIGMAS: RangeInclusive<f64> = 1e-15..=1e15;

/// The form of the decision function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expansion {
    /// The linear kernel, with one weight for each column.
    Linear(Solver),
    /// The Gaussian kernel exp(−d²/2σ²), with one term for each row. It cannot be exported.
    Exact {
        /// σ.
        sigma: f64,
        /// How to minimise.
        solver: Solver,
    },
    /// The Gaussian kernel, with one term for each centroid; fitted by Newton's method.
    Centroids {
        /// σ.
        sigma: f64,
        /// The most centroids to use; `None` chooses by the number of rows.
        count: Option<usize>,
    },
}

/// How to minimise the objective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solver {
    /// Newton's method for a small exact kernel, and otherwise conjugate gradient.
    #[default]
    Auto,
    /// Newton's method, until the set of rows inside the margin repeats.
    Newton,
    /// Preconditioned conjugate gradient, until the objective stops falling.
    ConjugateGradient,
    /// The same, but stopped once under 1.5% of the unlabelled rows change sign between checks.
    EarlyStopping,
    /// The same, but stopped once the objective falls slowly. Further steps change few decisions,
    /// and their number grows with the rows.
    Rough,
}

/// The weights of the two regularisers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penalty {
    /// γ_A, above 0: the weight of the function's norm.
    pub ambient: f64,
    /// γ_I: the weight of its roughness over the graph. At 0 the machine is a supervised SVM.
    pub intrinsic: f64,
}

impl Expansion {
    /// Refuses at once what [`Svm::new`](super::Svm::new) would refuse, so that no graph is built in vain.
    pub fn check(&self, rows: &Rows) -> Result<(), Error> {
        let newton = |size| check_size("Newton's method", size, "use conjugate gradient");
        match *self {
            Self::Linear(Solver::Newton) => {
                newton((rows.width(), MAX_NEWTON_SIZE, "columns"))?;
                newton((rows.len(), basis::MAX_ENTRIES / 2 / rows.width().max(1), "such rows"))
            }
            Self::Linear(_) => Ok(()),
            Self::Exact { sigma, solver } => {
                check_range("sigma", sigma, SIGMAS)?;
                let size = (rows.len(), MAX_EXACT_ROWS, "rows");
                check_size("an exact kernel", size, "use a basis of centroids")?;
                match solver {
                    Solver::Newton => newton((rows.len(), MAX_NEWTON_SIZE, "rows")),
                    _ => Ok(()),
                }
            }
            Self::Centroids { sigma, count } => {
                check_range("sigma", sigma, SIGMAS)?;
                centroids::count(rows, count).map(drop)
            }
        }
    }
}

impl Penalty {
    /// On a logarithmic scale. γ_I matters little while it is below γ_A.
    pub(super) fn distance(&self, other: &Self) -> f64 {
        let total = |penalty: &Self| penalty.ambient + penalty.intrinsic;
        (self.ambient / other.ambient).ln().abs() + (total(self) / total(other)).ln().abs()
    }

    /// Refuses at once what [`Svm::fit`](super::Svm::fit) would refuse.
    pub fn check(&self) -> Result<(), Error> {
        check_range("gamma A", self.ambient, 1e-12..=1e9)?;
        check_range("gamma I", self.intrinsic, 0.0..=1e9)
    }
}
