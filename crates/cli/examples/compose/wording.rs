//! Learns which words speak for a sentence being stock text, and which against.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use radsift_ml::fit::{Example, Expansion, Penalty, Rows, Solver, Svm};
use radsift_ml::predict::Predictor;
use radsift_text::{Document, Lexicon, Section, TokenKind, Vocabulary};

use crate::bank::Bank;

/// A word counts if so many sentences have it, and its weight is at least the second.
const LEAST: (usize, f32) = (3, 2.5);
/// How much more a sentence of stock text counts, as there are fewer.
const COST_OF_STOCK: f64 = 3.0;
const PENALTY: Penalty = Penalty { ambient: 10.0, intrinsic: 0.0 };
/// What a decision value of 1 is written as.
const SCALE: f32 = 40.0;

/// The text of `wording.toml`: each word's weight in a linear SVM that tells the sentences of the
/// stock text from those about a patient.
pub fn learn(bank: &Bank) -> Result<String> {
    // What the last run learnt must not decide which sentences this one learns from.
    let forgotten = Vocabulary::shipped().generality.into_keys().map(|word| (word, 0)).collect();
    let lexicon = Lexicon::with(&Vocabulary { generality: forgotten, ..Vocabulary::default() })?;

    let mut sentences = Vec::new();
    for stock in &bank.stock {
        sentences
            .extend(words(&stock.text, &lexicon, |_| true)?.into_iter().map(|own| (own, true)));
    }
    let findings = bank.finding.iter().flat_map(|finding| finding.parts()).map(crate::unmarked);
    let normals = bank.normal.iter().map(|normal| normal.text.clone());
    let reports = bank.report.iter().map(|report| report.text.clone());
    for text in findings.chain(normals).chain(reports) {
        let own = words(&text, &lexicon, Section::reports)?;
        sentences.extend(own.into_iter().map(|own| (own, false)));
    }

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for word in sentences.iter().flat_map(|(own, _)| own) {
        *counts.entry(word).or_default() += 1;
    }
    counts.retain(|_, count| *count >= LEAST.0);
    let columns: BTreeMap<&str, u32> = counts.into_keys().zip(0..).collect();
    let row = |(own, _): &(BTreeSet<String>, bool)| {
        Vec::from_iter(own.iter().filter_map(|word| columns.get(&**word).copied()))
    };
    let rows = Rows::binary(columns.len(), sentences.iter().map(row));
    let example = |(row, &(_, positive)): (usize, &(_, bool))| Example {
        cost: if positive { COST_OF_STOCK } else { 1.0 },
        ..Example::new(row, positive)
    };
    let examples = Vec::from_iter(sentences.iter().enumerate().map(example));

    let svm = Svm::new(&rows, &[], None, Expansion::Linear(Solver::Auto), true)?;
    let Predictor::Linear(linear) = svm.predictor(&svm.fit(&examples, PENALTY)?)? else {
        bail!("the machine is not linear");
    };
    let weights = columns.keys().zip(linear.weights.iter().map(|weight| SCALE * weight));
    let lines = weights.filter(|(_, weight)| weight.abs() >= LEAST.1);
    let lines: String = lines.map(|(word, weight)| format!("{word} = {weight:.0}\n")).collect();
    Ok(format!("# Learnt from corpus/ by `make models`.\n\n[generality]\n{lines}"))
}

/// The words of each of a text's sentences whose section is `wanted`. Plurals keep their ending,
/// since stock text speaks of "nodules" at large.
fn words(
    text: &str,
    lexicon: &Lexicon,
    wanted: fn(Section) -> bool,
) -> Result<Vec<BTreeSet<String>>> {
    let document = Document::read(text, lexicon)?;
    let sentences = document.sentences.iter().filter(|sentence| wanted(sentence.section));
    let of_sentence = |sentence| {
        let units = document.units_of(sentence).iter();
        let tokens = units.flat_map(|unit| &document.tokens[unit.tokens.clone()]);
        let words = tokens.filter(|token| token.kind == TokenKind::Word);
        let spelt = words.map(|token| match token.is_plural(text) {
            true => token.span.of(text).to_lowercase(),
            false => token.normal_form(text),
        });
        spelt.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect()
    };
    Ok(sentences.map(of_sentence).collect())
}
