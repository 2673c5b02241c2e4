//! Describes a sentence by binary features. The trainer and the screener share this one description.

use std::sync::Arc;

use radsift_text::{
    Document, Lexicon, Modality, Organs, Region, Role, TokenKind, Traits, Unit, WordKey,
};

use crate::feature::Part;
use crate::rule::CompiledRule;
use crate::{Condition, ConditionError, Effect, Feature, FeatureKind, Label, Reading};

/// The traits that cast doubt on a rule's match.
const DOUBTS: Traits = Traits::ORGAN_INFERRED
    .and(Traits::ORGAN_GUESSED)
    .and(Traits::UNPLACED)
    .and(Traits::OPENING)
    .and(Traits::GENERAL)
    .and(Traits::AFTERWORD)
    .and(Traits::CONJECTURED);

/// One condition, compiled against a lexicon.
#[derive(Debug)]
pub struct Featuriser {
    lexicon: Arc<Lexicon>,
    pub(crate) organs: Organs,
    pub(crate) regions: Vec<Region>,
    pub(crate) modalities: Vec<Modality>,
    /// The traits of which a statement needs one to be judged at all; none if all are.
    needs: Traits,
    pub(crate) sites: Vec<(String, Organs)>,
    /// Whether a rule heeds categories, so that they are among its facts.
    pub(crate) has_categories: bool,
    pub(crate) rules: Vec<CompiledRule>,
    keywords: Vec<WordKey>,
    context: Traits,
}

impl Featuriser {
    /// The name of the [`FeatureKind::Reading`] feature of a sentence that the rules alone would flag.
    pub const RULES_FLAG: &str = "flag";
    /// The name of that of a sentence that they take for an important negative.
    pub const RULES_AGAINST: &str = "against";

    /// Compiles `condition`, and checks its rules against their examples.
    pub fn new(condition: &Condition) -> Result<Self, ConditionError> {
        let lexicon = Lexicon::with(&condition.vocabulary)?;
        let featuriser = Self {
            organs: lexicon.with_parts(lexicon.organs_named(&condition.organs)?),
            modalities: condition.modalities.clone(),
            needs: condition
                .needs
                .iter()
                .map(|name| lexicon.trait_named(name))
                .collect::<Result<_, _>>()?,
            sites: condition
                .sites
                .iter()
                .map(|(name, organs)| Ok((name.clone(), lexicon.organs_named(organs)?)))
                .collect::<Result<_, ConditionError>>()?,
            has_categories: condition.rule.is_empty()
                || condition.rule.iter().any(|rule| {
                    rule.effect == Effect::Flag
                        && rule.when.iter().any(|test| test.contains("_category"))
                }),
            regions: condition.regions.clone(),
            rules: condition
                .rule
                .iter()
                .map(|rule| CompiledRule::new(rule, &lexicon))
                .collect::<Result<_, _>>()?,
            keywords: condition
                .keywords
                .iter()
                .map(|name| lexicon.concept_named(name).map(|entry| entry.key))
                .collect::<Result<_, _>>()?,
            context: condition
                .context
                .iter()
                .map(|name| lexicon.trait_named(name))
                .collect::<Result<_, _>>()?,
            lexicon,
        };
        featuriser.check_examples()?;
        Ok(featuriser)
    }

    /// The lexicon that documents must be read with.
    pub fn lexicon(&self) -> &Arc<Lexicon> {
        &self.lexicon
    }

    /// Applies the rules.
    pub fn read(&self, document: &Document) -> Reading {
        Reading::new(document, self.organs, self.needs, &self.rules)
    }

    /// Passes each feature of one of the reading's candidate sentences to `found`, perhaps repeatedly.
    pub fn features<'a>(
        &'a self,
        document: &Document,
        reading: &Reading,
        sentence: usize,
        mut found: impl FnMut(Feature<'a>),
    ) {
        let judged: Vec<usize> = reading.judged(document, sentence).collect();
        let label = reading.label(document, sentence);
        if !reading.is_settled(document, sentence) {
            if label == Some(Label::Positive) {
                let statement = |at: &usize| document.mentions[*at].statement;
                for own in judged.chunk_by(|a, b| statement(a) == statement(b)) {
                    let units = document.statements[statement(&own[0])].units.clone();
                    self.text_features(document, &document.units[units], &mut found);
                }
            } else {
                let units = document.units_of(&document.sentences[sentence]);
                self.text_features(document, units, &mut found);
            }
            if !self.rules.is_empty() {
                self.finding_features(document, &judged, &mut found);
            }
        }
        if !self.rules.is_empty() {
            self.rule_features(document, reading, &judged, label, &mut found);
        }
    }

    fn text_features<'a>(
        &'a self,
        document: &Document,
        units: &[Unit],
        found: &mut impl FnMut(Feature<'a>),
    ) {
        use Role::{And, Definite, Indefinite, Link, Or, Preposition, Question, Verb};
        let mut previous = None;
        for (at, unit) in units.iter().enumerate() {
            let negated = unit.is_negated();
            if unit.is(Question) {
                let place = if at == 0 {
                    "?start"
                } else if at + 1 == units.len() {
                    "?end"
                } else {
                    "?inside"
                };
                found(Feature::new(FeatureKind::Word, false, Part::name(place)));
            }
            if let Some(entry) = unit.clinical_concept().map(|id| self.lexicon.entry(id)) {
                let name = Part::Name(&entry.name, entry.key);
                found(Feature::new(FeatureKind::Concept, negated, name));
                if !negated
                    && self.keywords.contains(&entry.key)
                    && !units.get(at + 1).is_some_and(|next| next.is(Question))
                {
                    found(Feature::new(FeatureKind::Keyword, false, name));
                }
            }
            let is_filler = unit.tokens.len() == 1 && unit.is(Definite | Preposition | And | Or)
                || unit.roles == Verb | Link
                || unit.roles == Indefinite;
            for index in unit.tokens.clone() {
                if document.tokens[index].kind == TokenKind::Mark {
                    previous = None;
                } else if !is_filler {
                    let word = Part::token(document, index);
                    found(Feature::new(FeatureKind::Word, negated, word));
                    if let Some(first) = previous.replace(word) {
                        found(Feature {
                            kind: FeatureKind::Phrase,
                            negated,
                            parts: (first, Some(word)),
                        });
                    }
                }
            }
        }
    }

    fn finding_features<'a>(
        &'a self,
        document: &Document,
        judged: &[usize],
        found: &mut impl FnMut(Feature<'a>),
    ) {
        // Each trait is given once, however many mentions have it.
        let mentions = || judged.iter().map(|&at| &document.mentions[at]);
        let own: Traits = mentions().map(|mention| mention.traits).collect();
        let denied = mentions().map(|mention| document.statements[mention.statement].denied);
        let mut give = |kind, negated, traits: Traits| {
            self.trait_names(traits).for_each(|name| found(Feature::new(kind, negated, name)))
        };
        give(FeatureKind::Trait, false, own);
        give(FeatureKind::Trait, true, denied.collect());
        // Only a finding has other mentions.
        if mentions().any(|mention| mention.finding.is_some()) {
            give(FeatureKind::Earlier, false, mentions().map(|one| one.earlier).collect());
            give(FeatureKind::Later, false, mentions().map(|one| one.later).collect());
            give(FeatureKind::Later, true, mentions().map(|one| one.later_denied).collect());
        }
        if own.any(Traits::FINDING) {
            give(FeatureKind::Context, false, document.mentioned & self.context);
        }
    }

    fn rule_features<'a>(
        &'a self,
        document: &Document,
        reading: &Reading,
        judged: &[usize],
        label: Option<Label>,
        found: &mut impl FnMut(Feature<'a>),
    ) {
        let relevant = || judged.iter().map(|&at| (&document.mentions[at], reading.stances[at]));
        for (mention, stance) in relevant() {
            let Some(rule) = stance.rule.map(|(index, _)| &self.rules[index]) else { continue };
            let name = Part::Name(&rule.rule.name, rule.key);
            let fired = Feature::new(FeatureKind::Rule, stance.overruled_by.is_some(), name);
            found(fired);
            if stance.flags() {
                // How far a rule can be trusted depends on how sure the place and the section are.
                for doubt in self.trait_names(mention.traits & DOUBTS) {
                    found(Feature { parts: (name, Some(doubt)), ..fired });
                }
            }
        }
        let overruled = || relevant().any(|(_, stance)| stance.overruled_by.is_some());
        let whole = match label {
            Some(Label::Positive) => const { Part::name(Self::RULES_FLAG) },
            Some(Label::Negative) => const { Part::name(Self::RULES_AGAINST) },
            None if overruled() => const { Part::name("overruled") },
            None if judged.is_empty() => const { Part::name("another_organ") },
            None => const { Part::name("silent") },
        };
        found(Feature::new(FeatureKind::Reading, false, whole));
        if relevant().any(|(_, stance)| stance.flags() && stance.effect() == Effect::Flag) {
            found(Feature::new(FeatureKind::Reading, false, const { Part::name("outright") }));
        }
    }

    fn trait_names(&self, traits: Traits) -> impl Iterator<Item = Part<'_>> {
        traits
            .indices()
            .map(|index| self.lexicon.trait_name(index))
            .map(|(name, key)| Part::Name(name, key))
    }

    fn check_examples(&self) -> Result<(), ConditionError> {
        for (index, CompiledRule { rule, .. }) in self.rules.iter().enumerate() {
            let decides = |example: &String| {
                Document::read(example, &self.lexicon).is_ok_and(|document| {
                    self.read(&document)
                        .stances
                        .iter()
                        .any(|stance| stance.rule.is_some_and(|(fired, _)| fired == index))
                })
            };
            for (list, examples, wanted) in
                [("matches", &rule.matches, true), ("spares", &rule.spares, false)]
            {
                if let Some(at) = examples.iter().position(|example| decides(example) != wanted) {
                    return Err(ConditionError::Example {
                        rule: rule.name.clone(),
                        list,
                        number: at + 1,
                    });
                }
            }
        }
        Ok(())
    }
}
