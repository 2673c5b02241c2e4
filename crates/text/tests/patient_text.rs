//! What is set aside as not about the patient, and how broken text is mended.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use radsift_text::{Document, Lexicon, StockText};

const REPORT: &str = "Findings: There is no evidence of hepatic metastases. A 12 mm nodule lies in the right upper lobe.\n\
    Impression: Indeterminate lung nodule.";

fn read(text: &str) -> Document<'_> {
    Document::read(text, Lexicon::shipped()).unwrap()
}

fn set_aside<'a>(document: &Document<'a>) -> Vec<&'a str> {
    document.set_aside.iter().map(|span| span.of(document.text)).collect()
}

fn sizes(text: &str) -> Vec<Option<f32>> {
    read(text).findings.iter().map(|finding| finding.size.map(|size| size.mm)).collect()
}

#[test]
fn stock_text_and_furniture_are_set_aside_whole() {
    for added in [
        "Fleischner 2017: nodules under 6 mm need no follow-up in low-risk patients; over 8 mm, CT at 3 months.",
        "Key: LR-1 benign; LR-3 intermediate; LR-5 definitely HCC.",
        "Category 1: Negative. Annual screening.\nCategory 3: Probably benign. 6 month LDCT.\nCategory 4A: Suspicious. 3 month LDCT.",
        "Adult nodule algorithms are not validated in children. These guidelines do not apply to them.",
        "Most people with a lung nodule do not have cancer. Talk to your doctor.",
        "Printed on 3 May by Ward 7. Page 1 of 1",
    ] {
        let text = format!("{REPORT}\n{added}");
        assert_eq!(set_aside(&read(&text)), [added]);
        assert_eq!(sizes(&text), [Some(12.0)]);
    }
}

#[test]
fn a_guideline_that_is_applied_to_the_patient_stays() {
    let text = format!("{REPORT}\nFleischner guidelines: the 12 mm nodule needs CT in 3 months.");
    let document = read(&text);
    assert_eq!((set_aside(&document).len(), document.steps.len()), (0, 1));
}

#[test]
fn the_reports_last_words_are_not_taken_for_the_stock_text_below_them() {
    let text = "Findings: The breasts are dense. An ultrasound should be done if none is recent.\n\
        Disclaimer: a normal study does not exclude cancer.";
    assert_eq!(read(text).steps.len(), 1);
}

#[test]
fn a_sites_own_paragraph_is_set_aside_however_it_is_wrapped() {
    let stock = StockText::new("Every left liver mass of 3 cm is logged by us.").unwrap();
    let text = format!("{REPORT}\nEVERY LEFT LIVER MASS\nOF 3 CM IS LOGGED BY US.");
    assert_eq!(read(&text).findings.len(), 2);
    assert_eq!(
        Document::read_without(&stock, &text, Lexicon::shipped()).unwrap().findings.len(),
        1
    );
}

#[test]
fn broken_words_are_mended() {
    for word in
        ["metas-\ntases", "metas\u{ad}tases", "**metastases**", "in\u{fb01}ltrating metastases"]
    {
        assert_eq!(read(&format!("Liver {word}.")).findings.len(), 1, "{word}");
    }
}

#[test]
fn a_table_gives_each_row_its_present_size() {
    let header = "Findings: Lung nodules:\nLobe   Prior (mm)   Current (mm)\n";
    let rows = "Right upper lobe   14   9\nLeft lower lobe   8   7";
    assert_eq!(sizes(&format!("{header}{rows}")), [Some(9.0), Some(7.0)]);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_page_break_between_any_two_words_changes_no_finding(
        at in prop::sample::select(Vec::from_iter(REPORT.match_indices(' ').map(|found| found.0))),
        page in prop::sample::select(&["\nPage 1 of 2\n", "\n\n-- 1 of 2 --\n\n", "\n\x0cRiverside Hospital\nPage 2\n"][..]),
    ) {
        prop_assert_eq!(sizes(&format!("{}{page}{}", &REPORT[..at], &REPORT[at + 1..])), sizes(REPORT));
    }
}
