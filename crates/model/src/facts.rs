//! Sums up the findings behind a verdict.

use std::collections::BTreeSet;

use radsift_text::{Change, Document, Fact, FactKind, Organs, Size, Traits};
use rustc_hash::FxHashSet;

use crate::{Effect, Featuriser, FindingSummary, Reading};

/// The changes, gravest first.
const CHANGES: [Change; 4] = [Change::Larger, Change::New, Change::Stable, Change::Smaller];

/// What an [`Assessment`](crate::Assessment) tells of the findings behind its verdict.
pub(crate) struct Summary {
    pub facts: Vec<Fact>,
    pub findings: Vec<FindingSummary>,
    pub size_mm: Option<f32>,
    pub category: Option<String>,
    pub sites: Vec<String>,
}

/// One finding behind a verdict.
struct Described {
    summary: FindingSummary,
    facts: Vec<Fact>,
    size: Option<Size>,
    /// Whether it was first named as a lesion or a tumour, and not as a mere sign.
    is_lesion: bool,
    /// How grave its category is.
    rank: u8,
}

impl Featuriser {
    /// Of the `sentences` that decided. Unless the verdict `has_findings`, there are only facts.
    pub(crate) fn sum_up(
        &self,
        document: &Document,
        reading: &Reading,
        sentences: &[usize],
        has_findings: bool,
    ) -> Summary {
        let mut described = self.describe(document, reading, sentences);
        let mut facts: Vec<Fact> =
            described.iter_mut().flat_map(|one| std::mem::take(&mut one.facts)).collect();
        facts.sort_by_key(|fact| (fact.span.start, fact.span.end));
        facts.dedup();
        described.retain(|_| has_findings);
        // The area around a mass may well be larger than the mass.
        let has_lesion = described.iter().any(|one| one.is_lesion && one.size.is_some());
        let sizes =
            described.iter().filter(|one| one.is_lesion || !has_lesion).filter_map(|one| one.size);
        let size = sizes.reduce(Size::max).or_else(|| {
            described.first()?;
            self.unexplained_size(document, reading, sentences)
        });
        let size_mm = size.and_then(Size::measured_mm);
        let graded = described.iter().filter(|one| one.summary.category.is_some());
        let category =
            graded.max_by_key(|one| one.rank).and_then(|one| one.summary.category.clone());
        let findings: Vec<FindingSummary> = described.into_iter().map(|one| one.summary).collect();
        let sites = BTreeSet::from_iter(findings.iter().flat_map(|finding| &finding.sites));
        let sites = sites.into_iter().cloned().collect();
        Summary { facts, findings, size_mm, category, sites }
    }

    /// The findings that these sentences describe, in the report's order.
    fn describe(
        &self,
        document: &Document,
        reading: &Reading,
        sentences: &[usize],
    ) -> Vec<Described> {
        let judged = sentences.iter().flat_map(|&sentence| reading.judged(document, sentence));
        let mut judged: Vec<usize> =
            judged.filter(|&at| reading.stances[at].effect() != Effect::Absent).collect();
        // What a rule flags without a finding, such as a bare "LR-TR viable", stands for itself.
        judged.retain(|&at| document.mentions[at].finding.is_some() || reading.stances[at].flags());
        judged.sort_by_key(|&at| (document.mentions[at].finding, at));
        judged.dedup_by_key(|at| document.mentions[*at].finding.ok_or(*at));
        // A category or a plural in the conclusion also takes in what is explained elsewhere.
        let is_explained = |&at: &usize| {
            let mentions =
                document.mentions[at].finding.map_or(&[][..], |id| &document.findings[id].mentions);
            let clears = |&other: &usize| reading.stances[other].effect() == Effect::Clear;
            mentions.iter().any(clears) && document.statement_of(at).size.is_none()
        };
        let statement = |&at: &usize| document.mentions[at].statement;
        let accounted: FxHashSet<usize> =
            judged.iter().filter(|at| !is_explained(at)).map(statement).collect();
        let own =
            judged.iter().filter(|at| !(is_explained(at) && accounted.contains(&statement(at))));
        // A cancer in the conclusion also takes in the collapse or the fatty liver that came with it.
        let is_own_reason = |&&at: &&usize| {
            let first = document.first_mention(at);
            let traits = document.mentions[first].traits;
            reading.stances[first].flags() || traits.any(Traits::LESION | Traits::FOCAL)
        };
        let has_reason = own.clone().any(|at| is_own_reason(&at));
        let own = own.filter(|at| !has_reason || is_own_reason(at));
        own.map(|&at| self.describe_one(document, reading, at)).collect()
    }

    /// For a flag whose own findings have no size: that of the largest lesion in their organs that nothing
    /// explains. A conclusion often renames what the findings measured.
    fn unexplained_size(
        &self,
        document: &Document,
        reading: &Reading,
        sentences: &[usize],
    ) -> Option<Size> {
        let judged = sentences.iter().flat_map(|&sentence| reading.judged(document, sentence));
        let organs: Organs = judged.map(|at| document.mentions[at].organs).collect();
        let is_open =
            |&at: &usize| !matches!(reading.stances[at].effect(), Effect::Clear | Effect::Against);
        let open = document.findings.iter().filter(|finding| {
            finding.organs.any(organs & self.organs)
                && finding.traits.any(Traits::LESION | Traits::FOCAL)
                && finding.withdrawn_by.is_none()
                && finding.mentions.iter().all(is_open)
        });
        open.filter_map(|finding| finding.size).reduce(Size::max)
    }

    fn describe_one(&self, document: &Document, reading: &Reading, at: usize) -> Described {
        let mention = &document.mentions[at];
        let finding = mention.finding.map(|id| &document.findings[id]);
        let is_own = |&&at: &&usize| {
            !document.mentions[at].traits.any(Traits::CONJECTURED) || reading.stances[at].flags()
        };
        let only = [at];
        let mentions = finding.map_or(&only[..], |finding| &finding.mentions).iter().filter(is_own);
        let statements = || mentions.clone().map(|&at| document.statement_of(at));
        let size =
            finding.map_or(document.statements[mention.statement].size, |finding| finding.size);

        let mut facts = Vec::new();
        statements().for_each(|statement| document.collect_facts(statement, &mut facts));
        facts.retain(|fact| match fact.kind {
            FactKind::Size { .. } => size.is_some_and(|size| size.span == fact.span),
            FactKind::Category { .. } => self.has_categories,
            _ => true,
        });
        let steps = document
            .steps
            .iter()
            .filter(|step| step.finding.is_some() && step.finding == mention.finding);
        facts.extend(steps.map(Fact::from));

        let units = statements().flat_map(|statement| &document.units[statement.units.clone()]);
        let concepts = units.filter(|unit| unit.is_affirmed()).filter_map(|unit| unit.concept);
        let concepts = concepts.map(|id| &document.lexicon.entry(id).concept);
        let category = concepts
            .filter(|concept| self.has_categories && concept.category.is_some())
            .max_by_key(|concept| concept.rank);
        let has =
            |&change: &Change| facts.iter().any(|fact| fact.kind == FactKind::Change { change });
        let organs = finding.map_or(mention.organs, |finding| finding.organs | mention.organs);
        // The sentence that names and measures a finding describes it best, and failing that the first.
        let is_listed = finding.is_some_and(|finding| finding.traits.any(Traits::HEADING));
        let measuring = statements().find(|statement| {
            (statement.affirms_finding() || is_listed) && size.is_some() && statement.size == size
        });
        let sentence = measuring
            .or(statements().next())
            .map_or(document.sentence_of(at), |statement| statement.sentence);
        let summary = FindingSummary {
            span: document.sentences[sentence].span,
            id: mention.finding,
            sites: self.sites_of(document, organs),
            size_mm: size.and_then(Size::measured_mm),
            change: CHANGES.into_iter().find(has),
            category: category.and_then(|concept| concept.category.clone()),
        };
        let first = statements().next().map_or(mention.traits, |statement| statement.traits);
        let is_lesion = first.any(Traits::LESION | Traits::MALIGNANT | Traits::TUMOUR);
        Described {
            summary,
            facts,
            size,
            is_lesion,
            rank: category.map_or(0, |concept| concept.rank),
        }
    }

    /// The condition's names for the organs, or else the vocabulary's.
    fn sites_of(&self, document: &Document, organs: Organs) -> Vec<String> {
        if self.sites.is_empty() {
            let own = if self.organs.is_empty() { document.lexicon.hosts() } else { self.organs };
            return self.lexicon().organ_names(organs & own);
        }
        self.sites.iter().filter(|(_, own)| own.any(organs)).map(|(name, _)| name.clone()).collect()
    }
}
