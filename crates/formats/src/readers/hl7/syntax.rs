//! Fields, components and escapes (HL7 v2 chapter 2).

use crate::readers::{decode, encoded};

/// The characters that a message declares in MSH-1 and MSH-2.
#[derive(Clone, Copy)]
pub(super) struct Delimiters {
    field: char,
    component: char,
    repetition: char,
    escape: char,
    subcomponent: char,
}

impl Delimiters {
    pub fn of(header: &str) -> Option<Self> {
        let marks = header.as_bytes().get(3..8)?;
        let [field, component, repetition, escape, subcomponent] =
            [0, 1, 2, 3, 4].map(|at| char::from(marks[at]));
        let usable = marks.iter().all(u8::is_ascii_punctuation) && !marks[1..4].contains(&marks[0]);
        usable.then_some(Self { field, component, repetition, escape, subcomponent })
    }
}

/// Splits at an ASCII mark. Most fields are empty or short, and for those this is faster than
/// `str::split`.
fn split(text: &str, mark: char) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.as_bytes().split(move |&byte| byte == mark as u8).map(move |part| {
        start += part.len() + 1;
        &text[start - part.len() - 1..start - 1]
    })
}

/// One segment, split into fields.
pub(super) struct Segment<'a> {
    fields: Vec<&'a str>,
    delimiters: Delimiters,
}

impl<'a> Segment<'a> {
    pub fn new(line: &'a str, delimiters: Delimiters) -> Self {
        let mut fields = Vec::with_capacity(32);
        fields.extend(split(line, delimiters.field));
        if fields[0] == "MSH" {
            // The separator itself is MSH-1.
            fields.insert(1, "");
        }
        Self { fields, delimiters }
    }

    pub fn name(&self) -> &str {
        self.fields[0]
    }

    /// A field as it was sent. `""` is HL7's null.
    pub fn field(&self, number: usize) -> &'a str {
        self.fields.get(number).copied().filter(|field| *field != "\"\"").unwrap_or_default()
    }

    pub fn field_count(&self) -> usize {
        self.fields.len() - 1
    }

    /// A component, from 1, of each repetition of a field.
    pub fn components(&self, field: usize, component: usize) -> impl Iterator<Item = &'a str> {
        let Delimiters { repetition, component: mark, .. } = self.delimiters;
        split(self.field(field), repetition)
            .map(move |value| split(value, mark).nth(component - 1).unwrap_or_default().trim())
    }

    pub fn repetitions(&self, field: usize) -> impl Iterator<Item = &'a str> {
        split(self.field(field), self.delimiters.repetition)
    }

    /// The first components of a value, of which the last has all the rest.
    pub fn split_components(&self, value: &'a str, count: usize) -> impl Iterator<Item = &'a str> {
        value.splitn(count, self.delimiters.component)
    }

    pub fn subcomponents(&self, component: &'a str) -> impl Iterator<Item = &'a str> {
        split(component, self.delimiters.subcomponent)
    }

    /// Every component and subcomponent of a field.
    pub fn all_components(&self, field: usize) -> impl Iterator<Item = &'a str> {
        split(self.field(field), self.delimiters.component)
            .flat_map(|part| self.subcomponents(part))
    }

    /// A component of a field's first repetition.
    pub fn component(&self, field: usize, component: usize) -> &'a str {
        self.components(field, component).next().unwrap_or_default()
    }

    /// The text of a run of fields. Text has no components, so a raw `^` or `&` in it stays.
    pub fn text(&self, first: usize, last: usize) -> String {
        if first == last {
            return self.unescape(self.field(first));
        }
        let fields: Vec<_> = (first..=last).map(|number| self.field(number)).collect();
        self.unescape(&fields.join(self.delimiters.field.encode_utf8(&mut [0; 4])))
    }

    pub fn unescape(&self, mut rest: &str) -> String {
        let Delimiters { component, repetition, escape, .. } = self.delimiters;
        let mut text = String::with_capacity(rest.len());
        while let Some(at) = memchr::memchr2(repetition as u8, escape as u8, rest.as_bytes()) {
            let (mark, after) = (char::from(rest.as_bytes()[at]), &rest[at + 1..]);
            // The standard spells a line break `^\.sp\` too.
            let before = rest[..at].strip_suffix(component).filter(|_| after.starts_with(".sp"));
            text.push_str(before.unwrap_or(&rest[..at]));
            rest = after;
            if mark == repetition {
                // A repetition is a new line, but "measuring ~8 mm" is a raw tilde.
                let means_about = text.ends_with([' ', '('])
                    && after.trim_start().starts_with(|c: char| c.is_ascii_digit());
                let is_list_item = text.trim_end().ends_with(['.', ':']);
                text.push(if means_about && !is_list_item { mark } else { '\n' });
            } else if let Some((code, after)) = after.split_once(escape)
                && self.push_escape(code, &mut text).is_some()
            {
                rest = after;
            } else {
                text.push(mark);
            }
        }
        text + rest
    }

    /// Adds what an escape stands for, or gives `None` if it is not one.
    fn push_escape(&self, code: &str, text: &mut String) -> Option<()> {
        match (code, code.get(..3).unwrap_or_default()) {
            ("F", _) => text.push(self.delimiters.field),
            ("S", _) => text.push(self.delimiters.component),
            ("T", _) => text.push(self.delimiters.subcomponent),
            ("R", _) => text.push(self.delimiters.repetition),
            ("E", _) => text.push(self.delimiters.escape),
            ("P", _) => text.push('#'),
            // Highlighting, filling and indents change only the look.
            ("H" | "N", _) => {}
            (_, ".fi" | ".nf" | ".in" | ".ti") if code.len() < 10 => {}
            (_, ".br" | ".BR" | ".sp" | ".ce") if code.len() < 10 => text.push('\n'),
            (_, ".sk") if code.len() < 10 => text.push(' '),
            _ => {
                let bytes =
                    encoded::hex(code.strip_prefix('X')?).filter(|bytes| !bytes.is_empty())?;
                text.push_str(&decode::detect(&[&bytes[..], b" "].concat()).decode(&bytes).0);
            }
        }
        Some(())
    }
}
