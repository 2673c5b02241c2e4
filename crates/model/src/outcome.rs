//! What screening returns.

use std::sync::Arc;

use radsift_text::{ConceptNote, Fact, Offsets, Span, Study};
use serde::Serialize;

/// The result for one report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Screening {
    /// The examination that the report describes.
    pub study: Study,
    /// One assessment for each model, in the models' order.
    pub assessments: Vec<Assessment>,
}

impl Screening {
    /// Converts every span from bytes to the caller's unit.
    pub fn convert(&mut self, offsets: &Offsets) {
        let convert = |span: &mut Span| *span = offsets.from_bytes(*span);
        for assessment in &mut self.assessments {
            assessment.facts.iter_mut().for_each(|fact| convert(&mut fact.span));
            for evidence in &mut assessment.evidence {
                convert(&mut evidence.span);
                if let Some(why) = &mut evidence.why {
                    why.concepts.iter_mut().for_each(|concept| concept.convert(offsets));
                    why.rules
                        .iter_mut()
                        .filter_map(|rule| rule.overruled_by.as_mut())
                        .for_each(convert);
                }
            }
        }
    }
}

/// The result for one condition.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Assessment {
    /// The condition's name, such as `liver`.
    pub condition: Arc<str>,
    /// The answer.
    pub verdict: Verdict,
    /// The calibrated probability that the report should be flagged.
    pub score: f32,
    /// How much of the organ the report covers.
    pub coverage: Coverage,
    /// Sentences for and against, strongest first.
    pub evidence: Vec<Evidence>,
    /// What the report states about the findings behind the verdict, in text order.
    pub facts: Vec<Fact>,
}

/// Whether someone should look at the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The report gives a reason to look.
    Flagged,
    /// The report covers the organ and gives no such reason.
    NotFlagged,
    /// The text cannot answer the question; [`Coverage`] says why.
    NotAssessed,
}

/// How much of the condition's organ a text speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Coverage {
    /// The organ is covered.
    Full,
    /// Only its edge is, such as the lung bases.
    Partial,
    /// The text does not cover it.
    Absent,
    /// The text is not in English.
    NotEnglish,
}

/// A sentence that bears on the verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Evidence {
    /// The sentence.
    #[serde(flatten)]
    pub span: Span,
    /// Which way it points.
    pub label: Label,
    /// Its calibrated score.
    pub score: f32,
    /// How that score came about; present only when asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Explanation>,
}

/// Which way a sentence points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Label {
    /// It gives a reason to flag.
    Positive,
    /// It speaks against the condition.
    Negative,
}

/// The working behind one sentence's score, recorded by the computation that gave it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Explanation {
    /// The concepts read in the sentence.
    pub concepts: Vec<ConceptNote>,
    /// The rules that fired on it.
    pub rules: Vec<RuleFired>,
    /// The features that moved the score most, largest first.
    pub terms: Vec<TermWeight>,
}

/// A rule that matched.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct RuleFired {
    /// Its name in the condition file.
    pub name: String,
    /// What it looks for, in plain words.
    pub description: String,
    /// The sentence that overruled it, if one did.
    pub overruled_by: Option<Span>,
}

/// A feature's share of a decision value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TermWeight {
    /// The feature, in readable form.
    pub term: String,
    /// Positive pushes towards a flag.
    pub weight: f32,
}
