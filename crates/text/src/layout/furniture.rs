//! Takes out the lines that belong to the paper or the portal: letterheads, page headers and footers,
//! identifiers and signatures.

use super::lines::{physical_lines, starts_line};
use crate::Span;
use crate::token::{Gap, Lexicon, Token, TokenKind, Unit};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Section, Traits};

/// The most units in a line of furniture.
const LONGEST_LINE: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It may say something of the patient's body or the study.
    Clinical,
    /// It names a study, as a title does and a page header may.
    Title,
    /// Names and numbers, which are furniture only beside other furniture.
    Names,
    Furniture,
    PageBreak,
}

/// Removes the furniture from `tokens`, of which `units` were made, and returns where it was.
pub(super) fn take(
    text: &str,
    tokens: &mut Vec<Token>,
    units: &[Unit],
    lexicon: &Lexicon,
) -> Vec<Span> {
    let lines: Vec<&[Unit]> = physical_lines(units).collect();
    let mut kinds: Vec<Kind> = lines.iter().map(|line| kind(text, line, lexicon)).collect();
    let forwards = (1..lines.len()).map(|at| (at, at - 1));
    for (at, beside) in forwards.chain((1..lines.len()).rev().map(|at| (at - 1, at))) {
        kinds[at] = match (kinds[at], kinds[beside]) {
            (Kind::Title | Kind::Names | Kind::Furniture, Kind::PageBreak) if at > 0 => {
                Kind::PageBreak
            }
            (Kind::Names, Kind::Furniture) => Kind::Furniture,
            (kind, _) => kind,
        };
    }

    let is_furniture = |kind: &Kind| matches!(kind, Kind::Furniture | Kind::PageBreak);
    let (mut spans, mut at) = (Vec::new(), 0);
    for run in kinds.chunk_by(|a, b| is_furniture(a) == is_furniture(b)) {
        let (first, last) = (lines[at], lines[at + run.len() - 1]);
        if is_furniture(&run[0]) {
            spans.push(first[0].span.to(last[last.len() - 1].span));
            if let (Some(before), Some(after)) = (at.checked_sub(1), lines.get(at + run.len())) {
                let continues =
                    run.contains(&Kind::PageBreak) && continues(text, lines[before], after);
                tokens[after[0].tokens.start].gap =
                    if continues { Gap::Space } else { first[0].gap.max(after[0].gap) };
            }
        }
        at += run.len();
    }
    remove(tokens, &spans);
    spans
}

/// Removes the tokens within `spans`, which are in order.
pub(super) fn remove(tokens: &mut Vec<Token>, spans: &[Span]) {
    if spans.is_empty() {
        return;
    }
    let mut spans = spans.iter().peekable();
    tokens.retain(|token| {
        while spans.next_if(|span| span.end <= token.span.start).is_some() {}
        spans.peek().is_none_or(|span| !span.overlaps(token.span))
    });
}

fn kind(text: &str, line: &[Unit], lexicon: &Lexicon) -> Kind {
    let is_label = |at: usize| {
        line[at].is(Bare) || line.get(at + 1).map_or(line.len() == 1, |next| next.is(Colon))
    };
    let header = |at: usize| line[at].sense.section.filter(|_| is_label(at));
    let observes = |unit: &Unit| {
        unit.is_size()
            || unit.traits.any(Traits::LESION | Traits::NORMAL)
            || unit.is(Reporting | Advises | Advised | Category | Question)
    };
    let is_clinical = |at: usize| {
        observes(&line[at]) || header(at).is_some_and(|section| section != Section::Signature)
    };
    if line.len() > LONGEST_LINE || (0..line.len()).any(is_clinical) {
        return Kind::Clinical;
    }
    let has = |test: &dyn Fn(&Unit) -> bool| line.iter().any(test);
    let is_prose = |unit: &Unit| {
        unit.is(Verb | Link | Opens) && !unit.is(Abbreviation)
            || !unit.is_connector() && unit.span.of(text).starts_with(char::is_lowercase)
    };
    let (is_names, of_body) = (!has(&is_prose), has(&|unit| unit.is_finding() || unit.is_site()));
    let modalities = line.iter().filter(|unit| unit.sense.modality.is_some()).count();
    let has_region = has(&|unit| unit.is_site() || !lexicon.region_organs(unit).is_empty());
    let is_numbered = |pair: &[Unit]| pair[0].is(Furniture) && pair[1].kind == TokenKind::Number;
    let after_form_feed =
        text[..line[0].span.start as usize].trim_end_matches([' ', '\n', '\r']).ends_with('\x0c');

    let bare: Vec<&Unit> =
        line.iter().filter(|unit| !unit.is(Dash | Open | Close)).take(4).collect();
    let is_count = matches!(bare[..], [page, of, pages] if of.is(Of) && page.kind == TokenKind::Number && pages.kind == TokenKind::Number);

    if !of_body && (is_count || line.windows(2).any(is_numbered) || after_form_feed && is_names) {
        Kind::PageBreak
    } else if is_names
        && (modalities > 2
            || has(&|unit| unit.is(Institution)) && !has(&|unit| unit.is(Request | Beside | Range)))
    {
        Kind::Furniture
    } else if modalities > 0 && has_region {
        if is_names && !has(&Unit::is_finding) { Kind::Title } else { Kind::Clinical }
    } else if of_body || has(&|unit| !unit.traits.is_empty() && !unit.is(Preposition)) {
        Kind::Clinical
    } else if (0..line.len()).any(|at| header(at).is_some())
        || is_names && has(&|unit| unit.is(Furniture))
    {
        Kind::Furniture
    } else if (is_names || has(&|unit| unit.is(Stock)))
        && !has_region
        && modalities == 0
        && !is_fragment(line)
    {
        Kind::Names
    } else {
        Kind::Clinical
    }
}

/// Whether a line reads as part of a sentence, though it may have no word in lower case.
fn is_fragment(line: &[Unit]) -> bool {
    line.iter().any(|unit| unit.is(Definite | Locative | With | Relative | Clause))
        || line.last().is_some_and(|last| last.is(Stop | Indefinite | Preposition | And | Or))
}

/// Whether the sentence that `before` ends with goes on after a page break.
fn continues(text: &str, before: &[Unit], after: &[Unit]) -> bool {
    let (last, first) = (&before[before.len() - 1], after[0].span.of(text));
    let is_capitalised =
        first.starts_with(char::is_uppercase) && first.contains(char::is_lowercase);
    let is_unfinished =
        first.starts_with(char::is_lowercase) || after.iter().any(|unit| unit.is(Stop));
    !last.is(Stop | Question | Colon) && !is_capitalised && is_unfinished && !starts_line(after)
}
