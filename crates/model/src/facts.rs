//! Chooses the facts to show beside a verdict.

use radsift_text::{Document, Fact, Traits};

use crate::{Effect, Reading};

impl Reading {
    /// What the report states, in these sentences or elsewhere, about the findings that they describe.
    pub fn facts(&self, document: &Document, sentences: impl Iterator<Item = usize>) -> Vec<Fact> {
        let mut chosen = vec![false; self.stances.len()];
        for sentence in sentences {
            let own = document.sentences[sentence].statements.clone();
            // A cyst that shares a sentence with a tumour is no part of the reason to flag.
            let some_flag = self.stances[own.clone()].iter().any(|stance| stance.flags());
            for index in own {
                let (statement, stance) = (&document.statements[index], self.stances[index]);
                let describes = statement.traits.any(Traits::FINDING | Traits::SIZED)
                    || !statement.refers_to.is_empty();
                let is_aside = some_flag && stance.effect() == Effect::Clear;
                chosen[index] = stance.flags() || stance.relevant && describes && !is_aside;
            }
        }
        let flagged = self.stances.iter().any(|stance| stance.flags());
        let mut facts = Vec::new();
        for (index, (statement, stance)) in
            document.statements.iter().zip(&self.stances).enumerate()
        {
            let takes_one_up = statement.refers_to.iter().any(|&earlier| chosen[earlier]);
            let adds_detail = takes_one_up && stance.relevant && stance.effect() == Effect::Ignore;
            let advises = statement.traits.any(Traits::FOLLOW_UP)
                && stance.overruled_by.is_none()
                && (takes_one_up || flagged && stance.relevant);
            if chosen[index] || adds_detail || advises {
                document.collect_facts(statement, &mut facts);
            }
        }
        facts
    }
}
