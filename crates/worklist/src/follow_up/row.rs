//! An entry as a line of the list, of `radsift track` and of an export.

use enumset::EnumSet;
use radsift_formats::Date;
use radsift_formats::export::step_words;
use radsift_text::{Lexicon, Step, StepAction};
use serde::Serialize;

use super::later::Effect;
use super::{Doubt, Entry, EntryId, EntryStatus};
use crate::Worklist;
use crate::log::{Change, Field, Reason};
use crate::worklist::Patient;

/// One entry of the follow-up list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FollowUp {
    /// What a [`crate::Request`] knows it by.
    pub entry: EntryId,
    /// The patient's id.
    pub patient: Option<String>,
    /// The patient's name, if the files have one.
    pub name: Option<String>,
    /// The id of the report that asks for it; none if it was added by hand.
    pub report: Option<String>,
    /// The day that it counts from.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub date: Option<Date>,
    /// What is to be done; any one will do. None if it needs a plan.
    #[cfg_attr(feature = "typescript", tsify(type = "StepAction[]"))]
    pub actions: EnumSet<StepAction>,
    /// The same in words, with its region, interval and condition.
    pub step: String,
    /// What it is for, such as "lung, 9 mm".
    pub finding: String,
    /// The report's own words: its advice, or else its finding.
    pub quote: String,
    /// Whether it is asked for urgently.
    pub urgent: bool,
    /// The end of its interval.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub due: Option<Date>,
    /// Where it stands.
    pub status: EntryStatus,
    /// The days from `due`, or else from `date`, until today, while it is on the list.
    pub days_late: Option<i32>,
    /// The id of the later report that does it, withdraws it or may do it.
    pub later_report: Option<String>,
    /// Why that report only may.
    pub doubt: Option<Doubt>,
    /// The day on which it left the list.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub closed_on: Option<Date>,
    /// Why a coordinator closed it.
    #[cfg_attr(feature = "typescript", tsify(type = "ClosingReason | null"))]
    pub reason: Option<Reason>,
    /// The day of its appointment.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub booked_on: Option<Date>,
    /// Who sees to it.
    pub owner: Option<String>,
    /// The remarks on it, oldest first.
    pub notes: Vec<String>,
    /// Whether colleagues' changes to it disagree.
    pub conflict: bool,
    /// Whether someone should act on it today.
    pub to_do: bool,
}

impl Worklist {
    pub(crate) fn follow_up(&self, patient: &Patient, entry: &Entry) -> FollowUp {
        let cases = self.cases_of(patient);
        let source = entry.source.map(|at| &cases[at]);
        let logged = entry.subject.as_ref().and_then(|subject| subject.report.as_ref());
        let (need, status) = (&entry.need, entry.status);
        let later = entry.later.filter(|_| status != EntryStatus::Closed);
        let counts_from = entry.due().or(need.from).filter(|_| status.is_open());
        FollowUp {
            entry: entry.id.clone(),
            patient: patient.label.clone(),
            name: self.name_of(patient),
            report: source.map(|case| &case.report.id).or(logged.map(|own| &own.id)).cloned(),
            date: need.from,
            actions: need.actions,
            step: self.step_of(patient, entry),
            finding: self.finding_of(patient, entry),
            quote: entry.quote(cases),
            urgent: need.is_urgent,
            due: entry.due(),
            status,
            days_late: counts_from.map(|date| self.today.days() - date.days()),
            later_report: later.map(|(at, _)| cases[at].report.id.clone()),
            doubt: match later {
                Some((_, Effect::MayDo(doubt))) if status.is_open() => Some(doubt),
                _ => None,
            },
            closed_on: entry.closed_on,
            reason: entry.reason,
            booked_on: entry.booked_on(),
            owner: entry.owner().map(str::to_owned),
            notes: entry.notes().map(str::to_owned).collect(),
            conflict: entry.has_conflict,
            to_do: entry.is_today,
        }
    }

    pub(crate) fn step_of(&self, patient: &Patient, entry: &Entry) -> String {
        let source = entry.source.map(|at| &self.cases_of(patient)[at]);
        if let Some((case, at)) = source.zip(entry.need.step) {
            return step_words(&case.steps[at], &case.report.text);
        }
        let mut step = Step::default();
        step.actions = entry.need.actions;
        if let Some(Change::Plan { region, .. }) = entry.work.latest(Field::Plan) {
            step.regions.extend(region);
        }
        step_words(&step, "")
    }

    fn finding_of(&self, patient: &Patient, entry: &Entry) -> String {
        let targets = &entry.need.targets;
        let lesions = || targets.iter().filter_map(|target| target.lesion.as_ref());
        let named = targets.iter().filter(|target| !target.is_assumed || target.lesion.is_some());
        let organs =
            named.map(|own| own.lesion.as_ref().map_or(&own.site, |lesion| &lesion.site).organs);
        let names = Lexicon::shipped().organ_names(organs.collect());
        let mut words: Vec<_> = names.iter().map(|name| organ_words(name)).collect();
        if let Some((at, condition)) = entry.source.zip(entry.need.condition) {
            let answer = &self.cases_of(patient)[at].answers[condition];
            let is_own = |id: usize| lesions().any(|lesion| lesion.finding == Some(id));
            // An entry that needs a plan is for all of its organ's findings.
            let is_all = entry.need.step.is_none() && answer.sited().next().is_none();
            let own = || {
                (answer.assessment.findings.iter())
                    .filter(|own| is_all || own.id.is_some_and(is_own))
            };
            words.extend(
                own().filter_map(|own| own.size_mm).reduce(f32::max).map(|mm| format!("{mm} mm")),
            );
            words.extend(own().filter_map(|own| own.category.clone()).max());
            if words.is_empty() && !answer.is_advice {
                words.push(self.screener.models()[condition].condition().title.to_lowercase());
            }
        }
        if let Some(Change::Plan { text, .. }) = entry.work.latest(Field::Plan) {
            words.extend(Some(text.clone()).filter(|text| !text.is_empty()));
        }
        words.join(", ")
    }
}

fn organ_words(name: &str) -> String {
    if name == "node" { "lymph nodes".to_owned() } else { name.replace('_', " ") }
}
