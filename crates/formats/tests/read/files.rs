//! Telling kinds of file apart, encodings, limits and progress.

use std::ops::ControlFlow;

use radsift_formats::{Event, FileError, Input, Pass, limits, read_all};

use crate::{dates, error, ids, read, texts};

#[test]
fn a_report_is_not_taken_for_another_kind_of_file() {
    for text in [
        "Report\nLiver, spleen and kidneys are normal.\nNo mass, cyst or stone.\n",
        "FINDINGS:\tNormal liver.\nIMPRESSION:\tNormal.\n",
        "Findings\tNormal liver.\nImpression\tNormal.\nSigned\tDr Roe\n",
        "Findings, in brief\nNo mass, no cyst.\nLiver, normal.\n",
        "MRN\tAccession\n123\tA1\n\nThe liver is normal.\nNo mass.\nNo ascites.\n",
        "[Addendum] {see above}\nNo mass.",
    ] {
        assert_eq!(texts(&read("a.txt", text)), [text]);
    }
}

#[test]
fn a_text_file_gives_its_header_fields() {
    let import = read(
        "a.txt",
        "Patient: Roe, Jane\tMRN: 00417\nDOB: 1950-01-01\nExam: CT chest\nExam date: 14 Mar 2025\nClear.",
    );
    assert_eq!((ids(&import), dates(&import)), (vec!["a.txt"], vec!["2025-03-14".to_owned()]));
    assert_eq!(
        (import.reports[0].patient.as_deref(), import.reports[0].exam.as_deref()),
        (Some("00417"), Some("CT chest"))
    );
    let import = read("a.txt", "Patient: Roe, Jane\nDate: 03/04/2025\nClear.");
    assert_eq!((&import.reports[0].patient, import.reports[0].date), (&None, None));
}

#[test]
fn a_text_file_is_known_by_its_former_header_too() {
    let import = read("a.txt", "UHID: 5501234\nExam date: 14 Mar 2025\nClear.");
    let [report] = &import.reports[..] else { panic!("one report") };
    assert_eq!(report.patient.as_deref(), Some("5501234"));
    assert_eq!(
        Vec::from_iter(report.aliases.iter().map(|own| (&own.patient, own.date))),
        [(&None, report.date)]
    );
}

#[test]
fn a_text_file_of_two_patients_is_refused() {
    let text = "MRN: 111111\nThe lungs are clear.\n\nMRN: 222222\nA 19 mm spiculated lung nodule.";
    assert!(error(read("a.txt", text)).to_string().contains("several patients"));
}

#[test]
fn a_tabbed_table_is_never_read_as_one_report() {
    assert_eq!(ids(&read("a.txt", "Acc. No.\tRad.\tReport:\nA1\tX\tMass.\n")), ["A1"]);
    assert_eq!(
        error(read("a.txt", "Nr\tDatum\tBefund\n1\t2025-01-01\tMass.\n")),
        FileError::NoTextColumn
    );
}

#[test]
fn damaged_documents_and_pictures_ask_for_the_text() {
    for bytes in [&b"%PDF-1.7"[..], b"\x89PNG\r\n", b"\xff\xd8\xff\xe0"] {
        assert!(error(read("a.txt", bytes)).to_string().contains("paste the text"));
    }
    assert_eq!(error(read("a.txt", " \n")), FileError::Empty);
    assert_eq!(error(read("a.csv", "id,text\n")), FileError::NoReports);
    assert!(matches!(error(read("a.txt", [0, 1, 2, 3].repeat(50))), FileError::Unsupported { .. }));
}

#[test]
fn a_western_encoding_is_known_by_one_late_character() {
    for word in
        ["5 µm", "2 × 3 cm", "T2–weighted", "Sjögren’s", "2\u{a0}cm", "45° ± 3", "½ cm²", "“halo”"]
    {
        let table = format!("id,text\n{}2,{word}\n", "1,\"Plain\nrow.\"\n".repeat(10_000));
        let western = encoding_rs::WINDOWS_1252.encode(&table).0;
        assert_eq!(texts(&read("a.csv", western)).last(), Some(&word));
        assert_eq!(texts(&read("a.csv", &table)).last(), Some(&word));
    }
}

#[test]
fn a_stray_byte_does_not_spoil_utf8() {
    let import = read(
        "a.csv",
        [&b"id,text\n"[..], "1,2 × 3 µm\n".repeat(60).as_bytes(), b"2,\xff"].concat(),
    );
    assert!(texts(&import)[0].starts_with("2 × 3 µm"));
}

#[test]
fn a_text_past_the_limit_is_refused() {
    let long = "a ".repeat(limits::REPORT_BYTES / 2 + 1);
    assert!(matches!(error(read("a.txt", &long)), FileError::TooLarge { .. }));
    let import = read("a", format!("{{\"text\": \"{long}\"}}\n{{\"text\": \"Kept.\"}}"));
    assert_eq!((texts(&import), import.tally.rejected), (vec!["Kept."], 1));
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let import = read_all(&[Input::new("a", &b"%PDF-"[..]), Input::new("b", b"Mass.")]);
    assert_eq!((ids(&import), import.failures[0].input), (vec!["b"], 0));
}

#[test]
fn progress_rises_to_the_total_and_the_caller_can_stop() {
    let file = "{\"text\": \"No focal lesion.\"}\n".repeat(40_000);
    let inputs = [Input::new("a", file.as_bytes())];
    let mut steps = Vec::new();
    radsift_formats::read(&inputs, &mut |event| {
        if let Event::Progress(progress) = event {
            assert_eq!((progress.pass, progress.total), (Pass::Read, file.len() as u64));
            steps.push(progress.bytes);
        }
        ControlFlow::Continue(())
    });
    assert!(steps.len() > 3 && steps.is_sorted() && steps.last() == Some(&(file.len() as u64)));
    assert_eq!(radsift_formats::read(&inputs, &mut |_| ControlFlow::Break(())).reports, 1);
}
