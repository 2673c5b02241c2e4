//! What was measured for one condition. All of it is counts and means over many reports.

use serde::{Deserialize, Serialize};

use super::CourseError;

/// Counts at another prevalence are for this many reports.
pub const FORECAST_REPORTS: u32 = 10_000;

/// One condition's figures.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TopicFigures {
    /// How many reports had a label.
    pub labelled: u32,
    /// How many of those are positive.
    pub positive: u32,
    /// How many reports had none.
    pub unlabelled: u32,
    /// The methods, in the order of the models.
    pub methods: Vec<MethodFigures>,
    /// The terms whose log-likelihood ratio is above 0, highest first.
    pub ratios: Vec<RatioRow>,
    /// The log-likelihood rule on held-out reports, by rising threshold.
    pub ratio_cuts: Vec<Cut>,
    /// The LapSVM's scores on held-out reports, by rising threshold.
    pub score_cuts: Vec<Cut>,
    /// The learning curves.
    pub curves: Vec<LabelCurve>,
}

/// A way to judge a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Approach {
    /// A listed term, unless it is negated or asked about.
    Keywords,
    /// Any term whose log-likelihood ratio passes a threshold.
    LogLikelihood,
    /// A linear SVM.
    Svm,
    /// A linear Laplacian SVM.
    LapSvm,
    /// The SVM or the log-likelihood rule.
    Hybrid,
    /// The condition's rules.
    Rules,
}

/// How one method did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MethodFigures {
    /// The method.
    pub approach: Approach,
    /// The settings that cross-validation chose, by name.
    pub settings: Vec<(String, f64)>,
    /// Its verdicts on held-out reports.
    pub held_out: Agreement,
}

/// A confusion matrix and its rates. A share of nothing is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Agreement {
    /// Positive, and flagged.
    pub found: u32,
    /// Positive, but not flagged.
    pub missed: u32,
    /// Negative, but flagged.
    pub false_alarms: u32,
    /// Negative, and not flagged.
    pub passed: u32,
    /// The share of positive reports that are flagged.
    pub sensitivity: f32,
    /// The share of negative reports that are not.
    pub specificity: f32,
    /// The share of flagged reports that are positive.
    pub ppv: Option<f32>,
}

/// What flagging above one threshold gives.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Cut {
    /// The threshold.
    pub threshold: f32,
    /// The outcome.
    pub agreement: Agreement,
}

/// One term of the log-likelihood rule.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct RatioRow {
    /// The term, in readable form.
    pub term: String,
    /// Its ratio.
    pub ratio: f32,
    /// How many positive sentences have it.
    pub positive: u32,
    /// How many sentences have it.
    pub sentences: u32,
}

/// A LapSVM beside its SVM, as the number of labels grows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LabelCurve {
    /// Whether the graph joins sentences by label-weighted features, or whole reports by plain ones.
    pub weighted: bool,
    /// How many random samples each point is the mean of.
    pub samples: u32,
    /// The points, by rising number of labels.
    pub points: Vec<LabelPoint>,
}

/// Both machines' macro-F1 with one number of labels, each as (mean, low, high) of a 95% interval.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LabelPoint {
    /// The number of labels.
    pub labels: u32,
    /// The LapSVM's.
    pub lap_svm: (f32, f32, f32),
    /// The LapSVM's without its word vectors, if it has them.
    #[serde(default)]
    pub graph_alone: Option<(f32, f32, f32)>,
    /// The SVM's.
    pub svm: (f32, f32, f32),
    /// The p-value of a paired t-test; `None` if the differences do not vary.
    pub p: Option<f32>,
}

impl Agreement {
    /// What the same sensitivity and specificity give on [`FORECAST_REPORTS`] reports, of which the
    /// share p is positive: PPV = Se p / (Se p + (1 − Sp) (1 − p)).
    pub fn at_prevalence(&self, prevalence: f32) -> Result<Self, CourseError> {
        if !(prevalence > 0.0 && prevalence < 1.0) {
            return Err(CourseError::Prevalence);
        }
        let part = |whole: u32, share: f32| ((whole as f32 * share).round() as u32).min(whole);
        let positive = part(FORECAST_REPORTS, prevalence);
        let negative = FORECAST_REPORTS - positive;
        let (found, passed) = (part(positive, self.sensitivity), part(negative, self.specificity));
        let rightly = self.sensitivity * prevalence;
        let flagged = rightly + (1.0 - self.specificity) * (1.0 - prevalence);
        Ok(Self {
            found,
            missed: positive - found,
            false_alarms: negative - passed,
            passed,
            ppv: (flagged > 0.0).then(|| rightly / flagged),
            ..*self
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn test_with(sensitivity: f32, specificity: f32) -> Agreement {
        Agreement {
            found: 0,
            missed: 0,
            false_alarms: 0,
            passed: 0,
            sensitivity,
            specificity,
            ppv: None,
        }
    }

    #[test]
    fn a_rare_condition_makes_most_flags_false() {
        let rare = test_with(0.9, 0.91).at_prevalence(0.01).unwrap();
        assert_eq!([rare.found, rare.missed, rare.false_alarms, rare.passed], [90, 10, 891, 9009]);
        assert!((rare.ppv.unwrap() - 90.0 / 981.0).abs() < 1e-5);
        assert_eq!(test_with(0.0, 1.0).at_prevalence(0.5).unwrap().ppv, None);
        for impossible in [0.0, 1.0, -0.2, f32::NAN] {
            assert!(test_with(0.9, 0.9).at_prevalence(impossible).is_err());
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn counts_add_up_and_ppv_rises_with_prevalence(
            sensitivity in 0.01f32..=1.0, specificity in 0.0f32..0.99, low in 0.001f32..0.5,
        ) {
            let [rarer, commoner] = [low, low + 0.1]
                .map(|prevalence| test_with(sensitivity, specificity).at_prevalence(prevalence).unwrap());
            prop_assert_eq!(rarer.found + rarer.missed + rarer.false_alarms + rarer.passed, FORECAST_REPORTS);
            prop_assert!(rarer.ppv < commoner.ppv);
        }
    }
}
