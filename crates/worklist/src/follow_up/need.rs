//! What one report leaves to be done: each of its steps, and a plan for any flag that has none.

use enumset::EnumSet;
use radsift_formats::Date;
use radsift_model::{Condition, Model};
use radsift_text::{Aim, Contrast, Lesion, Lexicon, Organs, Region, Site, Span, Step, StepAction};

use super::schedule::Window;
use crate::case::Case;
use crate::log::EntryName;

/// The conditions whose flags need a plan. A fungal infection is treated at once, not followed up.
const PLANNED: [&str; 3] = ["liver", "lung", "elsewhere"];

/// One thing to be done.
#[derive(Clone, Debug, Default)]
pub(crate) struct Need {
    /// Its place among the report's steps, if it is one.
    pub step: Option<usize>,
    /// The condition that it is listed under.
    pub condition: Option<usize>,
    /// Any one of these will do; none if it needs a plan.
    pub actions: EnumSet<StepAction>,
    /// All of these are to be examined.
    pub targets: Vec<Target>,
    pub contrast: Option<Contrast>,
    pub is_repeat: bool,
    pub is_urgent: bool,
    /// The day that it counts from.
    pub from: Option<Date>,
    pub window: Option<Window>,
    /// The report's sentences that give it.
    pub sentences: Vec<Span>,
}

/// A part of the body that is to be examined.
#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    pub site: Site,
    pub regions: Vec<Region>,
    /// Whether the regions are only those of the study that asked, for want of any that were named.
    pub is_assumed: bool,
    /// The finding that it is for.
    pub lesion: Option<Lesion>,
}

impl Need {
    /// Those of a report: its steps, and then its flags that have none.
    pub fn all(case: &Case, models: &[Model]) -> Vec<Self> {
        let plans = models.iter().enumerate().filter_map(|(at, model)| {
            let (answer, condition) = (&case.answers[at], model.condition());
            let is_raised = answer.model_flags() || answer.flagged();
            (is_raised && PLANNED.contains(&&*condition.name))
                .then(|| Self::plan(case, at, condition))?
        });
        (0..case.steps.len()).map(|at| Self::step(case, at)).chain(plans).collect()
    }

    /// What the log knows it by, given the report's needs before it.
    pub fn name(&self, earlier: &[EntryName]) -> EntryName {
        let organs = self.targets.iter().map(|target| target.site.organs).collect();
        let mut about = Lexicon::shipped().organ_names(organs);
        if about.is_empty() {
            let regions = self.targets.iter().flat_map(|target| &target.regions);
            about = regions.map(crate::export::word).collect();
        }
        let (about, due) = (about.join(" "), self.window.map(|window| window.due));
        let is_alike = |other: &&EntryName| {
            (other.actions, other.due, &other.about) == (self.actions, due, &about)
        };
        let last = earlier.iter().rev().find(is_alike).and_then(|last| last.instance.parse().ok());
        EntryName {
            instance: last.map_or(1, |last: usize| last + 1).to_string(),
            about,
            actions: self.actions,
            due,
        }
    }

    fn step(case: &Case, at: usize) -> Self {
        let step = &case.steps[at];
        // A step from a rival version of the text has only what it names itself.
        let named = || Aim {
            sentence: step.span,
            site: Site { organs: step.organs, ..Site::default() },
            ..Aim::default()
        };
        let Aim { sentence, mut site, contrast, is_repeat } =
            case.examination.aims.get(at).cloned().unwrap_or_else(named);
        let homes = regions_of(site.organs);
        if step.organs.is_empty()
            && !homes.is_empty()
            && !step.regions.iter().any(|region| homes.contains(region))
        {
            // "CT of the chest for staging" does not look at the liver mass that it is for.
            site = Site { parts: site.parts, ..Site::default() };
        }
        let lesion = step.finding.and_then(|id| case.lesion(id)).cloned();
        Self {
            step: Some(at),
            condition: Some(case.owner_of(step)),
            actions: step.actions,
            targets: vec![Target::new(site, step.regions.clone(), lesion, case)],
            contrast,
            is_repeat,
            is_urgent: step.urgent,
            from: case.report.date,
            window: Window::of(step, case.report.date),
            sentences: vec![sentence],
        }
    }

    /// One for all of a condition's flagged findings that no step is for.
    fn plan(case: &Case, at: usize, condition: &Condition) -> Option<Self> {
        let answer = &case.answers[at];
        let flagged: Vec<_> = answer.findings().collect();
        let mut found: Vec<_> = flagged.iter().filter_map(|&id| case.lesion(id)).collect();
        found.retain(|lesion| !lesion.site.organs.is_empty());
        let nodes = Lexicon::shipped().organs_named(&["node".to_owned()]).unwrap_or_default();
        // Lymph nodes are seen to with the tumour that they drain.
        let is_flagged = |id: usize| {
            let mut others =
                case.answers.iter().filter(|other| other.flagged() && !other.is_advice);
            others.any(|other| other.has_finding(id))
        };
        let has_tumour = case.examination.lesions.iter().any(|lesion| {
            !lesion.site.organs.is_empty()
                && lesion.site.organs != nodes
                && lesion.finding.is_some_and(is_flagged)
        });
        let mut targets: Vec<Target> = Vec::new();
        for &lesion in found.iter().filter(|lesion| !(has_tumour && lesion.site.organs == nodes)) {
            match targets.iter_mut().find(|known| known.site.organs == lesion.site.organs) {
                Some(known) => known.site.places |= lesion.site.places,
                None => targets.push(Target::at(lesion.site.clone(), Some(lesion.clone()), case)),
            }
        }
        if found.is_empty() {
            // A condition with sites has too many organs to stand for the one that is meant.
            let own = if condition.sites.is_empty() { &condition.organs[..] } else { &[] };
            let organs = Lexicon::shipped().organs_named(own).unwrap_or_default();
            targets.push(Target::at(Site { organs, ..Site::default() }, None, case));
        }
        targets
            .retain(|target| !case.steps.iter().any(|step| covers(step, target, &flagged, case)));
        // Entries are many and are kept for long.
        targets.shrink_to_fit();
        let sentences = answer.current().reasons().take(3).collect();
        let from = case.report.date;
        (!targets.is_empty()).then(|| Self {
            condition: Some(at),
            targets,
            from,
            sentences,
            ..Self::default()
        })
    }
}

/// Whether a step is advice for a target, whose condition has these `flagged` findings.
fn covers(step: &Step, target: &Target, flagged: &[usize], case: &Case) -> bool {
    let is_near = |organs: Organs| {
        target.site.organs.is_empty()
            || Lexicon::shipped().with_parts(organs).any(target.site.organs)
    };
    match step.finding.and_then(|id| case.lesion(id)) {
        Some(own) => {
            let is_flagged = own.finding.is_some_and(|id| flagged.contains(&id));
            is_flagged && (target.lesion.is_none() || own.site.organs.is_empty())
                || (is_flagged || own.is_focal && target.lesion.is_some())
                    && is_near(own.site.organs)
        }
        // The report's own advice is for whatever it flags, unless it names another finding's organ.
        None => {
            let is_named = |lesion: &Lesion| lesion.site.organs.any(step.organs);
            is_near(step.organs) || !case.examination.lesions.iter().any(is_named)
        }
    }
}

impl Target {
    fn at(site: Site, lesion: Option<Lesion>, source: &Case) -> Self {
        let regions = regions_of(site.organs);
        Self::new(site, regions, lesion, source)
    }

    /// What names no place is wherever the study that asked for it was.
    fn new(mut site: Site, regions: Vec<Region>, lesion: Option<Lesion>, source: &Case) -> Self {
        if !regions.is_empty() {
            return Self { site, regions, is_assumed: false, lesion };
        }
        if site.organs.is_empty() {
            site = Site { organs: source.study.organs, ..source.examination.title.clone() };
        }
        Self { site, regions: source.study.regions.clone(), is_assumed: true, lesion }
    }
}

fn regions_of(organs: Organs) -> Vec<Region> {
    let mut regions = Vec::new();
    Region::add_to(
        &mut regions,
        Lexicon::shipped().organs(organs).filter_map(|(_, own)| own.region),
    );
    regions
}
