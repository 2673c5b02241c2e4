//! One report in several exports and versions, in any order and at any time.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use radsift_formats::{Import, Input, Note, Register, read_all};
use radsift_model::{Past, Screener, Verdict, bundled};

use crate::{add_to, read, read_together, settle, texts};

const HEADER: &str = "Accession,MRN,Exam date,Exam,Status,Signed date,Report\n";
const NODULE: &str = "Spiculated 14 mm nodule in the right upper lobe.";
const CLEAR: &str = "The lungs are clear.";

fn export(status: &str, signed: &str, text: &str) -> String {
    format!("{HEADER}A,007,2025-03-14,CT chest,{status},{signed},\"{text}\"\n")
}

/// The one report of two files, which must be the same in either order.
fn settled(a: &str, b: &str) -> Import {
    let [forward, backward] = [[a, b], [b, a]].map(|files| read_together(&files));
    assert_eq!((texts(&forward), forward.tally), (texts(&backward), backward.tally));
    assert_eq!(forward.reports.len(), 1, "{a}{b}");
    forward
}

#[test]
fn a_report_in_two_exports_is_seen_twice_whatever_each_has_lost() {
    let whole = format!(
        "Accession,MRN,Exam date,Exam,Report\n000123456789012,007,2025-03-14,CT chest,{NODULE}\n"
    );
    for (lost, left) in [
        ("", ""),
        ("007", "7"),
        ("007", "1.2E+11"),
        ("000123456789012", "123456789012"),
        ("000123456789012", "1.23457E+11"),
        ("000123456789012", ""),
        ("CT chest", "CT THORAX W"),
        ("2025-03-14", "14/03/2025"),
    ] {
        let import = settled(&whole, &whole.replacen(lost, left, 1));
        assert_eq!(import.tally.to_string(), "2 records: 1 report, 1 seen twice", "{left}");
        assert_eq!(import.reports[0].patient.as_deref(), Some("007"));
    }
    let lines = "id,mrn,line,text\nA,7,1,Mass.\nA,7,2,Cyst.\n";
    assert_eq!(texts(&settled(lines, lines)), ["Mass.\nCyst."]);
    assert_eq!(texts(&read("a.csv", lines.repeat(2))), ["Mass.\nCyst."]);
}

#[test]
fn the_later_version_wins() {
    let first = export("Final", "2025-03-14 09:00", NODULE);
    for later in [export("Corrected", "", CLEAR), export("Final", "3/14/2025 1:00 PM", CLEAR)] {
        let report = &settled(&first, &later).reports[0];
        assert_eq!((&*report.text, &report.earlier[..]), (CLEAR, &[NODULE.to_owned()][..]));
    }
}

#[test]
fn a_reworded_study_with_another_text_shows_both() {
    let other = export("", "", CLEAR).replace("CT chest", "CT thorax");
    assert_eq!(settled(&export("", "", NODULE), &other).reports[0].notes, [Note::Unordered]);
}

#[test]
fn an_addendum_outlasts_a_correction() {
    let addendum = format!("ADDENDUM: {NODULE}");
    let corrected = export("Corrected", "2025-03-20", "No effusion.");
    for first in [
        export("Final", "2025-03-14", &format!("{CLEAR}\n{addendum}")),
        export("Final", "2025-03-14", &format!("{addendum}\nFINDINGS: {CLEAR}")),
        export("Final", "2025-03-14", CLEAR) + &export("Addendum", "2025-03-15", NODULE),
    ] {
        assert_eq!(texts(&settled(&first, &corrected)), [format!("No effusion.\n{addendum}")]);
    }
}

#[test]
fn a_short_correction_erases_nothing() {
    for (before, after, text) in [
        ("Final", "Corrected", "Correction: the effusion is on the left."),
        ("Final", "Corrected", "Right effusion, not left. The report is otherwise unchanged."),
        ("Final", "Amended", "Referrer changed to Dr Roe."),
        ("Final", "Corrected", "IMPRESSION: No embolus."),
        ("Preliminary", "Final", "I agree with the preliminary report. No pneumothorax."),
    ] {
        let import = settled(&export(before, "", NODULE), &export(after, "", text));
        assert_eq!(texts(&import), [format!("{NODULE}\nADDENDUM: {text}")]);
    }
}

#[test]
fn an_order_that_was_called_off_leaves_a_later_result() {
    let result = export("Final", "", NODULE);
    assert_eq!(texts(&read("a.csv", export("Cancelled", "", "") + &result)), [NODULE]);
    assert_eq!(
        texts(&settled(&export("Cancelled", "", "").replace("03-14", "03-01"), &result)),
        [NODULE]
    );
}

#[test]
fn a_flag_stands_in_doubt_and_its_removal_is_told() {
    let screener = Screener::new(bundled()).unwrap();
    let screen = |import: Import| {
        let report = &import.reports[0];
        let screened = report.screen(&screener, &Past::default(), false).unwrap();
        let flags =
            screened.screening.assessments.iter().filter(|own| own.verdict == Verdict::Flagged);
        let quotes: Vec<_> =
            flags.map(|flag| flag.evidence[0].span.of(&report.text).to_owned()).collect();
        (quotes, screened.flags_removed.join(" "), report.notes.clone())
    };
    let lesion = "Indeterminate 15 mm lesion in the liver.";
    let cyst = "The 15 mm lesion in the liver is a simple cyst.";
    let first = export("Final", "", lesion);
    assert_eq!(
        screen(settled(&first, &export("Final", "", cyst))),
        (vec![lesion.to_owned()], String::new(), vec![Note::Unordered])
    );
    assert_eq!(
        screen(settled(&first, &export("Corrected", "", cyst))),
        (vec![], "liver".to_owned(), vec![Note::Corrected])
    );
}

/// A file of a few versions of a few reports, as a table or as HL7.
fn file() -> impl Strategy<Value = String> {
    let texts = [
        NODULE,
        CLEAR,
        "Addendum: Liver mass.",
        "Correction: left.",
        "The lungs are clear. No mass.",
        "",
    ];
    let version = (
        select(&["A", "B", ""][..]),
        select(&["007", "7", "8", ""][..]),
        "[FFPCAX]",
        select(&["", "20250315", "20250316"][..]),
        select(texts.to_vec()),
    );
    (any::<bool>(), vec(version, 1..4)).prop_map(|(is_table, versions)| {
        let record = |(id, patient, status, signed, text): &(&str, &str, String, &str, &str)| match is_table {
            true => format!("{id},{patient},2025-03-14,CT chest,{status},{signed},{text}\n"),
            false => format!("MSH|^~\\&|||||{signed}\rPID|1||{patient}\rOBR|1||{id}|^CT chest|||20250314{}{status}\rOBX|1|TX|||{text}\r", "|".repeat(18)),
        };
        if is_table { HEADER } else { "" }.to_owned() + &versions.iter().map(record).collect::<String>()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn neither_the_order_of_files_nor_adding_them_singly_changes_a_report(files in vec(file(), 2..5), turn in 0..4_usize) {
        let outcome = |import: Import| {
            let mut reports = import.reports;
            reports.sort_by_key(|report| (report.id.clone(), report.patient.clone(), report.text.clone()));
            reports
        };
        let mut inputs: Vec<_> = files.iter().zip(0..).map(|(file, at)| Input::new(format!("{at}.txt"), file.as_bytes())).collect();
        let expected = outcome(read_all(&inputs));
        inputs.reverse();
        inputs.rotate_left(turn % files.len());
        prop_assert_eq!(&outcome(read_all(&inputs)), &expected);

        let (mut ours, mut theirs) = (Register::default(), Register::default());
        for (input, at) in inputs.chunks(1).zip(0..) {
            add_to(if at == turn { &mut theirs } else { &mut ours }, input);
            theirs.settle();
            ours.settle();
            ours = serde_json::from_str(&serde_json::to_string(&ours).unwrap()).unwrap();
        }
        ours.merge(theirs.clone());
        ours.merge(theirs);
        prop_assert_eq!(&outcome(settle(&mut ours)), &expected);
    }
}
