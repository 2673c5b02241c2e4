//! Decides which section each sentence is in, also where headers are missing.

use super::Sentence;
use super::request::{Block, observes};
use crate::token::{Gap, Unit};
use crate::vocabulary::{Role, Section};

/// How many headers ahead the findings' own is looked for.
const HEADERS_AHEAD: usize = 6;
/// How many sentences ahead an observation is looked for.
const SENTENCES_AHEAD: usize = 16;
/// The fewest sentences before a list that sums them up.
const LEAST_PROSE: usize = 4;

pub(super) fn assign(sentences: &mut [Sentence], units: &[Unit]) {
    follow_headers(sentences, units);
    if sentences.iter().all(|sentence| sentence.section != Section::Impression) {
        find_closing_list(sentences, units);
    }
}

/// A list that closes a report in prose is its impression, though no header says so.
fn find_closing_list(sentences: &mut [Sentence], units: &[Unit]) {
    let mut body: Vec<&mut Sentence> =
        sentences.iter_mut().filter(|sentence| sentence.section == Section::Findings).collect();
    let Some(start) =
        body.iter().position(|sentence| sentence.item).filter(|&at| at >= LEAST_PROSE)
    else {
        return;
    };
    let is_announced = units[body[start - 1].units.end - 1].is(Role::Colon);
    let items = body[start..].iter().filter(|sentence| sentence.item).count();
    if !is_announced && 3 * items >= body.len() - start {
        body[start..].iter_mut().for_each(|sentence| sentence.section = Section::Impression);
    }
}

fn follow_headers(sentences: &mut [Sentence], units: &[Unit]) {
    let (mut body, mut described, mut concluded) = (Section::Findings, false, false);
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
        let next = sentences.get(start + length).and_then(|sentence| sentence.header);
        let context_follows = next
            .is_some_and(|header| header.section.is_of_patient() && !header.section.reports())
            && sentences[start + length..]
                .iter()
                .take(SENTENCES_AHEAD)
                .take_while(|sentence| {
                    sentence.header.is_none_or(|header| header.section != Section::Impression)
                })
                .any(|sentence| observes(&units[sentence.units.clone()]));
        let sentences_of_block = &mut sentences[start..start + length];
        let mut block =
            Block { sentences: sentences_of_block, units, findings_follow, context_follows };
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
        // A conclusion that comes first ends with its paragraph, if findings follow with no header.
        let resumes = |sentence: &Sentence| {
            sentence.gap == Gap::Paragraph
                && sentence.header.is_none()
                && !sentence.item
                && observes(&units[sentence.units.clone()])
        };
        for (at, sentence) in block.sentences.iter_mut().enumerate() {
            if body == Section::Impression && !described && !findings_follow && resumes(sentence) {
                body = Section::Findings;
            }
            sentence.section = if at < context_length { context } else { body };
            described = described
                || sentence.section == Section::Findings
                    && observes(&units[sentence.units.clone()]);
        }
        start += length;
    }
}
