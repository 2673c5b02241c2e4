//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Writes `bytes` as [`write_with`] does.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| Ok(out.write_all(bytes)?))
}

/// Fills a new file beside `path` and then renames it, so an interrupted run leaves any old file as
/// it was.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let cannot_write = || format!("cannot write {}", path.display());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return fill(&mut File::create(path).with_context(cannot_write)?);
    }
    // A link is followed, not replaced.
    let target =
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).with_context(cannot_write)?;
    let folder = target.parent().with_context(cannot_write)?;
    let draft =
        tempfile::Builder::new().prefix(".radsift-").make_in(folder, |path| File::create_new(path));
    let draft = draft.with_context(cannot_write)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions()).with_context(cannot_write)?;
    }

    let mut out = BufWriter::new(draft.as_file());
    let value = fill(&mut out)?;
    out.flush().with_context(cannot_write)?;
    drop(out);
    draft.as_file().sync_all().with_context(cannot_write)?;
    draft.persist(&target).map_err(|failed| failed.error).with_context(cannot_write)?;
    Ok(value)
}

/// Refuses to write over a file that the command reads, by name or in a folder.
pub fn check_not_input<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Ok(target) = fs::canonicalize(path) else { return Ok(()) };
    let clash = inputs
        .into_iter()
        .any(|input| fs::canonicalize(input).is_ok_and(|input| target.starts_with(input)));
    ensure!(!clash, "{} is also an input; choose another name for the output", path.display());
    Ok(())
}
