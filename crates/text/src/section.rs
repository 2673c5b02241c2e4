//! Decides which section each sentence is in, also where headers are missing.

use serde::{Deserialize, Serialize};

use crate::{Gap, Role, Sentence, Traits, Unit};

/// The most sentences taken for a request that has no header.
const LONGEST_REQUEST: usize = 6;
/// The most units in a sentence that a question mark makes the referrer's.
const LONGEST_QUESTION: usize = 20;
/// The most units in a sentence as terse as a request.
const SHORT_SENTENCE: usize = 10;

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
            .take(LONGEST_REQUEST)
            .find(|header| header.section.reports())
            .is_some_and(|header| header.section == Section::Findings && header.stands_alone);
        let more_follows = start + length < sentences.len();
        let block = &mut sentences[start..start + length];
        let (context, context_length) = match block[0].header.map(|header| header.section) {
            None => (Section::History, request_length(block, units, findings_follow, more_follows)),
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
                (section, context_length(section, block, units, findings_follow))
            }
        };
        for (at, sentence) in block.iter_mut().enumerate() {
            sentence.section = if at < context_length { context } else { body };
        }
        start += length;
    }
}

/// How many sentences after a header belong to it. The findings often follow with no header of
/// their own, and to swallow them would hide a cancer.
fn context_length(
    section: Section,
    block: &[Sentence],
    units: &[Unit],
    findings_follow: bool,
) -> usize {
    let first =
        |test: &dyn Fn(&Sentence) -> bool| block.iter().skip(1).position(test).map(|at| at + 1);
    let observes = |sentence: &Sentence| observes(&units[sentence.units.clone()]);
    let end = match section {
        Section::Boilerplate => first(&|sentence| sentence.gap == Gap::Paragraph),
        Section::History | Section::Family if findings_follow => None,
        Section::History | Section::Family => {
            // An empty section: its header stands alone, and the findings come next.
            if block[0].gap == Gap::Paragraph
                && block[0].header.is_some()
                && block[0].label.is_some()
            {
                return 0;
            }
            let of = |sentence: &Sentence| &units[sentence.units.clone()];
            let describes = |sentence: &&Sentence| {
                !asks(of(sentence))
                    && of(sentence).iter().any(|unit| unit.is_finding() || unit.is_site())
            };
            let observation = first(&|sentence| {
                observes(sentence) && !of(sentence).iter().any(|unit| unit.is(Role::Request))
            });
            let layout = first(&|sentence| sentence.gap == Gap::Paragraph)
                .or_else(|| first(&|sentence| sentence.gap == Gap::Line && !asks(of(sentence))))
                .filter(|&end| observation.is_none_or(|observation| end <= observation));
            // With no layout to go by, the findings start where the descriptions do.
            let content =
                observation.map(|at| at - block[1..at].iter().rev().take_while(describes).count());
            layout.or(content).into_iter().chain(first(&|sentence| sentence.label.is_some())).min()
        }
        _ => {
            let clinical = |sentence: &Sentence| {
                let own = &units[sentence.units.clone()];
                own.iter().any(|unit| unit.is_finding() || unit.traits.any(Traits::NORMAL))
                    || sentence.label.is_some()
            };
            if section != Section::Code
                && clinical(&block[0])
                && observes(&block[0])
                && !findings_follow
            {
                return 0;
            }
            // The stop after an initial splits a name, which may well spell a finding.
            let runs_on = |sentence: &Sentence| {
                section == Section::Signature && sentence.gap < Gap::Line && !observes(sentence)
            };
            first(&|sentence| clinical(sentence) && !runs_on(sentence)).filter(|_| !findings_follow)
        }
    };
    end.unwrap_or(block.len())
}

/// How many of a report's first sentences, before any header, are a title or a request. The rest of
/// those before the first observation are marked as doubtful.
fn request_length(
    block: &mut [Sentence],
    units: &[Unit],
    findings_follow: bool,
    more_follows: bool,
) -> usize {
    let of = |sentence: &Sentence| &units[sentence.units.clone()];
    let preamble = block
        .iter()
        .take_while(|sentence| sentence.label.is_none() && !observes(of(sentence)))
        .count();
    if preamble == block.len() && !more_follows {
        return 0;
    }
    if preamble == block.len() && findings_follow {
        return preamble;
    }
    let preamble = preamble.min(LONGEST_REQUEST);
    block[..preamble].iter_mut().for_each(|sentence| sentence.opening = true);
    block[..preamble].iter().rposition(|sentence| asks(of(sentence))).map_or(0, |last| last + 1)
}

/// Whether a sentence that observes nothing reads as the referrer's.
fn asks(units: &[Unit]) -> bool {
    use Role::*;
    // In a long sentence, a word such as "known" or "previous" marks a request only near the start.
    let marked = if units.len() <= SHORT_SENTENCE { units } else { &units[..SHORT_SENTENCE / 2] };
    units.first().is_some_and(|unit| unit.is(Halts))
        || marked.iter().any(|unit| unit.is(Request | Imaging | Earlier))
        || units.len() <= LONGEST_QUESTION && units.iter().any(|unit| unit.is(Question))
}

/// Whether a sentence reads as something seen on the images.
fn observes(units: &[Unit]) -> bool {
    use Role::*;
    let described = Traits::NORMAL
        | Traits::NEW
        | Traits::LARGER
        | Traits::STABLE
        | Traits::SMALLER
        | Traits::RESOLVED;
    let Some(subject) = units.iter().position(|unit| unit.is_finding() || unit.is_site()) else {
        return false;
    };
    let reported = units.iter().any(|unit| unit.is(Reporting | Verb) || unit.is(Opens))
        || units[subject..].iter().any(|unit| unit.is(Link) && !unit.is(Halts));
    let measured =
        units.iter().any(Unit::is_size) && !units.iter().any(|unit| unit.is(Request | Imaging));
    let asked = units[0].is(Request | Halts) && !units.iter().any(|unit| unit.is(Reporting))
        || units.iter().any(|unit| unit.is(Question));
    let described =
        units.iter().take_while(|unit| !unit.is(Request)).any(|unit| unit.traits.any(described));
    !asked && (reported || measured || described)
}
