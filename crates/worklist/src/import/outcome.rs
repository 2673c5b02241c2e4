//! All that takes long to work out about one report.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use radsift_formats::{Report, Screened};
use radsift_model::{Assessment, Past, Screener, Screening};
use radsift_text::{Examination, Step, Study};

/// What screening makes of a report.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Outcome {
    pub study: Study,
    pub examination: Examination,
    pub steps: Vec<Step>,
    pub assessments: Vec<Assessment>,
    pub flags_removed: Vec<Arc<str>>,
}

impl Outcome {
    pub fn of(report: &Report, screener: &Screener, past: &Past) -> Self {
        const FITS: &str = "a text past the limit is refused when it is read";
        let document = screener.read_report(report.into()).expect(FITS);
        let examination = Examination::of(&document, report.exam.as_deref());
        let Screened { screening, flags_removed } =
            report.screen_read(document, screener, past, false).expect(FITS);
        let Screening { study, assessments, steps, .. } = screening;
        // It is kept for long, and a clone has no spare capacity.
        Self { study, examination, steps, assessments, flags_removed }.clone()
    }
}
