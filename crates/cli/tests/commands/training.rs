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

const REVIEWS: &str = "id,text,liver
R1,Findings: A 20 mm hydatid cyst lies in the liver.,yes
R2,Findings: Multiple hepatic metastases.,yes
R3,Findings: The ankle is intact.,yes
";

#[test]
fn an_adapted_model_follows_reviews_and_names_those_that_it_cannot() {
    let folder = Folder::with(&[("reviews.csv", REVIEWS)]);
    let adapt = "train --from liver --labelled reviews.csv --out ours.radsift";
    folder.run(adapt).says(0, "follows 1 of 2 corrections");
    folder.run(&format!("{adapt} --quiet")).says(0, "goes against 1 of your labels: R3.");
    let flagged = folder.run("classify reviews.csv --model ours.radsift --flagged --format jsonl");
    assert_eq!(flagged.ids(), ["R1", "R2"]);
    folder.run(&format!("{adapt} --method svm")).says(2, "--from");
    folder
        .run("train --from ours.radsift --labelled reviews.csv --out ours.radsift")
        .says(1, "also an input");
    folder.run("train --from spleen --labelled reviews.csv --out x").says(1, "neither a file nor");
}

#[test]
fn few_labels_and_a_better_bundled_model_are_said_even_when_quiet() {
    let examples = project_file("examples/fictional.jsonl");
    let few: String = examples.split_inclusive('\n').step_by(9).collect();
    let folder = Folder::with(&[("few.jsonl", &few)]);
    let train =
        "train -c liver --method svm+phrases --labelled few.jsonl --out ours.radsift --quiet";
    folder.run(train).says(0, "Too few labels");
    folder.run(train).says(0, "does worse than the bundled model");
    assert!(folder.run("inspect ours.radsift").out.contains("Too few labels"));
}

#[test]
fn words_are_left_out_listed_for_review_and_approved() {
    let table = films("yes", "no").replace("Lungs clear", "Zorbic lungs seen with Quarrington");
    let folder = Folder::with(&[("films.csv", &table)]);
    let words = || folder.run("inspect heart.radsift --words").out;
    let first = folder.run(&format!("{TRAIN} --left-out review.txt"));
    assert!(!first.messages.to_lowercase().contains("quarrington"));
    first.says(0, "Left out:    2 of the words");
    folder.run(&format!("{TRAIN} --left-out review.txt")).says(1, "may hold your review");

    folder.run(&format!("{TRAIN} --words review.txt")).says(0, "Left out:    2 of");
    assert!(!words().contains("zorbic"));
    let reviewed = folder.read("review.txt").replace("# zorbic", "zorbic").replace('\n', "\r\n");
    folder.write("review.txt", format!("\u{feff}{reviewed}"));
    folder.run(&format!("{TRAIN} --words review.txt")).says(0, "1 approved");
    assert!(words().contains("zorbic") && !words().contains("quarrington"));
    folder.run(&format!("{TRAIN} --words films.csv")).says(1, "one word on each line");
}

#[test]
fn a_file_may_follow_the_methods_or_the_curves() {
    let folder = Folder::with(&[("films.csv", &films("yes", "no"))]);
    let evaluate = |rest: &str| folder.run(&format!("evaluate -c cardiomegaly -f json {rest}"));
    for (flags, systems) in [
        ("--method svm films.csv", 1),
        ("--method svm,forest naive-bayes films.csv", 3),
        ("--samples 1 --sizes 20 --curve labels films.csv", 0),
    ] {
        assert_eq!(evaluate(flags).lines()[0]["systems"].as_array().unwrap().len(), systems);
    }
    evaluate("--method svm forrest films.csv").says(2, "nor is there a file forrest");
    evaluate("--method films.csv").says(2, "is not a method");
    evaluate("--method svm").says(2, "--labelled");
}
