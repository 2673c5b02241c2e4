//! What a model says about how it was made.

use std::fmt;

use radsift_text::READING;
use serde::{Deserialize, Serialize};

/// How a model was made, and how well it did. It names no file, report or patient.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Card {
    /// The method, as `--method` names it.
    pub method: String,
    /// The version of radsift that trained it.
    pub program: String,
    /// The [`READING`] that it was trained under.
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
    /// Its scores on held-out reports. The same folds chose the settings, so these are a little high.
    pub cross_validated: Scores,
    /// For a LapSVM, the scores of an SVM with the same features and tuning.
    pub supervised: Option<Scores>,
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
        if presumed_negative > 0 {
            writeln!(
                out,
                "Presumed:    {presumed_negative} of them negative; the scores below assume so, and overstate"
            )?;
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
        if let Some(scores) = self.supervised {
            write!(out, "\nSVM alone:   {scores}")?;
        }
        if self.reading != READING {
            write!(
                out,
                "\nReading:     trained under another release's reading of reports, so the figures above may not hold; score it again"
            )?;
        }
        if !self.note.is_empty() {
            write!(out, "\nNote:        {}", self.note)?;
        }
        Ok(())
    }
}
