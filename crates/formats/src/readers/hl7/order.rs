//! One order's segments become a record.

use std::rc::Rc;

use super::syntax::Segment;
use super::{former, observation, patient};
use crate::date::{Written, instant};
use crate::identity::ReportName;
use crate::readers::{Item, kinds};
use crate::record::{Linking, Record, Status, filled, parts};
use crate::{ExtraField, Fault, Location, Pass, Report};

/// The most orders that can share one result. Further ones are named as having no text.
const COMBINED: usize = 32;

/// The document types of table 0270 that are not imaging.
const OTHER_DOCUMENTS: [&str; 12] =
    ["AR", "CD", "CN", "DS", "ED", "HP", "OP", "PC", "PH", "PN", "SP", "TS"];

/// The segments that make one report.
pub(super) struct Order<'a> {
    pub header: &'a Segment<'a>,
    patient: Option<&'a Segment<'a>>,
    pub common: Option<&'a Segment<'a>>,
    request: Option<&'a Segment<'a>>,
    /// The TXA segment of an MDM message.
    pub document: Option<&'a Segment<'a>>,
    id: String,
    /// The segments that follow its request and may hold text.
    results: Rc<Vec<&'a Segment<'a>>>,
    has_specimen: bool,
    /// Whether the message was to be continued, and never was.
    pub is_unfinished: bool,
}

impl<'a> Order<'a> {
    /// The orders of a result message. Requests that share an id make one, so that neither replaces
    /// the other.
    pub fn all(segments: &'a [Segment<'a>]) -> Vec<Self> {
        let header = &segments[0];
        let (mut orders, mut patient, mut common) = (Vec::<Self>::new(), None, None);
        // An order or an admission may carry observations too, but no report.
        if !matches!(header.component(9, 1), "ORU" | "ORF" | "OUL" | "MDM" | "") {
            return orders;
        }
        let (mut open, mut has_specimen) = (false, false);
        for segment in segments {
            let name = segment.name();
            match name {
                "PID" => (patient, open) = (Some(segment), false),
                "ORC" => common = Some(segment),
                "OBR" | "OBX" | "TXA" | "DSP" => {
                    let request = Some(segment).filter(|_| name == "OBR");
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
                        let (id, results) = (id.unwrap_or_default(), Rc::default());
                        let (document, is_unfinished) = (None, false);
                        orders.push(Self {
                            header,
                            patient,
                            common,
                            request,
                            document,
                            id,
                            results,
                            has_specimen,
                            is_unfinished,
                        });
                    }
                    (open, common) = (true, common.filter(|_| request.is_none()));
                }
                // It comes before its orders in an OUL message, and otherwise after.
                "SPM" => has_specimen |= !open,
                _ => {}
            }
            match (orders.last_mut().filter(|_| open), name) {
                (Some(order), "TXA") => order.document = Some(segment),
                (Some(order), "SPM") => order.has_specimen = true,
                (Some(order), _)
                    if matches!(name, "OBX" | "NTE" | "DSP") || name.starts_with('Z') =>
                {
                    Rc::make_mut(&mut order.results).push(segment)
                }
                _ => {}
            }
        }
        Self::combine(&mut orders);
        orders
    }

    /// Gives the result under the last of some combined orders to each of them: those that ORC-1
    /// marks CN, and all the orders of one document.
    fn combine(orders: &mut [Self]) {
        let mut shared = 0;
        for at in (1..orders.len()).rev() {
            let [order, next] = &mut orders[at - 1..=at] else { continue };
            let is_combined = next.document.is_some() && order.document.is_none()
                || order.common.is_some_and(|common| common.field(1).trim() == "CN");
            let same_patient =
                order.patient.map(std::ptr::from_ref) == next.patient.map(std::ptr::from_ref);
            shared = if is_combined && same_patient && order.observations().next().is_none() {
                shared + 1
            } else {
                0
            };
            if (1..COMBINED).contains(&shared) {
                order.results = Rc::new([&order.results[..], &next.results[..]].concat());
                order.document = next.document;
            }
        }
    }

    pub fn request(&self, field: usize, component: usize) -> &'a str {
        self.request.map_or("", |request| request.component(field, component))
    }

    fn document(&self, field: usize, component: usize) -> &'a str {
        self.document.map_or("", |document| document.component(field, component))
    }

    pub fn observations(&self) -> impl Iterator<Item = &'a Segment<'a>> {
        self.results.iter().copied().filter(|segment| segment.name() == "OBX")
    }

    /// Who and which, unless it is not imaging.
    fn named(&self, location: Location, feed: Option<u64>) -> Option<Record> {
        let exam =
            [2, 5, 1].iter().find_map(|&part| filled(&self.header.unescape(self.request(4, part))));
        if self.is_not_imaging(exam.as_deref().unwrap_or_default()) {
            return None;
        }
        let (patient, authority) =
            self.patient.and_then(|own| patient::id(self.header, own)).unzip();
        let report = Report { id: self.id.clone(), patient, exam, ..Report::default() };
        Some(Record {
            status: self.status(),
            feed,
            linking: Linking::Versioned,
            authority: authority.flatten(),
            code: filled(self.request(4, 1)),
            ..Record::new(location, report)
        })
    }

    pub fn details(&self) -> Vec<ExtraField> {
        patient::details(self.patient, self.request)
    }

    pub fn trace(&self, location: Location) -> Option<Record> {
        let mut record = self.named(location, None)?;
        if self.document.is_some() {
            self.name_document(&mut record);
        }
        Some(record.into_trace())
    }

    pub fn item(&self, location: Location, feed: Option<u64>, pass: Pass) -> Result<Item, Fault> {
        let Some(mut record) = self.named(location, feed) else { return Ok(Item::NotImaging) };
        let observed = self.observations().next().map_or("", |first| first.component(14, 1));
        let (changed, sent) = (self.request(22, 1), self.header.component(7, 1));
        let day = |moments: &[&str]| {
            Written::parse(moments.iter().find(|moment| moment.len() >= 8).unwrap_or(&""))
        };
        record.issued = instant(changed).or(instant(sent));
        record.date = day(&[self.request(7, 1), observed, changed, sent])?;
        // The survey needs only the ids.
        if pass == Pass::Read && !self.is_cancelled() {
            self.read_text(&mut record);
        }
        if self.document.is_some() {
            record.former.push(record.with_text(record.report.text.clone()));
            record.date = day(&[
                self.request(7, 1),
                self.document(4, 1),
                observed,
                self.document(6, 1),
                changed,
                sent,
            ])?;
            self.name_document(&mut record);
        }
        Ok(Item::Record(record))
    }

    /// By OBR-24 (table 0074) or TXA-2. Where neither is filled, by a specimen or by results that
    /// are all numbers.
    fn is_not_imaging(&self, exam: &str) -> bool {
        let marks = [self.request(24, 1), self.request(24, 2), self.document(2, 2)];
        let kind = self.document(2, 1);
        let is_measured = || {
            let mut kinds = self.observations().map(|segment| segment.field(2).trim()).peekable();
            kinds.peek().is_some() && kinds.all(|kind| matches!(kind, "NM" | "SN"))
        };
        let is_other = OTHER_DOCUMENTS.contains(&kind)
            || marks[0].is_empty() && kind.is_empty() && (self.has_specimen || is_measured());
        // TXA-2 has its own table, whose letters mean other things in table 0074.
        let long_kind = if kind.len() > 2 || kind == "DI" { kind } else { "" };
        kinds::is_not_imaging(
            &[&marks[..], &[long_kind, if is_other { "LAB" } else { "" }]].concat(),
            exam,
        )
    }

    /// A document is known by its own number, its parent's (TXA-12 and 13) and its order's.
    fn name_document(&self, record: &mut Record) {
        let number = |field| {
            [1, 3].iter().find_map(|&part| filled(self.document(field, part))).unwrap_or_default()
        };
        let order = if self.id.is_empty() { number(15) } else { self.id.clone() };
        let documents = [12, 13].into_iter().filter_map(|field| ReportName::unique(&number(field)));
        record.names = documents.chain(ReportName::accession(&order)).collect();
        record.report.id = if order.is_empty() { number(12) } else { order };
        let title = [self.document(25, 1), self.document(2, 2)]
            .into_iter()
            .find(|title| kinds::names_imaging(title));
        record.report.exam = record.report.exam.take().or(title.map(str::to_owned));
    }

    fn read_text(&self, record: &mut Record) {
        record.parts = observation::parts(&self.results);
        let mut body = parts::compose(&record.parts);
        observation::check_links(&self.results, &mut body);
        let is_later = |first: &Segment| !matches!(first.field(1).trim(), "1" | "");
        let lacks_start =
            !self.header.field(14).is_empty() && self.observations().next().is_some_and(is_later);
        if self.is_unfinished || lacks_start {
            body.unread("the rest of the message", "it is not in the file");
        } else if record.parts.is_empty()
            && matches!(self.header.component(9, 2), "T05" | "T07" | "T09")
        {
            body.unread("a later version", "the message only announces it");
        }
        if record.status == Status::Withdrawn {
            // Its parts say which observations it takes back.
            return;
        }
        body.move_into(&mut record.report);
        let texts = former::texts(&self.results, &record.parts, &record.report.text);
        record.former = texts.into_iter().map(|text| record.with_text(text)).collect();
    }
}
