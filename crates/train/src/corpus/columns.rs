//! The terms that one fit may use, numbered as its model numbers them.

use radsift_ml::predict::{Linear, Predictor};
use radsift_model::{FeatureKind, Featuriser, Label, Term};

use super::Corpus;
use super::privacy::Patients;
use crate::split::Split;
use crate::{Bags, Error, Learner, Method};

/// How many terms that no labelled report has may get a weight through the graph alone.
const MOST_UNLABELLED_TERMS: usize = 1000;

/// Some of a corpus's terms.
pub(crate) struct Columns {
    /// The term of each column, ascending.
    terms: Vec<u32>,
    /// The column of each term.
    columns: Vec<Option<u32>>,
}

impl Columns {
    /// The terms that the method looks at and that pass the floor on patients within `split`.
    pub fn choose(corpus: &Corpus, split: &Split, method: Method) -> Result<Self, Error> {
        let condition = &corpus.condition;
        let all = 0..corpus.terms.len() as u32;
        let term = |term: u32| &corpus.terms[term as usize];
        let terms: Vec<u32> = match method.learner {
            Learner::Rules if condition.rule.is_empty() => return Err(Error::NoRules),
            Learner::Keywords if condition.keywords.is_empty() => return Err(Error::NoKeywords),
            Learner::Rules | Learner::Keywords => {
                all.filter(|&t| says(corpus, term(t), method.learner).is_some()).collect()
            }
            _ => {
                let mut patients = vec![Patients::default(); corpus.terms.len()];
                let mut count = |reports: &mut dyn Iterator<Item = usize>| {
                    let mut uses = vec![0_usize; corpus.terms.len()];
                    for report in reports {
                        for &term in corpus.sentences(report).iter().flatten() {
                            patients[term as usize].add(corpus.items[report].source);
                            uses[term as usize] += 1;
                        }
                    }
                    uses
                };
                let labelled = count(&mut split.labelled.iter().map(|report| report.0));
                let unlabelled = count(&mut split.unlabelled.iter().copied());
                let allowed = |&t: &u32| {
                    (corpus.public[t as usize] || patients[t as usize].are_enough())
                        && holds(method.bags, term(t).kind)
                };
                let (mut terms, mut unseen): (Vec<u32>, Vec<u32>) =
                    all.filter(allowed).partition(|&t| labelled[t as usize] > 0);
                if method != method.supervised() {
                    unseen.retain(|&t| patients[t as usize].are_enough());
                    let has_vector =
                        |t: &mut u32| method.has_vectors() && vector_length(term(*t)) > 0.0;
                    terms.extend(unseen.extract_if(.., has_vector));
                    unseen.sort_by_key(|&t| std::cmp::Reverse(unlabelled[t as usize]));
                    terms.extend(unseen.into_iter().take(MOST_UNLABELLED_TERMS));
                    terms.sort_unstable();
                }
                terms
            }
        };
        let mut columns = vec![None; corpus.terms.len()];
        (0..).zip(&terms).for_each(|(column, &term)| columns[term as usize] = Some(column));
        Ok(Self { terms, columns })
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// Whether one of the corpus's terms is among them.
    pub fn holds(&self, term: u32) -> bool {
        self.columns[term as usize].is_some()
    }

    pub fn terms<'a>(&self, corpus: &'a Corpus) -> impl Iterator<Item = &'a Term> {
        self.terms.iter().map(|&term| &corpus.terms[term as usize])
    }

    /// The row of each of a report's candidate sentences.
    pub fn rows(&self, corpus: &Corpus, report: usize) -> Vec<Vec<u32>> {
        let row =
            |terms: &[u32]| terms.iter().filter_map(|&term| self.columns[term as usize]).collect();
        corpus.sentences(report).iter().map(|terms| row(terms)).collect()
    }

    /// For each column, that of the same term when it is not negated, or else itself.
    pub fn affirmed(&self, corpus: &Corpus) -> Vec<u32> {
        let affirmed = |(column, term): (u32, &Term)| {
            let twin = corpus.terms.binary_search(&Term { negated: false, ..term.clone() });
            twin.ok().and_then(|twin| self.columns[twin]).unwrap_or(column)
        };
        (0..).zip(self.terms(corpus)).map(affirmed).collect()
    }

    /// The predictor that is positive where the rules, or the keywords, give a sentence `label`.
    pub fn rule(&self, corpus: &Corpus, learner: Learner, label: Label) -> Predictor {
        let weight = |term| if says(corpus, term, learner) == Some(label) { 2.0 } else { 0.0 };
        Predictor::Linear(Linear { weights: self.terms(corpus).map(weight).collect(), bias: -1.0 })
    }
}

/// The label that a term alone gives its sentence under the keyword rule, or else under the condition's rules.
fn says(corpus: &Corpus, term: &Term, learner: Learner) -> Option<Label> {
    let name = term.words[0].as_str();
    match (learner == Learner::Keywords, term.kind) {
        (true, FeatureKind::Keyword) => Some(Label::Positive),
        (true, FeatureKind::Concept) if term.negated => corpus
            .condition
            .keywords
            .iter()
            .any(|keyword| keyword == name)
            .then_some(Label::Negative),
        (false, FeatureKind::Reading) if name == Featuriser::RULES_FLAG => Some(Label::Positive),
        (false, FeatureKind::Reading) if name == Featuriser::RULES_AGAINST => Some(Label::Negative),
        _ => None,
    }
}

/// The relative length of a term's vector, through which it gets a weight from terms that are used
/// like it. A concept is surer of its meaning than a word, and pairs of words would blur both.
pub(crate) fn vector_length(term: &Term) -> f32 {
    match term.kind {
        FeatureKind::Concept => 1.0,
        FeatureKind::Word => 0.4,
        _ => 0.0,
    }
}

fn holds(bags: Bags, kind: FeatureKind) -> bool {
    bags == Bags::default()
        || match kind {
            FeatureKind::Word => bags.words,
            FeatureKind::Phrase => bags.phrases,
            FeatureKind::Concept => bags.concepts,
            _ => false,
        }
}
