//! Screens the reports a step at a time, so that the caller can show progress and stop.

use std::rc::Rc;
use std::vec;

use radsift_formats::{Date, Report, Screened};
use radsift_model::{Assessment, Screener, Screening};
use radsift_text::Step;
use rustc_hash::FxHashMap;

use crate::case::{Answer, Case};
use crate::key::{alias_key, keep_apart, key};
use crate::{Intake, Worklist, facts};

/// The text that one step screens, in bytes: about a twentieth of a second.
const STEP_BYTES: usize = 256 << 10;

/// A worklist in the making.
#[derive(Debug)]
pub struct Loading {
    screener: Rc<Screener>,
    salt: String,
    /// Each with its patient's number, by patient and then by date.
    waiting: vec::IntoIter<(usize, Report)>,
    cases: Vec<Case>,
}

impl Loading {
    /// Groups the reports by patient. One with no patient id is a patient of its own. The
    /// `salt` is the random text under which this browser stores its reviews.
    pub fn new(intake: Intake, screener: Rc<Screener>, salt: String) -> Self {
        let mut first_seen = FxHashMap::default();
        let patient_of = |(at, report): (usize, Report)| {
            (report.patient.clone().map_or(at, |id| *first_seen.entry(id).or_insert(at)), report)
        };
        let mut waiting: Vec<_> = intake.reports.into_iter().enumerate().map(patient_of).collect();
        waiting
            .sort_by_cached_key(|(patient, report)| (*patient, report.date.is_none(), report.date));
        let cases = Vec::with_capacity(waiting.len());
        Self { screener, salt, waiting: waiting.into_iter(), cases }
    }

    /// Screens some more reports, and returns how many are left.
    pub fn step(&mut self) -> usize {
        let mut bytes = 0;
        while bytes < STEP_BYTES
            && let Some(&(patient, _)) = self.waiting.as_slice().first()
        {
            let own = self.waiting.as_slice().iter().take_while(|(other, _)| *other == patient);
            let count = if self.screener.uses_history() { own.count() } else { 1 };
            let reports: Vec<Report> =
                self.waiting.by_ref().take(count).map(|(_, report)| report).collect();
            let dated: Vec<_> = reports.iter().map(|report| (report.date, report)).collect();
            let pasts = self.screener.pasts(&dated);
            for (report, past) in reports.into_iter().zip(pasts) {
                bytes += report.text.len();
                let screened = report.screen(&self.screener, &past, false);
                let screened = screened.expect("the reader refuses a text past the limit");
                let case = self.case(report, patient, screened);
                self.cases.push(case);
            }
        }
        self.waiting.len()
    }

    /// Screens whatever is left. The worklist has no decisions until [`Worklist::apply`].
    pub fn finish(mut self, today: Date) -> Worklist {
        while self.step() > 0 {}
        keep_apart(&self.salt, &mut self.cases);
        Worklist::new(self.screener, self.cases, today)
    }

    fn case(&self, report: Report, patient: usize, screened: Screened) -> Case {
        let Screened { screening, flags_removed } = screened;
        let Screening { study, assessments, mut steps, .. } = screening;
        let answer = |assessment: Assessment| {
            let flag_removed = flags_removed.contains(&assessment.condition);
            Answer::new(assessment, flag_removed)
        };
        let mut answers: Vec<_> = assessments.into_iter().map(answer).collect();
        for (answer, model) in answers.iter_mut().zip(self.screener.models()) {
            answer.stated = facts::of(answer, &report.text, model.condition(), &self.screener);
        }
        self.place(&mut steps, &report.text);
        let alias_keys = report.aliases.iter().map(|alias| alias_key(&self.salt, alias)).collect();
        Case { key: key(&self.salt, &report), alias_keys, report, study, steps, patient, answers }
    }

    /// Gives a step that names no organ its finding's, so that a study of another cannot close it.
    fn place(&self, steps: &mut [Step], text: &str) {
        let unplaced = |step: &Step| step.finding.filter(|_| step.organs.is_empty());
        if steps.iter().any(|step| unplaced(step).is_some())
            && let Ok(document) = self.screener.read(text)
        {
            for step in steps {
                step.organs = unplaced(step).map_or(step.organs, |id| document.findings[id].organs);
            }
        }
    }
}
