//! HL7 v2 result messages (ORU^R01), one or many, in a batch or with their transport framing.

mod order;
mod syntax;

use std::io::Read;

use self::order::Order;
use self::syntax::{Delimiters, Segment};
use super::lines::Lines;
use super::{File, Flow, Item};
use crate::limits::DOCUMENT_BYTES;
use crate::{Fault, FileError, Location, Pass};

/// MLLP wraps each message in these.
const FRAMING: [char; 2] = ['\x0b', '\x1c'];

/// Whether a line opens a message or a batch.
pub(super) fn is_header(line: &str) -> bool {
    let line = line.trim_start_matches(FRAMING).trim_start();
    ["MSH", "FHS", "BHS"].iter().any(|name| line.starts_with(name))
        && Delimiters::of(line).is_some()
}

pub(super) fn read(file: &mut File, mut lines: Lines<impl Read>) -> Flow {
    let mut message = Message {
        location: file.location("line", 1),
        text: String::new(),
        open: false,
        damaged: false,
    };
    let mut sends_status = None;
    for number in 1.. {
        let Some(line) = lines.next_line()? else { break };
        let line = line.trim_matches(FRAMING);
        if line.trim_start().starts_with("MSH")
            && (is_header(line) || line.trim_start().starts_with("MSH|"))
        {
            message.read(file)?;
            message.text.clear();
            (message.location.number, message.damaged) = (number, false);
        }
        if line.starts_with("OBX") {
            sends_status.get_or_insert_with(|| reaches_status(line));
        }
        message.push(line, file.pass)?;
    }
    // Half a report must not pass for a whole one.
    let last = message.text.rsplit('\r').next().unwrap_or_default();
    if file.pass == Pass::Read
        && lines.unended
        && sends_status == Some(true)
        && last.starts_with("OBX")
        && !reaches_status(last)
    {
        return file.send(Item::Rejected(message.location, Fault::CutShort));
    }
    message.read(file)
}

/// Whether an OBX segment goes on past its text, as far as OBX-11.
fn reaches_status(segment: &str) -> bool {
    let bytes = segment.as_bytes();
    bytes.iter().filter(|byte| Some(*byte) == bytes.get(3)).count() >= 11
}

struct Message {
    location: Location,
    /// Its segments, each after a carriage return.
    text: String,
    /// Whether the last segment holds text, which a line that is no segment would continue.
    open: bool,
    /// Whether it has a line of fields that belongs to no segment.
    damaged: bool,
}

impl Message {
    fn push(&mut self, line: &str, pass: Pass) -> Result<(), FileError> {
        let separator = self.text.as_bytes().get("\rMSH".len()).copied().unwrap_or(b'|');
        let segment = line.trim_start();
        let is_name = |name: &[u8]| {
            name.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        };
        let is_segment =
            segment.as_bytes().get(3) == Some(&separator) && is_name(&segment.as_bytes()[..3]);
        if is_segment && segment.starts_with("ADD") && !self.text.is_empty() {
            // ADD continues a long segment.
            self.text.push_str(&segment[4..]);
        } else if is_segment || self.text.is_empty() && is_header(line) {
            self.open = segment.starts_with("OBX") || segment.starts_with("NTE");
            // The survey needs only the ids.
            self.text.extend([
                "\r",
                if self.open && pass == Pass::Survey { &segment[..3] } else { segment },
            ]);
        } else if self.open && pass == Pass::Read {
            // Senders leave raw line breaks in the text.
            self.text.extend(["\n", line]);
        } else if !self.open {
            self.damaged |= line.as_bytes().contains(&separator);
        }
        if self.text.len() > DOCUMENT_BYTES {
            return Err(FileError::TooLarge { what: "an HL7 message", limit: DOCUMENT_BYTES });
        }
        Ok(())
    }

    fn read(&self, file: &mut File) -> Flow {
        let mut lines = self.text.split('\r').skip(1);
        let header = self.text.strip_prefix('\r').filter(|text| text.starts_with("MSH"));
        let Some(delimiters) = header.and_then(Delimiters::of).filter(|_| !self.damaged) else {
            // Before the first message there may be batch headers, and nothing else.
            let is_batch = lines.all(|line| line.starts_with("FHS") || line.starts_with("BHS"));
            return if is_batch && !self.damaged {
                Ok(())
            } else {
                file.send(Item::Rejected(self.location.clone(), Fault::Hl7Segment))
            };
        };
        let segments: Vec<_> = lines.map(|line| Segment::new(line, delimiters)).collect();
        let orders = Order::all(&segments);
        if orders.is_empty() {
            return file.send(Item::NotReport);
        }
        orders.iter().try_for_each(|order| {
            file.send(match file.pass {
                Pass::Survey => order.key().map_or(Item::NotReport, Item::Key),
                Pass::Read => order.record(self.location.clone()).map_or_else(
                    |fault| Item::Rejected(self.location.clone(), fault),
                    Item::Record,
                ),
            })
        })
    }
}
