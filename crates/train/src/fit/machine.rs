//! One training set as an SVM sees it: weighted rows, and the graph through which unlabelled ones count.

use std::ops::Range;

use radsift_ml::fit::{
    Example, Expansion, Graph, GraphSettings, Penalty, Rows, Solver, Svm, Vectors,
};
use radsift_ml::predict::Predictor;

use super::training_set::TrainingSet;
use crate::Error;

/// The scale of words and phrases beside the readings of a condition's rules.
pub(super) const WORD_SCALE: f32 = 0.3;
/// Distances in the graph count only features whose scale is above this; the rest tell of style.
const SALIENT: f32 = WORD_SCALE;
/// The scale of the word whose vector is most like those of the positive rows.
const LIKEST_SCALE: f64 = 1.5;
/// The most unlabelled rows in a fold's graph.
const TUNING_ROWS: usize = 20_000;
/// The most unlabelled rows in a final graph.
pub(super) const GRAPH_ROWS: usize = 500_000;

/// How features are scaled.
#[derive(Clone, Copy)]
pub(super) enum Weighting<'a> {
    /// Not at all.
    Plain,
    /// By these scales, which follow from the features' kinds.
    Kinds(&'a [f32]),
    /// By a power of their correlation with the labels.
    Labels {
        sharpness: f64,
        /// The least scale, where the largest is 1.
        least: f32,
    },
}

/// What decides an SVM's view of the rows.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub weighting: Weighting<'a>,
    /// σ as a multiple of the rows' spread; `None` for the linear kernel.
    pub sigma: Option<f64>,
    /// Word vectors, and the length of the longest beside a largest scale of 1.
    pub vectors: Option<(&'a Vectors, f64)>,
}

impl Shape<'_> {
    pub fn is_weighted(&self) -> bool {
        !matches!(self.weighting, Weighting::Plain)
    }
}

/// The rows of one fit: the graph's nodes, and then the other labelled ones.
pub(super) struct Design {
    rows: Rows,
    texts: Vec<u32>,
    graph: Option<Graph>,
    /// The row of each of the training set's examples.
    places: Vec<usize>,
    expansion: Expansion,
    vectors: Option<Vectors>,
}

impl Design {
    /// It has a graph if any of `penalties` needs one.
    pub fn new(set: &TrainingSet, shape: Shape, penalties: &[Penalty]) -> Result<Self, Error> {
        let problem = set.problem;
        let scales = scales(set, shape);
        let (mut members, mut graph) = (Vec::new(), None);
        if penalties.iter().any(|penalty| penalty.intrinsic > 0.0) {
            // A row with no salient feature has no true neighbours, so it stays out of the graph.
            let salient: Vec<f32> =
                scales.iter().map(|&scale| if scale > SALIENT { scale } else { 0.0 }).collect();
            let is_node = |row: &usize| {
                problem.rows.columns(*row).iter().any(|&column| salient[column as usize] > 0.0)
            };
            let bags = set.bags().map(|bag| &bag.rows).chain(sample(set));
            members.extend(bags.flat_map(Range::clone).filter(is_node));
            let points = problem.rows.select(&members).scaled(&salient);
            let points = if shape.is_weighted() { points.unit_length() } else { points };
            graph = (members.len() > 1)
                .then(|| Graph::new(&points, GraphSettings::default()))
                .transpose()?;
        }
        let nodes = members.len();
        let place = |example: &Example| {
            members[..nodes].binary_search(&example.row).unwrap_or_else(|_| {
                members.push(example.row);
                members.len() - 1
            })
        };
        let places = set.examples.iter().map(place).collect();
        let texts = members.iter().map(|&row| problem.texts[row]).collect();
        let rows = problem.rows.select(&members).scaled(&scales);
        // The rows are scaled already, and a word's vector must not be.
        let factor = |weight: f64, column: usize| match f64::from(scales[column]) {
            0.0 => 0.0,
            scale => weight / scale,
        };
        let vectors =
            shape.vectors.map(|(all, weight)| all.scaled(|column| factor(weight, column)));
        let expansion = match (shape.sigma, shape.weighting) {
            (Some(sigma), _) => Expansion::Centroids { sigma: sigma * rows.spread(), count: None },
            // Scales by kind come with a large γ_A, under which the exact solution takes few steps.
            (None, Weighting::Kinds(_)) => Expansion::Linear(Solver::Auto),
            (None, _) => Expansion::Linear(Solver::Rough),
        };
        Ok(Self { rows, texts, graph, places, expansion, vectors })
    }

    /// The share of true neighbours that the graph has, if it is too large to be exact.
    pub fn graph_recall(&self) -> Option<f64> {
        self.graph.as_ref()?.recall()
    }

    fn machine(&self) -> Result<Svm<'_>, Error> {
        if let Some(vectors) = &self.vectors {
            return Ok(Svm::with_vectors(&self.rows, self.graph.as_ref(), vectors));
        }
        Ok(Svm::new(&self.rows, &self.texts, self.graph.as_ref(), self.expansion, true)?)
    }

    /// One predictor for each penalty.
    ///
    /// γ_I is multiplied by labelled rows / all rows, so that a larger pool does not press harder.
    pub fn fit(&self, set: &TrainingSet, penalties: &[Penalty]) -> Result<Vec<Predictor>, Error> {
        let machine = self.machine()?;
        let examples = set.examples.iter().zip(&self.places);
        let examples: Vec<Example> =
            examples.map(|(&example, &row)| Example { row, ..example }).collect();
        let share = examples.len() as f64 / self.rows.len() as f64;
        let scaled =
            |&penalty: &Penalty| Penalty { intrinsic: penalty.intrinsic * share, ..penalty };
        let fits =
            machine.fit_grid(&[examples], &penalties.iter().map(scaled).collect::<Vec<_>>())?;
        Ok(fits[0].iter().map(|fit| machine.predictor(fit)).collect::<Result<_, _>>()?)
    }
}

fn sample<'a>(set: &TrainingSet<'a>) -> &'a [Range<usize>] {
    set.problem.sample(if set.is_whole() { GRAPH_ROWS } else { TUNING_ROWS })
}

/// Each column's scale, from this training set's labels alone.
fn scales(set: &TrainingSet, shape: Shape) -> Vec<f32> {
    let scales = match shape.weighting {
        Weighting::Plain => return set.mask.clone(),
        Weighting::Kinds(scales) => scales.to_vec(),
        Weighting::Labels { sharpness, least } => {
            let mut scales = set.counts().scales(sharpness);
            scales.iter_mut().for_each(|scale| *scale = scale.max(least));
            if let Some((vectors, _)) = shape.vectors {
                raise_by_likeness(&mut scales, set, vectors);
            }
            scales
        }
    };
    scales.iter().zip(&set.mask).map(|(scale, mask)| scale * mask).collect()
}

/// A word that is used like those of the positive rows gets a large scale, however few labels have it.
fn raise_by_likeness(scales: &mut [f32], set: &TrainingSet, vectors: &Vectors) {
    let likeness = vectors.spread(&set.row_counts().contrasts());
    let largest = likeness.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    scales
        .iter_mut()
        .zip(likeness)
        .for_each(|(scale, like)| *scale = scale.max((LIKEST_SCALE * like / largest) as f32));
}
