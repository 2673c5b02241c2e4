//! What an object has before its syntax error.

use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::{Map, Value};

pub(super) fn leading_entries(json: &str) -> Map<String, Value> {
    let mut entries = Map::new();
    // The caller has the error already.
    let _ = serde_json::Deserializer::from_str(json).deserialize_map(Entries(&mut entries));
    entries
}

struct Entries<'a>(&'a mut Map<String, Value>);

impl<'de> Visitor<'de> for Entries<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some((key, value)) = object.next_entry()? {
            self.0.insert(key, value);
        }
        Ok(())
    }
}
