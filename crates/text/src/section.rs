//! Decides which section each sentence is in, also where headers are missing.

use serde::{Deserialize, Serialize};

use crate::context::Block;
use crate::{Sentence, Unit};

/// How many headers ahead the findings' own is looked for.
const HEADERS_AHEAD: usize = 6;

/// A part of a report. Model files store these by position: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Section {
    /// What the radiologist saw.
    Findings,
    /// What the radiologist concludes.
    Impression,
    /// A later correction or addition.
    Addendum,
    /// The patient's history and the referrer's question.
    History,
    /// The relatives' history.
    Family,
    /// What study was done, and how.
    Technique,
    /// Which earlier studies were looked at.
    Comparison,
    /// Names, identifiers and the signature.
    Signature,
    /// A diagnostic code.
    Code,
    /// Standard text, such as a key to the categories.
    Boilerplate,
}

impl Section {
    /// How late a word it has on a finding; `None` for the sections that never flag a report.
    pub fn authority(self) -> Option<u8> {
        match self {
            Self::Findings => Some(0),
            Self::Impression => Some(1),
            Self::Addendum => Some(2),
            _ => None,
        }
    }

    /// Whether it holds the radiologist's own account of this study.
    pub fn reports(self) -> bool {
        self.authority().is_some()
    }
}

pub(crate) fn assign(sentences: &mut [Sentence], units: &[Unit]) {
    let (mut body, mut concluded) = (Section::Findings, false);
    let mut start = 0;
    while start < sentences.len() {
        let length = 1 + sentences[start + 1..]
            .iter()
            .take_while(|sentence| sentence.header.is_none())
            .count();
        let findings_follow = sentences[start + length..]
            .iter()
            .filter_map(|sentence| sentence.header)
            .take(HEADERS_AHEAD)
            .find(|header| header.section.reports())
            .is_some_and(|header| header.section == Section::Findings && header.stands_alone);
        let more_follows = start + length < sentences.len();
        let mut block =
            Block { sentences: &mut sentences[start..start + length], units, findings_follow };
        let (context, context_length) = match block.sentences[0].header.map(|header| header.section)
        {
            None => (Section::History, block.request_length(more_follows)),
            Some(section) if section.reports() => {
                // An addendum may have an impression of its own.
                if !(body == Section::Addendum && section == Section::Impression && concluded) {
                    body = section;
                }
                concluded |= section == Section::Impression;
                (section, 0)
            }
            Some(section) => {
                if matches!(section, Section::History | Section::Technique) && !concluded {
                    body = Section::Findings;
                }
                (section, block.length_of(section))
            }
        };
        for (at, sentence) in block.sentences.iter_mut().enumerate() {
            sentence.section = if at < context_length { context } else { body };
        }
        start += length;
    }
}
