//! Where an order's result stands in its history.

use super::observation::{is_struck_out, result_status, section};
use super::order::Order;
use crate::ColumnRole;
use crate::record::Status;

impl Order<'_> {
    pub fn status(&self) -> Status {
        let of_result = self.result_status();
        let Some(document) = self.document else { return of_result };
        // By the event, TXA-19 (table 0273) and TXA-17 (table 0271).
        match (self.header.component(9, 2), document.field(19).trim(), document.field(17).trim()) {
            ("T11", ..) | (_, "CA", _) => Status::Withdrawn,
            (_, "OB", _) => Status::Superseded,
            ("T05" | "T06", ..) => Status::Addendum,
            _ if of_result > Status::Final => of_result,
            ("T07" | "T08" | "T09" | "T10", ..) => Status::Corrected,
            (.., "DI" | "DO" | "IN" | "IP" | "PA") => Status::Preliminary,
            _ if self.observations().next().is_none() => Status::Preliminary,
            _ => of_result,
        }
    }

    /// Whether the whole order is taken back, by OBR-25 or by ORC-1 and ORC-5 (tables 0119, 0038).
    /// A result that comes with a cancelled order is still read.
    pub fn is_cancelled(&self) -> bool {
        let is_called_off = self.common.is_some_and(|common| {
            matches!(common.field(1).trim(), "OC" | "CA" | "CR") || common.field(5).trim() == "CA"
        });
        matches!(self.request(25, 1), "X" | "D" | "W")
            || is_called_off
                && (self.observations().next().is_none()
                    || !matches!(self.request(25, 1), "F" | "C" | "P" | "A"))
    }

    /// From OBR-25 (table 0123) and OBX-11 (table 0085).
    fn result_status(&self) -> Status {
        let of_request = self.request(25, 1);
        let is_empty = self.observations().next().is_none();
        let any = |codes: &[&str]| {
            self.observations().any(|segment| codes.contains(&result_status(segment)))
        };
        if self.is_cancelled() || !is_empty && self.observations().all(is_struck_out) {
            Status::Withdrawn
        // A means "some results" in the standard and "addendum" in many radiology systems.
        // Appending suits both.
        } else if matches!(of_request, "A" | "B")
            || any(&["B"])
            || !is_empty
                && self.observations().all(|segment| section(segment) == ColumnRole::Addendum)
        {
            Status::Addendum
        } else if matches!(of_request, "C" | "M") || any(&["C", "A"]) {
            Status::Corrected
        } else if matches!(of_request, "P" | "R" | "O" | "I" | "S" | "N" | "Y" | "Z")
            || of_request != "F" && any(&["P", "R"])
        {
            Status::Preliminary
        } else {
            Status::Final
        }
    }
}
