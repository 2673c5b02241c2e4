//! JSON Lines that are safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::terminal::is_command;

/// Appends a value and a line end.
pub fn write_line(out: &mut Vec<u8>, value: &impl Serialize) -> serde_json::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Escaping))?;
    out.push(b'\n');
    Ok(())
}

/// JSON itself escapes only the controls below the space. This escapes the rest, and Unicode's line
/// ends.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match character {
            _ if is_command(character) => write!(out, "\\u{:04x}", u32::from(character)),
            _ => out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}
