//! Screening apart from a worklist, so that other workers can share it.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use radsift_formats::{Report, Screened};
use radsift_model::{Assessment, Past, Screener, Screening};
use radsift_text::{Examination, Step, Study};
use serde::{Deserialize, Serialize};

use crate::key::{Key, alias_key, key};

/// Reports that bear on each other's verdicts.
pub(super) type Set = Vec<Arc<Report>>;

/// All that takes long to work out about one report.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Outcome {
    pub key: Key,
    pub alias_keys: Vec<Key>,
    pub study: Study,
    pub examination: Examination,
    pub steps: Vec<Step>,
    pub assessments: Vec<Assessment>,
    pub flags_removed: Vec<Arc<str>>,
}

impl Outcome {
    /// Screens a report. Its reviews are stored under `salt`.
    pub fn of(report: &Report, screener: &Screener, past: &Past, salt: &str) -> Self {
        const FITS: &str = "a text past the limit is refused when it is read";
        let document = screener.read_report(report.into()).expect(FITS);
        let examination = Examination::of(&document, report.exam.as_deref());
        let Screened { screening, flags_removed } =
            report.screen_read(document, screener, past, false).expect(FITS);
        let Screening { study, assessments, steps, .. } = screening;
        let alias_keys = report.aliases.iter().map(|alias| alias_key(salt, alias)).collect();
        let key = key(salt, report);
        // It is kept for long, and a clone has no spare capacity.
        Self { key, alias_keys, study, examination, steps, assessments, flags_removed }.clone()
    }

    pub(super) fn of_set(set: &Set, screener: &Screener, salt: &str) -> Vec<Self> {
        let dated: Vec<_> = set.iter().map(|report| (report.date, &**report)).collect();
        let pasts = screener.pasts(&dated);
        set.iter()
            .zip(pasts)
            .map(|(report, past)| Self::of(report, screener, &past, salt))
            .collect()
    }
}

/// Reports that a [`super::Loading`] has lent out.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Job {
    pub number: usize,
    pub salt: String,
    pub sets: Vec<Set>,
}

/// A job's number, and the outcome of each of its reports.
pub(super) type Done = (usize, Vec<Outcome>);

/// Does a job from [`super::Loading::lend`], for [`super::Loading::take_back`]. It must run in the same
/// program, with the same models and stock text; other bytes make it panic.
pub fn screen_lent(job: &[u8], screener: &Screener) -> Vec<u8> {
    let Ok(Job { number, salt, sets }) = serde_json::from_slice(job) else {
        panic!("this is no job")
    };
    let outcomes = sets.iter().flat_map(|set| Outcome::of_set(set, screener, &salt));
    borsh::to_vec::<Done>(&(number, outcomes.collect())).expect("a score is a number")
}
