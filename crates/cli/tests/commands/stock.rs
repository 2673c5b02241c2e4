//! `--stock`, in every command that reads reports.

use serde_json::json;

use crate::Folder;

/// It reads as a finding, so only the site can know it for stock text.
const FOOTER: &str = "There is a suspicious liver mass on our teaching poster.";

/// Reports that all end in `footer`, of which every third has a lesion.
fn reports(footer: &str) -> String {
    let row = |id: usize| {
        let positive = id.is_multiple_of(3);
        let liver = if positive { "Liver metastases." } else { "The liver is normal." };
        let text = format!("Findings: Day {id}. {liver}\n{footer}");
        format!("{}\n", json!({"id": id, "text": text, "labels": {"liver": positive}}))
    };
    (0..45).map(row).collect()
}

fn folder() -> Folder {
    Folder::with(&[
        ("a.jsonl", &reports(FOOTER)),
        ("bare.jsonl", &reports("")),
        ("stock.txt", FOOTER),
    ])
}

#[test]
fn classify_and_annotate_set_it_aside() {
    let folder = folder();
    folder.run("classify a.jsonl").says(0, "liver 45");
    folder.run("classify a.jsonl --stock stock.txt").says(0, "liver 15");
    assert!(
        folder
            .run("annotate a.jsonl --stock stock.txt")
            .out
            .contains(&format!("Set aside: {FOOTER}"))
    );

    let notepad = format!("\u{feff}{FOOTER}\r\n");
    folder
        .write("stock.txt", notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run("classify a.jsonl --stock stock.txt").says(0, "liver 15");
}

#[test]
fn the_training_commands_work_as_if_it_were_not_there() {
    let folder = folder();
    for command in [
        "train -c liver --out out --labelled",
        "teach -c liver --out out --labelled",
        "evaluate -c liver --json out --labelled",
        "evaluate -c liver --method rules --json out --labelled",
        "suggest -c liver --format table --out out --unlabelled",
    ] {
        let [without, bare] = ["a.jsonl --stock stock.txt", "bare.jsonl"].map(|input| {
            folder.run(&format!("{command} {input}")).says(0, "");
            let out = folder.0.path().join("out");
            let written = std::fs::read(&out).unwrap();
            std::fs::remove_file(out).unwrap();
            written
        });
        assert!(without == bare, "{command}");
    }
}

#[test]
fn a_bad_list_is_refused_unquoted_and_a_good_one_is_never_written_over() {
    let folder = folder();
    folder.write("short.txt", format!("{FOOTER}\n\nLiver mass."));
    folder.write("latin.txt", b"Caf\xe9 is open from nine until five");
    folder.write("long.txt", "word ".repeat(1 << 19));
    for (file, words) in [
        ("short", "paragraph 2"),
        ("latin", "UTF-8"),
        ("long", "limit"),
        ("missing", "cannot read"),
    ] {
        let run = folder.run(&format!("classify a.jsonl --stock {file}.txt"));
        run.says(1, words);
        assert!(run.out.is_empty() && !run.messages.contains("mass"));
    }
    for command in ["classify", "train -c liver --labelled"] {
        folder
            .run(&format!("{command} a.jsonl --stock stock.txt --out stock.txt"))
            .says(1, "also an input");
    }
}
