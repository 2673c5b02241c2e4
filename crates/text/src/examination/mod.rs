//! What a report tells of its own study, by which it is compared with the patient's other reports.

mod aim;
mod lesion;
mod qualifier;
mod site;

use borsh::{BorshDeserialize, BorshSerialize};
use enumset::EnumSet;

pub use self::aim::Aim;
pub use self::lesion::Lesion;
use self::qualifier::Qualifier::{self, *};
pub use self::site::Site;
use crate::layout::Sentence;
use crate::token::Unit;
use crate::vocabulary::{Organs, Role, Section, StepAction, Traits};
use crate::{Document, Mention, study};

/// What was done to the patient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Procedure {
    /// Nothing that the text shows: it is a request, or a note that the patient did not come.
    #[default]
    None,
    /// Images were made and reported.
    Imaging,
    /// Tissue was taken, or was meant to be.
    Biopsy,
    /// An endoscopy.
    Endoscopy,
    /// Something else under the guidance of imaging, such as a drain.
    Treatment,
}

/// The use of contrast, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Contrast {
    /// None was given.
    Without,
    /// Some was.
    With,
    /// Images were made in several phases after it.
    Multiphase,
}

/// What a report tells of its own study.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Examination {
    /// What was done.
    pub procedure: Procedure,
    /// Whether it was abandoned or is of no use as a whole; for a biopsy, also if no sample is told of.
    pub is_cut_short: bool,
    /// Whether it was aimed at less than its region.
    pub is_narrow: bool,
    /// Its contrast, if the title or the technique tells.
    pub contrast: Option<Contrast>,
    /// What its title names.
    pub title: Site,
    /// The organs that it says something of, apart from those at the edge of the images.
    pub observed: Organs,
    /// What it says that it did not show.
    pub unseen: Vec<Site>,
    /// The organs that it says that it showed poorly.
    pub hampered: Organs,
    /// The kinds of earlier study that it refers to.
    #[borsh(serialize_with = "crate::set_bits::write", deserialize_with = "crate::set_bits::read")]
    pub refers_to: EnumSet<StepAction>,
    /// The findings that a later or an earlier report could speak of too.
    pub lesions: Vec<Lesion>,
    /// Whether it says that no follow-up is needed, and not of what.
    pub discharges: bool,
    /// One for each of the document's steps.
    pub aims: Vec<Aim>,
}

impl Examination {
    /// Of a document whose file describes the study as `exam`.
    pub fn of(document: &Document, exam: Option<&str>) -> Self {
        let title = exam.map(study::as_title).unwrap_or_default();
        let described = Document::read(&title, document.lexicon).ok();
        let mut own = Self {
            lesions: lesion::all(document),
            discharges: lesion::discharges_all(document),
            aims: (0..document.steps.len()).map(|step| Aim::of(document, step)).collect(),
            ..Self::default()
        };
        let (mut titled, mut actions) = (EnumSet::new(), EnumSet::new());
        for source in described.iter().chain([document]) {
            let titles = study::titles(&source.sentences, &source.units);
            for (at, words) in titles.enumerate() {
                let said = qualifier::among(source, words);
                // The rest tells the technique, with the arm that was injected and the like.
                titled |= if at == 0 { said } else { said - Treatment };
                let named = || words.iter().filter(|unit| at == 0 && unit.is_affirmed());
                actions.extend(named().filter_map(|unit| unit.sense.action));
                if own.title == Site::default() {
                    own.title = Site::named(source, named());
                }
            }
        }
        let told = own.take_in_body(document);
        own.contrast = contrast(titled).or(contrast(told & Unenhanced));
        own.is_narrow = (titled | told).contains(Narrow);
        let is_guided = titled.contains(Treatment);
        let has_observation = document.mentions.iter().any(|mention| document.observes(mention));
        own.is_cut_short |= !has_observation && told.contains(Missed);
        own.procedure = if own.is_cut_short && !has_observation {
            Procedure::None
        } else if actions.contains(StepAction::Biopsy) || is_guided && told.contains(Sampled) {
            own.is_cut_short |= !told.contains(Sampled) || told.contains(Unsampled);
            Procedure::Biopsy
        } else if actions.contains(StepAction::Endoscopy) {
            Procedure::Endoscopy
        } else if is_guided {
            Procedure::Treatment
        } else if has_observation {
            Procedure::Imaging
        } else if !document.english || document.sentences.iter().any(is_headed_result) {
            // It may report in words that we do not know.
            own.is_cut_short = true;
            Procedure::Imaging
        } else {
            Procedure::None
        };
        own
    }

    /// Takes in what the text says was shown or missed, and returns its qualifiers.
    fn take_in_body(&mut self, document: &Document) -> EnumSet<Qualifier> {
        let mut all = EnumSet::new();
        for (index, statement) in document.statements.iter().enumerate() {
            let sentence = &document.sentences[statement.sentence];
            let units = &document.units[statement.units.clone()];
            self.refers_to |= earlier_studies(sentence, units);
            if !sentence.section.reports() && sentence.section != Section::Technique {
                continue;
            }
            let mentions = &document.mentions[document.mentions_in(statement.sentence)];
            let mentions = || mentions.iter().filter(|mention| mention.statement == index);
            let about = || statement.organs.or_else(|| mentions().map(told_organs).collect());
            let mut said = qualifier::among(document, units);
            if statement.traits.any(Traits::FOLLOW_UP) {
                // What is advised was not done.
                said &= Unexamined | Unseen;
            }
            all |= said;
            let names_finding = (statement.traits | statement.denied).any(Traits::FINDING);
            let is_missed = said.contains(Unexamined)
                || said.contains(Unseen) && !names_finding && !about().is_empty();
            let is_stopped = statement.traits.any(Traits::NOT_PERFORMED);
            if (is_missed || is_stopped) && !about().is_empty() {
                self.unseen.push(Site { organs: about(), places: statement.places, parts: vec![] });
            } else if is_stopped {
                self.is_cut_short = true;
            } else if said.contains(Hampered) {
                self.hampered |= statement.organs;
            } else if !document.units_of(sentence).iter().any(|unit| unit.is(Role::Edge)) {
                let observing = mentions().filter(|mention| document.observes(mention));
                self.observed |= observing.map(told_organs).collect();
                self.observed |= statement.organs;
            }
        }
        all
    }
}

fn is_headed_result(sentence: &Sentence) -> bool {
    sentence.header.is_some() && sentence.section.reports()
}

/// A mention's organs, unless they are only a guess.
fn told_organs(mention: &Mention) -> Organs {
    if mention.traits.any(Traits::ORGAN_GUESSED) { Organs::NONE } else { mention.organs }
}

fn earlier_studies(sentence: &Sentence, units: &[Unit]) -> EnumSet<StepAction> {
    let looks_back = matches!(sentence.section, Section::Comparison | Section::History)
        || units.iter().any(|unit| unit.is(Role::Earlier));
    let named = units.iter().filter(|_| looks_back).filter_map(|unit| unit.sense.modality);
    named.map(|modality| modality.action()).collect()
}

/// A study "without and with contrast" has it.
fn contrast(said: EnumSet<Qualifier>) -> Option<Contrast> {
    let kinds = [
        (Multiphase, Contrast::Multiphase),
        (Enhanced, Contrast::With),
        (Unenhanced, Contrast::Without),
    ];
    kinds.into_iter().find(|(qualifier, _)| said.contains(*qualifier)).map(|(_, kind)| kind)
}
