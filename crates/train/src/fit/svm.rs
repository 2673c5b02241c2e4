//! Tuning the SVMs.

use radsift_ml::fit::{Penalty, Vectors};

use super::machine::{Design, Shape, Weighting};
use super::search::{Search, TUNED, Trial, Tuned};
use crate::{Error, Learner, Method};

/// Sharp weights suit a condition that a few words decide; soft ones leave room for features that
/// matter only in company.
const LABEL_WEIGHTS: [Weighting; 2] =
    [Weighting::Labels { sharpness: 2.0, least: 0.1 }, SOFT_WEIGHTS];
const SOFT_WEIGHTS: Weighting = Weighting::Labels { sharpness: 1.0, least: 0.25 };
/// The merit by which label weights must beat scales by kind, which fare better on new wording.
const LEAD_OVER_KINDS: f64 = 0.02;
/// Multiples of the rows' spread.
const SIGMAS: [f64; 3] = [1.0, 2.0, 4.0];
const LINEAR_AMBIENTS: [f64; 3] = [3.0, 1.0, 0.3];
const KIND_AMBIENTS: [f64; 3] = [60.0, 40.0, 25.0];
/// Unweighted rows are longer, and so need more regularising.
const PLAIN_AMBIENTS: [f64; 3] = [30.0, 5.0, 1.0];
const GAUSSIAN_AMBIENTS: [f64; 3] = [0.1, 0.01, 0.001];
const VECTOR_AMBIENTS: [f64; 2] = [5.0, 2.0];
const VECTOR_WEIGHTS: [f64; 2] = [0.7, 1.1];
/// An SVM without vectors must lead one with them by this merit × the unlabelled share / √positives.
/// Vectors from unlabelled text mostly help, and few labels often hide that by chance.
const LEAD_OVER_VECTORS: f64 = 0.1;
/// The merit that a graph must add. A smaller gain does not last on other reports.
const LEAD_OF_GRAPH: f64 = 0.005;
const INTRINSICS: [f64; 3] = [0.01, 0.1, 1.0];

type Setting<'a> = (Shape<'a>, Penalty);

/// The method's SVM. A LapSVM starts from the best supervised SVM, which follows it in the result.
pub(crate) fn tune(search: &Search, method: Method) -> Result<Vec<Tuned>, Error> {
    let start = best_supervised(search, method)?;
    let supervised = finish(search, start.clone())?;
    if method == method.supervised() {
        return Ok(vec![supervised]);
    }
    // Where the rules' readings are the best features, vectors add nothing.
    let suits_vectors = matches!(start.setting.0.weighting, Weighting::Labels { .. });
    let vectors =
        if method.has_vectors() && suits_vectors { search.problem.vectors() } else { None };
    let best = match &vectors {
        Some(vectors) => add_vectors(search, start, vectors)?,
        None => start,
    };
    Ok(vec![finish(search, add_graph(search, best)?)?, supervised])
}

fn best_supervised<'a>(search: &Search<'a>, method: Method) -> Result<Trial<Setting<'a>>, Error> {
    let gaussian = method.supervised().learner == Learner::GaussianSvm;
    let sigmas = if gaussian { SIGMAS.map(Some).to_vec() } else { vec![None] };
    let best_of = |weightings: &[Weighting<'a>]| {
        let shapes = weightings.iter().flat_map(|&weighting| {
            sigmas.iter().map(move |&sigma| Shape { weighting, sigma, vectors: None })
        });
        best_shape(search, shapes)
    };
    match &search.problem.prior {
        _ if method.plain => best_of(&[Weighting::Plain]),
        None => best_of(&LABEL_WEIGHTS),
        Some(prior) => Ok(best_of(&[Weighting::Kinds(&prior.scales)])?
            .or_better(best_of(&LABEL_WEIGHTS)?, LEAD_OVER_KINDS)),
    }
}

/// Beside sharp weights the vectors would drown all but the largest features, so they get soft ones.
fn add_vectors<'a>(
    search: &Search,
    best: Trial<Setting<'a>>,
    vectors: &'a Vectors,
) -> Result<Trial<Setting<'a>>, Error> {
    let shape =
        |weight| Shape { weighting: SOFT_WEIGHTS, sigma: None, vectors: Some((vectors, weight)) };
    let positives = search.problem.bags.iter().filter(|bag| bag.positive).count() as f64;
    let lead = LEAD_OVER_VECTORS * search.problem.unlabelled_share() / positives.sqrt();
    Ok(best_shape(search, VECTOR_WEIGHTS.map(shape))?.or_better(best, lead))
}

fn add_graph<'a>(search: &Search, best: Trial<Setting<'a>>) -> Result<Trial<Setting<'a>>, Error> {
    let (shape, penalty) = best.setting;
    let penalties = INTRINSICS.map(|intrinsic| Penalty { intrinsic, ..penalty });
    // The paper's own variant takes whatever the folds prefer.
    let lead = if shape.is_weighted() { LEAD_OF_GRAPH } else { 0.0 };
    Ok(best.or_better(attempt(search, shape, &penalties)?, lead))
}

/// The best of some shapes, each with the γ_A that suit it and no graph.
fn best_shape<'a>(
    search: &Search,
    shapes: impl IntoIterator<Item = Shape<'a>>,
) -> Result<Trial<Setting<'a>>, Error> {
    let try_shape = |shape: Shape<'a>| {
        let ambients: &[f64] = match shape.weighting {
            _ if shape.sigma.is_some() => &GAUSSIAN_AMBIENTS,
            Weighting::Plain => &PLAIN_AMBIENTS,
            Weighting::Kinds(_) => &KIND_AMBIENTS,
            Weighting::Labels { .. } if shape.vectors.is_some() => &VECTOR_AMBIENTS,
            Weighting::Labels { .. } => &LINEAR_AMBIENTS,
        };
        let penalties = ambients.iter().map(|&ambient| Penalty { ambient, intrinsic: 0.0 });
        attempt(search, shape, &penalties.collect::<Vec<_>>())
    };
    let trials: Vec<_> = shapes.into_iter().map(try_shape).collect::<Result<_, _>>()?;
    Ok(trials.into_iter().reduce(|best, next| best.or_better(next, 0.0)).expect("there is a shape"))
}

fn attempt<'a>(
    search: &Search,
    shape: Shape<'a>,
    penalties: &[Penalty],
) -> Result<Trial<Setting<'a>>, Error> {
    let settings: Vec<_> = penalties.iter().map(|&penalty| (shape, penalty)).collect();
    search.best(&settings, TUNED, |set| Design::new(set, shape, penalties)?.fit(set, penalties))
}

/// Trains a trial's setting on all the labels, just as each fold was trained.
fn finish(search: &Search, trial: Trial<Setting>) -> Result<Tuned, Error> {
    let (shape, penalty) = trial.setting;
    let design = Design::new(search.whole(), shape, &[penalty])?;
    let whole = design.fit(search.whole(), &[penalty])?.swap_remove(0);
    let sharpness = match shape.weighting {
        Weighting::Labels { sharpness, .. } => Some(sharpness),
        Weighting::Plain | Weighting::Kinds(_) => None,
    };
    let settings = [
        ("gamma_a", Some(penalty.ambient)),
        ("gamma_i", Some(penalty.intrinsic)),
        ("word_vectors", shape.vectors.map(|(_, weight)| weight)),
        ("sigma", shape.sigma),
        ("sharpness", sharpness),
        ("graph_recall", design.graph_recall()),
    ];
    Ok(trial.finish(
        whole,
        settings.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
    ))
}
