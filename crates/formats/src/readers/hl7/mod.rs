//! HL7 v2 result messages (ORU^R01), one or many, in a batch or with their transport framing.

mod order;
mod syntax;

use std::io::Read;

use self::order::Order;
use self::syntax::{Delimiters, Segment};
use super::lines::Lines;
use super::{File, Flow, Item};
use crate::limits::DOCUMENT_BYTES;
use crate::{Fault, FileError, Place};

/// MLLP wraps each message in these.
const FRAMING: [char; 2] = ['\x0b', '\x1c'];

/// Whether a line opens a message or a batch.
pub(super) fn is_header(line: &str) -> bool {
    let line = line.trim_start_matches(FRAMING).trim_start();
    ["MSH", "FHS", "BHS"].iter().any(|name| line.starts_with(name))
        && Delimiters::of(line).is_some()
}

pub(super) fn read(file: &mut File, lines: Lines<impl Read>) -> Flow {
    let mut message = Message { place: file.place("line", 1), segments: Vec::new(), bytes: 0 };
    for (line, number) in lines.zip(1..) {
        let line = line?;
        let line = line.trim_matches(FRAMING);
        if line.trim_start().starts_with("MSH")
            && (is_header(line) || line.trim_start().starts_with("MSH|"))
        {
            let next =
                Message { place: file.place("line", number), segments: Vec::new(), bytes: 0 };
            std::mem::replace(&mut message, next).read(file)?;
        }
        message.push(line)?;
    }
    message.read(file)
}

struct Message {
    place: Place,
    segments: Vec<String>,
    bytes: usize,
}

impl Message {
    fn push(&mut self, line: &str) -> Result<(), FileError> {
        self.bytes += line.len();
        if self.bytes > DOCUMENT_BYTES {
            return Err(FileError::TooLarge { what: "an HL7 message", limit: DOCUMENT_BYTES });
        }
        let separator = self
            .segments
            .first()
            .and_then(|header| header.as_bytes().get(3).copied())
            .unwrap_or(b'|');
        let bytes = line.trim_start().as_bytes();
        let is_name = |name: &[u8]| {
            name.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        };
        let is_segment = bytes.get(3) == Some(&separator) && is_name(&bytes[..3])
            || self.segments.is_empty() && is_header(line);
        match self.segments.last_mut() {
            // ADD continues a long segment.
            Some(last) if is_segment && line.starts_with("ADD") => last.push_str(&line[4..]),
            _ if is_segment => self.segments.push(line.trim_start().to_owned()),
            // Senders leave raw line breaks in the text.
            Some(last) if last.starts_with("OBX") || last.starts_with("NTE") => {
                last.extend(["\n", line])
            }
            _ => {}
        }
        Ok(())
    }

    fn read(self, file: &mut File) -> Flow {
        let header = self.segments.first().filter(|first| first.starts_with("MSH"));
        let Some(delimiters) = header.and_then(|header| Delimiters::of(header)) else {
            // Before the first message there may be batch headers, and nothing else.
            let is_batch = self
                .segments
                .iter()
                .all(|segment| segment.starts_with("FHS") || segment.starts_with("BHS"));
            return if is_batch {
                Ok(())
            } else {
                file.send(Item::Rejected(self.place, Fault::Hl7Header))
            };
        };
        let segments: Vec<_> =
            self.segments.iter().map(|segment| Segment::new(segment, delimiters)).collect();
        let orders = Order::all(&segments);
        if orders.is_empty() {
            return file.send(Item::NotReport);
        }
        orders.iter().try_for_each(|order| {
            file.send(match order.record(self.place.clone()) {
                Ok(Some(record)) => Item::Record(record),
                Ok(None) => Item::NotReport,
                Err(fault) => Item::Rejected(self.place.clone(), fault),
            })
        })
    }
}
