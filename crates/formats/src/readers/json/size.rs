//! Refuses JSON that would take far more memory than its bytes, before any of it is built.

use crate::FileError;
use crate::limits::{JSON_OBJECTS, JSON_VALUES};

/// With `is_list`, the text is an array whose items will be built one at a time.
pub(super) fn check(json: &[u8], is_list: bool) -> Result<(), FileError> {
    let too_many = |parts, limit| Err(FileError::TooMany { what: "a JSON value", parts, limit });
    if json.len() <= JSON_OBJECTS {
        return Ok(());
    }
    let (mut depth, mut items, mut objects, mut values, mut at) = (0_usize, 0, 0, 0, 0);
    while let Some(&byte) = json.get(at) {
        at += 1;
        match byte {
            b'"' => at = end_of_string(json, at),
            b'{' => (depth, objects) = (depth + 1, objects + 1),
            b'[' => (depth, values) = (depth + 1, values + 4),
            b'}' | b']' => depth = depth.saturating_sub(1),
            b',' if is_list && depth == 1 => (items, objects, values) = (items + 1, 0, 0),
            b',' => values += 1,
            _ => continue,
        }
        if depth == 0 {
            (objects, values) = (0, 0);
        } else if items > JSON_OBJECTS {
            return too_many("items", JSON_OBJECTS);
        } else if objects > JSON_OBJECTS {
            return too_many("objects", JSON_OBJECTS);
        } else if values > JSON_VALUES {
            return too_many("values", JSON_VALUES);
        }
    }
    Ok(())
}

fn end_of_string(json: &[u8], mut at: usize) -> usize {
    while let Some(found) = json.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if json[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    json.len()
}
