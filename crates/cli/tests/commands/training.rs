//! `train`, `evaluate` and `suggest`.

use super::Folder;

fn project_file(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Forty films with these spellings of the labels. Each patient's second film says nothing of the heart.
fn films(yes: &str, no: &str) -> String {
    let patient = |number: usize| {
        let (finding, label) = if number.is_multiple_of(3) {
            ("Mild cardiomegaly", yes)
        } else {
            ("Normal heart size", no)
        };
        format!(
            "B{number},P{number},2025-02-01,Indication: day {number}. Findings: Lungs clear.,{label}\n\
             A{number},P{number},2025-01-01,Indication: day {number}. Findings: {finding}. Lungs clear.,{label}\n"
        )
    };
    "id,patient,date,text,Cardiomegaly\n".to_owned() + &(0..20).map(patient).collect::<String>()
}

const TRAIN: &str = "train --condition cardiomegaly --labelled films.csv --out heart.radsift";

#[test]
fn the_walk_through_runs() {
    let folder =
        Folder::with(&[("examples/fictional.jsonl", &project_file("examples/fictional.jsonl"))]);
    let page = project_file("docs/training.md");
    let blocks = page.split("```sh").skip(1).flat_map(|block| block.split("```").next());
    for command in blocks.flat_map(str::lines).filter(|line| !line.is_empty()) {
        folder.run(command.strip_prefix("radsift ").unwrap()).says(0, "");
    }
    assert!(folder.read("flagged.csv").lines().count() > 100);
    assert!(folder.read("liver.html").contains("Precision and recall"));
    let figures: serde_json::Value = serde_json::from_str(&folder.read("liver.json")).unwrap();
    assert!(figures["systems"][0]["report"]["macro_f1"]["value"].as_f64().unwrap() > 0.85);
    let round = folder.run("classify round1.csv --format jsonl");
    assert_eq!(round.lines().len(), 20);
}

#[test]
fn every_usual_spelling_of_a_label_gives_the_same_model() {
    let model = |(yes, no)| {
        let folder = Folder::with(&[("films.csv", &films(yes, no))]);
        folder.run(TRAIN).says(0, "40 reports, 14 positive");
        std::fs::read(folder.0.path().join("heart.radsift")).unwrap()
    };
    let models = [("yes", "no"), ("Y", "N"), ("1", "0"), ("TRUE", "false")].map(model);
    assert!(models.iter().all(|model| *model == models[0]));
}

#[test]
fn a_refusal_says_what_to_do_and_keeps_the_old_model() {
    for (table, advice) in [
        (films("no", "no"), "radsift suggest"),
        (films("yes", "yes"), "--unlabelled"),
        (films("perhaps", "no"), "yes"),
    ] {
        let folder = Folder::with(&[("films.csv", &table), ("heart.radsift", "old")]);
        folder.run(TRAIN).says(1, advice);
        assert_eq!(folder.read("heart.radsift"), "old");
    }
    let folder = Folder::with(&[("films.csv", &films("yes", "no"))]);
    folder
        .run("train --condition cardiomegaly --labelled films.csv --out films.csv")
        .says(1, "also an input");
    folder.run(&format!("{TRAIN} --method svn")).says(2, "lapsvm, svm");
    folder
        .run("suggest --condition effusion --unlabelled - --out films.csv")
        .says(1, "may hold labels");
}

#[test]
fn a_condition_file_travels_inside_the_model() {
    let condition = "name = \"cardiomegaly\"\ntitle = \"Enlarged heart\"\n";
    let folder = Folder::with(&[("films.csv", &films("yes", "no")), ("heart.toml", condition)]);
    folder
        .run("train --condition-file heart.toml --labelled films.csv --out heart.radsift")
        .says(0, "Wrote");
    assert!(folder.run("inspect heart.radsift").out.contains("Enlarged heart"));
}

#[test]
fn classify_and_evaluate_give_a_structural_model_the_earlier_reports() {
    let folder = Folder::with(&[("films.csv", &films("yes", "no"))]);
    folder.run(&format!("{TRAIN} --method svm+structural")).says(0, "Wrote");
    let results = folder.run("classify films.csv --model heart.radsift --condition cardiomegaly --flagged --format jsonl");
    assert_eq!(
        (results.ids().len(), &results.ids()[..2]),
        (14, &["B0", "A0"].map(String::from)[..])
    );
    let figures = folder.run("evaluate films.csv --model heart.radsift --format json").lines();
    assert_eq!(figures[0]["systems"][0]["report"]["macro_f1"]["value"], 1.0);
}
