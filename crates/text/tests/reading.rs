//! How whole reports are read: layout, organs, references and facts.

use radsift_text::{
    Change, Document, FactKind, Lexicon, Modality, OffsetUnit, Offsets, Region, Section,
};

fn read(text: &str) -> Document<'_> {
    Document::read(text, Lexicon::shipped()).unwrap()
}

fn sentences(text: &str) -> Vec<&str> {
    read(text).sentences.iter().map(|sentence| sentence.span.of(text)).collect()
}

fn section_of(text: &str, words: &str) -> Section {
    let document = read(text);
    document
        .sentences
        .iter()
        .find(|sentence| sentence.span.of(text).contains(words))
        .unwrap()
        .section
}

/// The organs of the statement that holds the last `word`.
fn organs_of(text: &str, word: &str) -> String {
    let at = text.rfind(word).unwrap() as u32;
    let annotation = read(text).annotate(&Offsets::new(text, OffsetUnit::CodePoints));
    annotation
        .statements
        .iter()
        .find(|statement| (statement.span.start..statement.span.end).contains(&at))
        .unwrap()
        .organs
        .join(" ")
}

fn facts(text: &str) -> Vec<FactKind> {
    read(text)
        .annotate(&Offsets::new(text, OffsetUnit::CodePoints))
        .facts
        .into_iter()
        .map(|fact| fact.kind)
        .collect()
}

#[test]
fn sentences_follow_the_layout() {
    for (text, expected) in [
        (
            "A 2.4 cm cyst, seen on 14.03.2025. No ascites.",
            &["A 2.4 cm cyst, seen on 14.03.2025.", "No ascites."][..],
        ),
        ("IMPRESSION: 1. Gallstones 2. No mass 3) Hernia", &["Gallstones", "No mass", "Hernia"]),
        ("1.Gallstones.\n2.No mass.", &["Gallstones.", "No mass."]),
        ("- no fluid - stable scarring", &["no fluid", "stable scarring"]),
        ("Spleen: normal Liver: 18 mm nodule", &["Spleen: normal", "Liver: 18 mm nodule"]),
        ("No ascites\nLiver mass", &["No ascites", "Liver mass"]),
        (
            "    There is no evidence of a\n    focal lesion.",
            &["There is no evidence of a\n    focal lesion."],
        ),
        ("No ascites.The liver is normal.", &["No ascites.", "The liver is normal."]),
        ("A 61 y.o. man. C. neoformans grew.", &["A 61 y.o. man.", "C. neoformans grew."]),
        (
            "Nodule on image 3.41 of 2.3.24. No fluid.",
            &["Nodule on image 3.41 of 2.3.24.", "No fluid."],
        ),
        ("Heart normal There is a nodule.", &["Heart normal", "There is a nodule."]),
        (
            "Cyst vs. abscess, e.g. amoebic. Dr. Ames told.",
            &["Cyst vs. abscess, e.g. amoebic.", "Dr. Ames told."],
        ),
    ] {
        assert_eq!(sentences(text), expected);
    }
}

#[test]
fn sections_are_found_with_and_without_headers() {
    use Section::*;
    for (text, words, expected) in [
        ("INDICATON: Metastases?\nIMPRESSION: Normal.", "Metastases", History),
        ("clinical notes hcc. conclusion normal liver.", "normal", Impression),
        ("History:\nFindings: Liver mass.", "mass", Findings),
        ("History: Pain.\n\nMultiple liver metastases.", "metastases", Findings),
        ("History: Pain. There is a 3 cm liver mass.", "mass", Findings),
        ("History: Pain. Known liver metastases.\nFindings: Normal.", "metastases", History),
        ("Comparison: None. The liver holds a mass.", "mass", Findings),
        ("Rule out lung metastases. The lungs are clear.", "metastases", History),
        ("Multiple liver metastases. No ascites.", "metastases", Findings),
        ("Impression: Cyst.\nPrimary Diagnostic Code: POSSIBLE MALIGNANCY", "MALIGNANCY", Code),
        ("Impression: Cyst.\nElectronically signed by A. Mass", "Mass", Signature),
        ("ADDENDUM: It is a cyst.\nORIGINAL REPORT\nFindings: Liver mass.", "cyst", Addendum),
        ("ADDENDUM: It is a cyst.\nORIGINAL REPORT\nFindings: Liver mass.", "mass", Findings),
    ] {
        assert_eq!(section_of(text, words), expected, "{text}");
    }
}

#[test]
fn findings_belong_to_their_organs() {
    for (text, word, expected) in [
        ("Liver: normal\nKidneys: 2 cm enhancing lesion", "lesion", "kidney"),
        ("CT abdomen. A 9 mm nodule at the left lung base.", "nodule", "lung"),
        ("The liver is coarse. A 2 cm nodule in the left lobe.", "nodule", "liver"),
        ("The thyroid is large. A 2 cm nodule in the left lobe.", "nodule", "thyroid"),
        ("A mass in the dome of the bladder.", "mass", "bladder"),
        ("Hepatic, adrenal and splenic metastases.", "metastases", "adrenal liver spleen"),
        ("A mass in the pancreas abutting the liver.", "mass", "pancreas"),
        ("A gallbladder mass invading the liver.", "mass", "gallbladder liver"),
        ("A pancreatic mass with liver metastases.", "mass", "pancreas"),
        ("Nodules and masses in both lungs.", "Nodules", "lung"),
        ("The liver is cirrhotic. Portal vein patent. There is a 2 cm lesion.", "lesion", "liver"),
        ("CT chest. The heart is normal. There is an 8 mm nodule.", "nodule", "lung"),
        ("Chest CT shows a mass. The mass lies in the mediastinum.", "a mass", "mediastinum"),
        ("A hypodense lesoin in the livver or hepatc dome.", "lesoin", "liver"),
    ] {
        assert_eq!(organs_of(text, word), expected, "{text}");
    }
}

#[test]
fn sizes_are_read_in_millimetres() {
    for (words, mm, from_mm) in [
        ("2.4 x 1.9 cm", 24.0, None),
        ("9×12mm", 12.0, None),
        ("3 cm x 4,5 cm", 45.0, None),
        ("4-6 mm", 6.0, Some(4.0)),
        ("1 to 3 centimetres", 30.0, Some(10.0)),
        ("3.4 (AP) x 2.1 (TR) cm", 34.0, None),
        ("thirty-one millimetres", 31.0, None),
        ("2 1/2 cm", 25.0, None),
        ("size (mm): 23", 23.0, None),
        ("subcentimetre", 10.0, Some(0.0)),
        ("< 6 mm", 6.0, Some(0.0)),
        ("11 mm (previously 11 mm), 187 mm3, 2 cm from the pleura", 11.0, None),
    ] {
        assert_eq!(
            facts(&format!("Lung nodules, {words}.")),
            [FactKind::Size { mm, from_mm }],
            "{words}"
        );
    }
}

#[test]
fn a_finding_has_its_present_size_and_no_other() {
    for (text, mm) in [
        ("The lung mass measures 21 mm compared to 34 mm.", 21.0),
        ("A lung mass of 33 mm (originally 47 mm).", 33.0),
        ("A liver lesion of 30 mm. In the previous examination, 33 mm was measured.", 30.0),
        ("Liver lesions with a halo, the largest measuring 42 mm.", 42.0),
        ("The lung metastases have grown. Left lower lobe 17 mm from 12 mm.", 17.0),
        ("The lung nodule has grown from 4 to 9 mm.", 9.0),
        ("Lung metastasis: 31 mm -> 24 mm.", 24.0),
        ("A lung nodule of 9 mm abutting the pleura, 2 cm above the diaphragm.", 9.0),
        ("The liver is 19 cm long and holds a lesion of 8 mm.", 8.0),
    ] {
        assert_eq!(read(text).findings[0].size.map(|size| size.mm), Some(mm), "{text}");
    }
}

#[test]
fn changes_and_categories_are_read() {
    let change = |change| [FactKind::Change { change }];
    assert_eq!(facts("No change in the nodule."), change(Change::Stable));
    assert_eq!(facts("The nodule was not seen on the previous CT."), change(Change::New));
    assert_eq!(facts("The nodule has grown."), change(Change::Larger));
    assert_eq!(facts("The nodule has partly resolved."), change(Change::Smaller));
    assert_eq!(facts("The nodule has resolved."), change(Change::Resolved));
    assert_eq!(facts("No new nodule."), []);
    assert_eq!(facts("LI-RADS category 5."), [FactKind::Category { name: "LR-5".into() }]);
    for (words, name) in [
        ("Lung-RADS: Category 3", "Lung-RADS 3"),
        ("Lung-RADS® v2022 4AS", "Lung-RADS 4A"),
        ("LR-TR Viable", "LR-TR viable"),
    ] {
        assert_eq!(facts(words), [FactKind::Category { name: name.into() }]);
    }
    assert_eq!(facts("lung rads 4a"), [FactKind::Category { name: "Lung-RADS 4A".into() }]);
}

#[test]
fn advice_is_read_with_its_study_and_interval() {
    use Modality::*;
    for (text, imaging, modalities, days) in [
        ("Follow-up CT in 3 months is advised.", true, &[Ct][..], Some((91, 91))),
        ("Recommend MRI or ultrasound in 4-6 weeks.", true, &[Mri, Ultrasound], Some((28, 42))),
        ("Repeat CT in six months.", true, &[Ct], Some((183, 183))),
        ("Seen on CT 2 years ago; suggest PET-CT.", true, &[Pet], None),
        ("Biopsy is recommended.", false, &[], None),
    ] {
        let [FactKind::Advice(advice)] = &facts(text)[..] else {
            panic!("{text}: {:?}", facts(text))
        };
        assert_eq!(
            (advice.imaging, &advice.modalities[..], advice.from_days.zip(advice.to_days)),
            (imaging, modalities, days),
            "{text}"
        );
    }
    for text in [
        "No follow-up is needed.",
        "Follow-up CT after 3 months showed a scar.",
        "CT suggests a cyst.",
    ] {
        assert_eq!(facts(text), [], "{text}");
    }
}

#[test]
fn the_study_comes_from_the_title_and_not_from_its_edges() {
    let study = read("CT abdomen and pelvis\n\nThe lung bases are clear. MRI is advised.").study;
    assert_eq!(
        (study.modality, study.regions),
        (Some(Modality::Ct), vec![Region::Abdomen, Region::Pelvis])
    );
}

#[test]
fn other_languages_are_not_english() {
    assert!(read("Nil acute. RUL nodule 4 mm, unchanged.").english);
    assert!(!read("Die Leber ist normal groß, ohne fokale Läsion.").english);
    assert!(!read("CT Abdomen\nBefund: Multiple Lebermetastasen bis 3 cm. Aorta normal.").english);
    assert!(!read("Foie de taille normale, sans lésion focale.").english);
    assert!(!read("肝臓に腫瘤を認めない。").english);
}
