//! What `radsift teach` exports.

use super::{Moons, TopicFigures};
use crate::Model;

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
