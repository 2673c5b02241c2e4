//! One reader for each kind of file, and the choice between them.

pub(crate) mod attachment;
mod decode;
mod delimited;
mod document;
mod encoded;
mod fields;
pub(crate) mod former_html;
mod former_text;
mod hl7;
pub(crate) mod html;
pub(crate) mod isolate;
mod json;
mod kinds;
mod lines;
mod sniff;
mod text;
mod workbook;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use radsift_documents::Kind;

use self::sniff::Container;
use crate::limits::DOCUMENT_BYTES;
use crate::record::Record;
use crate::{
    ExtraField, Fault, FileError, FileMark, Format, Input, Location, Options, Pass, PatientId,
    Source, TableSummary,
};

/// The bytes at the start of a file from which its kind is told.
const HEAD_BYTES: usize = 64 << 10;

/// The bytes between two reports of progress.
const PROGRESS_STEP: u64 = 256 << 10;

/// What a reader finds.
#[expect(clippy::large_enum_variant, reason = "nearly every item is a record")]
pub(crate) enum Item {
    Record(Record),
    /// One patient's id was retired in favour of another.
    Merge {
        retired: PatientId,
        into: PatientId,
    },
    Rejected(Location, Fault),
    /// A row that the reader itself added to the record before it.
    Joined,
    NotReport,
    NotImaging,
    Table(TableSummary),
    /// How much of the source has been read.
    Bytes(u64),
}

impl Item {
    /// A record with its `details`, if they are wanted.
    pub fn with_details(mut self, file: &File, details: impl FnOnce() -> Vec<ExtraField>) -> Self {
        if let (Self::Record(record), true, Pass::Read) =
            (&mut self, file.options.details, file.pass)
        {
            record.report.details = details();
        }
        self
    }
}

/// Why a reader stops early.
pub(crate) enum Halt {
    /// The caller asked it to.
    Stopped,
    Failed(FileError),
}

impl From<FileError> for Halt {
    fn from(error: FileError) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Flow = Result<(), Halt>;

/// What the readers of all the files share, in both passes.
#[derive(Default)]
pub(crate) struct Context {
    /// The FHIR resources that reports may refer to.
    library: json::Library,
    /// The names of the files that hold any.
    pub fhir_inputs: BTreeSet<Arc<str>>,
    /// Whether the only input can be read just once, so that all that is surveyed stays in memory.
    pub is_lone_pipe: bool,
    /// Whether the only input is read into memory, where its rows find each other with no survey.
    pub is_lone_and_held: bool,
}

/// The file being read, and where its items go.
pub(crate) struct File<'a> {
    pub name: Arc<str>,
    pub options: &'a Options,
    pub pass: Pass,
    pub context: &'a mut Context,
    sink: &'a mut dyn FnMut(Item) -> Flow,
    bytes_read: &'a Cell<u64>,
    bytes_told: u64,
}

impl File<'_> {
    pub fn send(&mut self, item: Item) -> Flow {
        if self.bytes_read.get() >= self.bytes_told + PROGRESS_STEP {
            self.bytes_told = self.bytes_read.get();
            (self.sink)(Item::Bytes(self.bytes_told))?;
        }
        (self.sink)(item)
    }

    /// Names a record as not read, and sends the traces that tell its reports so.
    pub fn reject(
        &mut self,
        location: Location,
        fault: Fault,
        traces: impl IntoIterator<Item = Record>,
    ) -> Flow {
        self.send(Item::Rejected(location, fault))?;
        traces.into_iter().try_for_each(|trace| self.send(Item::Record(trace)))
    }

    pub fn location(&self, unit: &'static str, number: u64) -> Location {
        Location { file: self.name.clone(), unit, number, mark: FileMark::default() }
    }
}

/// Reads one input in one pass.
pub(crate) fn read<S: Source>(
    input: &Input<S>,
    pass: Pass,
    context: &mut Context,
    sink: &mut dyn FnMut(Item) -> Flow,
) -> Flow {
    let bytes_read = &Cell::new(0);
    let source =
        Counted { inner: input.source.open(pass).map_err(FileError::from)?, count: bytes_read };
    let mut file = File {
        name: Arc::from(&*input.name),
        options: &input.options,
        pass,
        context,
        sink,
        bytes_read,
        bytes_told: 0,
    };
    read_bytes(&mut file, Box::new(source))
}

fn read_bytes(file: &mut File, bytes: Box<dyn Read + '_>) -> Flow {
    let (mut head, mut bytes) = peek(bytes)?;
    if head.starts_with(sniff::GZIP) {
        (head, bytes) = peek(Box::new(MultiGzDecoder::new(bytes)))?;
    }
    match sniff::container(&head)? {
        Container::Document(kind) => return document::read(file, kind, &mut bytes),
        Container::Compound => return Err(sniff::refusal(&read_whole(&mut bytes, "it")?).into()),
        Container::Zip => {
            let packed = read_whole(&mut bytes, "the workbook")?;
            if let Some(kind) = Kind::of(&packed) {
                return document::read(file, kind, &mut &packed[..]);
            }
            // Progress starts again, to follow the unpacking.
            let count = file.bytes_read;
            count.set(0);
            return workbook::read(file, &packed, Counted { inner: Cursor::new(&packed), count });
        }
        Container::None => {}
    }

    let (head, mut utf8) = peek(Box::new(decode::Utf8::new(bytes)))?;
    let head = String::from_utf8_lossy(&head);
    if let Some(kind) = sniff::document(&head, &file.name, file.options) {
        return document::read(file, kind, &mut utf8);
    }
    match sniff::format(&head, &file.name, file.options)? {
        Format::Text => text::read(file, &mut utf8),
        Format::Table => delimited::read(file, &head, utf8),
        Format::Json => json::read(file, &head, utf8),
        Format::Hl7 => hl7::read(file, utf8),
    }
}

/// The first bytes, and a reader that still gives them all.
fn peek<'a>(mut bytes: Box<dyn Read + 'a>) -> Result<(Vec<u8>, Box<dyn Read + 'a>), FileError> {
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

fn read_whole(bytes: &mut dyn Read, what: &'static str) -> Result<Vec<u8>, FileError> {
    let mut whole = Vec::new();
    if bytes.take(DOCUMENT_BYTES as u64 + 1).read_to_end(&mut whole)? > DOCUMENT_BYTES {
        return Err(FileError::TooLarge { what, limit: DOCUMENT_BYTES });
    }
    Ok(whole)
}

/// Counts the bytes that pass, for progress.
struct Counted<'a, R> {
    inner: R,
    count: &'a Cell<u64>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&read| self.count.update(|count| count + read as u64))
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }
}
