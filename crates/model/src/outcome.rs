//! What screening returns.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use radsift_text::{Change, ConceptNote, Fact, Offsets, Span, Step, Study};
use serde::Serialize;

/// The result for one report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Screening {
    /// The examination that the report describes.
    pub study: Study,
    /// One assessment for each model, in the models' order.
    pub assessments: Vec<Assessment>,
    /// What the report asks to be done.
    pub steps: Vec<Step>,
    /// The text that was set aside as not about this patient, in text order.
    pub set_aside: Vec<Span>,
}

impl Screening {
    /// Converts every span from bytes to the caller's unit.
    pub fn convert(&mut self, offsets: &Offsets) {
        let convert = |span: &mut Span| *span = offsets.from_bytes(*span);
        self.set_aside.iter_mut().for_each(convert);
        self.steps.iter_mut().for_each(|step| step.convert(offsets));
        for assessment in &mut self.assessments {
            assessment.findings.iter_mut().for_each(|finding| convert(&mut finding.span));
            assessment.facts.iter_mut().for_each(|fact| convert(&mut fact.span));
            for evidence in &mut assessment.evidence {
                convert(&mut evidence.span);
                if let Some(why) = &mut evidence.why {
                    why.concepts.iter_mut().for_each(|concept| concept.convert(offsets));
                    why.rules
                        .iter_mut()
                        .filter_map(|rule| rule.overruled_by.as_mut())
                        .for_each(convert);
                    for reason in &mut why.reasons {
                        reason.other.iter_mut().chain([&mut reason.span]).for_each(convert);
                    }
                }
            }
        }
    }
}

/// The result for one condition.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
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
    /// The findings that flag, in the report's order.
    pub findings: Vec<FindingSummary>,
    /// The present size of the largest finding that flags, in millimetres.
    pub size_mm: Option<f32>,
    /// The highest category of a finding that flags, such as `LR-3` or `Lung-RADS 4A`.
    pub category: Option<String>,
    /// Where the findings that flag are.
    pub sites: Vec<String>,
}

/// One finding that flags.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FindingSummary {
    /// The first sentence that flags it.
    #[serde(flatten)]
    pub span: Span,
    /// Its number in the report, by which a step names it.
    pub id: Option<usize>,
    /// Where it is; empty if the report does not tell.
    pub sites: Vec<String>,
    /// Its present size in millimetres.
    pub size_mm: Option<f32>,
    /// How it compares with an earlier study.
    pub change: Option<Change>,
    /// Its highest category.
    pub category: Option<String>,
}

/// Whether someone should look at the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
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
    /// Part of the report could not be read, and may say anything.
    Unread,
}

/// A sentence that bears on the verdict.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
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
    #[borsh(skip)]
    pub why: Option<Box<Explanation>>,
}

/// Which way a sentence points.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    serde::Deserialize,
    BorshSerialize,
    BorshDeserialize,
)]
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
    /// Why it points the way that it does; never empty.
    pub reasons: Vec<Reason>,
    /// Whether it flags a result that the report marks as critical, urgent or unexpected.
    pub critical: bool,
    /// The concepts read in the sentence.
    pub concepts: Vec<ConceptNote>,
    /// The rules that fired on it. A reason to flag lists none that was overruled.
    pub rules: Vec<RuleFired>,
    /// The features that moved the score most, largest first, with the same exception.
    pub terms: Vec<TermWeight>,
}

/// Why a sentence counts for or against a flag, as far as one thing in it goes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Reason {
    /// The words that decided.
    #[serde(flatten)]
    pub span: Span,
    /// What kind of reason it is.
    pub ground: Ground,
    /// The finding that it is about, as in [`FindingSummary::id`].
    pub finding: Option<usize>,
    /// What the deciding rule looks for, in plain words.
    pub description: Option<String>,
    /// Other words that bear on it; [`Ground`] says which.
    pub other: Option<Span>,
}

/// The kinds of [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// For: the report says outright what flags.
    Stated,
    /// For: nothing in the report explains the finding.
    Unexplained,
    /// Against: the report explains or withdraws the finding that the other words describe.
    Explained,
    /// Against: something was seen, but it is benign or under a limit.
    Harmless,
    /// Against: the report denies it, or calls the organ normal.
    Denied,
    /// Either way: the model goes by the wording, and no rule agrees. Any other words are an
    /// explanation that it did not accept.
    Wording,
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
