//! HL7 v2 messages and their versions.

use radsift_formats::{Input, Note, read_all};

use crate::{dates, ids, notices, read, texts};

/// A result message for patient 7, with these OBX segments from their third field on.
pub fn message(id: &str, status: &str, sent: &str, results: &[&str]) -> String {
    let results: String = results.iter().map(|result| format!("OBX|1|TX|{result}\r")).collect();
    let request = format!("OBR|1||{id}|CTA^CT abdomen|||20250314{}{status}", "|".repeat(18));
    format!("MSH|^~\\&|||||{sent}||ORU^R01|1|P|2.5\rPID|1||9^^^X^SS~7^^^H^MR\r{request}\r{results}")
}

fn version(status: &str, text: &str) -> String {
    message("A", status, "", &[&format!("||{text}")])
}

#[test]
fn escapes_are_read_and_raw_marks_stay() {
    for (sent, text) in [
        (r"a\T\b \S\ \F\ \R\ \E\ \H\c\N\ \XC2B5\m", r"a&b ^ | ~ \ c µm"),
        (r"V & VI, 4 cm^3, left\right", r"V & VI, 4 cm^3, left\right"),
        (r"\.in+4\One.^\.sp\Two.\.br\Three.~Four.\X0A\Five.", "One.\nTwo.\nThree.\nFour.\nFive."),
        ("Nodule of ~8 mm. ~2. Cyst.", "Nodule of ~8 mm. \n2. Cyst."),
        ("Liver | mass||||||F", "Liver | mass"),
        ("Raw\nline break.||||||F", "Raw\nline break."),
        ("Long seg\rADD|ment.", "Long segment."),
    ] {
        assert_eq!(texts(&read("a", version("F", sent))), [text]);
    }
}

#[test]
fn framing_batches_and_other_messages_are_passed_over() {
    let admission = "MSH|^~\\&|||||20250101||ADT^A01|1|P|2.5\rPID|1||7\rOBX|1|TX|||Smoker\r";
    let feed = format!(
        "FHS|^~\\&\rBHS|^~\\&\r\x0b{admission}\x1c\r\x0b{}\x1c\r{}BTS|2\rFTS|1",
        version("F", "Mass."),
        message("B", "I", "", &[])
    );
    let import = read("a", feed.replace('\r', "\r\n"));
    let report = &import.reports[0];
    assert_eq!(
        (&*report.text, report.patient.as_deref(), report.exam.as_deref()),
        ("Mass.", Some("7"), Some("CT abdomen"))
    );
    assert_eq!(dates(&import), ["2025-03-14"]);
    assert_eq!(import.tally.to_string(), "3 records: 1 report, 2 with no result");
}

#[test]
fn a_file_that_stops_in_a_report_says_so() {
    let feed = message("A", "F", "", &["||Lungs clear.||||||F", "||Liver mass.||||||F"]);
    assert_eq!(texts(&read("a", feed.trim_end())), ["Lungs clear.\nLiver mass."]);
    let cut = read("a", &feed[..feed.len() - 14]);
    assert_eq!(notices(&cut), ["a, line 1: not read, because the file ends in the middle of it"]);
}

#[test]
fn a_damaged_segment_is_not_passed_over() {
    let feed =
        message("A", "F", "", &["||Liver mass.", "||Lungs clear."]).replacen("OBX", "0bx", 1);
    let import = read("a", feed + &message("B", "F", "", &["||Clear."]));
    assert_eq!((ids(&import), import.tally.rejected), (vec!["B"], 1));
}

#[test]
fn a_message_may_choose_its_delimiters() {
    let feed = version("F", r"a\T\b\.br\c").replace('|', "#").replace('^', "$").replace('\\', "!");
    assert_eq!(texts(&read("a", feed)), ["a&b\nc"]);
}

#[test]
fn sections_get_headings_and_numbers_are_not_text() {
    let feed = message("A", "F", "", &["&GDT||Mass.", "&IMP||HCC.", "&IMP||Refer."])
        + "OBX|4|CE|&IMP||^Ascites.\rOBX|5|CE|&IMP||4^MAJOR ABNORMALITY\rOBX|6|NM|dose||410\r";
    assert_eq!(
        texts(&read("a", feed)),
        ["Mass.\nIMPRESSION: HCC.\nRefer.\nAscites.\nMAJOR ABNORMALITY"]
    );
}

#[test]
fn one_message_may_hold_several_orders() {
    let feed =
        version("F", "One.") + "OBR|2||A\rOBX|1|TX|||Two.\rPID|2||8\rOBR|1||B\rOBX|1|TX|||Three.\r";
    let import = read("a", feed);
    assert_eq!((ids(&import), texts(&import)), (vec!["A", "B"], vec!["One.\nTwo.", "Three."]));
    assert_eq!(import.reports[1].patient.as_deref(), Some("8"));
}

#[test]
fn versions_settle_into_one_report() {
    use Note::*;
    type Case = (&'static [(&'static str, &'static str)], &'static str, &'static [Note]);
    let cases: &[Case] = &[
        (&[("P", "Cyst."), ("F", "Mass.")], "Mass.", &[]),
        (&[("F", "Mass."), ("P", "Cyst.")], "Mass.", &[]),
        (&[("P", "Mass.")], "Mass.", &[Preliminary]),
        (&[("P", "Mass."), ("F", "||||||U")], "Mass.", &[]),
        (&[("F", "Cyst."), ("C", "Mass.")], "Mass.", &[Corrected]),
        (&[("C", "Mass."), ("F", "Cyst.")], "Mass.", &[Corrected]),
        (&[("F", "Cyst. Mass."), ("C", "Cyst.")], "Cyst.", &[Corrected]),
        (&[("F", "Mass."), ("A", "Told GP.")], "Mass.\nADDENDUM: Told GP.", &[Addended]),
        (&[("A", "Told GP."), ("F", "Mass.")], "Mass.\nADDENDUM: Told GP.", &[Addended]),
        (
            &[("F", "Mass."), ("C", "** Addendum ** Told GP.")],
            "Mass.\n** Addendum ** Told GP.",
            &[Addended],
        ),
        (
            &[("F", "Mass."), ("C", "Final addendum: told GP.")],
            "Mass.\nADDENDUM: Final addendum: told GP.",
            &[Addended],
        ),
        (
            &[("F", "Mass."), ("C", "Addendum: told GP. Mass.")],
            "Addendum: told GP. Mass.",
            &[Addended],
        ),
        (
            &[("F", "Mass."), ("A", "One."), ("A", "One."), ("F", "Mass."), ("A", "Two.")],
            "Mass.\nADDENDUM: One.\nADDENDUM: Two.",
            &[Addended],
        ),
        (
            &[("F", "Mass."), ("A", "One."), ("C", "Cyst. Addendum: One.")],
            "Cyst. Addendum: One.",
            &[Corrected],
        ),
        (
            &[("F", "Cyst."), ("A", "Mass."), ("A", "Cyst. Two.")],
            "Cyst. Two.\nADDENDUM: Mass.",
            &[Addended],
        ),
        (&[("F", "Cyst."), ("X", ""), ("F", "Mass.")], "Mass.", &[]),
    ];
    for (versions, text, notes) in cases {
        let import = read(
            "a",
            versions.iter().map(|(status, text)| version(status, text)).collect::<String>(),
        );
        assert_eq!(
            (texts(&import), &import.reports[0].notes[..]),
            (vec![*text], *notes),
            "{versions:?}"
        );
        assert_eq!(import.tally.records(), versions.len() as u64);
    }
}

#[test]
fn a_report_posted_in_error_is_left_out_visibly() {
    let import = read(
        "a",
        version("F", "Mass.")
            + &message("B", "F", "", &["||Clear."])
            + &version("C", "Mass.||||||W"),
    );
    assert_eq!(ids(&import), ["B"]);
    let left_out = |line| format!("a, line {line} (A): left out, as entered in error or cancelled");
    assert_eq!(notices(&import), [left_out(1), left_out(9)]);
}

#[test]
fn a_shared_id_never_hides_another_patient_or_study() {
    let first = version("F", "Mass.");
    for other in [("~7^", "~8^"), ("CT abdomen", "CT chest")] {
        for status in ["F", "C", "X"] {
            let import =
                read("a", first.clone() + &version(status, "Clear.").replace(other.0, other.1));
            assert_eq!(texts(&import)[0], "Mass.", "{other:?} {status}");
        }
    }
}

#[test]
fn the_newest_correction_wins_across_files_in_any_order() {
    let files = [
        ("C", "20250316", "||Third."),
        ("F", "20250314", "||First."),
        ("C", "20250315", "||Second."),
    ];
    let files = files.map(|(status, sent, text)| message("A", status, sent, &[text]));
    assert_eq!(
        texts(&read_all(&files.each_ref().map(|file| Input::new("a", file.as_bytes())))),
        ["Third."]
    );
}

#[test]
fn attachments_are_read_if_they_are_text() {
    let attached = |value: &str| {
        read("a", message("A", "F", "", &["||See attached."]) + "OBX|2|ED|||" + value)
    };
    assert_eq!(
        texts(&attached("^TEXT^HTML^Base64^PHA+TWFzcyBpbiB0aGUgbGl2ZXIuPC9wPg==")),
        ["See attached.\nFINDINGS:\nMass in the liver."]
    );
    for value in [
        "^application^pdf^Base64^JVBERi0=",
        "^TEXT^^Base64^!",
        "^TEXT^^Hex^4",
        "^IM^TIFF^Base64^SUkqAA==",
    ] {
        let import = attached(value);
        assert_eq!(import.reports[0].unread.len(), 1, "{value}");
        assert!(
            notices(&import)[0].starts_with("a, line 1 (A): an attachment was not read, because")
        );
    }
}
