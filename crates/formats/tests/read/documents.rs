//! Documents as files and as attachments, and what their headers say.

use base64::prelude::*;
use radsift_formats::{Format, Input, Options, read_all};
use serde_json::json;

use crate::{dates, error, notices, read, read_with, texts};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../documents/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn rtf(lines: &str) -> String {
    format!("{{\\rtf1 {}\\par A mass.}}", lines.replace('\n', "\\par ").replace('\t', "\\tab "))
}

#[test]
fn a_document_is_one_report_whatever_its_name() {
    for name in ["libreoffice.pdf", "libreoffice.docx", "libreoffice.rtf", "libreoffice.html"] {
        let import = read("report", sample(name));
        let report = &import.reports[0];
        assert_eq!(
            (report.patient.as_deref(), report.exam.as_deref(), dates(&import)),
            (Some("7730412"), Some("CT chest and abdomen"), vec!["2025-04-03".to_owned()]),
            "{name}"
        );
    }
}

#[test]
fn an_attachment_reads_as_the_file_does_whatever_its_media_type() {
    for name in ["libreoffice.pdf", "libreoffice.docx", "libreoffice.rtf", "libreoffice.html"] {
        let form = json!({"contentType": "application/octet-stream", "data": BASE64_STANDARD.encode(sample(name))});
        let resource =
            json!({"resourceType": "DiagnosticReport", "status": "final", "presentedForm": [form]});
        let [attached, alone] = [read("a.json", resource.to_string()), read(name, sample(name))];
        let [attached, alone] =
            [&attached, &alone].map(|import| texts(import)[0].split_whitespace());
        assert!(attached.eq(alone), "{name}");
    }
}

#[test]
fn markup_is_read_in_any_encoding_unless_it_is_called_text() {
    let page = "<html><p>5 µm × 2</p>";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(page.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::WINDOWS_1252.encode(page).0.into_owned()] {
        assert_eq!(texts(&read("a", bytes)), ["5 µm × 2"]);
    }
    assert_eq!(
        texts(&read_with("a", page, Options { format: Some(Format::Text), ..Options::default() })),
        [page]
    );
}

#[test]
fn what_cannot_be_read_says_why() {
    for (name, words) in [
        ("scan.pdf", "a scan with no text"),
        ("password.pdf", "encrypted"),
        ("libreoffice.doc", "save it as .docx"),
    ] {
        assert!(error(read(name, sample(name))).to_string().contains(words), "{name}");
    }
    let import = read("a.pdf", sample("scanned-page.pdf"));
    assert_eq!(import.reports[0].unread.len(), 1);
    assert!(notices(&import)[0].contains("on page 3 was not read, because it is a scan"));
}

#[test]
fn the_header_gives_the_patient_and_the_day_of_the_exam() {
    for (header, patient, date) in [
        (
            "Roe, Pat MRN: 00417 DOB: 1958-11-02 Exam date: 2025-03-14 Printed: 2025-07-01",
            "00417",
            "2025-03-14",
        ),
        (
            "Patient: Roe, Pat\tBirth Date: 1958-11-02\nMRN\t00417\tDate of exam\t14 Mar 2025",
            "00417",
            "2025-03-14",
        ),
        ("MRN\tDOB\tStudy date\nW0417\t1958-11-02\tMarch 14, 2025", "W0417", "2025-03-14"),
        (
            "NHS No:999 000 1234 | Report date: 2025-03-20 | Exam date: 14/03/2025 Dr May",
            "999 000 1234",
            "2025-03-14",
        ),
        (
            "MRN 6610482   Outside MRN: 55123\nPrior Exam Date: 2024-01-20\nPrint Date: 2025-07-01",
            "6610482",
            "",
        ),
        ("Patient: 45 years old\nDOB: 11/25/1958\nExam date: 03/04/2025", "", "2025-03-04"),
        ("Exam date: 03/04/2025\nReport date: 2025-04-09", "", ""),
    ] {
        let import = read("a.rtf", rtf(header));
        assert_eq!(
            (import.reports[0].patient.as_deref().unwrap_or(""), &*dates(&import)[0]),
            (patient, date),
            "{header}"
        );
    }
}

#[test]
fn each_country_s_label_gives_the_patient() {
    let patient = |header: &str| read("a.rtf", rtf(header)).reports[0].patient.clone();
    for (label, id) in [
        ("Hosp No", "RX1234567"),
        ("Hosp. No.", "0041732"),
        ("Hospital number", "K004173"),
        ("UHID", "MH.0004173"),
        ("NHS No", "999 000 1234"),
        ("CHI", "0211581234"),
        ("UR", "004173"),
    ] {
        for between in [": ", " : ", " ", "\t", "\n"] {
            let header = format!("Name: Roe, Pat\n{label}{between}{id}");
            assert_eq!(patient(&header).as_deref(), Some(id), "{header}");
        }
    }
    // One patient has several kinds of id.
    let header = "CHI: 0211581234\nNHS No: 999 000 1234\nHosp No: RX1234567\nUHID: 0004173";
    assert_eq!(patient(header).as_deref(), Some("0211581234"));
}

#[test]
fn a_document_of_several_patients_is_refused() {
    for text in [
        "MRN: 00417\nClear.\nMRN: 00932",
        "Hosp No: 00417\nClear.\nHosp. No.: 00932",
        "MRN: 1234\nPatient ID: 00417\nPatient ID: 00932",
        "MRN\tReport\n00417\tClear.\n00932\tA mass.",
    ] {
        assert!(error(read("a.rtf", rtf(text))).to_string().contains("several patients"));
    }
    assert_eq!(read("a.rtf", rtf("MRN: 00417\nClear.\nMRN: 00417")).reports.len(), 1);
    assert!(
        error(read("a.xls", "<table><tr><td>Clear.</table>"))
            .to_string()
            .contains("save a table as")
    );
}

#[test]
fn one_number_from_two_authorities_is_two_patients() {
    for authorities in [
        ["root='1.2'", "root='1.3'"],
        ["assigningAuthorityName='North'", "assigningAuthorityName='South'"],
    ] {
        let files = authorities.map(|authority| {
            format!(
                "<ClinicalDocument><title>CT chest</title><recordTarget><patientRole>\
                 <id {authority} extension='417'/></patientRole></recordTarget></ClinicalDocument>"
            )
        });
        let import = read_all(&[0, 1].map(|at| Input::new("a.xml", files[at].as_bytes())));
        assert_eq!(import.reports.len(), 2, "{authorities:?}");
        assert_ne!(import.reports[0].patient, import.reports[1].patient);
    }
}
