//! One message, gathered a line at a time.

use super::order::Order;
use super::syntax::{Delimiters, Segment};
use super::{is_header, patient};
use crate::limits::{FIELDS, MESSAGE_BYTES, SEGMENTS};
use crate::readers::{File, Flow, Item};
use crate::{Fault, FileError, Location};

pub(super) struct Message {
    pub location: Location,
    /// Its segments, each after a carriage return.
    text: String,
    segments: usize,
    fields: usize,
    /// Whether the last segment holds text, which a line that is no segment would continue.
    open: bool,
    /// Whether it has a line of fields that belongs to no segment.
    damaged: bool,
}

impl Message {
    pub fn new(location: Location) -> Self {
        Self { location, text: String::new(), segments: 0, fields: 0, open: false, damaged: false }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_message(&self) -> bool {
        self.text.starts_with("\rMSH")
    }

    pub fn last_segment(&self) -> &str {
        self.text.rsplit('\r').next().unwrap_or_default()
    }

    pub fn push(&mut self, line: &str) -> Result<(), FileError> {
        let [separator, repetition] = [(4, b'|'), (6, b'~')]
            .map(|(at, usual)| self.text.as_bytes().get(at).copied().unwrap_or(usual));
        self.fields += memchr::memchr2_iter(separator, repetition, line.as_bytes()).count();
        let segment = line.trim_start();
        let is_name = |name: &[u8]| {
            name.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        };
        let is_segment =
            segment.as_bytes().get(3) == Some(&separator) && is_name(&segment.as_bytes()[..3]);
        let too_many =
            |parts, limit| Err(FileError::TooMany { what: "an HL7 message", parts, limit });
        if self.text.len() + line.len() > MESSAGE_BYTES {
            return Err(FileError::TooLarge { what: "an HL7 message", limit: MESSAGE_BYTES });
        } else if self.fields > FIELDS {
            return too_many("fields", FIELDS);
        } else if self.segments > SEGMENTS {
            return too_many("segments", SEGMENTS);
        }
        // ADD continues a long segment. With no fields, it says that the next fragment will.
        if segment.trim_end() == "ADD" && !self.text.is_empty() {
        } else if is_segment && segment.starts_with("ADD") && self.segments > 1 {
            self.text.push_str(segment.get(4..).unwrap_or_default());
        } else if is_segment || self.text.is_empty() && is_header(line) {
            self.open =
                ["OBX", "NTE", "ADD", "DSP", "Z"].iter().any(|name| segment.starts_with(name));
            self.segments += 1;
            self.text.extend(["\r", segment]);
        } else if self.open {
            // Senders leave raw line breaks in the text.
            self.text.extend(["\n", line]);
        } else {
            self.damaged |= line.as_bytes().contains(&separator);
        }
        Ok(())
    }

    fn delimiters(&self) -> Option<Delimiters> {
        Delimiters::of(self.text.strip_prefix('\r').filter(|_| self.is_message())?)
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split('\r').skip(1)
    }

    /// MSH-14, which names the message that this one continues.
    pub fn continues(&self) -> Option<String> {
        let header = Segment::new(self.lines().next()?, self.delimiters()?);
        Some(header.field(14).trim().to_owned()).filter(|pointer| !pointer.is_empty())
    }

    /// DSC-1, which names the message that will continue this one.
    pub fn continued_at(&self) -> Option<String> {
        let at = memchr::memmem::rfind(self.text.as_bytes(), b"\rDSC")?;
        let segment = Segment::new(self.text[at + 1..].split('\r').next()?, self.delimiters()?);
        Some(segment.field(1).trim().to_owned()).filter(|pointer| !pointer.is_empty())
    }

    pub fn has_own_order(&self) -> bool {
        self.lines().any(|line| ["PID", "OBR", "TXA"].iter().any(|name| line.starts_with(name)))
    }

    /// Takes in the next fragment, without any patient or order that it only repeats.
    pub fn append(&mut self, fragment: &Self) -> Result<(), FileError> {
        self.text.truncate(self.text.rfind("\rDSC").unwrap_or(self.text.len()));
        self.damaged |= fragment.damaged;
        let is_repeat = |line: &&str| {
            ["PID", "PV1", "ORC", "OBR", "TXA", "EVN"].iter().any(|name| line.starts_with(name))
                && self.lines().any(|own| own == *line)
        };
        let repeated = fragment.lines().skip(1).take(8).take_while(is_repeat).count();
        fragment.lines().skip(1 + repeated).try_for_each(|line| self.push(line))
    }

    pub fn read(&self, file: &mut File, feed: Option<u64>) -> Flow {
        let Some(delimiters) = self.delimiters().filter(|_| !self.damaged) else {
            // Before the first message there may be batch headers, and nothing else.
            let is_batch =
                self.lines().all(|line| line.starts_with("FHS") || line.starts_with("BHS"));
            return if is_batch && !self.damaged {
                Ok(())
            } else {
                self.reject(file, Fault::Hl7Segment)
            };
        };
        let segments: Vec<_> = self.lines().map(|line| Segment::new(line, delimiters)).collect();
        for (retired, into) in patient::merges(&segments) {
            file.send(Item::Merge { retired, into })?;
        }
        let mut orders = Order::all(&segments);
        match orders.last_mut() {
            Some(last) => last.is_unfinished = self.continued_at().is_some(),
            None => return file.send(Item::NotReport),
        }
        let location = || self.location.clone();
        orders.iter().try_for_each(|order| match order.item(location(), feed, file.pass) {
            Ok(item) => file.send(item.with_details(file, || order.details())),
            Err(fault) => file.reject(location(), fault, order.trace(location())),
        })
    }

    pub fn reject(&self, file: &mut File, fault: Fault) -> Flow {
        let segment = |line| Some(Segment::new(line, self.delimiters()?));
        let segments: Vec<_> = self.lines().map_while(segment).collect();
        let orders = if segments.is_empty() { Vec::new() } else { Order::all(&segments) };
        let traces = orders.iter().filter_map(|order| order.trace(self.location.clone()));
        file.reject(self.location.clone(), fault, traces)
    }
}
