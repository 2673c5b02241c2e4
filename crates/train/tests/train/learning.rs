//! What each way of training learns.

use radsift_formats::Date;
use radsift_model::Label;

use super::*;

#[test]
fn report_labels_alone_give_evidence_for_and_against() {
    let model = train(&corpus(HEART, films(80, 1)), "lapsvm").unwrap();
    let fresh = films(24, 2);
    assert_eq!(mistakes(model.clone(), &fresh), 0);
    for (answer, report) in assess(model, &fresh).iter().zip(&fresh) {
        let shown: Vec<_> = answer
            .evidence
            .iter()
            .map(|found| (found.label, found.span.of(&report.text)))
            .collect();
        if report.labels[HEART] {
            assert!(
                matches!(shown[..], [(Label::Positive, text)] if ENLARGED.iter().any(|known| text.ends_with(known))),
                "{shown:?}"
            );
        } else if report.text.contains("No cardiomegaly") {
            assert!(matches!(shown[..], [(Label::Negative, _)]), "{shown:?}");
        }
    }
}

#[test]
fn every_learner_at_every_level_runs_from_its_file() {
    let corpus = corpus(HEART, [films(120, 1), unlabelled(films(60, 3))].concat());
    let fresh = films(40, 2);
    let learners = ["lapsvm", "svm+plain", "naive-bayes", "bayes-net", "forest"];
    let modifiers = ["", "+report", "+structural", "+words+cfs+hybrid", "+phrases+balanced"];
    let methods = learners
        .iter()
        .flat_map(|learner| modifiers.map(|modifier| format!("{learner}{modifier}")));
    for method in methods
        .chain(["log-likelihood", "log-likelihood+report", "top-2", "all-in"].map(String::from))
    {
        let model = train(&corpus, &method).expect(&method);
        assert!(mistakes(model.clone(), &fresh) <= 2, "{method}");
        for answer in
            assess(model, &fresh).iter().filter(|answer| answer.verdict == Verdict::Flagged)
        {
            let first = &answer.evidence[0];
            assert!(
                first.label == Label::Positive && !first.why.as_ref().unwrap().terms.is_empty(),
                "{method}"
            );
        }
    }
}

#[test]
fn gaussian_machines_judge_unseen_reports_from_their_files() {
    let mut reports = examples("liver");
    let unseen =
        reports.extract_if(.., |report| report.patient.as_ref().unwrap().ends_with(['1', '2']));
    let unseen: Vec<Report> = unseen.collect();
    let positives = unseen.iter().filter(|report| report.labels["liver"]).count();
    let corpus = corpus("liver", reports);
    for method in ["gaussian-lapsvm", "gaussian-svm+report+plain", "gaussian-lapsvm+report"] {
        assert!(mistakes(train(&corpus, method).unwrap(), &unseen) < positives / 2, "{method}");
    }
}

#[test]
fn the_rule_methods_need_rules_and_follow_them() {
    let liver = corpus("liver", examples("liver"));
    let says = |method: &str, text: &str| {
        let report = Report { text: text.into(), ..Report::default() };
        assess(train(&liver, method).unwrap(), &[report])[0].verdict == Verdict::Flagged
    };
    let explained = "A 12 mm liver lesion is typical of a haemangioma.";
    assert!(says("keywords", explained) && !says("rules", explained));
    assert!(says("rules", "Multiple hepatic metastases.") && !says("keywords", "No liver lesion."));
    assert!(matches!(train(&corpus(HEART, films(40, 1)), "rules"), Err(Error::NoRules)));
}

#[test]
fn five_positives_are_enough_and_fewer_are_explained() {
    let with = |keep: fn(usize, bool) -> bool| {
        let kept = films(60, 1)
            .into_iter()
            .enumerate()
            .filter(|(at, report)| keep(*at, report.labels[HEART]));
        train(&corpus(HEART, kept.map(|kept| kept.1).collect()), "lapsvm")
    };
    let model = with(|at, positive| !positive || at < 20).unwrap();
    assert_eq!(model.card().data.positive, 5);
    assert!(mistakes(model, &films(40, 2)) <= 4);
    assert!(matches!(with(|at, positive| !positive || at < 16), Err(Error::FewPositives(4))));
    assert!(matches!(with(|_, positive| positive), Err(Error::FewNegatives(0))));
    assert!(matches!(train(&corpus("effusion", films(60, 1)), "svm"), Err(Error::NoLabels)));
}

#[test]
fn positive_and_unlabelled_reports_are_enough() {
    let mut reports = films(120, 1);
    reports.retain(|report| report.labels[HEART]);
    reports.extend(unlabelled(films(400, 3)));
    let model = train(&corpus(HEART, reports), "lapsvm").unwrap();
    assert!(model.card().data.presumed_negative > 200);
    assert_eq!(mistakes(model, &films(40, 2)), 0);
}

#[test]
fn five_negatives_are_enough_though_none_speaks_of_the_organ() {
    let mut reports = examples("liver");
    reports.retain(|report| report.labels["liver"]);
    reports.truncate(5);
    reports.extend((0..5).map(|number| Report {
        text: format!("Indication: Fall {number}.\nFindings: The ankle is intact."),
        labels: [("liver".to_owned(), false)].into(),
        ..Report::default()
    }));
    for method in ["lapsvm", "svm+report", "naive-bayes", "forest", "log-likelihood"] {
        let model = train(&corpus("liver", reports.clone()), method).expect(method);
        assert!(model.card().cautions()[0].contains("5 positive and 5 negative"), "{method}");
    }
}

#[test]
fn the_order_of_the_rows_means_nothing() {
    let mut reports = examples("lung");
    let pool = unlabelled(reports.split_off(200));
    reports.extend(pool);
    let first = train(&corpus("lung", reports.clone()), "lapsvm").unwrap();
    fastrand::Rng::with_seed(1).shuffle(&mut reports);
    assert!(train(&corpus("lung", reports), "lapsvm").unwrap() == first);
}

#[test]
fn a_card_is_not_flattered_by_the_choice_of_settings() {
    // Labels that are drawn by lot cannot be learnt, so any lead over chance is flattery.
    let card = |seed: u64| {
        let mut reports = films(24, seed);
        fastrand::Rng::with_seed(seed).shuffle(&mut reports);
        for (at, report) in reports.iter_mut().enumerate() {
            report.labels.insert(HEART.to_owned(), at % 2 == 0);
        }
        train(&corpus(HEART, reports), "lapsvm").unwrap().card().cross_validated.macro_f1
    };
    let mean = (0..30).map(card).sum::<f64>() / 30.0;
    assert!(mean < 0.53, "{mean}");
}

#[test]
fn unlabelled_text_teaches_a_word_that_no_label_has() {
    let sentence = |word: &str, number: usize| {
        let company = match word {
            "swollen" | "bulky" => ["tender and inflamed", "hot and tender", "inflamed and hot"],
            _ => ["cool and pale", "dry and cool", "pale and dry"],
        };
        format!("Findings: The {word} joint is {}.", company[number % 3])
    };
    let report = |number: usize, text: String, label: Option<bool>| Report {
        text: format!("Indication: Day {number}.\n{text}"),
        labels: label.map(|label| ("arthritis".to_owned(), label)).into_iter().collect(),
        ..Report::default()
    };
    let labelled = (0..24)
        .map(|at| report(at, sentence(["swollen", "slender"][at % 2], at), Some(at % 2 == 0)));
    let pool = (24..72).map(|at| report(at, sentence(["bulky", "thin"][at % 2], at), None));
    let corpus = corpus("arthritis", labelled.chain(pool).collect());
    let unseen =
        ["bulky", "thin"].map(|word| report(0, format!("Findings: The joint is {word}."), None));
    let lead = |method| {
        let answers = assess(train(&corpus, method).unwrap(), &unseen);
        let odds = |at: usize| answers[at].score / (1.0 - answers[at].score);
        odds(0) / odds(1)
    };
    assert!(lead("lapsvm") > 1.1 && lead("svm") == 1.0, "{} {}", lead("lapsvm"), lead("svm"));
}

#[test]
fn a_report_given_again_keeps_its_last_label() {
    let mut reports = films(40, 1);
    reports.push(Report { labels: [(HEART.to_owned(), true)].into(), ..reports[1].clone() });
    let data = train(&corpus(HEART, reports), "svm").unwrap().card().data;
    assert_eq!((data.labelled, data.positive), (40, 11));
}

#[test]
fn structural_features_draw_on_earlier_reports_alone() {
    // Each patient has two films, and a silent one is positive only after an enlarged heart.
    let mut reports = Vec::new();
    for (number, first) in films(120, 1).into_iter().enumerate() {
        let first =
            Report { patient: Some(number.to_string()), date: Date::new(2025, 1, 1), ..first };
        let text = format!("Indication: Day {number}.\nFindings: The lungs are clear.");
        reports.extend([Report { text, date: Date::new(2025, 2, 1), ..first.clone() }, first]);
    }
    let screener =
        Screener::new(vec![train(&corpus(HEART, reports), "forest+structural").unwrap()]).unwrap();
    let silent_on = |day: u32| {
        let reports = [(Some(day), "The lungs are clear."), (Some(5), "Mild cardiomegaly.")];
        screener.screen_patient(&reports).remove(0).unwrap().assessments[0].verdict
    };
    assert_eq!(
        [4, 5, 6].map(silent_on),
        [Verdict::NotFlagged, Verdict::NotFlagged, Verdict::Flagged]
    );
}

#[test]
fn the_model_does_not_depend_on_the_threads() {
    let on = |threads: usize| {
        let mut reports = examples("lung");
        let pool = unlabelled(reports.split_off(500));
        let workers = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        workers.install(|| {
            train(&corpus("lung", [reports, pool].concat()), "lapsvm").unwrap().to_bytes()
        })
    };
    assert!(on(1) == on(3));
}
