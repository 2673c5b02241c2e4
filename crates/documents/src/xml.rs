//! XML as a tree of bounded size and depth, with names that have no prefix.

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use crate::limits::{Allowance, ELEMENTS, NESTING};
use crate::{Unread, charset};

#[derive(Default)]
pub(crate) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub content: Vec<Node>,
}

pub(crate) enum Node {
    Element(Element),
    Text(String),
}

impl Element {
    /// The root element.
    pub fn parse(bytes: &[u8]) -> Result<Self, Unread> {
        let source = charset::decode(bytes);
        let mut reader = Reader::from_str(&source);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let (mut open, mut allowance) = (Vec::<Self>::new(), Allowance(ELEMENTS));
        loop {
            let text = match reader.read_event().map_err(|_| Unread::Damaged)? {
                Event::Start(_) if open.len() == NESTING => return Err(Unread::TooLarge),
                Event::Start(tag) => {
                    open.push(Self::new(&tag)?);
                    allowance.spend(1 + open[open.len() - 1].attributes.len() / 4)?;
                    continue;
                }
                Event::End(_) => {
                    let element = open.pop().ok_or(Unread::Damaged)?;
                    let Some(parent) = open.last_mut() else {
                        // A second root would go unread.
                        let rest = &source[reader.buffer_position() as usize..];
                        return if rest.contains("</") {
                            Err(Unread::Damaged)
                        } else {
                            Ok(element)
                        };
                    };
                    parent.content.push(Node::Element(element));
                    continue;
                }
                Event::Text(text) => text.xml10_content().into_owned(),
                Event::CData(text) => text.xml10_content().into_owned(),
                Event::GeneralRef(name) => match name.resolve_char_ref() {
                    Ok(Some(character)) => character.to_string(),
                    _ if &*name == "nbsp" => " ".to_owned(),
                    _ => resolve_predefined_entity(&name).ok_or(Unread::Damaged)?.to_owned(),
                },
                Event::Eof => return Err(Unread::Damaged),
                _ => continue,
            };
            let Some(Self { content, .. }) = open.last_mut() else { continue };
            match content.last_mut() {
                Some(Node::Text(before)) => before.push_str(&text),
                _ => content.push(Node::Text(text)),
            }
        }
    }

    fn new(tag: &BytesStart) -> Result<Self, Unread> {
        let mut element = Self { name: tag.local_name().as_ref().to_owned(), ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|_| Unread::Damaged)?;
            let value =
                quick_xml::escape::unescape(&attribute.value).unwrap_or(attribute.value.clone());
            element
                .attributes
                .push((attribute.key.local_name().as_ref().to_owned(), value.into_owned()));
        }
        Ok(element)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.content.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The first element at a path such as `recordTarget/patientRole`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/')
            .try_fold(self, |parent, name| parent.children().find(|child| child.name == name))
    }

    /// Its own text, without its children's.
    pub fn text(&self) -> String {
        let texts = self.content.iter().filter_map(|node| match node {
            Node::Text(text) => Some(text.as_str()),
            Node::Element(_) => None,
        });
        texts.collect()
    }
}
