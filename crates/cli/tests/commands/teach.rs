use radsift_model::tutorial::{Course, Tutorial};
use radsift_model::{Condition, Screener, Verdict};

use super::Folder;

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/learn.course");

/// Chest films, each with its own id, patient, name and rare word.
fn films() -> String {
    let row = |number: usize| {
        let positive = number.is_multiple_of(3);
        let heart = if positive { "The heart is enlarged." } else { "Heart size is normal." };
        let rare: String = number.to_string().bytes().map(|digit| char::from(digit + 49)).collect();
        format!(
            "ACC{number:05},MRN{number:05},Findings: {heart} A zzq{rare} shadow was shown to quillfeather.,{positive}\n"
        )
    };
    format!("id,patient,text,heart\n{}", (0..45).map(row).collect::<String>())
}

#[test]
fn a_course_from_own_reports_predicts_and_holds_none_of_them() {
    let folder = Folder::with(&[("films.csv", &films())]);
    folder.run("teach --labelled films.csv --out own.course").says(1, "--condition");
    folder.run("teach -c heart --labelled films.csv --out own.course").says(0, "Wrote own.course");

    let bytes = std::fs::read(folder.0.path().join("own.course")).unwrap();
    let written = String::from_utf8_lossy(&bytes).to_lowercase();
    for private in ["acc000", "mrn000", "zzq", "quillfeather", "the heart is enlarged", "films"] {
        assert!(!written.contains(private), "{private}");
    }

    let tutorial = Tutorial::new(Course::from_bytes(&bytes).unwrap()).unwrap();
    let text = "Findings: The heart is enlarged.";
    let comparison = tutorial.compare("heart", text, 1.0).unwrap();
    let verdicts: Vec<Verdict> = comparison.opinions.iter().map(|one| one.verdict).collect();
    assert_eq!(verdicts, [Verdict::Flagged; 4]);
    assert!(!comparison.ratios.is_empty());
    let [rule, svm, _, hybrid] = &tutorial.compare("heart", text, 3.5).unwrap().opinions[..] else {
        panic!("four methods")
    };
    assert!(rule.votes.is_empty() && rule.verdict != Verdict::Flagged);
    assert_eq!((hybrid.verdict, hybrid.votes.len()), (Verdict::Flagged, svm.votes.len()));
    let trace = tutorial.trace(&Screener::new(Vec::new()).unwrap(), "heart", text).unwrap();
    assert_eq!(trace.sentences.last().unwrap().score, Some(trace.assessment.score));
}

#[test]
fn a_label_column_is_for_the_one_condition_that_is_named() {
    let folder = Folder::with(&[("films.csv", &films().replace(",heart\n", ",Label\n"))]);
    folder.run("teach --labelled films.csv --out own.course").says(1, "--condition");
    folder.run("teach -c heart --labelled films.csv --out own.course").says(0, "Wrote own.course");
}

#[test]
fn a_condition_with_too_few_positives_is_left_out() {
    let row = |number: usize| {
        let positive = number.is_multiple_of(2);
        let liver = if positive { "Hepatic metastases" } else { "No liver lesion" };
        format!("Indication: Day {number}. Findings: {liver}.,{positive},no\n")
    };
    let table = format!("text,liver,lung\n{}", (0..10).map(row).collect::<String>());
    let folder = Folder::with(&[("scans.csv", &table)]);
    folder
        .run("teach --labelled scans.csv --out own.course")
        .says(0, "Left out lung: training needs");
    let course =
        Course::from_bytes(&std::fs::read(folder.0.path().join("own.course")).unwrap()).unwrap();
    assert!(course.topics.len() == 1 && course.note.contains("Too few labels"));
}

#[test]
fn positive_and_unlabelled_reports_make_a_course_as_they_make_a_model() {
    let alerts: String =
        films().split_inclusive('\n').filter(|row| !row.ends_with("false\n")).collect();
    let archive = films()
        .replace("Findings:", "Indication: Cough. Findings:")
        .replace("ACC", "B")
        .replace("MRN", "P");
    let folder = Folder::with(&[("alerts.csv", &alerts), ("archive.csv", &archive)]);
    let teach = "teach -c heart --labelled alerts.csv --unlabelled archive.csv --out own.course";
    folder.run(teach).says(0, "overstate");
}

#[test]
fn the_shipped_course_holds_the_shipped_rules() {
    let bytes = std::fs::read(SHIPPED).unwrap();
    let course = Course::from_bytes(&bytes).expect("run `make course`");
    assert!(course.to_bytes() == bytes);
    assert_eq!(course.topics.len(), Condition::shipped().len());
    for (topic, bundled) in course.topics.iter().zip(radsift_model::bundled()) {
        let model = &topic.models[0];
        let same = (model.card().reading, model.condition())
            == (bundled.card().reading, bundled.condition());
        assert!(same, "the course is out of date; run `make course`");
    }
}

#[test]
fn a_damaged_or_newer_course_is_refused() {
    let bytes = std::fs::read(SHIPPED).unwrap();
    let changed = |at: usize| {
        let mut copy = bytes.clone();
        copy[at] += 1;
        Course::from_bytes(&copy).unwrap_err().to_string()
    };
    assert_eq!(changed(0), "this is not a radsift course");
    assert!(changed("radsift course\0".len()).contains("later release"));
    assert!(changed(40).contains("damaged"));
    assert!(
        Course::from_bytes(&bytes[..bytes.len() - 1]).unwrap_err().to_string().contains("damaged")
    );
}
