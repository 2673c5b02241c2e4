//! The text that release 0.1.0 made of HTML. Reviews were stored under it, so it must never change.
//! It is only used for aliases, and never screened.

const BLOCKS: [&str; 13] =
    ["br", "p", "div", "li", "tr", "pre", "table", "h1", "h2", "h3", "h4", "h5", "h6"];

const ENTITIES: [(&str, char); 16] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", ' '),
    ("times", '×'),
    ("micro", 'µ'),
    ("ndash", '–'),
    ("mdash", '—'),
    ("le", '≤'),
    ("ge", '≥'),
    ("deg", '°'),
    ("plusmn", '±'),
    ("rsquo", '’'),
    ("bull", '•'),
];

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

/// Drops the tags, with a line break for each block, and decodes the entities.
pub(crate) fn to_text(html: &str) -> String {
    let (mut text, mut hidden) = (String::new(), false);
    let mut pieces = html.split('<');
    push_decoded(&mut text, pieces.next().unwrap_or_default());
    for piece in pieces {
        let is_tag =
            piece.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?'));
        let words = match piece.split_once('>').filter(|_| is_tag) {
            Some((tag, words)) => {
                let name =
                    tag.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next();
                match name.unwrap_or_default().to_ascii_lowercase().as_str() {
                    "style" | "script" | "title" => {
                        hidden = !tag.starts_with('/') && !tag.ends_with('/')
                    }
                    "td" | "th" => text.push(' '),
                    name if BLOCKS.contains(&name) => text.push('\n'),
                    _ => {}
                }
                words
            }
            // A bare sign, as in "< 6 mm".
            None => &format!("<{piece}"),
        };
        if !hidden {
            push_decoded(&mut text, words);
        }
    }
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn push_decoded(text: &mut String, words: &str) {
    let mut pieces = words.split('&');
    text.push_str(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (character, rest) = piece
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)))
            .unwrap_or(('&', piece));
        text.push(character);
        text.push_str(rest);
    }
}

fn entity(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        return ENTITIES.iter().find(|(known, _)| *known == name).map(|(_, character)| *character);
    };
    let code = number
        .strip_prefix(['x', 'X'])
        .map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
    char::from_u32(code.ok()?)
}
