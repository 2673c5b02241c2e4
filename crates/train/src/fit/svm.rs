//! Tuning the SVMs, and the graph through which they learn from unlabelled rows.

use radsift_learn::{Example, Expansion, Graph, GraphSettings, Penalty, Rows, Solver, Svm};
use radsift_predict::Predictor;

use super::lesson::Lesson;
use super::search::{Search, TUNED, Trial, Tuned};
use crate::{Error, Learner, Method};

const SHARPNESSES: [f64; 2] = [1.0, 2.0];
/// Multiples of the rows' spread.
const SIGMAS: [f64; 3] = [1.0, 2.0, 4.0];
const LINEAR_AMBIENTS: [f64; 4] = [1.0, 0.3, 0.1, 0.03];
const GAUSSIAN_AMBIENTS: [f64; 4] = [0.3, 0.1, 0.01, 0.001];
/// γ_I, as multiples of labelled rows / rows in the graph, so that a larger pool does not press harder.
const INTRINSICS: [f64; 4] = [0.0, 0.01, 0.1, 1.0];
/// Distances in the graph count only features with at least this scale.
const SALIENT: f32 = 0.2;
/// The most unlabelled rows in a fold's graph.
const TUNING_ROWS: usize = 20_000;
/// The most unlabelled rows in a final graph.
pub(crate) const GRAPH_ROWS: usize = 500_000;

/// What decides an SVM's view of the rows.
#[derive(Clone, Copy)]
struct Shape {
    /// The power of the label weights; `None` for unweighted features.
    sharpness: Option<f64>,
    /// σ as a multiple of the spread; `None` for the linear kernel.
    sigma: Option<f64>,
    /// Whether the weights also count the unlabelled bags, as the supervised SVM labels them.
    pooled: bool,
}

type Setting = (Shape, Penalty);

/// The method's SVM. A LapSVM starts from the best supervised SVM, which follows it in the result.
pub(crate) fn tune(search: &Search, method: Method) -> Result<Vec<Tuned>, Error> {
    let gaussian = method.supervised().learner == Learner::GaussianSvm;
    let sharpnesses = if method.plain { vec![None] } else { SHARPNESSES.map(Some).to_vec() };
    let sigmas = if gaussian { SIGMAS.map(Some).to_vec() } else { vec![None] };
    let ambients = if gaussian { GAUSSIAN_AMBIENTS } else { LINEAR_AMBIENTS };
    let attempt = |shape: Shape, penalties: &[Penalty], teacher: Option<&Tuned>| {
        let settings: Vec<Setting> = penalties.iter().map(|&penalty| (shape, penalty)).collect();
        search.best(&settings, TUNED, |lesson| learn(lesson, shape, penalties, teacher))
    };
    let finish = |trial: Trial<Setting>, teacher: Option<&Tuned>| {
        let (shape, penalty) = trial.setting;
        let whole = learn(search.whole(), shape, &[penalty], teacher)?.swap_remove(0);
        Ok::<_, Error>(trial.finish(whole, describe(shape, penalty)))
    };

    let penalties = ambients.map(|ambient| Penalty { ambient, intrinsic: 0.0 });
    let mut trials = Vec::new();
    for &sharpness in &sharpnesses {
        for &sigma in &sigmas {
            trials.push(attempt(Shape { sharpness, sigma, pooled: false }, &penalties, None)?);
        }
    }
    let best = trials.into_iter().reduce(Trial::or_better).expect("the grid is not empty");
    let (shape, Penalty { ambient, .. }) = best.setting;
    let supervised = finish(best, None)?;
    if method == method.supervised() {
        return Ok(vec![supervised]);
    }

    let penalties = INTRINSICS.map(|intrinsic| Penalty { ambient, intrinsic });
    let mut best = attempt(shape, &penalties, None)?;
    if !method.plain && !search.problem.pool.is_empty() {
        best = attempt(Shape { pooled: true, ..shape }, &penalties, Some(&supervised))?
            .or_better(best);
    }
    let semi_supervised = finish(best, Some(&supervised))?;
    Ok(vec![semi_supervised, supervised])
}

fn describe(shape: Shape, penalty: Penalty) -> Vec<(&'static str, f64)> {
    let settings = [
        ("gamma_a", Some(penalty.ambient)),
        ("gamma_i", Some(penalty.intrinsic)),
        ("sigma", shape.sigma),
        ("sharpness", shape.sharpness),
        ("pooled_weights", shape.pooled.then_some(1.0)),
    ];
    settings.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// One predictor for each penalty.
fn learn(
    lesson: &Lesson,
    shape: Shape,
    penalties: &[Penalty],
    teacher: Option<&Tuned>,
) -> Result<Vec<Predictor>, Error> {
    let problem = lesson.problem;
    let scales = scales(lesson, shape, teacher);
    let smoothed = penalties.iter().any(|penalty| penalty.intrinsic > 0.0);
    let pool = if smoothed { sample(lesson) } else { &[] };
    let bags = lesson.bags().map(|bag| &bag.rows).chain(pool);
    let mut members: Vec<usize> = bags.flat_map(Clone::clone).collect();

    // A row with no salient feature has no neighbours worth the name, so it stays out of the graph.
    let salient: Vec<f32> = scales.iter().map(|&s| if s >= SALIENT { s } else { 0.0 }).collect();
    let is_salient = |column: &u32| salient[*column as usize] > 0.0;
    let is_node = |row: &usize| smoothed && problem.rows.columns(*row).iter().any(is_salient);
    members.retain(is_node);
    let nodes = members.len();
    let graph = (nodes > 1).then(|| graph(&problem.rows.select(&members).scaled(&salient), shape));
    let graph = graph.transpose()?;

    let mut place = |example: &Example| {
        let row = members[..nodes].binary_search(&example.row).unwrap_or_else(|_| {
            members.push(example.row);
            members.len() - 1
        });
        Example { row, ..*example }
    };
    let examples: Vec<Example> = lesson.examples.iter().map(&mut place).collect();
    let rows = problem.rows.select(&members).scaled(&scales);
    let texts: Vec<u32> = members.iter().map(|&row| problem.texts[row]).collect();
    let expansion = shape.sigma.map_or(Expansion::Linear(Solver::Auto), |sigma| {
        Expansion::Centroids { sigma: sigma * rows.spread(), count: None }
    });
    let share = examples.len() as f64 / members.len() as f64;
    let scaled = |penalty: &Penalty| Penalty { intrinsic: penalty.intrinsic * share, ..*penalty };
    let penalties: Vec<Penalty> = penalties.iter().map(scaled).collect();
    let svm = Svm::new(&rows, &texts, graph.as_ref(), expansion, true)?;
    let fits = svm.fit_grid(&[examples], &penalties)?.swap_remove(0);
    Ok(fits.iter().map(|fit| svm.predictor(fit)).collect::<Result<_, _>>()?)
}

/// Six neighbours and a degree of 1, as in the liver paper; by cosine once features are weighted.
fn graph(rows: &Rows, shape: Shape) -> Result<Graph, radsift_learn::Error> {
    match shape.sharpness {
        Some(_) => Graph::new(&rows.unit_length(), GraphSettings::default()),
        None => Graph::new(rows, GraphSettings::default()),
    }
}

fn sample<'a>(lesson: &Lesson<'a>) -> &'a [std::ops::Range<usize>] {
    lesson.problem.sample(if lesson.is_whole() { GRAPH_ROWS } else { TUNING_ROWS })
}

/// Each column's scale, from this lesson's labels alone.
fn scales(lesson: &Lesson, shape: Shape, teacher: Option<&Tuned>) -> Vec<f32> {
    let Some(sharpness) = shape.sharpness else { return lesson.mask.clone() };
    let mut counts = lesson.counts();
    let mut scales = counts.scales(sharpness);
    if let Some(teacher) = teacher.filter(|_| shape.pooled) {
        let teacher = &teacher.classifiers[lesson.fold];
        for bag in sample(lesson) {
            let flagged = lesson.problem.value(bag, &teacher.predictor) > teacher.threshold;
            counts.add(&lesson.problem.rows, bag.clone(), flagged);
        }
        let pooled = counts.scales(sharpness);
        scales.iter_mut().zip(pooled).for_each(|(scale, pooled)| *scale = (*scale + pooled) / 2.0);
    }
    scales.iter().zip(&lesson.mask).map(|(scale, mask)| scale * mask).collect()
}
