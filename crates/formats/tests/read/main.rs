//! The reader, through its public interface.

mod documents;
mod export;
mod exports;
mod fhir;
mod files;
mod hl7;
mod hl7_parts;
mod identity;
mod json;
mod planted;
mod properties;
mod rejected;
mod samples;
mod tables;
mod versions;
mod workbooks;
mod xlsx;

use radsift_formats::{FileError, Import, Input, Options, Register, Settlement, read_all};

/// Reads one file, and checks that the counts agree with what was returned.
fn read_with(name: &str, bytes: impl AsRef<[u8]>, options: Options) -> Import {
    let import = read_all(&[Input { name: name.to_owned(), source: bytes.as_ref(), options }]);
    let tally = import.tally;
    assert_eq!(tally.reports, import.reports.len() as u64);
    assert_eq!(
        tally.replaced + tally.rivals + tally.appended + tally.withdrawn + tally.rejected,
        (import.notices.len() - import.reports.iter().flat_map(|report| &report.unread).count())
            as u64
    );
    import
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Import {
    read_with(name, bytes, Options::default())
}

/// Reads files together. They are named by their place.
fn read_together(files: &[impl AsRef<[u8]>]) -> Import {
    let input = |(file, at): (_, usize)| Input::new(at.to_string(), AsRef::as_ref(file));
    read_all(&files.iter().zip(0..).map(input).collect::<Vec<Input<&[u8]>>>())
}

fn patients(import: &Import) -> Vec<&str> {
    import.reports.iter().map(|report| report.patient.as_deref().unwrap_or("-")).collect()
}

fn texts(import: &Import) -> Vec<&str> {
    import.reports.iter().map(|report| &*report.text).collect()
}

fn ids(import: &Import) -> Vec<&str> {
    import.reports.iter().map(|report| &*report.id).collect()
}

fn dates(import: &Import) -> Vec<String> {
    import
        .reports
        .iter()
        .map(|report| report.date.map(|date| date.to_string()).unwrap_or_default())
        .collect()
}

fn notices(import: &Import) -> Vec<String> {
    import.notices.iter().map(ToString::to_string).collect()
}

/// The one error of a file that gave no report.
fn error(import: Import) -> FileError {
    assert_eq!((import.reports.len(), import.failures.len()), (0, 1), "{import:?}");
    import.failures[0].error.clone()
}

fn wanting(conditions: &[&str]) -> Options {
    Options {
        conditions: conditions.iter().map(|name| name.to_string()).collect(),
        ..Options::default()
    }
}

fn add_to(register: &mut Register, inputs: &[Input<&[u8]>]) {
    register.add(inputs, &mut |_| std::ops::ControlFlow::<()>::Continue(())).unwrap();
}

fn settle(register: &mut Register) -> Import {
    let Settlement { reports, notices, tally } = register.settle();
    let reports = reports.iter().map(|standing| (*standing.report).clone()).collect();
    Import { reports, notices, tally, ..Import::default() }
}
