//! `annotate`, `inspect`, `completions` and the help.

use serde_json::json;

use crate::{Folder, conditions, model_file};

#[test]
fn annotate_judges_targets_in_code_points() {
    let row = json!({"id": "x", "text": "5 µm. Liver: No focal lesion.", "targets": [{"start": 22, "end": 28}]});
    let line = &Folder::with(&[]).pipe(&row.to_string(), "annotate --format jsonl").lines()[0];
    assert_eq!((&line["text"], &line["sentences"][1]["end"]), (&row["text"], &json!(29)));
    assert_eq!(line["targets"], json!([{"start": 22, "end": 28, "assertions": ["negated"]}]));
    assert!(
        Folder::with(&[]).pipe("No liver lesion.", "annotate").out.contains("negated (\"No\")")
    );
}

#[test]
fn annotate_shows_findings_and_steps() {
    let text = "🙂. A 9 mm lung nodule. CT in 3 months is advised.";
    let out = Folder::with(&[]).pipe(text, "annotate").out;
    assert!(out.contains("Finding 0: lung, 9 mm\n      A 9 mm lung nodule"), "{out}");
    assert!(out.ends_with("Step for finding 0: CT (chest) in 3 months\n"), "{out}");
    let [annotated, classified] = ["annotate -f jsonl", "classify -f jsonl"]
        .map(|command| Folder::with(&[]).pipe(text, command).lines()[0]["steps"].clone());
    assert_eq!((&annotated, &annotated[0]["days"]), (&classified, &json!(91)));
}

#[test]
fn the_help_names_every_bundled_condition() {
    for command in ["", "classify", "train", "evaluate", "suggest", "teach"] {
        let help = Folder::with(&[]).run(&format!("{command} --help")).out;
        assert!(conditions().iter().all(|name| help.contains(name)), "{command}");
    }
}

#[test]
fn inspect_shows_a_card_or_every_word() {
    let folder = Folder::with(&[]);
    folder.write("ours.radsift", model_file("liver"));
    let card = folder.run("inspect liver").out;
    assert!(card.contains("liver") && card == folder.run("inspect ours.radsift").out);
    assert_eq!(folder.run("inspect liver --format json").lines()[0]["condition"], "liver");
    let words = folder.run("inspect liver --words").out;
    assert_eq!(words.lines().collect::<Vec<_>>(), radsift_model::bundled()[0].words());
    folder.run("inspect spleen").says(1, &conditions().join(", "));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Folder::with(&[]).run(&format!("completions {shell}")).out.contains("date-order"),
            "{shell}"
        );
    }
}

#[test]
fn every_command_shows_an_example() {
    let folder = Folder::with(&[]);
    let help = folder.run("--help").out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !matches!(*name, "" | "help"))
        .collect();
    assert!(commands.contains(&"classify"));
    for command in commands {
        assert!(folder.run(&format!("{command} --help")).out.contains("Example"), "{command}");
    }
}
