//! What the patient's later reports do to something that is to be done.
//!
//! To take an entry off the list wrongly loses a patient, and to leave one on costs a key press. So
//! whatever is not evident is only a doubt.

use radsift_formats::Date;
use radsift_text::{Contrast, Modality, Procedure, Region, Step, StepAction};
use serde::Serialize;

use super::coverage::{self, describes, may_be_same};
use super::need::{Need, Target};
use crate::case::Case;

/// How many reports after its own an entry is compared with, which keeps the time linear.
const REPORTS_COMPARED: usize = 1000;
/// With no interval advised, a repeat of the same study shows a change only after this many days.
const LEAST_DAYS_TO_REPEAT: i32 = 7;
const CROSS_SECTIONAL: [Modality; 3] = [Modality::Ct, Modality::Mri, Modality::Pet];

/// Why a later report only possibly does an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// It is another kind of study, or its kind is not stated.
    Kind,
    /// It may not have examined all that was advised.
    Region,
    /// It lacks the contrast that was advised, or that such a finding needs.
    Contrast,
    /// It says that it showed the organ poorly, or only in part.
    Limited,
    /// It may not have been completed.
    Unfinished,
    /// It came too early.
    Early,
    /// It is of the same day, or one of the two has no date, so it may have come first.
    Order,
    /// Part of it could not be read.
    Unread,
    /// It suggests that the step is no longer needed.
    Unneeded,
}

/// What a later report does to an entry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Does,
    /// It takes its place, or ends it.
    Withdraws,
    MayDo(Doubt),
}

/// One entry, and one report that may bear on it.
struct Pair<'a> {
    need: &'a Need,
    target: &'a Target,
    source: Option<&'a Case>,
    later: &'a Case,
}

/// The first of a patient's `cases` that settles a need, or else the last that may. `source` is the
/// position of the need's own report.
pub(super) fn find(
    need: &Need,
    source: Option<usize>,
    cases: &[Case],
    today: Date,
    is_dismissed: impl Fn(&Case) -> bool,
) -> Option<(usize, Effect)> {
    let dated = cases.partition_point(|case| case.report.date.is_some());
    let first = cases[..dated].partition_point(|case| case.report.date < need.from);
    let is_candidate = |&at: &usize| {
        Some(at) != source && cases[at].report.date <= Some(today) && !is_dismissed(&cases[at])
    };
    let of_target = |target| {
        let candidates = (first..cases.len()).take(REPORTS_COMPARED).filter(is_candidate);
        let mut nearest = None;
        for at in candidates {
            let pair =
                Pair { need, target, source: source.map(|at| &cases[at]), later: &cases[at] };
            match pair.effect() {
                Some(doubtful @ Effect::MayDo(_)) => nearest = Some((at, doubtful)),
                Some(sure) => return Some((at, sure)),
                None => {}
            }
        }
        nearest
    };
    let found: Vec<_> = need.targets.iter().map(of_target).collect();
    let is_doubtful = |found: &(usize, Effect)| matches!(found.1, Effect::MayDo(_));
    let (at, effect) =
        found.iter().flatten().copied().max_by_key(|own| (is_doubtful(own), own.0))?;
    Some((at, if found.contains(&None) { Effect::MayDo(Doubt::Region) } else { effect }))
}

impl Pair<'_> {
    fn effect(&self) -> Option<Effect> {
        let procedure = self.later.examination.procedure;
        let performed = match procedure {
            Procedure::None if self.later.report.unread.is_empty() => return None,
            Procedure::None | Procedure::Imaging => self.imaging(),
            Procedure::Biopsy => self.biopsy(),
            Procedure::Endoscopy => self.endoscopy(),
            Procedure::Treatment => None,
        };
        let is_plan = self.need.actions.is_empty();
        let performed = performed.and_then(|doubt| match doubt.or(self.timing()?) {
            Some(doubt) => Some(Effect::MayDo(doubt)),
            None => Some(if is_plan { Effect::Withdraws } else { Effect::Does }),
        });
        match performed {
            Some(Effect::MayDo(_)) | None if self.is_replaced() => Some(Effect::Withdraws),
            Some(Effect::MayDo(_)) | None => self.discharge().or(performed),
            sure => sure,
        }
    }

    /// Any doubt about the later report's date; `None` if it is far too early.
    fn timing(&self) -> Option<Option<Doubt>> {
        let (Some(from), Some(day)) = (self.need.from, self.later.report.date) else {
            return Some(Some(Doubt::Order));
        };
        // In "CT at 3 months, PET or biopsy" only the CT has to wait.
        let settles_at_once = self.need.actions.len() > 1
            && (self.later.examination.procedure == Procedure::Biopsy
                || self.later.study.modality == Some(Modality::Pet)
                    && self.need.actions.contains(StepAction::Pet));
        let window = self.need.window.filter(|_| !settles_at_once);
        if let Some(window) = window.filter(|window| day.days() < window.earliest(from)) {
            return (day.days() >= window.halfway(from)).then_some(Some(Doubt::Early));
        }
        let Some(source) = self.source else { return Some(None) };
        let (own, other) = (&source.study, &self.later.study);
        let refers_back = own.modality != other.modality
            && own
                .modality
                .is_some_and(|own| self.later.examination.refers_to.contains(own.action()));
        let is_mere_repeat = self.need.is_repeat
            && !self.need.is_urgent
            && self.need.window.is_none()
            && (own.modality, &own.regions) == (other.modality, &other.regions);
        Some(match day.days() - from.days() {
            0 if !refers_back && self.later.examination.procedure == Procedure::Imaging => {
                Some(Doubt::Order)
            }
            days if is_mere_repeat && days < LEAST_DAYS_TO_REPEAT => Some(Doubt::Early),
            _ => None,
        })
    }

    /// Whether the need leaves the kind of study open.
    fn is_generic(&self) -> bool {
        self.need.actions.is_empty() || self.need.actions.contains(StepAction::FollowUp)
    }

    fn wants_imaging(&self) -> bool {
        self.is_generic() || self.need.actions.iter().any(|action| action.modality().is_some())
    }

    fn is_focal(&self) -> bool {
        self.target.lesion.as_ref().map_or(self.need.actions.is_empty(), |lesion| lesion.is_focal)
    }

    /// Follow-up of no named kind is a study in slices or the same kind again, but no X-ray of a lesion.
    fn is_advised(&self, modality: Modality) -> bool {
        let is_same_kind =
            self.source.is_some_and(|source| source.study.modality == Some(modality));
        let will_do = CROSS_SECTIONAL.contains(&modality)
            || match modality {
                Modality::Radiograph => is_same_kind && !self.is_focal(),
                _ => is_same_kind || describes(self.target, self.later).is_some(),
            };
        self.need.actions.contains(modality.action()) || self.is_generic() && will_do
    }

    /// Any doubt that a study of images does it; `None` if it evidently does not.
    fn imaging(&self) -> Option<Option<Doubt>> {
        if !self.wants_imaging() {
            return None;
        }
        let (later, is_described) = (self.later, describes(self.target, self.later).is_some());
        let kind = match later.study.modality {
            Some(modality) if self.is_advised(modality) => None,
            Some(Modality::Radiograph) => return None,
            // What shows the anatomy cannot stand in for what shows the uptake.
            Some(modality) if !is_described => {
                let shows_uptake = |action| matches!(action, StepAction::Pet | StepAction::Nuclear);
                let is_uptake = !self.is_generic() && self.need.actions.iter().all(shows_uptake);
                (CROSS_SECTIONAL.contains(&modality) && !is_uptake).then_some(Some(Doubt::Kind))?
            }
            _ => Some(Doubt::Kind),
        };
        let extent = coverage::of(self.target, later).ok()?;
        // A finding with no plan is taken over only by a report that says something of its organ.
        let is_silent = self.need.actions.is_empty()
            && !is_described
            && !later.examination.observed.any(self.target.site.organs);
        let unread = later.is_unread().then_some(Doubt::Unread);
        Some(
            unread
                .or(kind)
                .or(extent)
                .or(is_silent.then_some(Doubt::Region))
                .or(self.contrast(is_described)),
        )
    }

    fn contrast(&self, is_described: bool) -> Option<Doubt> {
        let (study, given) = (&self.later.study, self.later.examination.contrast);
        let is_ct = study.modality == Some(Modality::Ct);
        let is_aimed = is_described || study.organs.any(self.target.site.organs);
        let lacks = match (self.need.contrast, given) {
            (Some(_), Some(Contrast::Without)) => true,
            (Some(Contrast::Multiphase), given) => {
                is_ct && given != Some(Contrast::Multiphase) && !is_aimed
            }
            (Some(_), None) => study.modality == Some(Modality::Ultrasound),
            // Without contrast, a CT shows little of a lesion in the abdomen.
            (None, Some(Contrast::Without)) => {
                is_ct && self.is_focal() && self.target.regions == [Region::Abdomen] && !is_aimed
            }
            _ => false,
        };
        lacks.then_some(Doubt::Contrast)
    }

    fn biopsy(&self) -> Option<Option<Doubt>> {
        let is_advised =
            self.need.actions.is_empty() || self.need.actions.contains(StepAction::Biopsy);
        if !is_advised && !self.is_generic() {
            return None;
        }
        // The needle's way may pass other organs, so the text counts only if the title names none.
        let (seen, site) = (&self.later.examination, &self.target.site);
        let sampled = if seen.title.organs.is_empty() { seen.observed } else { seen.title.organs };
        if sampled.is_empty() || site.organs.is_empty() {
            return Some(Some(Doubt::Region));
        } else if !sampled.any(site.organs) {
            return None;
        }
        let extent = coverage::of(self.target, self.later).ok()?;
        Some(extent.or((!is_advised).then_some(Doubt::Kind)))
    }

    /// Our organs do not tell a gastroscopy from a colonoscopy.
    fn endoscopy(&self) -> Option<Option<Doubt>> {
        self.need.actions.contains(StepAction::Endoscopy).then_some(Some(Doubt::Region))
    }

    fn is_after(&self) -> bool {
        self.need.from.is_some() && self.later.report.date > self.need.from
    }

    /// Whether the later study saw the target well enough to have the last word on it.
    fn has_last_word(&self) -> bool {
        let is_capable =
            |modality| CROSS_SECTIONAL.contains(&modality) || self.is_advised(modality);
        self.later.study.modality.is_some_and(is_capable)
            && !self.later.is_unread()
            && matches!(coverage::of(self.target, self.later), Ok(None))
    }

    /// Whether the later report gives its own advice for the same finding. Any takes the place of a
    /// scan, but only the same kind takes that of a biopsy or a referral.
    fn is_replaced(&self) -> bool {
        let Some(own) = self.target.lesion.as_ref().filter(|_| self.is_after()) else {
            return false;
        };
        let later = self.later;
        let replaces = |step: &Step| {
            let Some(lesion) = step.finding.and_then(|id| later.lesion(id)) else { return false };
            let is_alike = !step.actions.is_disjoint(self.need.actions);
            let is_evident =
                describes(self.target, later).is_some_and(|same| same.finding == lesion.finding);
            may_be_same(own, lesion)
                && step.condition.is_none()
                && !later.answers[later.owner_of(step)].is_rejected()
                && (self.wants_imaging() && self.has_last_word()
                    || is_evident && (is_alike || self.need.actions.is_empty()))
        };
        later.steps.iter().any(replaces)
    }

    /// Where the later report says that the finding has gone, or needs no more follow-up.
    fn discharge(&self) -> Option<Effect> {
        if !self.is_after() || !self.has_last_word() {
            return None;
        }
        let (later, same) = (self.later, describes(self.target, self.later));
        let is_flagged = self.need.condition.is_some_and(|at| later.answers[at].flagged());
        let is_discharged =
            later.examination.discharges || same.is_some_and(|own| own.is_discharged);
        match same {
            Some(_) if is_discharged && self.wants_imaging() && !is_flagged => {
                Some(Effect::Withdraws)
            }
            _ if is_discharged || same.is_some_and(|own| own.finding.is_none()) => {
                Some(Effect::MayDo(Doubt::Unneeded))
            }
            _ => None,
        }
    }
}
