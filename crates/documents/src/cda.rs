//! HL7's Clinical Document Architecture, release 2: a header, and sections of narrative or one
//! enclosed document.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::draft::{Draft, Place};
use crate::xml::{Element, Node};
use crate::{Header, Kind, Unread, charset, write_enclosed};

/// The bytes of a section's narrative that are searched for each of its entries.
const SEARCHED_BYTES: usize = 32 << 10;

/// The United States' social security numbers, which no hospital files its studies under.
const SOCIAL_SECURITY: &str = "2.16.840.1.113883.4.1";

pub(crate) fn write(bytes: &[u8], draft: &mut Draft) -> Result<(), Unread> {
    let root = Element::parse(bytes)?;
    draft.header = header(&root);
    write_title(&root, draft);
    root.children()
        .filter(|child| child.name == "component")
        .for_each(|body| write_body(body, draft));
    Ok(())
}

fn header(root: &Element) -> Header {
    let value = |path, name| root.at(path)?.attribute(name).map(str::to_owned);
    let ids = root.at("recordTarget/patientRole").into_iter().flat_map(Element::children);
    let id = ids
        .filter(|id| id.name == "id" && id.attribute("nullFlavor").is_none())
        .min_by_key(|id| id.attribute("root") == Some(SOCIAL_SECURITY));
    let part = |name| id?.attribute(name).map(str::to_owned);
    // The document's own `effectiveTime` is when it was written.
    let times = [
        "documentationOf/serviceEvent/effectiveTime",
        "documentationOf/serviceEvent/effectiveTime/low",
        "componentOf/encompassingEncounter/effectiveTime",
    ];
    Header {
        // With no extension, the root is the whole id.
        patient: part("extension").or(part("root")),
        authority: part("extension").and(part("root").or(part("assigningAuthorityName"))),
        time: times.into_iter().find_map(|path| value(path, "value")),
        exam: value("documentationOf/serviceEvent/code", "displayName"),
    }
}

fn write_title(element: &Element, draft: &mut Draft) {
    let title = element.at("title").map(Element::text).filter(|title| !title.trim().is_empty());
    let coded = || Some(element.at("code")?.attribute("displayName")?.to_owned());
    if let Some(title) = title.or_else(coded) {
        draft.start_row();
        draft.end_paragraph();
        draft.put(draft.place, &title);
    }
}

fn write_body(element: &Element, draft: &mut Draft) {
    match element.name.as_str() {
        "nonXMLBody" => element.at("text").into_iter().for_each(|text| write_data(text, draft)),
        "section" => {
            write_title(element, draft);
            let mut narrative = String::new();
            for child in element.children() {
                match child.name.as_str() {
                    "text" => write_narrative(child, &mut narrative, draft),
                    "entry" => write_entry(
                        child,
                        &narrative[..narrative.floor_char_boundary(SEARCHED_BYTES)],
                        draft,
                    ),
                    _ => write_body(child, draft),
                }
            }
        }
        _ => element.children().for_each(|child| write_body(child, draft)),
    }
}

/// Writes a narrative block (4.3.5), and adds its words to `words`.
fn write_narrative(element: &Element, words: &mut String, draft: &mut Draft) {
    let outer = draft.place;
    let separate = |draft: &mut Draft| match element.name.as_str() {
        "td" | "th" => draft.end_cell(),
        "tr" => draft.start_row(),
        "content" | "sub" | "sup" | "linkHtml" => {}
        _ => draft.end_line(),
    };
    if element.name == "footnote" {
        draft.place = outer.within(Place::Aside);
    } else if element.attribute("revised") == Some("delete") {
        draft.place = outer.within(Place::Deleted);
    }
    separate(draft);
    for node in &element.content {
        match node {
            Node::Element(child) => write_narrative(child, words, draft),
            Node::Text(text) => {
                words.push_str(text);
                draft.push_lines(text);
            }
        }
    }
    separate(draft);
    draft.place = outer;
}

/// Entries mostly restate the narrative. Their prose is written where they do not, and their codes
/// where there is no narrative.
fn write_entry(element: &Element, narrative: &str, draft: &mut Draft) {
    if element.name == "observationMedia" {
        return draft.miss(Unread::Image);
    } else if element.attribute("representation") == Some("B64") {
        return write_data(element, draft);
    }
    let text = element.text();
    if !narrative.contains(text.trim())
        && matches!(&*element.name, "text" | "originalText" | "value")
    {
        draft.put(draft.place, &text);
    }
    let code = element.at("value").and_then(|value| value.attribute("displayName"));
    if let Some(code) = code.filter(|_| narrative.trim().is_empty()) {
        let negation = if element.attribute("negationInd") == Some("true") { "No " } else { "" };
        draft.put(draft.place, &format!("{negation}{code}"));
    }
    element.children().for_each(|child| write_entry(child, narrative, draft));
}

/// Writes encapsulated data: text, a document in base64, or only the address of one.
fn write_data(data: &Element, draft: &mut Draft) {
    let text = data.text();
    let media_type = data.attribute("mediaType").unwrap_or("text/plain");
    let bytes = if data.attribute("representation") == Some("B64") {
        let base64: String = text.split_ascii_whitespace().collect();
        match STANDARD_NO_PAD.decode(base64.trim_end_matches('=')) {
            Ok(bytes) => bytes,
            Err(_) => return draft.miss(Unread::Damaged),
        }
    } else {
        text.into_bytes()
    };
    if bytes.trim_ascii().is_empty() || data.attribute("compression").is_some() {
        draft.miss(Unread::Enclosed);
    } else if media_type.starts_with("image/") {
        draft.miss(Unread::Image);
    } else if media_type.starts_with("text/plain") && Kind::of(&bytes).is_none() {
        draft.put(draft.place, &charset::decode(&bytes));
    } else {
        write_enclosed(&bytes, draft);
    }
}
