//! The text in an order's OBX, NTE and other segments.
//!
//! Numbers, times and names in OBX-5, a link to the images, the request in OBR and notes on the
//! patient are not the report. A section that OBX-3 marks gets a heading.

use super::syntax::Segment;
use crate::prose::{self, is_prose, observes};
use crate::readers::attachment::{self, Document};
use crate::readers::{encoded, kinds};
use crate::record::parts::{Change, Kind, Part};
use crate::record::{Body, filled};
use crate::{ColumnRole, Unread};

/// The value types of table 0125 that hold numbers, times, names and ids. Any other is read as text.
const NOT_TEXT: &str =
    "NM SN NA MA NR MO CP DT DTM TM TS DR ID IS EI HD CX CK CN PN TN AD XAD XCN XON XPN XTN RP";

/// A part for each segment that may hold report text.
pub(super) fn parts(results: &[&Segment]) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    let mut owner = None;
    let has_results = results.iter().any(|segment| segment.name() == "OBX");
    let is_run = |a: &&Segment, b: &&Segment| {
        a.name() == "OBX"
            && b.name() == "OBX"
            && (2..=3).all(|field| a.field(field) == b.field(field))
            && result_status(a) == result_status(b)
    };
    for run in results.chunk_by(is_run) {
        let first = run[0];
        if first.name() != "OBX" {
            parts.extend(note(first, owner, has_results && owner.is_none()));
            continue;
        }
        owner = run.last().copied();
        let role = section(first);
        match first.field(2).trim() {
            "ED" => parts.extend(encapsulated(run, role)),
            "CE" | "CWE" | "CNE" | "CF" => {
                parts.extend(run.iter().filter_map(|segment| coded(segment, role)))
            }
            // Even so it must be known that only this one is deleted.
            kind if NOT_TEXT.split(' ').any(|known| known == kind) => parts
                .extend(is_struck_out(first).then(|| part(first, Kind::Line, role, String::new()))),
            _ => parts.extend(lines(run, role)),
        }
    }
    parts
}

fn part(observation: &Segment, kind: Kind, role: ColumnRole, text: String) -> Part {
    let code = observation.component(3, 1);
    let code = if code.is_empty() { observation.field(3) } else { code };
    let change = match result_status(observation) {
        "W" => Some(Change::Disowns),
        "D" | "X" => Some(Change::Deletes),
        "C" | "A" => Some(Change::Corrects),
        _ => None,
    };
    Part {
        name: (code.to_owned(), observation.field(4).trim().to_owned()),
        number: observation.field(1).trim().parse().unwrap_or(0),
        kind,
        role,
        text,
        unread: Vec::new(),
        change,
    }
}

fn document(observation: &Segment, role: ColumnRole, document: Document) -> Part {
    let unread = Unread::all("an attachment", &document).collect();
    Part { unread, ..part(observation, Kind::Document, role, document.text) }
}

pub(super) fn value(observation: &Segment) -> String {
    observation.text(5, 5 + raw_separators(observation))
}

/// Text, which may be the lines of RTF or HTML, or have been cut at a fixed length.
fn lines(run: &[&Segment], role: ColumnRole) -> Vec<Part> {
    let values: Vec<String> = run.iter().map(|segment| value(segment)).collect();
    let pieces: Vec<&str> = values.iter().map(String::as_str).collect();
    let leading = &run[..run.len() - 1];
    let is_cut = |width: &dyn Fn(usize) -> usize| {
        width(0) >= 64 && (0..leading.len()).all(|at| width(at) == width(0))
    };
    let is_markup = pieces[0].trim_start().starts_with(['{', '<']);
    let is_chunked = is_markup
        && !pieces[0].ends_with("\\par")
        && (is_cut(&|at| pieces[at].len()) || is_cut(&|at| run[at].field(5).len()));
    if let Some(read) = attachment::inline(&pieces.join(if is_chunked { "" } else { "\n" })) {
        return vec![document(run[0], role, read)];
    }
    let cuts = prose::cuts(&pieces);
    let mut parts: Vec<Part> = Vec::new();
    for (at, (segment, text)) in run.iter().zip(values).enumerate() {
        match parts.last_mut().filter(|_| cuts.binary_search(&at).is_ok()) {
            Some(before) => before.text.push_str(&text),
            None => parts.push(part(segment, Kind::Line, role, text)),
        }
    }
    parts
}

/// The words of a coded value. Dictated words may come as one that has no code.
fn coded(observation: &Segment, role: ColumnRole) -> Option<Part> {
    let [texts, originals, alternates] = [2, 9, 5].map(|number| observation.components(5, number));
    let words = (texts.zip(originals).zip(alternates).zip(observation.components(5, 1))).flat_map(
        |(((text, original), alternate), code)| {
            let code = Some(code).filter(|code| code.contains(' ')).unwrap_or_default();
            let named = [text, alternate, code].into_iter().find(|words| !words.is_empty());
            named.into_iter().chain(Some(original).filter(|own| !own.is_empty() && *own != text))
        },
    );
    let text = words.map(|words| observation.unescape(words)).collect::<Vec<_>>().join("\n");
    let has_code = !observation.component(5, 1).is_empty();
    if text.is_empty() && !is_struck_out(observation) {
        let unread = vec![Unread::new("a coded result", "it has no words")];
        let is_result =
            matches!(role, ColumnRole::Findings | ColumnRole::Impression | ColumnRole::Addendum);
        return (is_result && has_code)
            .then(|| Part { unread, ..part(observation, Kind::Coded, role, text) });
    }
    let name = filled(&observation.unescape(observation.component(3, 2)))
        .filter(|_| role == ColumnRole::Text);
    let kind = if has_code || role == ColumnRole::Text { Kind::Coded } else { Kind::Line };
    Some(part(observation, kind, role, name.map_or(text.clone(), |name| format!("{name}: {text}"))))
}

/// ED values, each of source, type, subtype, encoding and data. A document may be cut over
/// repetitions or segments, so those of one type are joined up to where another document begins.
fn encapsulated(run: &[&Segment], role: ColumnRole) -> Vec<Part> {
    let mut documents: Vec<(&Segment, String, String, String)> = Vec::new();
    for &segment in run {
        for value in segment.repetitions(5) {
            let mut components = segment.split_components(value, 5);
            let [source, kind, subtype, encoding, data] =
                [(); 5].map(|()| components.next().unwrap_or_default());
            let (media_type, encoding) =
                (format!("{kind}/{subtype}"), encoding.trim().to_ascii_lowercase());
            // A further piece may be bare data, and a raw tilde in text starts no value.
            let is_bare = source == value;
            let data = segment.unescape(if is_bare { source } else { data });
            match documents.last_mut() {
                Some((.., own, text)) if is_bare => {
                    text.extend([if own == "a" { "\n" } else { "" }, &data])
                }
                Some((_, own_type, own, text))
                    if (&*own_type, &*own) == (&media_type, &encoding)
                        && continues(&encoding, text, &data) =>
                {
                    text.extend([if encoding == "a" { "\n" } else { "" }, &data])
                }
                _ if data.trim().is_empty() && !is_prose(value) => {}
                _ if data.trim().is_empty() => {
                    documents.push((segment, String::new(), "a".into(), segment.unescape(value)))
                }
                _ => documents.push((segment, media_type, encoding, data)),
            }
        }
    }
    let read = |(segment, media_type, encoding, data): (&Segment, String, String, String)| {
        let media_type = media_type.trim_matches('/');
        let bytes = match &*encoding {
            "hex" => encoded::hex(&data),
            "a" => Some(data.into_bytes()),
            "" if is_prose(&data) => Some(data.into_bytes()),
            _ => encoded::base64(&data),
        };
        let unread = vec![Unread::new("an attachment", encoded::DAMAGED)];
        bytes.map_or_else(
            || Part { unread, ..part(segment, Kind::Document, role, String::new()) },
            |bytes| document(segment, role, attachment::read(&bytes, media_type)),
        )
    };
    if documents.is_empty() && is_struck_out(run[0]) {
        return vec![part(run[0], Kind::Document, role, String::new())];
    }
    documents.into_iter().map(read).collect()
}

/// Whether encoded data is the next piece of the document so far, and not one of its own.
fn continues(encoding: &str, so_far: &str, next: &str) -> bool {
    const SIGNATURES: [&[u8]; 7] =
        [b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"<?xml", b"<html", b"<!DOC", b"\xff\xfe"];
    let decode = |text: &str| match encoding {
        "hex" => encoded::hex(text),
        "a" => Some(text.as_bytes().to_vec()),
        _ => encoded::base64(text),
    };
    let start = decode(next.get(..12).unwrap_or(next)).unwrap_or_default();
    // A whole sentence and then a capital are two texts, which must not run together.
    let end = so_far.trim_end().len().is_multiple_of(4).then(|| so_far.trim_end());
    let end =
        end.and_then(|text| decode(text.get(text.len().saturating_sub(4)..)?)).unwrap_or_default();
    let is_plain = so_far
        .get(..12)
        .and_then(decode)
        .is_some_and(|own| own.is_ascii() && !SIGNATURES.iter().any(|mark| own.starts_with(mark)));
    let is_new_text = encoding != "a"
        && is_plain
        && end.ends_with(b".")
        && start.first().is_some_and(u8::is_ascii_uppercase);
    !is_new_text && !SIGNATURES.iter().any(|mark| start.starts_with(mark))
}

/// An NTE or DSP segment, or the sentences in a segment of the site's own.
fn note(segment: &Segment, owner: Option<&Segment>, leads_results: bool) -> Option<Part> {
    let text = match segment.name() {
        "NTE" => segment.text(
            3,
            if segment.field(4).contains(' ') && !segment.field(4).contains('^') {
                segment.field_count()
            } else {
                3
            },
        ),
        "DSP" => segment.text(3, 3),
        _ => {
            let fields = (1..=segment.field_count()).map(|field| segment.text(field, field));
            filled(&fields.filter(|text| is_prose(text)).collect::<Vec<_>>().join("\n"))?
        }
    };
    // What the placer of the order wrote (table 0105) is the request.
    let is_request = segment.name() == "NTE" && segment.field(2).trim() == "P" && leads_results;
    let role = match kinds::section(segment.all_components(4)) {
        _ if segment.name() != "NTE" => ColumnRole::Text,
        ColumnRole::Text if is_request => ColumnRole::Indication,
        role => role,
    };
    let (text, unread) = match attachment::inline(&text) {
        Some(read) => (read.text.clone(), Unread::all("a note", &read).collect()),
        None => (text, Vec::new()),
    };
    let name =
        owner.map(|owner| part(owner, Kind::Note, role, String::new()).name).unwrap_or_default();
    Some(Part { name, number: 0, kind: Kind::Note, role, text, unread, change: None })
}

/// A link is never followed. One to a viewer of the images is no part of the report; one to a
/// document is, and so is any beside a text that reports nothing.
pub(super) fn check_links(results: &[&Segment], body: &mut Body) {
    let is_link = |segment: &&&Segment| {
        segment.name() == "OBX" && segment.field(2).trim() == "RP" && !is_struck_out(segment)
    };
    let mut links =
        results.iter().filter(is_link).filter(|link| !link.field(5).is_empty()).peekable();
    let is_document = |link: &&Segment| {
        let named = [link.field(3), link.field(5)].concat().to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| named.contains(word));
        has(&["pdf", "rtf", ".doc", "text", "addend"])
            || has(&["report", "document"]) && !has(&["image", "dicom", "pacs", "view"])
    };
    if links.peek().is_some() && (links.any(is_document) || !observes(&body.text)) {
        body.unread("a linked document", "links are never followed");
    }
}

/// How many raw field separators the text in OBX-5 holds, as shown by how far they push the status
/// along.
fn raw_separators(observation: &Segment) -> usize {
    let is_status = |field| matches!(observation.field(field).as_bytes(), [b'A'..=b'Z']);
    let filled = (6..=observation.field_count())
        .take_while(|&field| !observation.field(field).is_empty())
        .count();
    // A table drawn with bars has empty cells too.
    let worded =
        (6..=observation.field_count().min(200)).rfind(|&field| is_prose(observation.field(field)));
    let beyond =
        worded.filter(|&field| !is_status(11) && field > 5 + filled).map(|field| field - 5);
    (0..=filled).find(|&shift| is_status(11 + shift)).or(beyond).unwrap_or(filled)
}

pub(super) fn result_status<'a>(observation: &Segment<'a>) -> &'a str {
    observation.field(11 + raw_separators(observation)).trim()
}

/// Deleted, posted for the wrong patient, or never obtained.
pub(super) fn is_struck_out(segment: &Segment) -> bool {
    segment.name() == "OBX" && matches!(result_status(segment), "D" | "W" | "X")
}

pub(super) fn section(observation: &Segment) -> ColumnRole {
    kinds::section(observation.all_components(3).take(8))
}
