//! Trains and measures the methods for one condition.

use crate::evaluate::{self, CurveKind, CurvePoint};
use crate::fit::{TermRatio, log_likelihoods};
use crate::train::{labels, train_on};
use crate::{Aim, Bags, Corpus, Error, Learner, Level, Method, Options};
use radsift_ml::{Confusion, Estimate};
use radsift_model::Model;
use radsift_model::tutorial::{
    Agreement, Approach, Cut, LabelCurve, LabelPoint, MethodFigures, RatioRow, Topic, TopicFigures,
};

/// The papers' features. With the rules' readings too, every learner would copy the rules.
const BAGS: Bags = Bags { words: true, phrases: true, concepts: true };
const CURVE_LABELS: [usize; 5] = [20, 40, 80, 160, 320];
const CURVE_SAMPLES: usize = 10;
/// In tenths. No ratio passes log₂ 11, which is 3.46.
const HIGHEST_RATIO: u8 = 35;

/// The models and figures for a corpus's condition, with the recall and the seed of `options`.
///
/// It takes the labels that [`train`](crate::train()) takes, and its figures are those of the models' cards.
pub fn topic(corpus: &Corpus, options: &Options) -> Result<Topic, Error> {
    let condition = corpus.condition();
    let approaches: Vec<Approach> = [
        (Approach::Keywords, !condition.keywords.is_empty()),
        (Approach::LogLikelihood, true),
        (Approach::Svm, true),
        (Approach::LapSvm, true),
        (Approach::Hybrid, true),
        (Approach::Rules, !condition.rule.is_empty()),
    ]
    .into_iter()
    .filter_map(|(approach, possible)| possible.then_some(approach))
    .collect();
    let with = |approach| Options { method: method(approach), ..*options };
    let split = labels(corpus, options.seed)?;
    let (mut models, mut scores) = (Vec::new(), Vec::new());
    for &approach in &approaches {
        let (model, held_out) = train_on(corpus, &split, &with(approach), "")?;
        if approach == Approach::LapSvm {
            let held_out =
                held_out.into_iter().map(|margin| model.calibration().probability(margin));
            scores.extend(split.truth().into_iter().zip(held_out));
        }
        models.push(model);
    }
    let describe = |(&approach, model): (&Approach, &Model)| MethodFigures {
        approach,
        settings: model.card().settings.clone(),
        held_out: agreement(model.card().held_out()),
    };
    let ratios = log_likelihoods(corpus, &split, &with(Approach::LogLikelihood))?;
    let data = models[0].card().data;
    let figures = TopicFigures {
        labelled: split.labelled.len() as u32,
        positive: data.positive,
        unlabelled: data.unlabelled,
        methods: approaches.iter().zip(&models).map(describe).collect(),
        ratios: ratios.terms.iter().map(ratio_row).collect(),
        ratio_cuts: cuts(&ratios.held_out, HIGHEST_RATIO, 10.0),
        score_cuts: cuts(&scores, 100, 100.0),
        // A curve hides labels, which presumed ones are already.
        curves: match data.presumed_negative {
            0 => curves(corpus, options.seed, split.labelled.len())?,
            _ => Vec::new(),
        },
    };
    Ok(Topic { models, figures })
}

fn method(approach: Approach) -> Method {
    let on_bags = |learner| Method { bags: BAGS, ..Method::of(learner) };
    match approach {
        Approach::Keywords => Method::of(Learner::Keywords),
        Approach::LogLikelihood => on_bags(Learner::LogLikelihood),
        Approach::Svm => on_bags(Learner::Svm),
        Approach::LapSvm => on_bags(Learner::LapSvm),
        Approach::Hybrid => Method { hybrid: true, ..on_bags(Learner::Svm) },
        Approach::Rules => Method::of(Learner::Rules),
    }
}

fn agreement(counts: Confusion) -> Agreement {
    let ppv = counts.ppv();
    Agreement {
        found: counts.true_positives as u32,
        missed: counts.false_negatives as u32,
        false_alarms: counts.false_positives as u32,
        passed: counts.true_negatives as u32,
        sensitivity: counts.sensitivity().value() as f32,
        specificity: counts.specificity().value() as f32,
        ppv: (ppv.total > 0).then(|| ppv.value() as f32),
    }
}

/// The outcome of flagging values above step / `scale`, for each step from 0 to `last`.
fn cuts(values: &[(bool, f32)], last: u8, scale: f32) -> Vec<Cut> {
    let cut = |step: u8| {
        let threshold = f32::from(step) / scale;
        let verdicts = values.iter().map(|&(label, value)| (label, value > threshold));
        Cut { threshold, agreement: agreement(verdicts.collect()) }
    };
    (0..=last).map(cut).collect()
}

fn ratio_row(TermRatio { term, ratio, sentences: [negative, positive] }: &TermRatio) -> RatioRow {
    RatioRow {
        term: term.to_string(),
        ratio: *ratio,
        positive: *positive,
        sentences: negative + positive,
    }
}

/// The liver paper's kind of graph and radsift's own method, at the sizes that `labelled` reports allow.
fn curves(corpus: &Corpus, seed: u64, labelled: usize) -> Result<Vec<LabelCurve>, Error> {
    let sizes: Vec<usize> = CURVE_LABELS.into_iter().filter(|size| 2 * size <= labelled).collect();
    if sizes.len() < 2 {
        return Ok(Vec::new());
    }
    let range = |estimate: Estimate| {
        (estimate.value as f32, estimate.interval.low as f32, estimate.interval.high as f32)
    };
    let measure = |method| {
        let options = Options { method, aim: Aim::MacroF1, seed };
        let samples = Some(CURVE_SAMPLES);
        evaluate::curve(corpus, &options, CurveKind::Labels, &sizes, samples, &|_, _| ())
    };
    let curve = |weighted: bool| {
        let level = if weighted { Level::Conservative } else { Level::Report };
        let method = Method { level, plain: !weighted, ..method(Approach::LapSvm) };
        let whole = measure(method)?;
        let graph =
            weighted.then(|| measure(Method { graph_alone: true, ..method })).transpose()?;
        let point = |(at, point): (usize, &CurvePoint)| LabelPoint {
            labels: point.size as u32,
            lap_svm: range(point.macro_f1[0]),
            graph_alone: graph.as_ref().map(|graph| range(graph.points[at].macro_f1[0])),
            svm: range(point.macro_f1[1]),
            p: point.test.map(|test| test.p as f32),
        };
        let points = whole.points.iter().enumerate().map(point).collect();
        Ok(LabelCurve { weighted, samples: whole.samples as u32, points })
    };
    [false, true].into_iter().map(curve).collect()
}
