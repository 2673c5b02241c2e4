//! HL7 v2 results (ORU) and documents (MDM), one or many, in a batch or with their transport framing.

mod former;
mod message;
mod observation;
mod order;
mod patient;
mod status;
mod syntax;

use std::collections::BTreeMap;
use std::io::Read;

use self::message::Message;
use self::syntax::Delimiters;
use super::lines::Lines;
use super::{File, Flow, Item};
use crate::limits::MESSAGE_BYTES;
use crate::record::key;
use crate::{Fault, Location};

/// MLLP wraps each message in these.
const FRAMING: [char; 2] = ['\x0b', '\x1c'];

/// The most messages that may wait for their next fragment. A further one is read as it stands.
const UNFINISHED: usize = 8;

/// Whether a line opens a message or a batch.
pub(super) fn is_header(line: &str) -> bool {
    let line = line.trim_start_matches(FRAMING).trim_start();
    ["MSH", "FHS", "BHS"].iter().any(|name| line.starts_with(name))
        && Delimiters::of(line).is_some()
}

pub(super) fn read(file: &mut File, utf8: impl Read) -> Flow {
    let (mut lines, mut feed) = (Lines::new(utf8, MESSAGE_BYTES), Feed::default());
    let mut message = Message::new(file.location("line", 1));
    let mut sends_status = None;
    for number in 1.. {
        let Some(line) = lines.next_line()? else { break };
        let line = line.trim_matches(FRAMING);
        if line.trim_start().starts_with("MSH")
            && (is_header(line) || line.trim_start().starts_with("MSH|"))
        {
            let next = Message::new(Location { number, ..message.location.clone() });
            feed.add(file, std::mem::replace(&mut message, next))?;
        }
        if line.starts_with("OBX") {
            sends_status.get_or_insert_with(|| reaches_status(line));
        }
        message.push(line)?;
    }
    // Half a report must not pass for a whole one.
    let last = message.last_segment();
    if lines.unended
        && sends_status == Some(true)
        && last.starts_with("OBX")
        && !reaches_status(last)
    {
        message.reject(file, Fault::CutShort)?;
    } else {
        feed.add(file, message)?;
    }
    let mut unfinished: Vec<_> = feed.unfinished.into_values().collect();
    unfinished.sort_by_key(|message| message.location.number);
    unfinished.iter().try_for_each(|message| message.read(file, feed.mark))
}

/// Whether an OBX segment goes on past its text, as far as OBX-11.
fn reaches_status(segment: &str) -> bool {
    let bytes = segment.as_bytes();
    bytes.iter().filter(|byte| Some(*byte) == bytes.get(3)).count() >= 11
}

/// One file's messages, whose fragments it joins (chapter 2, "Continuation messages and segments").
#[derive(Default)]
struct Feed {
    /// Tells this file from others, whatever they are called.
    mark: Option<u64>,
    /// The messages that end in a DSC segment, by its pointer.
    unfinished: BTreeMap<String, Message>,
}

impl Feed {
    fn add(&mut self, file: &mut File, mut message: Message) -> Flow {
        if message.is_message() {
            self.mark.get_or_insert_with(|| key((&file.name, message.text())));
        }
        if let Some(pointer) = message.continues() {
            match self.unfinished.remove(&pointer) {
                Some(mut start) => {
                    start.append(&message)?;
                    message = start;
                    file.send(Item::Joined)?;
                }
                None if !message.has_own_order() => {
                    return file.send(Item::Rejected(message.location, Fault::Fragment));
                }
                None => {}
            }
        }
        let left = match message.continued_at() {
            Some(pointer) if self.unfinished.len() < UNFINISHED => {
                self.unfinished.insert(pointer, message)
            }
            _ => Some(message),
        };
        left.map_or(Ok(()), |message| message.read(file, self.mark))
    }
}
