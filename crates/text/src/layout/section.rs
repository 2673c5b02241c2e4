//! Decides which section each sentence is in, also where headers are missing.

use super::Sentence;
use super::request::Block;
use crate::token::Unit;
use crate::vocabulary::Section;

/// How many headers ahead the findings' own is looked for.
const HEADERS_AHEAD: usize = 6;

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
