//! Screening apart from a worklist, so that other workers can share it.

use std::ops::ControlFlow;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use radsift_formats::{Event, Input, Report, Source};
use radsift_model::{Past, Screener};
use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::key::Keys;

/// Reports that bear on each other's verdicts.
pub(super) type Set = Vec<Arc<Report>>;

/// The keys under `salt` and the outcome of each report.
pub(super) fn screen(set: &Set, screener: &Screener, salt: &str) -> Vec<(Keys, Outcome)> {
    let dated: Vec<_> = set.iter().map(|report| (report.date, &**report)).collect();
    let all = set.iter().zip(screener.pasts(&dated));
    all.map(|(report, past)| (Keys::of(salt, report), Outcome::of(report, screener, &past)))
        .collect()
}

/// Reports that a [`super::Loading`] has lent out.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Job {
    pub number: usize,
    pub salt: String,
    pub sets: Vec<Set>,
}

/// A job's number, and what [`screen`] gave for its reports.
pub(super) type Done = (usize, Vec<(Keys, Outcome)>);

/// Does a job from [`super::Loading::lend`], for [`super::Loading::take_back`]. It must run in the same
/// program, with the same models and stock text; other bytes make it panic.
pub fn screen_lent(job: &[u8], screener: &Screener) -> Vec<u8> {
    let Ok(Job { number, salt, sets }) = serde_json::from_slice(job) else {
        panic!("this is no job")
    };
    let screened = sets.iter().flat_map(|set| screen(set, screener, &salt));
    borsh::to_vec::<Done>(&(number, screened.collect())).expect("a score is a number")
}

/// What was found elsewhere in the report with this [`Report::fingerprint`].
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct Known {
    pub fingerprint: u64,
    pub keys: Option<Keys>,
    pub outcome: Outcome,
}

/// Screens the `start` of a file while another worker reads all of it, for
/// [`super::Loading::take_ahead`]. A report that the whole shows to be otherwise is screened again.
pub fn screen_ahead<S: Source>(mut start: Input<S>, screener: &Screener, salt: &str) -> Vec<u8> {
    let mut all = Vec::new();
    start.options.details = true;
    // Where earlier reports count, any of them may be further on.
    if !screener.uses_history() {
        radsift_formats::read(&[start], &mut |event| {
            if let Event::Report(report) = event {
                all.push(Known {
                    fingerprint: report.fingerprint(),
                    keys: Some(Keys::of(salt, &report)),
                    outcome: Outcome::of(&report, screener, &Past::default()),
                });
            }
            ControlFlow::Continue(())
        });
    }
    borsh::to_vec(&all).expect("a score is a number")
}
