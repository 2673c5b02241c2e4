//! Packs the files of each vocabulary into one table, so that the page needs no TOML parser.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use toml::{Table, Value};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=vocabulary");
    pack("vocabulary", "vocabulary.msgpack")?;
    pack("vocabulary/qualifiers", "qualifiers.msgpack")
}

fn pack(folder: &str, name: &str) -> Result<(), Box<dyn Error>> {
    let mut all = Table::new();
    let paths = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = paths.collect::<Result<Vec<_>, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    for path in paths {
        let file: Table = toml::from_str(&fs::read_to_string(&path)?)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        for (key, value) in file {
            match (all.get_mut(&key), value) {
                (Some(Value::Array(known)), Value::Array(items)) => known.extend(items),
                (Some(Value::Table(known)), Value::Table(entries)) => {
                    for (name, entry) in entries {
                        if known.insert(name.clone(), entry).is_some() {
                            return Err(format!("two files define the {key} {name}").into());
                        }
                    }
                }
                (_, value) => _ = all.insert(key, value),
            }
        }
    }
    let packed = Path::new(&env::var("OUT_DIR")?).join(name);
    Ok(fs::write(packed, rmp_serde::to_vec(&all)?)?)
}
