//! The files that users store: models and courses.

mod container;
mod course;
mod format1;
mod model;

pub use container::{FILE_LIMIT, FORMAT, FileError};
pub use model::ModelError;
