//! A text file is one report.

use std::io::Read;

use super::fields::Fields;
use super::{File, Flow, Item, former_text};
use crate::date::Written;
use crate::limits::REPORT_BYTES;
use crate::record::Record;
use crate::{Date, FileError, Pass, Report};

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
    let (patient, date) = (fields.patient(), fields.date(order));
    let before = former_text::header(&text, order);
    let is_as_before = (&patient, date) == (&before.0, before.1);
    let record = |text, (patient, date): (_, Option<Date>)| {
        let (id, exam) = (file.name.to_string(), fields.exam());
        let report = Report { id, patient, exam, text, ..Report::default() };
        Record { date: date.map(Written::Plain), ..Record::new(file.location("line", 1), report) }
    };
    let former = Vec::from_iter((!is_as_before).then(|| record(text.clone(), before)));
    let record = Record { former, ..record(text, (patient, date)) };
    file.send(Item::Record(record))
}
