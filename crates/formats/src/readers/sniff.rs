//! Tells a file's kind from its first bytes. The name counts only where they leave a doubt.

use memchr::memmem;
use radsift_documents::{Kind, Unread};

use super::{delimited, hl7, json};
use crate::{FileError, Format, Options};

pub(super) const GZIP: &[u8] = b"\x1f\x8b";

/// The container of Office's older files, and of its newer ones once they have a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Signatures of pictures, each with its offset.
const PICTURES: &[(usize, &[u8], &str)] = &[
    (0, b"\x89PNG", "an image"),
    (0, b"\xff\xd8\xff", "an image"),
    (0, b"GIF8", "an image"),
    (0, b"II*\0", "an image"),
    (0, b"MM\0*", "an image"),
    (8, b"WEBP", "an image"),
    (4, b"ftyp", "an image"),
    (128, b"DICM", "a DICOM file"),
];

pub(super) enum Container {
    /// A workbook or a Word document.
    Zip,
    Compound,
    /// One that is read as bytes.
    Document(Kind),
    None,
}

pub(super) fn container(head: &[u8]) -> Result<Container, FileError> {
    Ok(match (picture(head), Kind::of(head)) {
        (_, Some(kind @ (Kind::Pdf | Kind::Rtf))) => Container::Document(kind),
        (Some(what), _) => return Err(FileError::PasteTheText(what)),
        _ if head.starts_with(COMPOUND_FILE) => Container::Compound,
        _ if head.starts_with(b"PK\x03\x04") => Container::Zip,
        _ => Container::None,
    })
}

fn picture(head: &[u8]) -> Option<&'static str> {
    let has = |at: usize, signature| head.get(at..).is_some_and(|rest| rest.starts_with(signature));
    PICTURES.iter().find(|(at, signature, _)| has(*at, signature)).map(|(.., what)| *what)
}

/// Why a whole file cannot be read, if it is a picture or an Office compound file.
pub(super) fn unreadable(bytes: &[u8]) -> Option<Unread> {
    let has_stream = |name: &str| {
        let name: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        memmem::find(bytes, &name).is_some()
    };
    match bytes.starts_with(COMPOUND_FILE) {
        true if has_stream("EncryptedPackage") => Some(Unread::Encrypted),
        true if has_stream("WordDocument") => Some(Unread::OldWord),
        true => Some(Unread::Unknown),
        false => picture(bytes).map(|_| Unread::Image),
    }
}

/// Why a whole compound file is refused.
pub(super) fn refusal(compound: &[u8]) -> FileError {
    match unreadable(compound) {
        Some(cause @ (Unread::Encrypted | Unread::OldWord)) => cause.into(),
        _ => FileError::Unsupported {
            what: "an old or password-protected Office file",
            remedy: "save it as .xlsx, CSV or .docx with no password",
        },
    }
}

pub(super) fn is_binary(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(super::HEAD_BYTES)];
    let is_unprintable = |&c: &char| c == '\u{fffd}' || (c.is_control() && !c.is_whitespace());
    head.chars().filter(is_unprintable).count() > 8 + head.len() / 20
}

fn extension(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}

/// The kind of a document that is read as text, in whatever encoding it was saved.
pub(super) fn document(head: &str, name: &str, options: &Options) -> Option<Kind> {
    match (Kind::of(head.as_bytes()), extension(name).as_str()) {
        // Some systems export a table of reports as HTML under a workbook's name.
        (_, "xls" | "xlsx" | "csv" | "tsv") => None,
        _ if options.format.is_some() || head.trim().is_empty() => None,
        (None, "html" | "htm" | "xhtml") => Some(Kind::Html),
        (kind, _) => kind,
    }
}

pub(super) fn format(head: &str, name: &str, options: &Options) -> Result<Format, FileError> {
    let start = head.trim_start();
    let extension = &*extension(name);
    let is_markup = ["<?xml", "<!doctype", "<html", "<table", "<bundle"]
        .iter()
        .any(|tag| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)));

    if start.is_empty() && head.len() < super::HEAD_BYTES {
        Err(FileError::Empty)
    } else if let Some(format) = options.format {
        Ok(format)
    } else if is_binary(head) {
        Err(FileError::Unsupported {
            what: "not text",
            remedy: "save it as UTF-8 text, CSV or .xlsx",
        })
    } else if is_markup {
        Err(FileError::Unsupported {
            what: "XML other than CDA, or a table in HTML",
            remedy: "export FHIR as JSON, save a table as .xlsx or CSV, or paste the text",
        })
    } else if json::opens(head) {
        Ok(Format::Json)
    } else if head.split(['\r', '\n']).take(20).any(hl7::is_header) || extension == "hl7" {
        Ok(Format::Hl7)
    } else if matches!(extension, "json" | "jsonl" | "ndjson") {
        Ok(Format::Json)
    } else if matches!(extension, "csv" | "tsv" | "tab" | "psv")
        || extension.is_empty() && !options.columns.is_empty()
        || delimited::looks_like_table(head, options)
    {
        Ok(Format::Table)
    } else {
        Ok(Format::Text)
    }
}
