//! Reports as rows of features, read once for any number of fits.

mod builder;
mod columns;
mod privacy;
mod read;

use std::ops::Range;

use radsift_formats::{Date, Report};
use radsift_model::{Condition, Label, Term};
use radsift_text::{Region, Span, StockText};

pub use builder::CorpusBuilder;
pub(crate) use columns::{Columns, vector_length};
pub use privacy::LEAST_PATIENTS;
pub(crate) use privacy::Words;

/// Labelled and unlabelled reports, as one condition sees them. It keeps no unlabelled text.
pub struct Corpus {
    pub(crate) condition: Condition,
    /// The site's own paragraphs, which were set aside.
    pub(crate) stock: StockText,
    pub(crate) words: Words,
    /// The features that a model may hold, sorted, so that their order tells nothing of any report.
    pub(crate) terms: Vec<Term>,
    /// Whether each term is free of the floor on patients.
    public: Vec<bool>,
    /// Every report, the labelled ones first.
    pub(crate) items: Vec<Item>,
    pub(crate) labelled: Vec<Labelled>,
    /// Each candidate sentence's terms.
    sentences: Vec<Box<[u32]>>,
}

/// One report, without its text.
pub(crate) struct Item {
    /// Its candidates, among those of all the reports.
    pub sentences: Range<usize>,
    /// Orders the reports by their text alone.
    pub fingerprint: u64,
    /// The same for equal texts.
    pub text: u32,
    /// The same for one patient's reports; a report that names none stands for its own patient.
    pub patient: u32,
    /// The patient of the first report with this text, so that a copy never counts as another patient's.
    source: u32,
    pub date: Option<Date>,
    pub regions: Vec<Region>,
}

/// A report with its labels.
pub(crate) struct Labelled {
    pub report: Report,
    pub label: bool,
    /// Every sentence, with its label.
    pub sentences: Vec<(Span, Option<Label>)>,
    /// The labels of the candidates among them.
    marks: Vec<Option<Label>>,
}

impl Corpus {
    /// Reads `reports`, of which those with no label for the condition are unlabelled.
    pub fn new(condition: Condition, reports: Vec<Report>) -> Result<Self, crate::Error> {
        Ok(CorpusBuilder::new(condition, reports)?.finish())
    }

    /// What it was read for.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// The terms of each of a report's candidate sentences.
    pub(crate) fn sentences(&self, report: usize) -> &[Box<[u32]>] {
        &self.sentences[self.items[report].sentences.clone()]
    }

    /// The labels of a report's candidate sentences; none for an unlabelled report.
    pub(crate) fn marks(&self, report: usize) -> &[Option<Label>] {
        self.labelled.get(report).map_or(&[], |known| &known.marks)
    }
}

impl Labelled {
    pub fn has_sentence_labels(&self) -> bool {
        self.sentences.iter().any(|sentence| sentence.1.is_some())
    }
}
