//! A text file is one report.

use std::io::Read;

use super::fields::Fields;
use super::{File, Flow, Item, former_text};
use crate::date::Written;
use crate::limits::REPORT_BYTES;
use crate::record::Record;
use crate::{FileError, Pass, Report};

pub(super) fn read(file: &mut File, utf8: &mut dyn Read) -> Flow {
    if file.pass == Pass::Survey {
        return Ok(());
    }
    let mut bytes = Vec::new();
    if utf8.take(REPORT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(FileError::from)?
        > REPORT_BYTES
    {
        return Err(FileError::TooLarge {
            what: "a text file is one report, and this one",
            limit: REPORT_BYTES,
        }
        .into());
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let (fields, order) = (Fields::of(&text)?, file.options.date_order);
    let (id, patient, exam) = (file.name.to_string(), fields.patient(), fields.exam());
    let report = Report { id, patient, exam, text, ..Report::default() };
    let date = fields.date(order).map(Written::Plain);
    let mut record = Record { date, ..Record::new(file.location("line", 1), report) };

    let (patient, date) = former_text::header(&record.report.text, order);
    let date = date.map(Written::Plain);
    if (&patient, &date) != (&record.report.patient, &record.date) {
        let mut former = record.with_text(record.report.text.clone());
        (former.report.patient, former.date) = (patient, date);
        record.former.push(former);
    }
    file.send(Item::Record(record))
}
