//! Files, folders and pipes as sources for the reader.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use radsift_formats::{Pass, Source};

use super::folder;

/// Where an input's bytes come from.
pub enum Origin {
    /// A file and its size. It is opened anew for each pass.
    File(PathBuf, u64),
    /// A pipe, which can be read only once.
    Stream(RefCell<Stream>),
    /// An entry of a folder that is named as unread, so that the others go on.
    Unreadable(io::Error),
}

/// A pipe, and what the survey has taken from it. That stays in memory, so no report reaches a
/// temporary file.
pub struct Stream {
    surveyed: Vec<u8>,
    rest: Box<dyn Read>,
}

/// The named sources at a path: standard input for `-`, and every file under a folder.
pub fn find(path: &Path, found: &mut Vec<(String, Origin)>) -> Result<()> {
    let stream = |rest| Origin::Stream(RefCell::new(Stream { surveyed: Vec::new(), rest }));
    if path == "-" {
        ensure!(
            !io::stdin().is_terminal(),
            "name a file to read, or pipe reports into standard input"
        );
        found.push(("stdin".to_owned(), stream(Box::new(io::stdin()))));
        return Ok(());
    }
    let name = path.display().to_string();
    let cannot_read = || format!("cannot read {}", path.display());
    let metadata = fs::metadata(path).with_context(cannot_read)?;
    if metadata.is_file() {
        found.push((name, Origin::File(path.to_owned(), metadata.len())));
    } else if metadata.is_dir() {
        for (path, size) in folder::files(path).with_context(cannot_read)? {
            let name = path.display().to_string();
            found.push((
                name,
                size.map_or_else(Origin::Unreadable, |size| Origin::File(path, size)),
            ));
        }
    } else {
        found.push((name, stream(Box::new(File::open(path).with_context(cannot_read)?))));
    }
    Ok(())
}

impl Source for Origin {
    fn open(&self, pass: Pass) -> io::Result<Box<dyn Read + '_>> {
        Ok(match (self, pass) {
            (Self::File(path, _), _) => Box::new(File::open(path)?),
            (Self::Unreadable(cause), _) => return Err(io::Error::other(cause.to_string())),
            (Self::Stream(stream), Pass::Survey) => Box::new(Keeping(stream)),
            (Self::Stream(stream), Pass::Read) => {
                let Stream { surveyed, rest } =
                    stream.replace(Stream { surveyed: Vec::new(), rest: Box::new(io::empty()) });
                Box::new(Cursor::new(surveyed).chain(rest))
            }
        })
    }

    fn size(&self) -> u64 {
        match self {
            Self::File(_, size) => *size,
            Self::Stream(_) | Self::Unreadable(_) => 0,
        }
    }
}

/// Reads a stream, and keeps what it reads for the next pass.
struct Keeping<'a>(&'a RefCell<Stream>);

impl Read for Keeping<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut stream = self.0.borrow_mut();
        let read = stream.rest.read(buffer)?;
        stream.surveyed.extend_from_slice(&buffer[..read]);
        Ok(read)
    }
}
