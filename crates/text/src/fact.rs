//! What a report states outright: sizes, change, categories and advice.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::vocabulary::{Modality, Traits};

use crate::{Document, Span, Statement, Step};

const CHANGES: [(Traits, Change); 5] = [
    (Traits::NEW, Change::New),
    (Traits::LARGER, Change::Larger),
    (Traits::STABLE, Change::Stable),
    (Traits::SMALLER, Change::Smaller),
    (Traits::RESOLVED, Change::Resolved),
];

/// One thing that the report says, with the words that say it.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Fact {
    /// Where it is said.
    #[serde(flatten)]
    pub span: Span,
    /// What is said.
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", tsify(type = "FactKind"))]
    pub kind: FactKind,
}

/// The content of a [`Fact`].
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FactKind {
    /// A measurement.
    Size {
        /// The longest dimension, or the top of a range, in millimetres.
        mm: f32,
        /// The bottom of a range; 0 for an upper bound such as "subcentimetre".
        from_mm: Option<f32>,
    },
    /// A comparison with an earlier study.
    Change {
        /// Its direction.
        change: Change,
    },
    /// A LI-RADS or Lung-RADS category.
    Category {
        /// Its usual spelling, such as `LR-5` or `Lung-RADS 4A`.
        name: String,
    },
    /// The radiologist's own advice.
    Advice(Advice),
}

/// How a finding compares with an earlier study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Not there before.
    New,
    /// Grown, or more numerous.
    Larger,
    /// Unchanged.
    Stable,
    /// Shrunk, or fewer.
    Smaller,
    /// Gone.
    Resolved,
}

impl From<&Step> for Fact {
    fn from(step: &Step) -> Self {
        let imaging = step.is_generic() || step.names_imaging();
        let advice = Advice {
            imaging,
            modalities: step.modalities().collect(),
            from_days: step.from_days,
            to_days: step.days,
        };
        Self { span: step.span, kind: FactKind::Advice(advice) }
    }
}

/// A [`Step`], as far as it bears on imaging.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Advice {
    /// Whether it asks for imaging; a biopsy or a referral alone does not.
    pub imaging: bool,
    /// The kinds of study named, any of which will do; empty for a bare "follow-up".
    pub modalities: Vec<Modality>,
    /// The interval, or the start of a range, in days.
    pub from_days: Option<u32>,
    /// The interval, or the end of a range, in days.
    pub to_days: Option<u32>,
}

impl Document<'_> {
    /// The facts of its reporting sections, in text order.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let reports = |statement: &&Statement| self.sentences[statement.sentence].section.reports();
        let mut facts = Vec::new();
        for statement in self.statements.iter().filter(reports) {
            self.collect_facts(statement, &mut facts);
        }
        facts.extend(self.steps.iter().map(Fact::from));
        facts.sort_by_key(|fact| fact.span.start);
        facts
    }

    /// Adds the sizes, changes and categories that a statement gives to `facts`.
    pub fn collect_facts(&self, statement: &Statement, facts: &mut Vec<Fact>) {
        for at in statement.units.clone() {
            let unit = &self.units[at];
            if !unit.is_affirmed() {
                continue;
            }
            let mut add = |span, kind| facts.push(Fact { span, kind });
            if let Some(size) = statement.size.filter(|size| size.span == unit.span) {
                add(unit.span, FactKind::Size { mm: size.mm, from_mm: size.from_mm });
            }
            if let Some(&(_, change)) = CHANGES.iter().find(|(traits, _)| unit.traits.any(*traits))
            {
                add(unit.span, FactKind::Change { change });
            }
            if let Some(name) =
                self.lexicon.concept_of(unit).and_then(|concept| concept.category.clone())
            {
                add(unit.span, FactKind::Category { name });
            }
        }
    }
}
