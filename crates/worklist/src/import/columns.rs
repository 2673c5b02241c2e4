//! Remembers how a table was read, for the next one that has the same columns.

use radsift_formats::{ColumnRole, DateOrder, FileError, Options, TableSummary};
use serde::{Deserialize, Serialize};

use super::FileNote;
use crate::StoredDecision;
use crate::key::columns_record_name;

/// The version of the form in the browser's storage.
const VERSION: u32 = 1;

/// The roles that a user chose, each after its column's position.
type Roles = Vec<(usize, ColumnRole)>;

/// The choices for each set of columns. This is part of the saved list's format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Choices(Vec<Choice>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Choice {
    columns: Vec<String>,
    roles: Roles,
    date_order: Option<DateOrder>,
    /// Counts the changes, so that the later of two copies is known.
    revision: u32,
}

/// What the browser keeps: no name, only positions and roles.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    roles: Roles,
}

/// The names of a table's columns. One with none may be laid out in any way.
fn names(table: &TableSummary) -> Option<Vec<String>> {
    let names: Vec<_> = table.columns.iter().map(|column| column.name.clone()).collect();
    names.iter().any(|name| name.parse::<usize>().is_err()).then_some(names)
}

/// What the options call a column: its name, or its number if another has the same.
fn selector(names: &[String], at: usize) -> String {
    let is_unique = names.iter().filter(|name| **name == names[at]).count() == 1;
    if is_unique { names[at].clone() } else { (at + 1).to_string() }
}

impl Choices {
    fn of(&self, names: &[String]) -> Option<&Choice> {
        self.0.iter().find(|choice| choice.columns == names)
    }

    /// Adds to a file's `options` what was chosen for its tables before, in this list or else in this
    /// browser. Tells whether that would read it otherwise. A file's own dates outrank an old answer.
    pub fn recall(
        &self,
        note: &FileNote,
        options: &mut Options,
        salt: &str,
        stored: &[StoredDecision],
    ) -> bool {
        let before = options.clone();
        for names in note.tables.iter().filter_map(names) {
            let in_browser = || {
                let name = columns_record_name(salt, &names);
                let value = stored.iter().find(|record| record.name == name)?.value.as_ref()?;
                let Stored { version, roles } = serde_json::from_str(value).ok()?;
                (version == VERSION).then_some(roles)
            };
            let known = self.of(&names);
            let roles = known.map(|choice| choice.roles.clone()).filter(|roles| !roles.is_empty());
            for (at, role) in roles.or_else(in_browser).into_iter().flatten() {
                let column = (at < names.len()).then(|| selector(&names, at));
                let is_new = |column: &String| options.columns.iter().all(|own| own.0 != *column);
                options.columns.splice(..0, column.filter(is_new).map(|column| (column, role)));
            }
            if matches!(note.error, Some(FileError::AmbiguousDates(_))) {
                options.date_order = known.and_then(|choice| choice.date_order);
            }
        }
        *options != before
    }

    /// Keeps how a file was read, and returns what the browser should keep of that.
    pub fn remember(
        &mut self,
        note: &FileNote,
        options: &Options,
        salt: &str,
    ) -> Vec<StoredDecision> {
        let mut records = Vec::new();
        for table in note.tables.iter().filter(|table| table.used && note.error.is_none()) {
            let Some(columns) = names(table) else { continue };
            let chosen = |at: usize| {
                let own = selector(&columns, at);
                options.columns.iter().rfind(|chosen| chosen.0 == own).map(|chosen| (at, chosen.1))
            };
            let roles: Roles = (0..columns.len()).filter_map(chosen).collect();
            if !roles.is_empty() {
                let value =
                    serde_json::to_string(&Stored { version: VERSION, roles: roles.clone() }).ok();
                records.push(StoredDecision { name: columns_record_name(salt, &columns), value });
            }
            let known = self.of(&columns);
            let date_order = table.date_order.or(known.and_then(|known| known.date_order));
            if known.map_or((&[][..], None), |known| (&known.roles, known.date_order))
                != (&roles, date_order)
            {
                let revision = known.map_or(0, |known| known.revision.saturating_add(1));
                self.merge(Self(vec![Choice { columns, roles, date_order, revision }]));
            }
        }
        records
    }

    /// Keeps the later choice for each set of columns.
    pub fn merge(&mut self, other: Self) {
        fn rank(choice: &Choice) -> impl Ord {
            let is_day_first = choice.date_order.map(|order| order == DateOrder::DayFirst);
            (&choice.columns, choice.revision, &choice.roles, is_day_first)
        }
        self.0.extend(other.0);
        self.0.sort_by(|a, b| rank(b).cmp(&rank(a)));
        self.0.dedup_by(|later, first| later.columns == first.columns);
    }
}
