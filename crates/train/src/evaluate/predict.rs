//! Runs a model over labelled reports, exactly as `radsift classify` would.

use radsift_ml::Confusion;
use radsift_model::{Assessment, Label, Model, Screener};
use rayon::prelude::*;

use super::Prediction;
use crate::corpus::Labelled;
use crate::{Corpus, Error};

/// The answers for `reports`, in the corpus's order. `groups` covers all the labelled reports.
pub(super) fn predict<'a>(
    corpus: &'a Corpus,
    model: Model,
    reports: &[(usize, bool)],
    groups: &[u32],
    repeat: usize,
) -> Result<Vec<Prediction<'a>>, Error> {
    let screener = Screener::new(vec![model])?.without(corpus.stock.clone());
    let sentence_level = corpus.labelled.iter().any(Labelled::has_sentence_labels);
    let patient = |&report: &usize| corpus.items[report].patient;
    let mut reports: Vec<usize> = reports.iter().map(|report| report.0).collect();
    reports.sort_by_key(patient);

    let screen = |reports: &[usize]| {
        let visit = |&report: &usize| (corpus.items[report].date, &corpus.labelled[report].report);
        let screenings = screener.screen_patient(&reports.iter().map(visit).collect::<Vec<_>>());
        reports.iter().copied().zip(screenings).collect::<Vec<_>>()
    };
    let mut screenings: Vec<_> =
        reports.par_chunk_by(|a, b| patient(a) == patient(b)).flat_map_iter(screen).collect();
    screenings.sort_by_key(|screening| screening.0);

    let mut predictions = Vec::new();
    for (report, screening) in screenings {
        let known = &corpus.labelled[report];
        let too_long = |source| Error::TooLong { id: known.report.id.clone(), source };
        let assessment = screening.map_err(too_long)?.assessments.swap_remove(0);
        let positive =
            assessment.evidence.iter().filter(|evidence| evidence.label == Label::Positive);
        // A positive report with no labelled sentence was labelled as a whole.
        let judged = sentence_level && (!known.label || known.has_sentence_labels());
        predictions.push(Prediction {
            report: &known.report,
            label: known.label,
            repeat,
            verdict: assessment.verdict,
            score: assessment.score,
            evidence: positive.map(|evidence| evidence.span).collect(),
            sentences: judged.then(|| {
                [Label::Positive, Label::Negative].map(|label| sentences(known, &assessment, label))
            }),
            group: groups[report],
        });
    }
    Ok(predictions)
}

fn sentences(known: &Labelled, assessment: &Assessment, label: Label) -> Confusion {
    let shown = assessment.evidence.iter().filter(|evidence| evidence.label == label);
    let mut found = vec![false; known.sentences.len()];
    for evidence in shown {
        let sentence =
            known.sentences.partition_point(|sentence| sentence.0.end <= evidence.span.start);
        found.get_mut(sentence).into_iter().for_each(|found| *found = true);
    }
    known.sentences.iter().map(|sentence| sentence.1 == Some(label)).zip(found).collect()
}
