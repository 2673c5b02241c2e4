//! Reads reports into a corpus, a batch at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use radsift_formats::Report;
use radsift_model::{Condition, FeatureKey, FeatureKind, Featuriser, Term};
use radsift_text::{Document, StockText};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::privacy::{Patients, Words};
use super::read::Read;
use super::{Corpus, Item, Labelled};
use crate::Error;

/// How many reports are read side by side.
const BATCH: usize = 2048;

/// A term, and whether it is public.
type Admitted = (Term, bool);

/// Builds a [`Corpus`] from more unlabelled reports than would fit in memory as text.
pub struct CorpusBuilder {
    corpus: Corpus,
    featuriser: Featuriser,
    /// Each feature's number, in the order first seen.
    numbers: FxHashMap<FeatureKey, u32>,
    patients: Vec<Patients>,
    /// The features that are public or have passed the floor. No other is ever spelt out.
    admitted: FxHashMap<u32, Admitted>,
    texts: FxHashMap<u64, u32>,
    patient_ids: FxHashMap<String, u32>,
}

impl CorpusBuilder {
    /// Starts with `reports`, of which those with no label for the condition are unlabelled.
    pub fn new(condition: Condition, reports: Vec<Report>) -> Result<Self, Error> {
        Self::without(StockText::default(), condition, reports)
    }

    /// As [`Self::new`], with a site's `stock` paragraphs set aside in every report.
    pub fn without(
        stock: StockText,
        condition: Condition,
        reports: Vec<Report>,
    ) -> Result<Self, Error> {
        let featuriser = Featuriser::new(&condition)?;
        let name = condition.name.clone();
        let words = Words::new(featuriser.lexicon().clone(), &name);
        let (terms, public, items, labelled, sentences) = Default::default();
        let mut builder = Self {
            corpus: Corpus { condition, stock, words, terms, public, items, labelled, sentences },
            featuriser,
            numbers: FxHashMap::default(),
            patients: Vec::new(),
            admitted: FxHashMap::default(),
            texts: FxHashMap::default(),
            patient_ids: FxHashMap::default(),
        };
        let (labelled, unlabelled): (Vec<_>, Vec<_>) =
            reports.into_iter().partition(|report| report.labels.contains_key(&name));
        let labelled = latest_labels(labelled);
        let mut known = Vec::new();
        builder.add(&labelled, |report, read| {
            let marks = read.marks(report, &name);
            let candidates = read.candidates.iter().map(|&sentence| marks[sentence]).collect();
            known.push((read.sentences.iter().copied().zip(marks).collect(), candidates));
        })?;
        let label = |(report, (sentences, marks)): (Report, _)| Labelled {
            label: report.labels[&name],
            report,
            sentences,
            marks,
        };
        builder.corpus.labelled = labelled.into_iter().zip(known).map(label).collect();
        builder.add_unlabelled(&unlabelled)?;
        Ok(builder)
    }

    /// Adds reports, whatever labels they have, as unlabelled.
    pub fn add_unlabelled(&mut self, reports: &[Report]) -> Result<(), Error> {
        self.add(reports, |_, _| ())
    }

    /// Lets a model hold the words of `list` too. From `#` to the end of a line is a comment.
    pub fn approve(&mut self, list: &str) {
        self.corpus.words.approve(list);
    }

    /// For each candidate sentence so far, the sum of the `weights` of all its features.
    pub(crate) fn sums(&self, weights: impl Iterator<Item = (FeatureKey, f32)>) -> Vec<f32> {
        let mut numbered = vec![0.0; self.patients.len()];
        for (key, weight) in weights {
            if let Some(&number) = self.numbers.get(&key) {
                numbered[number as usize] = weight;
            }
        }
        let sum = |numbers: &[u32]| numbers.iter().map(|&number| numbered[number as usize]).sum();
        self.corpus.sentences.iter().map(|numbers| sum(numbers)).collect()
    }

    /// The corpus so far, whose terms are not yet known.
    pub(crate) fn so_far(&self) -> &Corpus {
        &self.corpus
    }

    /// The words that many patients' reports hold but no list does, commonest first. Some may be names.
    pub fn left_out(&self) -> Vec<String> {
        let mut uses = vec![0_usize; self.patients.len()];
        self.corpus.sentences.iter().flatten().for_each(|&number| uses[number as usize] += 1);
        let mut words = BTreeMap::<&String, usize>::new();
        for (&number, (term, _)) in &self.admitted {
            if term.kind == FeatureKind::Word && !self.corpus.words.admit(term) {
                *words.entry(&term.words[0]).or_default() += uses[number as usize];
            }
        }
        let mut words: Vec<_> = words.into_iter().collect();
        words.sort_by_key(|word| Reverse(word.1));
        words.into_iter().map(|word| word.0.clone()).collect()
    }

    /// Drops what no model may hold.
    pub fn finish(self) -> Corpus {
        let mut corpus = self.corpus;
        let admitted = self.admitted.into_iter();
        let mut kept: Vec<_> = admitted.filter(|(_, (term, _))| corpus.words.admit(term)).collect();
        kept.sort_unstable_by(|a, b| a.1.cmp(&b.1));
        let mut places = vec![None; self.patients.len()];
        (0..).zip(&kept).for_each(|(place, (number, _))| places[*number as usize] = Some(place));
        corpus.sentences.par_iter_mut().for_each(|sentence| {
            *sentence = sentence.iter().filter_map(|&number| places[number as usize]).collect();
            sentence.sort_unstable();
        });
        (corpus.terms, corpus.public) = kept.into_iter().map(|kept| kept.1).unzip();
        corpus
    }

    fn add(
        &mut self,
        reports: &[Report],
        mut inspect: impl FnMut(&Report, &Read),
    ) -> Result<(), Error> {
        for batch in reports.chunks(BATCH) {
            let read = |report| {
                Ok(Read::new(self.document(report)?, &self.featuriser, &self.corpus.words))
            };
            let reads: Vec<Result<Read, Error>> = batch.par_iter().map(read).collect();
            let mut unspelt = Vec::new();
            for (report, read) in batch.iter().zip(reads) {
                let read = read?;
                inspect(report, &read);
                let admitted = self.enter(report, read);
                unspelt.extend((!admitted.is_empty()).then_some((report, admitted)));
            }
            let spelt =
                unspelt.into_par_iter().map(|(report, features)| self.spell(report, features));
            let spelt: Vec<_> = spelt.collect::<Result<_, _>>()?;
            self.admitted.extend(spelt.into_iter().flatten());
        }
        Ok(())
    }

    fn document<'a>(&'a self, report: &'a Report) -> Result<Document<'a>, Error> {
        Document::read_without(&self.corpus.stock, &report.text, self.featuriser.lexicon())
            .map(|document| document.with_exam(report.exam.as_deref()))
            .map_err(|source| Error::TooLong { id: report.id.clone(), source })
    }

    /// Stores a report, and returns the features that it has brought over the floor, or that are public and new.
    fn enter(&mut self, report: &Report, read: Read) -> Vec<(FeatureKey, bool)> {
        // Texts and patients are numbered by the first report to have them, so the two never clash.
        let first = 2 * self.corpus.items.len() as u32;
        let text = *self.texts.entry(read.fingerprint).or_insert(first);
        let patient = report
            .patient
            .as_ref()
            .map_or(text, |id| *self.patient_ids.entry(id.clone()).or_insert(first + 1));
        let source = self.corpus.items.get(text as usize / 2).map_or(patient, |first| first.source);

        let mut admitted = Vec::new();
        let mut number = |&(key, public): &(FeatureKey, bool)| {
            let next = self.patients.len() as u32;
            let number = *self.numbers.entry(key).or_insert(next);
            if number == next {
                self.patients.push(Patients::default());
            }
            let patients = &mut self.patients[number as usize];
            let had_enough = patients.are_enough();
            patients.add(source);
            let is_new = if public { number == next } else { patients.are_enough() && !had_enough };
            if is_new {
                admitted.push((key, public));
            }
            number
        };
        let start = self.corpus.sentences.len();
        self.corpus
            .sentences
            .extend(read.rows.iter().map(|row| row.iter().map(&mut number).collect()));
        let sentences = start..self.corpus.sentences.len();
        self.corpus.items.push(Item {
            sentences,
            fingerprint: read.fingerprint,
            text,
            patient,
            source,
            date: report.date,
            regions: read.regions,
        });
        admitted
    }

    /// Reads a report again for the terms of some of its features.
    fn spell(
        &self,
        report: &Report,
        features: Vec<(FeatureKey, bool)>,
    ) -> Result<Vec<(u32, Admitted)>, Error> {
        let mut wanted: FxHashMap<FeatureKey, bool> = features.into_iter().collect();
        let document = self.document(report)?;
        let reading = self.featuriser.read(&document);
        let mut terms = Vec::new();
        for &sentence in &reading.candidates {
            self.featuriser.features(&document, &reading, sentence, |feature| {
                if let Some(public) = wanted.remove(&feature.key()) {
                    terms.push((self.numbers[&feature.key()], (feature.term(&document), public)));
                }
            });
        }
        Ok(terms)
    }
}

/// A report that is given again, with the same id and text, keeps only its last label.
fn latest_labels(reports: Vec<Report>) -> Vec<Report> {
    let mut seen = FxHashSet::default();
    let is_last = reports.iter().rev().map(|report| seen.insert((&report.id, &report.text)));
    let mut is_last: Vec<bool> = is_last.collect();
    reports.into_iter().filter(|_| is_last.pop() == Some(true)).collect()
}
