//! Settles the report's steps: whose each is, which repeat another, and which an addendum takes back.

mod owner;
mod repeat;

use self::repeat::{merged, repeats};
use super::{Finding, Mention};
use crate::statement::{Statement, Step};
use crate::token::Lexicon;
use crate::vocabulary::Traits;

/// How many earlier steps or findings a step is compared with, which keeps a huge text linear.
const REMEMBERED: usize = 64;

/// A step, with the mentions that ask for it.
struct Asked {
    step: Step,
    by: Vec<usize>,
    /// What the first statement to ask for it affirms.
    said: Traits,
    stands: bool,
}

/// The steps that stand, each once. The mentions that give them get the `step` trait.
pub(super) fn settle(
    findings: &[Finding],
    mentions: &mut [Mention],
    statements: &[Statement],
    lexicon: &Lexicon,
) -> Vec<Step> {
    let mut all: Vec<Asked> = Vec::new();
    let mut first = 0;
    for own in mentions.chunk_by(|a, b| a.statement == b.statement) {
        let (statement, by) = (&statements[own[0].statement], first..first + own.len());
        first = by.end;
        let recent = all.len().saturating_sub(REMEMBERED);
        if takes_back(statement) {
            for asked in &mut all[recent..] {
                asked.stands &= !owner::speaks_of(own, &asked.step, findings);
            }
        }
        let steps = statement.steps.iter().map(|step| owner::assign(step, own, findings, lexicon));
        for step in steps.filter(|step| !is_screening(step, findings)) {
            let asked =
                Asked { step, by: by.clone().collect(), said: statement.traits, stands: true };
            let mut standing = all[recent..].iter_mut().filter(|earlier| earlier.stands);
            match standing.find(|earlier| repeats(&asked, earlier, findings)) {
                Some(earlier) => {
                    earlier.by.extend(asked.by);
                    earlier.step = merged(asked.step, &earlier.step);
                }
                None => all.push(asked),
            }
        }
    }
    all.retain(|asked| {
        asked.stands && asked.step.finding.is_none_or(|id| findings[id].withdrawn_by.is_none())
    });
    all.iter().flat_map(|asked| &asked.by).for_each(|&at| mentions[at].traits |= Traits::STEP);
    all.into_iter().map(|asked| asked.step).collect()
}

/// Whether an addendum waives or retracts what was advised.
fn takes_back(statement: &Statement) -> bool {
    statement.traits.any(Traits::ADDENDUM)
        && (statement.denied.any(Traits::FOLLOW_UP)
            || (statement.traits | statement.denied).any(Traits::RETRACTED))
}

/// Whether a step is screening that goes on anyway, and not regular imaging of its finding.
fn is_screening(step: &Step, findings: &[Finding]) -> bool {
    let is_watched = |id: usize| {
        let traits = findings[id].traits;
        traits.any(Traits::LESION | Traits::FOCAL | Traits::SIZED) && !traits.any(Traits::BENIGN)
    };
    step.is_regular && step.month.is_none() && !step.finding.is_some_and(is_watched)
}
