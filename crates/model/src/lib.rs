//! Turns a report into verdicts with evidence.
//!
//! A [`Condition`] is data: organs and rules. The [`Featuriser`] applies them to a document and
//! describes each sentence by binary features, for the trainer and for the [`Screener`] alike.

mod condition;
mod coverage;
mod feature;
mod featuriser;
mod model;
mod outcome;
mod reading;
mod rule;
mod screener;

pub use condition::{Condition, ConditionError};
pub use feature::{Feature, FeatureKey, FeatureKind, Term};
pub use featuriser::Featuriser;
pub use model::{Card, Model, ModelError, Scorer, bundled};
pub use outcome::*;
pub use reading::Reading;
pub use rule::{Effect, Rule};
pub use screener::Screener;
