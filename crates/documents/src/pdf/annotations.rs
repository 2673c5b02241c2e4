//! Text that lies over the pages: comments, stamps and the values of form fields (12.5 and 12.7).

use std::collections::HashSet;

use hayro_syntax::object::{Array, Dict, Name, Object, Rect, Stream};
use hayro_syntax::page::Page;
use kurbo::Affine;

use super::content::Interpreter;
use super::fragments::Glyph;
use super::text;
use crate::draft::{Draft, Place};
use crate::limits::{Allowance, ELEMENTS, NESTING, UNPACKED_BYTES};
use crate::{Unread, html};

/// The size in points at which a field's value is taken to be written.
const FIELD_SIZE: f64 = 10.0;

/// How far up a field's parents its value is looked for.
const FIELD_DEPTH: usize = 16;

#[derive(Default)]
pub(super) struct Annotations {
    comments: Vec<String>,
    /// Comments that are given only in XHTML.
    rich_comments: Vec<String>,
    /// The values that have been put on a page.
    placed: HashSet<String>,
}

impl Annotations {
    pub fn draw<'a>(
        &mut self,
        page: &Page<'a>,
        interpreter: &mut Interpreter<'a>,
    ) -> Result<(), Unread> {
        for annotation in dictionaries(page.raw(), "Annots") {
            let words = |key| {
                annotation.get(key).as_ref().and_then(text).filter(|text| !text.trim().is_empty())
            };
            let (comment, rich_comment, value) =
                (words("Contents"), words("RC"), inherited_value(&annotation));
            let size = [&comment, &rich_comment, &value]
                .into_iter()
                .flatten()
                .map(String::len)
                .sum::<usize>();
            interpreter.unpacked.spend(size + annotation.data().len())?;
            let area = annotation.get::<Rect>("Rect").unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0));
            match (annotation.get::<Name>("Subtype").as_deref().unwrap_or_default(), value) {
                // A link's contents describe it, and a pop-up shows its parent's.
                (b"Link" | b"Popup", _) => continue,
                (b"FileAttachment", _) => interpreter.drawing.miss(Unread::Enclosed),
                (b"StrikeOut" | b"Redact", _) => interpreter.drawing.miss(Unread::Deleted),
                // The value is whole, where its appearance may be stale or cut off.
                (b"Widget", Some(value)) => {
                    place(&value, area, interpreter);
                    self.placed.insert(value);
                }
                (b"FreeText", _) if comment.is_some() => {}
                _ => draw_appearance(&annotation, area, page, interpreter)?,
            }
            match comment {
                Some(comment) => self.comments.push(comment),
                None => self.rich_comments.extend(rich_comment),
            }
        }
        Ok(())
    }

    /// Writes the comments, and the fields that no page shows.
    pub fn finish(mut self, catalogue: &Dict, draft: &mut Draft) -> Result<(), Unread> {
        let form: Dict = catalogue.get("AcroForm").unwrap_or_default();
        let mut fields: Vec<(Dict, usize)> =
            dictionaries(&form, "Fields").map(|field| (field, 0)).collect();
        let is_xfa_alone = form.contains_key("XFA")
            && (fields.is_empty() || catalogue.get("NeedsRendering") == Some(true));
        if is_xfa_alone || catalogue.get::<Dict>("Names").is_some_and(|names| has_files(&names)) {
            draft.miss(Unread::Enclosed);
        }
        fields.reverse();
        let (mut visits, mut bytes) = (Allowance(ELEMENTS), Allowance(UNPACKED_BYTES));
        while let Some((field, depth)) = fields.pop() {
            let own = value(&field);
            bytes.spend(field.data().len() + own.as_ref().map_or(0, String::len))?;
            self.comments.extend(own.filter(|value| self.placed.insert(value.clone())));
            for kid in dictionaries(&field, "Kids") {
                visits.spend(if depth < NESTING { 1 } else { usize::MAX })?;
                fields.push((kid, depth + 1));
            }
        }
        self.comments.iter().for_each(|comment| draft.put(Place::Aside, comment));
        let body = std::mem::replace(&mut draft.place, Place::Aside);
        self.rich_comments.iter().try_for_each(|comment| html::write(comment.as_bytes(), draft))?;
        draft.place = body;
        Ok(())
    }
}

fn dictionaries<'a>(parent: &Dict<'a>, key: &str) -> std::vec::IntoIter<Dict<'a>> {
    parent.get::<Array>(key).map_or(Vec::new(), |array| array.filter_iter().collect()).into_iter()
}

fn has_files(names: &Dict) -> bool {
    let tree: Dict = names.get("EmbeddedFiles").unwrap_or_default();
    ["Names", "Kids"]
        .iter()
        .any(|key| tree.get::<Array>(key).is_some_and(|all| all.raw_iter().next().is_some()))
}

/// The text of a field, or the entries that are chosen in it.
fn value(field: &Dict) -> Option<String> {
    let value = match field.get("V")? {
        Object::Array(chosen) => chosen
            .iter()
            .filter_map(|entry| text(&entry))
            .take(NESTING)
            .collect::<Vec<_>>()
            .join("\n"),
        value => text(&value)?,
    };
    Some(value).filter(|value| !value.trim().is_empty())
}

fn inherited_value(widget: &Dict) -> Option<String> {
    let fields = std::iter::successors(Some(widget.clone()), |field| field.get("Parent"));
    fields.take(FIELD_DEPTH).find_map(|field| value(&field))
}

/// Puts a value at the top of its box, so that it follows its label.
fn place(value: &str, area: Rect, interpreter: &mut Interpreter) {
    let is_one_line = area.height() < 3.0 * FIELD_SIZE;
    let baseline = if is_one_line { area.y0 + area.height() / 3.0 } else { area.y1 - FIELD_SIZE };
    interpreter.drawing.fragments.add_field(Glyph {
        letters: Some(value.into()),
        place: Affine::translate((area.x0, baseline)),
        size: FIELD_SIZE,
        width: FIELD_SIZE,
        is_invisible: false,
    });
}

fn draw_appearance<'a>(
    annotation: &Dict<'a>,
    area: Rect,
    page: &Page<'a>,
    interpreter: &mut Interpreter<'a>,
) -> Result<(), Unread> {
    let form = match annotation.get::<Dict>("AP").and_then(|appearances| appearances.get("N")) {
        Some(Object::Dict(states)) => {
            annotation.get::<Name>("AS").and_then(|state| states.get::<Stream>(state))
        }
        normal => normal.and_then(Object::into_stream),
    };
    let Some(form) = form else { return Ok(()) };
    // The form's box is fitted to the annotation's (12.5.5).
    let bounds = form.dict().get::<Rect>("BBox").unwrap_or(area);
    let placement = Affine::translate((area.x0, area.y0))
        * Affine::scale_non_uniform(area.width() / bounds.width(), area.height() / bounds.height())
        * Affine::translate((-bounds.x0, -bounds.y0));
    interpreter.draw_form(&form, placement, page.resources())
}
