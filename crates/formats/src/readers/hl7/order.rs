//! One order's segments become a record.

use super::syntax::Segment;
use crate::date::{Written, instant};
use crate::readers::{attachment, html};
use crate::record::{Record, Status, filled, headed, key, push_line};
use crate::{ColumnRole, Fault, Location, Report};

/// The OBX-3 codes of sections: HL7's own suffixes, and LOINC.
const SECTIONS: [(ColumnRole, [&str; 2]); 5] = [
    (ColumnRole::Impression, ["IMP", "19005-8"]),
    (ColumnRole::Addendum, ["ADT", "55107-7"]),
    (ColumnRole::Recommendation, ["REC", "18783-1"]),
    (ColumnRole::Findings, ["18782-3", "59776-5"]),
    (ColumnRole::Indication, ["18785-6", "11329-0"]),
];

/// The segments that make one report.
pub(super) struct Order<'a> {
    header: &'a Segment<'a>,
    patient: Option<&'a Segment<'a>>,
    request: Option<&'a Segment<'a>>,
    id: String,
    /// Its OBX and NTE segments.
    results: Vec<&'a Segment<'a>>,
}

impl<'a> Order<'a> {
    /// The orders of a result message. Requests that share an id make one, so that neither replaces
    /// the other.
    pub fn all(segments: &'a [Segment<'a>]) -> Vec<Self> {
        let header = &segments[0];
        let (mut orders, mut patient, mut common) = (Vec::<Self>::new(), None, None);
        // An order or an admission may carry observations too, but no report.
        if !matches!(header.component(9, 1), "ORU" | "ORF" | "MDM" | "") {
            return orders;
        }
        let mut open = false;
        for segment in segments {
            match segment.name() {
                "PID" => (patient, open) = (Some(segment), false),
                "ORC" => common = Some(segment),
                "OBR" | "OBX" => {
                    let request = Some(segment).filter(|segment| segment.name() == "OBR");
                    // The filler's order number is the accession number; failing that, the placer's
                    // serves.
                    let numbers =
                        [(request, 3), (common, 3), (request, 18), (request, 2), (common, 2)];
                    let id = numbers
                        .iter()
                        .find_map(|&(segment, field)| filled(segment?.component(field, 1)));
                    let continues = open
                        && (request.is_none() || orders.last().map(|last| &last.id) == id.as_ref());
                    if !continues {
                        orders.push(Self {
                            header,
                            patient,
                            request,
                            id: id.unwrap_or_default(),
                            results: Vec::new(),
                        });
                    }
                    (open, common) = (true, common.filter(|_| request.is_none()));
                }
                _ => {}
            }
            if let Some(order) =
                orders.last_mut().filter(|_| open && matches!(segment.name(), "OBX" | "NTE"))
            {
                order.results.push(segment);
            }
        }
        orders
    }

    /// The key that its record will have.
    pub fn key(&self) -> Option<u64> {
        (!self.id.is_empty()).then(|| key(&self.id))
    }

    pub fn record(&self, location: Location) -> Result<Record, Fault> {
        let request = |field, component| {
            self.request.map_or("", |request| request.component(field, component))
        };
        let status = self.status(request(25, 1));
        let text = if status == Status::Withdrawn { String::new() } else { self.text()? };

        let report = Report {
            id: self.id.clone(),
            patient: self.patient.and_then(patient_id),
            exam: [2, 5, 1]
                .iter()
                .find_map(|&component| filled(&self.header.unescape(request(4, component)))),
            text,
            ..Report::default()
        };
        let observed = self.observations().next().map_or("", |first| first.component(14, 1));
        let (changed, sent) = (request(22, 1), self.header.component(7, 1));
        let date =
            [request(7, 1), observed, changed, sent].into_iter().find(|moment| moment.len() >= 8);
        let (date, issued) =
            (Written::parse(date.unwrap_or_default())?, instant(changed).or(instant(sent)));
        Ok(Record { date, status, issued, key: self.key(), ..Record::new(location, report) })
    }

    fn observations(&self) -> impl Iterator<Item = &'a Segment<'a>> {
        self.results.iter().copied().filter(|segment| segment.name() == "OBX")
    }

    /// From OBR-25 (table 0123) and OBX-11 (table 0085).
    fn status(&self, of_request: &str) -> Status {
        let all = |test: &dyn Fn(&Segment) -> bool| {
            self.observations().next().is_some() && self.observations().all(test)
        };
        let any = |code| self.observations().any(|segment| result_status(segment) == code);
        if matches!(of_request, "X" | "D" | "W") || all(&is_struck_out) {
            Status::Withdrawn
        // A means "some results" in the standard and "addendum" in many radiology systems.
        // Appending suits both.
        } else if matches!(of_request, "A" | "B")
            || any("B")
            || all(&|segment| section(segment) == ColumnRole::Addendum)
        {
            Status::Addendum
        } else if matches!(of_request, "C" | "M") || any("C") {
            Status::Corrected
        } else if matches!(of_request, "P" | "R" | "O" | "I" | "S" | "N" | "Y" | "Z")
            || of_request != "F" && any("P")
        {
            Status::Preliminary
        } else {
            Status::Final
        }
    }

    fn text(&self) -> Result<String, Fault> {
        let (mut text, mut current, mut fault) = (String::new(), ColumnRole::Text, None);
        let (mut notes, mut attached) = (String::new(), String::new());
        for &segment in self.results.iter().filter(|segment| !is_struck_out(segment)) {
            match (segment.name(), segment.field(2).trim()) {
                ("NTE", _) => push_line(&mut notes, &segment.text(3, 3)),
                (_, kind @ ("TX" | "FT" | "ST" | "" | "CE" | "CWE")) => {
                    let role = section(segment);
                    let line = match kind {
                        // Dictated words may come as a coded value with no code. A real code is not
                        // report text.
                        "CE" | "CWE"
                            if role == ColumnRole::Text || !segment.component(5, 1).is_empty() =>
                        {
                            continue;
                        }
                        "CE" | "CWE" => segment.unescape(segment.component(5, 2)),
                        _ => segment.text(5, 5 + raw_separators(segment)),
                    };
                    if role == current || line.trim().is_empty() {
                        push_line(&mut text, &line);
                    } else {
                        // Plain text after the history must not read as more history.
                        let heading =
                            if role == ColumnRole::Text { ColumnRole::Findings } else { role };
                        push_line(&mut text, &headed(heading, &line));
                        current = role;
                    }
                }
                (_, "ED") => match encapsulated(segment) {
                    Ok(part) => push_line(&mut attached, &part),
                    Err(cause) => fault = Some(cause),
                },
                (_, "RP") => fault = fault.or(Some(Fault::NotText("a link"))),
                _ => {}
            }
        }
        // Some systems send the report as an attachment or as notes, beside a line that points to
        // it.
        if attached.len() > text.len() {
            text = attached;
        }
        if notes.len() > text.len() {
            push_line(&mut text, &notes);
        }
        let points_elsewhere = text.len() < 60
            && ["attach", "pdf"].iter().any(|word| text.to_lowercase().contains(word));
        match fault {
            Some(fault) if text.trim().is_empty() || points_elsewhere => Err(fault),
            _ if html::is_html(&text) => Ok(html::to_text(&text)),
            _ => Ok(text.trim().to_owned()),
        }
    }
}

/// The record number in PID-3, or else the first identifier.
fn patient_id(patient: &Segment) -> Option<String> {
    let mut typed = patient.components(3, 1).zip(patient.components(3, 5));
    let record_number =
        typed.find(|(_, kind)| matches!(*kind, "MR" | "MRN")).and_then(|(id, _)| filled(id));
    record_number
        .or_else(|| [3, 2, 4].iter().find_map(|&field| filled(patient.component(field, 1))))
}

/// How many raw field separators the text in OBX-5 holds, as shown by how far they push the status
/// along.
fn raw_separators(observation: &Segment) -> usize {
    let is_status = |field| matches!(observation.field(field).as_bytes(), [b'A'..=b'Z']);
    let filled = (6..=observation.field_count())
        .take_while(|&field| !observation.field(field).is_empty())
        .count();
    (0..=filled).find(|&shift| is_status(11 + shift)).unwrap_or(filled)
}

fn result_status<'a>(observation: &Segment<'a>) -> &'a str {
    observation.field(11 + raw_separators(observation)).trim()
}

/// Deleted, posted for the wrong patient, or never obtained.
fn is_struck_out(segment: &Segment) -> bool {
    segment.name() == "OBX" && matches!(result_status(segment), "D" | "W" | "X")
}

fn section(observation: &Segment) -> ColumnRole {
    let named = |code: &[u8]| {
        let is_name = |role: &ColumnRole| code.eq_ignore_ascii_case(role.name().as_bytes());
        SECTIONS
            .iter()
            .find(|(role, known)| known.map(str::as_bytes).contains(&code) || is_name(role))
    };
    let mut codes = observation.field(3).as_bytes().split(|byte| matches!(byte, b'^' | b'&'));
    codes.find_map(named).map_or(ColumnRole::Text, |(role, _)| *role)
}

/// An ED value: source, type, subtype, encoding, data.
fn encapsulated(observation: &Segment) -> Result<String, Fault> {
    let part = |number| observation.component(5, number);
    match part(4) {
        "A" => Ok(observation.unescape(part(5))),
        _ => attachment::text(&format!("{}/{}", part(2), part(3)), &observation.unescape(part(5))),
    }
}
