//! Trains and measures the methods for one condition.

use crate::evaluate::{self, CurveKind, CurvePoint, Protocol, System};
use crate::{Aim, Bags, Corpus, Error, Learner, Level, Method, Options, TermRatio};
use radsift_ml::{Confusion, Estimate};
use radsift_model::Model;
use radsift_model::tutorial::{
    Agreement, Approach, Cut, LabelCurve, LabelPoint, MethodFigures, RatioRow, Topic, TopicFigures,
};

const PROTOCOL: Protocol = Protocol { folds: 5, repeats: 1 };
/// The papers' features. With the rules' readings too, every learner would copy the rules.
const BAGS: Bags = Bags { words: true, phrases: true, concepts: true };
const CURVE_LABELS: [usize; 5] = [20, 40, 80, 160, 320];
const CURVE_SAMPLES: usize = 10;
/// In tenths. No ratio passes log₂ 11, which is 3.46.
const HIGHEST_RATIO: u8 = 35;

/// The models and figures for a corpus's condition, with the recall and the seed of `options`.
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
    let methods: Vec<Method> = approaches.iter().map(|&approach| method(approach)).collect();
    let with = |method| Options { method, ..*options };

    let evaluation = evaluate::compare(corpus, &methods, options, PROTOCOL, &|_, _| ())?;
    let train = |&method: &Method| crate::train(corpus, &with(method), "");
    let models: Vec<Model> = methods.iter().map(train).collect::<Result<_, _>>()?;
    let describe = |((&approach, model), system): ((&Approach, &Model), &System)| MethodFigures {
        approach,
        settings: model.card().settings.clone(),
        held_out: agreement(system.report.counts),
    };

    let ratios = crate::log_likelihoods(corpus, &with(method(Approach::LogLikelihood)))?;
    let systems = approaches.iter().zip(&evaluation.systems);
    let answers = systems.filter(|pair| *pair.0 == Approach::LapSvm);
    let answers = answers.flat_map(|pair| &pair.1.predictions);
    let scores: Vec<(bool, f32)> = answers.map(|answer| (answer.label, answer.score)).collect();

    let figures = TopicFigures {
        labelled: evaluation.labelled as u32,
        positive: evaluation.positive as u32,
        unlabelled: evaluation.unlabelled as u32,
        methods: approaches.iter().zip(&models).zip(&evaluation.systems).map(describe).collect(),
        ratios: ratios.terms.iter().map(ratio_row).collect(),
        ratio_cuts: cuts(&ratios.held_out, HIGHEST_RATIO, 10.0),
        score_cuts: cuts(&scores, 100, 100.0),
        curves: curves(corpus, options.seed, evaluation.labelled)?,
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

/// The liver paper's kind of graph and radsift's own, at the sizes that `labelled` reports allow.
fn curves(corpus: &Corpus, seed: u64, labelled: usize) -> Result<Vec<LabelCurve>, Error> {
    let sizes: Vec<usize> = CURVE_LABELS.into_iter().filter(|size| 2 * size <= labelled).collect();
    if sizes.len() < 2 {
        return Ok(Vec::new());
    }
    let range = |estimate: Estimate| {
        (estimate.value as f32, estimate.interval.low as f32, estimate.interval.high as f32)
    };
    let point = |point: &CurvePoint| LabelPoint {
        labels: point.size as u32,
        lap_svm: range(point.macro_f1[0]),
        svm: range(point.macro_f1[1]),
        p: point.test.map(|test| test.p as f32),
    };
    let curve = |weighted: bool| {
        let level = if weighted { Level::Conservative } else { Level::Report };
        let method = Method { level, plain: !weighted, ..method(Approach::LapSvm) };
        let options = Options { method, aim: Aim::MacroF1, seed };
        let samples = Some(CURVE_SAMPLES);
        let curve =
            evaluate::curve(corpus, &options, CurveKind::Labels, &sizes, samples, &|_, _| ())?;
        let points = curve.points.iter().map(point).collect();
        Ok(LabelCurve { weighted, samples: curve.samples as u32, points })
    };
    [false, true].into_iter().map(curve).collect()
}
