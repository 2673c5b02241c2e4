//! Conjunctive rules over what is said of a finding.

use radsift_text::{Document, Lexicon, Mention, Organs, Traits, WordKey};
use serde::{Deserialize, Serialize};

use crate::ConditionError;

/// Whose traits a test looks at, by prefix: the statement's own, those it denies, those of the
/// earlier, the later and all statements about the same thing, of its sentence, and of the report.
const SOURCES: [&str; 7] = ["", "no", "earlier", "later", "same", "sentence", "report"];

/// The traits of each of the [`SOURCES`].
type Sources = [Traits; SOURCES.len()];
/// The first so many of them are about the thing itself, and so have few traits.
const NARROW_SOURCES: usize = 5;

/// A rule as a condition file states it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Its name in explanations.
    pub name: String,
    /// What it looks for, in plain words.
    pub description: String,
    /// What a match means.
    pub effect: Effect,
    /// Tests that must all hold. `a|b` needs either trait, `!a|b` neither, and `a|-b` the first or the lack of the second.
    pub when: Vec<String>,
    /// For an explanation, tests that an earlier finding must pass to be withdrawn by it.
    #[serde(default)]
    pub withdraws: Vec<String>,
    /// The only organs that it applies to; by default, the condition's.
    #[serde(default)]
    pub organs: Vec<String>,
    /// Needs a size below this many millimetres.
    #[serde(default)]
    pub under_mm: Option<f32>,
    /// Needs a stated time of at least this many days.
    #[serde(default)]
    pub for_days: Option<u32>,
    /// Whether a match is the report's outright word, which the sentence's other words cannot outvote.
    #[serde(default)]
    pub settles: bool,
    /// Reports in which it must decide a statement.
    #[serde(default)]
    pub matches: Vec<String>,
    /// Reports in which it must not.
    #[serde(default)]
    pub spares: Vec<String>,
}

/// What a rule's match means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// A reason to flag, which only a section with more authority can withdraw.
    Flag,
    /// A finding that flags unless the report explains it.
    Open,
    /// An explanation, which withdraws the findings that it refers to.
    Clear,
    /// An important negative, which withdraws nothing unless it is in an addendum.
    Against,
    /// An important negative about the whole organ. It also withdraws the findings that were only
    /// guessed to lie there.
    Absent,
    /// No reason either way; it keeps later rules from matching.
    Ignore,
}

/// A rule with its names resolved.
#[derive(Debug)]
pub(crate) struct CompiledRule {
    pub rule: Rule,
    pub key: WordKey,
    organs: Organs,
    /// It can only match where the outline of the narrow sources has one of these bits.
    gate: Option<u64>,
    when: Vec<Test>,
    withdraws: Vec<Test>,
}

#[derive(Debug)]
struct Test {
    any_of: Vec<Choice>,
    wanted: bool,
}

/// A trait of one of the [`SOURCES`], or the lack of it.
#[derive(Debug)]
struct Choice {
    source: usize,
    index: usize,
    present: bool,
}

impl CompiledRule {
    pub fn new(rule: &Rule, lexicon: &Lexicon) -> Result<Self, ConditionError> {
        let choice = |choice: &str| {
            let named = choice.trim_start_matches('-');
            let (prefix, name) = named.split_once(':').unwrap_or(("", named));
            let unknown = || ConditionError::UnknownSource {
                rule: rule.name.clone(),
                prefix: prefix.to_owned(),
            };
            let source = SOURCES.iter().position(|source| *source == prefix).ok_or_else(unknown)?;
            Ok(Choice { source, index: lexicon.trait_index(name)?, present: named == choice })
        };
        let compile = |test: &String| {
            let any_of = test.trim_start_matches('!').split('|').map(str::trim).map(choice);
            Ok(Test {
                any_of: any_of.collect::<Result<_, ConditionError>>()?,
                wanted: !test.starts_with('!'),
            })
        };
        let when: Vec<Test> =
            rule.when.iter().map(compile).collect::<Result<_, ConditionError>>()?;
        Ok(Self {
            rule: rule.clone(),
            key: WordKey::of(rule.name.as_bytes()),
            organs: lexicon.with_parts(lexicon.organs_named(&rule.organs)?),
            gate: when.iter().find_map(Test::gate),
            when,
            withdraws: rule.withdraws.iter().map(compile).collect::<Result<_, _>>()?,
        })
    }

    /// The index of the first of `rules` that matches.
    pub fn first_match(rules: &[Self], document: &Document, at: usize) -> Option<usize> {
        let mention = &document.mentions[at];
        let (statement, sources) =
            (&document.statements[mention.statement], sources(document, mention));
        let size = mention.finding.map_or(statement.size, |id| document.findings[id].size);
        let outline = sources[..NARROW_SOURCES].iter().copied().collect::<Traits>().outline();
        rules.iter().position(|Self { rule, organs, gate, when, .. }| {
            gate.is_none_or(|gate| gate & outline != 0)
                && when.iter().all(|test| test.holds(&sources))
                && (organs.is_empty() || mention.organs.is_empty() || organs.any(mention.organs))
                && rule.under_mm.is_none_or(|limit| size.is_some_and(|size| size.is_under(limit)))
                && rule
                    .for_days
                    .is_none_or(|least| statement.days.is_some_and(|days| days >= least))
        })
    }

    /// Whether this rule, having matched the mention `by`, can explain an `earlier` one.
    pub fn withdraws(&self, document: &Document, earlier: usize, by: usize) -> bool {
        let earlier =
            Mention { later: document.mentions[by].traits, ..document.mentions[earlier].clone() };
        let sources = sources(document, &earlier);
        self.withdraws.iter().all(|test| test.holds(&sources))
    }
}

impl Test {
    /// The outline of the traits of which it needs one, if it needs one in the narrow sources.
    fn gate(&self) -> Option<u64> {
        let is_narrow = |choice: &Choice| choice.present && choice.source < NARROW_SOURCES;
        let traits: Traits =
            self.any_of.iter().map(|choice| Traits::single(choice.index)).collect();
        (self.wanted && self.any_of.iter().all(is_narrow)).then_some(traits.outline())
    }

    fn holds(&self, sources: &Sources) -> bool {
        let holds = |choice: &Choice| sources[choice.source].has(choice.index) == choice.present;
        self.any_of.iter().any(holds) == self.wanted
    }
}

fn sources(document: &Document, mention: &Mention) -> Sources {
    let &Mention { traits, earlier, later, statement, .. } = mention;
    let statement = &document.statements[statement];
    [
        traits,
        statement.denied,
        earlier,
        later,
        traits | earlier | later,
        document.sentence_traits[statement.sentence],
        document.mentioned,
    ]
}
