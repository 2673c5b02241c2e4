//! The boundary between JavaScript and the core. It converts values and decides nothing.
//!
//! Spans leave here in UTF-16 units, and errors as a JavaScript `Error` with a `kind`.

mod accuracy;
mod allocator;
mod condition;
mod convert;
mod documents;
mod encryption;
mod error;
mod file;
mod intake;
mod panic;
mod screener;
mod source;
mod tutorial;
mod worklist;

pub use condition::{Condition, model_condition};
pub use documents::use_document_readers;
pub use error::{ErrorKind, RadsiftError};
pub use file::{LoneReport, read_lone_report, read_model_file};
pub use intake::{Batch, Intake};
pub use screener::Screener;
pub use tutorial::Course;
pub use worklist::Worklist;
