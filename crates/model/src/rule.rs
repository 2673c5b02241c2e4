//! Conjunctive rules over what a statement says.

use radsift_text::{Document, Lexicon, Organs, Statement, Traits, WordKey};
use serde::{Deserialize, Serialize};

use crate::ConditionError;

/// Whose traits a test looks at, by prefix: the statement's own, those it denies, those of the
/// earlier, the later and all statements about the same thing, of its sentence, and of the report.
const SOURCES: [&str; 7] = ["", "no", "earlier", "later", "same", "sentence", "report"];

/// The traits of each of the [`SOURCES`].
type Sources = [Traits; SOURCES.len()];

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
    /// Tests that must all hold. `a|b` needs either trait, and `!a|b` neither.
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
    when: Vec<Test>,
    withdraws: Vec<Test>,
}

#[derive(Debug)]
struct Test {
    any_of: Sources,
    wanted: bool,
}

impl CompiledRule {
    pub fn new(rule: &Rule, lexicon: &Lexicon) -> Result<Self, ConditionError> {
        let compile = |test: &String| {
            let mut any_of = Sources::default();
            for choice in test.trim_start_matches('!').split('|') {
                let (prefix, name) = choice.trim().split_once(':').unwrap_or(("", choice.trim()));
                let unknown = || ConditionError::UnknownSource {
                    rule: rule.name.clone(),
                    prefix: prefix.to_owned(),
                };
                any_of
                    [SOURCES.iter().position(|source| *source == prefix).ok_or_else(unknown)?] |=
                    lexicon.trait_named(name)?;
            }
            Ok(Test { any_of, wanted: !test.starts_with('!') })
        };
        Ok(Self {
            rule: rule.clone(),
            key: WordKey::of(rule.name.as_bytes()),
            organs: lexicon.organs_named(&rule.organs)?,
            when: rule.when.iter().map(compile).collect::<Result<_, ConditionError>>()?,
            withdraws: rule.withdraws.iter().map(compile).collect::<Result<_, _>>()?,
        })
    }

    /// The index of the first of `rules` that matches.
    pub fn first_match(
        rules: &[Self],
        document: &Document,
        statement: &Statement,
    ) -> Option<usize> {
        let sources = sources(document, statement);
        rules.iter().position(|Self { rule, organs, when, .. }| {
            when.iter().all(|test| test.holds(&sources))
                && (organs.is_empty()
                    || statement.organs.is_empty()
                    || organs.any(statement.organs))
                && rule.under_mm.is_none_or(|limit| statement.mm.is_some_and(|mm| mm < limit))
                && rule
                    .for_days
                    .is_none_or(|least| statement.days.is_some_and(|days| days >= least))
        })
    }

    /// Whether this rule, having matched, can explain an earlier finding.
    pub fn withdraws(&self, document: &Document, earlier: &Statement) -> bool {
        let sources = sources(document, earlier);
        self.withdraws.iter().all(|test| test.holds(&sources))
    }
}

impl Test {
    fn holds(&self, sources: &Sources) -> bool {
        self.any_of.iter().zip(sources).any(|(wanted, present)| wanted.any(*present)) == self.wanted
    }
}

fn sources(document: &Document, statement: &Statement) -> Sources {
    let &Statement { traits, denied, earlier, later, sentence, .. } = statement;
    [
        traits,
        denied,
        earlier,
        later,
        traits | earlier | later,
        document.sentences[sentence].traits,
        document.mentioned,
    ]
}
