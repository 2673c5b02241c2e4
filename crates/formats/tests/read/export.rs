//! Results and labels as files.

use radsift_formats::Report;
use radsift_formats::export::{step_words, write_header, write_result, write_row};
use radsift_model::{Assessment, Coverage, Evidence, Label, Verdict};
use radsift_text::{Document, Lexicon, Span};

#[test]
fn formulas_stay_text() {
    let mut out = Vec::new();
    write_row(
        &mut out,
        ["=1+1", " +A1", "-2", "@x", "\t=y", "a;=b", "say \"no\"", "\x1b[2J", "007", "", "a\t=b"],
    );
    assert_eq!(
        String::from_utf8(out).unwrap(),
        "'=1+1,' +A1,'-2,'@x,\"'\t=y\",\"a;=b\",\"say \"\"no\"\"\", [2J,007,,\"a\t=b\"\r\n"
    );
}

#[test]
fn a_result_lines_up_with_its_header() {
    let report = Report { id: "A".into(), text: "- 9 mm\n  mass.".into(), ..Report::default() };
    let span = Span { start: 0, end: 14 };
    let assessment = Assessment {
        findings: Vec::new(),
        sites: vec!["bone".into(), "kidney".into()],
        size_mm: Some(9.0),
        category: Some("LR-3".into()),
        condition: "liver".into(),
        verdict: Verdict::Flagged,
        score: 0.9,
        coverage: Coverage::Full,
        evidence: vec![Evidence { span, label: Label::Positive, score: 0.9, why: None }],
        facts: Vec::new(),
    };
    let mut out = Vec::new();
    write_header(&mut out, ["liver"], &["review"]);
    write_result(&mut out, &report, &[assessment], &[], &[], &["confirmed"]);
    let expected = "id,patient,date,exam,notes,liver_verdict,liver_score,liver_size_mm,liver_evidence,liver_advice,liver_category,liver_sites,steps,review\r\n\
        A,,,,,flagged,0.900,9,'- 9 mm mass.,,LR-3,bone | kidney,,confirmed\r\n";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn a_step_is_worded_with_its_time_and_condition() {
    for (text, expected) in [
        ("Chest CT in 3-6 months is advised.", "CT (chest) in 3-6 months"),
        ("CT or MRI within 2 weeks is advised.", "CT or MRI within 2 weeks"),
        ("Repeat ultrasound in 10 days is advised.", "ultrasound in 10 days"),
        ("CT in March 2028 is advised.", "CT in 2028-03"),
        ("Urgent biopsy is advised.", "biopsy, urgent"),
        ("Consider MRI if symptoms\npersist.", "MRI, if symptoms persist"),
    ] {
        let steps = Document::read(text, Lexicon::shipped()).unwrap().steps;
        let words: Vec<_> = steps.iter().map(|step| step_words(step, text)).collect();
        assert_eq!(words, [expected]);
    }
}
