//! When advised imaging falls due, and which later study closes it.

use radsift_formats::Date;
use radsift_model::{Condition, Verdict};
use radsift_text::{Advice, Fact, Modality, Region};
use serde::Serialize;

use crate::case::Case;
use crate::facts::imaging_advice;

/// A study may come this many days early at most, and at most a quarter of the interval.
const MOST_DAYS_EARLY: u32 = 60;
/// With no interval advised, the same kind of study counts as a follow-up only after this many days.
const LEAST_DAYS_TO_REPEAT: u32 = 7;

/// Where advised imaging stands, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum FollowUpState {
    /// Its date has passed.
    Overdue,
    /// The report gives no interval, so it is due from the report's own date.
    NoInterval,
    /// The report has no date, so nothing can be counted and nothing closes it.
    Undated,
    /// Its date is still to come.
    Upcoming,
    /// A later study has closed it.
    Closed,
    /// A reviewer rejected the flag that it belongs to.
    Rejected,
}

impl FollowUpState {
    /// Whether someone should act now.
    pub fn is_due(self) -> bool {
        self <= Self::Undated
    }
}

/// Imaging that a report advises. It counts from that report's date.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FollowUp {
    /// What the report advises.
    pub advice: Advice,
    /// Where it stands.
    pub state: FollowUpState,
    /// The end of the advised interval.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub due: Option<Date>,
    /// The days from `due`, or else from the report, until today.
    pub days_late: Option<i32>,
    /// The date of the study that closed it.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub closed_on: Option<Date>,
}

impl FollowUp {
    pub(crate) fn new(
        advice: &Advice,
        from: Option<Date>,
        closed_on: Option<Date>,
        today: Date,
    ) -> Self {
        let interval = advice.to_days.or(advice.from_days);
        let due = from.zip(interval).and_then(|(from, days)| Date::from_days(after(from, days)));
        let state = match (from, due) {
            _ if closed_on.is_some() => FollowUpState::Closed,
            (None, _) => FollowUpState::Undated,
            (_, None) => FollowUpState::NoInterval,
            (_, Some(due)) if due < today => FollowUpState::Overdue,
            _ => FollowUpState::Upcoming,
        };
        let days_late = due.or(from).map(|date| today.days() - date.days());
        Self { advice: advice.clone(), state, due, days_late, closed_on }
    }
}

fn after(date: Date, days: u32) -> i32 {
    date.days().saturating_add_unsigned(days)
}

/// The imaging that the facts advise, each once. "Follow-up is advised" adds nothing to "CT in 3 months".
pub(crate) fn advised(facts: &[Fact]) -> Vec<&Advice> {
    let covers = |fuller: &Advice, barer: &Advice| {
        barer.modalities.iter().all(|modality| fuller.modalities.contains(modality))
            && (barer.to_days.is_none()
                || (barer.from_days, barer.to_days) == (fuller.from_days, fuller.to_days))
    };
    let mut kept: Vec<&Advice> = Vec::new();
    for advice in facts.iter().filter_map(imaging_advice) {
        if !kept.iter().any(|fuller| covers(fuller, advice)) {
            kept.retain(|barer| !covers(advice, barer));
            kept.push(advice);
        }
    }
    kept
}

/// The kind of study that closes an entry.
#[derive(Debug, PartialEq)]
pub(crate) struct Wanted {
    /// Any of these.
    modalities: Vec<Modality>,
    /// All of these.
    regions: Vec<Region>,
}

impl Wanted {
    /// Advice that names no modality is met by CT, MRI or PET, or by ultrasound after an ultrasound,
    /// and never by an X-ray. The regions are the condition's, narrowed to those that were studied.
    pub fn new(advice: &Advice, source: &Case, condition: &Condition) -> Self {
        let mut modalities = advice.modalities.clone();
        if modalities.is_empty() {
            modalities.extend([Modality::Ct, Modality::Mri, Modality::Pet]);
            modalities.extend(source.study.modality.filter(|&own| own == Modality::Ultrasound));
        }
        let is_own =
            |region: &Region| condition.regions.is_empty() || condition.regions.contains(region);
        let mut regions: Vec<_> = source.study.regions.iter().copied().filter(is_own).collect();
        if regions.is_empty() {
            regions.extend(condition.regions.first());
        }
        Self { modalities, regions }
    }

    /// A study whose kind or region is unknown closes nothing, nor does a text that is no report on the organ.
    pub fn is_met_by(&self, later: &Case, condition: usize) -> bool {
        later.study.modality.is_some_and(|modality| self.modalities.contains(&modality))
            && !self.regions.is_empty()
            && self.regions.iter().all(|region| later.study.regions.contains(region))
            && later.answers[condition].verdict() != Verdict::NotAssessed
    }
}

/// The first day, counted from 1970, on which a study closes advice given on `from`.
///
/// For an interval that starts after d days it is from + d − min(d / 4, 60), and never `from` itself.
pub(crate) fn earliest_day(advice: &Advice, from: Date, repeats_modality: bool) -> i32 {
    let wait = match advice.from_days.or(advice.to_days) {
        Some(days) => days - (days / 4).min(MOST_DAYS_EARLY),
        None if repeats_modality => LEAST_DAYS_TO_REPEAT,
        None => 0,
    };
    after(from, wait.max(1))
}
