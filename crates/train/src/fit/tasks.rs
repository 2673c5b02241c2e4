//! The classification problems that a split poses: sentences, reports and structure.

use radsift_model::{
    Decision, FeatureKind, Featuriser, History, Label, STRUCTURAL_COLUMNS, Scorer, Term, union,
};

use super::fitted::decide;
use super::machine::{GRAPH_ROWS, WORD_SCALE};
use super::problem::{Entry, Prior, Problem};
use crate::corpus::{Columns, vector_length};
use crate::split::Split;
use crate::{Bags, Corpus, Error, Options};

pub(crate) const FOLDS: usize = 5;

/// A split with its columns and folds.
pub(super) struct Tasks<'a> {
    pub corpus: &'a Corpus,
    pub split: &'a Split,
    pub options: &'a Options,
    pub columns: Columns,
    /// The fold of each labelled report.
    folds: Vec<usize>,
    /// The number of folds.
    pub count: usize,
}

impl<'a> Tasks<'a> {
    pub fn new(corpus: &'a Corpus, split: &'a Split, options: &'a Options) -> Result<Self, Error> {
        let (folds, count) = split.folds(corpus, FOLDS, options.seed)?;
        let columns = Columns::choose(corpus, split, options.method)?;
        Ok(Self { corpus, split, options, columns, folds, count })
    }

    /// Whether the features include the readings of the condition's rules.
    pub fn sees_rules(&self) -> bool {
        !self.corpus.condition.rule.is_empty() && self.options.method.bags == Bags::default()
    }

    /// Reports as bags of sentences; `pooled` adds the unlabelled ones.
    pub fn sentences(&self, pooled: bool) -> Problem {
        self.reports_as(pooled, |entry, report| {
            let marks = self.corpus.marks(report).iter().enumerate();
            let positive = marks.filter(|mark| *mark.1 == Some(Label::Positive)).map(|mark| mark.0);
            // A positive sentence in a negative report was withdrawn, and must not flag.
            let known = entry.label.is_some_and(|label| label.0);
            Entry { witnesses: if known { positive.collect() } else { Vec::new() }, ..entry }
        })
    }

    /// Reports as one row each.
    pub fn bags(&self, pooled: bool) -> Problem {
        self.reports_as(pooled, |entry, _| {
            let rows = if entry.rows.is_empty() { Vec::new() } else { vec![union(&entry.rows)] };
            Entry { rows, ..entry }
        })
    }

    /// At `most` so many sentences, positive where they are important negatives.
    ///
    /// Unless some are `marked` so, those stand in that would be positive if their negated terms were affirmed.
    pub fn negative_sentences(&self, scorer: &Scorer, marked: bool, most: usize) -> Problem {
        let is_negative = |mark: &Option<Label>| *mark == Some(Label::Negative);
        let fires =
            |row: &[u32]| scorer.positive.iter().any(|classifier| classifier.margin(row) > 0.0);
        let affirmed = self.columns.affirmed(self.corpus);
        let denies = |row: &[u32]| {
            let mirror: Vec<u32> = row.iter().map(|&column| affirmed[column as usize]).collect();
            !fires(row) && fires(&union(&[mirror]))
        };
        let sentences = |(&(report, _), &fold): (&(usize, bool), &usize)| {
            let (marks, text) = (self.corpus.marks(report), self.corpus.items[report].text);
            let sentence = move |(place, row): (usize, Vec<u32>)| {
                let negative =
                    if marked { marks.get(place).is_some_and(is_negative) } else { denies(&row) };
                Entry {
                    rows: vec![row],
                    text,
                    label: Some((negative, fold)),
                    witnesses: Vec::new(),
                }
            };
            self.columns.rows(self.corpus, report).into_iter().enumerate().map(sentence)
        };
        let entries = self.split.labelled.iter().zip(&self.folds).flat_map(sentences);
        Problem::new(self.columns.len(), self.count, entries.take(most))
    }

    /// Reports as the counts of the sentences that `scorers`, one for each fold, find in them.
    pub fn structure(&self, scorers: &[Scorer]) -> Problem {
        let row = |decision: &Decision, history: &History| {
            if decision.sentences.is_empty() {
                Vec::new()
            } else {
                vec![history.row(&decision.tally)]
            }
        };
        let rows =
            self.held_out(scorers, row).into_iter().zip(&self.split.labelled).zip(&self.folds);
        let entry = |((rows, &(report, label)), &fold): ((_, &(usize, bool)), &usize)| Entry {
            rows,
            text: self.corpus.items[report].text,
            label: Some((label, fold)),
            witnesses: Vec::new(),
        };
        Problem::new(STRUCTURAL_COLUMNS, self.count, rows.map(entry))
    }

    /// Reads each labelled report's decision, as made by the scorer of its fold.
    pub fn held_out<T: Send>(
        &self,
        scorers: &[Scorer],
        read: impl Fn(&Decision, &History) -> T + Sync,
    ) -> Vec<T> {
        let of_fold = |fold: usize| {
            let members =
                self.split.labelled.iter().zip(&self.folds).filter(|pair| *pair.1 == fold);
            let reports: Vec<usize> = members.map(|pair| pair.0.0).collect();
            decide(self.corpus, &self.columns, &scorers[fold], &reports, &read).into_iter()
        };
        let mut answers: Vec<_> = (0..self.count).map(of_fold).collect();
        self.folds.iter().flat_map(|&fold| answers[fold].next()).collect()
    }

    fn reports_as(&self, pooled: bool, shape: impl Fn(Entry, usize) -> Entry) -> Problem {
        let entry = |report: usize, label| {
            let (rows, text) =
                (self.columns.rows(self.corpus, report), self.corpus.items[report].text);
            shape(Entry { rows, text, label, witnesses: Vec::new() }, report)
        };
        let labelled = self.split.labelled.iter().zip(&self.folds);
        let labelled = labelled.map(|(&(report, label), &fold)| entry(report, Some((label, fold))));

        let mut pool = if pooled { self.split.unlabelled.clone() } else { Vec::new() };
        fastrand::Rng::with_seed(self.options.seed).shuffle(&mut pool);
        let mut rows = 0;
        let fits = |entry: &Entry| {
            rows += entry.rows.len();
            rows <= GRAPH_ROWS
        };
        let pool = pool.into_iter().map(|report| entry(report, None)).take_while(fits);
        let mut problem = Problem::new(self.columns.len(), self.count, labelled.chain(pool));
        problem.prior = self.sees_rules().then(|| self.prior());
        problem.vector_lengths = self.columns.terms(self.corpus).map(vector_length).collect();
        problem
    }

    fn prior(&self) -> Prior {
        let scale = |term: &Term| match term.kind {
            FeatureKind::Rule | FeatureKind::Reading => 1.0,
            FeatureKind::Word | FeatureKind::Phrase => WORD_SCALE,
            _ => 0.4,
        };
        let terms = || self.columns.terms(self.corpus);
        let flag = terms().position(|term| {
            term.kind == FeatureKind::Reading && term.words == [Featuriser::RULES_FLAG]
        });
        Prior { scales: terms().map(scale).collect(), flag: flag.map(|column| column as u32) }
    }
}
