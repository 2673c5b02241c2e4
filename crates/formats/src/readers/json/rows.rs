//! JSON objects as rows: their keys are column names, and `labels`, `evidence`, `targets` and
//! `unread` are their own.

use radsift_text::{OffsetUnit, Offsets, Span};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::nested::{Flat, cell};
use crate::limits::COLUMNS;
use crate::readers::{File, Flow, Item};
use crate::record::Record;
use crate::table::{Layout, Name, Naming, Row, parse_label};
use crate::{ExtraField, Fault, FileError, LabelledSpan, Location, Options, Report};

/// Rows differ in their keys, so a few layouts are kept.
const LAYOUTS_KEPT: usize = 16;

#[derive(Default)]
pub(super) struct Rows {
    layouts: Vec<Layout>,
    /// Whether any row had a key for its text.
    found_text: bool,
}

impl Rows {
    /// Whether the rows so far show that none can bear on another.
    pub fn end_survey(&self, file: &File) -> bool {
        self.layouts.iter().all(|layout| layout.ends_survey(file))
    }

    pub fn read(
        &mut self,
        file: &mut File,
        mut object: Map<String, Value>,
        location: Location,
    ) -> Flow {
        let extras = ["labels", "evidence", "targets", "unread"]
            .map(|key| object.remove(key).unwrap_or_default());
        let is_first = self.layouts.is_empty();
        if object.len() > COLUMNS {
            return Err(
                FileError::TooMany { what: "a JSON row", parts: "keys", limit: COLUMNS }.into()
            );
        }
        let Flat { names, cells, nested_from } = Flat::new(object);
        let known = self.layouts.iter().position(|layout| layout.names == names);
        let at = known.unwrap_or_else(|| {
            self.layouts.truncate(LAYOUTS_KEPT);
            self.layouts.push(Layout::new(names, file.options, Naming::Keys { nested_from }));
            self.layouts.len() - 1
        });
        let layout = &self.layouts[at];
        let mut row = Row { number: location.number, cells };
        self.found_text |= layout.first_result().is_some();
        if is_first {
            let sample = std::slice::from_ref(&row);
            // One row that lacks its text says little about the rest.
            let checked = match layout.check(file.options, sample) {
                Err(FileError::NoTextColumn) if row.cells.iter().all(|cell| cell.len() < 40) => {
                    Ok(())
                }
                checked => checked,
            };
            file.send(Item::Table(layout.reading(&file.name, None, sample, checked.is_ok())))?;
            checked?;
        }
        // HTML stays as it is, since offsets may point into it.
        let is_rtf = row.cells.iter().any(|cell| cell.starts_with("{\\rtf"));
        let unread = if is_rtf { layout.open_documents(&mut row.cells) } else { Vec::new() };
        let trace = layout.trace(location.clone(), &row.cells);
        let record = layout.record(location.clone(), row.cells).and_then(|mut record| {
            record.report.unread.extend(unread);
            annotate(record, extras, file.options)
        });
        match record {
            Ok(record) => file.send(Item::Record(record)),
            Err(fault) => file.reject(location, fault, trace.filter(|_| !self.stand_alone(file))),
        }
    }

    /// The trace of a row of which only these keys could be read.
    pub fn trace(
        &self,
        file: &File,
        object: Map<String, Value>,
        location: Location,
    ) -> Option<Record> {
        if self.stand_alone(file) || object.len() > COLUMNS {
            return None;
        }
        let Flat { names, cells, nested_from } = Flat::new(object);
        Layout::new(names, file.options, Naming::Keys { nested_from }).trace(location, &cells)
    }

    fn stand_alone(&self, file: &File) -> bool {
        !self.layouts.is_empty() && self.layouts.iter().all(|layout| layout.stands_alone(file))
    }

    pub fn finish(self) -> Flow {
        if self.found_text || self.layouts.is_empty() {
            Ok(())
        } else {
            Err(FileError::NoTextColumn.into())
        }
    }
}

fn annotate(
    mut record: Record,
    [labels, evidence, targets, unread]: [Value; 4],
    options: &Options,
) -> Result<Record, Fault> {
    let report = &mut record.report;
    let wanted = |name: &str| {
        options
            .conditions
            .iter()
            .find(|wanted| *wanted == name || Name::new(wanted) == Name::new(name))
    };
    if let Some(labels) = labels.as_object().filter(|_| options.details) {
        let written = labels
            .iter()
            .filter_map(|(name, value)| Some((format!("{name} label"), cell(value.clone()).ok()?)));
        let written: Vec<_> = written.collect();
        report
            .details
            .extend(ExtraField::all(written.iter().map(|(name, value)| (&**name, value))));
    }
    if !options.conditions.is_empty() {
        let labels: Map<String, Value> =
            shaped(labels, "labels", "an object such as {\"liver\": true}")?;
        for (name, value) in labels {
            if let Some(condition) = wanted(&name)
                && let Some(label) = parse_label(condition, &cell(value).unwrap_or_default())?
            {
                report.labels.insert(condition.clone(), label);
            }
        }
        let evidence: Vec<LabelledSpan> = shaped(
            evidence,
            "evidence",
            "a list of {condition, label: positive or negative, start, end}",
        )?;
        let rename = |span: LabelledSpan| {
            Some(LabelledSpan { condition: wanted(&span.condition)?.clone(), ..span })
        };
        report.evidence = evidence.into_iter().filter_map(rename).collect();
    }
    report.targets = shaped(targets, "targets", "a list of {start, end}")?;
    report.unread.extend(shaped::<Vec<_>>(unread, "unread", "a list of strings")?);
    count_bytes(report)?;
    Ok(record)
}

/// Serde's own message would quote the value, which may be report text.
fn shaped<T: DeserializeOwned + Default>(
    mut value: Value,
    key: &'static str,
    expected: &'static str,
) -> Result<T, Fault> {
    // R and data frames write whole numbers as 192.0.
    let fields = value.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
    for field in fields.flat_map(Map::values_mut).filter(|field| field.is_f64()) {
        if let Some(whole) = field.as_f64().filter(|number| number.fract() == 0.0) {
            *field = (whole as i64).into();
        }
    }
    if value.is_null() {
        Ok(T::default())
    } else {
        serde_json::from_value(value).map_err(|_| Fault::Shape { key, expected })
    }
}

fn count_bytes(report: &mut Report) -> Result<(), Fault> {
    if report.evidence.is_empty() && report.targets.is_empty() {
        return Ok(());
    }
    let offsets = Offsets::new(&report.text, OffsetUnit::CodePoints);
    let convert = |span: &mut Span, key| {
        *span = offsets
            .to_bytes(*span)
            .ok_or(Fault::Shape { key, expected: "within the text, with start before end" })?;
        Ok(())
    };
    report.evidence.iter_mut().try_for_each(|evidence| convert(&mut evidence.span, "evidence"))?;
    report.targets.iter_mut().try_for_each(|target| convert(target, "targets"))
}
