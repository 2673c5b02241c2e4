//! Screens a report together with its other versions, the same way for every caller.

use std::sync::Arc;

use radsift_model::{Assessment, Past, ReportText, Screener, Screening, Verdict};
use radsift_text::{Document, Span, TooLong};

use crate::Report;

/// A report's result.
#[derive(Clone, Debug, PartialEq)]
pub struct Screened {
    /// The verdicts on its text. Spans count bytes.
    pub screening: Screening,
    /// The conditions that an earlier version flagged, and the report no longer does.
    pub flags_removed: Vec<Arc<str>>,
}

impl Report {
    /// Screens it after the patient's `past`; with `explain`, each piece of evidence has its working.
    pub fn screen(
        &self,
        screener: &Screener,
        past: &Past,
        explain: bool,
    ) -> Result<Screened, TooLong> {
        self.screen_read(screener.read_report(self.into())?, screener, past, explain)
    }

    /// As [`Self::screen`], for a caller that has read its `document` already.
    pub fn screen_read(
        &self,
        document: Document,
        screener: &Screener,
        past: &Past,
        explain: bool,
    ) -> Result<Screened, TooLong> {
        let screen =
            |text: &str| screener.screen_after(past, ReportText { text, ..self.into() }, explain);
        let mut screening = screener.screen_read(past, self.into(), document, explain)?;
        // Where either version may be the later, one must not explain away what the other found.
        for &version in &self.versions {
            let alone = screen(&self.only(version))?;
            for (own, mut other) in screening.assessments.iter_mut().zip(alone.assessments) {
                if is_flagged(&other) && !is_flagged(own) {
                    // Findings are numbered afresh in each reading.
                    other.findings.iter_mut().for_each(|finding| finding.id = None);
                    *own = other;
                }
            }
            for mut step in alone.steps {
                if screening
                    .steps
                    .iter()
                    .all(|known| known.actions != step.actions || known.days != step.days)
                {
                    step.finding = None;
                    screening.steps.push(step);
                }
            }
        }
        let earlier: Vec<_> = self.earlier.iter().filter_map(|text| screen(text).ok()).collect();
        let was_flagged = |at: usize| earlier.iter().any(|old| is_flagged(&old.assessments[at]));
        let flags_removed = (screening.assessments.iter().enumerate())
            .filter(|&(at, now)| !is_flagged(now) && was_flagged(at))
            .map(|(_, now)| now.condition.clone())
            .collect();
        Ok(Screened { screening, flags_removed })
    }

    /// The text with spaces in place of the other versions, so that its spans still fit.
    fn only(&self, version: Span) -> String {
        let end = self.versions.last().map_or(0, |last| last.end as usize);
        let [before, after] =
            [version.start as usize, end - version.end as usize].map(|bytes| " ".repeat(bytes));
        [&before, version.of(&self.text), &after, &self.text[end..]].concat()
    }
}

fn is_flagged(assessment: &Assessment) -> bool {
    assessment.verdict == Verdict::Flagged
}
