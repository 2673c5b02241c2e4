//! The Learn view's course, from JavaScript.

use radsift_model::Trace;
use radsift_model::tutorial::{Comparison, CourseError, Cut, Moons, TopicFigures, Tutorial};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Condition, ErrorKind, RadsiftError, Screener};

/// The models and measurements that `radsift teach` exported.
#[wasm_bindgen]
pub struct Course {
    tutorial: Tutorial,
}

/// All of a course that depends on no text.
#[derive(Serialize, Tsify)]
pub struct Syllabus {
    /// Its maker's words on the reports behind it.
    note: String,
    /// Each condition, with what was measured for it.
    topics: Vec<(Condition, TopicFigures)>,
    /// The two-moons pictures.
    moons: Moons,
}

#[wasm_bindgen]
impl Course {
    /// Opens a course file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Course, RadsiftError> {
        let course =
            radsift_model::tutorial::Course::from_bytes(file).map_err(CourseError::from)?;
        Ok(Self { tutorial: Tutorial::new(course)? })
    }

    /// Its figures and pictures.
    pub fn syllabus(&self) -> Result<Ts<Syllabus>, RadsiftError> {
        let Tutorial { note, moons, .. } = &self.tutorial;
        let topics = self.tutorial.topics();
        let topics =
            topics.map(|(model, figures)| (Condition::of(model, false), figures.clone())).collect();
        Ok(Syllabus { note: note.clone(), topics, moons: moons.clone() }.into_ts()?)
    }

    /// Every step from a text to its verdict, by the screener's model for the condition if it has one.
    pub fn trace(
        &self,
        screener: &Screener,
        condition: &str,
        text: &str,
    ) -> Result<Ts<Trace>, RadsiftError> {
        Ok(self.tutorial.trace(&screener.inner, condition, text)?.into_ts()?)
    }

    /// What each of the course's methods makes of a text, with this `threshold` for the log-likelihood rule.
    pub fn compare(
        &self,
        condition: &str,
        text: &str,
        threshold: f32,
    ) -> Result<Ts<Comparison>, RadsiftError> {
        Ok(self.tutorial.compare(condition, text, threshold)?.into_ts()?)
    }

    /// What each threshold would give if the share `prevalence` of reports were positive.
    pub fn forecast(&self, condition: &str, prevalence: f32) -> Result<Vec<Ts<Cut>>, RadsiftError> {
        let cuts = self.tutorial.forecast(condition, prevalence)?;
        cuts.iter().map(|cut| Ok(cut.into_ts()?)).collect()
    }
}

impl From<CourseError> for RadsiftError {
    fn from(cause: CourseError) -> Self {
        let kind = match cause {
            CourseError::LongText(_) | CourseError::TooLong(_) => ErrorKind::Report,
            CourseError::Missing(_) | CourseError::Prevalence => ErrorKind::Value,
            _ => ErrorKind::File,
        };
        kind.because(cause)
    }
}
