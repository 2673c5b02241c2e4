//! Decides how much of a condition's organ a text covers, so that silence is never an all-clear.

use radsift_text::{Document, Role, Traits, Unit};

use crate::{Coverage, Featuriser, Verdict};

impl Coverage {
    /// Whether the text shows enough of the organ for silence to mean something.
    pub(crate) fn is_enough(self) -> bool {
        matches!(self, Self::Full | Self::Partial)
    }

    /// The verdict on a text with this coverage. A reason to flag always counts.
    pub(crate) fn verdict(self, is_flagged: bool) -> Verdict {
        match (is_flagged, self.is_enough()) {
            (true, _) => Verdict::Flagged,
            (false, true) => Verdict::NotFlagged,
            (false, false) => Verdict::NotAssessed,
        }
    }
}

impl Featuriser {
    /// How much of the condition's organs the document covers.
    pub fn coverage(&self, document: &Document) -> Coverage {
        if !document.english {
            return Coverage::NotEnglish;
        }
        // A title, a request or a note that the patient did not come is no report.
        let observations = || document.mentions.iter().filter(|mention| document.observes(mention));
        if observations().next().is_none() {
            return Coverage::Absent;
        }
        if self.organs.is_empty() {
            return Coverage::Full;
        }
        // The pleura or the orbit may bear on a condition, but to name them covers no lung or sinus.
        let hosts = self.organs & document.lexicon.hosts();
        let organs = if hosts.is_empty() { self.organs } else { hosts };
        let body = || {
            let sentences = document.sentences.iter().filter(|sentence| sentence.section.reports());
            sentences.flat_map(|sentence| document.units_of(sentence))
        };
        let is_edge = |unit: &Unit| {
            let regions = document.lexicon.regions(unit);
            unit.is(Role::Edge) && regions.iter().any(|region| self.regions.contains(region))
        };
        let study = &document.study;
        let can_show = self.modalities.is_empty()
            || study.modality.is_none_or(|modality| self.modalities.contains(&modality));
        let is_cut_short = document.mentioned.any(Traits::NOT_PERFORMED);
        let is_observed = || {
            observations().any(|mention| document.statements[mention.statement].organs.any(organs))
        };
        let is_named = || {
            let mut sentences = document.sentences.iter().zip(&document.sentence_organs);
            sentences.any(|(sentence, named)| sentence.section.reports() && named.any(organs))
        };
        let named = if is_cut_short { is_observed() } else { is_named() };
        let covers = |regions: &[_]| self.regions.iter().any(|region| regions.contains(region));

        if !can_show || is_cut_short {
            if named { Coverage::Partial } else { Coverage::Absent }
        } else if covers(&study.surveyed)
            || study.organs.any(organs)
            || named && (self.regions.is_empty() || covers(&study.regions))
        {
            Coverage::Full
        } else if named || body().any(is_edge) {
            Coverage::Partial
        } else {
            Coverage::Absent
        }
    }
}
