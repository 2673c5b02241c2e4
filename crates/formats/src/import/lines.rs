//! Joins the rows of a table that numbers the lines of each report.

use std::collections::BTreeMap;

use crate::RecordCounts;
use crate::record::Record;

/// How many earlier runs of lines are compared with a new one.
const RUNS_COMPARED: usize = 16;

/// Whole versions: the rows that share a report and a status become one.
pub(super) fn join(records: Vec<Record>, tally: &mut RecordCounts) -> Vec<Record> {
    let (mut reports, mut places): (Vec<Vec<Record>>, _) = (Vec::new(), BTreeMap::new());
    for record in records {
        let place = |line| *places.entry((line, record.status)).or_insert(reports.len());
        let line = record.line.filter(|_| !record.is_trace);
        match line.map(|line| line.of).map(place).and_then(|at| reports.get_mut(at)) {
            Some(rows) => rows.push(record),
            None => reports.push(vec![record]),
        }
    }
    let versions = reports.into_iter().flat_map(versions);
    versions
        .map(|rows| {
            tally.joined += rows.len() as u64 - 1;
            Record::joined(rows).finish()
        })
        .collect()
}

/// The rows in order. Numbering that starts again, as for an impression after a narrative, continues
/// the text, unless it starts the same report over or no id says that the report is the same.
fn versions(rows: Vec<Record>) -> Vec<Vec<Record>> {
    let number = |row: &Record| row.line.and_then(|line| line.number);
    if rows.len() == 1 || rows.iter().any(|row| number(row).is_none()) {
        // The file's own order is then the best there is.
        return vec![rows];
    }
    let (mut runs, mut repeats): (Vec<Vec<Record>>, _) = (Vec::new(), BTreeMap::new());
    for row in rows {
        let run: &mut usize = repeats.entry(number(&row)).or_default();
        runs.resize_with(runs.len().max(*run + 1), Vec::new);
        runs[*run].push(row);
        *run += 1;
    }
    let mut versions: Vec<Vec<Record>> = Vec::new();
    for mut run in runs {
        run.sort_by_key(number);
        let (first, text) = (&run[0], &run[0].report.text);
        let starts_over = |rows: &Vec<Record>| {
            number(&rows[0]) == number(first) && !text.is_empty() && rows[0].report.text == *text
        };
        let is_new = first.names.is_empty() && !first.report.id.is_empty()
            || versions.iter().rev().take(RUNS_COMPARED).any(starts_over);
        match versions.last_mut().filter(|_| !is_new) {
            Some(rows) => rows.extend(run),
            None => versions.push(run),
        }
    }
    versions
}
