//! Tells HTML from text that only has a "<" in it.

pub(crate) use radsift_documents::html::to_text;

/// Whether a text breaks its lines with tags.
pub(crate) fn is_html(text: &str) -> bool {
    let is_break = |rest: &[u8]| {
        let opens = |tag: &&str| {
            rest.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
        };
        ["<br>", "<br/>", "<br />", "</p>", "</div>"].iter().any(opens)
    };
    memchr::memchr_iter(b'<', text.as_bytes()).any(|at| is_break(&text.as_bytes()[at..]))
}
