//! JSON Lines and JSON documents, of plain rows or of FHIR resources.

mod broken;
mod fhir;
mod nested;
mod rows;
mod size;

use std::io::Read;

use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

pub(super) use self::fhir::Library;
use self::rows::Rows;
use super::lines::Lines;
use super::{File, Flow, Item, read_whole};
use crate::limits::DOCUMENT_BYTES;
use crate::{Fault, FileError, Location};

/// The lines that hold data, without blank ones, comments and code fences.
fn is_data(line: &&str) -> bool {
    !(line.trim().is_empty() || line.starts_with("//") || line.starts_with("```"))
}

/// Whether a file starts as JSON does. A report may start with a bracket too: "[Addendum]".
pub(super) fn opens(head: &str) -> bool {
    let mut marks = head
        .split(['\r', '\n'])
        .filter(is_data)
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | ']'))
    )
}

pub(super) fn read(file: &mut File, head: &str, mut utf8: impl Read) -> Flow {
    let mut reader = Reader { rows: Rows::default(), surveyed: false };
    if is_one_value_a_line(head) {
        let mut lines = Lines::new(utf8, DOCUMENT_BYTES);
        for number in 1.. {
            let Some(line) = lines.next_line()? else { break };
            if !is_data(&line) {
                continue;
            }
            size::check(line.as_bytes(), false)?;
            let location = file.location("line", number);
            match serde_json::from_str(line.trim_end().trim_end_matches(',')) {
                Ok(value) => reader.value(file, value, Some(location))?,
                Err(error) => {
                    let start = broken::leading_entries(line);
                    let trace = match start.contains_key("resourceType") {
                        true => fhir::trace(file, &start.into(), location.clone()),
                        false => reader.rows.trace(file, start, location.clone()),
                    };
                    let fault = Fault::Json(error.to_string().replace("line 1 ", ""));
                    file.reject(location, fault, trace)?
                }
            }
            if reader.surveyed {
                break;
            }
        }
    } else {
        let document = read_whole(&mut utf8, "the JSON document")?;
        reader.document(file, &document)?;
    }
    reader.rows.finish()
}

fn is_one_value_a_line(head: &str) -> bool {
    let mut lines = head.split(['\r', '\n']).filter(is_data);
    let first = lines.next().unwrap_or_default();
    match lines.next() {
        Some(second) => {
            serde_json::from_str::<IgnoredAny>(first).is_ok()
                || !(first.starts_with('[') || first.trim_end().ends_with('['))
                    && second.starts_with("{\"")
        }
        None => !first.starts_with('['),
    }
}

struct Reader {
    rows: Rows,
    /// Whether the survey has seen enough to know that this file's rows stand alone.
    surveyed: bool,
}

impl Reader {
    /// An array's items are built one at a time, which keeps a large export within memory.
    fn document(&mut self, file: &mut File, document: &[u8]) -> Flow {
        let invalid = |error: serde_json::Error| FileError::Json(error.to_string());
        size::check(document, document.trim_ascii_start().starts_with(b"["))?;
        let values = serde_json::Deserializer::from_slice(document).into_iter::<&RawValue>();
        for (value, number) in values.zip(1..) {
            let json = value.map_err(invalid)?.get();
            if number == 1 && json.starts_with('[') {
                let items: Vec<&RawValue> = serde_json::from_str(json).map_err(invalid)?;
                for (item, number) in items.into_iter().zip(1..) {
                    let (item, location) = (
                        serde_json::from_str(item.get()).map_err(invalid)?,
                        file.location("item", number),
                    );
                    self.object(file, item, location.clone(), Some(&location))?;
                }
            } else {
                size::check(json.as_bytes(), false)?;
                let location = (number > 1).then(|| file.location("item", number));
                self.value(file, serde_json::from_str(json).map_err(invalid)?, location)?;
            }
        }
        Ok(())
    }

    /// Reads a top-level value. One that holds many reports numbers them, unless it is one of
    /// several.
    fn value(&mut self, file: &mut File, value: Value, location: Option<Location>) -> Flow {
        let own = location.clone().unwrap_or_else(|| file.location("item", 1));
        let shared = location.filter(|location| location.number > 1);
        match value {
            Value::Array(items) => (items.into_iter().zip(1..)).try_for_each(|(item, number)| {
                let location = shared.clone().unwrap_or_else(|| file.location("item", number));
                self.object(file, item, location.clone(), Some(&location))
            }),
            // A list under one key, as in `{"reports": [...]}`.
            Value::Object(mut object) if wrapped_list(&object).is_some() => {
                let list = wrapped_list(&object).and_then(|key| object.remove(&key));
                self.value(file, list.unwrap_or_default(), shared)
            }
            value => self.object(file, value, own, shared.as_ref()),
        }
    }

    fn object(
        &mut self,
        file: &mut File,
        value: Value,
        location: Location,
        shared: Option<&Location>,
    ) -> Flow {
        match value {
            value if value.get("resourceType").is_some() => {
                fhir::read(file, &value, location, shared)
            }
            Value::Object(_) if self.surveyed => Ok(()),
            Value::Object(object) => {
                self.rows.read(file, object, location)?;
                self.surveyed = self.rows.end_survey(file);
                Ok(())
            }
            _ => file.send(Item::Rejected(location, Fault::NotObject)),
        }
    }
}

/// The key of the rows in an object that only wraps them.
fn wrapped_list(object: &serde_json::Map<String, Value>) -> Option<String> {
    let holds_rows = |key: &&str| object.get(*key).is_some_and(|list| list[0].is_object());
    let keys = ["reports", "data", "rows", "records", "results", "items"];
    keys.into_iter()
        .find(holds_rows)
        .filter(|_| !object.contains_key("text") && !object.contains_key("resourceType"))
        .map(String::from)
}
