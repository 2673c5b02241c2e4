//! The columns in which someone has said whether a report should be flagged.

use super::names::recognise;
use super::{ColumnRole, Name};
use crate::{Fault, Report};

/// Reads yes or no in any usual spelling. Blank is unknown.
pub(crate) fn parse_label(condition: &str, written: &str) -> Result<Option<bool>, Fault> {
    match written.trim().to_ascii_lowercase().as_str() {
        "yes" | "y" | "1" | "1.0" | "true" | "t" | "positive" => Ok(Some(true)),
        "no" | "n" | "0" | "0.0" | "false" | "f" | "negative" => Ok(Some(false)),
        "" | "na" | "n/a" | "nan" => Ok(None),
        _ => Err(Fault::Label(condition.to_owned())),
    }
}

/// Whether a column is named for a condition, as "Liver" and "liver_label" are.
pub(super) fn is_for(column: &Name, condition: &str) -> bool {
    column.as_str().replace("label", "") == Name::new(condition).as_str()
}

impl Report {
    /// The label for a condition among its `details`. With `takes_general`, a column such as "Label"
    /// serves where none is named for it.
    pub fn label_in_details(
        &self,
        condition: &str,
        takes_general: bool,
    ) -> Result<Option<bool>, Fault> {
        let own = self.details.iter().find(|detail| is_for(&Name::new(&detail.name), condition));
        let general = || {
            self.details.iter().find(|detail| {
                takes_general
                    && recognise(&Name::new(&detail.name))
                        .is_some_and(|role| role.0 == ColumnRole::Label)
            })
        };
        own.or_else(general).map_or(Ok(None), |detail| parse_label(condition, &detail.value))
    }
}
