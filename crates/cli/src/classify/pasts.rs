//! Each patient's earlier reports, for models with structural features.

use radsift_formats::{Date, Report};
use radsift_model::{Past, Screener};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// What came before each patient's each day.
pub struct Pasts(FxHashMap<(String, Date), Past>);

impl Pasts {
    pub fn new(screener: &Screener, reports: &[Report]) -> Self {
        let mut visits: Vec<_> =
            reports.iter().filter_map(|report| Some((day(report)?, report))).collect();
        visits.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let of_patient = |visits: &[((String, Date), &Report)]| {
            let dated: Vec<_> =
                visits.iter().map(|((_, date), report)| (Some(date), *report)).collect();
            visits
                .iter()
                .map(|visit| visit.0.clone())
                .zip(screener.pasts(&dated))
                .collect::<Vec<_>>()
        };
        Self(visits.par_chunk_by(|a, b| a.0.0 == b.0.0).flat_map_iter(of_patient).collect())
    }

    pub fn before(&self, report: &Report) -> Option<Past> {
        self.0.get(&day(report)?).cloned()
    }
}

fn day(report: &Report) -> Option<(String, Date)> {
    report.patient.clone().zip(report.date)
}
