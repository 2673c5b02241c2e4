//! Packs the files of `vocabulary/` into one table, so that the page needs no TOML parser.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

/// The entries under `organ` and under `concept`, by name.
type Tables = BTreeMap<String, toml::Table>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=vocabulary");
    let mut all = Tables::new();
    for entry in fs::read_dir("vocabulary")? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "toml") {
            continue;
        }
        let file: Tables = toml::from_str(&fs::read_to_string(&path)?)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        for (kind, entries) in file {
            for (name, entry) in entries {
                if all.entry(kind.clone()).or_default().insert(name.clone(), entry).is_some() {
                    return Err(format!("two files define the {kind} {name}").into());
                }
            }
        }
    }
    let packed = Path::new(&env::var("OUT_DIR")?).join("vocabulary.msgpack");
    Ok(fs::write(packed, rmp_serde::to_vec(&all)?)?)
}
