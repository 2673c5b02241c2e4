//! Files and names that earlier releases gave to users.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use radsift_model::tutorial::{Course, Tutorial};
use radsift_model::{Condition, FORMAT, Featuriser, Model, Screener, Verdict};
use radsift_text::{Lexicon, Organs, Place, READING, Role, Traits, Vocabulary};

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released").join(path)
}

fn open(path: PathBuf) -> Model {
    Model::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

/// A report that a condition's model must flag, and one that it must not.
fn reports(condition: &str) -> [&'static str; 2] {
    match condition {
        "liver" => [
            "Findings: A 30 mm liver mass with washout, in keeping with hepatocellular carcinoma.",
            "Findings: The liver is normal. No focal lesion.",
        ],
        "lung" => [
            "Findings: A spiculated 25 mm solid nodule in the right upper lobe is suspicious for malignancy. Multiple pulmonary metastases.",
            "Findings: The lungs are clear. No pleural effusion.",
        ],
        "fungal" => [
            "Findings: Lung nodules with halos, in keeping with invasive aspergillosis.",
            "Findings: The lungs are clear. No pleural effusion.",
        ],
        _ => [
            "Findings: A 20 mm mass lies in the organ of Zuckerkandl.",
            "Findings: The 20 mm adrenal nodule is lipid-rich.",
        ],
    }
}

fn assert_works(model: Model) {
    let label = format!("{} by {}", model.condition().name, model.card().method);
    assert!(Model::from_bytes(&model.to_bytes()).unwrap() == model, "{label}");
    let says_so = model.card().to_string().contains("another release's reading");
    assert_eq!(says_so, model.card().reading != READING, "{label}");
    let texts = reports(&model.condition().name);
    let screener = Screener::new(vec![model]).unwrap();
    let verdicts = texts.map(|text| screener.screen(text).unwrap().assessments[0].verdict);
    assert_eq!(verdicts, [Verdict::Flagged, Verdict::NotFlagged], "{label}");
}

#[test]
fn the_models_and_courses_of_every_format_work() {
    for format in 1..=FORMAT {
        let folder = released(&format!("format-{format}"));
        for entry in std::fs::read_dir(folder.join("models")).unwrap() {
            assert_works(open(entry.unwrap().path()));
        }
        assert_works(open(folder.join("adrenal.radsift")));

        let course =
            Course::from_bytes(&std::fs::read(folder.join("learn.course")).unwrap()).unwrap();
        assert_eq!(course.moons.sets.len(), 3);
        let comparison =
            Tutorial::new(course).unwrap().compare("liver", reports("liver")[0], 1.0).unwrap();
        let verdicts: Vec<_> = comparison.opinions.iter().map(|one| one.verdict).collect();
        assert_eq!(verdicts, [Verdict::Flagged; 6]);
    }
}

#[test]
fn a_condition_file_and_the_model_made_from_it_still_agree() {
    let source = std::fs::read_to_string(released("format-1/adrenal.toml")).unwrap();
    let mut condition = Condition::from_toml(&source).unwrap();
    Featuriser::new(&condition).unwrap();
    condition.drop_examples();
    assert_eq!(*open(released("format-1/adrenal.radsift")).condition(), condition);
}

#[test]
fn the_examples_in_earlier_condition_files_still_hold() {
    for entry in std::fs::read_dir(released("format-1/conditions")).unwrap() {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        Featuriser::new(&Condition::from_toml(&source).unwrap()).unwrap();
    }
}

#[test]
fn the_models_in_a_bundled_page_work() {
    let page = std::fs::read_to_string(released("format-1/page.html")).unwrap();
    let list = &page[page.find('[').unwrap()..=page.rfind(']').unwrap()];
    let files: Vec<String> = serde_json::from_str(list).unwrap();
    assert_eq!(files.len(), 2);
    for file in files {
        assert_works(Model::from_bytes(&STANDARD.decode(file).unwrap()).unwrap());
    }
}

#[test]
fn names_are_only_ever_added_to() {
    let (vocabulary, lexicon) = (Vocabulary::shipped(), Lexicon::shipped());
    let shared: toml::Table = include_str!("../conditions/shared.toml").parse().unwrap();
    let variants = |all: serde_json::Value| serde_json::from_value::<Vec<String>>(all).unwrap();
    let traits: Vec<_> = lexicon.trait_names().map(str::to_owned).collect();
    // Half of each set is kept for conditions' own.
    assert!(2 * traits.len() <= Traits::LIMIT && 2 * vocabulary.organ.len() <= Organs::LIMIT);
    let kinds = [
        ("concept", vocabulary.concept.into_keys().collect()),
        ("organ", vocabulary.organ.into_keys().collect()),
        ("place", variants(serde_json::json!(enumset::EnumSet::<Place>::all()))),
        ("role", variants(serde_json::json!(enumset::EnumSet::<Role>::all()))),
        ("rule", shared.keys().cloned().collect()),
        ("trait", traits),
    ];
    let now: BTreeSet<String> = kinds
        .iter()
        .flat_map(|(kind, names)| names.iter().map(move |name| format!("{kind} {name}")))
        .collect();
    let listed = std::fs::read_to_string(released("names.txt")).unwrap();
    let listed: BTreeSet<String> = listed.lines().map(str::to_owned).collect();
    let gone = Vec::from_iter(listed.difference(&now));
    assert!(gone.is_empty(), "stored models and condition files may use {gone:?}");
    let new = Vec::from_iter(now.difference(&listed).cloned());
    assert!(new.is_empty(), "add these to tests/released/names.txt:\n{}", new.join("\n"));
}
