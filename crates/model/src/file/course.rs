//! The course file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::container::Container;
use super::{FileError, ModelError, format1};
use crate::tutorial::{Course, Moons, Topic, TopicFigures};
use crate::{Calibration, Card, Condition, Model, Scorer, Term};

const CONTAINER: Container =
    Container { noun: "course", signature: b"radsift course\0", upgrade: format1::upgrade_course };
const DAMAGED: FileError = FileError::Damaged(CONTAINER.noun);

/// A course with what its models share taken out of them.
#[derive(Serialize, Deserialize)]
struct StoredCourse {
    note: String,
    terms: Vec<Term>,
    topics: Vec<StoredTopic>,
    moons: Moons,
}

#[derive(Serialize, Deserialize)]
struct StoredTopic {
    condition: Condition,
    models: Vec<StoredModel>,
    figures: TopicFigures,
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
    /// Reads a course file of any release up to this one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let StoredCourse { note, terms, topics, moons } = CONTAINER.read(bytes)?;
        let topic = |StoredTopic { condition, models, figures }| {
            if models.is_empty() || models.len() != figures.methods.len() {
                return Err(DAMAGED.into());
            }
            let models = models.into_iter().map(|model| model.unpack(&condition, &terms));
            Ok(Topic { models: models.collect::<Result<_, _>>()?, figures })
        };
        let topics: Vec<Topic> =
            topics.into_iter().map(topic).collect::<Result<_, ModelError>>()?;
        Ok((!topics.is_empty()).then_some(Self { note, topics, moons }).ok_or(DAMAGED)?)
    }

    /// Writes a course file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let models = self.topics.iter().flat_map(|topic| &topic.models);
        let terms: BTreeSet<&Term> = models.flat_map(Model::terms).collect();
        let terms: Vec<Term> = terms.into_iter().cloned().collect();
        let topic = |Topic { models, figures }: &Topic| StoredTopic {
            condition: models[0].condition().clone(),
            models: models.iter().map(|model| StoredModel::pack(model, &terms)).collect(),
            figures: figures.clone(),
        };
        CONTAINER.write(&StoredCourse {
            note: self.note.clone(),
            topics: self.topics.iter().map(topic).collect(),
            terms,
            moons: self.moons.clone(),
        })
    }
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

    fn unpack(self, condition: &Condition, terms: &[Term]) -> Result<Model, ModelError> {
        let Self { card, columns, scorer, calibration } = self;
        let terms = columns.iter().map(|&place| terms.get(place).cloned()).collect::<Option<_>>();
        let model = Model::new(card, condition.clone(), terms.ok_or(DAMAGED)?, scorer, calibration);
        model.validate()?;
        Ok(model)
    }
}
