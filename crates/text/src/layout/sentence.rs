//! Finds headers, template labels, list items and sentences.

use std::ops::Range;

use enumset::EnumSet;

use crate::Span;
use crate::token::{Gap, Lexicon, TokenKind, Unit, measure, roles_of};
use crate::vocabulary::{Role, Section, Traits};

/// The most units in a template label such as "Pancreas, spleen and adrenals:".
const LONGEST_LABEL: usize = 8;
/// The most units in a quoted phrase within a sentence.
const LONGEST_QUOTATION: usize = 5;
/// The most units from a question mark to the bracket that closes its list.
const LONGEST_QUESTION: usize = 12;

/// A sentence, list item or template line, without its header or list marker.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// Where it is.
    pub span: Span,
    /// Its units, as indices into the document's.
    pub units: Range<usize>,
    /// The section that it belongs to.
    pub section: Section,
    /// The roles of all its units, by which the stages skip a search that can find nothing.
    pub(crate) roles: EnumSet<Role>,
    /// The header just before it.
    pub(crate) header: Option<Header>,
    /// The units of the template label that it starts with.
    pub(crate) label: Option<Range<usize>>,
    /// The widest gap since the sentence before.
    pub(crate) gap: Gap,
    /// Whether it comes before the first observation of a report with no header there.
    pub(crate) opening: bool,
    /// Whether it starts an item of a list.
    pub(crate) item: bool,
    /// Whether it has nothing particular, and is worded or placed as stock text is.
    pub(crate) may_be_general: bool,
    /// Whether it is both worded and placed so: below the conclusion, on a line with a general word.
    pub(crate) is_afterword: bool,
}

impl Sentence {
    /// Whether a unit of it has any of these roles.
    pub(crate) fn has(&self, roles: impl Into<EnumSet<Role>>) -> bool {
        !self.roles.is_disjoint(roles.into())
    }

    pub(super) fn with_header(&self) -> Span {
        self.header.map_or(self.span, |header| header.span.to(self.span))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub section: Section,
    pub span: Span,
    /// Whether it follows the end of a sentence, unlike "Lung findings:".
    pub stands_alone: bool,
    /// Whether what follows it is the radiologist's account, as after "Impression" but not "Comment".
    pub reports: bool,
    /// Whether all that follows it is advice.
    pub advises: bool,
}

pub(super) fn split(text: &str, units: &[Unit], lexicon: &Lexicon) -> Vec<Sentence> {
    let mut splitter = Splitter {
        text,
        units,
        lexicon,
        sentences: Vec::new(),
        start: 0,
        header: None,
        label: None,
        gap: Gap::None,
        next_item: 1.0,
        bulleted: false,
        item: false,
    };
    let mut at = 0;
    while at < units.len() {
        at = if is_plain(&units[at]) { at + 1 } else { splitter.step(at) };
    }
    splitter.close(units.len());
    splitter.sentences
}

/// Whether a unit can neither start nor end anything.
fn is_plain(unit: &Unit) -> bool {
    !(unit.is(Role::Stop | Role::Question | Role::Quote | Role::Dash)
        | (unit.gap >= Gap::Line)
        | (unit.kind == TokenKind::Number)
        | unit.sense.section.is_some()
        | unit.sense.names_region
        | !unit.organs.is_empty())
}

struct Splitter<'a> {
    text: &'a str,
    units: &'a [Unit],
    lexicon: &'a Lexicon,
    sentences: Vec<Sentence>,
    /// The first unit of the sentence being read.
    start: usize,
    header: Option<Header>,
    label: Option<Range<usize>>,
    gap: Gap,
    next_item: f32,
    bulleted: bool,
    item: bool,
}

impl Splitter<'_> {
    /// Reads what starts at `at`, and returns where to go on.
    fn step(&mut self, at: usize) -> usize {
        let unit = &self.units[at];
        if unit.gap >= Gap::Line {
            self.close(at);
            self.gap = self.gap.max(unit.gap);
        }
        if let Some((section, end)) = self.header_at(at) {
            let stands_alone = at == self.start || !self.units[at - 1].is_site();
            self.close(at);
            self.header = Some(Header {
                section,
                span: unit.span,
                stands_alone,
                advises: unit.is(Role::Advises),
                reports: section.reports() && !unit.is(Role::General),
            });
            (self.start, self.next_item, self.bulleted) = (end, 1.0, false);
            return end;
        }
        if let Some(end) = self.list_marker_at(at) {
            self.close(at);
            (self.start, self.item) = (end, true);
            return end;
        }
        if let Some(end) = self.label_at(at) {
            // Words such as "Right" or "Upper" that start the sentence belong to its label.
            if at - self.start > 2 || self.label.is_some() {
                self.close(at);
            }
            self.label = Some(at..end);
            return end;
        }
        if self.ends_sentence(at) {
            let tail = self.units[at + 1..]
                .iter()
                .take_while(|unit| unit.gap == Gap::None && unit.is(Role::Stop | Role::Close));
            let end = at + 1 + tail.count();
            self.close(end);
            return end;
        }
        at + 1
    }

    fn close(&mut self, end: usize) {
        let units = &self.units[self.start..end];
        if let (Some(first), Some(last)) = (units.first(), units.last())
            && units.iter().any(|unit| unit.kind != TokenKind::Mark || unit.measure.is_some())
        {
            self.sentences.push(Sentence {
                span: first.span.to(last.span),
                units: self.start..end,
                section: Section::Findings,
                roles: roles_of(units),
                header: self.header.take(),
                label: self.label.take(),
                gap: std::mem::replace(&mut self.gap, Gap::None),
                opening: false,
                may_be_general: false,
                is_afterword: false,
                item: std::mem::take(&mut self.item),
            });
        }
        self.start = end;
    }

    fn header_at(&self, at: usize) -> Option<(Section, usize)> {
        use Role::*;
        let unit = &self.units[at];
        let section = unit.sense.section?;
        let next = self.units.get(at + 1)?;
        if next.is(Colon) {
            return (!self.is_mid_phrase(at)).then_some((section, at + 2));
        }
        let starts_text = next.is_determiner() || next.announces();
        let continues = next.is(Verb | Preposition | Link | And | Or | With | Stop) && !starts_text;
        let bare = next.gap >= Gap::Line
            || next.is(Dash)
            || (unit.is(Summary) && starts_text)
            || (unit.is(Bare) && !continues)
            || self.is_shouted(at);
        let follows_remark =
            || unit.is(Bare) && self.units[at - 1].traits.any(Traits::NORMAL | Traits::FINDING);
        (bare && (at == self.start || follows_remark())).then_some((section, at + 1))
    }

    /// Whether a word in capitals is followed by one that is not: "FINDINGS Lungs are clear".
    fn is_shouted(&self, at: usize) -> bool {
        let has_lower_case = |unit: &Unit| unit.span.of(self.text).contains(char::is_lowercase);
        !has_lower_case(&self.units[at])
            && has_lower_case(&self.units[at + 1])
            && self.units[at + 1].span.of(self.text).starts_with(char::is_uppercase)
    }

    /// Whether the unit before `at` calls for a noun, as in "the following findings:".
    fn is_mid_phrase(&self, at: usize) -> bool {
        use Role::*;
        let before = &self.units[self.start..at];
        before
            .last()
            .is_some_and(|unit| unit.is(Definite | Preposition | And | Or | With | Comma | Open))
            || matches!(before, [.., article, _] if article.is(Definite) && self.units[at].gap < Gap::Line && !self.units[at].span.of(self.text).starts_with(char::is_uppercase))
    }

    fn list_marker_at(&mut self, at: usize) -> Option<usize> {
        let (unit, next) = (&self.units[at], self.units.get(at + 1)?);
        let first = at == self.start;
        if unit.is(Role::Quote) {
            return self.is_bullet_quote(at).then_some(at + 1);
        }
        if unit.is(Role::Dash) {
            let glued = next.gap == Gap::None && next.kind == TokenKind::Word;
            let bullet = first
                || !unit.is(Role::Range | Role::Times | Role::Link)
                || (unit.gap != Gap::None
                    && (glued
                        || self.bulleted
                            && !next.is(Role::Link)
                            && !self.units[at - 1].is_finding()));
            self.bulleted |= bullet;
            return bullet.then_some(at + 1);
        }
        if unit.kind != TokenKind::Number
            || next.gap != Gap::None
            || !next.is(Role::Stop | Role::Close)
        {
            return None;
        }
        let number = measure::number(self.text, unit, self.lexicon)?;
        let runs_on = number == self.next_item
            && number > 1.0
            && unit.gap != Gap::None
            && !self.is_mid_phrase(at);
        (first || runs_on).then(|| {
            self.next_item = number + 1.0;
            at + 2
        })
    }

    /// Whether a quotation mark stands before a sentence, and around no short quotation.
    fn is_bullet_quote(&self, at: usize) -> bool {
        let next = &self.units[at + 1];
        let closes = |unit: &Unit| unit.is(Role::Quote) && unit.gap == Gap::None;
        let inside = self.units[at + 1..].iter().take(LONGEST_QUOTATION);
        let quotes =
            next.gap == Gap::None && inside.take_while(|unit| !unit.is(Role::Stop)).any(closes);
        let opens = |pair: &[Unit]| pair[0].is(Role::Quote) && pair[1].gap == Gap::None;
        let mut before = self.units[self.start..at].windows(2).rev().take(LONGEST_QUOTATION);
        let ends_one = closes(&self.units[at]) && before.any(opens);
        !quotes
            && !ends_one
            && !next.span.of(self.text).starts_with(char::is_lowercase)
            && !next.is_connector()
    }

    /// The end of the template label that starts at `at`: organs, perhaps in a list, and a colon.
    fn label_at(&self, at: usize) -> Option<usize> {
        let is_place = |unit: &Unit| unit.is_site() || !self.lexicon.region_organs(unit).is_empty();
        if !is_place(&self.units[at]) || self.is_mid_phrase(at) {
            return None;
        }
        let mut end = at + 1;
        for pair in self.units[at..].windows(2).take(LONGEST_LABEL) {
            let in_label = is_place(&pair[1]) || pair[1].is(Role::And | Role::Or | Role::Comma);
            // Two organs with nothing between are the end of one line and the label of the next.
            if !in_label
                || pair[1].gap >= Gap::Line
                || (pair.iter().all(is_place) && at > self.start)
            {
                break;
            }
            end += 1;
        }
        self.units.get(end)?.is(Role::Colon).then_some(end + 1)
    }

    fn ends_sentence(&self, at: usize) -> bool {
        let (unit, next) = (&self.units[at], self.units.get(at + 1));
        let before = at.checked_sub(1).map(|before| &self.units[before]);
        if unit.is(Role::Question) {
            let ahead = self.units[at + 1..].iter().take(LONGEST_QUESTION);
            let bracket = ahead
                .take_while(|unit| !unit.is(Role::Stop))
                .find(|unit| unit.is(Role::Open | Role::Close));
            // "(Inflammation? Tumour?)" is one differential diagnosis.
            let goes_on = bracket.is_some_and(|bracket| {
                bracket.is(Role::Close) && bracket.span.start > unit.span.end
            });
            return unit.gap == Gap::None
                && !goes_on
                && !before.is_some_and(Unit::is_connector)
                && next.is_none_or(|next| next.gap != Gap::None && !self.is_lower_case(next));
        }
        let Some((before, next)) = before.zip(next).filter(|_| unit.is(Role::Stop)) else {
            return unit.is(Role::Stop);
        };
        let is_letter =
            |unit: &Unit| unit.span.end - unit.span.start == 1 && unit.kind == TokenKind::Word;
        let is_dotted = next.gap == Gap::None
            && (is_letter(next) && !next.is(Role::Indefinite)
                || next.kind == TokenKind::Number
                    && before.is_numeral()
                    && before.measure.is_none());
        // The genus in "E. coli".
        let is_initial =
            is_letter(before) && !self.is_lower_case(before) && self.is_lower_case(next);
        !(before.is(Role::Abbreviation) || next.is(Role::Comma) || is_dotted || is_initial)
    }

    fn is_lower_case(&self, unit: &Unit) -> bool {
        unit.span.of(self.text).starts_with(char::is_lowercase)
    }
}
