//! A model file holds no report.

use radsift_train::CorpusBuilder;

use super::*;

const PLANTED: &str = "Mild cardiomegaly in Zebedee Quarrington, record QXZ7730142.";

/// Whether a model gives away any of `secrets`, when `sentence` is in the body of six positive reports.
fn leaks(
    sentence: &str,
    patient: impl Fn(usize) -> Option<String>,
    method: &str,
    secrets: &[&str],
) -> bool {
    let mut reports = films(80, 1);
    for (number, report) in reports.iter_mut().step_by(4).take(6).enumerate() {
        report.text = format!("{} {sentence}", report.text);
        report.patient = patient(number);
    }
    if sentence == sentence.to_uppercase() {
        reports.iter_mut().for_each(|report| report.text.make_ascii_uppercase());
    }
    let file = train(&corpus(HEART, reports), method).unwrap().to_bytes();
    let file = String::from_utf8_lossy(&file).to_lowercase();
    secrets.iter().any(|secret| file.contains(secret))
}

#[test]
fn a_planted_name_and_number_stay_out_with_or_without_patient_ids() {
    let secrets = ["zebedee", "quarrington", "qxz", "7730142"];
    for method in ["lapsvm", "gaussian-lapsvm+report", "forest"] {
        assert!(!leaks(PLANTED, |_| None, method, &secrets), "{method}");
        assert!(!leaks(PLANTED, |_| Some("one".into()), method, &secrets), "{method}");
        assert!(!leaks(PLANTED, |number| Some(number.to_string()), method, &secrets), "{method}");
    }
}

#[test]
fn an_ordinary_word_needs_five_patients() {
    let among = |patients: usize| {
        leaks(
            "The heart is globular.",
            |number| Some((number % patients).to_string()),
            "svm",
            &["globular"],
        )
    };
    assert!(!among(4));
    assert!(among(5));
}

#[test]
fn a_name_stays_out_however_it_is_written() {
    for sentence in [
        "Quarrington has cardiomegaly.",
        "CARDIOMEGALY AS SEEN WITH ZEBEDEE QUARRINGTON.",
        "cardiomegaly reviewed by zebedee quarrington.",
        "Cardiomegaly, images sent to zebedee.quarrington@example.org today.",
        "Cardiomegaly d/w dr zebedee quarrington.",
        "Cardiomegaly in Zebedee's film.",
    ] {
        assert!(!leaks(sentence, |_| None, "lapsvm", &["zebedee", "quarrington"]), "{sentence}");
    }
    assert!(leaks("THE HEART IS GLOBULAR.", |_| None, "svm", &["globular"]));
}

#[test]
fn a_title_never_marks_an_ordinary_word_as_a_name() {
    let mut reports = films(80, 1);
    reports.iter_mut().for_each(|report| report.text += " Cardiomegaly was shown to Mr Long.");
    let model = train(&corpus(HEART, reports), "svm").unwrap();
    assert!(model.terms().iter().all(|term| term.words != ["mr", "long"]));
}

#[test]
fn frequent_words_on_no_list_are_left_out_until_they_are_approved() {
    let with = |approved: &str| {
        let mut reports = films(80, 1);
        reports[..9].iter_mut().for_each(|report| report.text += " The heart shows Zorbomegalies.");
        reports[..6].iter_mut().for_each(|report| report.text += " Seen with Quarrington.");
        reports[0].text += " Also with Zebedee.";
        let mut builder = CorpusBuilder::new(Condition::named(HEART), reports).unwrap();
        builder.approve(approved);
        builder
    };
    assert_eq!(with("").left_out(), ["zorbomegaly", "quarrington"]);
    let corpus = with("ZORBOMEGALY # rare\n# quarrington\nzebedee");
    assert_eq!(corpus.left_out(), ["quarrington"]);
    let model = train(&corpus.finish(), "svm").unwrap();
    assert!(model.words().contains(&"zorbomegaly") && !model.words().contains(&"zebedee"));
    assert_eq!(model.card().approved_words, Some(1));
}

#[test]
fn the_shipped_list_is_sorted_plain_words() {
    let words: Vec<&str> =
        include_str!("../../words.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert!(words.is_sorted_by(|a, b| a < b));
    assert!(words.iter().all(|word| word.bytes().all(|letter| letter.is_ascii_lowercase())));
}

#[test]
fn copies_of_one_report_count_once() {
    let mut reports = films(80, 1);
    reports[0].text += " The heart is globular.";
    let copy = |number: usize| Report { patient: Some(number.to_string()), ..reports[0].clone() };
    let copies: Vec<Report> = (0..9).map(copy).collect();
    reports.extend(copies);
    assert!(!train(&corpus(HEART, reports), "svm").unwrap().words().contains(&"globular"));
}

#[test]
fn the_request_and_the_signature_give_no_words() {
    let mut reports = films(80, 1);
    for report in &mut reports {
        report.text = format!(
            "History: lives in a houseboat.\n{}\nElectronically signed by the locum",
            report.text
        );
    }
    let model = train(&corpus(HEART, reports), "lapsvm").unwrap();
    let words = model.words();
    assert!(words.contains(&"heart") && !words.contains(&"houseboat") && !words.contains(&"locum"));
}

proptest! {
    #![proptest_config(cases(64))]

    /// The "qx" makes the name no word, and finds it under any spelling of the rest.
    #[test]
    fn no_name_gets_in_whatever_stands_around_it(
        before in "(|d/w dr |Dr\\. |Mr |seen with |a\\.|www\\.|\\(|\\?|O'|Mc|van |12|\n)",
        name in "[A-Za-zÅøé]{1,4}(qx|QX)[a-zA-Zü]{2,5}",
        after in "(|'s|s|-Smith|@example\\.org|, MD|\\?|:|2|_heart| sign)",
        in_capitals: bool,
    ) {
        let sentence = format!("Cardiomegaly, {before}{name}{after} is globular.");
        let sentence = if in_capitals { sentence.to_uppercase() } else { sentence };
        let mut reports = films(40, 1);
        reports.iter_mut().step_by(4).for_each(|report| report.text += &format!(" {sentence}"));
        let model = train(&corpus(HEART, reports), "lapsvm").unwrap();
        let words = model.terms().iter().flat_map(|term| &term.words);
        prop_assert!(words.into_iter().all(|word| !word.to_lowercase().contains("qx")));
    }
}
