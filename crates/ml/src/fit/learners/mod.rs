//! Every learner behind one interface.

mod bayes;
mod forest;
mod selection;
mod table;

use crate::predict::Predictor;

use crate::fit::{Error, Example, Expansion, Graph, Penalty, Rows, Svm};
pub use bayes::{BayesianNetwork, NaiveBayes};
pub use forest::{RandomForest, TEXTS_PER_LEAF};
pub use selection::select_features;

/// What a learner learns from.
#[derive(Clone, Copy, Debug)]
pub struct Training<'a> {
    /// Binary rows. Only an SVM heeds the size of a column's scale; for all, 0 drops the column.
    pub rows: &'a Rows,
    /// The text that each row came from.
    pub texts: &'a [u32],
    /// The labelled rows.
    pub examples: &'a [Example],
    /// The graph through which an SVM learns from unlabelled rows.
    pub graph: Option<&'a Graph>,
}

/// A way to turn labelled rows into a classifier.
pub trait Learner: Sync {
    /// Learns a classifier of unscaled binary rows.
    fn learn(&self, training: &Training) -> Result<Predictor, Error>;
}

/// One fit of an [`Svm`] with a bias: a LapSVM if there is a graph and γ_I is above 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SvmLearner {
    /// The form of the decision function.
    pub expansion: Expansion,
    /// γ_A and γ_I.
    pub penalty: Penalty,
}

impl Learner for SvmLearner {
    fn learn(&self, training: &Training) -> Result<Predictor, Error> {
        let graph = training.graph.filter(|_| self.penalty.intrinsic > 0.0);
        let svm = Svm::new(training.rows, training.texts, graph, self.expansion, true)?;
        svm.predictor(&svm.fit(training.examples, self.penalty)?)
    }
}
