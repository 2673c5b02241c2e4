//! Tells a file's kind from its first bytes. The name counts only where they leave a doubt.

use super::{delimited, hl7, json};
use crate::{FileError, Format, Options};

pub(super) const GZIP: &[u8] = b"\x1f\x8b";

/// Signatures of documents and pictures, each with its offset.
const DOCUMENTS: &[(usize, &[u8], &str)] = &[
    (0, b"%PDF-", "a PDF"),
    (0, b"{\\rtf", "an RTF document"),
    (0, b"\x89PNG", "an image"),
    (0, b"\xff\xd8\xff", "an image"),
    (0, b"GIF8", "an image"),
    (0, b"II*\0", "an image"),
    (0, b"MM\0*", "an image"),
    (8, b"WEBP", "an image"),
    (4, b"ftyp", "an image"),
    (128, b"DICM", "a DICOM file"),
];

#[derive(PartialEq)]
pub(super) enum Container {
    Zip,
    None,
}

pub(super) fn container(head: &[u8]) -> Result<Container, FileError> {
    let has = |at: usize, signature: &[u8]| {
        head.get(at..).is_some_and(|rest| rest.starts_with(signature))
    };
    if let Some((_, _, what)) = DOCUMENTS.iter().find(|(at, signature, _)| has(*at, signature)) {
        Err(FileError::PasteTheText(what))
    } else if has(0, b"\xd0\xcf\x11\xe0") {
        Err(FileError::Unsupported {
            what: "an old or password-protected Office file",
            remedy: "save a workbook as .xlsx or CSV with no password; from a Word document, paste the text",
        })
    } else {
        Ok(if has(0, b"PK\x03\x04") { Container::Zip } else { Container::None })
    }
}

pub(super) fn format(head: &str, name: &str, options: &Options) -> Result<Format, FileError> {
    let start = head.trim_start();
    let name = name.to_ascii_lowercase();
    let extension =
        name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
    let unprintable =
        head.chars().filter(|&c| c == '\u{fffd}' || (c.is_control() && !c.is_whitespace())).count();
    let is_markup = ["<?xml", "<!doctype", "<html", "<bundle", "<clinicaldocument"]
        .iter()
        .any(|tag| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)));

    if start.is_empty() && head.len() < super::HEAD_BYTES {
        Err(FileError::Empty)
    } else if let Some(format) = options.format {
        Ok(format)
    } else if unprintable > 8 + head.len() / 20 {
        Err(FileError::Unsupported {
            what: "not text",
            remedy: "save it as UTF-8 text, CSV or .xlsx",
        })
    } else if is_markup {
        Err(FileError::Unsupported {
            what: "XML or HTML",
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
