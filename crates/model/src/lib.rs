//! Turns a report into verdicts with evidence.
//!
//! A [`Condition`] is data: organs and rules. The [`Featuriser`] applies them to a document and
//! describes each sentence by binary features, for the trainer and for the [`Screener`] alike.

mod assess;
mod card;
mod cases;
mod caution;
mod column_set;
mod condition;
mod coverage;
mod facts;
mod feature;
mod featuriser;
mod file;
mod history;
mod limits;
mod model;
mod outcome;
mod reading;
mod reason;
mod rule;
mod scorer;
mod screener;
mod trace;
pub mod tutorial;
mod working;

pub use card::{Adapted, Card, Scores, TrainingData};
pub use cases::{Case, shipped_cases};
pub use condition::{Condition, ConditionError};
pub use feature::{Feature, FeatureKey, FeatureKind, Term};
pub use featuriser::Featuriser;
pub use file::{FILE_LIMIT, FORMAT, FileError, ModelError};
pub use history::{History, STRUCTURAL_COLUMNS, Tally};
pub use limits::CONDITION_LIMIT;
pub use model::{Calibration, Model, bundled, bundled_with};
pub use outcome::*;
pub use reading::Reading;
pub use rule::{Effect, Rule};
pub use scorer::{Classifier, Decision, Scorer, SentenceDecision, Voter, union};
pub use screener::{Past, ReportText, Screener};
pub use trace::{FeatureTrace, SentenceTrace, Sum, Trace};
