//! Format 1, frozen: postcard, which stores fields and variants by position. Never change a type here.
//!
//! A file is upgraded by reading it into these types and writing it out with their names, which are
//! format 2's. The vocabulary that format 1 embedded is dropped, since models run on the program's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::container::{checked_body, encode};

pub(super) fn upgrade_model(bytes: &[u8]) -> Option<Vec<u8>> {
    Some(encode(&postcard::from_bytes::<Model>(checked_body(bytes, 1)?).ok()?))
}

pub(super) fn upgrade_course(bytes: &[u8]) -> Option<Vec<u8>> {
    let ((_format, checksum), body): ((u32, u32), _) = postcard::take_from_bytes(bytes).ok()?;
    let whole = (checksum == crc32fast::hash(body)).then_some(body)?;
    Some(encode(&postcard::from_bytes::<Course>(whole).ok()?))
}

macro_rules! stored {
    ($($item:item)*) => { $(#[derive(Serialize, Deserialize)] $item)* };
}

stored! {
    struct Model {
        card: Card,
        #[serde(skip_serializing)]
        #[expect(dead_code, reason = "it is read only to be passed over")]
        vocabulary: Vocabulary,
        condition: Condition, terms: Vec<Term>, scorer: Scorer, calibration: Calibration,
    }
    struct Card {
        method: String, program: String, note: String, data: TrainingData,
        settings: Vec<(String, f64)>, recall_aim: Option<f64>, seed: u64, threshold: f32,
        folds: u32, cross_validated: Scores, supervised: Option<Scores>,
    }
    struct TrainingData {
        labelled: u32, positive: u32, with_sentence_labels: u32, patients: u32,
        presumed_negative: u32, unlabelled: u32,
    }
    struct Scores { macro_f1: f64, recall: f64, precision: f64, specificity: f64 }
    struct Calibration { slope: f32, intercept: f32 }

    struct Condition {
        name: String, title: String, definition: String, subject: String, partial_note: String,
        organs: Vec<String>, regions: Vec<Region>, keywords: Vec<String>, context: Vec<String>,
        rule: Vec<Rule>, vocabulary: Vocabulary,
    }
    struct Rule {
        name: String, description: String, effect: Effect, when: Vec<String>,
        withdraws: Vec<String>, organs: Vec<String>, under_mm: Option<f32>, for_days: Option<u32>,
        matches: Vec<String>, spares: Vec<String>,
    }
    #[serde(rename_all = "snake_case")]
    enum Effect { Flag, Open, Clear, Against, Absent, Ignore }

    struct Vocabulary { organ: BTreeMap<String, Organ>, concept: BTreeMap<String, Concept> }
    struct Organ { region: Option<Region>, host: bool, main: bool }
    struct Concept {
        terms: Vec<String>, traits: Vec<String>, roles: Vec<Role>, organs: Vec<String>,
        places: Vec<Place>, regions: Vec<Region>, section: Option<Section>,
        forward: Option<Assertion>, backward: Option<Assertion>, modality: Option<Modality>,
        category: Option<String>, value: Option<Value>, matches: Vec<String>, spares: Vec<String>,
    }
    #[serde(rename_all = "snake_case")]
    enum Value { Number(f32), Mm(f32), Days(f32), UnderMm(f32), EveryDays(f32) }
    #[serde(rename_all = "snake_case")]
    enum Role {
        Definite, Indefinite, Pronoun, Summary, Novel, Preposition, Of, Locative, Beside, Verb,
        Link, And, Or, With, Clause, Relative, Assertive, Halts, Opens, Bulky, Category, Vague,
        Reporting, Request, Earlier, Unseen, Phrasal, Advises, Advised, Imaging, Procedure, Edge,
        Usual, Inner, Part, Bare, Abbreviation, Foreign, Times, Range, Under, Deadline, Stop,
        Question, Comma, Colon, Dash, Open, Close,
    }
    #[serde(rename_all = "snake_case")]
    enum Place { Right, Left, Upper, Middle, Lower, S1, S2, S3, S4, S5, S6, S7, S8 }
    #[serde(rename_all = "snake_case")]
    enum Region { Head, Sinuses, Chest, Abdomen, Pelvis, Skeleton }
    #[serde(rename_all = "snake_case")]
    enum Section {
        Findings, Impression, Addendum, History, Family, Technique, Comparison, Signature, Code,
        Boilerplate,
    }
    #[serde(rename_all = "snake_case")]
    enum Assertion { Negated, Uncertain, Historical, Hypothetical, Family }
    #[serde(rename_all = "snake_case")]
    enum Modality { Ct, Mri, Ultrasound, Pet, Radiograph }

    struct Term { kind: FeatureKind, negated: bool, words: Vec<String> }
    enum FeatureKind { Word, Phrase, Concept, Keyword, Trait, Later, Context, Rule, Reading }
    struct Scorer { positive: Vec<Classifier>, negative: Option<Classifier>, voters: Vec<Voter> }
    enum Voter { Conservative, Balanced, Bag(Classifier), Structural(Classifier) }
    struct Classifier { predictor: Predictor, threshold: f32 }
    enum Predictor { Linear(Linear), Gaussian(Gaussian), Network(Network), Forest(Forest) }
    struct Linear { weights: Vec<f32>, bias: f32 }
    struct Gaussian {
        gains: Vec<f32>, shares: Vec<Vec<Share>>, norms: Vec<f32>, coefficients: Vec<f32>, bias: f32,
    }
    struct Share { centroid: u16, level: u8 }
    struct Network { linear: Linear, interactions: Vec<Interaction> }
    struct Interaction { first: u32, others: Vec<u32>, weight: f32 }
    struct Forest { trees: Vec<Vec<Node>> }
    enum Node { Split { column: u32, present: u32 }, Leaf(f32) }

    struct Course {
        note: String,
        #[serde(skip_serializing)]
        #[expect(dead_code, reason = "it is read only to be passed over")]
        vocabulary: Vocabulary,
        terms: Vec<Term>, topics: Vec<Topic>, moons: Moons,
    }
    struct Topic { condition: Condition, models: Vec<CourseModel>, figures: TopicFigures }
    struct CourseModel { card: Card, columns: Vec<usize>, scorer: Scorer, calibration: Calibration }
    struct TopicFigures {
        labelled: u32, positive: u32, unlabelled: u32, methods: Vec<MethodFigures>,
        ratios: Vec<RatioRow>, ratio_cuts: Vec<Cut>, score_cuts: Vec<Cut>, curves: Vec<LabelCurve>,
    }
    struct MethodFigures { approach: Approach, settings: Vec<(String, f64)>, held_out: Agreement }
    #[serde(rename_all = "snake_case")]
    enum Approach { Keywords, LogLikelihood, Svm, LapSvm, Hybrid, Rules }
    struct Agreement {
        found: u32, missed: u32, false_alarms: u32, passed: u32, sensitivity: f32,
        specificity: f32, ppv: Option<f32>,
    }
    struct Cut { threshold: f32, agreement: Agreement }
    struct RatioRow { term: String, ratio: f32, positive: u32, sentences: u32 }
    struct LabelCurve { weighted: bool, samples: u32, points: Vec<LabelPoint> }
    struct LabelPoint { labels: u32, lap_svm: (f32, f32, f32), svm: (f32, f32, f32), p: Option<f32> }
    struct Moons {
        size: (i16, i16), neighbours: Vec<usize>, labels: Vec<usize>, intrinsics: Vec<f64>,
        sets: Vec<MoonSet>,
    }
    struct MoonSet { shape: MoonShape, points: Vec<((i16, i16), bool)>, graphs: Vec<MoonGraph> }
    #[serde(rename_all = "snake_case")]
    enum MoonShape { Apart, Overlapping, Across }
    struct MoonGraph { edges: Vec<(usize, usize)>, crossing: usize, fits: Vec<Vec<MoonFit>> }
    struct MoonFit { outlines: Vec<Vec<(i16, i16)>>, wrong: Vec<usize> }
}
