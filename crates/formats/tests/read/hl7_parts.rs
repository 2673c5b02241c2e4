//! HL7 results that come in parts, change in parts, or are not imaging.

use radsift_formats::Note;

use crate::hl7::message;
use crate::{dates, ids, notices, read, read_together, texts};

const NODULE: &str = "Spiculated nodule in the right upper lobe.";

/// An observation from its third field on.
fn result(name: &str, text: &str, status: &str) -> String {
    format!("{name}|{text}||||||{status}")
}

fn sent(status: &str, minute: u8, results: &[String]) -> String {
    let results: Vec<_> = results.iter().map(String::as_str).collect();
    message("A", status, &format!("2025031412{minute:02}"), &results)
}

#[test]
fn one_observation_is_corrected_or_deleted_however_often_that_is_sent() {
    for second in ["&GDT|2", "&GDT|1"] {
        let first =
            sent("F", 0, &[result("&GDT|1", NODULE, "F"), result(second, "Left effusion.", "F")]);
        let first =
            first.replace(&format!("OBX|1|TX|{second}|Left"), &format!("OBX|2|TX|{second}|Left"));
        let corrected =
            sent("C", 1, &[result(second, "Right effusion.", "C")]).replace("OBX|1", "OBX|2");
        let deleted = sent("C", 1, &[result(second, "Left effusion.", "D")]);
        let unknown = sent("C", 1, &[result("DOSE|", "410", "D")]).replace("|TX|", "|NM|");
        for (change, rest) in
            [(corrected, "\nRight effusion."), (deleted, ""), (unknown, "\nLeft effusion.")]
        {
            let import =
                read_together(&[&change, &first, &change, &first.replace("1200|", "1259|")]);
            assert_eq!(texts(&import), [format!("{NODULE}{rest}")], "{change}");
        }
    }
}

#[test]
fn a_correction_that_repeats_the_rest_is_the_whole_report() {
    let first = sent(
        "F",
        0,
        &[result("R|1", "Cyst.", "F"), result("R|2", "Mass.", "F"), result("R|3", NODULE, "F")],
    );
    let second = sent("C", 1, &[result("R|1", "Cyst.", "F"), result("R|2", "No mass.", "C")]);
    assert_eq!(texts(&read("a", first + &second)), ["Cyst.\nNo mass."]);
}

#[test]
fn a_correction_without_its_report_is_not_whole() {
    let import = read("a", sent("C", 1, &[result("&GDT|2", "The lungs are clear.", "C")]));
    assert!(notices(&import)[0].ends_with("the files have only a correction to it"));
}

#[test]
fn sections_that_come_one_by_one_add_up() {
    let feed = sent("F", 0, &[result("&GDT|", NODULE, "F")])
        + &sent("F", 1, &[result("SUM|", "No embolus.", "F")]);
    assert_eq!(texts(&read("a", feed)), [format!("{NODULE}\nADDENDUM: No embolus.")]);
}

#[test]
fn fragments_are_joined_and_a_missing_one_is_named() {
    let start = message("A", "F", "", &["||Liver meta"]) + "ADD\rDSC|P1|F\r";
    let next =
        |pointer: &str, rest: &str| format!("MSH|^~\\&|||||||ORU^R01|2|P|2.5||{pointer}\r{rest}\r");
    let (middle, end) = (next("P1", "ADD|stases.\rDSC|P2"), next("P2", "OBX|2|TX|||Ascites."));
    let import = read(
        "a",
        [&start, &message("B", "F", "", &["||Clear."]), &middle, &end].map(String::as_str).concat(),
    );
    assert_eq!(
        (texts(&import), import.notices.len()),
        (vec!["Clear.", "Liver metastases.\nAscites."], 0)
    );
    assert_eq!(read("a", start).reports[0].unread.len(), 1);
    assert!(
        notices(&read("a", end))[0].ends_with("it continues a message that is not in the file")
    );
}

#[test]
fn combined_orders_share_their_result() {
    let feed = "MSH|^~\\&\rPID|1||7\rORC|CN\rOBR|1||A|^CT chest\rORC|CN\rOBR|2||B|^CT neck\rORC|RE\rOBR|3||C|^CT abdomen\rOBX|1|TX|||Mass.\r";
    let import = read("a", feed);
    assert_eq!((ids(&import), texts(&import)), (vec!["A", "B", "C"], vec!["Mass."; 3]));
}

#[test]
fn the_history_and_the_request_are_marked_as_such() {
    let feed = message("A", "F", "", &[])
        + "NTE|1|P|Known lung cancer.\rOBX|1|TX|H^Clinical History||Cough.\rOBX|2|TX|R^REPORT||Clear.\r";
    assert_eq!(
        texts(&read("a", feed)),
        ["INDICATION: Cough.\nFINDINGS: Clear.\nINDICATION: Known lung cancer."]
    );
}

#[test]
fn laboratory_results_are_counted_and_doubtful_ones_read() {
    let order = |title: &str, service: &str, rest: &str| {
        let feed = format!(
            "MSH|^~\\&\rOBR|1||A|^{title}{}{service}|F\r{rest}\rNTE|1||Suggests hepatoma.\r",
            "|".repeat(20)
        );
        read("a", feed).tally.to_string()
    };
    let (number, text) = ("OBX|1|NM|||812", "OBX|1|TX|||Growth.");
    for tally in [
        order("AFP", "CH", text),
        order("AFP", "", number),
        order("Sputum", "", &format!("{text}\rSPM|1")),
        order("CT-guided biopsy histology", "SP", text),
    ] {
        assert_eq!(tally, "1 record: 0 reports, 1 not imaging");
    }
    for tally in
        [order("CT liver", "LAB", text), order("CT liver", "", number), order("Liver", "OTH", text)]
    {
        assert_eq!(tally, "1 report");
    }
}

#[test]
fn only_a_link_to_a_document_is_an_unread_part() {
    let unread = |text: &str, link: &str| {
        read("a", message("A", "F", "", &[&format!("||{text}")]) + "OBX|2|RP|" + link).reports[0]
            .unread
            .len()
    };
    assert_eq!(unread("The lungs are clear.", "^Images||https://pacs.example/view?1"), 0);
    assert_eq!(unread("The lungs are clear.", "^Report||https://ris.example/1^^AP^PDF"), 1);
    assert_eq!(unread("Please follow the link.", "||https://ris.example/1"), 1);
}

fn document(event: &str, number: &str, parent: &str, text: &str) -> String {
    let result = if text.is_empty() { String::new() } else { format!("OBX|1|TX|||{text}\r") };
    format!(
        "MSH|^~\\&|||||20250402||MDM^{event}\rPID|1||7\rTXA|1|DI|TX|20250301||||||||{number}|{parent}||||AU\r{result}"
    )
}

#[test]
fn documents_replace_add_to_and_cancel_their_parents() {
    let first = document("T02", "D1", "", "Mass.");
    let addendum = document("T06", "D2", "D1", "Told GP.");
    let replaced = read(
        "a",
        first.clone()
            + &document("T10", "D2", "D1", "Cyst.")
            + &document("T10", "D3", "D2", "No cyst."),
    );
    assert_eq!(
        (texts(&replaced), dates(&replaced)),
        (vec!["No cyst."], vec!["2025-03-01".to_owned()])
    );
    assert_eq!(replaced.reports[0].notes, [Note::Corrected]);
    assert_eq!(texts(&read_together(&[&addendum, &first])), ["Mass.\nADDENDUM: Told GP."]);
    let both = first.clone() + &addendum;
    assert_eq!(texts(&read("a", both.clone() + &document("T11", "D2", "D1", ""))), ["Mass."]);
    assert!(read("a", both + &document("T11", "D1", "", "")).reports.is_empty());
    assert_eq!(
        read("a", first.clone() + &document("T09", "D2", "D1", "")).reports[0].unread.len(),
        1
    );
    assert_eq!(
        texts(&read("a", first.clone() + &document("T02", "D9", "", "Cyst."))),
        ["Mass.", "Cyst."]
    );
    assert_eq!(read("a", first.replace("|DI|", "|DS|")).tally.not_imaging, 1);
}

#[test]
fn a_version_that_is_not_read_whole_erases_nothing() {
    let scan = sent("C", 1, &[result("R|", "The lungs are clear.", "C")])
        + "OBX|2|ED|||^IM^TIFF^Base64^SUkqAA==\r";
    let report = &read("a", sent("F", 0, &[result("&GDT|", NODULE, "F")]) + &scan).reports[0];
    assert!(report.text.starts_with(NODULE) && !report.unread.is_empty());
}
