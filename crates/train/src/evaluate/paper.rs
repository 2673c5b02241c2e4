//! The comparisons that the two papers made.

use radsift_model::Condition;

use super::{CurveKind, Protocol};
use crate::{Corpus, Learner, Method};

const GARLA: &str = "gaussian-lapsvm+report+plain";

/// A paper's methods and cross-validation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// Garla, Taylor and Brandt 2013: rules, SVMs and a LapSVM on one vector for each report.
    Garla,
    /// Martinez et al. 2015: sentences, then reports, then patients.
    Martinez,
}

impl Paper {
    /// Its cross-validation.
    pub fn protocol(self) -> Protocol {
        match self {
            Self::Garla => Protocol { folds: 4, repeats: 5 },
            Self::Martinez => Protocol { folds: 10, repeats: 1 },
        }
    }

    /// Those of its learning curves that `corpus` allows, each with its method.
    pub fn curves(self, corpus: &Corpus) -> Vec<(CurveKind, Method)> {
        let kinds: &[CurveKind] = match self {
            Self::Garla if corpus.items.len() > corpus.labelled.len() => {
                &[CurveKind::Labels, CurveKind::Unlabelled]
            }
            Self::Garla => &[CurveKind::Labels],
            Self::Martinez => &[],
        };
        kinds.iter().map(|&kind| (kind, parse(GARLA))).collect()
    }

    /// Its methods, less any rule that `condition` lacks, and then radsift's default.
    pub fn methods(self, condition: &Condition) -> Vec<Method> {
        let names = match self {
            Self::Garla => ["rules", "svm+report+plain", "gaussian-svm+report+plain", GARLA]
                .map(String::from)
                .into(),
            Self::Martinez => martinez(),
        };
        let usable = |method: &Method| match method.learner {
            Learner::Rules => !condition.rule.is_empty(),
            Learner::Keywords => !condition.keywords.is_empty(),
            _ => true,
        };
        let methods = names.iter().map(|name| parse(name));
        methods.filter(usable).chain([Method::default()]).collect()
    }
}

fn parse(name: &str) -> Method {
    name.parse().expect("a study's methods are tested")
}

fn martinez() -> Vec<String> {
    const BAGS: [&str; 3] = ["words", "phrases", "concepts"];
    const LEARNERS: [&str; 4] = ["svm+plain", "naive-bayes", "bayes-net", "forest"];
    let mut names = vec!["keywords".to_owned()];
    names.extend(BAGS.map(|bag| format!("log-likelihood+{bag}")));
    for learner in LEARNERS {
        names.extend(
            BAGS.into_iter()
                .flat_map(|bag| ["", "+cfs"].map(|cfs| format!("{learner}+{bag}{cfs}"))),
        );
    }
    names.extend(["hybrid", "balanced"].map(|modifier| format!("svm+plain+words+{modifier}")));
    names.push("log-likelihood+report+words".to_owned());
    for level in ["report", "structural"] {
        names.extend(LEARNERS.map(|learner| format!("{learner}+{level}+words")));
    }
    names.extend(["top-3", "all-in"].map(|ensemble| format!("{ensemble}+words")));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_study_leaves_out_the_rules_that_a_condition_lacks() {
        for (study, all) in [(Paper::Garla, 5), (Paper::Martinez, 42)] {
            assert_eq!(study.methods(&Condition::named("liver")).len(), all);
            assert_eq!(study.methods(&Condition::named("effusion")).len(), all - 1);
        }
    }
}
