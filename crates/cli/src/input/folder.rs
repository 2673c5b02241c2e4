//! The files under a folder.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Each file under a folder in order of name, with its size or why it cannot be read. Links are
/// followed, and a folder that is reached again is passed over.
pub fn files(folder: &Path) -> io::Result<Vec<(PathBuf, io::Result<u64>)>> {
    let mut found = Vec::new();
    add(folder, &mut HashSet::new(), &mut found)?;
    Ok(found)
}

fn add(
    folder: &Path,
    seen: &mut HashSet<PathBuf>,
    found: &mut Vec<(PathBuf, io::Result<u64>)>,
) -> io::Result<()> {
    if !seen.insert(fs::canonicalize(folder)?) {
        return Ok(());
    }
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    entries.sort_by_key(fs::DirEntry::file_name);
    for path in entries.iter().map(fs::DirEntry::path) {
        let size = match fs::metadata(&path) {
            Ok(entry) if entry.is_file() => Ok(entry.len()),
            Ok(entry) if entry.is_dir() => match add(&path, seen, found) {
                Ok(()) => continue,
                Err(cause) => Err(cause),
            },
            // Opening a pipe waits for a writer, who may never come.
            Ok(_) => {
                Err(io::Error::other("it is a pipe or a device, which is read only if you name it"))
            }
            Err(cause) => Err(cause),
        };
        found.push((path, size));
    }
    Ok(())
}

/// Hidden files, Office's lock files and Explorer's own.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || matches!(name, "Thumbs.db" | "desktop.ini")
}
