//! HTML within a record, and how it is told from text that only has a "<" in it.

use radsift_documents::{Document, Kind};

const BREAKS: [&str; 8] = ["<br>", "<br/>", "<br ", "</p>", "</div>", "</li>", "</tr>", "</pre>"];

/// Whether a text breaks its lines with tags.
pub(crate) fn is_html(text: &str) -> bool {
    let is_break = |rest: &[u8]| {
        let opens = |tag: &&str| {
            rest.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
        };
        BREAKS.iter().any(opens)
    };
    memchr::memchr_iter(b'<', text.as_bytes()).any(|at| is_break(&text.as_bytes()[at..]))
}

/// Reads the HTML within a record.
pub(super) fn read(html: &str) -> Document {
    let document = super::isolate::read(Kind::Html, html.as_bytes());
    // Stored reviews know a report by its text, in which two spaces have always parted cells.
    Document { text: document.text.replace('\t', "  "), ..document }
}
