//! What must hold for any input.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use radsift_formats::export::write_labels;
use radsift_formats::{Date, LabelledSpan, PatientId, Report};
use radsift_model::Label;
use radsift_text::Span;

use crate::{read, read_with, texts, wanting};

/// Text full of the marks that formats give a meaning to.
const AWKWARD: &str = "[a-z][a-z ,;|\t\n\"'^~&\\\\µ🙂]{0,30}[.\"]";

const SAMPLES: [&[u8]; 7] = [
    include_bytes!("../data/bundle.json"),
    include_bytes!("../data/excel-europe.csv"),
    include_bytes!("../data/excel-unicode.txt"),
    include_bytes!("../data/feed.hl7"),
    include_bytes!("../data/reports.jsonl"),
    include_bytes!("../data/row-per-line.csv"),
    include_bytes!("../data/sections.xlsx"),
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_gives_back_its_texts(
        written in vec(AWKWARD, 1..6),
        separator in select(vec![",", ";", "\t", "|", ", "]),
        end in select(vec!["\n", "\r\n", "\r"]),
    ) {
        let row = |(id, text): (usize, &String)| format!("{id}{separator}\"{}\"{separator}x{end}", text.replace('"', "\"\""));
        let table = format!("id{separator}text{separator}ward{end}") + &written.iter().enumerate().map(row).collect::<String>();
        let import = read("stdin", table);
        prop_assert_eq!(texts(&import), written);
    }

    #[test]
    fn hl7_gives_back_its_text(text in AWKWARD) {
        let escapes = [('\\', "E"), ('|', "F"), ('^', "S"), ('&', "T"), ('~', "R"), ('\n', ".br")];
        let escape = |c| escapes.iter().find(|(mark, _)| *mark == c).map_or(c.to_string(), |(_, code)| format!("\\{code}\\"));
        let import = read("stdin", format!("MSH|^~\\&\rOBR|1||A\rOBX|1|FT|||{}", text.chars().map(escape).collect::<String>()));
        prop_assert_eq!(texts(&import), [&text]);
    }

    #[test]
    fn exported_labels_read_back_unchanged(before in AWKWARD, sentence in AWKWARD, flagged: bool, day in 0..30_000) {
        let span = Span { start: before.len() as u32, end: (before.len() + sentence.len()) as u32 };
        let report = Report {
            id: "A 1".into(),
            patient: Some("007".into()),
            patient_id: Some(PatientId { number: "007".into(), authority: None }),
            date: Date::from_days(day),
            text: before + &sentence,
            labels: [("liver".to_owned(), flagged)].into(),
            evidence: vec![LabelledSpan { condition: "liver".into(), label: Label::Positive, span }],
            ..Report::default()
        };
        let mut file = Vec::new();
        write_labels(&mut file, &report);
        prop_assert_eq!(read_with("stdin", file, wanting(&["liver"])).reports, [report]);
    }

    #[test]
    fn every_message_is_counted_once(messages in vec((0..3_u8, 1..3_u8, "[FPCAXI]", "(Addendum )?[ab]{0,2}"), 1..12)) {
        let message = |(id, patient, status, text): &(u8, u8, String, String)| {
            format!("MSH|^~\\&\rPID|1||{patient}\rOBR|1||{id}{}{status}\rOBX|1|TX|||{text}\r", "|".repeat(22))
        };
        let messages: Vec<_> = messages.iter().map(message).collect();
        let import = read("stdin", messages.concat());
        prop_assert_eq!(import.tally.records(), messages.len() as u64);
        let mut studies: Vec<_> = import.reports.iter().map(|report| (&report.id, &report.patient)).collect();
        studies.sort();
        prop_assert!(studies.windows(2).all(|pair| pair[0] != pair[1]));
    }

    #[test]
    fn damage_never_panics_or_passes_in_silence(
        sample in select(&SAMPLES[..]),
        edits in vec((any::<Index>(), select(&b"\"\\|^~,;\n\r{}[]:0A \xc3\xff\0"[..]), 0..3), 0..12),
        cut: Index,
    ) {
        let mut bytes = sample.to_vec();
        for (at, byte, length) in edits {
            let at = at.index(bytes.len() - 3);
            bytes.splice(at..at + length as usize, [byte]);
        }
        for bytes in [&bytes[..], &bytes[..cut.index(bytes.len())]] {
            let import = read("stdin", bytes);
            prop_assert!(import.tally.records() > 0 || !import.failures.is_empty());
        }
    }
}
