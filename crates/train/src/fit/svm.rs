//! Tuning the SVMs.

use radsift_ml::fit::Penalty;

use super::machine::{Design, Shape, Weighting};
use super::search::{Search, TUNED, Trial, Tuned};
use crate::{Error, Learner, Method};

/// Sharp weights suit a condition that a few words decide; soft ones leave room for features that
/// matter only in company.
const LABEL_WEIGHTS: [Weighting; 2] = [
    Weighting::Labels { sharpness: 2.0, least: 0.1, teacher: None },
    Weighting::Labels { sharpness: 1.0, least: 0.25, teacher: None },
];
/// The merit by which label weights must beat scales by kind, which fare better on new wording.
const LEAD_OVER_KINDS: f64 = 0.02;
/// Multiples of the rows' spread.
const SIGMAS: [f64; 3] = [1.0, 2.0, 4.0];
const LINEAR_AMBIENTS: [f64; 3] = [3.0, 1.0, 0.3];
const KIND_AMBIENTS: [f64; 3] = [60.0, 40.0, 25.0];
/// Unweighted rows are longer, and so need more regularising.
const PLAIN_AMBIENTS: [f64; 3] = [30.0, 5.0, 1.0];
const GAUSSIAN_AMBIENTS: [f64; 3] = [0.1, 0.01, 0.001];
const INTRINSICS: [f64; 4] = [0.0, 0.01, 0.1, 1.0];
/// How often the final SVM is refitted for the labelled reports that it still misjudges.
const REFITS: usize = 9;
/// With fewer positives each label weighs much already, and refits only fit their noise.
const POSITIVES_FOR_REFITS: usize = 50;

/// The method's SVM. A LapSVM starts from the best supervised SVM, which follows it in the result.
pub(crate) fn tune<'a>(search: &Search<'a>, method: Method) -> Result<Vec<Tuned>, Error> {
    let gaussian = method.supervised().learner == Learner::GaussianSvm;
    let sigmas = if gaussian { SIGMAS.map(Some).to_vec() } else { vec![None] };
    let best_of = |weightings: &[Weighting<'a>], linear: [f64; 3]| {
        let ambients = if gaussian { GAUSSIAN_AMBIENTS } else { linear };
        let penalties = ambients.map(|ambient| Penalty { ambient, intrinsic: 0.0 });
        let shapes = weightings
            .iter()
            .flat_map(|&weighting| sigmas.iter().map(move |&sigma| Shape { weighting, sigma }));
        let trials: Vec<_> =
            shapes.map(|shape| attempt(search, shape, &penalties)).collect::<Result<_, _>>()?;
        Ok::<_, Error>(trials.into_iter().reduce(Trial::or_better).expect("the grid is not empty"))
    };
    let best = match &search.problem.prior {
        _ if method.plain => best_of(&[Weighting::Plain], PLAIN_AMBIENTS)?,
        None => best_of(&LABEL_WEIGHTS, LINEAR_AMBIENTS)?,
        Some(prior) => {
            let by_kind = best_of(&[Weighting::Kinds(&prior.scales)], KIND_AMBIENTS)?;
            let by_labels = best_of(&LABEL_WEIGHTS, LINEAR_AMBIENTS)?;
            if by_labels.cut.merit > by_kind.cut.merit + LEAD_OVER_KINDS {
                by_labels
            } else {
                by_kind
            }
        }
    };
    let (shape, Penalty { ambient, .. }) = best.setting;
    let supervised = finish(search, best)?;
    if method == method.supervised() {
        return Ok(vec![supervised]);
    }

    let penalties = INTRINSICS.map(|intrinsic| Penalty { ambient, intrinsic });
    let mut best = attempt(search, shape, &penalties)?;
    if let Weighting::Labels { sharpness, least, .. } = shape.weighting
        && !search.problem.pool.is_empty()
    {
        let weighting = Weighting::Labels { sharpness, least, teacher: Some(&supervised) };
        best = attempt(search, Shape { weighting, ..shape }, &penalties)?.or_better(best);
    }
    Ok(vec![finish(search, best)?, supervised])
}

fn attempt<'a>(
    search: &Search,
    shape: Shape<'a>,
    penalties: &[Penalty],
) -> Result<Trial<(Shape<'a>, Penalty)>, Error> {
    let settings: Vec<_> = penalties.iter().map(|&penalty| (shape, penalty)).collect();
    search.best(&settings, TUNED, |set| {
        let design = Design::new(set, shape, penalties)?;
        design.fit(&design.machine()?, set, penalties)
    })
}

/// Trains a trial's setting on all the labels. The refits let a few corrections outweigh a rule.
fn finish(search: &Search, trial: Trial<(Shape, Penalty)>) -> Result<Tuned, Error> {
    let (shape, penalty) = trial.setting;
    let mut set = search.whole().clone();
    let design = Design::new(&set, shape, &[penalty])?;
    let machine = design.machine()?;
    let mut whole = design.fit(&machine, &set, &[penalty])?.swap_remove(0);
    if shape.is_weighted() && set.bags().filter(|bag| bag.positive).count() >= POSITIVES_FOR_REFITS
    {
        for _ in 0..REFITS {
            if set.raise_costs_of_errors(&whole, trial.cut.threshold) {
                whole = design.fit(&machine, &set, &[penalty])?.swap_remove(0);
            }
        }
    }
    let (sharpness, teacher) = match shape.weighting {
        Weighting::Labels { sharpness, teacher, .. } => (Some(sharpness), teacher),
        Weighting::Plain | Weighting::Kinds(_) => (None, None),
    };
    let settings = [
        ("gamma_a", Some(penalty.ambient)),
        ("gamma_i", Some(penalty.intrinsic)),
        ("sigma", shape.sigma),
        ("sharpness", sharpness),
        ("pooled_weights", teacher.map(|_| 1.0)),
        ("graph_recall", design.graph_recall()),
    ];
    Ok(trial.finish(
        whole,
        settings.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
    ))
}
