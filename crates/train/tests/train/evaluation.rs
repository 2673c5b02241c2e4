//! Cross-validation, curves and suggestions.

use radsift_train::evaluate::{CurveKind, Evaluation, Protocol, compare, curve, score};
use radsift_train::{render, suggest};

use super::*;

fn cross_validate<'a>(corpus: &'a Corpus, method: &str) -> Evaluation<'a> {
    let (options, protocol) = (Options::new(corpus.condition()), Protocol { folds: 4, repeats: 2 });
    compare(corpus, &[method.parse().unwrap()], &options, protocol, &|_, _| ()).unwrap()
}

/// Random labels can be learnt only by seeing a held-out report's patient or text in training.
#[test]
fn neither_a_patient_nor_a_text_is_on_both_sides() {
    const FINDINGS: [&str; 8] =
        ["nodule", "mass", "cyst", "fracture", "effusion", "granuloma", "abscess", "consolidation"];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut by_patient, mut by_text) = (Vec::new(), Vec::new());
    for number in 0..60 {
        let chosen =
            FINDINGS.iter().enumerate().filter(|(bit, _)| (number * 37 + 1) >> bit & 1 == 1);
        let text = format!(
            "Findings: {}.",
            chosen.map(|finding| *finding.1).collect::<Vec<_>>().join(", ")
        );
        let report = Report {
            text,
            labels: [(HEART.to_owned(), random.bool())].into(),
            ..Report::default()
        };
        for copy in 0..6 {
            by_text.push(Report { id: copy.to_string(), ..report.clone() });
            let text = format!("Indication: Day {copy}.\n{}", report.text);
            by_patient.push(Report { text, patient: Some(number.to_string()), ..report.clone() });
        }
    }
    for reports in [by_patient, by_text] {
        let corpus = corpus(HEART, reports);
        let seen = score(&corpus, train(&corpus, "forest").unwrap(), 0).unwrap().systems[0].roc_auc;
        let held_out = cross_validate(&corpus, "forest").systems[0].roc_auc;
        assert!(seen > 0.85 && held_out < 0.7, "{seen} {held_out}");
    }
}

#[test]
fn the_example_corpus_is_measured_at_every_level() {
    let corpus = corpus("fungal", examples("fungal"));
    let evaluation = cross_validate(&corpus, "svm");
    let system = &evaluation.systems[0];
    assert_eq!(system.predictions.len(), 2 * evaluation.labelled);
    for metrics in [&Some(system.report.clone()), &system.patient, &system.sentence] {
        let f1 = metrics.as_ref().unwrap().macro_f1;
        assert!(
            0.8 < f1.interval.low && f1.interval.low < f1.value && f1.value < f1.interval.high,
            "{f1:?}"
        );
    }
    let alarms = system.false_alarms.unwrap();
    assert_eq!(
        alarms.after_alert + alarms.early + alarms.other,
        system.report.counts.false_positives
    );
}

#[test]
fn the_html_report_quotes_only_when_asked_and_then_as_text() {
    let model = train(&corpus(HEART, films(80, 1)), "svm").unwrap();
    let mut reports = films(20, 2);
    reports[1].text = "Mild cardiomegaly <script>alert(1)</script>".into();
    let corpus = corpus(HEART, reports);
    let evaluations = [score(&corpus, model, 0).unwrap()];
    let (plain, quoting) = (render::html(&evaluations, false), render::html(&evaluations, true));
    assert!(plain.contains("<svg") && !plain.contains("alert(") && !plain.contains("film-"));
    assert!(
        quoting.contains("&lt;script&gt;")
            && quoting.contains("film-2-1")
            && !quoting.contains("<script")
    );
}

#[test]
fn curves_rise_with_labels_and_refuse_impossible_sizes() {
    let corpus = corpus("liver", examples("liver"));
    let options = Options {
        method: "lapsvm+words".parse().unwrap(),
        aim: radsift_train::Aim::MacroF1,
        seed: 0,
    };
    let draw = |kind, sizes: &[usize]| curve(&corpus, &options, kind, sizes, Some(2), &|_, _| ());
    let points = draw(CurveKind::Labels, &[10, 500]).unwrap().points;
    assert!(points[0].macro_f1[0].value < points[1].macro_f1[0].value, "{points:?}");
    assert!(matches!(
        draw(CurveKind::Labels, &[9000]),
        Err(Error::CurveSize { available: 585, .. })
    ));
    assert!(matches!(draw(CurveKind::Unlabelled, &[]), Err(Error::NoUnlabelled)));
}

#[test]
fn with_no_labels_half_the_suggestions_affirm_the_condition() {
    let pool = unlabelled(films(200, 1));
    let picks = suggest(&corpus(HEART, pool.clone()), 20, 0).unwrap();
    let positives = picks.iter().filter(|pick| pick.report % 4 == 0).count();
    assert!(picks.len() == 20 && positives >= 8 && picks[0].score.is_none(), "{positives}");
}

#[test]
fn the_doubtful_report_is_suggested_first_and_once() {
    let mut pool = unlabelled(films(100, 2));
    for copy in [40, 41] {
        pool[copy].text = "Findings: Enlarged thyroid.".into();
    }
    let picks = suggest(&corpus(HEART, [films(80, 1), pool].concat()), 5, 0).unwrap();
    let doubtful: Vec<bool> = picks.iter().map(|pick| (40..42).contains(&pick.report)).collect();
    assert_eq!(doubtful, [true, false, false, false, false]);
}
