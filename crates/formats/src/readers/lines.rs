//! Splits a stream at any kind of line end.

use std::io::{BufRead, BufReader, Read};

use super::HEAD_BYTES;
use crate::FileError;

/// The lines of a UTF-8 stream, ended by LF, CRLF or CR.
pub(super) struct Lines<R> {
    bytes: BufReader<R>,
    line: Vec<u8>,
    /// The most bytes in a line.
    limit: usize,
    after_return: bool,
    /// Whether the last line had no end.
    pub unended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(bytes: R, limit: usize) -> Self {
        Self {
            bytes: BufReader::with_capacity(HEAD_BYTES, bytes),
            line: Vec::new(),
            limit,
            after_return: false,
            unended: false,
        }
    }

    /// The next line, without its end.
    pub fn next_line(&mut self) -> Result<Option<&str>, FileError> {
        if std::mem::take(&mut self.after_return) && self.bytes.fill_buf()?.first() == Some(&b'\n')
        {
            self.bytes.consume(1);
        }
        let line = &mut self.line;
        line.clear();
        loop {
            let block = self.bytes.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', block);
            if block.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let (length, finished) =
                (end.unwrap_or(block.len()), end.is_some() || block.is_empty());
            line.extend_from_slice(&block[..length]);
            self.unended = end.is_none();
            self.after_return = block.get(length) == Some(&b'\r');
            self.bytes.consume(length + usize::from(end.is_some()));
            if line.len() > self.limit {
                return Err(FileError::TooLarge { what: "a line", limit: self.limit });
            } else if finished {
                let text = str::from_utf8(line)
                    .map_err(|_| FileError::Io("it is not valid text".into()))?;
                // Files that were joined end to end have a byte-order mark inside.
                return Ok(Some(text.strip_prefix('\u{feff}').unwrap_or(text)));
            }
        }
    }
}
