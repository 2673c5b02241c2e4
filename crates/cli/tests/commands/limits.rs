//! Input that would take all memory, wait for ever or be overwritten.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::{Folder, Run, TABLE};

impl Folder {
    /// Runs a shell's command line, in which `$0` is the binary.
    fn shell(&self, line: &str) -> Run {
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-c", line, env!("CARGO_BIN_EXE_radsift")])
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [out, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap_or(-1), out, messages }
    }

    fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.0.path().join(name)).unwrap().permissions().mode() & 0o777
    }
}

#[test]
fn a_condition_that_stands_for_too_much_is_refused_in_little_memory() {
    let terms = |terms: String| {
        format!("name = 'x'\n[vocabulary.concept.a]\ntraits = ['lesion']\nterms = [{terms}]")
    };
    let slot = "a|b|c|d|e|f|g|h|i|j";
    let folder = Folder::with(&[("a.csv", TABLE)]);
    for (condition, words) in [
        (
            terms((0..8000).map(|at| format!("'w{at} {slot} {slot} {slot} {slot}',")).collect()),
            "words in the phrases",
        ),
        (
            terms(format!("'{slot} {slot} {slot} {slot}{}'", " a".repeat(300_000))),
            "words in the phrases",
        ),
        (terms(format!("'{}'", "ab".repeat(300_000))), "letters in one word"),
        (format!("name = 'x'\nrule = [{}]", "{use='a'},".repeat(70_000)), "1000 rules"),
    ] {
        folder.write("x.toml", condition);
        let train =
            "ulimit -v 600000; \"$0\" train --condition-file x.toml --labelled a.jsonl --out m";
        folder.write("a.jsonl", r#"{"text": "A mass.", "labels": {"x": true}}"#);
        folder.shell(train).says(1, words);
    }
    folder
        .shell(
            "ulimit -v 600000; \"$0\" train --condition-file /dev/zero --labelled a.jsonl --out m",
        )
        .says(1, "limit");
}

#[test]
fn the_output_is_never_an_input() {
    let folder = Folder::with(&[("a.csv", TABLE), ("in/b.csv", TABLE)]);
    symlink("../a.csv", folder.0.path().join("in/link.csv")).unwrap();
    for input in ["< a.csv", "- < in/link.csv", "/dev/stdin < a.csv", "in"] {
        folder.shell(&format!("\"$0\" classify --out a.csv {input}")).says(1, "also an input");
    }
    assert_eq!(folder.read("a.csv"), TABLE);
    folder.shell("\"$0\" classify --out a.csv < in/b.csv").says(0, "of 3");
}

#[test]
fn loops_pipes_and_broken_links_do_not_stop_a_folder() {
    let folder = Folder::with(&[("in/z.csv", TABLE)]);
    symlink("..", folder.0.path().join("in/up")).unwrap();
    assert_eq!(folder.run("classify in -f jsonl").ids(), ["A1", "A2", "A3"]);

    let run = folder.shell(
        "mkfifo in/pipe && ln -s self in/self && ln -s none in/gone && \"$0\" classify in -f jsonl",
    );
    assert_eq!(run.ids(), ["A1", "A2", "A3"]);
    for words in
        ["in/pipe: it cannot be read: it is a pipe", "in/self: it cannot", "in/gone: it cannot"]
    {
        run.says(3, words);
    }
}

#[test]
fn an_interrupted_run_leaves_no_results() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("classify --out new.csv").spawn().unwrap();
    // The pipe holds far less than this, so results have been written by the time it returns.
    let reports = "{\"text\": \"Liver metastases.\"}\n".repeat(30_000);
    child.stdin.as_mut().unwrap().write_all(reports.as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn a_finished_file_has_the_old_ones_permissions_or_the_usual() {
    let folder = Folder::with(&[("a.csv", TABLE)]);
    File::create(folder.0.path().join("old.csv"))
        .unwrap()
        .set_permissions(PermissionsExt::from_mode(0o600))
        .unwrap();
    folder
        .shell("umask 027; \"$0\" classify a.csv -o old.csv && \"$0\" classify a.csv -o new.csv")
        .says(0, "of 3");
    assert_eq!([folder.mode("old.csv"), folder.mode("new.csv")], [0o600, 0o640]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}
