//! Results and labels as files.

use radsift_formats::Report;
use radsift_formats::export::{write_header, write_result, write_row};
use radsift_model::{Assessment, Coverage, Evidence, Label, Verdict};
use radsift_text::{Fact, FactKind, Span};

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
        sites: Vec::new(),
        size_mm: None,
        category: None,
        condition: "liver".into(),
        verdict: Verdict::Flagged,
        score: 0.9,
        coverage: Coverage::Full,
        evidence: vec![Evidence { span, label: Label::Positive, score: 0.9, why: None }],
        facts: vec![Fact { span, kind: FactKind::Size { mm: 9.0, from_mm: None } }],
    };
    let mut out = Vec::new();
    write_header(&mut out, ["liver"], &["review"]);
    write_result(&mut out, &report, &[assessment], &["confirmed"]);
    let expected = "id,patient,date,exam,notes,liver_verdict,liver_score,liver_size_mm,liver_evidence,liver_advice,review\r\n\
        A,,,,,flagged,0.900,9,'- 9 mm mass.,,confirmed\r\n";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}
