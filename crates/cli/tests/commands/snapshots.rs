//! A dozen whole, model-written reports through every stage, so that no change to the reading goes
//! unseen. Run with `INSTA_UPDATE=always` to accept one, and read the diff.

use crate::Folder;

fn output_of(command: &str) -> String {
    let folder = Folder::with(&[("reports.jsonl", include_str!("whole-reports.jsonl"))]);
    let run = folder.run(&format!("{command} reports.jsonl"));
    assert_eq!(run.code, 0, "{}", run.messages);
    run.out
}

#[test]
fn annotate() {
    insta::assert_snapshot!(output_of("annotate"));
}

#[test]
fn classify_why() {
    insta::assert_snapshot!(output_of("classify --why"));
}
