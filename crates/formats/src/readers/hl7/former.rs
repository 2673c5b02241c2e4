//! The texts that release 0.1.0 may have made of an order, under which reviews were stored.

use super::observation::{is_struck_out, value};
use super::syntax::Segment;
use crate::ColumnRole;
use crate::readers::{attachment, former_html};
use crate::record::parts::{Kind, Part};
use crate::record::{Body, push_line};

/// The only sections that it knew in OBX-3, by these codes or by their names.
const SECTIONS: [(ColumnRole, [&str; 2]); 5] = [
    (ColumnRole::Impression, ["IMP", "19005-8"]),
    (ColumnRole::Addendum, ["ADT", "55107-7"]),
    (ColumnRole::Recommendation, ["REC", "18783-1"]),
    (ColumnRole::Findings, ["18782-3", "59776-5"]),
    (ColumnRole::Indication, ["18785-6", "11329-0"]),
];

/// It took the lines or else the attachments, with the notes or without. `text` is left out.
pub(super) fn texts(results: &[&Segment], parts: &[Part], text: &str) -> Vec<String> {
    if parts.len() == results.len()
        && parts.iter().all(|part| (part.kind, part.role) == (Kind::Line, ColumnRole::Text))
    {
        return Vec::new();
    }
    let (mut lines, mut notes, mut attached) = (Body::default(), String::new(), String::new());
    for segment in results.iter().filter(|segment| !is_struck_out(segment)) {
        let is_named = |(role, codes): &&(ColumnRole, [&str; 2])| {
            segment
                .all_components(3)
                .any(|code| codes.contains(&code) || code.eq_ignore_ascii_case(role.name()))
        };
        let role = SECTIONS.iter().find(is_named).map_or(ColumnRole::Text, |found| found.0);
        match (segment.name(), segment.field(2).trim()) {
            ("NTE", _) => push_line(&mut notes, &segment.text(3, 3)),
            ("OBX", "TX" | "FT" | "ST" | "") => lines.line(role, &value(segment)),
            ("OBX", "CE" | "CWE")
                if role != ColumnRole::Text && segment.component(5, 1).is_empty() =>
            {
                lines.line(role, &segment.unescape(segment.component(5, 2)))
            }
            ("OBX", "ED") => {
                encapsulated(segment).iter().for_each(|own| push_line(&mut attached, own))
            }
            _ => {}
        }
    }
    let mut texts = vec![lines.text, attached];
    for mut noted in texts.clone().into_iter().filter(|own| notes.len() > own.len()) {
        push_line(&mut noted, &notes);
        texts.push(noted);
    }
    let plain = |own: String| {
        if former_html::is_html(&own) { former_html::to_text(&own) } else { own.trim().to_owned() }
    };
    texts.into_iter().map(plain).filter(|own| !own.is_empty() && own != text).collect()
}

/// It read only the first repetition of an ED value.
fn encapsulated(observation: &Segment) -> Option<String> {
    let part = |number| observation.component(5, number);
    let data = observation.unescape(part(5));
    match part(4) {
        "A" => Some(data),
        _ => attachment::former_text(&data, &format!("{}/{}", part(2), part(3))),
    }
}
