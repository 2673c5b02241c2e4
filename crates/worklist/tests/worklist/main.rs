//! The worklist, from files to what the page would show. The reports are fictional.

mod follow_up;
mod intake;
mod lists;
mod properties;
mod released;
mod review;
mod versions;

use std::rc::Rc;

use radsift_formats::{Date, Input};
use radsift_model::{Model, Screener, bundled};
use radsift_worklist::{
    Action, Intake, List, Loading, Query, Revision, Row, VerdictFilter, Worklist,
};
use serde_json::json;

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

fn open_salted(lines: &[Line], salt: &str) -> Worklist {
    let intake = Intake::read(&[Input::new("export.jsonl", file_of(lines).as_bytes())]).unwrap();
    Loading::new(intake, SCREENER.with(Rc::clone), salt.to_owned()).finish(today())
}

fn open(lines: &[Line]) -> Worklist {
    open_salted(lines, "salt")
}

fn find(worklist: &Worklist, list: List, condition: Option<usize>, search: &str) -> Vec<Row> {
    let listing = worklist.list(&Query { list, condition, search: search.to_owned() });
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

fn decide(worklist: &mut Worklist, id: usize, condition: usize, action: Action) -> Revision {
    let report = row(worklist, id).heading.report;
    worklist.decide(report, condition, action)
}
