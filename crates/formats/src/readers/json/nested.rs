//! Lays a JSON object out as a row, with a column for each value within it.

use serde_json::{Map, Value};

use crate::ColumnRole;
use crate::limits::COLUMNS;
use crate::record::push_line;
use crate::table::{Name, guess, recognise};

/// The keys under which an object gives its own heading.
const TITLES: [&str; 6] = ["title", "heading", "name", "section", "label", "type"];

/// An object's keys and cells. Those of nested values follow its own.
#[derive(Default)]
pub(super) struct Flat {
    pub names: Vec<String>,
    pub cells: Vec<String>,
    pub nested_from: usize,
}

/// The role that a key has by its name alone.
fn role(key: &str) -> Option<ColumnRole> {
    recognise(&Name::new(key)).map(|found| found.0).or_else(|| guess(key))
}

/// A value that is one cell.
pub(super) fn cell(value: Value) -> Result<String, Value> {
    match value {
        Value::String(text) => Ok(text),
        Value::Array(lines) if lines.iter().all(Value::is_string) => {
            Ok(lines.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n"))
        }
        Value::Null => Ok(String::new()),
        Value::Bool(_) | Value::Number(_) => Ok(value.to_string()),
        Value::Array(_) | Value::Object(_) => Err(value),
    }
}

impl Flat {
    pub fn new(object: Map<String, Value>) -> Self {
        let (mut flat, mut nested) = (Self::default(), Vec::new());
        for (key, value) in object {
            match cell(value) {
                Ok(cell) => {
                    flat.names.push(key);
                    flat.cells.push(cell);
                }
                Err(value) => nested.push((key, value)),
            }
        }
        flat.nested_from = flat.names.len();
        for (key, value) in nested {
            match role(&key).filter(|role| role.is_prose()) {
                Some(role) => flat.add_prose(role, "", value),
                None => flat.add(key, value),
            }
        }
        flat
    }

    /// Adds to the nested column of this name. Past the most columns, all share one.
    fn push(&mut self, name: &str, text: &str) {
        let name = if self.names.len() - self.nested_from < COLUMNS / 64 {
            name
        } else {
            "further values"
        };
        match self.names[self.nested_from..].iter().position(|own| own == name) {
            Some(at) => push_line(&mut self.cells[self.nested_from + at], text),
            None => {
                self.names.push(name.to_owned());
                self.cells.push(text.to_owned());
            }
        }
    }

    /// A value outside the report's text is named by its path, as `patient.id` is.
    fn add(&mut self, path: String, value: Value) {
        match cell(value) {
            Ok(text) => self.push(&path, &text),
            Err(Value::Object(object)) => {
                for (key, value) in object {
                    let path = format!("{}.{key}", &path[..path.floor_char_boundary(100)]);
                    match role(&path).or_else(|| role(&key)).filter(|role| role.is_prose()) {
                        Some(role) => self.add_prose(role, "", value),
                        None => self.add(path, value),
                    }
                }
            }
            Err(items) => into_items(items).for_each(|item| self.add(path.clone(), item)),
        }
    }

    /// Everything within the text is text, under its own key as a label or in the section that names.
    fn add_prose(&mut self, outer: ColumnRole, label: &str, value: Value) {
        match cell(value) {
            Ok(text) if text.trim().is_empty() || text == "false" => {}
            Ok(text) if label.is_empty() => self.push(outer.name(), &text),
            Ok(text) if text == "true" => self.push(outer.name(), &format!("{label}.")),
            Ok(text) => self.push(outer.name(), &format!("{label}: {text}")),
            Err(Value::Object(mut object)) => {
                let is_short = |key: &&str| {
                    object.get(*key).and_then(Value::as_str).is_some_and(|title| title.len() < 40)
                };
                let title = TITLES
                    .into_iter()
                    .find(is_short)
                    .filter(|_| object.len() > 1)
                    .and_then(|key| object.remove(key));
                let (outer, label) = within(
                    outer,
                    label,
                    title.as_ref().and_then(Value::as_str).unwrap_or_default(),
                );
                for (key, value) in object {
                    match role(&key) {
                        Some(own)
                            if outer == ColumnRole::Text
                                && label.is_empty()
                                && !own.is_prose()
                                && own != ColumnRole::Ignore =>
                        {
                            self.add(key, value)
                        }
                        _ => {
                            let (role, label) = within(outer, &label, &key);
                            self.add_prose(role, &label, value)
                        }
                    }
                }
            }
            Err(items) => into_items(items).for_each(|item| self.add_prose(outer, label, item)),
        }
    }
}

/// The section and label of what lies under `key`.
fn within(outer: ColumnRole, label: &str, key: &str) -> (ColumnRole, String) {
    match role(key).filter(|role| role.is_prose()) {
        Some(ColumnRole::Text) => (outer, label.to_owned()),
        Some(own) => (own, String::new()),
        None if matches!(key, "" | "description" | "value") || label.len() > 100 => {
            (outer, label.to_owned())
        }
        None => (outer, format!("{label} {}", key.replace('_', " ")).trim().to_owned()),
    }
}

fn into_items(array: Value) -> impl Iterator<Item = Value> {
    match array {
        Value::Array(items) => items.into_iter(),
        _ => Vec::new().into_iter(),
    }
}
