//! Learning curves: macro-F1 on held-out patients against the number of reports.

use radsift_ml::Estimate;
use radsift_ml::fit::stats::{self, Test};
use serde::Serialize;

use super::Progress;
use crate::fit::{Fitted, Learnt, Need, confusion, fit};
use crate::split::{LEAST_LABELS, Split};
use crate::{Corpus, Error, Method, Options, suggest};

/// One fold of this many is held out of each sample.
const FOLDS: usize = 4;
/// Suggestions are simulated in batches of this many reports.
const BATCH: usize = 20;

/// What a curve varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CurveKind {
    /// The number of labels; the reports that lose theirs join the unlabelled.
    Labels,
    /// The number of unlabelled reports.
    Unlabelled,
    /// The number of labels, picked by [`suggest`](crate::suggest()) or at random.
    Suggestions,
}

/// Two systems compared at several sizes.
#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    /// What it varies.
    pub kind: CurveKind,
    /// The two systems.
    pub names: [String; 2],
    /// How many random samples each point is the mean of.
    pub samples: usize,
    /// The points, by rising size.
    pub points: Vec<CurvePoint>,
    /// Pearson's r between the number of unlabelled reports and the first system's macro-F1.
    pub correlation: Option<Test>,
    /// What suggestions save.
    pub saving: Option<Saving>,
}

/// Both systems at one size.
#[derive(Clone, Debug, Serialize)]
pub struct CurvePoint {
    /// The number of reports.
    pub size: usize,
    /// Each system's mean.
    pub macro_f1: [Estimate; 2],
    /// The paired t-test of their difference.
    pub test: Option<Test>,
}

/// How many labels it takes to reach the best mean that random picks reach.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Saving {
    /// That mean.
    pub macro_f1: f64,
    /// With suggestions.
    pub suggested: usize,
    /// With random picks.
    pub random: usize,
}

impl CurveKind {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Labels => "Macro-F1 by number of labels",
            Self::Unlabelled => "Macro-F1 by number of unlabelled reports",
            Self::Suggestions => "Macro-F1 with suggested and random labels",
        }
    }

    pub(crate) fn size(self) -> &'static str {
        if self == Self::Unlabelled { "Unlabelled reports" } else { "Labelled reports" }
    }

    /// The paper's number of samples, or for suggestions, which it lacks, ours.
    fn samples(self) -> usize {
        match self {
            Self::Labels => 100,
            Self::Unlabelled => 15,
            Self::Suggestions => 10,
        }
    }

    /// The sizes to try, out of the `available` reports.
    fn sizes(self, asked: &[usize], available: usize) -> Result<Vec<usize>, Error> {
        let (least, percentages) = match self {
            Self::Labels => (2 * LEAST_LABELS, [10, 20, 40, 60, 80, 100]),
            Self::Unlabelled => (0, [0, 1, 10, 25, 50, 100]),
            Self::Suggestions => (2 * LEAST_LABELS, [3, 5, 10, 15, 20, 30]),
        };
        if let Some(&size) = asked.iter().find(|size| !(least..=available).contains(size)) {
            return Err(Error::CurveSize { size, least, available });
        }
        let usual = percentages.map(|percent| (available * percent / 100).max(least));
        let mut sizes = if asked.is_empty() { usual.to_vec() } else { asked.to_vec() };
        sizes.sort_unstable();
        sizes.dedup();
        Ok(sizes)
    }
}

/// Draws a curve for `options.method`. No `sizes` or `samples` means the usual ones.
///
/// Each sample holds out a new quarter of the labelled patients, and tunes afresh at every size.
pub fn curve(
    corpus: &Corpus,
    options: &Options,
    kind: CurveKind,
    sizes: &[usize],
    samples: Option<usize>,
    progress: Progress,
) -> Result<Curve, Error> {
    let all = Split::all(corpus);
    all.check()?;
    let (method, supervised) = (options.method, options.method.supervised());
    let (names, available) = match kind {
        CurveKind::Suggestions => {
            (["suggested".into(), "random".into()], all.labelled.len() * (FOLDS - 1) / FOLDS)
        }
        _ if method == supervised => return Err(Error::NotSemiSupervised(method.to_string())),
        CurveKind::Unlabelled if all.unlabelled.is_empty() => return Err(Error::NoUnlabelled),
        CurveKind::Unlabelled => {
            ([method, supervised].map(|m| Method::to_string(&m)), all.unlabelled.len())
        }
        CurveKind::Labels => (
            [method, supervised].map(|m| Method::to_string(&m)),
            all.labelled.len() * (FOLDS - 1) / FOLDS,
        ),
    };
    let (sizes, samples) = (kind.sizes(sizes, available)?, samples.unwrap_or(kind.samples()));

    let mut scores = vec![[Vec::new(), Vec::new()]; sizes.len()];
    for index in 0..samples {
        let seed = options.seed.wrapping_add(index as u64);
        let (folds, _) = all.folds(corpus, FOLDS, seed)?;
        let (split, held) =
            all.hold_out(corpus, &folds, index % folds.iter().max().map_or(1, |last| last + 1));
        let sample = Sample { corpus, options: Options { seed, ..*options }, split, held };
        let mut suggested = sample.split.with_labels(sizes[0], &mut sample.random());
        for (step, &size) in sizes.iter().enumerate() {
            let pair = match kind {
                CurveKind::Labels => {
                    sample.both(&sample.split.with_labels(size, &mut sample.random()))?
                }
                CurveKind::Unlabelled => sample.both(&sample.with_pool(size))?,
                CurveKind::Suggestions => sample.against_random(&mut suggested, size)?,
            };
            scores[step].iter_mut().zip(pair).for_each(|(scores, score)| scores.push(score));
            progress(index * sizes.len() + step + 1, samples * sizes.len());
        }
    }

    let point = |(&size, [first, second]): (&usize, &[Vec<f64>; 2])| CurvePoint {
        size,
        macro_f1: [stats::mean_share(first), stats::mean_share(second)],
        test: stats::paired_t_test(first, second),
    };
    let points: Vec<CurvePoint> = sizes.iter().zip(&scores).map(point).collect();
    let pairs = sizes
        .iter()
        .zip(&scores)
        .flat_map(|(&size, [first, _])| first.iter().map(move |&f1| (size as f64, f1)));
    let (x, y): (Vec<f64>, Vec<f64>) = pairs.unzip();
    let correlation = stats::pearson(&x, &y).filter(|_| kind == CurveKind::Unlabelled);
    let saving = saving(&points).filter(|_| kind == CurveKind::Suggestions);
    Ok(Curve { kind, names, samples, points, correlation, saving })
}

fn saving(points: &[CurvePoint]) -> Option<Saving> {
    let macro_f1 = points.iter().map(|point| point.macro_f1[1].value).reduce(f64::max)?;
    let needed =
        |system: usize| points.iter().find(|point| point.macro_f1[system].value >= macro_f1);
    Some(Saving { macro_f1, suggested: needed(0)?.size, random: needed(1)?.size })
}

/// One division into reports to learn from and reports to be scored on.
struct Sample<'a> {
    corpus: &'a Corpus,
    options: Options,
    split: Split,
    held: Vec<(usize, bool)>,
}

impl Sample<'_> {
    /// The same stream each time, so that a larger draw holds a smaller one.
    fn random(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.options.seed)
    }

    fn with_pool(&self, size: usize) -> Split {
        let mut split = self.split.clone();
        self.random().shuffle(&mut split.unlabelled);
        split.unlabelled.truncate(size);
        split
    }

    fn fit(&self, split: &Split) -> Result<Fitted, Error> {
        fit(self.corpus, split, &self.options, Need::Verdicts)
    }

    fn score(&self, fitted: &Fitted, learnt: &Learnt) -> f64 {
        let reports: Vec<usize> = self.held.iter().map(|report| report.0).collect();
        confusion(&self.held, &fitted.margins(self.corpus, learnt, &reports)).macro_f1()
    }

    /// The scores of the method and of its supervised twin.
    fn both(&self, split: &Split) -> Result<[f64; 2], Error> {
        let fitted = self.fit(split)?;
        let supervised = fitted.supervised.as_ref().unwrap_or(&fitted.chosen);
        Ok([&fitted.chosen, supervised].map(|learnt| self.score(&fitted, learnt)))
    }

    /// Labels suggested reports until there are `size`, and scores them beside as many random ones.
    fn against_random(&self, suggested: &mut Split, size: usize) -> Result<[f64; 2], Error> {
        while suggested.labelled.len() < size {
            let mut known = suggested.unlabelled.clone();
            known.retain(|&report| report < self.corpus.labelled.len());
            let count = BATCH.min(size - suggested.labelled.len());
            let picks = suggest::pick(self.corpus, suggested, &known, count, self.options.seed)?;
            if picks.is_empty() {
                break;
            }
            suggested.unlabelled.retain(|report| picks.iter().all(|pick| pick.report != *report));
            suggested.labelled.extend(
                picks.iter().map(|pick| (pick.report, self.corpus.labelled[pick.report].label)),
            );
        }
        let score =
            |split: &Split| self.fit(split).map(|fitted| self.score(&fitted, &fitted.chosen));
        Ok([score(suggested)?, score(&self.split.with_labels(size, &mut self.random()))?])
    }
}
