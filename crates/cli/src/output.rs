//! Files that appear whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::input::folder;

/// Starts the name of a file that is not yet in its place.
const DRAFT_PREFIX: &str = ".radsift-";

/// Writes `bytes` as [`write_with`] does.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| Ok(out.write_all(bytes)?))
}

/// Fills a file that has no name, and then puts a copy at `path`. An interrupted run therefore leaves
/// any old file as it was, and no results lying about.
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
    let mut out = BufWriter::new(tempfile::tempfile_in(folder).with_context(cannot_write)?);
    let value = fill(&mut out)?;
    out.flush().with_context(cannot_write)?;
    let permissions = old.map_or_else(|| usual_permissions(folder), |old| Ok(old.permissions()));
    permissions
        .and_then(|permissions| publish(out.get_mut(), folder, &target, permissions))
        .with_context(cannot_write)?;
    Ok(value)
}

/// Those that a new file gets in this folder.
fn usual_permissions(folder: &Path) -> io::Result<Permissions> {
    let empty = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    Ok(empty.as_file().metadata()?.permissions())
}

/// The copy is its owner's alone until it has its name.
fn publish(
    whole: &mut File,
    folder: &Path,
    target: &Path,
    permissions: Permissions,
) -> io::Result<()> {
    let mut copy = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempfile_in(folder)?;
    whole.rewind()?;
    io::copy(whole, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    let file = copy.persist(target)?;
    // Some shared drives have no permissions to set.
    if file.metadata()?.permissions() != permissions {
        file.set_permissions(permissions)?;
    }
    Ok(())
}

/// Refuses to write over a file that the command reads: by name, in a folder or as standard input.
pub fn check_not_input<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Some(target) = fs::canonicalize(path).ok().filter(|target| target.is_file()) else {
        return Ok(());
    };
    let holds_target =
        |input: &Path| fs::canonicalize(input).is_ok_and(|input| target.starts_with(input));
    let is_read = |input: &PathBuf| {
        if input == Path::new("-") {
            return matches!((Handle::stdin(), Handle::from_path(&target)), (Ok(a), Ok(b)) if a == b);
        }
        // A link in a folder may lead anywhere.
        holds_target(input)
            || folder::files(input).unwrap_or_default().iter().any(|(file, _)| holds_target(file))
    };
    let clash = inputs.into_iter().any(is_read);
    ensure!(!clash, "{} is also an input; choose another name for the output", path.display());
    Ok(())
}
