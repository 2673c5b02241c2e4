//! Lists the folders of `conditions/`, so that a bundled condition needs no Rust.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=conditions");
    let mut ranked = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("conditions"))? {
        let folder = entry?.path();
        if folder.is_dir() {
            let file: toml::Table = fs::read_to_string(folder.join("condition.toml"))?.parse()?;
            ranked.push((file.get("rank").and_then(toml::Value::as_integer), folder));
        }
    }
    ranked.sort_by_key(|(rank, folder)| (rank.unwrap_or(i64::MAX), folder.clone()));

    // A new condition has no model until the binary that is built here has trained one.
    let write_list = |list: &str, include: &str, file: &str| -> Result<(), Box<dyn Error>> {
        let paths = ranked.iter().map(|(_, folder)| folder.join(file));
        let include = |path: PathBuf| format!("{include}!({path:?}),");
        let items: String = paths.filter(|path| path.exists()).map(include).collect();
        Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(list), format!("&[{items}]"))?)
    };
    write_list("conditions.rs", "include_str", "condition.toml")?;
    write_list("cases.rs", "include_str", "cases.tsv")?;
    write_list("models.rs", "include_bytes", "model.radsift")
}
