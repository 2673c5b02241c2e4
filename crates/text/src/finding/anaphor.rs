//! Tells from its wording how a statement points back to earlier findings.

use crate::layout::Sentence;
use crate::statement::Statement;
use crate::token::{TokenKind, Unit};
use crate::vocabulary::{Role, Traits};

/// How many of a sentence's first units are searched for the name of a study.
const FURTHEST_STUDY: usize = 48;

/// How a statement points back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anaphor {
    /// "Another", "no new", "one of them": it is expressly not about an earlier finding as a whole.
    Novel,
    /// It does not, though it may still repeat a finding.
    None,
    /// It has no subject, or a pronoun: "Likely a cyst", "It measures 4 mm".
    Last,
    /// "The nodule": the last one that fits.
    Definite,
    /// "MRI showed a mass": what earlier studies showed in the same place.
    Again,
    /// "Appearances": all that was just described.
    All,
}

impl Anaphor {
    pub fn of(statement: &Statement, sentence: &Sentence, units: &[Unit]) -> Self {
        // "As he smokes (emphysema), CT is advised" is not advice for the emphysema.
        let in_brackets = statement.head.as_ref().is_some_and(|head| {
            let mut before = units
                [statement.units.start + 1..head.start.max(statement.units.start + 1)]
                .iter()
                .rev();
            before
                .find(|unit| unit.is(Role::Open | Role::Close))
                .is_some_and(|bracket| bracket.is(Role::Open))
        });
        let is_context = statement.traits.any(Traits::BACKGROUND)
            && !statement.traits.any(Traits::LESION | Traits::SIGN);
        let advises = statement.traits.any(Traits::FOLLOW_UP)
            && (!statement.affirms_finding() || in_brackets || is_context);
        let Some(head) = statement.head.as_ref().filter(|_| !advises) else {
            return Self::of_remark(statement, &units[statement.units.clone()]);
        };
        let lead = &units[statement.units.start..head.start];
        let (phrase, rest) = (&units[head.clone()], &units[head.end..statement.units.end]);
        let only_names = phrase.iter().all(|unit| !unit.traits.any(Traits::LESION | Traits::SIGN));
        let connector = lead.iter().rfind(|unit| unit.is_connector() && !unit.is(Role::Of));
        let is_linked = connector.is_some_and(|connector| connector.is(Role::Link));
        let is_novel = has(phrase, Role::Novel) || has(lead, Role::Novel) && !has(lead, Role::Link);
        // "It is a cyst" says what a lesion is; "it contains cysts" does not.
        let is_predicated = is_linked || !only_names && !has(phrase, Role::Indefinite);
        // "Likely a cyst" has no subject; "one is a cyst" and "likely scarring at the base" have.
        let has_subject = has(lead, Role::Indefinite)
            || has(lead, Role::Relative) && !has(&lead[..1], Role::Pronoun)
            || lead.iter().chain(phrase).chain(rest).any(Unit::is_site);
        let (noun, before) =
            (&phrase[phrase.len() - 1], &units[sentence.units.start..statement.units.start]);
        let stands_alone = noun.is(Role::Category)
            || noun.is(Role::Adjective)
                && rest
                    .first()
                    .is_none_or(|next| next.is_connector() || next.is(Role::Summary | Role::Close));
        // ", metastasis considered."
        let ends_in_link =
            matches!(rest, [link] | [link, _] if link.is(Role::Link) && !link.is(Role::Verb));
        let is_hedged = statement.traits.any(Traits::UNCERTAIN) || stands_alone || ends_in_link;
        let (joint, follows) =
            (&units[statement.units.start], statement.units.start > sentence.units.start);
        // "A 9 mm lesion with no washout, a haemangioma" needs no link.
        let is_apposed = follows
            && lead.len() <= 2
            && joint.is(Role::Comma | Role::Dash | Role::Open | Role::Colon)
            && statement.size.is_none()
            && statement.units.end == sentence.units.end
            && statement.traits.any(Traits::DIAGNOSIS)
            && !noun.plural
            && before.iter().any(Unit::is_size)
            && (has(phrase, Role::Indefinite)
                || !before.iter().any(|unit| unit.traits.any(Traits::MASS)));
        // ", and cysts are considered".
        let is_concluded =
            is_hedged && rest.len() <= 2 && before.last().is_some_and(|unit| unit.is(Role::Comma));
        // What is denied of a treated site: "No residual tumour".
        let is_feature = !statement.affirms_finding()
            && statement.organs.is_empty()
            && statement.denied.any(Traits::RECURRENT);

        if is_novel
            || has(lead, Role::Partial)
            || statement.denied.any(Traits::NEW) && !statement.affirms_finding()
        {
            Self::Novel
        } else if sums_up(lead) && (only_names || is_linked) || sums_up(phrase) {
            Self::All
        } else if has(lead, Role::Pronoun) && is_predicated && !has(lead, Role::Locative) {
            Self::Last
        } else if has(phrase, Role::Definite) && !is_linked {
            Self::Definite
        } else if is_feature
            || only_names
                && !has_subject
                && (is_linked
                    || is_hedged && !joint.is(Role::And | Role::With)
                    || is_apposed
                    || is_concluded)
        {
            Self::Last
        } else if names_a_study(&units[sentence.units.clone()]) {
            Self::Again
        } else {
            Self::None
        }
    }

    /// For a statement that names no finding.
    fn of_remark(statement: &Statement, words: &[Unit]) -> Self {
        let mut subject =
            words.iter().take_while(|unit| !unit.is(Role::Verb | Role::Link | Role::Colon));
        let is_pronoun = subject.clone().any(|unit| unit.is(Role::Pronoun));
        let advises = (statement.traits | statement.denied).any(Traits::FOLLOW_UP);
        // "There is a 30 mm fibroid" brings up a thing, whether or not the vocabulary knows its name.
        let introduces = matches!(words, [there, a, ..] if there.announces() && a.is(Role::Indefinite))
            && !statement.traits.any(Traits::LARGER | Traits::SMALLER);
        let describes =
            !((statement.traits | statement.denied) - Traits::OF_LAYOUT - Traits::NORMAL)
                .is_empty();
        // "The MPA measures 2.7 cm" has a subject of its own, though the vocabulary lacks it.
        let lead = || {
            words
                .iter()
                .take_while(|unit| !unit.is(Role::Verb | Role::Reporting) && !unit.is_size())
        };
        let measures_other = statement.size.is_some()
            && lead().any(|unit| unit.concept.is_none() && unit.kind == TokenKind::Word)
            && !lead().any(|unit| unit.is(Role::Extent));
        // "Location: segment 8", in a template's list of features.
        let is_field = matches!(words, [name, colon, ..] if colon.is(Role::Colon) && !name.is_site())
            && !statement.traits.any(Traits::NORMAL);
        if subject.any(|unit| unit.is(Role::Partial)) {
            Self::Novel
        } else if sums_up(words) && statement.organs.is_empty() {
            Self::All
        } else if is_pronoun
            || advises
            || is_field
            || statement.organs.is_empty() && !introduces && !measures_other && describes
        {
            Self::Last
        } else if has(words, Role::Novel) {
            Self::Novel
        } else {
            Self::None
        }
    }

    /// How rules see it.
    pub fn traits(self) -> Traits {
        match self {
            Self::Novel => Traits::NOVEL,
            Self::None => Traits::NONE,
            Self::Again => Traits::RESTUDIED,
            Self::All => Traits::SUMS_UP,
            Self::Last | Self::Definite => Traits::POINTS_BACK,
        }
    }
}

/// Whether a sentence starts by naming a study, as each does in an account of several.
fn names_a_study(sentence: &[Unit]) -> bool {
    let mut lead = sentence.iter().take(FURTHEST_STUDY).take_while(|unit| !unit.is_finding());
    lead.any(|unit| unit.sense.modality.is_some()) && lead.any(|unit| unit.is(Role::Reporting))
}

fn has(words: &[Unit], role: Role) -> bool {
    words.iter().any(|unit| unit.is(role))
}

/// "No suspicious findings" sums up nothing that was found.
fn sums_up(words: &[Unit]) -> bool {
    words.iter().any(|unit| unit.is(Role::Summary) && !unit.is_negated())
}
