//! A reviewer's decision on one report for one condition, and its stored form.

use radsift_formats::Report;
use radsift_model::{Assessment, Label, Verdict};
use radsift_text::Span;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::unspaced::Unspaced;

/// The version of the stored form. Every later release must still read version 1.
const VERSION: u32 = 1;

/// What is stored for a decision that was taken back, where one under an alias would otherwise return.
pub(crate) const CLEARED: &str = r#"{"version":1,"cleared":true}"#;

/// What a reviewer can do to a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReviewAction {
    /// Accepts the verdict as it stands, with any corrections made so far.
    Confirm,
    /// Reverses the verdict as it stands: takes a flag away, or adds one.
    Reject,
    /// Labels a sentence.
    Mark {
        /// Its position among the report's sentences.
        sentence: usize,
        /// Which way it points; none for neither.
        label: Option<Label>,
    },
    /// Takes the decision back.
    Clear,
}

/// A sentence that speaks for or against a flag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    /// The sentence, in bytes.
    #[serde(flatten)]
    pub span: Span,
    /// Which way it points.
    pub label: Label,
}

/// The answer itself, rather than agreement with a model, so that it outlasts a change of models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewDecision {
    pub(crate) flagged: bool,
    pub(crate) marks: Vec<Mark>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    decision: ReviewDecision,
}

impl ReviewDecision {
    /// The model's own answer.
    pub(crate) fn of(assessment: &Assessment) -> Self {
        let flagged = assessment.verdict == Verdict::Flagged;
        let marks = assessment.evidence.iter().map(|at| Mark { span: at.span, label: at.label });
        let marks = marks.filter(|mark| flagged || mark.label == Label::Negative).collect();
        Self { flagged, marks }
    }

    /// Sets the verdict. Without a flag no sentence is a reason for one; a flag that has no reason
    /// yet takes the model's marks.
    pub(crate) fn set_flag(&mut self, flagged: bool, model: &Self) {
        self.flagged = flagged;
        if !flagged {
            self.marks.retain(|mark| mark.label == Label::Negative);
        } else if self.reasons().next().is_none() && model.flagged {
            self.marks.clone_from(&model.marks);
        }
    }

    /// Labels a sentence. A reason to flag sets the flag, and taking the last one away clears it.
    pub(crate) fn mark(&mut self, span: Span, label: Option<Label>) {
        let had_reason = self.reasons().next().is_some();
        self.marks.retain(|mark| !mark.span.overlaps(span));
        self.marks.extend(label.map(|label| Mark { span, label }));
        self.flagged = self.reasons().next().is_some() || self.flagged && !had_reason;
    }

    /// The sentences that give a reason to flag.
    pub(crate) fn reasons(&self) -> impl Iterator<Item = Span> {
        self.marks.iter().filter(|mark| mark.label == Label::Positive).map(|mark| mark.span)
    }

    /// The reasons to flag that `other` lacks.
    pub(crate) fn reasons_beyond(&self, other: &Self) -> Vec<Span> {
        let theirs: FxHashSet<_> = other.reasons().map(|span| (span.start, span.end)).collect();
        self.reasons().filter(|span| !theirs.contains(&(span.start, span.end))).collect()
    }

    /// This decision, made on the text `seen`, for `report` as it is now read. "No flag" does not
    /// outlast a reason to flag that the reviewer never saw, or a part that nobody has.
    pub(crate) fn carried(mut self, seen: &str, report: &Report, now: &Assessment) -> Option<Self> {
        if seen == report.text {
            return Some(self);
        }
        let (before, after) = (Unspaced::new(seen), Unspaced::new(&report.text));
        let is_unseen = |span: Span| before.find(span.of(&report.text)).is_none();
        let is_outdated = !report.unread.is_empty() || Self::of(now).reasons().any(is_unseen);
        self.marks.retain_mut(|mark| {
            after.find(mark.span.of(seen)).map(|span| mark.span = span).is_some()
        });
        (self.flagged || !is_outdated).then_some(self)
    }

    /// Such as `{"version":1,"flagged":true,"marks":[{"start":52,"end":131,"label":"positive"}]}`.
    pub(crate) fn to_stored(&self) -> String {
        let stored = Stored { version: VERSION, decision: self.clone() };
        serde_json::to_string(&stored).expect("numbers and names always serialise")
    }

    /// None if the record is damaged, from a later release, or does not fit the report's `text`.
    pub(crate) fn from_stored(stored: &str, text: &str) -> Option<Self> {
        let Stored { version, decision } = serde_json::from_str(stored).ok()?;
        let fits =
            |mark: &Mark| text.get(mark.span.start as usize..mark.span.end as usize).is_some();
        (version == VERSION && decision.marks.iter().all(fits)).then_some(decision)
    }
}
