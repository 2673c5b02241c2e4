//! Builds a [`Course`](radsift_model::tutorial::Course) for the Learn view.
//!
//! A course holds models, which keep to the trainer's privacy floors, and counts over many
//! reports. It holds no report, and no score, id or date of one.

mod moons;
mod outline;
mod topic;

pub use moons::moons;
pub use topic::topic;
