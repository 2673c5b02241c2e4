//! Folders, pipes, threads and output files.

use std::io::{Read, Write};

use crate::{Folder, TABLE};

fn many_reports(count: usize) -> String {
    let texts = ["Liver metastases.", "No focal liver lesion.", "New 9 mm lung nodule."];
    (0..count).map(|id| format!("{{\"id\": {id}, \"text\": \"{}\"}}\n", texts[id % 3])).collect()
}

#[test]
fn results_keep_their_order_on_any_number_of_threads() {
    let (folder, reports) = (Folder::with(&[]), many_reports(8000));
    let one = folder.pipe(&reports, "classify -f jsonl --threads 1");
    assert_eq!(one.ids(), (0..8000).map(|id| id.to_string()).collect::<Vec<_>>());
    assert!(one.out == folder.pipe(&reports, "classify - -f jsonl --threads 5").out);
}

#[test]
fn corrections_work_through_a_pipe_and_across_a_folder() {
    let message = |id, status, text| {
        format!("MSH|^~\\&\rOBR|1||{id}{}{status}\rOBX|1|TX|||{text}\r", "|".repeat(22))
    };
    let others: String = (0..3000).map(|id| message(id, "F", "Normal liver.")).collect();
    let correction = message(0, "C", "Liver metastases.");
    let folder =
        Folder::with(&[("in/1.hl7", &others), ("in/later/2.hl7", &correction), ("in/.hidden", "")]);
    for run in [
        folder.run("classify in -f jsonl"),
        folder.pipe(&(others + &correction), "classify -f jsonl"),
    ] {
        run.says(0, "3001 records: 3000 reports, 1 replaced");
        let last = run.lines().pop().unwrap();
        assert_eq!(
            [&last["id"], &last["notes"][0], &last["conditions"]["liver"]["verdict"]],
            ["0", "corrected", "flagged"]
        );
    }
}

#[test]
fn results_flow_before_the_input_ends_and_a_closed_pipe_is_no_error() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("classify --threads 2").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let reports = "{\"text\": \"Liver metastases.\"}\n".repeat(1000);
    let endless = std::thread::spawn(move || while stdin.write_all(reports.as_bytes()).is_ok() {});
    child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    let output = child.wait_with_output().unwrap();
    endless.join().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn a_failed_or_interrupted_run_leaves_the_old_file() {
    let folder = Folder::with(&[("a.csv", TABLE), ("b.pdf", "%PDF-"), ("old.csv", "old")]);
    folder.run("classify b.pdf --out old.csv").says(1, "damaged");
    folder.run("classify a.csv --out ./a.csv").says(1, "also an input");
    folder.run("classify . --out a.csv").says(1, "also an input");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 3);

    let mut child = folder.command("classify --out old.csv").spawn().unwrap();
    // The pipe holds far less than this, so results have been written by the time it returns.
    child.stdin.as_mut().unwrap().write_all(many_reports(20_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        (folder.read("old.csv"), folder.read("a.csv")),
        ("old".to_owned(), TABLE.to_owned())
    );
}
