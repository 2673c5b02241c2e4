//! The worklist, from files to what the page would show. The reports are fictional.

mod actions;
mod closing;
mod follow_up;
mod intake;
mod lists;
mod monthly;
mod properties;
mod released;
mod review;
mod saved;
mod versions;

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use radsift_formats::{Date, Input};
use radsift_model::{Model, Screener, bundled};
use radsift_worklist::{
    Change, EntryStatus, FollowUp, FollowUpFilter, Intake, List, Loading, Query, Reason, Request,
    ReviewAction, Revision, Row, SavedList, Stamp, VerdictFilter, Worklist,
};
use serde_json::json;

const BUILD: &str = "this build";

const LIVER: usize = 0;
const LUNG: usize = 1;

const NODULE: &str = "Findings: There is a spiculated 12 mm nodule in the right upper lobe of the lung, suspicious for malignancy.";
const CLEAR_LUNGS: &str = "Findings: The lungs are clear. No pulmonary nodule.";
const MASS: &str = "Findings: There is a 24 mm liver mass in segment VII, suspicious for hepatocellular carcinoma.";
const RENAL_MASS: &str = "Findings: There is a 32 mm left renal mass, suspicious for carcinoma.";
const CLEAR_LIVER: &str = "Findings: No focal liver lesion. The spleen is normal.";

/// A patient, a date, a study and a text. Empty fields are left out; the id is the position.
type Line<'a> = (&'a str, &'a str, &'a str, &'a str);

thread_local! {
    static SCREENER: Rc<Screener> = Rc::new(Screener::new(bundled()).unwrap());
}

/// The position of a bundled condition.
fn condition(name: &str) -> usize {
    let named = |model: &Model| model.condition().name == name;
    SCREENER.with(|screener| screener.models().iter().position(named)).unwrap()
}

fn today() -> Date {
    Date::new(2025, 12, 1).unwrap()
}

fn file_of(lines: &[Line]) -> String {
    let line = |(id, (patient, date, exam, text)): (usize, &Line)| {
        format!(
            "{}\n",
            json!({"id": id.to_string(), "patient": patient, "date": date, "exam": exam, "text": text})
        )
    };
    lines.iter().enumerate().map(line).collect()
}

/// A file's name and its content.
type File<'a> = (&'a str, &'a [u8]);

/// The `open` worklist, or a new one, after a change to what it holds.
fn changed(open: Option<Worklist>, salt: &str, change: impl FnOnce(&mut Intake)) -> Worklist {
    let mut intake = open.as_ref().map(Intake::beside).unwrap_or_default();
    change(&mut intake);
    let loading = Loading::new(intake, SCREENER.with(Rc::clone), salt.to_owned(), open.as_ref());
    loading.finish(open, &[], today()).0
}

/// Reads files, each under a number of its own.
fn read_into(intake: &mut Intake, files: &[File]) {
    let mut inputs: Vec<_> = files.iter().map(|&(name, bytes)| Input::new(name, bytes)).collect();
    let ids: Vec<_> = files.iter().map(|_| next_number()).collect();
    intake.read(&ids, &mut inputs, "salt", &[]).unwrap();
}

fn next_number() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

fn open_files(files: &[File], salt: &str) -> Worklist {
    changed(None, salt, |intake| read_into(intake, files))
}

fn add(open: Worklist, file: &str) -> Worklist {
    changed(Some(open), "salt", |intake| read_into(intake, &[("export.csv", file.as_bytes())]))
}

fn open_salted(lines: &[Line], salt: &str) -> Worklist {
    open_files(&[("export.jsonl", file_of(lines).as_bytes())], salt)
}

fn open(lines: &[Line]) -> Worklist {
    open_salted(lines, "salt")
}

fn find(worklist: &Worklist, list: List, condition: Option<usize>, search: &str) -> Vec<Row> {
    let listing = worklist.list(&Query { list, condition, search: search.to_owned(), owner: None });
    worklist.rows(&listing, 0..listing.count())
}

fn reports(worklist: &Worklist, filter: VerdictFilter) -> Vec<Row> {
    find(worklist, List::Reports(filter), None, "")
}

fn ids(rows: &[Row]) -> Vec<usize> {
    rows.iter().map(|row| row.heading.id.parse().unwrap()).collect()
}

fn row(worklist: &Worklist, id: usize) -> Row {
    reports(worklist, VerdictFilter::All)
        .into_iter()
        .find(|row| row.heading.id == id.to_string())
        .unwrap()
}

fn decide(worklist: &mut Worklist, id: usize, condition: usize, action: ReviewAction) -> Revision {
    let report = row(worklist, id).heading.report;
    worklist.decide(report, condition, action)
}

fn day(written: &str) -> Date {
    written.parse().unwrap()
}

fn entries(worklist: &Worklist, filter: FollowUpFilter) -> Vec<FollowUp> {
    let listing = worklist.list(&Query::of(List::FollowUps(filter)));
    worklist.follow_ups(&listing, 0..listing.count()).flatten().collect()
}

/// The first entry of the report with this id.
fn entry(worklist: &Worklist, report: &str) -> FollowUp {
    let all = entries(worklist, FollowUpFilter::All);
    all.into_iter().find(|entry| entry.report.as_deref() == Some(report)).unwrap()
}

fn stamp(by: &str) -> Stamp {
    let number = next_number();
    Stamp {
        at: format!("2025-12-01T09:00:00.{number:09}Z"),
        id: format!("{number:06}"),
        by: by.to_owned(),
    }
}

/// Changes the first entry of a report, and returns the action's id.
fn change(worklist: &mut Worklist, by: &str, report: &str, change: Change) -> String {
    let request = Request::Change { entry: entry(worklist, report).entry, change };
    worklist.act(request, stamp(by)).unwrap().stamp.id.clone()
}

fn close(reason: Reason) -> Change {
    Change::Close { reason, on: day("2025-11-20") }
}

fn save(worklist: &mut Worklist) -> Vec<u8> {
    worklist.log_reviews(&stamp("saver"));
    json_of(worklist)
}

fn json_of(worklist: &Worklist) -> Vec<u8> {
    let mut json = Vec::new();
    worklist.save(BUILD, &mut json).unwrap();
    json
}

/// Opens a saved list beside the `open` one, if any.
fn merge(mut open: Option<Worklist>, saved: &[u8]) -> Worklist {
    open.iter_mut().for_each(|open| _ = open.log_reviews(&stamp("saver")));
    changed(open, "salt", |intake| intake.open(SavedList::from_json(saved).unwrap(), BUILD))
}

/// A CSV export of reports, each with its id first.
fn export_of(rows: &[(&str, Line)]) -> String {
    let row = |(id, (patient, date, exam, text)): &(&str, Line)| {
        format!("{id},{patient},{date},{exam},\"{text}\"\n")
    };
    "Accession,MRN,Exam date,Exam,Report\n".to_owned() + &rows.iter().map(row).collect::<String>()
}

fn open_export(rows: &[(&str, Line)]) -> Worklist {
    add(open_files(&[], "salt"), &export_of(rows))
}
