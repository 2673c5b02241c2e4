//! `radsift train`, `evaluate`, `suggest` and `teach`, and the flags that they share.

mod corpus;
pub mod evaluate;
pub mod suggest;
pub mod teach;
pub mod train;
mod words;

use radsift_model::Condition;
use radsift_train::{Aim, Options};

use self::corpus::CorpusArgs;
use self::words::LeftOutArgs;

const METHODS: &str = "\
A method is a learner and any modifiers, joined by +:
  Learners   lapsvm, svm, gaussian-lapsvm, gaussian-svm, naive-bayes, bayes-net, forest,
             rules, keywords, log-likelihood, and the ensembles top-K and all-in
  Level      conservative (any positive sentence flags; the default), balanced, report, structural
  Features   words, phrases, concepts [default: all, with the rules' readings]
  Others     cfs (feature selection), hybrid (or the log-likelihood rule), plain (no label weights),
             graph (no word vectors)";

/// What training aims for.
#[derive(clap::Args)]
struct TuningArgs {
    /// The recall that the threshold aims for, or 0 for the best macro-F1 [default: 0, but a
    /// condition with rules flags from a score of about 0.05]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    recall: Option<f64>,

    /// The seed of the folds and of every other random choice
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a number from 0 to 1, such as 0.95")
}

impl TuningArgs {
    fn options(&self, condition: &Condition) -> Options {
        let usual = Options::new(condition);
        Options {
            aim: match self.recall {
                None => usual.aim,
                Some(0.0) => Aim::MacroF1,
                Some(recall) => Aim::Recall(recall),
            },
            seed: self.seed,
            ..usual
        }
    }
}
