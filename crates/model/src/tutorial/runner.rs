//! Runs a course's models on any text.

use std::collections::BTreeSet;

use crate::{Assessment, Model, Screener, Trace};
use radsift_text::{OffsetUnit, Offsets};
use serde::Serialize;

use super::{Approach, Course, CourseError, Cut, Moons, Topic, TopicFigures};

/// The most characters in a text. Every token and feature is shown, so this is a few pages.
pub const TEXT_LIMIT: usize = 30_000;

/// A course, ready for use. Spans in its answers count UTF-16 units.
#[derive(Debug)]
pub struct Tutorial {
    /// Its maker's words on the reports behind it.
    pub note: String,
    /// The two-moons pictures.
    pub moons: Moons,
    topics: Vec<(Screener, TopicFigures)>,
}

/// What each method makes of one report.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Comparison {
    /// One for each of the topic's methods, with its working.
    pub assessments: Vec<Assessment>,
    /// The rows of the topic's log-likelihood table whose terms the report has, by rising index.
    pub ratios: Vec<usize>,
}

impl Tutorial {
    /// Prepares every model of `course`.
    pub fn new(Course { note, topics, moons }: Course) -> Result<Self, CourseError> {
        let prepare = |Topic { models, figures }| Ok((Screener::new(models)?, figures));
        let topics = topics.into_iter().map(prepare).collect::<Result<_, CourseError>>()?;
        Ok(Self { note, moons, topics })
    }

    /// Each topic's first model, which names its condition, and its figures.
    pub fn topics(&self) -> impl Iterator<Item = (&Model, &TopicFigures)> {
        self.topics.iter().map(|(screener, figures)| (&screener.models()[0], figures))
    }

    /// Follows `text` through `screener`'s model for `condition`, or if it has none, through the
    /// course's LapSVM.
    pub fn trace(
        &self,
        screener: &Screener,
        condition: &str,
        text: &str,
    ) -> Result<Trace, CourseError> {
        let offsets = offsets(text)?;
        let own = screener.models().iter().position(|model| model.condition().name == condition);
        let (screener, index) = match own {
            Some(index) => (screener, index),
            None => {
                let (screener, figures) = self.topic(condition)?;
                (screener, place(figures, Approach::LapSvm)?)
            }
        };
        Ok(screener.trace(index, text, &offsets)?)
    }

    /// Runs every method for `condition` on `text`.
    pub fn compare(&self, condition: &str, text: &str) -> Result<Comparison, CourseError> {
        let offsets = offsets(text)?;
        let (screener, figures) = self.topic(condition)?;
        let mut screening = screener.explain(text)?;
        screening.convert(&offsets);

        let trace = screener.trace(place(figures, Approach::LogLikelihood)?, text, &offsets)?;
        let features = trace.sentences.iter().flat_map(|sentence| &sentence.features);
        let present: BTreeSet<&String> = features.map(|feature| &feature.term).collect();
        let rows = 0..figures.ratios.len();
        let ratios = rows.filter(|&row| present.contains(&figures.ratios[row].term)).collect();
        Ok(Comparison { assessments: screening.assessments, ratios })
    }

    /// What each threshold on the scores would give if the share `prevalence` of reports were positive.
    pub fn forecast(&self, condition: &str, prevalence: f32) -> Result<Vec<Cut>, CourseError> {
        let shift =
            |cut: &Cut| Ok(Cut { agreement: cut.agreement.at_prevalence(prevalence)?, ..*cut });
        self.topic(condition)?.1.score_cuts.iter().map(shift).collect()
    }

    fn topic(&self, condition: &str) -> Result<&(Screener, TopicFigures), CourseError> {
        let named = |topic: &&(Screener, _)| topic.0.models()[0].condition().name == condition;
        self.topics.iter().find(named).ok_or(CourseError::Missing("condition"))
    }
}

fn place(figures: &TopicFigures, approach: Approach) -> Result<usize, CourseError> {
    let place = figures.methods.iter().position(|method| method.approach == approach);
    place.ok_or(CourseError::Missing("method"))
}

/// Indexes a text that is within the limit.
fn offsets(text: &str) -> Result<Offsets, CourseError> {
    match text.chars().count() {
        ..=TEXT_LIMIT => Ok(Offsets::new(text, OffsetUnit::Utf16)),
        length => Err(CourseError::LongText(length)),
    }
}
