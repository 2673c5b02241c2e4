//! When a step falls due, and which later study closes it.

use radsift_formats::Date;
use radsift_model::{Condition, Verdict};
use radsift_text::{Modality, Month, Offsets, Organs, Region, Step};
use serde::Serialize;

use crate::case::Case;

/// A study may come this many days early at most, and at most a quarter of the interval.
const MOST_DAYS_EARLY: u32 = 60;
/// With no interval advised, the same kind of study counts as a follow-up only after this many days.
const LEAST_DAYS_TO_REPEAT: u32 = 7;

/// Where a step stands, the most pressing first.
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
    /// A reviewer rejected every flag that it belongs to.
    Rejected,
}

impl FollowUpState {
    /// Whether someone should act now.
    pub fn is_due(self) -> bool {
        self <= Self::Undated
    }
}

/// One step of a report. It counts from that report's date.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FollowUp {
    /// Its position among the report's steps.
    pub position: usize,
    /// The condition that it is listed under.
    pub condition: usize,
    /// What the report asks for, with spans in UTF-16 units.
    pub step: Step,
    /// The report's own words for when it applies, such as "if symptoms persist".
    pub proviso: Option<String>,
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
    /// Step number `at` of `case`, listed under `condition`.
    pub(crate) fn new(
        case: &Case,
        at: usize,
        condition: usize,
        closed_on: Option<Date>,
        today: Date,
        offsets: &Offsets,
    ) -> Self {
        let (step, from) = (&case.steps[at], case.report.date);
        let due = from.and_then(|from| Date::from_days(after(from, interval(step, from)?.1)));
        let state = match (from, due) {
            _ if case.answers[condition].is_rejected() => FollowUpState::Rejected,
            _ if closed_on.is_some() => FollowUpState::Closed,
            (None, _) => FollowUpState::Undated,
            (_, None) => FollowUpState::NoInterval,
            (_, Some(due)) if due < today => FollowUpState::Overdue,
            _ => FollowUpState::Upcoming,
        };
        let days_late = due.or(from).map(|date| today.days() - date.days());
        let proviso = step.condition.map(|span| span.of(&case.report.text).to_owned());
        let mut step = step.clone();
        step.span = offsets.from_bytes(step.span);
        step.condition = step.condition.map(|span| offsets.from_bytes(span));
        Self { position: at, condition, step, proviso, state, due, days_late, closed_on }
    }
}

fn after(date: Date, days: u32) -> i32 {
    date.days().saturating_add_unsigned(days)
}

/// The days from the report's date to the start and to the end of the time that a step names.
fn interval(step: &Step, from: Date) -> Option<(u32, u32)> {
    if let Some(end) = step.days.or(step.from_days) {
        return Some((step.from_days.unwrap_or(end), end));
    }
    let Month { year, month } = step.month?;
    let (year, month) = (u32::from(year), u32::from(month));
    let first = Date::new(year, month, 1)?;
    let last = (28..=31).rev().find_map(|day| Date::new(year, month, day))?;
    let until = |date: Date| u32::try_from(date.days() - from.days()).ok();
    Some((until(first).unwrap_or(0), until(last)?))
}

/// The kind of study that closes an entry.
#[derive(Debug, PartialEq)]
pub(crate) struct Wanted {
    /// Any of these; none for a biopsy, an endoscopy or a referral, which no report shows to be done.
    modalities: Vec<Modality>,
    /// All of these.
    regions: Vec<Region>,
    /// Any of these, if the study is of some organs alone.
    organs: Organs,
    /// The step's organs if they lie in no one region, as the breast and the gut: a study of them will do too.
    apart: Organs,
    /// The condition that the study must have been assessed for.
    condition: usize,
}

impl Wanted {
    /// Follow-up of no named kind is met by CT, MRI or PET, or by ultrasound after an ultrasound,
    /// and never by an X-ray. The regions are the step's, or else those of the condition that were studied.
    pub fn new(step: &Step, source: &Case, at: usize, condition: &Condition) -> Self {
        let mut modalities = Vec::from_iter(step.modalities());
        if step.is_generic() {
            modalities.extend([Modality::Ct, Modality::Mri, Modality::Pet]);
            modalities.extend(source.study.modality.filter(|&own| own == Modality::Ultrasound));
        }
        let is_own =
            |region: &Region| condition.regions.is_empty() || condition.regions.contains(region);
        let mut regions = step.regions.clone();
        if regions.is_empty() {
            regions.extend(source.study.regions.iter().copied().filter(is_own));
        }
        if let ([], [only]) = (&regions[..], &condition.regions[..]) {
            regions.push(*only);
        }
        let organs = if step.organs.is_empty() { source.study.organs } else { step.organs };
        let apart = if step.regions.is_empty() { step.organs } else { Organs::default() };
        Self { modalities, regions, organs, apart, condition: at }
    }

    /// A study whose kind or region is unknown closes nothing, nor does a text that is no report on the organ.
    pub fn is_met_by(&self, later: &Case) -> bool {
        let study = &later.study;
        let shows = |region: &Region| {
            study.surveyed.contains(region)
                || study.regions.contains(region)
                    && (study.organs.is_empty() || study.organs.any(self.organs))
        };
        study.modality.is_some_and(|modality| self.modalities.contains(&modality))
            && (!self.regions.is_empty() && self.regions.iter().all(shows)
                || study.organs.any(self.apart))
            && later.answers[self.condition].verdict() != Verdict::NotAssessed
    }
}

/// The first day, counted from 1970, on which a study closes a step that was asked for on `from`.
///
/// For an interval that starts after d days it is from + d − min(d / 4, 60), and never `from` itself.
pub(crate) fn earliest_day(step: &Step, from: Date, repeats_modality: bool) -> i32 {
    let wait = match interval(step, from) {
        Some((days, _)) => days - (days / 4).min(MOST_DAYS_EARLY),
        None if repeats_modality => LEAST_DAYS_TO_REPEAT,
        None => 0,
    };
    after(from, wait.max(1))
}
