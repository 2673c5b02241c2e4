//! The course file: a signature, a format version, a checksum, and the course in postcard.

use std::collections::BTreeSet;

use crate::{Calibration, Card, Condition, Model, Scorer, Term};
use radsift_text::Vocabulary;
use serde::{Deserialize, Serialize};

use super::{CourseError, Moons, TopicFigures};

/// The format that this release writes. Every release reads all the formats before its own.
pub const COURSE_FORMAT: u32 = 1;
/// The largest course file, in bytes.
pub const COURSE_LIMIT: usize = 64 << 20;

const SIGNATURE: &[u8] = b"radsift course\0";

/// Everything that the Learn view needs.
#[derive(Clone, Debug)]
pub struct Course {
    /// Its maker's words on the reports behind it.
    pub note: String,
    /// One for each condition; at least one.
    pub topics: Vec<Topic>,
    /// The two-moons pictures.
    pub moons: Moons,
}

/// One condition's part of a course.
#[derive(Clone, Debug)]
pub struct Topic {
    /// One model for each of the figures' methods; at least one.
    pub models: Vec<Model>,
    /// What was measured.
    pub figures: TopicFigures,
}

/// A course with what its models share taken out of them.
#[derive(Serialize, Deserialize)]
struct Stored {
    note: String,
    vocabulary: Vocabulary,
    terms: Vec<Term>,
    topics: Vec<(Condition, Vec<StoredModel>, TopicFigures)>,
    moons: Moons,
}

#[derive(Serialize, Deserialize)]
struct StoredModel {
    card: Card,
    /// Each column's place among the course's terms.
    columns: Vec<usize>,
    scorer: Scorer,
    calibration: Calibration,
}

impl Course {
    /// Reads a course file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CourseError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(CourseError::NotACourse)?;
        let ((format, checksum), body): ((u32, u32), _) =
            postcard::take_from_bytes(rest).map_err(|_| CourseError::Damaged)?;
        if format > COURSE_FORMAT {
            return Err(CourseError::Newer(format));
        }
        let whole = format > 0 && checksum == crc32fast::hash(body);
        let stored = whole.then(|| postcard::from_bytes(body).ok()).flatten();
        let Stored { note, vocabulary, terms, topics, moons } =
            stored.ok_or(CourseError::Damaged)?;

        let topic = |(condition, models, figures): (Condition, Vec<StoredModel>, TopicFigures)| {
            if models.is_empty() || models.len() != figures.methods.len() {
                return Err(CourseError::Damaged);
            }
            let models =
                models.into_iter().map(|model| model.unpack(&vocabulary, &condition, &terms));
            Ok(Topic { models: models.collect::<Result<_, _>>()?, figures })
        };
        let topics: Vec<Topic> = topics.into_iter().map(topic).collect::<Result<_, _>>()?;
        (!topics.is_empty()).then_some(Self { note, topics, moons }).ok_or(CourseError::Damaged)
    }

    /// Writes a course file. All its models must have one vocabulary.
    pub fn to_bytes(&self) -> Vec<u8> {
        let models = self.topics.iter().flat_map(|topic| &topic.models);
        let terms: BTreeSet<&Term> = models.flat_map(Model::terms).collect();
        let terms: Vec<Term> = terms.into_iter().cloned().collect();
        let topic = |Topic { models, figures }: &Topic| {
            let packed = models.iter().map(|model| StoredModel::pack(model, &terms));
            (models[0].condition().clone(), packed.collect(), figures.clone())
        };
        let stored = Stored {
            note: self.note.clone(),
            vocabulary: self.topics[0].models[0].vocabulary().clone(),
            topics: self.topics.iter().map(topic).collect(),
            terms,
            moons: self.moons.clone(),
        };
        let body = encode(&stored);
        [SIGNATURE, &encode(&(COURSE_FORMAT, crc32fast::hash(&body))), &body].concat()
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("a course has no part that cannot be written")
}

impl StoredModel {
    /// `terms` is sorted, and holds the model's.
    fn pack(model: &Model, terms: &[Term]) -> Self {
        let place = |term| terms.partition_point(|other| other < term);
        Self {
            card: model.card().clone(),
            columns: model.terms().iter().map(place).collect(),
            scorer: model.scorer().clone(),
            calibration: model.calibration(),
        }
    }

    fn unpack(
        self,
        vocabulary: &Vocabulary,
        condition: &Condition,
        terms: &[Term],
    ) -> Result<Model, CourseError> {
        let Self { card, columns, scorer, calibration } = self;
        let terms = columns.iter().map(|&place| terms.get(place).cloned()).collect::<Option<_>>();
        let terms = terms.ok_or(CourseError::Damaged)?;
        let model =
            Model::new(card, vocabulary.clone(), condition.clone(), terms, scorer, calibration);
        model.validate()?;
        Ok(model)
    }
}
