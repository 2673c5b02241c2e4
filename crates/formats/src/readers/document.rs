//! A PDF, Word, RTF, CDA or HTML file is one report.

use std::io::Read;

use radsift_documents::limits::FILE_BYTES;
use radsift_documents::{Document, Kind};

use super::fields::Fields;
use super::{File, Flow, Item, isolate};
use crate::date::Written;
use crate::record::Record;
use crate::{FileError, Pass, Report, Unread};

/// The most pages that a message lists.
const PAGES_NAMED: usize = 8;

/// Reads a document from a stream, of which no more is held than shows it to be too large.
pub(super) fn read(file: &mut File, kind: Kind, bytes: &mut dyn Read) -> Flow {
    // The survey needs to know who gave out each id, which only CDA says.
    if file.pass == Pass::Survey && kind != Kind::Cda {
        return Ok(());
    }
    let mut whole = Vec::new();
    bytes.take(FILE_BYTES as u64 + 1).read_to_end(&mut whole).map_err(FileError::from)?;
    let Document { text, unread, unread_pages, header } = isolate::read(kind, &whole);
    if text.is_empty() {
        return Err(unread.first().map_or(FileError::Empty, |&cause| cause.into()).into());
    }

    let fields = Fields::of(&text)?;
    let stated = header.time.and_then(|time| Written::parse(&time).ok()?);
    let date = stated.or_else(|| fields.date(file.options.date_order).map(Written::Plain));
    let report = Report {
        id: file.name.to_string(),
        patient: header.patient.or_else(|| fields.patient()),
        exam: header.exam.or_else(|| fields.exam()),
        unread: unread
            .iter()
            .map(|cause| Unread::new(part(&unread_pages), format_args!("it is {}", cause.what())))
            .collect(),
        text,
        ..Report::default()
    };
    let record = Record::new(file.location("document", 1), report);
    file.send(Item::Record(Record { date, authority: header.authority, ..record }))
}

/// Names the unread part of a document by its pages.
fn part(pages: &[usize]) -> String {
    let numbers: Vec<String> = pages.iter().take(PAGES_NAMED).map(usize::to_string).collect();
    match pages.len() {
        0 => "a part".to_owned(),
        1 => format!("a part on page {}", pages[0]),
        2..=PAGES_NAMED => format!("a part on pages {}", numbers.join(", ")),
        count => format!("a part on {count} pages"),
    }
}

impl From<radsift_documents::Unread> for FileError {
    fn from(cause: radsift_documents::Unread) -> Self {
        Self::Unsupported { what: cause.what(), remedy: cause.remedy() }
    }
}
