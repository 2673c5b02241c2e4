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
/// The fewest units in a sentence that is too wordy for a line of a conclusion.
const LEAST_PROSE: usize = 10;

/// Moves the general sentences to [`Section::Boilerplate`]. There are `signs` for each.
/// Those that stay in may be marked as doubtful.
pub(super) fn mark(sentences: &mut [Sentence], signs: &[Signs]) {
    let concludes = |pair: &[Sentence]| {
        pair[0].section == Section::Findings && pair[1].section == Section::Impression
    };
    let last_finding = sentences.windows(2).rposition(concludes);
    let mut is_afterword = false;
    for (sentence, signs) in sentences.iter_mut().zip(signs) {
        is_afterword = !is_own(sentence)
            && (is_afterword
                || sentence.section == Section::Impression && sentence.gap >= Gap::Line);
        sentence.may_be_general = !signs.particular && (is_afterword || signs.weight > 0);
        let is_prose = sentence.units.len() >= LEAST_PROSE || signs.weight > 0;
        sentence.is_afterword =
            is_afterword && is_prose && last_finding.is_some() && !signs.names_place;
    }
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
            _ if first.gap < Gap::Line => WITHIN_A_LINE,
            _ => ON_ITS_OWN_LINE,
        };
        let sum = Signs::sum(&signs[passage.clone()]);
        if sum.is_legend() || sum.weight >= needed && sum.matters {
            sentences[passage]
                .iter_mut()
                .for_each(|sentence| sentence.section = Section::Boilerplate);
        }
    }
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

/// The part of a run with nothing particular in it that may be general: from its first sign to its
/// last, and the rest of the lines or the paragraph that it begins.
fn passage(run: Range<usize>, sentences: &[Sentence], signs: &[Signs]) -> Option<Range<usize>> {
    let starts_line = |at: usize| sentences[at].gap >= Gap::Line;
    let opens = |&at: &usize| {
        let is_heavy = signs[at].weight >= IN_PLACE_OF_FINDINGS || signs[at].is_legend();
        signs[at].any() && (!is_own(&sentences[at]) || is_heavy)
    };
    let first = run.clone().find(opens)?;
    let heading = (first..run.end).find(|&at| signs[at].may_head_legend());
    let first = heading.filter(|&at| Signs::sum(&signs[at..run.end]).is_legend()).unwrap_or(first);
    let last = run.clone().rfind(|&at| signs[at].any())?;
    // A report's own last words, with an "if" or a category in them, do not start the text below them.
    let afresh = (first + 1..=last).find(|&at| starts_line(at) && signs[at].is_strong());
    let is_own_ending = |&next: &usize| {
        let before = Signs::sum(&signs[first..next]);
        before.weight < ON_ITS_OWN_LINE
            && !before.is_legend()
            && !signs[first..next].iter().any(|signs| signs.announces)
    };
    let first = afresh.filter(is_own_ending).unwrap_or(first);

    let line = (run.start..=first).rfind(|&at| starts_line(at));
    let mut start =
        line.filter(|&line| !sentences[line..first].iter().any(is_own)).unwrap_or(first);
    start -= usize::from(start > run.start && signs[start - 1].announces);
    let owns_paragraph = sentences[start].gap == Gap::Paragraph
        || signs[start].announces
        || Signs::sum(&signs[start..=last]).is_legend();
    let ends = |&at: &usize| match owns_paragraph {
        // The conclusion's list may go on below a table.
        true => sentences[at].item && signs[at].names_finding && !sentences[last].item,
        false => starts_line(at) || !starts_line(start),
    };
    Some(start..(last + 1..run.end).find(ends).unwrap_or(run.end))
}
