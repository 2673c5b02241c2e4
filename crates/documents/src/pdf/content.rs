//! Follows a page's operators (8 and 9), as far as they place text and pictures.

use std::collections::HashMap;
use std::rc::Rc;

use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Dict, Name, Object, Stream};
use hayro_syntax::page::{Page, Resources};
use kurbo::{Affine, Rect};

use super::font::{Code, Font, WIDTH_UNIT};
use super::fragments::{Fragments, Glyph};
use super::{streams, text};
use crate::Unread;
use crate::limits::{Allowance, CHARACTERS, NESTING, UNPACKED_BYTES};

/// An operator of our own, put last. The library stops in silence at what it cannot parse.
const END: &str = "Ended";

/// What drawing a form or a picture counts for against the unpacked bytes, beside its own.
const DRAWING_BYTES: usize = 256;

/// What a font counts for, beside its maps.
const FONT_BYTES: usize = 4 << 10;

/// Forms within each other. Each takes far more stack than an element or a group does.
const FORM_DEPTH: usize = 32;

/// What one page shows.
#[derive(Default)]
pub(super) struct Drawing {
    pub fragments: Fragments,
    pub pictures: Vec<Rect>,
    pub curves: usize,
    pub unread: Vec<Unread>,
}

impl Drawing {
    pub fn miss(&mut self, unread: Unread) {
        if !self.unread.contains(&unread) {
            self.unread.push(unread);
        }
    }
}

/// The part of the graphics state that places text (9.3).
#[derive(Clone, Default)]
struct State {
    transform: Affine,
    font: Option<Rc<Font>>,
    size: f64,
    character_spacing: f64,
    word_spacing: f64,
    /// The horizontal scale, less 1.
    stretch: f64,
    leading: f64,
    rise: f64,
    is_invisible: bool,
}

pub(super) struct Interpreter<'a> {
    pub drawing: Drawing,
    pub unpacked: Allowance,
    characters: Allowance,
    /// By the bytes of their dictionaries.
    fonts: HashMap<&'a [u8], Rc<Font>>,
    state: State,
    /// The text matrix, and that of the line's start.
    text: Affine,
    line: Affine,
    /// The text that marked content gives in place of its glyphs (14.9.4). The first glyph takes it all.
    replacement: Option<String>,
    depth: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new() -> Self {
        Self {
            drawing: Drawing::default(),
            unpacked: Allowance(UNPACKED_BYTES),
            characters: Allowance(CHARACTERS),
            fonts: HashMap::new(),
            state: State::default(),
            text: Affine::IDENTITY,
            line: Affine::IDENTITY,
            replacement: None,
            depth: 0,
        }
    }

    pub fn draw_page(&mut self, page: &Page<'a>) -> Result<(), Unread> {
        let parts: Vec<Option<Stream>> = match page.raw().get("Contents") {
            Some(Object::Array(parts)) => parts.iter().map(Object::into_stream).collect(),
            Some(part) => vec![part.into_stream()],
            None => page.raw().get_ref("Contents").map(|_| None).into_iter().collect(),
        };
        let mut content = Vec::new();
        for part in parts {
            content.append(&mut self.unpack(part.as_ref())?);
            content.push(b'\n');
        }
        self.state = State::default();
        self.run(content, page.resources())?;
        self.state = State::default();
        Ok(())
    }

    /// Draws a form (8.10), moved by `placement`.
    pub fn draw_form(
        &mut self,
        form: &Stream<'a>,
        placement: Affine,
        outer: &Resources<'a>,
    ) -> Result<(), Unread> {
        if self.depth == FORM_DEPTH {
            return Err(Unread::TooLarge);
        }
        let before = (self.state.clone(), self.text, self.line);
        self.state.transform *=
            placement * form.dict().get("Matrix").map_or(Affine::IDENTITY, Affine::new);
        let own = form.dict().get("Resources").map(Resources::new);
        let content = self.unpack(Some(form))?;
        self.depth += 1;
        self.run(content, own.as_ref().unwrap_or(outer))?;
        self.depth -= 1;
        (self.state, self.text, self.line) = before;
        Ok(())
    }

    fn unpack(&mut self, stream: Option<&Stream>) -> Result<Vec<u8>, Unread> {
        let content = match stream.map_or(Err(Unread::Damaged), streams::unpack) {
            Err(Unread::Damaged) => {
                self.drawing.miss(Unread::Damaged);
                Vec::new()
            }
            content => content?,
        };
        self.unpacked.spend(content.len() + DRAWING_BYTES)?;
        Ok(content)
    }

    fn run(&mut self, mut content: Vec<u8>, resources: &Resources<'a>) -> Result<(), Unread> {
        content.extend(format!("\n{END}").bytes());
        let mut instructions = UntypedIter::new(&content);
        let (mut saved, mut replacing) = (Vec::new(), Vec::new());
        while let Some(instruction) = instructions.next() {
            let operands: Vec<&Object> = instruction.operands().collect();
            match (&**instruction.operator, &operands[..]) {
                (operator, _) if operator == END.as_bytes() => return Ok(()),
                // Some programs never restore what they save, so the oldest states are let go.
                (b"q", _) => {
                    if saved.len() == 2 * NESTING {
                        saved.drain(..NESTING);
                    }
                    saved.push(self.state.clone());
                }
                (b"Q", _) => self.state = saved.pop().unwrap_or_else(|| self.state.clone()),
                (b"BDC" | b"BMC", _) => {
                    let replacement =
                        operands.get(1).and_then(|properties| actual_text(properties));
                    replacing.push(replacement.is_some());
                    self.replacement = replacement.or(self.replacement.take());
                }
                (b"EMC", _) if replacing.pop() == Some(true) => self.replacement = None,
                (b"Tf", [Object::Name(name), Object::Number(size)]) => {
                    self.set_font(resources.get_font(name), size.as_f64())?;
                }
                (b"Do", [Object::Name(name)]) => self.draw_object(name, resources)?,
                (b"BI", _) => self.draw_picture()?,
                (b"c" | b"v" | b"y", _) => self.drawing.curves += 1,
                (b"Tj" | b"TJ", [.., shown]) => self.show(shown)?,
                (b"'" | b"\"", [spacings @ .., shown]) => {
                    if let [word, character] = numbers(spacings)[..] {
                        (self.state.word_spacing, self.state.character_spacing) = (word, character);
                    }
                    self.set(b"T*", &[]);
                    self.show(shown)?;
                }
                (operator, operands) => self.set(operator, &numbers(operands)),
            }
        }
        self.drawing.miss(Unread::Damaged);
        Ok(())
    }

    fn set(&mut self, operator: &[u8], numbers: &[f64]) {
        let state = &mut self.state;
        let line = match (operator, numbers) {
            (b"BT", _) => Affine::IDENTITY,
            (b"Tm", &[a, b, c, d, e, f]) => Affine::new([a, b, c, d, e, f]),
            (b"Td", &[x, y]) => self.line.pre_translate((x, y).into()),
            (b"TD", &[x, y]) => {
                state.leading = -y;
                self.line.pre_translate((x, y).into())
            }
            (b"T*", _) => self.line.pre_translate((0.0, -state.leading).into()),
            (b"cm", &[a, b, c, d, e, f]) => {
                return state.transform *= Affine::new([a, b, c, d, e, f]);
            }
            (b"Tc", &[spacing]) => return state.character_spacing = spacing,
            (b"Tw", &[spacing]) => return state.word_spacing = spacing,
            (b"Tz", &[percent]) => return state.stretch = percent / 100.0 - 1.0,
            (b"TL", &[leading]) => return state.leading = leading,
            (b"Ts", &[rise]) => return state.rise = rise,
            (b"Tr", &[mode]) => return state.is_invisible = mode == 3.0,
            _ => return,
        };
        (self.text, self.line) = (line, line);
    }

    fn set_font(&mut self, font: Option<Dict<'a>>, size: f64) -> Result<(), Unread> {
        (self.state.font, self.state.size) = (None, size);
        let Some(font) = font else { return Ok(()) };
        if !self.fonts.contains_key(font.data()) {
            self.unpacked.spend(FONT_BYTES)?;
            self.fonts.insert(font.data(), Rc::new(Font::new(&font, &mut self.unpacked)?));
        }
        self.state.font = self.fonts.get(font.data()).cloned();
        Ok(())
    }

    fn draw_object(&mut self, name: &Name, resources: &Resources<'a>) -> Result<(), Unread> {
        match resources.get_x_object(name) {
            Some(object) if object.dict().get::<Name>("Subtype").as_deref() == Some(b"Image") => {
                self.draw_picture()
            }
            Some(form) => self.draw_form(&form, Affine::IDENTITY, resources),
            None => self.unpack(None).map(drop),
        }
    }

    fn draw_picture(&mut self) -> Result<(), Unread> {
        self.drawing
            .pictures
            .push(self.state.transform.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)));
        self.unpacked.spend(DRAWING_BYTES)
    }

    /// Shows a string, or an array of strings and of the steps back between them.
    fn show(&mut self, shown: &Object) -> Result<(), Unread> {
        match shown {
            Object::String(string) => self.show_string(string.as_bytes())?,
            Object::Number(step) => self.advance(-step.as_f64() * WIDTH_UNIT * self.state.size),
            Object::Array(parts) => parts.iter().try_for_each(|part| self.show(&part))?,
            _ => {}
        }
        Ok(())
    }

    fn show_string(&mut self, mut bytes: &[u8]) -> Result<(), Unread> {
        let State {
            font,
            transform,
            size,
            character_spacing,
            word_spacing,
            stretch,
            rise,
            is_invisible,
            ..
        } = self.state.clone();
        let Some(font) = font else {
            if !bytes.is_empty() {
                self.drawing.miss(Unread::Font);
            }
            return Ok(());
        };
        // Spacing spreads the letters of a word, but between two letters alone it may part words.
        let spread = if bytes.len() > 3 { character_spacing } else { 0.0 };
        while !bytes.is_empty() {
            let Code { bytes: length, letters, width } = font.code(bytes);
            let (is_space, width) = (length == 1 && bytes[0] == b' ', width * size);
            bytes = bytes.get(length..).unwrap_or_default();
            let letters =
                self.replacement.as_mut().map(|text| std::mem::take(text).into()).or(letters);
            self.characters.spend(letters.as_ref().map_or(1, |letters| letters.len().max(1)))?;
            let place =
                transform * self.text * Affine::new([1.0 + stretch, 0.0, 0.0, 1.0, 0.0, rise]);
            self.drawing.fragments.add(Glyph {
                letters,
                place,
                size,
                width: width + spread,
                is_invisible,
            });
            self.advance(width + character_spacing + if is_space { word_spacing } else { 0.0 });
        }
        Ok(())
    }

    fn advance(&mut self, distance: f64) {
        self.text = self.text.pre_translate((distance * (1.0 + self.state.stretch), 0.0).into());
    }
}

fn numbers(operands: &[&Object]) -> Vec<f64> {
    let number = |operand: &&Object| match operand {
        Object::Number(number) => Some(number.as_f64()),
        _ => None,
    };
    operands.iter().filter_map(number).collect()
}

fn actual_text(properties: &Object) -> Option<String> {
    let Object::Dict(properties) = properties else { return None };
    text(&properties.get("ActualText")?).filter(|text| !text.is_empty())
}
