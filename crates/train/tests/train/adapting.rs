//! A model follows corrections, and keeps the rest.

use radsift_model::bundled;
use radsift_train::{Adaptation, CorpusBuilder};

use super::*;

/// The adapted model, taken through its file, and the ids that it disagrees with.
fn adapt(base: &Model, reports: &[Report]) -> Result<(Model, Vec<String>), Error> {
    let reports = CorpusBuilder::new(base.condition().clone(), reports.to_vec())?;
    let adaptation = Adaptation::new(base.clone(), reports)?;
    let (model, wrong) = adaptation.train(0, "")?;
    Ok((Model::from_bytes(&model.to_bytes())?, wrong.into_iter().map(String::from).collect()))
}

fn liver() -> Model {
    bundled().into_iter().find(|model| model.condition().name == "liver").unwrap()
}

fn review(id: &str, text: &str, label: bool) -> Report {
    let labels = [("liver".to_owned(), label)].into();
    Report { id: id.into(), text: text.into(), labels, ..Report::default() }
}

fn hydatid(mm: usize) -> Report {
    review(&format!("h{mm}"), &format!("Findings: A {mm} mm hydatid cyst lies in the liver."), true)
}

fn adenoma() -> Report {
    review("a", "Findings: Known hepatic adenoma, unchanged in size.", false)
}

#[test]
fn corrections_outweigh_a_rule_and_cost_nothing_elsewhere() {
    let corrections = [hydatid(20), adenoma(), hydatid(44)];
    assert_eq!(mistakes(liver(), &corrections), 3);
    let (model, wrong) = adapt(&liver(), &corrections).unwrap();
    assert!(wrong.is_empty());
    assert_eq!(mistakes(model.clone(), &[&corrections[..], &[hydatid(57)]].concat()), 0);
    let adapted = model.card().adapted.unwrap();
    assert_eq!((adapted.corrections, adapted.followed), (3, 3));

    let others = [
        review("", "Findings: New 3 cm hepatic mass with washout, unchanged ascites.", true),
        review("", "Findings: Known hepatic metastases, unchanged in size.", true),
        review("", "Findings: A 20 mm simple cyst lies in the liver.", false),
    ];
    assert_eq!(mistakes(model, &others), 0);
}

#[test]
fn a_flag_near_the_threshold_survives_the_correction_of_a_false_alarm() {
    let alarm = [review("", "Findings: Ill-defined hepatic nodule, MRI is advised.", false)];
    let adapted = adapt(&liver(), &alarm).unwrap().0.card().adapted.unwrap();
    assert_eq!((adapted.followed, adapted.flags_lost), (1, 0));
}

#[test]
fn one_correction_is_enough_and_its_card_has_not_seen_it() {
    let (model, _) = adapt(&liver(), &[hydatid(20)]).unwrap();
    assert_eq!(model.card().held_out().false_negatives, 1);
    assert_eq!(mistakes(model, &[hydatid(20)]), 0);
}

#[test]
fn reviews_that_correct_nothing_change_no_weight() {
    let confirmed = [review("", "Findings: Multiple hepatic metastases.", true)];
    let (model, _) = adapt(&liver(), &confirmed).unwrap();
    assert!(model.terms() == liver().terms() && model.scorer() == liver().scorer());
}

#[test]
fn the_order_of_the_reviews_means_nothing() {
    let mut reviews = examples("liver")[..200].to_vec();
    reviews.splice(..0, [hydatid(20), adenoma()]);
    let first = adapt(&liver(), &reviews).unwrap().0;
    assert_eq!(mistakes(first.clone(), &reviews[..2]), 0);
    fastrand::Rng::with_seed(1).shuffle(&mut reviews);
    assert!(adapt(&liver(), &reviews).unwrap().0 == first);
}

#[test]
fn a_label_that_cannot_be_followed_is_named_and_does_no_harm() {
    let text = "Findings: Multiple hepatic metastases.";
    let reviews = [
        review("right", text, true),
        review("slip", &format!("Indication: Pain.\n{text}"), false),
        review("silent", "Findings: The ankle is intact.", true),
    ];
    let (model, wrong) = adapt(&liver(), &reviews).unwrap();
    assert_eq!(wrong, ["slip", "silent"]);
    assert!(model.scorer() == liver().scorer());
}

#[test]
fn a_correction_adds_no_name_and_no_order_of_words() {
    let text = "Findings: A hydatid cyst lies in the liver of Zebedee Quarrington.";
    let patient = |number: usize| review("", &format!("Indication: Day {number}.\n{text}"), true);
    let (model, _) = adapt(&liver(), &Vec::from_iter((0..6).map(patient))).unwrap();
    assert!(!String::from_utf8_lossy(&model.to_bytes()).contains("quarrington"));
    let pairs = |model: &Model| model.terms().iter().filter(|term| term.words.len() == 2).count();
    assert_eq!(pairs(&model), pairs(&liver()));
}

#[test]
fn a_stored_model_is_adapted_if_it_is_linear() {
    let corpus = corpus(HEART, films(80, 1));
    let mut correction = films(1, 5);
    correction[0].text = "Findings: The lungs are clear. Pericardial effusion.".into();
    let base = train(&corpus, "lapsvm").unwrap();
    assert_eq!(mistakes(base.clone(), &correction), 1);
    let (model, _) = adapt(&base, &correction).unwrap();
    assert_eq!(mistakes(model, &[correction.clone(), films(40, 2)].concat()), 0);

    let forest = train(&corpus, "forest").unwrap();
    assert!(matches!(adapt(&forest, &correction), Err(Error::NotAdaptable(_))));
    assert!(matches!(adapt(&base, &unlabelled(correction)), Err(Error::NoLabels)));
}

#[test]
fn a_name_in_a_model_from_before_the_list_is_dropped_and_an_approved_word_kept() {
    let mut reports = films(80, 1);
    reports.iter_mut().for_each(|report| report.text += " Seen by Quarrington.");
    let mut builder = CorpusBuilder::new(Condition::named(HEART), reports).unwrap();
    builder.approve("Quarrington");
    let approved = train(&builder.finish(), "svm").unwrap();
    let card = radsift_model::Card { approved_words: None, ..approved.card().clone() };
    let (terms, scorer) = (approved.terms().to_vec(), approved.scorer().clone());
    let old = Model::new(card, approved.condition().clone(), terms, scorer, approved.calibration());
    let holds = |base| adapt(base, &films(8, 2)).unwrap().0.words().contains(&"quarrington");
    assert!(holds(&approved) && !holds(&old));
}

#[test]
fn a_model_stored_in_format_1_is_adapted() {
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/format-1/adrenal.radsift");
    let base = Model::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let labels = [("adrenal".to_owned(), true)].into();
    let correction = [Report { labels, ..review("", "Findings: Adrenal myelolipoma.", true) }];
    assert_eq!(mistakes(base.clone(), &correction), 1);
    assert_eq!(mistakes(adapt(&base, &correction).unwrap().0, &correction), 0);
}

proptest! {
    #![proptest_config(cases(8))]

    /// Labels turned by lot are the hardest corrections, since no wording sets them apart.
    #[test]
    fn what_is_said_of_the_corrections_is_true_of_the_file(seed: u64) {
        let mut reviews = examples("liver");
        fastrand::Rng::with_seed(seed).shuffle(&mut reviews);
        reviews.truncate(100);
        for review in &mut reviews[..8] {
            review.labels.values_mut().for_each(|label| *label = !*label);
        }
        let misjudged = |model: Model| -> Vec<String> {
            let flags = assess(model, &reviews).into_iter().map(|answer| answer.verdict == Verdict::Flagged);
            let wrong = reviews.iter().zip(flags).filter(|(review, flag)| review.labels["liver"] != *flag);
            wrong.map(|pair| pair.0.id.clone()).collect()
        };
        let (model, wrong) = adapt(&liver(), &reviews).unwrap();
        let (adapted, corrections) = (model.card().adapted.unwrap(), misjudged(liver()));
        prop_assert_eq!(&wrong, &misjudged(model));
        prop_assert!(wrong.iter().all(|id| corrections.contains(id)), "a confirmed label was lost");
        prop_assert_eq!(adapted.corrections as usize, corrections.len());
        prop_assert_eq!(adapted.followed as usize, corrections.len() - wrong.len());
    }
}
