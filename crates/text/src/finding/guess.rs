//! Guesses a finding's organ from the report as a whole, for want of anything nearer.

use std::cell::OnceCell;

use crate::layout::Sentence;
use crate::statement::Statement;
use crate::token::{ConceptId, Lexicon, Unit};
use crate::vocabulary::{Organs, Role, Traits};

/// How many of a sentence's units are searched for the organs around a mass.
const FURTHEST_SITE: usize = 64;

pub(crate) struct Guesses<'a> {
    sentences: &'a [Sentence],
    units: &'a [Unit],
    lexicon: &'a Lexicon,
    /// Each noun for a lesion that the report places somewhere, with the first place that it gives.
    /// A report often speaks of "a mass" before it says where that is.
    placed: Vec<(Option<ConceptId>, Organs)>,
    /// Where the report's mass is, if it says; or else the organs named in the sentences about it.
    /// A mass that is described by the pleura and the ribs alone is no lung mass.
    around_mass: Organs,
    /// The organ that the report names most.
    main_organ: OnceCell<Organs>,
}

impl<'a> Guesses<'a> {
    pub fn new(
        order: &[usize],
        sentences: &'a [Sentence],
        statements: &[Statement],
        units: &'a [Unit],
        lexicon: &'a Lexicon,
    ) -> Self {
        let findings = || {
            order
                .iter()
                .map(|&index| &statements[index])
                .filter(|statement| statement.affirms_finding())
        };
        let mut placed: Vec<(Option<ConceptId>, Organs)> = Vec::new();
        for lesion in findings()
            .filter(|finding| finding.traits.any(Traits::LESION) && !finding.organs.is_empty())
        {
            let noun = lesion.noun(units).and_then(|noun| noun.concept);
            if placed.iter().all(|(other, _)| *other != noun) {
                placed.push((noun, lesion.organs));
            }
        }
        let masses = || findings().filter(|finding| is_mass(finding, units));
        let around = |mass: &Statement| {
            let words = units[sentences[mass.sentence].units.clone()].iter().take(FURTHEST_SITE);
            words.filter(|unit| unit.is_site()).map(|unit| unit.organs).collect::<Organs>()
                - mass.beside
        };
        let stated = masses().map(|mass| mass.organs).find(|organs| !organs.is_empty());
        let around_mass = stated.unwrap_or_else(|| masses().map(around).collect());
        Self { sentences, units, lexicon, placed, around_mass, main_organ: OnceCell::new() }
    }

    /// The guess for a statement whose sentence names the organs' `region`, or none.
    pub fn organs_of(&self, statement: &Statement, region: Organs) -> Organs {
        let noun = statement.noun(self.units).and_then(|noun| noun.concept);
        let same_noun =
            self.placed.iter().find(|(other, _)| *other == noun).map(|(_, organs)| *organs);
        let as_lesion = same_noun.or(is_mass(statement, self.units).then_some(self.around_mass));
        let of_report = || match statement.beside.is_empty() {
            true => *self
                .main_organ
                .get_or_init(|| main_organ(self.sentences, self.units, self.lexicon)),
            false => Organs::NONE,
        };
        let guess =
            as_lesion.unwrap_or_default().within(region).or_else(|| of_report().within(region));
        // A lesion in no organ is judged by no condition, so even its neighbour is better than none.
        (guess - statement.beside)
            .or_else(|| region & self.lexicon.mains())
            .or_else(|| statement.beside & self.lexicon.hosts())
    }
}

fn is_mass(statement: &Statement, units: &[Unit]) -> bool {
    statement.noun(units).is_some_and(|noun| noun.is(Role::Bulky))
}

fn main_organ(sentences: &[Sentence], units: &[Unit], lexicon: &Lexicon) -> Organs {
    let mut counts = [0_u32; Organs::LIMIT];
    let own = sentences.iter().filter(|sentence| sentence.section.is_of_patient());
    for unit in own.flat_map(|sentence| &units[sentence.units.clone()]) {
        let organs = unit.organs.or_else(|| lexicon.region_organs(unit) & lexicon.mains());
        (organs & lexicon.hosts()).indices().for_each(|index| counts[index] += 1);
    }
    let most =
        (0..Organs::LIMIT).filter(|&index| counts[index] > 0).max_by_key(|&index| counts[index]);
    most.map(Organs::single).unwrap_or_default()
}
