//! From sentences' features to a decision on the report. Training and screening both run this.

use radsift_ml::predict::{Invalid, Predictor};
use radsift_text::Region;
use serde::{Deserialize, Serialize};

use crate::Label;
use crate::history::{History, STRUCTURAL_COLUMNS, Tally};

/// A predictor with its threshold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    /// Gives a row's decision value.
    pub predictor: Predictor,
    /// Values above this are positive.
    pub threshold: f32,
}

/// One way in which a report can be flagged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Voter {
    /// Any sentence is positive.
    Conservative,
    /// More sentences are positive than negative.
    Balanced,
    /// A classifier of all the sentences' features together says so.
    Bag(Classifier),
    /// A classifier of the sentence counts, in this report and the patient's earlier ones, says so.
    Structural(Classifier),
}

/// The learnt part of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scorer {
    /// A sentence is positive if any of these says so.
    pub positive: Vec<Classifier>,
    /// Says whether any other sentence is an important negative.
    pub negative: Option<Classifier>,
    /// A report is flagged if any of these says so.
    pub voters: Vec<Voter>,
}

/// What a [`Scorer`] makes of one report. A *margin* is a decision value less its threshold.
#[derive(Clone, Debug)]
pub struct Decision<'a> {
    /// The highest of the voters' margins: above 0 flags. It is −∞ if no sentence was judged.
    pub margin: f32,
    /// The voter that gave it.
    pub voter: Option<&'a Voter>,
    /// One for each sentence.
    pub sentences: Vec<SentenceDecision>,
    /// What later reports of the patient may draw on.
    pub tally: Tally,
}

/// What a [`Scorer`] makes of one sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SentenceDecision {
    /// The highest margin of the positive classifiers.
    pub margin: f32,
    /// Which way the sentence points, if either.
    pub label: Option<Label>,
}

impl Classifier {
    /// The row's decision value less the threshold.
    pub fn margin(&self, row: &[u32]) -> f32 {
        self.predictor.decision(row) - self.threshold
    }

    fn validate(&self, columns: usize) -> Result<(), Invalid> {
        let finite = self.threshold.is_finite().then_some(());
        finite.ok_or(Invalid::Number(self.threshold)).and(self.predictor.validate(columns))
    }
}

impl Scorer {
    /// Decides on a report, given the row of each of its candidate sentences.
    pub fn decide<R: AsRef<[u32]>>(
        &self,
        rows: &[R],
        regions: &[Region],
        history: &History,
    ) -> Decision<'_> {
        let sentences: Vec<_> = rows.iter().map(|row| self.judge(row.as_ref())).collect();
        let tally = Tally::new(regions, sentences.iter().map(|sentence| sentence.label));
        let vote = |voter: &Voter| match voter {
            Voter::Conservative => {
                sentences.iter().map(|s| s.margin).fold(f32::NEG_INFINITY, f32::max)
            }
            Voter::Balanced => tally.positive as f32 - tally.negative as f32 - 0.5,
            Voter::Bag(classifier) => classifier.margin(&union(rows)),
            Voter::Structural(classifier) => classifier.margin(&history.row(&tally)),
        };
        // With no sentence to show, there is nothing to flag.
        let voters = self.voters.iter().filter(|_| !rows.is_empty());
        let votes = voters.map(|voter| (vote(voter), Some(voter)));
        let (margin, voter) = votes.fold((f32::NEG_INFINITY, None), higher);
        Decision { margin, voter, sentences, tally }
    }

    /// Whether a verdict can depend on the patient's earlier reports.
    pub fn uses_history(&self) -> bool {
        self.voters.iter().any(|voter| matches!(voter, Voter::Structural(_)))
    }

    /// The highest margin that a positive classifier gives `row`, and that classifier.
    pub(crate) fn strongest(&self, row: &[u32]) -> (f32, Option<&Classifier>) {
        let margins =
            self.positive.iter().map(|classifier| (classifier.margin(row), Some(classifier)));
        margins.fold((f32::NEG_INFINITY, None), higher)
    }

    fn judge(&self, row: &[u32]) -> SentenceDecision {
        let margin = self.strongest(row).0;
        let against = || self.negative.as_ref().is_some_and(|negative| negative.margin(row) > 0.0);
        let label =
            if margin > 0.0 { Some(Label::Positive) } else { against().then_some(Label::Negative) };
        SentenceDecision { margin, label }
    }

    /// Checks a scorer read from a file against its number of terms.
    pub(crate) fn validate(&self, columns: usize) -> Result<(), Invalid> {
        if self.voters.is_empty() {
            return Err(Invalid::Structure("voters"));
        }
        let mut sentence = self.positive.iter().chain(&self.negative);
        sentence.try_for_each(|classifier| classifier.validate(columns))?;
        self.voters.iter().try_for_each(|voter| match voter {
            Voter::Conservative | Voter::Balanced => Ok(()),
            Voter::Bag(classifier) => classifier.validate(columns),
            Voter::Structural(classifier) => classifier.validate(STRUCTURAL_COLUMNS),
        })
    }
}

/// The row that has every column of `rows`.
pub fn union<R: AsRef<[u32]>>(rows: &[R]) -> Vec<u32> {
    let mut columns: Vec<u32> = rows.iter().flat_map(R::as_ref).copied().collect();
    columns.sort_unstable();
    columns.dedup();
    columns
}

fn higher<T>(best: (f32, T), next: (f32, T)) -> (f32, T) {
    if next.0 > best.0 { next } else { best }
}
