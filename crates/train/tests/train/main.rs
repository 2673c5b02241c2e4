//! The trainer, on made-up chest films and on the example corpus.

mod adapting;
mod evaluation;
mod learning;
mod privacy;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use radsift_formats::{Input, Report, read_all};
use radsift_model::{Assessment, Condition, Model, Screener, Verdict};
use radsift_train::{Corpus, Error, Options};

const HEART: &str = "cardiomegaly";
const ENLARGED: [&str; 3] =
    ["Mild cardiomegaly.", "The heart is enlarged.", "There is marked cardiomegaly."];
const NORMAL: [&str; 3] =
    ["Heart size is normal.", "No cardiomegaly.", "The heart is not enlarged."];
const OTHER: [&str; 6] = [
    "The lungs are clear.",
    "No pleural effusion.",
    "Small left effusion.",
    "Degenerative change in the spine.",
    "No pneumothorax.",
    "Old rib fracture.",
];

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Chest films with report labels alone, no two alike; every fourth is positive.
fn films(count: usize, seed: u64) -> Vec<Report> {
    let mut random = fastrand::Rng::with_seed(seed);
    let film = |number: usize| {
        let positive = number.is_multiple_of(4);
        let mut sentences = random.choose_multiple(OTHER, 3);
        sentences.push(if positive { ENLARGED } else { NORMAL }[number % 3]);
        random.shuffle(&mut sentences);
        Report {
            id: format!("film-{seed}-{number}"),
            text: format!(
                "Indication: Cough for {seed}{number} days.\nFindings: {}",
                sentences.join(" ")
            ),
            labels: [(HEART.to_owned(), positive)].into(),
            ..Report::default()
        }
    };
    (0..count).map(film).collect()
}

fn unlabelled(reports: Vec<Report>) -> Vec<Report> {
    reports.into_iter().map(|report| Report { labels: Default::default(), ..report }).collect()
}

/// The example corpus, with its labels for one condition.
fn examples(condition: &str) -> Vec<Report> {
    let bytes =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/fictional.jsonl"))
            .unwrap();
    let options =
        radsift_formats::Options { conditions: vec![condition.to_owned()], ..Default::default() };
    read_all(&[Input { options, ..Input::new("examples", &bytes[..]) }]).reports
}

fn corpus(condition: &str, reports: Vec<Report>) -> Corpus {
    Corpus::new(Condition::named(condition), reports).unwrap()
}

/// Trains a model, and takes it through its file.
fn train(corpus: &Corpus, method: &str) -> Result<Model, Error> {
    let options = Options { method: method.parse().unwrap(), ..Options::new(corpus.condition()) };
    Ok(Model::from_bytes(&radsift_train::train(corpus, &options, "")?.to_bytes())?)
}

fn assess(model: Model, reports: &[Report]) -> Vec<Assessment> {
    let screener = Screener::new(vec![model]).unwrap();
    reports
        .iter()
        .map(|report| screener.explain(&report.text).unwrap().assessments.remove(0))
        .collect()
}

/// How many of `reports` the model gets wrong.
fn mistakes(model: Model, reports: &[Report]) -> usize {
    let name = model.condition().name.clone();
    let answers = assess(model, reports).into_iter().zip(reports);
    answers
        .filter(|(answer, report)| (answer.verdict == Verdict::Flagged) != report.labels[&name])
        .count()
}
