//! What to screen for, as a condition file states it.

use std::collections::BTreeMap;
use std::ops::Range;

use radsift_text::{Modality, Region, Vocabulary, VocabularyError};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::Rule;
use crate::limits::{CONDITION_LIMIT, RULES, check_vocabulary};

const SHIPPED: &[&str] = include!(concat!(env!("OUT_DIR"), "/conditions.rs"));
/// The rules that any condition can `use`, each a table under its name.
const SHARED_RULES: &str = include_str!("../conditions/shared.toml");

/// Why a condition cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ConditionError {
    #[error("the condition has more than the limit of {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("the condition file is not valid at line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error(transparent)]
    Vocabulary(#[from] VocabularyError),
    #[error(
        "rule {rule} asks for \"{prefix}:\", which is none of no, earlier, later, same, sentence and report"
    )]
    UnknownSource { rule: String, prefix: String },
    #[error("example {number} under `{list}` of rule {rule} does not hold")]
    Example { rule: String, list: &'static str, number: usize },
}

/// Something to screen for. Only its name is needed: without organs, every sentence is considered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// Its name in labels and results.
    pub name: String,
    /// Its place among the bundled conditions, which the build reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
    /// Its heading on the page.
    pub title: String,
    /// What a flag means, in a sentence.
    pub definition: String,
    /// What a report must cover, to end "does not cover …".
    pub subject: String,
    /// What to say when only the edge of the organ is covered.
    pub partial_note: String,
    /// The organs whose findings count.
    pub organs: Vec<String>,
    /// The regions that a study must cover for those organs to be seen whole.
    pub regions: Vec<Region>,
    /// The kinds of imaging that show those organs; by default, all.
    pub modalities: Vec<Modality>,
    /// Traits of which a statement needs one to be judged at all; by default, every statement is.
    pub needs: Vec<String>,
    /// Names for groups of its organs, by which a flag tells where its findings are.
    pub sites: BTreeMap<String, Vec<String>>,
    /// The concepts that the keyword rule looks for.
    pub keywords: Vec<String>,
    /// The traits of the rest of the report that matter to a finding, such as `immunocompromised`.
    pub context: Vec<String>,
    /// The rules, of which the first that matches a statement decides it.
    pub rule: Vec<Rule>,
    /// Organs and concepts beyond the shipped ones.
    pub vocabulary: Vocabulary,
}

impl Condition {
    /// Reads a condition file.
    pub fn from_toml(source: &str) -> Result<Self, ConditionError> {
        if source.len() > CONDITION_LIMIT {
            return Err(ConditionError::TooMany { what: "bytes", limit: CONDITION_LIMIT });
        }
        let refuse = |span: Option<Range<usize>>, message: &str| {
            let before = span.map_or(0, |span| span.start);
            let line = 1 + source.bytes().take(before).filter(|&byte| byte == b'\n').count();
            ConditionError::Syntax { line, message: message.to_owned() }
        };
        let invalid = |error: toml::de::Error| refuse(error.span(), error.message());
        let mut file = DeTable::parse(source).map_err(invalid)?;
        let rules = file.get_ref().get("rule").and_then(|rules| rules.get_ref().as_array());
        if rules.is_some_and(|rules| rules.len() > RULES) {
            return Err(ConditionError::TooMany { what: "rules", limit: RULES });
        }
        use_shared_rules(file.get_mut())
            .map_err(|span| refuse(Some(span), "there is no shared rule of this name"))?;
        let mut condition = Self::deserialize(Deserializer::from(file)).map_err(invalid)?;
        check_vocabulary(&condition.vocabulary)?;
        if condition.title.is_empty() {
            condition.title.clone_from(&condition.name);
        }
        Ok(condition)
    }

    /// The conditions that come with radsift.
    pub fn shipped() -> Vec<Self> {
        SHIPPED
            .iter()
            .map(|file| Self::from_toml(file).expect("the shipped conditions are tested"))
            .collect()
    }

    /// The shipped condition of this name, or else one that is nothing but the name.
    pub fn named(name: &str) -> Self {
        let shipped = Self::shipped().into_iter().find(|condition| condition.name == name);
        shipped.unwrap_or_else(|| Self {
            name: name.to_owned(),
            title: name.to_owned(),
            ..Self::default()
        })
    }

    /// Drops the examples, which may quote reports and so must stay out of a model file.
    pub fn drop_examples(&mut self) {
        self.vocabulary.drop_examples();
        for rule in &mut self.rule {
            rule.matches.clear();
            rule.spares.clear();
        }
    }
}

/// Gives each rule with a `use` key that shared rule's name, and the keys that it does not set itself.
/// The error is the place of a name that no shared rule has.
fn use_shared_rules(file: &mut DeTable) -> Result<(), Range<usize>> {
    let shared = DeTable::parse(SHARED_RULES).expect("the shared rules are tested");
    let Some(DeValue::Array(rules)) = file.get_mut("rule").map(Spanned::get_mut) else {
        return Ok(());
    };
    for rule in rules.iter_mut() {
        let DeValue::Table(rule) = rule.get_mut() else { continue };
        let Some(name) = rule.remove("use") else { continue };
        let used = name.get_ref().as_str().and_then(|name| shared.get_ref().get(name));
        let keys = used.and_then(|used| used.get_ref().as_table()).ok_or(name.span())?;
        let name = (Spanned::new(name.span(), "name".into()), name);
        for (key, value) in keys.clone().into_iter().chain([name]) {
            rule.entry(key).or_insert(value);
        }
    }
    Ok(())
}
