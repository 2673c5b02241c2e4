//! The least change to a model's weights that follows some labels.

use radsift_ml::fit::{Example, Expansion, Penalty, Rows, Solver, Svm};
use radsift_model::{FeatureKind, Label, Term};

use crate::corpus::Columns;
use crate::split::Split;
use crate::{Corpus, Error, Learner, Method};

/// How far past the threshold, in log odds, a sentence that decides a verdict should lie.
const CLEARANCE: f64 = 0.5;
/// A sentence that is further than this on its right side may come nearer at no cost.
const SAFE: f64 = 6.0;
/// The cost of going against a label, where the drift of any other sentence costs 1.
const LABEL_COST: f64 = 300.0;
/// The cost of losing the flag of a report with no label.
const FLAG_COST: f64 = 10.0;
/// How much more a flag weighs than its absence.
const COST_OF_A_MISS: f64 = 3.0;
/// γ_A.
const RESTRAINT: f64 = 1.0;

/// A corpus with a model's margin on each of its sentences.
pub(super) struct Judged<'a> {
    pub corpus: &'a Corpus,
    pub margins: &'a [f32],
    /// The rise in log odds for each unit of margin.
    pub slope: f64,
}

/// What one sentence's margin should be.
struct Wish<'a> {
    terms: &'a [u32],
    positive: bool,
    /// How far it should move towards its side, in log odds; if negative, how far it may move away.
    gain: f64,
    cost: f64,
    /// Whether it lies on the wrong side now.
    is_correction: bool,
}

impl Judged<'_> {
    /// A report's margin after a `change` to the weights of the corpus's terms, which may be empty.
    pub fn margin(&self, report: usize, change: &[f32]) -> f32 {
        let rise =
            |terms: &[u32]| terms.iter().filter_map(|&t| change.get(t as usize)).sum::<f32>();
        let sentences = self.corpus.sentences(report).iter().zip(self.of(report));
        sentences.map(|(terms, margin)| margin + rise(terms)).fold(f32::NEG_INFINITY, f32::max)
    }

    /// The change to each of the corpus's terms.
    ///
    /// A correction that cannot be followed, as when its sentence has the other label elsewhere, is
    /// given up, so that the attempt costs nothing on other reports.
    pub fn change(&self, split: &Split) -> Result<Vec<f32>, Error> {
        let allowed = Columns::choose(self.corpus, split, Method::of(Learner::Svm))?;
        let is_wrong =
            |(report, label), change: &[f32]| (self.margin(report, change) > 0.0) != label;
        let (mut corrections, confirmed): (Vec<(usize, bool)>, Vec<_>) =
            split.labelled.iter().partition(|&&report| is_wrong(report, &[]));
        loop {
            let labelled = corrections.iter().chain(&confirmed).copied();
            let change = self.solve(&self.wishes(labelled, &split.unlabelled), &allowed)?;
            let mut failed: Vec<_> =
                corrections.extract_if(.., |&mut report| is_wrong(report, &change)).collect();
            if failed.is_empty() {
                return Ok(change);
            }
            // The nearer half get another try, since the others may be what held them back.
            let distance = |report: &(usize, bool)| self.margin(report.0, &change).abs();
            failed.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            corrections.extend(&failed[..failed.len() / 2]);
        }
    }

    fn of(&self, report: usize) -> &[f32] {
        &self.margins[self.corpus.items[report].sentences.clone()]
    }

    /// Every sentence of a negative report must lie below the threshold, and one of a positive
    /// report above it. So should one of a flagged report with no label, and no other should drift
    /// towards it.
    fn wishes(
        &self,
        labelled: impl Iterator<Item = (usize, bool)>,
        unlabelled: &[usize],
    ) -> Vec<Wish<'_>> {
        let labelled = labelled.map(|(report, label)| (report, Some(label)));
        let mut wishes = Vec::new();
        for (report, label) in labelled.chain(unlabelled.iter().map(|&report| (report, None))) {
            let witness = self.witness(report);
            let sentences = self.corpus.sentences(report).iter().zip(self.of(report));
            for (place, (terms, &margin)) in sentences.enumerate() {
                let (flags, distance) = (margin > 0.0, self.slope * f64::from(margin).abs());
                let mut wish = |positive: bool, gain: f64, cost: f64| {
                    let cost = if positive { COST_OF_A_MISS * cost } else { cost };
                    wishes.push(Wish {
                        terms,
                        positive,
                        gain,
                        cost,
                        is_correction: positive != flags,
                    });
                };
                let is_witness = witness == Some(place);
                match label {
                    Some(true) if !is_witness => {}
                    Some(label) if label != flags => {
                        wish(label, CLEARANCE + distance, LABEL_COST);
                        continue;
                    }
                    Some(label) => wish(label, CLEARANCE - distance, LABEL_COST),
                    None if flags && is_witness => wish(true, CLEARANCE - distance, FLAG_COST),
                    None => {}
                }
                // Any sentence of a positive report may as well flag.
                if flags || label != Some(true) {
                    wish(flags, (SAFE - distance).min(0.0), 1.0);
                }
            }
        }
        wishes
    }

    /// The sentence that is to flag a positive report: one that does, or else the nearest to it among
    /// those marked as evidence, or else among all.
    fn witness(&self, report: usize) -> Option<usize> {
        let (margins, marks) = (self.of(report), self.corpus.marks(report));
        let rank =
            |place: usize| (margins[place] > 0.0, marks.get(place) == Some(&Some(Label::Positive)));
        (0..margins.len())
            .max_by(|&a, &b| rank(a).cmp(&rank(b)).then(margins[a].total_cmp(&margins[b])))
    }

    /// Minimises ½ [ Σ cost × max(0, gain − y δ·x)² + γ_A Σ (δ / freedom)² ].
    ///
    /// Only the terms of corrected sentences may change. Any other would let a kept sentence make up
    /// for the change in a way that helps no sentence like it.
    fn solve(&self, wishes: &[Wish], allowed: &Columns) -> Result<Vec<f32>, Error> {
        let mut scales = vec![0.0; self.corpus.terms.len()];
        let corrected = wishes.iter().filter(|wish| wish.is_correction).flat_map(|wish| wish.terms);
        for &term in corrected.filter(|&&term| allowed.holds(term)) {
            scales[term as usize] = freedom(&self.corpus.terms[term as usize]);
        }
        let rows = Rows::binary(scales.len(), wishes.iter().map(|wish| wish.terms)).scaled(&scales);
        let example = |(row, &Wish { positive, gain, cost, .. }): (usize, &Wish)| {
            (!rows.columns(row).is_empty()).then_some(Example { row, positive, cost, margin: gain })
        };
        let examples: Vec<Example> = wishes.iter().enumerate().filter_map(example).collect();
        let svm = Svm::new(&rows, &[], None, Expansion::Linear(Solver::Auto), false)?;
        let fit = svm.fit(&examples, Penalty { ambient: RESTRAINT, intrinsic: 0.0 })?;
        let weights = svm.predictor(&fit)?.contributions(&Vec::from_iter(0..scales.len() as u32));
        Ok(weights.into_iter().map(|weight| weight / self.slope as f32).collect())
    }
}

/// How freely a term's weight may change. The more kinds of sentence share it, the less.
fn freedom(term: &Term) -> f32 {
    match term.kind {
        // The pairs that changed would spell a corrected sentence out.
        FeatureKind::Phrase => 0.0,
        FeatureKind::Word | FeatureKind::Concept | FeatureKind::Keyword => 1.0,
        FeatureKind::Trait | FeatureKind::Earlier | FeatureKind::Later | FeatureKind::Context => {
            0.5
        }
        FeatureKind::Rule | FeatureKind::Reading => 0.3,
    }
}
