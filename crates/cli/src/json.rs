//! JSON Lines that are safe to show on a terminal.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::terminal::is_command;

/// Appends a value and a line end.
pub fn write_line(out: &mut Vec<u8>, value: &impl Serialize) -> Result<()> {
    let start = out.len();
    serde_json::to_writer(&mut *out, value)?;
    // JSON itself escapes only the controls below the space. The rest can only be inside strings.
    if out[start..].iter().copied().max() >= Some(0x7f) {
        for character in String::from_utf8(out.split_off(start))?.chars() {
            if is_command(character) {
                write!(out, "\\u{:04x}", u32::from(character))?;
            } else {
                out.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
    }
    out.push(b'\n');
    Ok(())
}
