//! Tuning the SVMs.

use radsift_learn::Penalty;

use super::machine::{Design, Shape, Weighting};
use super::search::{Search, TUNED, Trial, Tuned};
use crate::{Error, Learner, Method};

/// Sharp weights suit a condition that a few words decide; soft ones leave room for features that
/// matter only in company.
const WEIGHTINGS: [Weighting; 2] =
    [Weighting { sharpness: 2.0, least: 0.1 }, Weighting { sharpness: 1.0, least: 0.25 }];
/// Multiples of the rows' spread.
const SIGMAS: [f64; 3] = [1.0, 2.0, 4.0];
const LINEAR_AMBIENTS: [f64; 3] = [3.0, 1.0, 0.3];
/// Unweighted rows are longer, and so need more regularising.
const PLAIN_AMBIENTS: [f64; 3] = [30.0, 5.0, 1.0];
const GAUSSIAN_AMBIENTS: [f64; 3] = [0.1, 0.01, 0.001];
const INTRINSICS: [f64; 4] = [0.0, 0.01, 0.1, 1.0];
/// How often the final SVM is refitted for the labelled reports that it still misjudges.
const REFITS: usize = 4;
/// With fewer positives each label weighs much already, and refits only fit their noise.
const POSITIVES_FOR_REFITS: usize = 50;

/// The method's SVM. A LapSVM starts from the best supervised SVM, which follows it in the result.
pub(crate) fn tune(search: &Search, method: Method) -> Result<Vec<Tuned>, Error> {
    let weightings = if method.plain { vec![None] } else { WEIGHTINGS.map(Some).to_vec() };
    let (sigmas, ambients) = match method.supervised().learner {
        Learner::GaussianSvm => (SIGMAS.map(Some).to_vec(), GAUSSIAN_AMBIENTS),
        _ => (vec![None], if method.plain { PLAIN_AMBIENTS } else { LINEAR_AMBIENTS }),
    };
    let penalties = ambients.map(|ambient| Penalty { ambient, intrinsic: 0.0 });
    let mut trials = Vec::new();
    for &weighting in &weightings {
        for &sigma in &sigmas {
            trials.push(attempt(search, Shape { weighting, sigma, teacher: None }, &penalties)?);
        }
    }
    let best = trials.into_iter().reduce(Trial::or_better).expect("the grid is not empty");
    let (shape, Penalty { ambient, .. }) = best.setting;
    let supervised = finish(search, best)?;
    if method == method.supervised() {
        return Ok(vec![supervised]);
    }

    let penalties = INTRINSICS.map(|intrinsic| Penalty { ambient, intrinsic });
    let mut best = attempt(search, shape, &penalties)?;
    if !method.plain && !search.problem.pool.is_empty() {
        best = attempt(search, Shape { teacher: Some(&supervised), ..shape }, &penalties)?
            .or_better(best);
    }
    Ok(vec![finish(search, best)?, supervised])
}

fn attempt<'a>(
    search: &Search,
    shape: Shape<'a>,
    penalties: &[Penalty],
) -> Result<Trial<(Shape<'a>, Penalty)>, Error> {
    let settings: Vec<_> = penalties.iter().map(|&penalty| (shape, penalty)).collect();
    search.best(&settings, TUNED, |lesson| {
        let design = Design::new(lesson, shape, penalties)?;
        design.fit(&design.machine()?, lesson, penalties)
    })
}

/// Trains a trial's setting on all the labels. The refits let a few corrections outweigh a rule.
fn finish(search: &Search, trial: Trial<(Shape, Penalty)>) -> Result<Tuned, Error> {
    let (shape, penalty) = trial.setting;
    let mut lesson = search.whole().clone();
    let design = Design::new(&lesson, shape, &[penalty])?;
    let machine = design.machine()?;
    let mut whole = design.fit(&machine, &lesson, &[penalty])?.swap_remove(0);
    if shape.weighting.is_some()
        && lesson.bags().filter(|bag| bag.positive).count() >= POSITIVES_FOR_REFITS
    {
        for _ in 0..REFITS {
            if lesson.insist(&whole, trial.cut.threshold) {
                whole = design.fit(&machine, &lesson, &[penalty])?.swap_remove(0);
            }
        }
    }
    let settings = [
        ("gamma_a", Some(penalty.ambient)),
        ("gamma_i", Some(penalty.intrinsic)),
        ("sigma", shape.sigma),
        ("sharpness", shape.weighting.map(|weighting| weighting.sharpness)),
        ("pooled_weights", shape.teacher.map(|_| 1.0)),
        ("graph_recall", design.graph_recall()),
    ];
    Ok(trial.finish(
        whole,
        settings.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
    ))
}
