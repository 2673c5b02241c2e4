//! A sentence that is planted anywhere that a record has text is read, or its report is not cleared.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use radsift_model::{Past, Screener, Verdict, bundled};
use serde_json::{Value, json};

use crate::workbooks::workbook;
use crate::{read_together, texts};

const SENTENCES: [&str; 3] = [
    "Liver metastases.",
    "Spiculated 14 mm nodule in the right upper lobe, suspicious for malignancy.",
    "THERE IS A 35 MM LIVER MASS, LIKELY METASTATIC.",
];

const NORMAL: &str = "The heart is normal. No pleural effusion. The spleen is normal. ";

/// The files of one report, and whether the sentence can be read there.
type Place = (Vec<Vec<u8>>, bool);

fn hl7(normal: &str, sentence: &str, cut: usize) -> Vec<Place> {
    let encoded = STANDARD.encode(sentence);
    let hex: String = sentence.bytes().map(|byte| format!("{byte:02x}")).collect();
    let ((start, end), (first, second)) = (encoded.split_at(cut), sentence.split_at(cut));
    let piece = |data: &str| format!("OBX|2|ED|R||^TEXT^plain^Base64^{data}");
    let later = |status: &str, result: String| {
        format!("MSH|^~\\&\rPID|1||7\rOBR|1||A{}{status}\r{result}", "|".repeat(22))
    };
    let mut readable = vec![
        format!("NTE|1||{sentence}"),
        format!("NTE|1|L|Phoned.~{sentence}"),
        format!("ZRP|1|{sentence}"),
        format!("DSP|1||{sentence}"),
        format!("OBX|2|TX|R||Size|||{sentence}"),
        format!("OBX|2|CWE|&IMP||C1^{sentence}"),
        format!("OBX|2|CE|CAT^Category||1^Routine~C1^{sentence}"),
        format!("OBX|2|CWE|&IMP||C1^^^^^^^^{sentence}"),
        format!("OBX|2|ED|R||^TEXT^^A^Ascites.~^TEXT^^A^{sentence}"),
        format!("OBX|2|ED|&ADT||^TEXT^^Hex^{hex}"),
        piece(&encoded),
        format!("{}\r{}", piece(start), piece(end)),
        format!("{}~{end}", piece(start)),
        format!("{}\r{}", piece(&STANDARD.encode(first)), piece(&STANDARD.encode(second))),
        format!("OBX|2|FT|R||<p>{sentence}</p>"),
        format!("OBX|2|TX|R||{first}\rADD|{second}"),
        format!("DSC|P\rMSH|^~\\&||||||||||||P\rOBX|2|TX|R||{sentence}"),
        later("A", format!("OBX|1|TX|R||{sentence}")),
        later("C", format!("OBX|1|TX|&GDT||{sentence}||||||C")),
        later("F", format!("NTE|1||{sentence}")),
    ];
    readable
        .extend(["TX", "FT", "ST", "", "XYZ"].map(|kind| format!("OBX|2|{kind}|R||{sentence}")));
    let unreadable = [
        format!("OBX|2|ED|R||^IM^TIFF^Base64^SUkqAAAA{encoded}"),
        piece("%%"),
        "OBX|2|RP|R||r.pdf".into(),
        "DSC|P".into(),
        "OBX|2|CE|&IMP||R91.1".into(),
    ];
    let file = |rest: &String| {
        vec![
            format!("MSH|^~\\&\rPID|1||7\rOBR|1||A\rOBX|1|TX|&GDT||{normal}\r{rest}\r")
                .into_bytes(),
        ]
    };
    readable
        .iter()
        .map(|rest| (file(rest), true))
        .chain(unreadable.iter().map(|rest| (file(rest), false)))
        .collect()
}

fn fhir(normal: &str, sentence: &str) -> Vec<Place> {
    let form = |text: &str| json!({"contentType": "text/plain", "data": STANDARD.encode(text)});
    let div = json!({"status": "generated", "div": format!("<div><p>{sentence}</p></div>")});
    let result = json!({"result": [{"reference": "Observation/o/_history/1"}]});
    let with = |mut resource: Value, kind: &str, id: &str| {
        (resource["resourceType"], resource["id"]) = (kind.into(), id.into());
        resource
    };
    let observation = |fields| (result.clone(), vec![with(fields, "Observation", "o")]);
    let composition = |section| {
        (
            json!({"composition": {"reference": "Composition/c"}}),
            vec![with(json!({"section": [section]}), "Composition", "c")],
        )
    };
    let member = with(
        json!({"valueString": sentence, "hasMember": [{"reference": "Observation/o"}]}),
        "Observation",
        "m",
    );
    let places = [
        (json!({"presentedForm": [form(normal), form(sentence)]}), vec![]),
        (
            json!({"presentedForm": [{"url": "Binary/b"}]}),
            vec![with(form(sentence), "Binary", "b")],
        ),
        (json!({"presentedForm": [form(normal)], "text": div}), vec![]),
        (json!({"text": div}), vec![]),
        (json!({"note": [{"text": sentence}]}), vec![]),
        (json!({"conclusionCode": [{"coding": [{"display": sentence}]}]}), vec![]),
        (json!({"media": [{"comment": sentence}]}), vec![]),
        (
            json!({"extension": [{"extension": [{"url": "addendum", "valueString": sentence}]}]}),
            vec![],
        ),
        observation(json!({"valueString": sentence})),
        observation(json!({"valueCodeableConcept": {"text": sentence}})),
        observation(json!({"component": [{"valueString": sentence}]})),
        observation(json!({"note": [{"text": sentence}]})),
        observation(json!({"text": div})),
        observation(json!({"valueAttachment": form(sentence)})),
        (
            result.clone(),
            vec![
                with(json!({"hasMember": [{"reference": "Observation/m"}]}), "Observation", "o"),
                member.clone(),
            ],
        ),
        composition(json!({"title": "Report", "section": [{"text": div}]})),
        (
            composition(json!({"entry": [{"reference": "Observation/m"}]})).0,
            [
                composition(json!({"entry": [{"reference": "Observation/m"}]})).1,
                vec![with(json!({"valueString": sentence}), "Observation", "m")],
            ]
            .concat(),
        ),
    ];
    let mut all = Vec::new();
    for (mut fields, others) in places {
        fields["conclusion"] = normal.into();
        let resources = [vec![with(fields, "DiagnosticReport", "A")], others].concat();
        let entries: Vec<_> =
            resources.iter().map(|resource| json!({"resource": resource})).collect();
        let files: Vec<_> =
            resources.iter().map(|resource| resource.to_string().into_bytes()).collect();
        all.push((
            vec![json!({"resourceType": "Bundle", "entry": entries}).to_string().into_bytes()],
            true,
        ));
        all.push((files[..1].to_vec(), files.len() == 1));
        all.push((files, true));
    }
    let document = with(
        json!({"content": [{"attachment": form(normal)}, {"attachment": form(sentence)}]}),
        "DocumentReference",
        "d",
    );
    all.push((vec![document.to_string().into_bytes()], true));
    all
}

fn tables(normal: &str, sentence: &str) -> Vec<Place> {
    let rows = format!("B,8,{normal},\n").repeat(300);
    let column = |name: &str| format!("id,mrn,report,{name}\n{rows}A,7,{normal},\"{sentence}\"\n");
    let row = |mut fields: Value| {
        (fields["id"], fields["impression"]) = ("A".into(), normal.into());
        fields.to_string()
    };
    let mut readable =
        ["Report Addendum", "Text2", "ADDENDUM_1", "Other findings", "Final Impression"]
            .map(column)
            .to_vec();
    readable.extend([
        format!("id,mrn,report\nA,7,{normal}\n,,\"{sentence}\"\n"),
        format!("id,mrn,report\nA,7,\"{normal} Tip 2\" from the skin.\n{sentence}\"\n"),
        format!("id,mrn,report\nB,8,{normal}\nreport,mrn,id\n\"{sentence}\",7,A\n"),
        row(json!({"findings": {"history": "Cough.", "lungs": {"right": [sentence]}}})),
        row(json!({"report": {"sections": [{"title": "History", "text": "Cough."}, {"title": "Body", "text": sentence}]}})),
        row(json!({"addenda": [{"author": "Roe", "text": sentence}]})),
        row(json!({"study": {"result": {"findings": sentence}}})),
    ]);
    let unreadable = [
        column("Zusatz"),
        column("Comments"),
        format!("id,line,report\nA,1,{normal}\nA,2,Also, {sentence}\n"),
        format!("id,line,report\nA,1,Also, {sentence}\nA,2,{normal}\n"),
        format!("id,line,report\nA,1,\"{sentence}\nA,2,{normal}\n"),
        format!("id,mrn,report\nA,7,{normal}\n{sentence}\n"),
        format!("id,mrn,report\nA,7,\"{normal} Tip 2\"\n{sentence}\"\n"),
        format!("{{\"report\": \"{normal}\"}}\n{}", row(json!({"extra": {"said": sentence}}))),
    ];
    let (first, second) = (format!("B|8|{normal}"), format!("A|7|{sentence}"));
    let sheets = [
        (workbook(&[&["id|mrn|report", &first], &[&second]]), true),
        (workbook(&[&["id|mrn|report", &format!("A|7|{normal}|{sentence}")]]), false),
    ];
    let files =
        readable.into_iter().map(|file| (file, true)).chain(unreadable.map(|file| (file, false)));
    files
        .map(|(file, can)| (file.into_bytes(), can))
        .chain(sheets)
        .map(|(file, can)| (vec![file], can))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_is_flagged_or_nothing_is_cleared(sentence in select(&SENTENCES[..]), length in 1..30_usize, cut in 1..16_usize) {
        let screener = Screener::new(bundled()).unwrap();
        let normal = NORMAL.repeat(length);
        let places = [hl7(normal.trim(), sentence, cut), fhir(normal.trim(), sentence), tables(normal.trim(), sentence)];
        for (files, is_readable) in places.concat() {
            let import = read_together(&files);
            let file = String::from_utf8_lossy(&files[0]).replace(NORMAL, "");
            let place = &file[file.floor_char_boundary(file.len().saturating_sub(400))..];
            let report = import.reports.iter().find(|report| matches!(&*report.id, "A" | "d"));
            prop_assert!(report.is_some(), "{place} {:?} {:?}", import.failures, import.notices);
            let report = report.unwrap();
            let screening = report.screen(&screener, &Past::default(), false).unwrap().screening;
            let has = |verdict| screening.assessments.iter().any(|own| own.verdict == verdict);
            if is_readable {
                prop_assert!(report.text.contains(sentence) && has(Verdict::Flagged), "{place} {:?}", texts(&import));
                prop_assert_eq!(&report.unread, &[], "{}", place);
            } else {
                prop_assert!(!report.unread.is_empty() && !has(Verdict::NotFlagged), "{place}");
            }
        }
    }
}
