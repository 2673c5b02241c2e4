//! Works out which examination a report describes.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::Document;
use crate::layout::Sentence;
use crate::token::{Gap, Lexicon, TokenKind, Unit};
use crate::vocabulary::{Modality, Organs, Region, Role, Section, Traits};

/// The most units in a title that only its place on a line of its own marks as one.
const LONGEST_HEADING: usize = 20;

/// The examination that a report describes, as far as its text tells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Study {
    /// The kind of imaging.
    pub modality: Option<Modality>,
    /// What it covers in full; the lung bases of an abdominal study are not the chest.
    pub regions: Vec<Region>,
    /// Those of the regions that its title names as such: a kidney ultrasound surveys no abdomen.
    #[serde(skip)]
    pub surveyed: Vec<Region>,
    /// The organs that its title names.
    #[serde(skip)]
    pub organs: Organs,
}

impl Document<'_> {
    /// This document, with the file's description of its study, such as "CT_CHEST_W", taken in.
    ///
    /// The description is surer than what the text suggests. But one report may answer several
    /// orders, so the regions that its own title surveys stay, unless that is another kind of study.
    pub fn with_exam(mut self, exam: Option<&str>) -> Self {
        let Some(exam) = exam else { return self };
        let mut study = described(exam, self.lexicon);
        let own = &self.study;
        let is_same_kind = study.modality.zip(own.modality).is_none_or(|(a, b)| a == b);
        study.modality = study.modality.or(own.modality);
        if study.regions.is_empty() {
            study = Study {
                modality: study.modality,
                organs: study.organs | own.organs,
                ..own.clone()
            };
        } else if is_same_kind {
            Region::add_to(&mut study.regions, own.surveyed.iter().copied());
            Region::add_to(&mut study.surveyed, own.surveyed.iter().copied());
        }
        self.steps.iter_mut().for_each(|step| step.take_kind(study.modality));
        self.study = study;
        self
    }
}

/// A file's description of a study, as a text that is all title.
pub(crate) fn as_title(exam: &str) -> String {
    // Order codes join their words with these marks.
    format!("Technique: {}", exam.replace(['_', '^'], " "))
}

/// The study that a description names. All of it is a title: "CT stone protocol abdomen" finds no stone.
fn described(exam: &str, lexicon: &Lexicon) -> Study {
    let title = as_title(exam);
    let mut study = Study::default();
    for document in Document::read(&title, lexicon).iter() {
        take_in_title(&mut study, &document.units, lexicon);
    }
    study
}

/// Adds what a title says. The upper abdomen is only the edge of a chest study, but it is the whole
/// of a study that names nothing else.
fn take_in_title(study: &mut Study, title: &[Unit], lexicon: &Lexicon) {
    let (edges, rest): (Vec<&Unit>, Vec<&Unit>) =
        title.iter().partition(|unit| unit.is(Role::Edge));
    rest.into_iter().for_each(|unit| take_in(study, unit, lexicon));
    let is_abdomen = |unit: &&Unit| lexicon.regions(unit) == [Region::Abdomen];
    if study.regions.is_empty() && title.iter().any(|unit| unit.sense.modality.is_some()) {
        edges.into_iter().filter(is_abdomen).for_each(|unit| take_in(study, unit, lexicon));
    }
}

fn take_in(study: &mut Study, unit: &Unit, lexicon: &Lexicon) {
    let Some(id) = unit.concept else { return };
    let concept = &lexicon.entry(id).concept;
    // "CT PET" is a PET study.
    if study.modality.is_none() || concept.modality == Some(Modality::Pet) {
        study.modality = concept.modality;
    }
    study.organs |= unit.organs;
    Region::add_to(&mut study.surveyed, concept.regions.iter().copied());
    Region::add_to(&mut study.regions, concept.regions.iter().copied());
    Region::add_to(
        &mut study.regions,
        lexicon.organs(unit.organs).filter_map(|(_, organ)| organ.region),
    );
}

/// The words of each sentence that is a title or tells the technique.
pub(crate) fn titles<'a>(
    sentences: &'a [Sentence],
    units: &'a [Unit],
) -> impl Iterator<Item = &'a [Unit]> {
    let is_title = move |(at, sentence): &(usize, &Sentence)| {
        let leads = *at == 0 && sentence.header.is_none()
            || sentence.opening
            || sentence.section == Section::Findings && sentence.header.is_some();
        sentence.section == Section::Technique
            || leads && names_this_study(&units[sentence.units.clone()])
    };
    sentences.iter().enumerate().filter(is_title).map(|(_, title)| &units[title.units.clone()])
}

pub(crate) fn identify(sentences: &[Sentence], units: &[Unit], lexicon: &Lexicon) -> Study {
    let mut study = Study::default();
    for own in titles(sentences, units) {
        let named = own.iter().take_while(|unit| {
            !unit.is(Role::Reporting | Role::Request)
                && (unit.traits == Traits::NONE || unit.sense.modality.is_some())
        });
        take_in_title(&mut study, &own[..named.count()], lexicon);
    }
    if study.modality.is_none()
        && let Some(heading) = heading(sentences, units, lexicon)
    {
        take_in_title(&mut study, heading, lexicon);
    }
    if study.regions.is_empty() {
        let body = sentences.iter().filter(|sentence| sentence.section.reports());
        let whole = body.filter(|sentence| {
            !units[sentence.units.clone()].iter().any(|unit| unit.is(Role::Edge))
        });
        let organs: Organs = whole
            .flat_map(|sentence| &units[sentence.units.clone()])
            .map(|unit| unit.organs)
            .collect();
        let hosts = lexicon.organs(organs & lexicon.hosts());
        Region::add_to(&mut study.regions, hosts.filter_map(|(_, organ)| organ.region));
    }
    study
}

/// A title with no header, among the patient's details or after the request: the first line before
/// any observation that names a kind of study and a part of the body, and is no sentence.
fn heading<'a>(sentences: &[Sentence], units: &'a [Unit], lexicon: &Lexicon) -> Option<&'a [Unit]> {
    let own = |sentence: &Sentence| &units[sentence.units.clone()];
    let observes = |unit: &Unit| unit.traits.any(Traits::FINDING | Traits::NORMAL);
    let before = sentences
        .iter()
        .take_while(|sentence| !(sentence.section.reports() && own(sentence).iter().any(observes)));
    // A request may well read as an observation, so a title that announces the findings may come later.
    let announcing =
        sentences.iter().filter(|sentence| units[sentence.units.end - 1].is(Role::Colon));
    let lines = before.chain(announcing).filter(|sentence| {
        sentence.gap >= Gap::Line
            && sentence.header.is_none()
            && sentence.section != Section::Comparison
    });
    let is_place = |unit: &Unit| !unit.organs.is_empty() || !lexicon.regions(unit).is_empty();
    lines.map(own).find(|line| {
        // "CT chest 2021" in a history is an earlier study.
        let mut named = line.iter().skip_while(|unit| unit.sense.modality.is_none());
        let is_dated = named.any(|unit| unit.kind == TokenKind::Number && unit.gap == Gap::Space);
        line.len() <= LONGEST_HEADING
            && names_this_study(line)
            && line.iter().any(is_place)
            && !is_dated
            && !line.iter().any(|unit| observes(unit) || unit.is(Role::Stop | Role::Verb))
    })
}

/// Whether the words name a study, and not one that was done earlier or is asked for.
fn names_this_study(words: &[Unit]) -> bool {
    let another = Role::Earlier | Role::Advises | Role::Advised | Role::Question;
    words.iter().any(|unit| unit.sense.modality.is_some())
        && !words.iter().any(|unit| unit.is(another))
}
