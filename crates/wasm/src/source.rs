//! The user's files, as the readers take them.

use std::io::{self, BufReader, Read};

use js_sys::Uint8Array;
use radsift_formats::{Pass, Source};
use web_sys::{Blob, FileReaderSync};

use crate::file::{self, MEGABYTE};

/// A larger file is read a piece of this size at a time, so that it is never in memory twice.
const PIECE: u64 = 4 * MEGABYTE;

pub(crate) enum Contents {
    Whole(Vec<u8>),
    Large(Blob),
    /// The reader then names it like any other file that fails, and goes on.
    Refused,
}

impl Contents {
    pub async fn of(file: Blob) -> Self {
        if file.size() as u64 > PIECE {
            return Self::Large(file);
        }
        file::read(file, PIECE).await.map_or(Self::Refused, Self::Whole)
    }
}

fn refusal() -> io::Error {
    io::Error::other("it is a folder, or has changed or moved since it was opened")
}

impl Source for Contents {
    fn open(&self, _: Pass) -> io::Result<Box<dyn Read + '_>> {
        match self {
            Self::Whole(bytes) => Ok(Box::new(bytes.as_slice())),
            Self::Large(file) => {
                Ok(Box::new(BufReader::with_capacity(PIECE as usize, Pieces { file, at: 0.0 })))
            }
            Self::Refused => Err(refusal()),
        }
    }

    fn size(&self) -> u64 {
        match self {
            Self::Whole(bytes) => bytes.len() as u64,
            Self::Large(file) => file.size() as u64,
            Self::Refused => 0,
        }
    }
}

/// Reads on from a byte of a file. Only a worker may wait for a file like this.
struct Pieces<'a> {
    file: &'a Blob,
    at: f64,
}

impl Read for Pieces<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let piece = self.file.slice_with_f64_and_f64(self.at, self.at + into.len() as f64);
        let read = piece.and_then(|piece| FileReaderSync::new()?.read_as_array_buffer(&piece));
        let bytes = Uint8Array::new(&read.map_err(|_| refusal())?.into());
        let length = bytes.length() as usize;
        bytes.copy_to(&mut into[..length]);
        self.at += length as f64;
        Ok(length)
    }
}
