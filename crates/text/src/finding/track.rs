//! Follows a report from statement to statement, and gives each its findings and its organs.

use super::anaphor::Anaphor;
use super::guess::Guesses;
use super::link::{Link, Linker, Subject};
use super::{Finding, Findings, Mention, steps};
use crate::layout::template::{is_entry, is_field};
use crate::layout::{Layout, Sentence};
use crate::statement::Statement;
use crate::token::{Gap, Lexicon, Unit};
use crate::vocabulary::{Organs, Role, Section, Traits};

/// How many of a sentence's units are searched for the region that it names.
const FURTHEST_REGION: usize = 64;

pub(crate) fn track(layout: &Layout, statements: &[Statement], lexicon: &Lexicon) -> Findings {
    let Layout { sentences, units, .. } = layout;
    let mut order: Vec<usize> = (0..statements.len())
        .filter(|&at| sentences[statements[at].sentence].section.reports())
        .collect();
    order.sort_by_key(|&at| sentences[statements[at].sentence].section.authority());
    let mut tracker = Tracker {
        sentences,
        statements,
        units,
        lexicon,
        guesses: Guesses::new(&order, sentences, statements, units, lexicon),
        found: Findings {
            mentions: Vec::with_capacity(2 * order.len()),
            findings: Vec::with_capacity(order.len()),
            by_sentence: vec![0..0; sentences.len()],
            ..Findings::default()
        },
        context: Context::default(),
    };
    for own in order.chunk_by(|&a, &b| statements[a].sentence == statements[b].sentence) {
        tracker.read_sentence(own);
    }
    tracker.finish()
}

/// What the sentences so far are about.
#[derive(Default)]
pub(super) struct Context {
    section: Option<Section>,
    /// The template label in force.
    label: Organs,
    /// The last organ spoken of that can hold a lesion.
    topic: Organs,
    /// Whether a lesion would be only guessed to lie there.
    topic_is_weak: bool,
    /// Counts the changes of section and of topic.
    pub passage: usize,
    /// The findings that a pronoun can stand for, in the order named.
    pub focus: Vec<usize>,
    /// Whether the last statement was about no finding.
    was_idle: bool,
    /// Whether a new item of a list has begun since those were named.
    pub focus_is_left: bool,
    /// The findings that the sentence being read has named so far.
    pub named: Vec<usize>,
    /// The finding whose template entry is being read.
    pub entry: Option<usize>,
    /// Whether no statement of this section has named a finding yet.
    pub opens_section: bool,
}

struct Tracker<'a> {
    sentences: &'a [Sentence],
    statements: &'a [Statement],
    units: &'a [Unit],
    lexicon: &'a Lexicon,
    guesses: Guesses<'a>,
    found: Findings,
    context: Context,
}

impl Tracker<'_> {
    fn read_sentence(&mut self, statements: &[usize]) {
        let index = self.statements[statements[0]].sentence;
        let first = self.found.mentions.len();
        self.enter(&self.sentences[index]);
        for &statement in statements {
            self.read_statement(statement, first);
        }
        self.found.by_sentence[index] = first..self.found.mentions.len();
        if is_entry(&self.units[self.sentences[index].units.clone()]) {
            self.context.entry = self.context.named.first().copied();
        }
        if !self.context.named.is_empty() {
            self.context.focus = std::mem::take(&mut self.context.named);
            self.context.focus_is_left = false;
        }
    }

    fn enter(&mut self, sentence: &Sentence) {
        let (context, lexicon) = (&mut self.context, self.lexicon);
        if context.section != Some(sentence.section) {
            let passage = context.passage + 1;
            *context = Context {
                section: Some(sentence.section),
                passage,
                opens_section: true,
                ..Context::default()
            };
        }
        if let Some(label) = &sentence.label {
            let of_region = |unit| lexicon.region_organs(unit) & lexicon.mains() & lexicon.hosts();
            context.label = self.units[label.clone()]
                .iter()
                .map(|unit| unit.organs.or_else(|| of_region(unit)))
                .collect();
            context.topic = Organs::NONE;
        } else if sentence.gap == Gap::Paragraph {
            context.label = Organs::NONE;
        }
        // A field that is named for an organ or another finding has left the entry.
        let words = &self.units[sentence.units.clone()];
        let is_feature = || is_field(words) && sentence.label.is_none() && !words[0].is_finding();
        context.entry = context.entry.filter(|_| is_feature() && sentence.gap == Gap::Line);
        context.focus_is_left |= sentence.item && sentence.section != Section::Findings
            || sentence.gap == Gap::Paragraph && sentence.section == Section::Impression
            || sentence.header.is_some();
    }

    /// `first` is the first mention of the statement's sentence.
    fn read_statement(&mut self, index: usize, first: usize) {
        let (statement, units, lexicon) = (&self.statements[index], self.units, self.lexicon);
        let sentence = &self.sentences[statement.sentence];
        let anaphor = Anaphor::of(statement, sentence, units, lexicon);
        let region = region_named(statement, sentence, units, lexicon);
        let sibling = self.found.mentions[first..]
            .last()
            .filter(|sibling| sibling.traits.any(Traits::ORGAN_INFERRED));
        let (of_sibling, sibling_traits) =
            sibling.map(|sibling| (sibling.organs, sibling.traits)).unwrap_or_default();
        let told =
            statement.organs.or_else(|| of_sibling.or_else(|| self.context.label).within(region));

        let surroundings = match sentence.section {
            _ if anaphor == Anaphor::Last && !self.context.named.is_empty() => Organs::NONE,
            // "In this context" goes on with its item of the conclusion.
            Section::Impression
                if anaphor == Anaphor::Definite
                    && sentence.gap < Gap::Line
                    && !sentence.item
                    && !statement.traits.any(Traits::LESION) =>
            {
                self.context.topic
            }
            Section::Findings if statement.affirms_finding() && anaphor != Anaphor::Definite => {
                self.context.topic
            }
            _ => Organs::NONE,
        };
        let region = region.or_else(|| lexicon.around(statement.beside));
        let linker = Linker {
            found: &self.found,
            context: &self.context,
            statements: self.statements,
            sentences: self.sentences,
            units,
            lexicon,
        };
        let Link { findings, companions, traits: how, inherited } = linker.link(&Subject {
            statement,
            anaphor,
            organs: told,
            region: region.or_else(|| surroundings),
        });
        let linked: Organs =
            findings.iter().map(|&finding| self.found.findings[finding].organs).collect();
        let (organs, placed) =
            self.place(statement, told.or_else(|| linked), region, sibling_traits);
        let mut traits = statement.traits | anaphor.traits() | placed | inherited;
        if sentence.may_be_general && findings.is_empty() {
            traits |= Traits::GENERAL;
        }
        if sentence.is_afterword && findings.is_empty() {
            traits |= Traits::AFTERWORD;
        }
        if announces(statement, sentence, units) {
            traits |= Traits::HEADING;
        }

        for &finding in &findings {
            self.mention(index, Some(finding), organs, traits | how);
        }
        // "Liver and lung metastases" names a finding in the organ that had none.
        let rest = (organs - lexicon.with_parts(linked)) & lexicon.hosts();
        if traits.any(Traits::FINDING | Traits::FOCAL)
            && (findings.is_empty()
                || !statement.organs.is_empty() && !rest.is_empty() && !linked.is_empty())
        {
            let noun = statement.noun(units).and_then(|noun| noun.concept);
            let is_detail = statement.units.start > sentence.units.start
                && units[statement.units.start]
                    .is(Role::With | Role::Beside | Role::Locative | Role::Open);
            let organs = if findings.is_empty() { organs } else { rest };
            if is_detail {
                self.return_size(statement);
            }
            self.leave(statement, organs, traits);
            self.found.findings.push(Finding {
                organs,
                noun,
                number: statement.number,
                is_detail,
                passage: self.context.passage,
                ..Finding::default()
            });
            self.mention(index, Some(self.found.findings.len() - 1), organs, traits);
        } else if findings.is_empty() {
            self.mention(index, None, organs, traits);
            // One sentence that tells nothing, as "The margins are smooth", leaves the focus where it is.
            let is_idle = statement.head.is_none()
                && (statement.organs - self.context.topic).is_empty()
                && statement.size.is_none();
            if anaphor != Anaphor::Last
                && anaphor != Anaphor::All
                && self.context.named.is_empty()
                && (!is_idle || self.context.was_idle)
            {
                self.context.focus.clear();
            }
            self.context.was_idle = true;
        }
        for &companion in &companions {
            let shared = traits - Traits::LESION - Traits::SIGN - Traits::SIZED;
            self.mention(
                index,
                Some(companion),
                organs,
                shared | Traits::POINTS_BACK | Traits::PINPOINTED,
            );
        }
        self.leave(statement, organs, traits);
    }

    /// In "a lesion with a halo, measuring 4 cm" the size is not the detail's.
    fn return_size(&mut self, detail: &Statement) {
        let (Some(head), Some(size)) = (&detail.head, detail.size) else { return };
        let findings = &mut self.found.findings;
        let main = self.context.named.iter().rfind(|&&id| !findings[id].is_detail);
        if let Some(&main) = main.filter(|_| self.units[head.start].span.start < size.span.start) {
            findings[main].size.get_or_insert(size);
        }
    }

    /// The organs of a statement, and how sure they are. Failing those that were `told`, they are
    /// those of the sentences before, or a guess from the whole report.
    fn place(
        &self,
        statement: &Statement,
        told: Organs,
        region: Organs,
        sibling: Traits,
    ) -> (Organs, Traits) {
        if !statement.organs.is_empty() {
            return (statement.organs, Traits::NONE);
        }
        let known = told.or_else(|| self.context.topic.within(region) - statement.beside);
        // A bare diagnosis is rarely about the vessel or the pleura that happened to come up last.
        let is_bare = !(statement.traits | sibling).any(Traits::LESION)
            && !statement.traits.any(Traits::SIGN);
        let needs_guess = known.is_empty() || is_bare && !known.any(self.lexicon.hosts());
        let organs =
            if needs_guess { known | self.guesses.organs_of(statement, region) } else { known };
        let is_weak = known.is_empty()
            || sibling.any(Traits::ORGAN_GUESSED)
            || told.is_empty() && self.context.topic_is_weak;
        let doubt = match (organs.is_empty(), is_weak) {
            (true, _) => Traits::UNPLACED,
            (false, true) => Traits::ORGAN_GUESSED,
            (false, false) => Traits::NONE,
        };
        (organs, Traits::ORGAN_INFERRED | doubt)
    }

    fn mention(&mut self, index: usize, finding: Option<usize>, organs: Organs, traits: Traits) {
        let at = self.found.mentions.len();
        let mut mention =
            Mention { statement: index, finding, organs, traits, ..Mention::default() };
        if let Some(id) = finding {
            let (statement, finding) = (&self.statements[index], &mut self.found.findings[id]);
            mention.earlier = finding.traits;
            finding.take_in(at, &mut mention, statement);
            if !self.context.named.contains(&id)
                && (statement.head.is_some() || !self.context.focus.contains(&id))
            {
                self.context.named.push(id);
            }
            (self.context.opens_section, self.context.was_idle) = (false, false);
        }
        self.found.mentions.push(mention);
    }

    fn leave(&mut self, statement: &Statement, organs: Organs, traits: Traits) {
        let (context, hosts) = (&mut self.context, self.lexicon.hosts());
        let named = !statement.organs.is_empty();
        if organs.any(hosts) && (named || statement.affirms_finding()) {
            let called_empty = !statement.affirms_finding() && statement.denied.any(Traits::LESION);
            context.passage += usize::from(!organs.any(context.topic));
            context.topic = organs & hosts;
            context.topic_is_weak = called_empty || traits.any(Traits::ORGAN_GUESSED);
            if named && !organs.any(context.label) {
                context.label = Organs::NONE;
            }
        }
    }

    fn finish(mut self) -> Findings {
        for finding in &self.found.findings {
            let (mut later, mut denied) = (Traits::NONE, Traits::NONE);
            for &at in finding.mentions.iter().rev() {
                let mention = &mut self.found.mentions[at];
                (mention.later, mention.later_denied) = (later, denied);
                later |= mention.traits;
                denied |= self.statements[mention.statement].denied;
                // A heading names what its rows describe, and finds nothing itself.
                if mention.traits.any(Traits::HEADING) && finding.mentions.len() == 1 {
                    mention.traits = mention.traits - Traits::FINDING - Traits::NOUNS;
                }
            }
        }
        let Findings { findings, mentions, .. } = &mut self.found;
        self.found.steps = steps::settle(findings, mentions, self.statements, self.lexicon);
        self.found
    }
}

impl Finding {
    fn take_in(&mut self, at: usize, mention: &mut Mention, statement: &Statement) {
        let is_first = self.mentions.is_empty();
        self.mentions.push(at);
        self.traits |= mention.traits;
        self.organs = self.organs.or_else(|| mention.organs);
        mention.organs = (mention.organs & self.organs).or_else(|| mention.organs);
        // A summary of several findings gives none of them its place, or its size if they have their own.
        let describes =
            is_first || mention.traits.any(Traits::POINTS_BACK) && statement.head.is_none();
        if describes || self.places.is_empty() && mention.traits.any(Traits::PINPOINTED) {
            self.places |= statement.places;
        }
        let in_addendum = mention.traits.any(Traits::ADDENDUM);
        if let Some(size) = statement.size.filter(|_| mention.traits.any(Traits::SIZED)) {
            self.size = match self.size {
                Some(known) if !in_addendum && (describes || known.from_mm == Some(0.0)) => {
                    Some(known.max(size))
                }
                Some(known) if !in_addendum => Some(known),
                _ => Some(size),
            };
        }
        if in_addendum && !is_first {
            let denies_it = statement.denied.any(Traits::LESION)
                || statement.traits.any(Traits::NORMAL) && statement.head.is_none();
            let retracts = denies_it && !statement.affirms_finding()
                || (statement.traits | statement.denied).any(Traits::RETRACTED);
            self.withdrawn_by = if retracts {
                Some(at)
            } else {
                self.withdrawn_by.filter(|_| !statement.traits.any(Traits::LESION))
            };
        }
    }
}

/// Whether a statement is the heading of a list: "Nodules:".
fn announces(statement: &Statement, sentence: &Sentence, units: &[Unit]) -> bool {
    units[sentence.units.end - 1].is(Role::Colon)
        && sentence.units.len() <= 5
        && !statement.traits.any(Traits::DIAGNOSIS | Traits::SIZED)
}

/// The organs of the region that a statement names, such as "abdominal", or else that its sentence
/// starts by naming.
fn region_named(
    statement: &Statement,
    sentence: &Sentence,
    units: &[Unit],
    lexicon: &Lexicon,
) -> Organs {
    let head = statement.head.as_ref().map_or(statement.units.start, |head| head.start);
    let organs = |words: &[Unit]| {
        words
            .iter()
            .take(FURTHEST_REGION)
            .map(|unit| lexicon.region_organs(unit))
            .collect::<Organs>()
    };
    organs(&units[head..statement.units.end]).or_else(|| organs(&units[sentence.units.start..head]))
}
