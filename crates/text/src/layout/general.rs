//! Sets aside what is said of people in general: guideline tables, legends, disclaimers and patient
//! information. Every hospital words them differently, so they are known by being general and by
//! saying nothing that only fits one patient. Text in doubt stays in.

use std::ops::Range;

use super::Sentence;
use super::signs::Signs;
use crate::token::Gap;
use crate::vocabulary::Section;

/// The weight of signs that makes a passage general if it starts a line after the report's own text.
const ON_ITS_OWN_LINE: u32 = 2;
/// If it starts within a line of that text.
const WITHIN_A_LINE: u32 = 3;
/// If it stands among the findings, or starts a conclusion or an item of one.
const IN_PLACE_OF_FINDINGS: u32 = 4;
/// How many sentences are searched for what shows that a passage starts, which keeps a huge text linear.
const LOOKAHEAD: usize = 16;

/// Moves the general sentences to [`Section::Boilerplate`]. There are `signs` for each.
/// Those that stay in may be marked as doubtful.
pub(super) fn mark(sentences: &mut [Sentence], signs: &[Signs]) {
    let concludes = |pair: &[Sentence]| {
        pair[0].section == Section::Findings && pair[1].section == Section::Impression
    };
    let last_finding = sentences.windows(2).rposition(concludes);
    mark_doubts(sentences, signs);
    let mut start = 0;
    while start < sentences.len() {
        let goes_on =
            |&at: &usize| !signs[at].particular && (at == start || !starts_part(&sentences[at]));
        let run = start..start + (start..sentences.len()).take_while(goes_on).count();
        start = run.end.max(start + 1);
        let Some(passage) = passage(run, sentences, signs) else { continue };

        let first = &sentences[passage.start];
        let among_findings = first.section == Section::Findings
            && last_finding.is_some_and(|last| passage.start <= last);
        let needed = match first {
            _ if is_own(first)
                || among_findings
                || passage.start == 0 && passage.end == sentences.len() =>
            {
                IN_PLACE_OF_FINDINGS
            }
            _ if !starts_line(first) => WITHIN_A_LINE,
            _ => ON_ITS_OWN_LINE,
        };
        let sum = Signs::sum(&signs[passage.clone()]);
        // A few stray general words do not make stock text of the organs described between them.
        let own = &signs[passage.clone()];
        let is_stray = own.iter().all(|signs| signs.weight < WITHIN_A_LINE);
        let accounts = own.iter().filter(|signs| is_stray && signs.is_plain_account()).count();
        if sum.legend.is_whole() || sum.weight >= needed + accounts as u32 && sum.matters {
            sentences[passage]
                .iter_mut()
                .for_each(|sentence| sentence.section = Section::Boilerplate);
        }
    }
    take_in_edges(sentences, signs);
}

/// Marks what may be general though it stays in, for the model to weigh.
fn mark_doubts(sentences: &mut [Sentence], signs: &[Signs]) {
    let (mut is_below, mut start) = (false, 0);
    for line in sentences.chunk_by_mut(|_, next| !starts_line(next)) {
        let signs = &signs[start..start + line.len()];
        start += line.len();
        let has_sign = signs.iter().any(|signs| signs.weight > 0);
        for (sentence, signs) in line.iter_mut().zip(signs) {
            is_below = !is_own(sentence)
                && (is_below || sentence.section == Section::Impression && starts_line(sentence));
            sentence.may_be_general = !signs.particular && (is_below || signs.weight > 0);
            sentence.is_afterword = !signs.particular && is_below && has_sign;
        }
    }
}

/// Adds to each general passage its heading, and what evidently goes on with it though a
/// word such as "stable" stands there: a further row of its table, or the rest of its line.
fn take_in_edges(sentences: &mut [Sentence], signs: &[Signs]) {
    let is_general = |sentence: &Sentence| sentence.section == Section::Boilerplate;
    for at in 1..sentences.len() {
        let (before, own) = (&signs[at - 1], &signs[at]);
        let goes_on = match starts_line(&sentences[at]) {
            true => {
                own.is_row
                    && (before.is_row || before.is_heading || before.announces)
                    && (!sentences[at].item || sentences[at - 1].item)
            }
            false => (own.weight > 0 || own.reads_as_stock) && !sentences[at].item,
        };
        if is_general(&sentences[at - 1])
            && goes_on
            && !(own.names_place || own.states && !own.starts_table)
            && !starts_part(&sentences[at])
            && sentences[at].label.is_none()
        {
            sentences[at].section = Section::Boilerplate;
        }
    }
    for at in (1..sentences.len()).rev() {
        let (line, own) = (&sentences[at - 1], &signs[at - 1]);
        let leads = match sentences[at].gap {
            Gap::Paragraph => false,
            Gap::Line => {
                starts_line(line)
                    && (own.is_heading && own.weight > 0 && !own.concludes || own.starts_table)
            }
            _ => own.reads_as_stock && !own.states,
        };
        if is_general(&sentences[at]) && leads && !own.names_place && !is_own(line) {
            sentences[at - 1].section = Section::Boilerplate;
        }
    }
}

fn starts_line(sentence: &Sentence) -> bool {
    sentence.gap >= Gap::Line
}

fn starts_part(sentence: &Sentence) -> bool {
    sentence.gap == Gap::Paragraph
        || sentence.header.is_some_and(|header| header.section != Section::Boilerplate)
}

/// Whether a sentence stands where the report puts its own words.
fn is_own(sentence: &Sentence) -> bool {
    sentence.item
        || sentence.label.is_some()
        || sentence.header.is_some_and(|header| header.reports)
}

/// The part of a run with nothing particular in it that may be general: from the first line that shows
/// so by itself to its last sign, and the rest of the lines or the paragraph that it begins.
///
/// A report's own last words, with an "if" or a category in them, thus do not start the text below them.
fn passage(run: Range<usize>, sentences: &[Sentence], signs: &[Signs]) -> Option<Range<usize>> {
    let first = run.clone().find(|&at| opens(at..run.end.min(at + LOOKAHEAD), sentences, signs))?;
    let last = run.clone().rfind(|&at| signs[at].any())?;
    let start = lead_in(run.start, first, sentences, signs);

    let owns_paragraph = sentences[start].gap == Gap::Paragraph
        || signs[start].announces
        || Signs::sum(&signs[start..=last]).legend.is_whole();
    let ends = |&at: &usize| match owns_paragraph {
        // The conclusion's list may go on below a table.
        true => sentences[at].item && signs[at].names_finding && !sentences[last].item,
        false => starts_line(&sentences[at]) || !starts_line(&sentences[start]),
    };
    Some(start..(last + 1..run.end).find(ends).unwrap_or(run.end))
}

/// Whether the first of the sentences `ahead` shows, by itself or with its line or its legend, that
/// general text has begun.
fn opens(ahead: Range<usize>, sentences: &[Sentence], signs: &[Signs]) -> bool {
    let Range { start: at, end } = ahead;
    let line = at..(at + 1..end).find(|&at| starts_line(&sentences[at])).unwrap_or(end);
    let (own, rest) = (&signs[at], &signs[at..end]);
    let is_heavy = own.weight >= IN_PLACE_OF_FINDINGS || own.legend.is_whole();
    let is_title = own.legend.names_scale || own.weight > 0 && (own.is_heading || own.announces);
    let is_next_row = |next: usize| next < end && signs[next].legend.starts_row;
    let is_first_row =
        own.legend.starts_row && own.is_row && (is_next_row(at + 1) || is_next_row(line.end));
    let heads_legend = (is_title || is_first_row) && Signs::sum(rest).legend.is_whole();
    let in_general_line = own.any() && {
        let line = Signs::sum(&signs[line]);
        line.weight >= ON_ITS_OWN_LINE || line.legend.is_whole() || own.announces
    };
    let shows = in_general_line && !own.concludes || own.starts_table || heads_legend;
    is_heavy || shows && !is_own(&sentences[at])
}

/// The first sentence, from `floor` on, that leads in to the general one at `first`: its line does,
/// unless the report has words of its own there, and so does a sentence that announces it.
fn lead_in(floor: usize, first: usize, sentences: &[Sentence], signs: &[Signs]) -> usize {
    let is_reported =
        |at: usize| is_own(&sentences[at]) || signs[at].is_plain_account() || signs[at].concludes;
    let line = (floor..=first).rfind(|&at| starts_line(&sentences[at]));
    let start = line.filter(|&line| !(line..first).any(is_reported)).unwrap_or(first);
    if start > floor && signs[start - 1].announces { start - 1 } else { start }
}
