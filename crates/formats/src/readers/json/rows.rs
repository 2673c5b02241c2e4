//! JSON objects as rows: their keys are column names, and `labels`, `evidence`, `targets` and
//! `unread` are their own.

use radsift_text::{OffsetUnit, Offsets, Span};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::readers::{File, Flow, Item};
use crate::record::Record;
use crate::table::{Layout, Name, Row, parse_label};
use crate::{ColumnRole, Fault, FileError, LabelledSpan, Location, Options, Report};

/// Rows differ in their keys, so a few layouts are kept.
const LAYOUTS_KEPT: usize = 16;

#[derive(Default)]
pub(super) struct Rows {
    layouts: Vec<Layout>,
    /// Whether any row had a key for its text.
    found_text: bool,
}

impl Rows {
    /// Whether the rows so far could be versions of one another.
    pub fn may_link(&self) -> bool {
        self.layouts.iter().any(Layout::links_rows)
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
        let known = self.layouts.iter().position(|layout| layout.names.iter().eq(object.keys()));
        let at = known.unwrap_or_else(|| {
            self.layouts.truncate(LAYOUTS_KEPT);
            self.layouts.push(Layout::new(object.keys().cloned().collect(), file.options, true));
            self.layouts.len() - 1
        });
        let layout = &self.layouts[at];
        let row = Row {
            number: location.number,
            cells: object.into_iter().map(|(_, value)| cell(value)).collect(),
        };
        self.found_text |= layout.first_result().is_some();
        if is_first {
            let sample = std::slice::from_ref(&row);
            // A `text` key is beyond doubt, and one row that lacks it says little about the rest.
            let checked = match layout.check(file.options, sample) {
                Err(FileError::NoTextColumn) if row.cells.iter().all(|cell| cell.len() < 40) => {
                    Ok(())
                }
                Err(FileError::UnfamiliarText(_))
                    if layout.position(ColumnRole::Text).is_some() =>
                {
                    Ok(())
                }
                checked => checked,
            };
            file.send(Item::Table(layout.reading(&file.name, None, sample, checked.is_ok())))?;
            checked?;
        }
        let record = layout
            .record(location.clone(), row.cells)
            .and_then(|record| annotate(record, extras, file.options));
        file.send(record.map_or_else(|fault| Item::Rejected(location, fault), Item::Record))
    }

    pub fn finish(self) -> Flow {
        if self.found_text || self.layouts.is_empty() {
            Ok(())
        } else {
            Err(FileError::NoTextColumn.into())
        }
    }
}

fn cell(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Array(lines) if lines.iter().all(Value::is_string) => {
            lines.into_iter().map(cell).collect::<Vec<_>>().join("\n")
        }
        Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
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
    if !options.conditions.is_empty() {
        let labels: Map<String, Value> =
            shaped(labels, "labels", "an object such as {\"liver\": true}")?;
        for (name, value) in labels {
            if let Some(condition) = wanted(&name)
                && let Some(label) = parse_label(condition, &cell(value))?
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
    value: Value,
    key: &'static str,
    expected: &'static str,
) -> Result<T, Fault> {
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
