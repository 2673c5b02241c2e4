//! FHIR DiagnosticReport resources.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use radsift_formats::{Import, Note};
use serde_json::{Value, json};

use crate::{dates, ids, notices, read, texts};

fn form(kind: &str, bytes: impl AsRef<[u8]>) -> Value {
    json!({"contentType": kind, "data": STANDARD.encode(bytes)})
}

fn report(status: &str, mut fields: Value) -> Value {
    fields["resourceType"] = "DiagnosticReport".into();
    (fields["id"], fields["status"]) = ("A".into(), status.into());
    fields
}

fn plain(status: &str, text: &str) -> Value {
    report(
        status,
        json!({"subject": {"reference": "Patient/7"}, "presentedForm": [form("text/plain", text)]}),
    )
}

fn lines(resources: &[Value]) -> Import {
    read("a", resources.iter().map(|resource| format!("{resource}\n")).collect::<String>())
}

#[test]
fn the_text_is_found_wherever_it_is_kept() {
    let html = "<style>p{}</style><p>Mass &lt; 2&nbsp;cm, < 3 &#215; 4.</p><p>HCC.</p>";
    for (fields, text) in [
        (
            json!({"presentedForm": [form("application/pdf", "%PDF-"), form("text/html", html)]}),
            "Mass < 2 cm, < 3 × 4.\nHCC.",
        ),
        (
            json!({"presentedForm": [form("text/html", "<p>Mass.</p>"), form("text/plain", "Mass.")]}),
            "Mass.",
        ),
        (json!({"presentedForm": [form("text/plain;charset=ISO-8859-1", b"5 \xb5m")]}), "5 µm"),
        (
            json!({"presentedForm": [form("text/plain", "Mass. HCC.")], "conclusion": "HCC."}),
            "Mass. HCC.",
        ),
        (
            json!({"result": [{"reference": "#o"}], "contained": [{"id": "o", "valueString": "Mass."}], "conclusion": "HCC."}),
            "Mass.\nIMPRESSION: HCC.",
        ),
        (json!({"text": {"status": "additional", "div": "<div>Mass.</div>"}}), "Mass."),
    ] {
        let import = read("a", format!("{:#}", report("final", fields)));
        assert_eq!((texts(&import), &import.reports[0].notes[..]), (vec![text], &[][..]));
    }
}

#[test]
fn a_report_that_cannot_be_read_whole_says_so() {
    let pdf = [form("application/pdf", "%PDF-")];
    assert!(
        notices(&lines(&[report("final", json!({"presentedForm": pdf}))]))[0].contains("damaged")
    );
    let import = lines(&[report("final", json!({"presentedForm": pdf, "conclusion": "HCC."}))]);
    assert_eq!(
        (texts(&import), &import.reports[0].notes[..]),
        (vec!["HCC."], &[Note::ConclusionOnly][..])
    );
}

#[test]
fn a_bundle_resolves_its_own_references() {
    let patient = json!({"resourceType": "Patient", "identifier": [{"value": "x"}, {"type": {"coding": [{"code": "MR"}]}, "value": "007"}]});
    let fields = json!({"subject": {"reference": "urn:uuid:1"}, "result": [{"reference": "Observation/o"}], "effectivePeriod": {"start": "2025-03-14"}});
    let observation = json!({"resourceType": "Observation", "id": "o", "valueString": "Mass."});
    let entries = [
        json!({"fullUrl": "urn:uuid:1", "resource": patient}),
        json!({"resource": report("final", fields)}),
        json!({"resource": observation}),
    ];
    let import = lines(&[json!({"resourceType": "Bundle", "entry": entries})]);
    assert_eq!(
        (ids(&import), texts(&import), dates(&import)),
        (vec!["A"], vec!["Mass."], vec!["2025-03-14".to_owned()])
    );
    assert_eq!((import.reports[0].patient.as_deref(), import.tally.not_reports), (Some("007"), 2));
}

#[test]
fn statuses_revise_the_report() {
    assert_eq!(texts(&lines(&[plain("final", "Cyst."), plain("amended", "Mass.")])), ["Mass."]);
    assert_eq!(
        texts(&lines(&[plain("final", "Mass."), plain("appended", "Told GP.")])),
        ["Mass.\nADDENDUM: Told GP."]
    );
    assert_eq!(
        texts(&lines(&[plain("final", "Mass."), plain("appended", "Mass. Told GP.")])),
        ["Mass. Told GP."]
    );
    assert_eq!(
        lines(&[plain("final", "Mass."), report("entered-in-error", json!({}))]).tally.to_string(),
        "2 records: 0 reports, 2 withdrawn"
    );
    assert_eq!(lines(&[report("registered", json!({}))]).tally.not_reports, 1);
}

#[test]
fn a_history_lists_the_newest_first() {
    let [mut newer, mut older] = [plain("corrected", "Newer."), plain("corrected", "Older.")];
    newer["meta"]["lastUpdated"] = "2025-03-14T01:00:00Z".into();
    older["meta"]["lastUpdated"] = "2025-03-14T09:00:00+10:00".into();
    assert_eq!(texts(&lines(&[newer, older])), ["Newer."]);
}
