//! Finds where a request, a title or a signature ends. The findings often follow with no header of
//! their own, and to swallow them would hide a cancer.

use super::Sentence;
use super::template::is_entry;
use crate::token::{Gap, Unit, roles_of};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Section, Traits};

/// The most sentences taken for a request that has no header.
const LONGEST_REQUEST: usize = 6;
/// The most units in a sentence that a question mark makes the referrer's.
const LONGEST_QUESTION: usize = 20;
/// The most units in a sentence as terse as a request.
const SHORT_SENTENCE: usize = 10;
/// So many descriptions of organs are findings, though they stand under another header.
const LEAST_DESCRIPTIONS: usize = 3;
/// What is said only of something that was looked at.
const SEEN: Traits = Traits::NORMAL
    .and(Traits::NEW)
    .and(Traits::LARGER)
    .and(Traits::STABLE)
    .and(Traits::SMALLER)
    .and(Traits::RESOLVED);

/// The sentences from one header to the next.
pub(crate) struct Block<'a> {
    pub sentences: &'a mut [Sentence],
    pub units: &'a [Unit],
    /// Whether the next reporting section is the findings, under their own header.
    pub findings_follow: bool,
    /// Whether the next header is a technique or the like, with an observation still to come after it.
    pub context_follows: bool,
}

impl Block<'_> {
    /// How many of the sentences belong to `section`, whose header they follow.
    pub fn length_of(&self, section: Section) -> usize {
        let end = match section {
            // What is stock text is decided by what it says.
            Section::Boilerplate => Some(0),
            Section::Technique | Section::Comparison
                if self.findings_follow && !self.describes_organs() =>
            {
                // A template's "Other findings:" may come after the main ones.
                self.first(|sentence, words| {
                    sentence.gap >= Gap::Line
                        && words.iter().any(|unit| unit.traits.any(Traits::LESION))
                })
            }
            // The header that follows may be a closing "Result:".
            _ if self.findings_follow && !self.describes_organs() => {
                self.first(|sentence, words| sentence.gap >= Gap::Line && is_seen_now(words))
            }
            Section::History | Section::Family => self.end_of_history(),
            _ => self.end_of_note(section),
        };
        end.unwrap_or(self.sentences.len())
    }

    /// How many of a report's first sentences, before any header, are a title or a request. All those
    /// before the first observation are marked as doubtful.
    pub fn request_length(&mut self, more_follows: bool) -> usize {
        let observed = self
            .sentences
            .iter()
            .position(|sentence| sentence.label.is_some() || observes(self.words(sentence)));
        let preamble = match observed {
            None if !more_follows => return 0,
            None if self.findings_follow || self.context_follows => return self.sentences.len(),
            observed => observed.unwrap_or(self.sentences.len()).min(LONGEST_REQUEST),
        };
        self.sentences[..preamble].iter_mut().for_each(|sentence| sentence.opening = true);
        let last =
            self.sentences[..preamble].iter().rposition(|sentence| asks(self.words(sentence)));
        last.map_or(0, |last| last + 1)
    }

    /// Whether it goes through the organs as only the findings do, whatever header comes next.
    fn describes_organs(&self) -> bool {
        let describes = |sentence: &&Sentence| {
            let words = self.words(sentence);
            words.iter().any(Unit::is_site)
                && words.iter().any(|unit| unit.is(Reporting) || unit.traits.any(Traits::NORMAL))
                && observes(words)
        };
        self.sentences.iter().filter(describes).count() >= LEAST_DESCRIPTIONS
    }

    fn end_of_history(&self) -> Option<usize> {
        // An empty history, with a template straight after it.
        if self.sentences[0].gap == Gap::Paragraph && self.sentences[0].label.is_some() {
            return Some(0);
        }
        if self.context_follows
            && !self.describes_organs()
            && self.sentences.len() <= LONGEST_REQUEST
            && self.first(|sentence, _| sentence.gap == Gap::Paragraph).is_none()
        {
            return None;
        }
        let observation =
            self.first(|_, words| observes(words) && !words.iter().any(|unit| unit.is(Request)));
        let by_layout = (self.first(|sentence, _| sentence.gap == Gap::Paragraph))
            .or_else(|| self.first(|sentence, words| sentence.gap == Gap::Line && !asks(words)))
            .filter(|&end| observation.is_none_or(|observation| end <= observation));
        // With no layout to go by, the findings start where the descriptions do.
        let describes = |sentence: &&Sentence| {
            !asks(self.words(sentence)) && self.words(sentence).iter().any(is_of_the_body)
        };
        let by_content = observation
            .map(|at| at - self.sentences[1..at].iter().rev().take_while(describes).count());
        let by_template = self.first(|sentence, _| sentence.label.is_some());
        by_layout.or(by_content).into_iter().chain(by_template).min()
    }

    /// The end of a technique, a comparison, a code or a signature: the first clinical sentence.
    fn end_of_note(&self, section: Section) -> Option<usize> {
        let is_clinical = |sentence: &Sentence, words: &[Unit]| {
            sentence.label.is_some()
                || words.iter().any(|unit| {
                    unit.traits.any(Traits::FINDING | Traits::NORMAL | Traits::SIZED)
                        && (!unit.is_size()
                            || section != Section::Technique
                            || words.iter().any(|unit| unit.is(Shape)))
                })
        };
        let (first, words) = (&self.sentences[0], self.words(&self.sentences[0]));
        let is_reported = match section {
            // A code names no finding, but it may well mark the result as critical.
            Section::Code => words.iter().any(|unit| unit.is(Urgent)),
            _ => is_clinical(first, words) && observes(words),
        };
        if is_reported {
            return Some(0);
        }
        self.first(|sentence, words| {
            // The stop after an initial splits a name, which may well spell a finding.
            let may_be_name =
                section == Section::Signature && sentence.gap < Gap::Line && !observes(words);
            is_clinical(sentence, words) && !may_be_name
        })
    }

    /// The first sentence after the block's first that passes `test`.
    fn first(&self, test: impl Fn(&Sentence, &[Unit]) -> bool) -> Option<usize> {
        (1..self.sentences.len())
            .find(|&at| test(&self.sentences[at], self.words(&self.sentences[at])))
    }

    fn words(&self, sentence: &Sentence) -> &[Unit] {
        &self.units[sentence.units.clone()]
    }
}

fn is_of_the_body(unit: &Unit) -> bool {
    unit.is_finding() || unit.is_site()
}

/// Whether a sentence that observes nothing reads as the referrer's.
fn asks(words: &[Unit]) -> bool {
    // In a long sentence, a word such as "known" or "previous" marks a request only near the start.
    let marked = if words.len() <= SHORT_SENTENCE { words } else { &words[..SHORT_SENTENCE / 2] };
    words[0].is(Halts)
        || marked.iter().any(|unit| unit.is(Request | Earlier))
        || marked.iter().take_while(|unit| !unit.is(Comma)).any(|unit| unit.is(Imaging))
        || words.len() <= LONGEST_QUESTION && words.iter().any(|unit| unit.is(Question))
}

/// Whether a sentence reads as something seen on the images.
pub(super) fn observes(words: &[Unit]) -> bool {
    let Some(subject) = words.iter().position(is_of_the_body) else { return false };
    let roles = roles_of(words);
    let has = |wanted| !roles.is_disjoint(wanted);
    let is_purpose =
        matches!(words, [task, of, ..] if task.is(Imaging) && of.is(Of)) && !has(Verb.into());
    let asked = is_purpose
        || words[0].is(Request | Halts) && !has(Reporting | Now)
        || has(Question.into())
            && !(has(Reporting.into()) || words.iter().any(Unit::is_size) && !has(Request.into()));
    let explained = words[subject..].iter().any(|unit| unit.is(Link) && !unit.is(Halts));
    let measured = words.iter().any(Unit::is_size) && (has(Now.into()) || !has(Request | Imaging));
    let described =
        words.iter().take_while(|unit| !unit.is(Request)).any(|unit| unit.traits.any(SEEN));
    !asked
        && (has(Reporting | Verb | Opens) || explained || measured || described || is_entry(words))
}

/// Whether a sentence says that a lesion "is seen", as no request does.
fn is_seen_now(words: &[Unit]) -> bool {
    words.windows(2).any(|pair| pair[0].is(Verb) && !pair[0].is(Past) && pair[1].is(Reporting))
        && words.iter().any(|unit| unit.traits.any(Traits::LESION))
        && !words.iter().any(|unit| unit.is(Request | Question))
}
