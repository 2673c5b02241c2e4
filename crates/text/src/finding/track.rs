//! Follows a report from statement to statement, and gives each its findings and its organs.

use super::anaphor::Anaphor;
use super::context::Context;
use super::guess::Guesses;
use super::link::{Link, Linker, Subject};
use super::{Finding, Findings, Mention, steps};
use crate::layout::{Layout, Sentence};
use crate::statement::Statement;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Organs, Role, Traits};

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
        self.context.enter(&self.sentences[index], self.units, self.lexicon);
        for &statement in statements {
            self.read_statement(statement, first);
        }
        self.found.by_sentence[index] = first..self.found.mentions.len();
        self.context.leave(&self.sentences[index], self.units);
    }

    /// `first` is the first mention of the statement's sentence.
    fn read_statement(&mut self, index: usize, first: usize) {
        let (statement, units, lexicon) = (&self.statements[index], self.units, self.lexicon);
        let sentence = &self.sentences[statement.sentence];
        let anaphor = Anaphor::of(statement, sentence, units);
        let region = region_named(statement, sentence, units, lexicon);
        let sibling = self.found.mentions[first..]
            .last()
            .filter(|sibling| sibling.traits.any(Traits::ORGAN_INFERRED));
        let (of_sibling, sibling_traits) =
            sibling.map(|sibling| (sibling.organs, sibling.traits)).unwrap_or_default();
        let told =
            statement.organs.or_else(|| of_sibling.or_else(|| self.context.label).within(region));

        let surroundings = self.context.surroundings(statement, sentence, anaphor);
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
            self.start_finding(index, if findings.is_empty() { organs } else { rest }, traits);
        } else if findings.is_empty() {
            self.mention(index, None, organs, traits);
            self.context.pass_over(statement, anaphor);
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
        self.context.follow_topic(statement, organs, traits, lexicon.hosts());
    }

    fn start_finding(&mut self, index: usize, organs: Organs, traits: Traits) {
        let statement = &self.statements[index];
        let is_detail = statement.units.start > self.sentences[statement.sentence].units.start
            && self.units[statement.units.start]
                .is(Role::With | Role::Beside | Role::Locative | Role::Open);
        if is_detail {
            self.return_size(statement);
        }
        self.context.follow_topic(statement, organs, traits, self.lexicon.hosts());
        self.found.findings.push(Finding {
            organs,
            noun: statement.noun(self.units).and_then(|noun| noun.concept),
            number: statement.number,
            is_detail,
            passage: self.context.passage,
            ..Finding::default()
        });
        self.mention(index, Some(self.found.findings.len() - 1), organs, traits);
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
            self.context.name(id, statement);
        }
        self.found.mentions.push(mention);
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
