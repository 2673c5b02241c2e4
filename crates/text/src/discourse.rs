//! Follows a report from sentence to sentence: which organ is under discussion, and which earlier
//! description a statement takes up.

use enumset::{EnumSet, enum_set};

use crate::organ::Organs;
use crate::{Gap, Lexicon, Place, Role, Section, Sentence, Statement, Traits, Unit};

/// How many earlier findings a statement is compared with, which keeps a huge text linear.
const REMEMBERED: usize = 48;
/// The most statements that one can refer to.
const MOST_REFERENCES: usize = 24;
/// How many sentences back "it" or a bare remark can reach.
const PRONOUN_REACH: usize = 4;

const SIDES: EnumSet<Place> = enum_set!(Place::Right | Place::Left);
const LEVELS: EnumSet<Place> = enum_set!(Place::Upper | Place::Middle | Place::Lower);

/// The indices of the statements in the reporting sections, by rising authority and then by place.
pub(crate) fn reading_order(sentences: &[Sentence]) -> Vec<usize> {
    let with_authority = |authority| {
        sentences.iter().filter(move |sentence| sentence.section.authority() == Some(authority))
    };
    (0..=2).flat_map(with_authority).flat_map(|sentence| sentence.statements.clone()).collect()
}

pub(crate) fn follow(
    order: &[usize],
    sentences: &[Sentence],
    statements: &mut [Statement],
    units: &[Unit],
    lexicon: &Lexicon,
    main_organ: Organs,
) {
    let mut discourse = Discourse { sentences, units, findings: Vec::new() };
    let (mut label, mut topic) = (Organs::default(), Organs::default());
    let mut section = Section::Findings;
    for &index in order {
        let sentence = &sentences[statements[index].sentence];
        if index == sentence.statements.start {
            if sentence.section != section {
                (section, label, topic) = (sentence.section, Organs::default(), Organs::default());
            }
            let lapsed = sentence.gap == Gap::Paragraph && !statements[index].organs.is_empty();
            label = sentence.label.unwrap_or(if lapsed { Organs::default() } else { label });
            if let Some(named) = sentence.label {
                topic = named & lexicon.hosts();
            }
        }
        let antecedents = discourse.antecedents(statements, index);
        let inherited: Organs =
            antecedents.iter().map(|&earlier| statements[earlier].organs).collect();
        let mut refers_to = antecedents.clone();
        refers_to.extend(antecedents.iter().flat_map(|&earlier| &statements[earlier].refers_to));
        refers_to.sort_unstable_by(|a, b| b.cmp(a));
        refers_to.dedup();
        refers_to.truncate(MOST_REFERENCES);

        let statement = &mut statements[index];
        statement.refers_to = refers_to;
        if statement.organs.is_empty() {
            let named_region = || {
                units[sentence.units.clone()]
                    .iter()
                    .filter_map(|unit| unit.concept)
                    .map(|id| lexicon.region_organ(id))
                    .collect::<Organs>()
            };
            statement.organs = inherited
                .or_else(|| label)
                .or_else(named_region)
                .or_else(|| topic)
                .or_else(|| main_organ);
            statement.traits |= Traits::ORGAN_INFERRED;
        } else if statement.organs.any(lexicon.hosts()) {
            topic = statement.organs & lexicon.hosts();
        }
        if statement.affirms_finding() {
            discourse.findings.push(index);
        }
        share_descriptions(statements, index);
    }
}

/// Tells a statement and those that it refers to what the other says of their thing.
fn share_descriptions(statements: &mut [Statement], index: usize) {
    let Statement { traits, denied, mm, .. } = statements[index];
    for at in 0..statements[index].refers_to.len() {
        let earlier = statements[index].refers_to[at];
        let Ok([earlier, later]) = statements.get_disjoint_mut([earlier, index]) else { continue };
        later.earlier |= earlier.traits;
        earlier.later |= traits;
        earlier.later_denied |= denied;
        if mm.is_none() && earlier.mm > later.mm {
            later.mm = earlier.mm;
        }
        earlier.mm = earlier.mm.or(mm);
    }
}

struct Discourse<'a> {
    sentences: &'a [Sentence],
    units: &'a [Unit],
    /// The statements read so far that affirm a finding.
    findings: Vec<usize>,
}

/// How a statement points back.
#[derive(PartialEq)]
enum Anaphor {
    /// It brings up something new.
    None,
    /// "It", or no subject at all: the last thing described.
    Last,
    /// "The nodule": the last one that fits.
    Definite,
    /// "Appearances", or any statement of a later section: everything that fits.
    All,
}

impl Discourse<'_> {
    fn antecedents(&self, statements: &[Statement], index: usize) -> Vec<usize> {
        let statement = &statements[index];
        let sentence = &self.sentences[statement.sentence];
        let anaphor = self.anaphor(statement, index == sentence.statements.start);
        let concludes = sentence.section != Section::Findings;
        if anaphor == Anaphor::None && !concludes {
            return Vec::new();
        }
        let same_section = |earlier: &usize| {
            self.sentences[statements[*earlier].sentence].section == sentence.section
        };
        let fitting = self
            .findings
            .iter()
            .rev()
            .take(REMEMBERED)
            .copied()
            .filter(|&earlier| fits(&statements[earlier], statement));
        let is_lesion =
            |earlier: &usize| statements[*earlier].traits.any(Traits::LESION | Traits::DIAGNOSIS);

        if matches!(anaphor, Anaphor::Last | Anaphor::Definite) {
            let reach = if anaphor == Anaphor::Last { PRONOUN_REACH } else { usize::MAX };
            let near = fitting
                .clone()
                .filter(same_section)
                .filter(|&earlier| statement.sentence - statements[earlier].sentence <= reach);
            let last = near.clone().filter(is_lesion).find(|&earlier| {
                anaphor == Anaphor::Last || self.share_a_noun(&statements[earlier], statement)
            });
            if let Some(last) =
                last.or_else(|| near.clone().find(is_lesion)).or_else(|| near.clone().next())
            {
                // The details of one description go together: "a nodule with a halo".
                let described = &statements[last];
                let along = |&earlier: &usize| {
                    earlier == last
                        || statements[earlier].sentence == described.sentence
                            && statements[earlier].organs == described.organs
                            && statements[earlier].sentence != statement.sentence
                };
                return near.filter(along).collect();
            }
            if !concludes {
                return Vec::new();
            }
        }
        let candidates: Vec<usize> =
            fitting.filter(|earlier| anaphor == Anaphor::All || !same_section(earlier)).collect();
        self.narrow(statements, statement, candidates)
    }

    /// Keeps the candidates that a summing-up singles out. What it passes over in silence still stands.
    fn narrow(
        &self,
        statements: &[Statement],
        summary: &Statement,
        mut candidates: Vec<usize>,
    ) -> Vec<usize> {
        let mut prefer = |test: &dyn Fn(&Statement) -> bool| {
            if candidates.iter().any(|&earlier| test(&statements[earlier])) {
                candidates.retain(|&earlier| test(&statements[earlier]));
            }
        };
        let named = |statement: &Statement, concept| {
            self.units[statement.units.clone()]
                .iter()
                .any(|unit| unit.concept == concept && !unit.is_negated())
        };
        let mut diagnoses = self.units[summary.units.clone()]
            .iter()
            .filter(|unit| unit.traits.any(Traits::DIAGNOSIS) && !unit.is_negated());
        if let Some(diagnosis) = diagnoses.next_back() {
            prefer(&|earlier| {
                named(earlier, diagnosis.concept) && earlier.traits.any(Traits::LESION)
                    || named(earlier, diagnosis.concept) && !summary.traits.any(Traits::LESION)
            });
        }
        prefer(&|earlier| earlier.mm.is_some() && earlier.mm == summary.mm);
        if summary.organs.is_empty() {
            // With no organ named, it sums up the main finding: the first one measured, or else the first.
            let earliest = |test: &dyn Fn(&Statement) -> bool| {
                candidates
                    .iter()
                    .rev()
                    .map(|&earlier| &statements[earlier])
                    .find(|earlier| test(earlier))
            };
            let main =
                earliest(&|earlier| earlier.traits.any(Traits::LESION) && earlier.mm.is_some())
                    .or_else(|| earliest(&|earlier| earlier.traits.any(Traits::LESION)))
                    .or_else(|| earliest(&|_| true));
            let organs = main.map(|main| main.organs).unwrap_or_default();
            candidates.retain(|&earlier| statements[earlier].organs.any(organs));
        }
        candidates
    }

    fn anaphor(&self, statement: &Statement, starts_sentence: bool) -> Anaphor {
        let own = &self.units[statement.units.clone()];
        let Some(head) = &statement.head else {
            let pointed = own.iter().any(|unit| unit.is(Role::Pronoun));
            return match () {
                () if own.iter().any(|unit| unit.is(Role::Summary)) => Anaphor::All,
                () if statement.organs.is_empty()
                    || pointed
                    || statement.traits.any(Traits::FOLLOW_UP) =>
                {
                    Anaphor::Last
                }
                () => Anaphor::None,
            };
        };
        let (lead, phrase) =
            (&self.units[statement.units.start..head.start], &self.units[head.clone()]);
        let leads = |roles: EnumSet<Role>| lead.iter().chain(phrase).any(|unit| unit.is(roles));
        let diagnoses = phrase.iter().all(|unit| !unit.traits.any(Traits::LESION));
        if leads(Role::Novel.into()) {
            Anaphor::None
        } else if leads(Role::Summary.into()) {
            Anaphor::All
        } else if lead.iter().any(|unit| unit.is(Role::Pronoun)) {
            Anaphor::Last
        } else if phrase.iter().any(|unit| unit.is(Role::Definite))
            && !lead.iter().any(|unit| unit.is(Role::Link))
        {
            Anaphor::Definite
        } else if starts_sentence
            && diagnoses
            && (lead.iter().any(|unit| unit.is(Role::Link)) && !lead.iter().any(Unit::is_site)
                || statement.organs.is_empty() && statement.traits.any(Traits::UNCERTAIN))
        {
            Anaphor::All
        } else {
            Anaphor::None
        }
    }

    fn share_a_noun(&self, earlier: &Statement, later: &Statement) -> bool {
        let noun = later.head.as_ref().map(|head| self.units[head.end - 1].concept);
        self.units[earlier.units.clone()]
            .iter()
            .take(REMEMBERED)
            .any(|unit| Some(unit.concept) == noun)
    }
}

/// Whether nothing that the two say of their place rules out that they are one thing.
fn fits(earlier: &Statement, later: &Statement) -> bool {
    let agree = |kind: EnumSet<Place>| {
        let (first, second) = (earlier.places & kind, later.places & kind);
        first.is_empty() || second.is_empty() || !first.is_disjoint(second)
    };
    (later.organs.is_empty() || earlier.organs.is_empty() || earlier.organs.any(later.organs))
        && agree(SIDES)
        && agree(LEVELS)
        && agree(!(SIDES | LEVELS))
}
