//! The ways to learn a condition, and their names.

use std::fmt;
use std::str::FromStr;

/// A learner and its modifiers, written as in `forest+words+cfs+hybrid`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Method {
    /// What learns.
    pub learner: Learner,
    /// What it judges, and how that decides the report.
    pub level: Level,
    /// Which features it sees.
    pub bags: Bags,
    /// Whether correlation-based feature selection comes first.
    pub cfs: bool,
    /// Whether the log-likelihood rule may flag as well.
    pub hybrid: bool,
    /// Whether an SVM sees its features unweighted, as in the papers.
    pub plain: bool,
    /// Whether a linear LapSVM does without word vectors.
    pub graph_alone: bool,
}

/// What learns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Learner {
    /// A linear Laplacian SVM, with word vectors.
    #[default]
    LapSvm,
    /// A linear SVM.
    Svm,
    /// A Laplacian SVM with a Gaussian kernel.
    GaussianLapSvm,
    /// An SVM with a Gaussian kernel.
    GaussianSvm,
    /// Bernoulli naive Bayes.
    NaiveBayes,
    /// A Bayesian network, its structure found by K2.
    BayesNet,
    /// A random forest.
    Forest,
    /// The condition's conjunctive rules alone.
    Rules,
    /// The condition's keywords, unless negated or asked about.
    Keywords,
    /// Any feature whose log-likelihood ratio passes a threshold.
    LogLikelihood,
    /// Any of this many report classifiers: those with the best cross-validated scores.
    Top(usize),
    /// Any of all the report classifiers.
    AllIn,
}

/// What a learner judges, and how that decides the report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Sentences; any positive one flags.
    #[default]
    Conservative,
    /// Sentences; more positive than negative ones flag.
    Balanced,
    /// One vector for the report.
    Report,
    /// Counts of an SVM's positive and negative sentences, here and in earlier reports.
    Structural,
}

/// The kinds of feature to keep. Naming none keeps all, and the rules' readings too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bags {
    /// Single words.
    pub words: bool,
    /// Phrases.
    pub phrases: bool,
    /// The vocabulary's concepts.
    pub concepts: bool,
}

const LEARNERS: [(&str, Learner); 11] = [
    ("lapsvm", Learner::LapSvm),
    ("svm", Learner::Svm),
    ("gaussian-lapsvm", Learner::GaussianLapSvm),
    ("gaussian-svm", Learner::GaussianSvm),
    ("naive-bayes", Learner::NaiveBayes),
    ("bayes-net", Learner::BayesNet),
    ("forest", Learner::Forest),
    ("rules", Learner::Rules),
    ("keywords", Learner::Keywords),
    ("log-likelihood", Learner::LogLikelihood),
    ("all-in", Learner::AllIn),
];

const LEVELS: [(&str, Level); 4] = [
    ("conservative", Level::Conservative),
    ("balanced", Level::Balanced),
    ("report", Level::Report),
    ("structural", Level::Structural),
];

/// Why a method's name was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadMethod {
    /// The first word is no learner.
    #[error("`{0}` is not a method; use top-K (such as top-3) or one of {names}", names = LEARNERS.map(|learner| learner.0).join(", "))]
    Learner(String),
    /// A later word is no modifier.
    #[error(
        "`{0}` is not a modifier; use conservative, balanced, report, structural, words, phrases, concepts, cfs, hybrid, plain or graph"
    )]
    Modifier(String),
    /// A modifier has no meaning with the words before it.
    #[error("`{modifier}` does not apply to `{method}`")]
    Misfit {
        /// The modifier.
        modifier: String,
        /// The words before it.
        method: String,
    },
}

impl Learner {
    pub(crate) fn is_svm(self) -> bool {
        matches!(self, Self::LapSvm | Self::Svm | Self::GaussianLapSvm | Self::GaussianSvm)
    }

    /// Whether it is a statistical learner, as opposed to a rule or an ensemble.
    fn is_statistical(self) -> bool {
        self.is_svm() || matches!(self, Self::NaiveBayes | Self::BayesNet | Self::Forest)
    }
}

impl Method {
    /// The learner with no modifiers.
    pub fn of(learner: Learner) -> Self {
        Self { learner, ..Self::default() }
    }

    /// The same method with no graph and no word vectors: what a LapSVM has to beat.
    pub fn supervised(self) -> Self {
        let learner = match self.learner {
            Learner::LapSvm => Learner::Svm,
            Learner::GaussianLapSvm => Learner::GaussianSvm,
            other => other,
        };
        Self { learner, graph_alone: false, ..self }
    }

    /// Whether it learns word vectors from unlabelled reports. The papers' own variants do not.
    pub(crate) fn has_vectors(self) -> bool {
        self.learner == Learner::LapSvm && !self.plain && !self.graph_alone
    }

    fn modify(&mut self, modifier: &str) -> Result<(), BadMethod> {
        let method = self.to_string();
        let statistical = self.learner.is_statistical();
        let chooses_features = !matches!(self.learner, Learner::Rules | Learner::Keywords);
        let turn_on = |switch: &mut bool, applies: bool| {
            *switch = true;
            applies
        };
        let applies = match modifier {
            "words" => turn_on(&mut self.bags.words, chooses_features),
            "phrases" => turn_on(&mut self.bags.phrases, chooses_features),
            "concepts" => turn_on(&mut self.bags.concepts, chooses_features),
            "cfs" => turn_on(&mut self.cfs, statistical),
            "hybrid" => turn_on(&mut self.hybrid, statistical),
            "plain" => turn_on(&mut self.plain, self.learner.is_svm()),
            "graph" => turn_on(&mut self.graph_alone, self.learner == Learner::LapSvm),
            _ => {
                let level = LEVELS.iter().find(|level| level.0 == modifier);
                let level = level.ok_or_else(|| BadMethod::Modifier(modifier.to_owned()))?.1;
                let first = std::mem::replace(&mut self.level, level) == Level::default();
                first
                    && match self.learner {
                        Learner::Top(_) | Learner::AllIn => false,
                        Learner::Rules | Learner::Keywords => {
                            matches!(level, Level::Conservative | Level::Balanced)
                        }
                        Learner::LogLikelihood => level != Level::Structural,
                        _ => true,
                    }
            }
        };
        applies.then_some(()).ok_or(BadMethod::Misfit { modifier: modifier.to_owned(), method })
    }
}

impl FromStr for Method {
    type Err = BadMethod;

    fn from_str(name: &str) -> Result<Self, BadMethod> {
        let name = name.to_lowercase().replace('_', "-");
        let mut words = name.split('+').map(str::trim);
        let first = words.next().unwrap_or_default();
        let top = || first.strip_prefix("top-")?.parse().ok().filter(|&k| k > 0).map(Learner::Top);
        let learner = LEARNERS.iter().find(|known| known.0 == first).map(|known| known.1);
        let mut method = Self::of(learner.or_else(top).ok_or(BadMethod::Learner(first.into()))?);
        words.try_for_each(|modifier| method.modify(modifier))?;
        Ok(method)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Learner::Top(k) = self.learner {
            write!(out, "top-{k}")?;
        }
        let learner = LEARNERS.iter().filter(|known| known.1 == self.learner);
        learner.into_iter().try_for_each(|known| out.write_str(known.0))?;
        let levels = LEVELS[1..].iter().map(|&(name, level)| (name, level == self.level));
        let switches = [
            ("words", self.bags.words),
            ("phrases", self.bags.phrases),
            ("concepts", self.bags.concepts),
            ("cfs", self.cfs),
            ("hybrid", self.hybrid),
            ("plain", self.plain),
            ("graph", self.graph_alone),
        ];
        levels.chain(switches).filter(|word| word.1).try_for_each(|word| write!(out, "+{}", word.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_order_and_written_in_one() {
        let method: Method = "Naive_Bayes + hybrid+words+report".parse().unwrap();
        assert_eq!(method.to_string(), "naive-bayes+report+words+hybrid");
        for name in LEARNERS.map(|learner| learner.0).into_iter().chain(["top-3+concepts"]) {
            assert_eq!(name.parse::<Method>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_wrong_name_is_explained() {
        let message = |name: &str| name.parse::<Method>().unwrap_err().to_string();
        assert!(message("svn").contains("lapsvm, svm"));
        assert!(message("top-0").contains("not a method"));
        assert!(message("svm+wrods").contains("not a modifier"));
        assert_eq!(message("rules+cfs"), "`cfs` does not apply to `rules`");
        assert_eq!(message("svm+report+balanced"), "`balanced` does not apply to `svm+report`");
    }
}
