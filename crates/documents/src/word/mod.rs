//! Word's `.docx` (ECMA-376 part 1).

mod package;

use std::collections::HashSet;

use self::package::{Link, Package};
use crate::draft::{Draft, Place};
use crate::xml::Element;
use crate::{Unread, write_enclosed};

const EMU_PER_POINT: f64 = 12_700.0;

pub(crate) fn write(bytes: &[u8], draft: &mut Draft) -> Result<(), Unread> {
    let mut package = Package::open(bytes)?;
    let links = package.links("")?;
    let main =
        &links.iter().find(|link| link.kind == "officeDocument").ok_or(Unread::Damaged)?.part;
    let links = package.links(main)?;
    let mut writer = Writer { package, links: &links, draft };
    writer.write_part(main, writer.draft.place)?;
    let mut seen = HashSet::new();
    for link in links.iter().filter(|link| seen.insert(&link.part)) {
        match link.kind.as_str() {
            "header" => writer.write_part(&link.part, Place::PageHeader)?,
            "footer" => writer.write_part(&link.part, Place::PageFooter)?,
            "footnotes" | "endnotes" | "comments" | "diagramData" | "chart" => {
                writer.write_part(&link.part, Place::Aside)?;
            }
            "oleObject" | "package" | "subDocument" | "control" => {
                writer.draft.miss(Unread::Enclosed)
            }
            _ => {}
        }
    }
    Ok(())
}

struct Writer<'a, 'b> {
    package: Package<'a>,
    /// Those of the main part.
    links: &'b [Link],
    draft: &'b mut Draft,
}

impl Writer<'_, '_> {
    fn write_part(&mut self, name: &str, place: Place) -> Result<(), Unread> {
        let root = Element::parse(&self.package.part(name)?)?;
        self.write_within(&root, place)
    }

    fn write_within(&mut self, element: &Element, place: Place) -> Result<(), Unread> {
        let outer = self.draft.place;
        self.draft.place = outer.within(place);
        self.write_children(element)?;
        self.draft.place = outer;
        Ok(())
    }

    fn write_children(&mut self, element: &Element) -> Result<(), Unread> {
        element.children().try_for_each(|child| self.write(child))
    }

    /// An unknown element is only a wrapper, so that no text within it is lost.
    fn write(&mut self, element: &Element) -> Result<(), Unread> {
        match element.name.as_str() {
            "t" | "delText" => self.draft.push(&element.text()),
            "tab" | "ptab" => self.draft.push("\t"),
            "br" | "cr" => self.draft.end_paragraph(),
            "noBreakHyphen" => self.draft.push("-"),
            "sym" => self.draft.push(&symbol(element).unwrap_or('•').to_string()),
            "p" => {
                let list = element.at("pPr/numPr/numId").and_then(|id| id.attribute("val"));
                if list.is_some_and(|id| id != "0") {
                    self.draft.push("- ");
                }
                self.write_children(element)?;
                self.draft.end_paragraph();
            }
            "r" if is_on(element, "rPr/strike") || is_on(element, "rPr/dstrike") => {
                self.write_within(element, Place::Deleted)?;
            }
            "r" if is_on(element, "rPr/vanish") => self.write_within(element, Place::Hidden)?,
            "r" if element.at("rPr/vertAlign").and_then(|align| align.attribute("val"))
                == Some("superscript") =>
            {
                if element.at("t").is_some() {
                    self.draft.raise();
                }
                self.write_children(element)?;
            }
            "del" => self.write_within(element, Place::Deleted)?,
            // Moved text is at its new place too, and `pPr` has tab stops named as tabs are.
            "moveFrom" | "pPr" | "rPr" => {}
            "tr" => {
                self.draft.start_row();
                self.write_children(element)?;
                self.draft.start_row();
            }
            "tc" => {
                self.write_children(element)?;
                self.draft.end_cell();
            }
            "txbxContent" | "txBody" if self.draft.place == Place::Body => {
                self.write_within(element, Place::Aside)?;
            }
            // The branches are the same content for newer and older programs.
            "AlternateContent" => {
                element.children().take(1).try_for_each(|first| self.write(first))?
            }
            "ddList" => self.draft.push(chosen(element).unwrap_or_default()),
            "checkBox" => {
                let state = if element.at("checked").is_some() { "checked" } else { "default" };
                self.draft.push(if is_on(element, state) { "☒" } else { "☐" });
            }
            "textpath" => {
                self.draft.put(Place::Aside, element.attribute("string").unwrap_or_default())
            }
            "altChunk" => {
                let link =
                    self.links.iter().find(|link| Some(&*link.id) == element.attribute("id"));
                write_enclosed(&self.package.part(&link.ok_or(Unread::Damaged)?.part)?, self.draft);
                self.draft.end_line();
            }
            _ => {
                if let Some(area) = picture_area(element) {
                    self.draft.picture(area);
                }
                self.write_children(element)?;
            }
        }
        Ok(())
    }
}

/// Whether a switch is present and not turned off (17.17.4).
fn is_on(element: &Element, path: &str) -> bool {
    element
        .at(path)
        .is_some_and(|switch| !matches!(switch.attribute("val"), Some("0" | "false" | "off")))
}

fn symbol(element: &Element) -> Option<char> {
    let code = u32::from_str_radix(element.attribute("char")?, 16).ok()?;
    char::from_u32(if code <= 0xff { 0xf000 + code } else { code })
}

/// The entry that a drop-down field shows.
fn chosen(list: &Element) -> Option<&str> {
    let index = list.at("result").and_then(|result| result.attribute("val")?.parse().ok());
    list.children()
        .filter(|entry| entry.name == "listEntry")
        .nth(index.unwrap_or(0))?
        .attribute("val")
}

/// The square points of a picture, in DrawingML or in the older VML.
fn picture_area(element: &Element) -> Option<f64> {
    match element.name.as_str() {
        "pic" => {
            let side = |name| element.at("spPr/xfrm/ext")?.attribute(name)?.parse::<f64>().ok();
            Some(side("cx").zip(side("cy")).map_or(0.0, |(x, y)| x * y / EMU_PER_POINT.powi(2)))
        }
        "shape" if element.at("imagedata").is_some() => {
            let side = |name| {
                let length = element
                    .attribute("style")?
                    .split(';')
                    .find_map(|rule| rule.trim().strip_prefix(name))?;
                let points = if length.ends_with("in") { 72.0 } else { 1.0 };
                Some(length.trim_end_matches(char::is_alphabetic).parse::<f64>().ok()? * points)
            };
            Some(side("width:").zip(side("height:")).map_or(0.0, |(x, y)| x * y))
        }
        _ => None,
    }
}
