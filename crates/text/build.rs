//! Packs the files of `vocabulary/` into one table, so that the page needs no TOML parser.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use toml::{Table, Value};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=vocabulary");
    let mut all = Table::new();
    for entry in fs::read_dir("vocabulary")? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "toml") {
            continue;
        }
        let file: Table = toml::from_str(&fs::read_to_string(&path)?)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        for (key, value) in file {
            let (Some(Value::Table(known)), Value::Table(entries)) = (all.get_mut(&key), &value)
            else {
                all.insert(key, value);
                continue;
            };
            for (name, entry) in entries {
                if known.insert(name.clone(), entry.clone()).is_some() {
                    return Err(format!("two files define the {key} {name}").into());
                }
            }
        }
    }
    let packed = Path::new(&env::var("OUT_DIR")?).join("vocabulary.msgpack");
    Ok(fs::write(packed, rmp_serde::to_vec(&all)?)?)
}
