//! From one system's answers to its figures at each level.

use radsift_formats::{Date, Report};
use radsift_ml::fit::metrics;
use radsift_ml::{Confusion, Proportion};
use radsift_model::Verdict;
use radsift_text::Span;
use serde::Serialize;

use super::Metrics;

const CALIBRATION_BINS: usize = 10;
const SWEEP_POINTS: usize = 200;

/// One system's answer for one labelled report.
#[derive(Clone, Debug)]
pub struct Prediction<'a> {
    /// The report.
    pub report: &'a Report,
    /// Its label.
    pub label: bool,
    /// Which run of the cross-validation this is from, counting from 0.
    pub repeat: usize,
    /// The answer.
    pub verdict: Verdict,
    /// The calibrated score.
    pub score: f32,
    /// The positive sentences, strongest first, in bytes.
    pub evidence: Vec<Span>,
    /// Counts for positive and for important-negative sentences, where sentences are labelled.
    pub(crate) sentences: Option<[Confusion; 2]>,
    /// Shared by reports of one patient, or of one text.
    pub(crate) group: u32,
}

/// How a model or a method did.
#[derive(Clone, Debug, Serialize)]
pub struct System<'a> {
    /// The method.
    pub name: String,
    /// For reports.
    pub report: Metrics,
    /// For positive sentences, if sentences are labelled.
    pub sentence: Option<Metrics>,
    /// For important-negative sentences, if sentences are labelled.
    pub negative_sentence: Option<Metrics>,
    /// For patients, each positive if any of their reports is, if reports name patients.
    pub patient: Option<Metrics>,
    /// The kinds of false alarm, if reports name patients and dates.
    pub false_alarms: Option<FalseAlarms>,
    /// The area under the precision-recall curve.
    pub average_precision: f64,
    /// The area under the ROC curve.
    pub roc_auc: f64,
    /// What other thresholds would give, highest first.
    pub sweep: Vec<SweepPoint>,
    /// Scores against how often they were right.
    pub calibration: Vec<CalibrationBin>,
    /// Every answer. They hold report text, and so are never serialised.
    #[serde(skip)]
    pub predictions: Vec<Prediction<'a>>,
}

/// Reports that were wrongly flagged, summed over the repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FalseAlarms {
    /// The patient already had an alert.
    pub after_alert: usize,
    /// A first alert, for a patient with a later positive report.
    pub early: usize,
    /// The rest.
    pub other: usize,
}

/// The outcome of flagging every report that scores at least `score`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SweepPoint {
    /// The threshold.
    pub score: f64,
    /// The counts.
    #[serde(flatten)]
    pub counts: Confusion,
}

/// The reports whose scores lie in one tenth of the range.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CalibrationBin {
    /// Their mean score.
    pub score: f64,
    /// The share of them that are positive.
    pub positive: f64,
    /// How many there are.
    pub reports: usize,
}

impl Prediction<'_> {
    /// Whether the report was flagged.
    pub fn flagged(&self) -> bool {
        self.verdict == Verdict::Flagged
    }
}

impl<'a> System<'a> {
    pub(crate) fn new(name: String, predictions: Vec<Prediction<'a>>, seed: u64) -> Self {
        let repeats = predictions.iter().map(|answer| answer.repeat + 1).max().unwrap_or(1);
        let measure =
            |items: Vec<_>| (!items.is_empty()).then(|| Metrics::new(items, repeats, seed));
        let one = |truth: bool, flagged: bool| Confusion::from_iter([(truth, flagged)]);
        let reports =
            predictions.iter().map(|answer| (answer.group, one(answer.label, answer.flagged())));
        let sentences = |class: usize| {
            let counts = |answer: &Prediction| Some((answer.group, answer.sentences?[class]));
            measure(predictions.iter().filter_map(counts).collect())
        };

        let mut named: Vec<&Prediction> =
            predictions.iter().filter(|answer| answer.report.patient.is_some()).collect();
        named.sort_by_key(|answer| (answer.repeat, &answer.report.patient));
        let patients = || {
            named.chunk_by(|a, b| (a.repeat, &a.report.patient) == (b.repeat, &b.report.patient))
        };
        let patient = |answers: &[&Prediction]| {
            (
                answers[0].group,
                one(answers.iter().any(|a| a.label), answers.iter().any(|a| a.flagged())),
            )
        };
        let dated = named.iter().any(|answer| answer.report.date.is_some());
        let false_alarms = dated.then(|| {
            let mut alarms = FalseAlarms::default();
            patients().for_each(|answers| alarms.add_patient(answers));
            let wrong =
                predictions.iter().filter(|answer| answer.flagged() && !answer.label).count();
            FalseAlarms { other: wrong - alarms.after_alert - alarms.early, ..alarms }
        });

        let (truth, scores): (Vec<bool>, Vec<f64>) =
            predictions.iter().map(|answer| (answer.label, f64::from(answer.score))).unzip();
        Self {
            name,
            report: Metrics::new(reports.collect(), repeats, seed),
            sentence: sentences(0),
            negative_sentence: sentences(1),
            patient: measure(patients().map(patient).collect()),
            false_alarms,
            average_precision: metrics::average_precision(&truth, &scores),
            roc_auc: metrics::roc_auc(&truth, &scores),
            sweep: sweep(&truth, &scores),
            calibration: calibration(&truth, &scores),
            predictions,
        }
    }
}

impl FalseAlarms {
    fn add_patient(&mut self, answers: &[&Prediction]) {
        let dates = |wanted: fn(&Prediction) -> bool| {
            answers
                .iter()
                .filter(move |answer| wanted(answer))
                .filter_map(|answer| answer.report.date)
        };
        let first_alert: Option<Date> = dates(|answer| answer.flagged()).min();
        let last_positive = dates(|answer| answer.label).max();
        for date in dates(|answer| answer.flagged() && !answer.label) {
            if first_alert < Some(date) {
                self.after_alert += 1;
            } else if last_positive > Some(date) {
                self.early += 1;
            }
        }
    }
}

/// The sweep, thinned to the first threshold in each step of recall or of specificity.
fn sweep(truth: &[bool], scores: &[f64]) -> Vec<SweepPoint> {
    let mut points = metrics::sweep(truth, scores);
    let step = |share: Proportion| (share.value() * SWEEP_POINTS as f64) as usize;
    points.dedup_by_key(|(_, counts)| (step(counts.sensitivity()), step(counts.specificity())));
    points.into_iter().map(|(score, counts)| SweepPoint { score, counts }).collect()
}

fn calibration(truth: &[bool], scores: &[f64]) -> Vec<CalibrationBin> {
    let mut sums = [(0.0, 0.0, 0); CALIBRATION_BINS];
    for (&truth, &score) in truth.iter().zip(scores) {
        let sum = &mut sums[((score * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1)];
        *sum = (sum.0 + score, sum.1 + f64::from(truth), sum.2 + 1);
    }
    let bin = |(score, positive, reports): (f64, f64, usize)| CalibrationBin {
        score: score / reports as f64,
        positive: positive / reports as f64,
        reports,
    };
    sums.into_iter().filter(|sum| sum.2 > 0).map(bin).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn false_alarms_are_split_and_patients_are_counted_once() {
        // Patient, day, label, flagged.
        let rows = [
            ("a", 1, false, true),
            ("a", 2, true, true),
            ("a", 3, false, true),
            ("b", 1, false, true),
            ("c", 1, true, false),
            ("d", 1, false, false),
        ];
        let reports = rows.map(|(patient, day, ..)| Report {
            patient: Some(patient.into()),
            date: Date::new(2025, 1, day),
            ..Report::default()
        });
        let predict =
            |(report, (patient, _, label, flagged)): (_, (&str, _, _, bool))| Prediction {
                report,
                label,
                repeat: 0,
                verdict: if flagged { Verdict::Flagged } else { Verdict::NotFlagged },
                score: f32::from(flagged),
                evidence: Vec::new(),
                sentences: None,
                group: patient.as_bytes()[0].into(),
            };
        let system = System::new("test".into(), reports.iter().zip(rows).map(predict).collect(), 0);
        assert_eq!(system.false_alarms, Some(FalseAlarms { after_alert: 1, early: 1, other: 1 }));
        let each = Confusion {
            true_positives: 1,
            false_positives: 1,
            false_negatives: 1,
            true_negatives: 1,
        };
        assert_eq!(system.patient.unwrap().counts, each);
        assert!(system.sentence.is_none());
    }
}
