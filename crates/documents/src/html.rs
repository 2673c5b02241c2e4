//! HTML, as a browser shows it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::draft::{Draft, LARGE_PICTURE, Place};
use crate::{Unread, charset};

/// The elements that end a line (HTML, "Rendering").
const BLOCKS: &str = "address article aside blockquote body br caption center dd details dialog dir div \
    dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing \
    main menu nav ol option p plaintext pre search section summary textarea ul xmp";

/// The elements that have no end tag.
const VOID: &str = "area base br col embed hr img input link meta source track wbr";

/// The elements whose end tag may be left out. Where they end is unsure, so they hide nothing.
const OPEN_ENDED: &str = "body dd dt html li option p tbody td tfoot th thead tr";

/// Attributes that often have no value.
const SWITCHES: &str =
    "alt async checked class defer disabled id readonly required selected style title value";

/// The bytes of a picture written into its address, past which it is no logo.
const LARGE_ADDRESS: usize = 50_000;

const SQUARE_POINTS_PER_PIXEL: f64 = 0.75 * 0.75;

/// An element whose content is left out.
struct Omitted {
    name: String,
    /// How many elements of that name are open, itself included.
    open: usize,
}

pub(crate) fn write(bytes: &[u8], draft: &mut Draft) -> Result<(), Unread> {
    // Stored reviews know a report by its text, in which this has always been a plain space.
    let source = charset::decode(bytes).replace("&nbsp;", " ");
    let keeps_line_ends = keeps_line_ends(&source);
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (shown, mut omitted) = (draft.place, None::<Omitted>);
    for Ok(token) in Tokenizer::new_with_emitter(&close_empty_elements(source), emitter) {
        match token {
            Token::String(text) if keeps_line_ends => {
                draft.push_lines(&String::from_utf8_lossy(&text))
            }
            Token::String(text) => draft.push_words(&String::from_utf8_lossy(&text)),
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                if name == "iframe" {
                    draft.miss(Unread::Enclosed);
                }
                if is_prose(&tag) {
                    draft.miss(Unread::Damaged);
                }
                let is_empty = tag.self_closing || is_in(VOID, &name);
                match (&mut omitted, omission(&name, &tag)) {
                    (Some(omitted), _) => {
                        omitted.open += usize::from(omitted.name == name && !is_empty)
                    }
                    (None, Some(_)) if is_empty => continue,
                    (None, Some(place)) => {
                        omitted = Some(Omitted { name: name.to_string(), open: 1 });
                        draft.place = shown.within(place);
                    }
                    (None, None) => write_content(&name, &tag, draft),
                }
                separate(&name, draft);
            }
            Token::EndTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                separate(&name, draft);
                if let Some(element) = omitted.as_mut().filter(|element| element.name == name) {
                    element.open -= 1;
                    if element.open == 0 {
                        (omitted, draft.place) = (None, shown);
                    }
                }
            }
            // XHTML's character data, which HTML takes for a comment.
            Token::Comment(comment) if comment.starts_with(b"[CDATA[") => {
                draft.miss(Unread::Hidden)
            }
            Token::Error(error) if error.as_str().starts_with("eof-in-") => {
                draft.miss(Unread::Damaged)
            }
            _ => {}
        }
    }
    if omitted.is_some() {
        draft.miss(Unread::Damaged);
    }
    draft.place = shown;
    Ok(())
}

/// Whether the source's line ends may be its author's. Much HTML is plain text with a few tags, and a
/// wrap is easier to undo later than a lost line end. Only a whole page of paragraphs is sure to have none.
fn keeps_line_ends(source: &str) -> bool {
    let source = source.to_ascii_lowercase();
    let is_page = source.contains("<body") && source.matches("</p>").count() > 2;
    !is_page || ["<pre", "<textarea", "white-space"].iter().any(|mark| source.contains(mark))
}

/// XHTML's `<title/>` is whole, but an HTML parser would take all that follows for the title.
fn close_empty_elements(source: String) -> String {
    if !source.contains("/>") {
        return source;
    }
    let is_empty_raw = |piece: &str| {
        let tag = piece.rsplit_once('<').map_or("", |(_, tag)| tag);
        let name = tag.split([' ', '/']).next().unwrap_or_default();
        tag.ends_with("/>") && is_in("title script style textarea", name)
    };
    let cut =
        |piece| if is_empty_raw(piece) { &piece[..piece.rfind('<').unwrap_or(0)] } else { piece };
    source.split_inclusive('>').map(cut).collect()
}

/// Whether a tag is really text after a bare sign, as in "<six mm. A mass…", which a browser drops too.
fn is_prose(tag: &StartTag<()>) -> bool {
    let is_word =
        |name: &[u8]| !name.contains(&b'-') && !is_in(SWITCHES, &String::from_utf8_lossy(name));
    let words = tag.attributes.iter().filter(|(name, value)| value.is_empty() && is_word(name));
    words.count() > 2
        || tag.name.contains(&b'<')
        || tag.attributes.keys().any(|name| name.contains(&b'<'))
}

fn is_in(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
}

fn separate(name: &str, draft: &mut Draft) {
    match name {
        "td" | "th" => draft.end_cell(),
        "table" | "tr" => draft.start_row(),
        _ if is_in(BLOCKS, name) => draft.end_line(),
        _ => {}
    }
}

/// Where an element's content goes, if not into the text.
fn omission(name: &str, tag: &StartTag<()>) -> Option<Place> {
    let style = attribute(tag, "style").unwrap_or_default().to_ascii_lowercase().replace(' ', "");
    let is_hidden = attribute(tag, "hidden").is_some()
        || style.contains("display:none")
        || style.contains("visibility:hidden");
    match name {
        // Word's pages keep their settings in `xml`.
        "script" | "style" | "title" | "template" | "noscript" | "iframe" | "xml" => {
            Some(Place::Nowhere)
        }
        _ if is_in(OPEN_ENDED, name) => None,
        "del" | "s" | "strike" => Some(Place::Deleted),
        _ if style.contains("line-through") => Some(Place::Deleted),
        _ => is_hidden.then_some(Place::Hidden),
    }
}

/// Writes what an element shows through its attributes.
fn write_content(name: &str, tag: &StartTag<()>, draft: &mut Draft) {
    match name {
        "input" if attribute(tag, "type").is_none_or(|kind| kind.eq_ignore_ascii_case("text")) => {
            draft.push(&format!(" {} ", attribute(tag, "value").unwrap_or_default()));
        }
        "sup" => draft.raise(),
        "img" => {
            let pixels = |side| attribute(tag, side)?.trim_end_matches("px").parse::<f64>().ok();
            let is_large =
                attribute(tag, "src").is_some_and(|address| address.len() > LARGE_ADDRESS);
            draft.picture(match (pixels("width"), pixels("height")) {
                (Some(width), Some(height)) => width * height * SQUARE_POINTS_PER_PIXEL,
                _ if is_large => LARGE_PICTURE,
                _ => 0.0,
            });
        }
        "embed" | "object" | "frame" => draft.miss(Unread::Enclosed),
        _ => {}
    }
}
