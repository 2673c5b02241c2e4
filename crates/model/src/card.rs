//! What a model says about how it was made.

use std::fmt;

use radsift_ml::{Confusion, Interval};
use serde::{Deserialize, Serialize};

/// How a model was made, and how well it did. It names no file, report or patient.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Card {
    /// The method, as `--method` names it.
    pub method: String,
    /// The version of radsift that trained it.
    pub program: String,
    /// The [`READING`](radsift_text::READING) that it was trained under.
    #[serde(default = "first_reading")]
    pub reading: u32,
    /// Its maker's words on its data and use.
    pub note: String,
    /// What it learnt from.
    pub data: TrainingData,
    /// The settings that cross-validation chose, by name.
    pub settings: Vec<(String, f64)>,
    /// The recall that the threshold aims for; with none, it was set for macro-F1 alone.
    pub recall_aim: Option<f64>,
    /// The seed of every random choice.
    pub seed: u64,
    /// Reports that score above this are flagged.
    pub threshold: f32,
    /// The number of folds.
    pub folds: u32,
    /// Its scores on held-out reports, each under the settings and threshold that the other folds chose.
    pub cross_validated: Scores,
    /// For a LapSVM, the scores of an SVM with the same features and tuning.
    pub supervised: Option<Scores>,
    /// How many of its words its maker approved beyond the shipped list; `None` if it was trained before that list.
    #[serde(default)]
    pub approved_words: Option<u32>,
    /// What changed, if it was adapted from an earlier model. Its data are then the further reports.
    #[serde(default)]
    pub adapted: Option<Adapted>,
}

/// How a model differs from the one that it was adapted from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Adapted {
    /// The earlier model's scores on the labelled reports.
    pub earlier: Scores,
    /// How many of them the earlier model misjudged.
    pub corrections: u32,
    /// How many of those this one judges as labelled.
    pub followed: u32,
    /// How many reports with no label, built-in ones included, the earlier model flags and this one does not.
    pub flags_lost: u32,
    /// How many of them only this one flags.
    pub flags_gained: u32,
}

fn first_reading() -> u32 {
    1
}

/// Counts of reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TrainingData {
    /// Those with a label.
    pub labelled: u32,
    /// Of those, the positive ones.
    pub positive: u32,
    /// Of those with a label, the ones with labelled sentences too.
    pub with_sentence_labels: u32,
    /// The distinct patient ids of those with a label.
    pub patients: u32,
    /// Unlabelled ones that stood in for negatives, because there were none.
    pub presumed_negative: u32,
    /// The other unlabelled ones.
    pub unlabelled: u32,
}

/// How verdicts agree with labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Scores {
    /// The mean of both classes' F1.
    pub macro_f1: f64,
    /// The share of positive reports that are flagged.
    pub recall: f64,
    /// The share of flagged reports that are positive.
    pub precision: f64,
    /// The share of negative reports that are not flagged.
    pub specificity: f64,
}

impl From<Confusion> for Scores {
    fn from(counts: Confusion) -> Self {
        Self {
            macro_f1: counts.macro_f1(),
            recall: counts.sensitivity().value(),
            precision: counts.ppv().value(),
            specificity: counts.specificity().value(),
        }
    }
}

impl TrainingData {
    /// The reports that counted as negative.
    pub(crate) fn negative(&self) -> u32 {
        self.labelled.saturating_add(self.presumed_negative).saturating_sub(self.positive)
    }

    /// The counts behind scores on these reports.
    pub(crate) fn counts(&self, scores: &Scores) -> Confusion {
        let split = |whole: u32, share: f64| {
            let part = ((f64::from(whole) * share).round() as u32).min(whole);
            (part as usize, (whole - part) as usize)
        };
        let (true_positives, false_negatives) = split(self.positive, scores.recall);
        let (true_negatives, false_positives) = split(self.negative(), scores.specificity);
        Confusion { true_positives, false_positives, false_negatives, true_negatives }
    }
}

impl Card {
    /// The counts behind its held-out scores.
    pub fn held_out(&self) -> Confusion {
        self.data.counts(&self.cross_validated)
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { macro_f1, recall, precision, specificity } = self;
        write!(
            out,
            "macro-F1 {macro_f1:.3}, recall {recall:.3}, precision {precision:.3}, specificity {specificity:.3}"
        )
    }
}

impl fmt::Display for Card {
    /// One line for each fact, with no line end after the last.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let TrainingData {
            labelled,
            positive,
            with_sentence_labels,
            patients,
            presumed_negative,
            unlabelled,
        } = self.data;
        writeln!(
            out,
            "Method:      {} (radsift {}, seed {})",
            self.method, self.program, self.seed
        )?;
        write!(
            out,
            "Labelled:    {labelled} reports, {positive} positive, {with_sentence_labels} with sentence labels"
        )?;
        match patients {
            0 => writeln!(out, "; no patient ids")?,
            _ => writeln!(out, "; {patients} patients")?,
        }
        writeln!(out, "Unlabelled:  {} reports", unlabelled.saturating_add(presumed_negative))?;
        if let Some(Adapted { corrections, followed, flags_lost, flags_gained, .. }) = self.adapted
        {
            writeln!(
                out,
                "Adapted:     follows {followed} of {corrections} corrections; of the unlabelled and built-in reports, flags {flags_gained} more and {flags_lost} fewer"
            )?;
        }
        if let Some(approved @ 1..) = self.approved_words {
            writeln!(out, "Words:       {approved} approved beyond the shipped list")?;
        }
        if !self.settings.is_empty() {
            let settings: Vec<String> =
                self.settings.iter().map(|(name, value)| format!("{name} {value}")).collect();
            writeln!(out, "Settings:    {}", settings.join(", "))?;
        }
        write!(out, "Threshold:   flags above a score of {:.2}", self.threshold)?;
        if let Some(recall) = self.recall_aim {
            write!(out, ", aiming for a recall of {recall}")?;
        }
        write!(out, "\nHeld out:    {} ({} folds)", self.cross_validated, self.folds)?;
        let counts = self.held_out();
        for (heading, share, whole) in [
            ("Recall:   ", counts.sensitivity(), "positive reports flagged"),
            ("Precision:", counts.ppv(), "flags right"),
        ] {
            let Interval { low, high } = share.interval();
            let (hits, total) = (share.hits, share.total);
            write!(
                out,
                "\n{heading}   {hits} of {total} {whole} (95% interval {low:.2}-{high:.2})"
            )?;
        }
        if let Some(adapted) = self.adapted {
            write!(out, "\nBefore:      {}", adapted.earlier)?;
        }
        if let Some(scores) = self.supervised {
            write!(out, "\nSVM alone:   {scores}")?;
        }
        if !self.note.is_empty() {
            write!(out, "\nNote:        {}", self.note)?;
        }
        self.cautions().iter().try_for_each(|caution| write!(out, "\nCaution:     {caution}"))
    }
}
