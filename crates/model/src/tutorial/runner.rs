//! Runs a course's models on any text.

use crate::{Model, Screener, Trace};
use radsift_text::{OffsetUnit, Offsets};

use super::{Approach, Comparison, Course, CourseError, Cut, Moons, Topic, TopicFigures};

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
                (screener, figures.place(Approach::LapSvm)?)
            }
        };
        Ok(screener.trace(index, text, &offsets)?)
    }

    /// Runs every method for `condition` on `text`, with this `threshold` for the log-likelihood rule.
    pub fn compare(
        &self,
        condition: &str,
        text: &str,
        threshold: f32,
    ) -> Result<Comparison, CourseError> {
        let (screener, figures) = self.topic(condition)?;
        Comparison::new(screener, figures, text, &offsets(text)?, threshold)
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

/// Indexes a text that is within the limit.
fn offsets(text: &str) -> Result<Offsets, CourseError> {
    match text.chars().count() {
        ..=TEXT_LIMIT => Ok(Offsets::new(text, OffsetUnit::Utf16)),
        length => Err(CourseError::LongText(length)),
    }
}
