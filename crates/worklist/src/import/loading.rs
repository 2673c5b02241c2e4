//! Screens the new reports a step at a time, so that the caller can show progress and stop.

use std::rc::Rc;
use std::sync::Arc;

use radsift_formats::{Date, Report, Standing};
use radsift_model::Screener;
use rustc_hash::{FxHashMap, FxHashSet};

use super::job::{self, Done, Job, Known, Set};
use super::{Intake, Outcome};
use crate::case::Case;
use crate::key::Keys;
use crate::{StoredDecision, Worklist};

/// The text that one step screens, in bytes: about a fiftieth of a second.
const STEP_BYTES: usize = 256 << 10;

/// A worklist in the making.
#[derive(Debug)]
pub struct Loading {
    intake: Intake,
    screener: Rc<Screener>,
    salt: String,
    /// Whether the worklist has all of each report's file, by the report's address.
    reports: FxHashMap<*const Report, bool>,
    /// The reports still to screen.
    waiting: Vec<Set>,
    /// Those that other workers have, by the job's number.
    lent: Vec<Vec<Set>>,
    left: usize,
    cases: Vec<Case>,
}

impl Loading {
    /// Finds what has to be screened: all but the reports that the `open` worklist or a saved list has
    /// screened with these very models. The `salt` is the random text under which this browser stores its reviews.
    pub fn new(
        mut intake: Intake,
        screener: Rc<Screener>,
        salt: String,
        open: Option<&Worklist>,
    ) -> Self {
        let settled =
            intake.settled.take().unwrap_or_else(|| intake.holdings.register.settle().reports);
        let address = |own: &Standing| (Arc::as_ptr(&own.report), own.has_whole_file);
        let reports: FxHashMap<_, _> = settled.iter().map(address).collect();
        let open = open.filter(|open| Rc::ptr_eq(&open.screener, &screener) && open.salt == salt);
        let known = open.map_or(&[][..], |open| &open.cases);
        let screened: FxHashSet<_> = known.iter().map(|case| Arc::as_ptr(&case.report)).collect();
        let cases = Vec::with_capacity(reports.len().saturating_sub(known.len()));
        let is_new = |report: &Arc<Report>| !screened.contains(&Arc::as_ptr(report));

        let mut sets = sets(settled.into_iter().map(|own| own.report), &screener);
        // Where earlier reports count, one that has gone changes the rest too.
        let is_gone = |case: &&Case| {
            !reports.contains_key(&Arc::as_ptr(&case.report)) && screener.uses_history()
        };
        let bereft: FxHashSet<_> =
            known.iter().filter(is_gone).map(|case| &case.report.patient).collect();
        sets.retain(|set| set.iter().any(is_new) || bereft.contains(&set[0].patient));
        let left = sets.iter().map(Vec::len).sum();
        let caches = std::mem::take(&mut intake.caches);
        let mut loading =
            Self { intake, screener, salt, reports, waiting: sets, lent: Vec::new(), left, cases };
        for cache in caches {
            loading.take_known(cache.unpack(&loading.screener, &loading.salt));
        }
        loading
    }

    /// For reports that were read elsewhere, and will not be saved.
    pub fn of_reports(reports: Vec<Report>, screener: Rc<Screener>) -> Self {
        let standing = |report| Standing { report: Arc::new(report), has_whole_file: true };
        let settled = Some(reports.into_iter().map(standing).collect());
        let intake = Intake { settled, ..Intake::default() };
        Self::new(intake, screener, String::new(), None)
    }

    /// The reports that are still to be screened.
    pub fn left(&self) -> usize {
        self.left
    }

    /// Screens some more reports. False if none is waiting.
    pub fn step(&mut self) -> bool {
        let sets = self.next_sets();
        let outcomes: Vec<_> =
            sets.iter().flat_map(|set| job::screen(set, &self.screener, &self.salt)).collect();
        self.add(sets, outcomes);
        !self.waiting.is_empty()
    }

    /// Some of the waiting reports, for [`crate::screen_lent`]. A job that never comes back is done here
    /// in the end.
    pub fn lend(&mut self) -> Option<Vec<u8>> {
        let job = Job { number: self.lent.len(), salt: self.salt.clone(), sets: self.next_sets() };
        let bytes = serde_json::to_vec(&job).ok().filter(|_| !job.sets.is_empty());
        self.lent.push(job.sets);
        bytes
    }

    /// Takes in what [`crate::screen_lent`] made of a job.
    pub fn take_back(&mut self, done: &[u8]) {
        let (number, outcomes): Done = borsh::from_slice(done).expect("this program wrote it");
        let sets = std::mem::take(&mut self.lent[number]);
        self.add(sets, outcomes);
    }

    /// Takes in what [`crate::screen_ahead`] gave, with the same screener and salt.
    pub fn take_ahead(&mut self, ahead: &[u8]) {
        let known: Vec<Known> = borsh::from_slice(ahead).expect("this program wrote it");
        self.take_known(known);
    }

    /// Nothing is known where earlier reports count, so a report that is has a set to itself.
    fn take_known(&mut self, known: impl IntoIterator<Item = Known>) {
        let mut places: FxHashMap<_, usize> =
            self.waiting.iter().map(|set| set[0].fingerprint()).zip(0..).collect();
        for Known { fingerprint, keys, outcome } in known {
            if let Some(report) = places.remove(&fingerprint).and_then(|at| self.waiting[at].pop())
            {
                let keys = keys.unwrap_or_else(|| Keys::of(&self.salt, &report));
                self.cases.push(Case::new(report, keys, outcome, &self.screener));
                self.left -= 1;
            }
        }
        self.waiting.retain(|set| !set.is_empty());
    }

    fn next_sets(&mut self) -> Vec<Set> {
        let mut bytes = 0;
        let fits = |set: &&Set| {
            let has_room = bytes < STEP_BYTES;
            bytes += set.iter().map(|report| report.text.len()).sum::<usize>();
            has_room
        };
        let count = self.waiting.iter().rev().take_while(fits).count();
        self.waiting.split_off(self.waiting.len() - count)
    }

    fn add(&mut self, sets: Vec<Set>, outcomes: Vec<(Keys, Outcome)>) {
        for (report, (keys, outcome)) in sets.into_iter().flatten().zip(outcomes) {
            self.cases.push(Case::new(report, keys, outcome, &self.screener));
            self.left -= 1;
        }
    }

    /// Screens all that is left, on the threads of a pool.
    #[cfg(feature = "threads")]
    pub fn screen_all(&mut self, pool: &rayon::ThreadPool) {
        use rayon::prelude::*;
        let (sets, screener, salt) =
            (std::mem::take(&mut self.waiting), &*self.screener, &self.salt);
        let cases = sets.into_par_iter().flat_map_iter(|set| {
            let outcomes = job::screen(&set, screener, salt);
            set.into_iter()
                .zip(outcomes)
                .map(|(report, (keys, outcome))| Case::new(report, keys, outcome, screener))
        });
        let all = &mut self.cases;
        pool.install(|| all.par_extend(cases));
        self.left = 0;
    }

    /// Screens whatever is left, and takes over from the `open` worklist that [`Self::new`] was given.
    /// Also returns what [`Worklist::apply`] does for the browser's `stored` records.
    pub fn finish(
        mut self,
        open: Option<Worklist>,
        stored: &[StoredDecision],
        today: Date,
    ) -> (Worklist, usize) {
        self.waiting.extend(self.lent.drain(..).flatten());
        while self.step() {}
        let Self { intake, screener, salt, mut reports, mut cases, .. } = self;
        let mut worklist = open.unwrap_or_else(|| Worklist::empty(screener.clone(), today));
        let mut claim = |case: &mut Case| {
            let found = reports.remove(&Arc::as_ptr(&case.report));
            found.map(|has_whole_file| case.has_whole_file = has_whole_file).is_some()
        };
        cases.retain_mut(&mut claim);
        worklist.cases.retain_mut(claim);
        // The longer keeps its allocation.
        if cases.len() > worklist.cases.len() {
            std::mem::swap(&mut worklist.cases, &mut cases);
        }
        worklist.cases.reserve_exact(cases.len());
        worklist.cases.append(&mut cases);
        worklist.log.merge(intake.log);
        (worklist.screener, worklist.salt, worklist.holdings) = (screener, salt, intake.holdings);
        worklist.arrange();
        worklist.set_today(today);
        let unreadable = worklist.apply(stored);
        worklist.apply_logged_reviews();
        (worklist, unreadable)
    }
}

/// Each patient's reports, if a model draws on earlier ones, and otherwise each report alone.
fn sets(reports: impl Iterator<Item = Arc<Report>>, screener: &Screener) -> Vec<Set> {
    let (mut sets, mut of_patient) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for report in reports {
        let patient = report.patient.as_ref().filter(|_| screener.uses_history());
        match patient.map(|id| *of_patient.entry(id.clone()).or_insert(sets.len())) {
            Some(at) if at < sets.len() => sets[at].push(report),
            _ => sets.push(vec![report]),
        }
    }
    sets
}
